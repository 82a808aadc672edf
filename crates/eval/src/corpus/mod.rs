//! Reads corpora of every format as typed text with byte-offset edits.

mod essays;
mod parallel;
mod tidy;

use std::path::Path;

use corrigo_text::{Annotated, Edit, Span};

use crate::{CorpusError, file::uncompressed_name, m2, read_text, sentences::words};
pub(crate) use essays::Essay;
pub use parallel::read_parallel;
pub(crate) use parallel::word_edits;

/// Reads a corpus in the format that its name gives, with or without `.zst` on top.
///
/// | Name | Content | One `Annotated` for each |
/// |---|---|---|
/// | `.json`, `.jsonl` | one essay a line, in W&I's layout | essay |
/// | `.m2` | tokenised sentences and their edits | sentence |
/// | `.tsv` | a source, a tab and its correction on each line | line |
/// | `.txt` | one paragraph a line, and a blank line between documents | document |
///
/// A blank line parts paragraphs in the result. Of several annotators, the first counts.
pub fn read_annotated(path: &Path) -> Result<Vec<Annotated>, CorpusError> {
    let name = uncompressed_name(path);
    match name.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("json" | "jsonl") => essays::read(path),
        Some("m2") => read_m2(path),
        Some("tsv") => parallel::read_tsv(path),
        Some("txt") => read_plain(path),
        _ => Err(CorpusError::file(path, "expected a .json, .jsonl, .m2, .tsv or .txt file")),
    }
}

fn read_plain(path: &Path) -> Result<Vec<Annotated>, CorpusError> {
    let text = read_text(path)?;
    let lines: Vec<_> = text.lines().collect();
    let documents = lines.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty());
    Ok(documents
        .map(|lines| Annotated { text: lines.join("\n\n"), ..Default::default() })
        .collect())
}

fn read_m2(path: &Path) -> Result<Vec<Annotated>, CorpusError> {
    let (sentences, annotations) = m2::read(path)?;
    let annotate = |(index, annotations): (usize, &m2::Annotations)| {
        let text = sentences.typed[index].clone();
        let spans = sentences.spans(index);
        let (mut edits, mut unfixed) = (Vec::new(), Vec::new());
        for edit in &annotations[0] {
            let end = spans[..edit.tokens.end].last().map_or(0, |span| span.end);
            let start = spans[edit.tokens.clone()].first().map_or(end, |span| span.start);
            let correction = &edit.corrections[0];
            // `Um` is NUCLE's "unclear meaning".
            if edit.is_unknown() || (edit.kind == "Um" && correction.is_empty()) {
                unfixed.push(Span::new(start, end));
            } else if sentences.convention.is_joiner(correction) {
                edits.push(Edit::new(start, end, correction));
            } else {
                let typed = sentences.convention.join(&words(correction));
                let ends_in_joiner = text[..start].ends_with(['-', '/']) && !typed.is_empty();
                let starts_joiner = text[end..].starts_with(['-', '/']) && !typed.is_empty();
                let pad = |glued| if glued { "" } else { " " };
                let padded = [pad(ends_in_joiner), &typed, pad(starts_joiner)].concat();
                edits.push(Edit::new(start, end, padded));
            }
        }
        tidy::tidy(Annotated { text, edits, unfixed })
    };
    Ok(annotations.iter().enumerate().map(annotate).collect())
}
