//! Scores as tables and as JSON.

use std::fmt::Display;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use crate::output;

pub struct Report {
    tables: String,
    json: Value,
}

impl Report {
    pub fn new(sentences: usize) -> Self {
        Self { tables: format!("Sentences: {sentences}\n"), json: json!({"sentences": sentences}) }
    }

    pub fn add(&mut self, key: &str, title: &str, score: impl Display + Serialize) -> Result<()> {
        self.tables += &format!("\n{title}\n{score}\n");
        self.json[key] = serde_json::to_value(score)?;
        Ok(())
    }

    pub fn print(self, as_json: bool) -> Result<()> {
        let text = if as_json { format!("{:#}\n", self.json) } else { self.tables };
        output::allow_closed_pipe(output::print(&text))
    }
}
