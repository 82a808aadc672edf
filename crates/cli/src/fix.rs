//! `corrigo fix`

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};
use clap::builder::styling::{AnsiColor, Style};
use corrigo::{Correction, corrected};

use crate::documents::each_document;
use crate::input::{Document, InputArgs};
use crate::model::CorrectorArgs;
use crate::output::{self, count, printable};
use crate::{Status, replace::replace};

#[derive(clap::Args)]
pub struct Args {
    /// Rewrite the files in place of printing them
    #[arg(long, short)]
    write: bool,
    /// Print a unified diff in place of the text
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    corrector: CorrectorArgs,
}

pub fn run(Args { write, diff, input, corrector }: Args) -> Result<Status> {
    ensure!(!(write && input.reads_standard_input()), "--write needs files, not standard input");
    let (mut fixes, mut files, mut writing) = (0, 0, Status::Success);
    let reading = each_document(&input, &corrector.open()?, |document, found: Vec<Correction>| {
        let text = corrected(&document.text, &found);
        if write && !found.is_empty() {
            match rewrite(document, &text) {
                Ok(()) => (fixes, files) = (fixes + found.len(), files + 1),
                Err(error) => {
                    output::report(&error);
                    writing = Status::Failure;
                }
            }
        }
        let printed = match (diff, write) {
            (true, _) => print_diff(document, &text),
            (false, false) => print_text(document, &text),
            (false, true) => Ok(()),
        };
        // The remaining files are rewritten even if nobody reads their diffs.
        if write { output::allow_closed_pipe(printed) } else { printed }
    })?;
    if write {
        output::note(&format!("Made {} in {}.", count(fixes, "correction"), count(files, "file")));
    }
    Ok(reading.max(writing))
}

fn rewrite(Document { source, text, encoding, .. }: &Document, new: &str) -> Result<()> {
    let path = source.path().context("standard input cannot be rewritten")?;
    replace(path, &encoding.encode(text), &encoding.encode(new))
        .with_context(|| format!("cannot rewrite {}", source.name()))
}

fn print_text(document: &Document, text: &str) -> Result<()> {
    print(text, || document.encoding.encode(text), |_| Style::new())
}

fn print_diff(document: &Document, new: &str) -> Result<()> {
    if new == document.text {
        return Ok(());
    }
    // `patch` takes a byte order mark as part of the first line, and only LF as a line's end.
    let [old, new] = [&document.text, new].map(|text| [document.encoding.mark, text].concat());
    let [old, new] = [&old, &new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let changes = similar::TextDiff::configure().newline_terminated(true).diff_slices(&old, &new);
    let name = printable(&document.source.name());
    // A tab ends a name that has spaces.
    let name = if name.contains(' ') { name + "\t" } else { name };
    let diff = changes.unified_diff().header(&name, &name).to_string();
    let style = |line: &str| match line.chars().next() {
        Some('-') => AnsiColor::Red.on_default(),
        Some('+') => AnsiColor::Green.on_default(),
        Some('@') => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    };
    print(&diff, || diff.clone().into_bytes(), style)
}

/// A pipe or a file gets the `exact` bytes, and a terminal gets `text` made safe and styled.
fn print(text: &str, exact: impl Fn() -> Vec<u8>, style: impl Fn(&str) -> Style) -> Result<()> {
    match io::stdout().is_terminal() {
        true => output::print(&for_terminal(text, style)),
        false => output::print_exactly(&exact()),
    }
}

fn for_terminal(text: &str, style: impl Fn(&str) -> Style) -> String {
    text.lines().map(|line| format!("{0}{1}{0:#}", style(line), printable(line)) + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_cannot_drive_the_terminal() {
        let shown = for_terminal("a\x1B[2J\tb\r\n\u{9B}c\r\u{202E}", |_| Style::new());
        assert_eq!(shown, "a�[2J\tb\n�c �\n");
    }
}
