//! Prints users' text so that it cannot drive the terminal.

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::builder::styling::AnsiColor;

/// Control characters start escape sequences, and direction overrides reorder what is shown.
fn is_unsafe(c: char) -> bool {
    c.is_control() && c != '\t' || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with a visible stand-in for each unsafe character.
pub fn printable(text: &str) -> String {
    let shown = |c| match c {
        '\n' | '\r' => ' ',
        c if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(shown).collect()
}

/// Makes JSON safe to show, since JSON itself requires escapes only below U+0020.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::new();
    for c in json.chars() {
        match is_unsafe(c) {
            true => escaped += &format!("\\u{:04x}", c as u32),
            false => escaped.push(c),
        }
    }
    escaped
}

/// Prints text that is already printable. Its styles reach only a terminal.
pub fn print(text: &str) -> Result<()> {
    send(anstream::stdout(), text.as_bytes())
}

pub fn print_exactly(bytes: &[u8]) -> Result<()> {
    send(io::stdout(), bytes)
}

fn send(mut stream: impl Write, bytes: &[u8]) -> Result<()> {
    stream.write_all(bytes).and_then(|()| stream.flush()).context("cannot write the output")
}

/// A reader such as `head` may leave early, which is no failure.
pub fn allow_closed_pipe(outcome: Result<()>) -> Result<()> {
    outcome.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => Ok(()),
        _ => Err(error),
    })
}

pub fn note(message: &str) {
    tell(&printable(message));
}

pub fn report(error: &anyhow::Error) {
    let red = AnsiColor::Red.on_default().bold();
    tell(&format!("{red}error{red:#}: {}", printable(&format!("{error:#}"))));
}

/// If standard error fails, there is nowhere to say so.
fn tell(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// "1 file" or "2 files".
pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// A score without the digits that only rounding error fills.
pub fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1e4).round() / 1e4
}
