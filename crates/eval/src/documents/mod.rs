//! A gold corpus as whole documents, so that a corrector sees each sentence in its context.

mod layout;

use std::path::Path;

use corrigo_text::{Byte, Edit, Span};

use crate::{
    CorpusError, Gold,
    corpus::word_edits,
    sentences::{every, words},
};

/// Correct each of [`Documents::texts`], pass the results through [`Documents::split`], and score
/// those lines with [`Documents::gold`].
#[derive(Clone, Debug)]
pub struct Documents {
    texts: Vec<String>,
    /// For each gold sentence, its document and its place there.
    places: Vec<Place>,
    gold: Gold,
}

type Place = (usize, Span<Byte>);

impl Documents {
    /// Reads an M2 file with the documents that lie beside it: `NAME.sentences.tsv` with
    /// `NAME.json`, or else the folder's only `.sgml` file.
    pub fn read(m2: &Path) -> Result<Self, CorpusError> {
        let files = layout::find(m2);
        let mut gold = Gold::read(m2)?;
        let (texts, places) = layout::read(m2, &files, &gold.sentences.tokens)?;
        let typed = places.iter().map(|(text, span)| one_line(span.of(&texts[*text])));
        gold.sentences.typed = typed.collect();
        if let Some(index) =
            (0..places.len()).find(|&index| !gold.sentences.is_spelled_alike(index))
        {
            let cause = format!("sentence {} is not in {}", index + 1, files[0].display());
            return Err(CorpusError::file(m2, cause));
        }
        Ok(Self { texts, places, gold })
    }

    /// Each document as typed, with a blank line between paragraphs.
    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    /// The gold edits, with each sentence spelled and spaced as in its document.
    pub fn gold(&self) -> &Gold {
        &self.gold
    }

    /// The first document and every `n`th after it.
    pub fn every(&self, n: usize) -> Self {
        let n = n.max(1);
        let kept: Vec<_> =
            (0..self.places.len()).filter(|&i| self.places[i].0.is_multiple_of(n)).collect();
        Self {
            texts: every(&self.texts, n),
            places: kept.iter().map(|&i| (self.places[i].0 / n, self.places[i].1)).collect(),
            gold: self.gold.select(&kept),
        }
    }

    /// Cuts one corrected text for each document into one line for each gold sentence.
    pub fn split(&self, corrected: &[String]) -> Vec<String> {
        assert_eq!(corrected.len(), self.texts.len(), "one corrected text for each document");
        let pairs = self.texts.iter().zip(corrected);
        let revisions: Vec<_> = pairs.map(|(old, new)| Revision::new(old, new)).collect();
        self.places.iter().map(|&(text, span)| one_line(revisions[text].of(span))).collect()
    }
}

fn one_line(text: &str) -> String {
    words(text).join(" ")
}

/// A text and its corrected version.
struct Revision<'a> {
    old: &'a str,
    new: &'a str,
    /// Each edit, with the offset of its replacement in `new`.
    edits: Vec<(Edit, usize)>,
}

impl<'a> Revision<'a> {
    fn new(old: &'a str, new: &'a str) -> Self {
        let (mut added, mut removed) = (0, 0);
        let edits = word_edits(old, new).into_iter().map(|edit| {
            let start = edit.span.start + added - removed;
            (added, removed) = (added + edit.replacement.len(), removed + edit.span.len());
            (edit, start)
        });
        Self { old, new, edits: edits.collect() }
    }

    /// What a sentence of the old text has become.
    fn of(&self, sentence: Span<Byte>) -> &'a str {
        let (start, end) = (self.boundary(sentence.start), self.boundary(sentence.end));
        &self.new[start.min(end)..end]
    }

    /// Where the sentence boundary at `offset` lies in the new text. An edit across it is cut at the
    /// matching space, so ". However" to ", however" gives each sentence its own half.
    fn boundary(&self, offset: usize) -> usize {
        let at = self.old[..offset].trim_end().len();
        if at == 0 {
            return 0;
        }
        if self.old[at..].trim_start().is_empty() {
            return self.new.len();
        }
        let changes_next_word =
            |span: Span<Byte>| span.of(self.old).starts_with(|c: char| !c.is_whitespace());
        let is_before =
            |span: Span<Byte>| span.start < at || (span.start == at && !changes_next_word(span));
        let reached = self.edits.partition_point(|(edit, _)| is_before(edit.span));
        let Some((Edit { span, replacement }, start)) = self.edits[..reached].last() else {
            return at;
        };
        if span.start < at && span.end <= at {
            return start + replacement.len() + at - span.end;
        }
        let spaces_before = self.old[span.start..at].matches(char::is_whitespace).count();
        let space = replacement.match_indices(char::is_whitespace).nth(spaces_before);
        start + space.map_or(replacement.len(), |(at, _)| at)
    }
}
