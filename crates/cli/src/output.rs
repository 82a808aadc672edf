//! Prints users' text so that it cannot drive the terminal.

use std::io::{self, Write};

use anstream::eprintln;
use anyhow::Result;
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

pub fn note(message: &str) {
    eprintln!("{}", printable(message));
}

pub fn report(error: &anyhow::Error) {
    let red = AnsiColor::Red.on_default().bold();
    eprintln!("{red}error{red:#}: {}", printable(&format!("{error:#}")));
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// "1 file" or "2 files".
pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// Prints a JSON array as its items come, one a line.
#[derive(Default)]
pub struct JsonArray {
    started: bool,
}

impl JsonArray {
    pub fn push(&mut self, item: &impl serde::Serialize) -> Result<()> {
        let mut line = String::from(if self.started { ",\n" } else { "[\n" });
        self.started = true;
        // JSON itself requires escapes only below U+0020.
        for c in serde_json::to_string(item)?.chars() {
            match is_unsafe(c) {
                true => line += &format!("\\u{:04x}", c as u32),
                false => line.push(c),
            }
        }
        Ok(io::stdout().write_all(line.as_bytes())?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(writeln!(io::stdout(), "{}]", if self.started { "\n" } else { "[" })?)
    }
}

/// A score without the digits that only rounding error fills.
pub fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1e4).round() / 1e4
}
