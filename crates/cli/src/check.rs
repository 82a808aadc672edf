//! `corrigo check`

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::Result;
use corrigo::{Byte, Correction, Kind, Span};

use crate::Status;
use crate::documents::each_document;
use crate::input::InputArgs;
use crate::listing::Listing;
use crate::model::CorrectorArgs;
use crate::output::{self, count, printable, rounded};
use crate::place::{Place, Places, around};

/// The characters shown on each side of an error.
const SNIPPET_REACH: usize = 40;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(clap::Args)]
pub struct Args {
    /// Print the findings as a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    corrector: CorrectorArgs,
}

#[derive(serde::Serialize)]
struct Finding<'a> {
    path: &'a str,
    #[serde(flatten)]
    start: Place,
    end: Place,
    original: &'a str,
    replacement: &'a str,
    alternatives: &'a [String],
    types: &'a [Kind],
    rule: &'a str,
    explanation: &'a str,
    confidence: f64,
}

pub fn run(Args { json, input, corrector }: Args) -> Result<Status> {
    let mut listing = Listing::new(json);
    let (mut findings, mut files) = (0, 0);
    let reading = each_document(&input, &corrector.open()?, |document, found: Vec<Correction>| {
        (findings, files) = (findings + found.len(), files + usize::from(!found.is_empty()));
        let (path, mut places) = (document.source.name(), Places::new(&document.text));
        for correction in &found {
            let Correction { edit, .. } = correction;
            let finding = Finding {
                path: &path,
                start: places.at(edit.span.start),
                end: places.at(edit.span.end),
                original: edit.span.of(&document.text),
                replacement: &edit.replacement,
                alternatives: &correction.alternatives,
                types: &correction.kinds,
                rule: correction.rule,
                explanation: &correction.explanation,
                confidence: rounded(correction.confidence),
            };
            listing.push(&finding, |finding| render(finding, &document.text, edit.span))?;
        }
        Ok(())
    })?;
    listing.finish()?;
    // A closed pipe stops the count short.
    if !json && findings > 0 && listing.printed == findings {
        output::note(&format!("Found {} in {}.", count(findings, "error"), count(files, "file")));
    }
    Ok(if findings > 0 { reading.max(Status::Findings) } else { reading })
}

fn render(finding: &Finding, text: &str, span: Span<Byte>) -> String {
    let near = around(text, span, SNIPPET_REACH);
    let before = match text[near.start..span.start].rsplit_once(LINE_ENDS) {
        Some((_, line)) => printable(line),
        None => ellipsis(near.start > 0).to_owned() + &printable(&text[near.start..span.start]),
    };
    let wrong = printable(finding.original);
    let after = match text[span.end..near.end].split_once(LINE_ENDS) {
        Some((line, _)) => printable(line),
        None => printable(&text[span.end..near.end]) + ellipsis(near.end < text.len()),
    };
    let label = match (wrong.trim(), printable(finding.replacement).trim()) {
        ("", "") => "change the spacing".into(),
        (_, "") => "remove".into(),
        ("", new) => format!("add “{new}”"),
        (_, new) => format!("write “{new}”"),
    };
    let mark = AnnotationKind::Primary.span(before.len()..before.len() + wrong.len()).label(label);
    // The renderer would count the column in the shortened line, so the title gives the place.
    let Finding { path, start, explanation, rule, .. } = finding;
    let place = Level::WARNING.with_name(printable(&format!("{path}:{start}")));
    let snippet = Snippet::source([before, wrong, after].concat()).line_start(start.line);
    let title = place.primary_title(printable(&format!("{explanation} [{rule}]")));
    let report = title.element(snippet.annotation(mark));
    Renderer::styled().render(&[report]) + "\n\n"
}

fn ellipsis(cut: bool) -> &'static str {
    if cut { "…" } else { "" }
}
