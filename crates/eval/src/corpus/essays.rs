//! Essays as JSON lines: `{"text", "edits": [[annotator, [[start, end, correction], ...]]]}`.

use std::path::Path;

use corrigo_text::{Annotated, Byte, Edit, Span};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::tidy::tidy;
use crate::{CorpusError, file::parse_lines};

#[derive(Deserialize)]
struct Record {
    text: String,
    #[serde(default)]
    edits: Vec<(IgnoredAny, Vec<Vec<Value>>)>,
}

/// An essay with a blank line between its paragraphs, and its edits as the file has them.
pub(crate) struct Essay {
    pub text: String,
    /// The byte offset in `text` of each character of the file's text, and of its end.
    offsets: Vec<usize>,
    edits: Vec<Vec<Value>>,
}

impl Essay {
    pub fn parse(line: &str) -> Result<Self, String> {
        let record: Record = serde_json::from_str(line)
            .map_err(|error| error.to_string().replace(" at line 1 column", " at column"))?;
        let (mut text, mut offsets) = (String::new(), Vec::new());
        let mut chars = record.text.chars().peekable();
        while let Some(c) = chars.next() {
            offsets.push(text.len());
            match c {
                '\r' if chars.peek() == Some(&'\n') => {}
                '\r' | '\n' if text.ends_with('\n') => {}
                '\r' | '\n' => text += "\n\n",
                _ => text.push(c),
            }
        }
        offsets.push(text.len());
        let edits = record.edits.into_iter().next().map(|(_, edits)| edits).unwrap_or_default();
        Ok(Self { text, offsets, edits })
    }

    /// The bytes of characters `start..end`.
    pub fn span(&self, start: usize, end: usize) -> Result<Span<Byte>, String> {
        let length = self.offsets.len() - 1;
        if start > end || end > length {
            return Err(format!("characters {start} to {end} are not within a text of {length}"));
        }
        Ok(Span::new(self.offsets[start], self.offsets[end]))
    }

    fn annotate(self) -> Result<Annotated, String> {
        let (mut edits, mut unfixed) = (Vec::new(), Vec::new());
        let offset = |value: &Value| usize::deserialize(value).map_err(|error| error.to_string());
        for edit in &self.edits {
            match &edit[..] {
                [start, end, Value::String(correction), ..] => {
                    let span = self.span(offset(start)?, offset(end)?)?;
                    edits.push(Edit { span, replacement: correction.clone() });
                }
                // A misplaced mark changes no text, so it is not worth refusing a corpus for.
                [start, end, Value::Null, ..] => {
                    unfixed.extend(self.span(offset(start)?, offset(end)?));
                }
                _ => return Err("expected an edit as [start, end, correction]".into()),
            }
        }
        Ok(tidy(Annotated { text: self.text, edits, unfixed }))
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<Annotated>, CorpusError> {
    parse_lines(path, |line| Essay::parse(line)?.annotate())
}
