//! Takes many texts through the model together, and shows progress.

use std::ops::Range;

use anyhow::Result;
use corrigo::{Options, Syntax};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The bytes between two moves of the progress bar. Less work than this shows no bar.
const STEP_BYTES: usize = 32 << 10;
/// Each step through one long text scans all of it again, so there are few.
const MAX_STEPS_IN_A_TEXT: usize = 20;

/// How to read some texts, and which of their bytes.
pub struct Part {
    syntax: Syntax,
    range: Option<Range<usize>>,
}

impl Part {
    pub fn options(self, others: Options) -> Options {
        Options { syntax: self.syntax, range: self.range, ..others }
    }
}

/// A model that finds `T`s in each of some texts.
pub trait Finder<T> {
    fn find(&self, texts: &[&str], part: Part) -> Result<Vec<Vec<T>>>;
}

/// The findings in each of some plain `texts`.
pub fn find_in<T>(model: &dyn Finder<T>, texts: &[String]) -> Result<Vec<Vec<T>>> {
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let bytes = texts.iter().map(|text| text.len() as u64).sum();
    Run::new(model, bytes)?.texts(&texts, Syntax::Plain)
}

/// The next items, up to the one with which they reach `bytes`.
pub fn fill<T>(
    items: &mut impl Iterator<Item = T>,
    bytes: usize,
    size: impl Fn(&T) -> usize,
) -> Option<Vec<T>> {
    let (mut batch, mut filled) = (Vec::new(), 0);
    while filled < bytes
        && let Some(item) = items.next()
    {
        filled += size(&item);
        batch.push(item);
    }
    (!batch.is_empty()).then_some(batch)
}

pub struct Run<'a, T> {
    model: &'a dyn Finder<T>,
    pub progress: ProgressBar,
}

impl<'a, T> Run<'a, T> {
    pub fn new(model: &'a dyn Finder<T>, bytes: u64) -> Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left")?;
        let progress =
            ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear);
        let run = Self { model, progress };
        run.resize(0, bytes);
        Ok(run)
    }

    /// Corrects the total when a text turns out to have `actual` bytes.
    pub fn resize(&self, expected: u64, actual: u64) {
        let total = (self.progress.length().unwrap_or(0) + actual).saturating_sub(expected);
        self.progress.set_length(total);
        if total > STEP_BYTES as u64 && self.progress.is_hidden() {
            // This target draws nothing unless standard error is a terminal.
            self.progress.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
    }

    /// Goes in steps only while the bar is shown.
    pub fn texts(&self, texts: &[&str], syntax: Syntax) -> Result<Vec<Vec<T>>> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        if self.progress.is_hidden() {
            return self.step(texts, syntax, None);
        }
        self.texts_in_steps(texts, syntax)
    }

    fn texts_in_steps(&self, texts: &[&str], syntax: Syntax) -> Result<Vec<Vec<T>>> {
        self.progress.tick();
        let mut findings = Vec::new();
        for run in texts.chunk_by(|a, b| a.len().max(b.len()) <= STEP_BYTES) {
            let mut run = run.iter().copied();
            while let Some(group) = fill(&mut run, STEP_BYTES, |text| text.len()) {
                match group[..] {
                    [text] => findings.push(self.text_in_steps(text, syntax)?),
                    _ => findings.extend(self.step(&group, syntax, None)?),
                }
            }
        }
        Ok(findings)
    }

    fn text_in_steps(&self, text: &str, syntax: Syntax) -> Result<Vec<T>> {
        let size = STEP_BYTES.max(text.len().div_ceil(MAX_STEPS_IN_A_TEXT));
        let mut findings: Vec<T> = Vec::new();
        for start in (0..text.len()).step_by(size) {
            let range = start..text.len().min(start + size);
            findings.extend(self.step(&[text], syntax, Some(range))?.remove(0));
        }
        Ok(findings)
    }

    fn step(
        &self,
        texts: &[&str],
        syntax: Syntax,
        range: Option<Range<usize>>,
    ) -> Result<Vec<Vec<T>>> {
        let bytes = range.as_ref().map_or(texts.iter().map(|text| text.len()).sum(), Range::len);
        let findings = self.model.find(texts, Part { syntax, range })?;
        self.progress.inc(bytes as u64);
        Ok(findings)
    }
}

#[cfg(test)]
mod tests {
    use corrigo::{Detection, Span};

    use super::*;

    /// Flags each `x` that starts in the range.
    struct Crosses;

    impl Finder<Detection> for Crosses {
        fn find(&self, texts: &[&str], part: Part) -> Result<Vec<Vec<Detection>>> {
            let is_wanted = |at: &usize| part.range.as_ref().is_none_or(|it| it.contains(at));
            let flag = |at| Detection { span: Span::new(at, at + 1), probability: 1.0 };
            let starts = texts.iter().map(|text| text.match_indices('x').map(|(at, _)| at));
            Ok(starts.map(|starts| starts.filter(is_wanted).map(flag).collect()).collect())
        }
    }

    #[test]
    fn steps_find_the_same_and_count_every_byte() {
        let long = "éx".repeat(STEP_BYTES);
        let texts = ["x", "", &long, &long, " x", &long[..STEP_BYTES - 2], "xx", "x"];
        let run = Run::new(&Crosses, 0).unwrap();
        let found = run.texts_in_steps(&texts, Syntax::Plain).unwrap();
        assert_eq!(run.progress.position(), texts.concat().len() as u64);
        assert!(found == run.step(&texts, Syntax::Plain, None).unwrap());
    }
}
