//! The M2 format: tokenised sentences, each followed by its annotators' edits.

use std::{collections::BTreeMap, ops::Range, path::Path};

use corrigo_text::read::composed;

use crate::{CorpusError, Sentences, file::parse_lines, sentences::words};

#[derive(Clone, Debug)]
pub struct GoldEdit {
    pub tokens: Range<usize>,
    pub kind: String,
    /// Alternatives, each as tokens joined by spaces. Never empty.
    pub corrections: Vec<String>,
}

impl GoldEdit {
    /// ERRANT's mark for an error that the annotator left without a correction.
    pub fn is_unknown(&self) -> bool {
        self.kind == "UNK"
    }

    pub fn accepts(&self, tokens: &Range<usize>, correction: &str) -> bool {
        self.tokens == *tokens && self.corrections.iter().any(|known| known == correction)
    }
}

/// Each annotator's edits of one sentence, by ascending annotator. Never empty.
pub type Annotations = Vec<Vec<GoldEdit>>;

pub fn read(path: &Path) -> Result<(Sentences, Vec<Annotations>), CorpusError> {
    let mut sentences: Vec<Vec<String>> = Vec::new();
    let mut annotators: Vec<BTreeMap<usize, Vec<GoldEdit>>> = Vec::new();
    parse_lines(path, |line| {
        let line = composed(line);
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("S", sentence) => {
                sentences.push(words(sentence));
                annotators.push(BTreeMap::new());
            }
            ("A", fields) => {
                let current = sentences.last().zip(annotators.last_mut());
                let (tokens, edits) = current.ok_or("an edit comes before any sentence")?;
                let (annotator, edit) = parse_edit(fields, tokens.len())?;
                edits.entry(annotator).or_default().extend(edit);
            }
            _ => return Err("expected a line that starts with `S ` or `A `".into()),
        }
        Ok(())
    })?;
    let annotations = annotators.into_iter().map(|edits| match edits.len() {
        0 => vec![Vec::new()],
        _ => edits.into_values().collect(),
    });
    Ok((Sentences::from_file(path, sentences)?, annotations.collect()))
}

/// The annotator and the edit, which is `None` when the annotator finds the sentence correct.
fn parse_edit(line: &str, length: usize) -> Result<(usize, Option<GoldEdit>), String> {
    let fields: Vec<_> = line.split("|||").collect();
    let [span, kind, corrections, _, _, annotator] = fields[..] else {
        return Err(format!("expected 6 fields parted by `|||`, found {}", fields.len()));
    };
    let number = |text: &str| text.trim().parse().map_err(|_| format!("`{text}` is not a number"));
    let annotator = number(annotator)?;
    if kind == "noop" {
        return Ok((annotator, None));
    }
    let (start, end) = span.split_once(' ').ok_or("expected a start and an end token")?;
    let tokens = number(start)?..number(end)?;
    if tokens.start > tokens.end || tokens.end > length {
        return Err(format!("tokens {span} are not within a sentence of {length}"));
    }
    let corrections = corrections.split("||").map(|text| match text.trim() {
        "-NONE-" => String::new(),
        text => text.into(),
    });
    Ok((
        annotator,
        Some(GoldEdit { tokens, kind: kind.into(), corrections: corrections.collect() }),
    ))
}
