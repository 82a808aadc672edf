//! The model that a run starts from: a bundle, or a pretrained encoder with new heads.

pub(crate) mod hub;
mod pretrained;
mod prune;
mod tag_words;

use anyhow::{Context, Result};
use corrigo_model::Bundle;
use corrigo_text::Lexicon;

use crate::Recipe;
use crate::data::Corpora;
use pretrained::Pretrained;

pub fn bundle(recipe: &Recipe, corpora: &Corpora) -> Result<Bundle> {
    let start = &recipe.start;
    if let Some(folder) = &start.bundle {
        return tag_words::add(corrigo::read_folder(folder)?, start, corpora);
    }
    let context = || format!("cannot use the lexicon {}", start.lexicon.display());
    let lexicon = std::fs::read(&start.lexicon).with_context(context)?;
    let lexicon = Lexicon::from_bytes(lexicon).with_context(context)?;
    let tag_words = tag_words::choose(start, corpora, &lexicon)?;
    Pretrained::open(&start.encoder)
        .and_then(|pretrained| pretrained.into_bundle(start, tag_words, lexicon, recipe.seed))
        .with_context(|| format!("cannot use the encoder {}", start.encoder))
}
