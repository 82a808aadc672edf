//! The windows of a text, ready to be corrected.

use std::ops::Range;
use std::sync::Arc;

use corrigo_text::tag::{Apostrophe, Draft, Lock, WINDOW_SIZE, Window, windows};
use corrigo_text::{Dialect, Lexicon, Paragraph, Word};

use crate::propose::Question;
use crate::prose::Prose;
use crate::spared::spared_words;
use crate::{Neighbours, Options};

/// One window of one of the texts that are checked together.
pub(crate) struct Job {
    pub text: usize,
    pub words: Vec<Word>,
    /// The words that this window answers for.
    pub tagged: Range<usize>,
    /// False for a piece of a long sentence that is read only to see how far its edits reach.
    pub in_range: bool,
    pub draft: Draft,
    pub dialect: Dialect,
    pub apostrophe: Apostrophe,
}

/// What decides how the texts of one check are cut and protected.
#[derive(Clone, Copy)]
pub(crate) struct Planner<'a> {
    pub texts: &'a [&'a str],
    pub options: &'a Options,
    pub context: Option<Neighbours>,
    pub lexicon: &'a Lexicon,
}

impl Planner<'_> {
    /// The jobs of one text in order. They are made as needed, so that few are in memory at once.
    pub fn jobs(self, text: usize, prose: Arc<Prose>) -> impl Iterator<Item = Job> {
        let paragraphs = prose.paragraphs_in_range(self.options);
        paragraphs.flat_map(move |n| self.paragraph_jobs(text, &prose, n))
    }

    fn paragraph_jobs(self, text: usize, prose: &Prose, paragraph: usize) -> Vec<Job> {
        let paragraph @ Paragraph { words, fragment, .. } = &prose.paragraphs[paragraph];
        let dialect = self.options.dialect.unwrap_or_else(|| prose.dialect(self.lexicon));
        let spared = spared_words(paragraph, self.texts[text], self.lexicon);
        let windows =
            self.context.map_or_else(|| windows(words, WINDOW_SIZE), |it| it.windows(words));
        let covers = |window: &Window| self.options.covers(&words[window.tagged.start]);
        let shares_seam = |window: &Window| {
            let next = words.get(window.tagged.end);
            next.is_some_and(|next| !next.starts_sentence && self.options.covers(next))
        };
        let jobs = windows.into_iter().filter(|it| covers(it) || shares_seam(it)).map(|window| {
            let in_range = covers(&window);
            let mut draft = Draft::new(words, &window, *fragment);
            self.protect(&mut draft, &spared[window.read.clone()]);
            let first = window.read.start;
            let tagged = window.tagged.start - first..window.tagged.end - first;
            Job {
                text,
                words: words[window.read].into(),
                tagged,
                in_range,
                draft,
                dialect,
                apostrophe: prose.apostrophe,
            }
        });
        jobs.collect()
    }

    /// Locks the user's own words, and those that are `spared`.
    fn protect(self, draft: &mut Draft, spared: &[Lock]) {
        for (token, &spared) in draft.tokens.iter_mut().zip(spared) {
            token.lock = token.lock.max(spared);
            if self.options.dictionary.contains(&token.text) {
                token.lock = token.lock.max(Lock::Fixed);
            }
        }
    }
}

impl Job {
    pub fn question(&self, tokens: Range<usize>) -> Question<'_> {
        Question { draft: &self.draft, tokens, dialect: self.dialect }
    }
}
