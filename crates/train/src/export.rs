//! Puts a bundle together, and writes it to a folder.

use std::path::Path;

use anyhow::{Context, Result};
use corrigo_model::{Array, Bundle, Compute, Tagger, Thresholds, Weights};

use crate::rounding::{self, FINE};
use crate::{Recipe, files, parameters};

const FLUENT: &str = "fluent.";

/// The rounded bundle of a model that `recipe` has trained from `start`.
pub fn trained(
    start: &Bundle,
    tagger: &Tagger,
    recipe: &Recipe,
    compute: &Compute,
) -> Result<Bundle> {
    let mut weights = parameters::weights(tagger);
    if recipe.export.keep_fluent {
        let fluent = arrays(&start.weights, |name| name.starts_with(FLUENT))?;
        weights = Weights::new(arrays(&weights, |_| true)?.into_iter().chain(fluent));
    }
    let mut bundle = with_weights(start, weights);
    rounding::round(&mut bundle, Some(&start.weights), recipe, compute)?;
    Ok(bundle)
}

/// The arrays whose names are `wanted`.
pub fn arrays(
    weights: &Weights,
    wanted: impl Fn(&str) -> bool,
) -> Result<Vec<(String, Array<'_>)>> {
    let names = weights.names().filter(|name| wanted(name));
    names.map(|name| Ok((name.clone(), weights.get(&name)?))).collect()
}

/// `bundle` with other weights.
pub fn with_weights(bundle: &Bundle, weights: Weights) -> Bundle {
    Bundle {
        encoder: bundle.encoder.clone(),
        thresholds: bundle.thresholds,
        known_answer: bundle.known_answer.clone(),
        vocabulary: bundle.vocabulary.clone(),
        weights,
    }
}

/// `bundle` bit for bit, and the operation and detection heads of `trained` as its fluent setting.
pub fn with_fluent(bundle: &Bundle, trained: &Weights, thresholds: Thresholds) -> Result<Bundle> {
    let Thresholds { edit, keep_bias, sentence_error, .. } = thresholds;
    let thresholds = Array::float(&[3], vec![edit, keep_bias, sentence_error]);
    let mut arrays = arrays(&bundle.weights, |name| !name.starts_with(FLUENT))?;
    arrays.push((format!("{FLUENT}thresholds"), thresholds));
    for layer in ["hidden", "ops", "detection"] {
        let part = |part| trained.get(&format!("heads.{layer}.{part}"));
        arrays.push((format!("{FLUENT}{layer}.weight"), part("weight")?.rounded(FINE)));
        arrays.push((format!("{FLUENT}{layer}.bias"), part("bias")?));
    }
    Ok(with_weights(bundle, Weights::new(arrays)))
}

/// Replaces `folder` only when the whole bundle is on disk.
pub fn write(bundle: &Bundle, folder: &Path) -> Result<()> {
    let (fresh, stale) = (folder.with_extension("new"), folder.with_extension("old"));
    let remove = |path: &Path| if path.exists() { std::fs::remove_dir_all(path) } else { Ok(()) };
    let context = || format!("cannot write {}", folder.display());
    remove(&fresh).with_context(context)?;
    let size = files::replace_all(&fresh, &bundle.to_files()?)?;
    let swap = || {
        if folder.exists() {
            remove(&stale)?;
            std::fs::rename(folder, &stale)?;
        }
        std::fs::rename(&fresh, folder)?;
        remove(&stale)
    };
    swap().with_context(context)?;
    eprintln!("wrote {} ({:.1} MB)", folder.display(), size as f64 / 1e6);
    Ok(())
}
