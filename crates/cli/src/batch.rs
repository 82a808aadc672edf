//! Takes many texts through the model together, and shows progress.

use std::ops::Range;

use anyhow::Result;
use corrigo::{Byte, Correction, Detection, Options, SentenceScore, Span, Syntax};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::input::{Document, InputArgs, Source};
use crate::{Status, output};

/// Files are read until a batch has this many bytes.
const BATCH_BYTES: usize = 256 << 10;
/// The bytes between two moves of the progress bar. Less work than this shows no bar.
const STEP_BYTES: usize = 32 << 10;
/// Each step through one long text parses all of it again, so there are few.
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

/// What a model can find in a text.
pub trait Finding {
    fn span(&mut self) -> &mut Span<Byte>;

    fn shift(&mut self, offset: usize) {
        shift(self.span(), offset);
    }
}

fn shift(span: &mut Span<Byte>, offset: usize) {
    *span = Span::new(span.start + offset, span.end + offset);
}

impl Finding for Correction {
    fn span(&mut self) -> &mut Span<Byte> {
        &mut self.edit.span
    }
}

impl Finding for Detection {
    fn span(&mut self) -> &mut Span<Byte> {
        &mut self.span
    }
}

impl Finding for SentenceScore {
    fn span(&mut self) -> &mut Span<Byte> {
        &mut self.span
    }

    fn shift(&mut self, offset: usize) {
        shift(&mut self.span, offset);
        self.words.iter_mut().for_each(|word| shift(&mut word.span, offset));
    }
}

/// Gives `handle` each document with its findings, in order. A file that cannot be read is
/// reported and makes the status a failure, but does not stop the others.
pub fn each_document<T: Finding>(
    input: &InputArgs,
    model: &dyn Finder<T>,
    mut handle: impl FnMut(&Document, Vec<T>) -> Result<()>,
) -> Result<Status> {
    let sources = input.sources()?;
    let run = Run::new(model, sources.iter().flatten().map(Source::size).sum())?;
    let mut status = Status::Success;
    let mut documents = sources.into_iter().filter_map(|source| {
        let expected = source.as_ref().map_or(0, Source::size);
        let document = source.and_then(|source| input.read(source));
        run.resize(expected, document.as_ref().map_or(0, |document| document.text.len() as u64));
        document
            .inspect_err(|error| {
                run.progress.suspend(|| output::report(error));
                status = Status::Failure;
            })
            .ok()
    });
    while let Some(batch) = fill(&mut documents, BATCH_BYTES, |document| document.text.len()) {
        let mut findings = batch.iter().zip(run.documents(&batch, input.lines)?);
        run.progress.suspend(|| findings.try_for_each(|(text, found)| handle(text, found)))?;
    }
    Ok(status)
}

/// The findings in each of some plain `texts`.
pub fn find_in<T: Finding>(model: &dyn Finder<T>, texts: &[String]) -> Result<Vec<Vec<T>>> {
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let bytes = texts.iter().map(|text| text.len() as u64).sum();
    Run::new(model, bytes)?.texts(&texts, Syntax::Plain)
}

/// The next items, up to the one with which they reach `bytes`.
fn fill<T>(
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

struct Run<'a, T> {
    model: &'a dyn Finder<T>,
    progress: ProgressBar,
}

impl<'a, T: Finding> Run<'a, T> {
    fn new(model: &'a dyn Finder<T>, bytes: u64) -> Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left")?;
        let progress =
            ProgressBar::hidden().with_style(style).with_finish(ProgressFinish::AndClear);
        let run = Self { model, progress };
        run.resize(0, bytes);
        Ok(run)
    }

    /// Corrects the total when a text turns out to have `actual` bytes.
    fn resize(&self, expected: u64, actual: u64) {
        let total = (self.progress.length().unwrap_or(0) + actual).saturating_sub(expected);
        self.progress.set_length(total);
        if total > STEP_BYTES as u64 && self.progress.is_hidden() {
            // This target draws nothing unless standard error is a terminal.
            self.progress.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
    }

    fn documents(&self, documents: &[Document], lines: bool) -> Result<Vec<Vec<T>>> {
        let mut findings: Vec<Vec<T>> = documents.iter().map(|_| Vec::new()).collect();
        for syntax in [Syntax::Plain, Syntax::Markdown] {
            let chosen = documents.iter().enumerate().filter(|(_, it)| it.syntax == syntax);
            let (owners, texts): (Vec<usize>, Vec<&str>) = chosen
                .flat_map(|(index, Document { text, .. })| {
                    let pieces = if lines { text.lines().collect() } else { vec![text.as_str()] };
                    pieces.into_iter().map(move |piece| (index, piece))
                })
                .filter(|(_, piece)| !piece.trim().is_empty())
                .unzip();
            for ((owner, piece), found) in
                owners.into_iter().zip(&texts).zip(self.texts(&texts, syntax)?)
            {
                let offset = piece.as_ptr().addr() - documents[owner].text.as_ptr().addr();
                findings[owner].extend(found.into_iter().map(|mut finding| {
                    finding.shift(offset);
                    finding
                }));
            }
        }
        Ok(findings)
    }

    fn texts(&self, texts: &[&str], syntax: Syntax) -> Result<Vec<Vec<T>>> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        if self.progress.is_hidden() {
            return self.step(texts, syntax, None);
        }
        self.progress.tick();
        let mut findings = Vec::new();
        for run in texts.chunk_by(|a, b| a.len().max(b.len()) <= STEP_BYTES) {
            let mut run = run.iter().copied();
            while let Some(group) = fill(&mut run, STEP_BYTES, |text| text.len()) {
                match group[..] {
                    [text] => findings.push(self.in_steps(text, syntax)?),
                    _ => findings.extend(self.step(&group, syntax, None)?),
                }
            }
        }
        Ok(findings)
    }

    fn in_steps(&self, text: &str, syntax: Syntax) -> Result<Vec<T>> {
        let size = STEP_BYTES.max(text.len().div_ceil(MAX_STEPS_IN_A_TEXT));
        let mut findings: Vec<T> = Vec::new();
        for start in (0..text.len()).step_by(size) {
            let range = start..text.len().min(start + size);
            let mut found: Vec<T> = self.step(&[text], syntax, Some(range))?.remove(0);
            // Windows on both sides of a step can reach for the words at their seam.
            let reached = findings.last_mut().map_or(0, |last| last.span().end);
            found.retain_mut(|finding| finding.span().start >= reached);
            findings.extend(found);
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
