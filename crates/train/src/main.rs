//! `train RECIPE.toml`: see docs/training.md.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use corrigo_train::{Recipe, TrainingBackend};

/// Trains a Corrigo model and exports its bundle. A stopped run resumes from its checkpoint.
#[derive(Parser)]
#[command(
    arg_required_else_help = true,
    after_help = "A small recipe that needs no corpus download:\n  \
                  cargo run --release --bin train -- models/recipes/demo.toml"
)]
struct Arguments {
    /// The recipe. Paths in it are relative to the current folder
    recipe: PathBuf,
    #[arg(long, value_enum, default_value = "auto")]
    backend: TrainingBackend,
    /// Where the checkpoint and the bundle go, in place of the recipe's `output`
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// A bundle to start from, in place of the recipe's `start`
    #[arg(long, value_name = "DIR")]
    start: Option<PathBuf>,
    /// A file to read in place of one of the recipe's corpora
    #[arg(long, value_name = "NAME=PATH", value_parser = name_and_path)]
    corpus: Vec<(String, PathBuf)>,
    /// Train nothing: report the score that perfect tags reach on the dev sets
    #[arg(long)]
    oracle: bool,
    /// Train nothing: print the fluency of a file of sentences, by the scorer that the recipe made
    #[arg(long, value_name = "FILE", conflicts_with = "oracle")]
    rate: Option<PathBuf>,
}

fn name_and_path(argument: &str) -> Result<(String, PathBuf)> {
    let (name, path) = argument.split_once('=').context("expected NAME=PATH")?;
    Ok((name.into(), path.into()))
}

fn run(arguments: Arguments) -> Result<()> {
    let mut recipe = Recipe::read(&arguments.recipe)?;
    recipe.output = arguments.output.unwrap_or(recipe.output);
    recipe.start.bundle = arguments.start.or(recipe.start.bundle);
    for (name, path) in arguments.corpus {
        let files = recipe.corpora.get_mut(&name);
        *files.with_context(|| format!("the recipe has no corpus named {name}"))? = vec![path];
    }
    if let Some(file) = arguments.rate {
        println!("{:.4}", corrigo_train::rate_file(&recipe, &file, arguments.backend)?);
        return Ok(());
    }
    match arguments.oracle {
        true => corrigo_train::report_oracle(&recipe),
        false => corrigo_train::train(&recipe, arguments.backend).map(drop),
    }
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
