//! Turns a published GPT-2 into the language bundle that scores sentences.

mod gpt2;

use std::path::Path;

use anyhow::{Context, Result};
use corrigo_model::{Compute, LanguageBundle, LanguageModel, Weights};
use rayon::prelude::*;

/// Keeps distilgpt2 just within 60 MB.
pub const FINENESS: f32 = 12.0;

/// The unrounded model in a folder, or of that name on the Hugging Face Hub.
pub fn open(model: &str) -> Result<LanguageBundle> {
    gpt2::open(model).with_context(|| format!("cannot get the language model {model}"))
}

/// Rounds each matrix to `fineness` steps to a row's root mean square.
pub fn round(bundle: &mut LanguageBundle, fineness: f32) -> Result<()> {
    let names: Vec<String> = bundle.weights.names().collect();
    let rounded = |name: String| {
        let array = bundle.weights.get(&name)?;
        let fineness = if name == "positions" { f32::INFINITY } else { fineness };
        Ok((name, if array.shape.len() == 2 { array.rounded(fineness) } else { array }))
    };
    bundle.weights = Weights::new(names.into_par_iter().map(rounded).collect::<Result<Vec<_>>>()?);
    let model = LanguageModel::new(bundle, Compute::cpu())?;
    bundle.known_answer = pollster::block_on(model.known_answer())?;
    Ok(())
}

/// Writes the bundle into `folder`, and returns its size in bytes.
pub fn write(bundle: &LanguageBundle, folder: &Path) -> Result<usize> {
    crate::files::replace_all(folder, &bundle.to_files()?)
}
