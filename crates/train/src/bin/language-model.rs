//! `language-model MODEL OUT_DIR`: see docs/bundle.md.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use corrigo_model::{Compute, LanguageBundle, LanguageModel, Precision};
use corrigo_train::language_model::{FINENESS, open, round, write};

/// What rounding costs is shown on these.
const SAMPLES: [&str; 4] = [
    "The committee will meet again on Thursday to discuss the budget.",
    "These batteries lasts much longer then the old ones.",
    "I have been living in this city since three years, but I still get lost.",
    "Could you send me the report before you leave?",
];

/// Rounds a GPT-2 model, and writes the bundle that `corrigo score` and the page load.
#[derive(Parser)]
#[command(arg_required_else_help = true)]
struct Arguments {
    /// A folder, or a name on the Hugging Face Hub: distilbert/distilgpt2, openai-community/gpt2
    model: String,
    out_dir: PathBuf,
    /// Steps to a row's root mean square. Fewer give a smaller and rougher model
    #[arg(long, value_name = "K", default_value_t = FINENESS)]
    fineness: f32,
}

fn perplexities(bundle: &LanguageBundle, precision: Precision) -> Result<Vec<f32>> {
    let model = LanguageModel::new(bundle, Compute { precision, ..Compute::cpu() })?;
    Ok(pollster::block_on(model.perplexities(&SAMPLES))?)
}

fn run(Arguments { model, out_dir, fineness }: Arguments) -> Result<()> {
    ensure!(fineness > 0.0, "--fineness must be above 0");
    let mut bundle = open(&model)?;
    let exact = perplexities(&bundle, Precision::Float)?;
    round(&mut bundle, fineness)?;
    let rounded = perplexities(&bundle, Precision::Int8)?;
    let size = write(&bundle, &out_dir)?;
    eprintln!("wrote {} ({:.1} MB)", out_dir.display(), size as f64 / 1e6);
    eprintln!("perplexity in floats, and as written:");
    for ((exact, rounded), sample) in exact.iter().zip(rounded).zip(SAMPLES) {
        eprintln!("{exact:8.1} {rounded:8.1}  {sample}");
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    if error.is::<ureq::Error>() {
        eprintln!(
            "The Hugging Face Hub cannot be reached, or lacks this model. Only scoring needs the \
             language model: correction works without it."
        );
    }
    ExitCode::from(2)
}
