//! Prints findings as they come: for people, or as a JSON array with one item a line.

use anyhow::Result;
use serde::Serialize;

use crate::output::{allow_closed_pipe, print, printable_json};

pub struct Listing {
    json: bool,
    pub printed: usize,
}

impl Listing {
    pub fn new(json: bool) -> Self {
        Self { json, printed: 0 }
    }

    /// `describe` gives the printable lines for people.
    pub fn push<T: Serialize>(&mut self, item: &T, describe: impl Fn(&T) -> String) -> Result<()> {
        if self.json {
            let opening = if self.printed == 0 { '[' } else { ',' };
            print(&format!("{opening}\n{}", printable_json(&serde_json::to_string(item)?)))?;
        } else {
            print(&describe(item))?;
        }
        self.printed += 1;
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        if !self.json {
            return Ok(());
        }
        allow_closed_pipe(print(if self.printed == 0 { "[]\n" } else { "\n]\n" }))
    }
}
