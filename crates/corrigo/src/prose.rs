//! A text as it was read, kept so that checking it range by range reads it only once.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use corrigo_text::tag::Apostrophe;
use corrigo_text::{Dialect, Lexicon, Paragraph, Syntax, read};

use crate::Options;

pub(crate) struct Prose {
    pub paragraphs: Vec<Paragraph>,
    pub apostrophe: Apostrophe,
    dialect: OnceLock<Dialect>,
}

impl Prose {
    fn new(text: &str, syntax: Syntax) -> Self {
        let paragraphs = read::paragraphs(text, syntax);
        Self { paragraphs, apostrophe: Apostrophe::of(text), dialect: OnceLock::new() }
    }

    pub fn dialect(&self, lexicon: &Lexicon) -> Dialect {
        let words = self.paragraphs.iter().flat_map(|paragraph| &paragraph.words);
        *self.dialect.get_or_init(|| lexicon.dialect(words.map(|word| word.text.as_str())))
    }

    /// The indices of the paragraphs that reach into the options' range.
    pub fn paragraphs_in_range(&self, options: &Options) -> Range<usize> {
        let Range { start, end } = options.range.clone().unwrap_or(0..usize::MAX);
        let end = end.max(start);
        let is_before = |it: &Paragraph| it.words[it.words.len() - 1].span.start < start;
        let has_begun = |it: &Paragraph| it.words[0].span.start < end;
        self.paragraphs.partition_point(is_before)..self.paragraphs.partition_point(has_begun)
    }
}

/// Remembers the last text that was asked about by range.
#[derive(Default)]
pub(crate) struct LastText(Mutex<Option<(String, Syntax, Arc<Prose>)>>);

impl LastText {
    pub fn read(&self, text: &str, options: &Options) -> Arc<Prose> {
        let read = || Arc::new(Prose::new(text, options.syntax));
        if options.range.is_none() {
            return read();
        }
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(known, syntax, _)| (known.as_str(), *syntax) != (text, options.syntax));
        last.get_or_insert_with(|| (text.into(), options.syntax, read())).2.clone()
    }
}
