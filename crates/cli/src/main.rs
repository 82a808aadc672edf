//! The `corrigo` command.
//!
//! `input` finds (`search`) and reads (`encoding`) the `documents`, `batch` takes them through the
//! `model` or the `language_model`, and one module a subcommand states each `finding` (`place`,
//! `listing`, `output`). `replace` rewrites files.

mod batch;
mod check;
mod detect;
mod documents;
mod encoding;
mod eval;
mod finding;
mod fix;
mod input;
mod language_model;
mod listing;
mod model;
mod output;
mod place;
mod replace;
mod score;
mod search;
mod serve;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use clap_complete::Shell;

/// Corrects English spelling, grammar and punctuation, on this machine.
#[derive(Parser)]
#[command(name = "corrigo", version, max_term_width = 100)]
enum Command {
    /// Print the corrected text, show it as a diff, or rewrite the files
    Fix(fix::Args),
    /// List errors with their fixes; exit with 0 if there are none, 1 if there are, 2 on failure
    Check(check::Args),
    /// List the words that are probably wrong, whether or not a fix is known
    Detect(detect::Args),
    /// Give each sentence's perplexity and each word's surprisal; lower is more fluent
    Score(score::Args),
    /// Score the model, or another system's output, against a corpus
    Eval(eval::Args),
    /// Serve LanguageTool's HTTP API, for editor plug-ins and browser extensions
    Serve(serve::Args),
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    Findings = 1,
    Failure = 2,
}

fn main() -> ExitCode {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // Without a desktop, Mesa's layer that orders GPUs by display prints errors.
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    let status = run(parse_arguments()).unwrap_or_else(|error| {
        output::report(&error);
        Status::Failure
    });
    ExitCode::from(status as u8)
}

/// Clap quotes a bad argument as it is, and a wildcard can make one of any file's name. So the
/// message comes from parsing a printable copy.
fn parse_arguments() -> Command {
    Command::try_parse().unwrap_or_else(|error| {
        let copy = std::env::args_os().map(|it| output::printable(&it.to_string_lossy()));
        Command::try_parse_from(copy).err().unwrap_or(error).exit()
    })
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Fix(args) => fix::run(args),
        Command::Check(args) => check::run(args),
        Command::Detect(args) => detect::run(args),
        Command::Score(args) => score::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "corrigo", &mut script);
            output::allow_closed_pipe(output::print_exactly(&script))?;
            Ok(Status::Success)
        }
    }
}
