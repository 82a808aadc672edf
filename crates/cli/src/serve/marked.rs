//! A text whose markup the client has marked, and the way back from its prose to the whole.

use std::ops::Range;

use corrigo::{Byte, Span};
use serde::Deserialize;

use super::Refusal;

#[derive(Default)]
pub struct Marked {
    /// Text and markup together, which is what offsets in the answer count.
    pub whole: String,
    /// What is checked: the text, with each piece of markup as the client interprets it.
    pub prose: String,
    runs: Vec<Run>,
}

/// Text with no markup inside.
struct Run {
    prose: Range<usize>,
    start_in_whole: usize,
}

#[derive(Deserialize)]
struct Data {
    text: Option<String>,
    annotation: Option<Vec<Part>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Part {
    text: Option<String>,
    markup: Option<String>,
    interpret_as: Option<String>,
}

impl Marked {
    pub fn from_text(text: &str) -> Self {
        let mut marked = Self::default();
        marked.push_text(text);
        marked
    }

    /// Reads the JSON of a request's `data`.
    pub fn from_data(json: &str) -> Result<Self, Refusal> {
        let invalid = |cause: String| Refusal::bad_request(format!("`data` is not valid: {cause}"));
        let parts = match serde_json::from_str(json).map_err(|e| invalid(e.to_string()))? {
            Data { text: Some(text), annotation: None } => return Ok(Self::from_text(&text)),
            Data { text: None, annotation: Some(parts) } => parts,
            _ => return Err(invalid("it needs either `text` or `annotation`".into())),
        };
        let mut marked = Self::default();
        for (index, part) in parts.into_iter().enumerate() {
            match part {
                Part { text: Some(text), markup: None, .. } => marked.push_text(&text),
                Part { text: None, markup: Some(markup), interpret_as } => {
                    marked.whole += &markup;
                    marked.prose += &interpret_as.unwrap_or_default();
                }
                _ => return Err(invalid(format!("part {index} needs either `text` or `markup`"))),
            }
        }
        Ok(marked)
    }

    fn push_text(&mut self, text: &str) {
        let (start, start_in_whole) = (self.prose.len(), self.whole.len());
        self.prose += text;
        self.whole += text;
        match self.runs.last_mut() {
            _ if text.is_empty() => {}
            Some(last)
                if last.prose.end == start
                    && last.start_in_whole + last.prose.len() == start_in_whole =>
            {
                last.prose.end = self.prose.len();
            }
            _ => self.runs.push(Run { prose: start..self.prose.len(), start_in_whole }),
        }
    }

    /// Where a span of the prose lies in the whole, with the run of text around it. There is no
    /// answer if the span takes in markup, which a replacement would destroy.
    pub fn locate(&self, span: Span<Byte>) -> Option<(Span<Byte>, Range<usize>)> {
        let run = self.runs.get(self.runs.partition_point(|run| run.prose.end < span.end))?;
        let start = run.start_in_whole + span.start.checked_sub(run.prose.start)?;
        let around = run.start_in_whole..run.start_in_whole + run.prose.len();
        Some((Span::new(start, start + span.len()), around))
    }
}
