//! `corrigo detect`

use anyhow::Result;
use corrigo::Detection;

use crate::Status;
use crate::documents::each_document;
use crate::input::InputArgs;
use crate::listing::Listing;
use crate::model::{ModelArgs, number_from};
use crate::output::{printable, rounded};
use crate::place::{Place, Places};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    threshold: Threshold,
    /// Print the words as a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    model: ModelArgs,
}

#[derive(clap::Args)]
pub struct Threshold {
    /// The least probability of error at which the detector flags a word; 0 flags all
    #[arg(long = "threshold", value_name = "P", default_value = "0.5")]
    #[arg(value_parser = number_from(0.0, 1.0))]
    pub least: f32,
}

#[derive(serde::Serialize)]
struct Word<'a> {
    path: &'a str,
    #[serde(flatten)]
    start: Place,
    word: &'a str,
    probability: f64,
}

pub fn run(Args { threshold, json, input, model }: Args) -> Result<Status> {
    let mut listing = Listing::new(json);
    let status = each_document(&input, &model.open()?, |document, found: Vec<Detection>| {
        let (path, mut places) = (&document.source.name(), Places::new(&document.text));
        for Detection { span, probability } in found {
            if probability >= threshold.least {
                let (start, word) = (places.at(span.start), span.of(&document.text));
                listing
                    .push(&Word { path, start, word, probability: rounded(probability) }, line)?;
            }
        }
        Ok(())
    })?;
    listing.finish()?;
    Ok(status)
}

fn line(Word { path, start, word, probability }: &Word) -> String {
    printable(&format!("{path}:{start}: {probability:.2} {word}")) + "\n"
}
