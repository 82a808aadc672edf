//! `corrigo score`

use anyhow::Result;
use corrigo::{SentenceScore, WordScore};

use crate::Status;
use crate::documents::each_document;
use crate::input::InputArgs;
use crate::language_model::LanguageModelArgs;
use crate::listing::Listing;
use crate::model::BackendArgs;
use crate::output::{printable, rounded};
use crate::place::{Place, Places};

#[derive(clap::Args)]
pub struct Args {
    /// Print the sentences as a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    language_model: LanguageModelArgs,
    #[command(flatten)]
    backend: BackendArgs,
}

#[derive(serde::Serialize)]
struct Sentence<'a> {
    path: &'a str,
    #[serde(flatten)]
    start: Place,
    sentence: &'a str,
    perplexity: f64,
    words: Vec<Word<'a>>,
}

#[derive(serde::Serialize)]
struct Word<'a> {
    #[serde(flatten)]
    start: Place,
    word: &'a str,
    surprisal: f64,
}

pub fn run(Args { json, input, language_model, backend }: Args) -> Result<Status> {
    let scorer = language_model.open(backend.choose())?;
    let mut listing = Listing::new(json);
    let status = each_document(&input, &scorer, |document, found: Vec<SentenceScore>| {
        let (path, text) = (&document.source.name(), &document.text);
        let mut places = Places::new(text);
        for SentenceScore { span, perplexity, words } in found {
            let start = places.at(span.start);
            let word = |WordScore { span, surprisal }| Word {
                start: places.at(span.start),
                word: span.of(text),
                surprisal: rounded(surprisal),
            };
            let (perplexity, words) = (rounded(perplexity), words.into_iter().map(word).collect());
            let sentence = Sentence { path, start, sentence: span.of(text), perplexity, words };
            listing.push(&sentence, table)?;
        }
        Ok(())
    })?;
    listing.finish()?;
    Ok(status)
}

fn table(Sentence { path, start, sentence, perplexity, words }: &Sentence) -> String {
    let heading = format!("{path}:{start}: perplexity {perplexity:.1}: {sentence}");
    let rows = words.iter().map(|Word { word, surprisal, .. }| format!("{surprisal:7.2}  {word}"));
    std::iter::once(heading).chain(rows).map(|line| printable(&line) + "\n").collect()
}
