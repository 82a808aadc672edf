//! Drops a BPE tokenizer's rarest merges. Every text can still be spelt, in more pieces.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Spaced(String),
    Pair([String; 2]),
}

/// Cuts `tokenizer` down to about `size` entries, and returns the old id of each new one.
pub fn prune(tokenizer: &mut Value, size: usize) -> Result<Vec<usize>> {
    let ids: HashMap<String, usize> = Deserialize::deserialize(&tokenizer["model"]["vocab"])?;
    let Some(merges) = tokenizer["model"]["merges"].as_array() else {
        return Ok((0..ids.len()).collect());
    };
    let added = tokenizer["added_tokens"].as_array().cloned().unwrap_or_default();
    let special = added.iter().filter_map(|token| token["content"].as_str());
    let letters = ids.keys().map(String::as_str).filter(|token| token.chars().count() == 1);
    let mut kept: HashSet<String> = special.chain(letters).map(String::from).collect();
    let merges = merges[..size.saturating_sub(kept.len()).min(merges.len())].to_vec();
    for merge in &merges {
        kept.insert(match Merge::deserialize(merge)? {
            Merge::Spaced(pair) => pair.replace(' ', ""),
            Merge::Pair(pair) => pair.concat(),
        });
    }

    let mut entries: Vec<_> = ids.into_iter().filter(|(token, _)| kept.contains(token)).collect();
    entries.sort_by_key(|(_, id)| *id);
    let vocab: Value = entries.iter().zip(0..).map(|((token, _), id)| (token, json!(id))).collect();
    let renumbered = added.into_iter().map(|mut token| {
        token["id"] = vocab[token["content"].as_str().unwrap_or_default()].clone();
        token
    });
    tokenizer["added_tokens"] = renumbered.collect();
    tokenizer["post_processor"] = Value::Null;
    (tokenizer["model"]["vocab"], tokenizer["model"]["merges"]) = (vocab, merges.into());
    Ok(entries.into_iter().map(|(_, id)| id).collect())
}
