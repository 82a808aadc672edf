//! A recipe's corpora, each read once and only if it is used.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use corrigo_eval::corpus::{read_annotated, read_parallel};
use corrigo_eval::{CorpusError, Labels, read_text};
use corrigo_synth::{Corrupter, Misspellings};
use corrigo_text::{Annotated, Lexicon};
use rayon::prelude::*;

use crate::Recipe;

pub struct Corpora<'a> {
    recipe: &'a Recipe,
    read: RefCell<HashMap<String, Arc<[Annotated]>>>,
    corrupter: OnceCell<Arc<Corrupter>>,
}

impl<'a> Corpora<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        Self { recipe, read: RefCell::default(), corrupter: OnceCell::new() }
    }

    /// Never empty.
    pub fn documents(&self, name: &str) -> Result<Arc<[Annotated]>> {
        if let Some(documents) = self.read.borrow().get(name) {
            return Ok(documents.clone());
        }
        let paths = self.recipe.corpora.get(name);
        let paths = paths.with_context(|| format!("[corpora] has no {name}"))?;
        let files = paths.par_iter().map(|path| read(path));
        let all = files.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
        let documents: Arc<[Annotated]> =
            all.flat_map(in_parts).filter(|document| !document.text.trim().is_empty()).collect();
        ensure!(!documents.is_empty(), "the corpus {name} has no text");
        self.read.borrow_mut().insert(name.into(), documents.clone());
        Ok(documents)
    }

    /// Makes `name` stand for `documents` from now on.
    pub fn set(&self, name: &str, documents: Vec<Annotated>) {
        self.read.borrow_mut().insert(name.into(), documents.into());
    }

    pub fn corrupter(&self, lexicon: &Lexicon) -> Result<Arc<Corrupter>> {
        if let Some(corrupter) = self.corrupter.get() {
            return Ok(corrupter.clone());
        }
        let mut real = Vec::new();
        for name in &self.recipe.synthetic.learn_from {
            real.extend_from_slice(&self.documents(name)?);
        }
        let misspellings = Misspellings::read(&self.recipe.synthetic.misspellings)?;
        let lexicon = Arc::new(Lexicon::from_bytes(lexicon.as_bytes().into())?);
        Ok(self
            .corrupter
            .get_or_init(|| Corrupter::new(lexicon, &real, &misspellings).into())
            .clone())
    }
}

/// The file that corrects each line of a `.src` file.
pub fn corrections_beside(path: &Path) -> Option<PathBuf> {
    (path.extension()? == "src").then(|| path.with_extension("tgt"))
}

/// A `.tsv` file holds either pairs of sentences or, for a detector, a label for each token.
fn read(path: &Path) -> Result<Vec<Annotated>, CorpusError> {
    if let Some(corrections) = corrections_beside(path) {
        return read_parallel(path, &corrections);
    }
    let is_label = |line: &str| line.ends_with("\tc") || line.ends_with("\ti");
    let labels = path.extension().is_some_and(|extension| extension == "tsv")
        && read_text(path)?.lines().next().is_some_and(is_label);
    if labels { Ok(Labels::read(path)?.annotated()) } else { read_annotated(path) }
}

/// A document without edits can be a whole book, so its paragraphs are drawn one by one.
fn in_parts(document: Annotated) -> Vec<Annotated> {
    if !document.edits.is_empty() || !document.unfixed.is_empty() {
        return vec![document];
    }
    let part = |text: &str| Annotated { text: text.into(), ..Annotated::default() };
    document.text.split("\n\n").map(part).collect()
}
