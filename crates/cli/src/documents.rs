//! Pairs each document with its findings, reading only a few at a time.

use anyhow::Result;
use corrigo::Syntax;

use crate::batch::{Finder, Run, fill};
use crate::finding::Finding;
use crate::input::{Document, InputArgs, Source};
use crate::{Status, output};

/// Files are read until a batch has this many bytes.
const BATCH_BYTES: usize = 256 << 10;

/// Gives `handle` each document with its findings, in order, until it meets a closed pipe. A file
/// that cannot be read is reported and makes the status a failure, but does not stop the others.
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
    let mut batches = std::iter::from_fn(|| fill(&mut documents, BATCH_BYTES, |it| it.text.len()));
    output::allow_closed_pipe(batches.try_for_each(|batch| {
        let mut findings = batch.iter().zip(find(&run, &batch, input.lines)?);
        run.progress.suspend(|| findings.try_for_each(|(text, found)| handle(text, found)))
    }))?;
    Ok(status)
}

/// The findings in each document, whole or line by line.
fn find<T: Finding>(run: &Run<T>, documents: &[Document], lines: bool) -> Result<Vec<Vec<T>>> {
    let mut findings: Vec<Vec<T>> = documents.iter().map(|_| Vec::new()).collect();
    for syntax in [Syntax::Plain, Syntax::Markdown] {
        let chosen = documents.iter().enumerate().filter(|(_, it)| it.syntax == syntax);
        let (owners, pieces): (Vec<usize>, Vec<&str>) = chosen
            .flat_map(|(index, Document { text, .. })| {
                let pieces = if lines { text.lines().collect() } else { vec![text.as_str()] };
                pieces.into_iter().map(move |piece| (index, piece))
            })
            .filter(|(_, piece)| !piece.trim().is_empty())
            .unzip();
        let found = run.texts(&pieces, syntax)?;
        for ((owner, piece), mut found) in owners.into_iter().zip(pieces).zip(found) {
            let offset = piece.as_ptr().addr() - documents[owner].text.as_ptr().addr();
            found.iter_mut().for_each(|finding| finding.shift(offset));
            findings[owner].extend(found);
        }
    }
    Ok(findings)
}
