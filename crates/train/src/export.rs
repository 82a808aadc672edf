//! Rounds a model's weights, and writes its bundle.

use std::path::Path;

use anyhow::{Context, Result};
use corrigo_model::{Array, Bundle, Compute, Network, Tagger, Thresholds, Weights};
use rayon::prelude::*;

use crate::parameters::{self, Parameter};

/// For small matrices, where coarse steps would save nothing.
const FINE: f32 = 20.0;

/// The steps to a row's root mean square that an array gets, or `None` to stay in floats.
fn fineness_of(name: &str, fineness: f32) -> Option<f32> {
    match name {
        "encoder.positions" | "heads.ops.weight" | "heads.detection.weight" => Some(FINE),
        _ => parameters::is_linear(name).then_some(fineness),
    }
}

pub fn round(bundle: &mut Bundle, fineness: f32) -> Result<()> {
    let names: Vec<String> = bundle.weights.names().collect();
    let arrays = names.into_par_iter().map(|name| {
        let array = bundle.weights.get(&name)?;
        Ok(match fineness_of(&name, fineness) {
            Some(fineness) => (name, array.rounded(fineness)),
            None => (name, array),
        })
    });
    bundle.weights = Weights::new(arrays.collect::<Result<Vec<_>>>()?);
    bundle.known_answer = pollster::block_on(Tagger::new(bundle, Compute::cpu())?.known_answer())?;
    Ok(())
}

/// The network with its linear layers as [`round`] will leave them, computed on the device.
/// Its gradients are applied to the unrounded network: the straight-through estimator.
pub fn as_rounded(network: Network, fineness: f32) -> Network {
    parameters::map(network, |Parameter { name, values, .. }| {
        let fineness = fineness_of(name, fineness).filter(|_| parameters::is_linear(name));
        let Some(fineness) = fineness else { return values };
        let spread = values.clone().square().mean_dim(0).sqrt();
        let step = (spread / fineness).max_pair(values.clone().abs().max_dim(0) / 127.0);
        (values / step.clone()).round() * step
    })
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
    let Thresholds { edit, keep_bias, sentence_error } = thresholds;
    let thresholds = Array::float(&[3], vec![edit, keep_bias, sentence_error]);
    let mut arrays = vec![("fluent.thresholds".to_owned(), thresholds)];
    for layer in ["hidden", "ops", "detection"] {
        let part = |part| trained.get(&format!("heads.{layer}.{part}"));
        arrays.push((format!("fluent.{layer}.weight"), part("weight")?.rounded(FINE)));
        arrays.push((format!("fluent.{layer}.bias"), part("bias")?));
    }
    for name in bundle.weights.names().filter(|name| !name.starts_with("fluent.")) {
        arrays.push((name.clone(), bundle.weights.get(&name)?));
    }
    Ok(with_weights(bundle, Weights::new(arrays)))
}

/// Replaces `folder` only when the whole bundle is on disk.
pub fn write(bundle: &Bundle, folder: &Path) -> Result<()> {
    let write = || -> Result<usize> {
        let (fresh, stale) = (folder.with_extension("new"), folder.with_extension("old"));
        for leftover in [&fresh, &stale].into_iter().filter(|path| path.exists()) {
            std::fs::remove_dir_all(leftover)?;
        }
        std::fs::create_dir_all(&fresh)?;
        let files = bundle.to_files()?;
        for (name, bytes) in &files {
            std::fs::write(fresh.join(name), bytes)?;
        }
        if folder.exists() {
            std::fs::rename(folder, &stale)?;
        }
        std::fs::rename(&fresh, folder)?;
        if stale.exists() {
            std::fs::remove_dir_all(stale)?;
        }
        Ok(files.iter().map(|(_, bytes)| bytes.len()).sum())
    };
    let size = write().with_context(|| format!("cannot write {}", folder.display()))?;
    eprintln!("wrote {} ({:.1} MB)", folder.display(), size as f64 / 1e6);
    Ok(())
}
