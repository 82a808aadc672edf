//! Each run's scores on disk, and the tables that compare them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use corrigo_eval::{Counts, read_text};
use serde::{Deserialize, Serialize};

use super::Run;

#[derive(Default, Serialize, Deserialize)]
pub struct Scores {
    /// In the order of the table's columns.
    pub figures: Vec<(String, f64)>,
    /// The number of edits of each type.
    pub edits: BTreeMap<String, usize>,
}

/// The name and text of each file.
pub type Summary = Vec<(&'static str, String)>;

impl Scores {
    pub fn add(&mut self, name: &str, value: impl Into<f64>) {
        let value = value.into();
        eprintln!("{name}: {}", figure(value));
        self.figures.push((name.into(), value));
    }

    pub fn add_counts(&mut self, name: &str, counts: &Counts) {
        self.add(&format!("{name} P"), counts.precision());
        self.add(&format!("{name} R"), counts.recall());
        self.add(&format!("{name} F0.5"), counts.f05());
    }

    pub fn get(&self, name: &str) -> Option<f64> {
        self.figures.iter().find(|(known, _)| known == name).map(|(_, value)| *value)
    }
}

fn path(run: &Run) -> PathBuf {
    run.recipe.output.join("scores.json")
}

fn lock_file(folder: &Path, name: &str) -> Result<File> {
    std::fs::create_dir_all(folder)
        .and_then(|()| File::create(folder.join(name)))
        .with_context(|| format!("cannot write in {}", folder.display()))
}

/// A lock on a run that is neither done nor in another process's hands. It ends with the process,
/// so a stopped run is free again.
pub fn claim(run: &Run) -> Result<Option<File>> {
    let file = lock_file(&run.recipe.output, "run.lock")?;
    match file.try_lock() {
        Ok(()) => Ok((!path(run).exists()).then_some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error).context("cannot lock a run"),
    }
}

/// A lock on the summary, so that an older one never replaces a newer.
pub fn wait_for_turn(folder: &Path) -> Result<File> {
    let file = lock_file(folder, "summary.lock")?;
    file.lock().context("cannot lock the summary")?;
    Ok(file)
}

pub fn record(run: &Run, scores: &Scores) -> Result<()> {
    crate::files::replace(&path(run), &[&serde_json::to_vec_pretty(scores)?])
}

/// The runs that are done.
pub fn read(runs: &[Run]) -> Result<Vec<(&Run, Scores)>> {
    let done = runs.iter().filter(|run| path(run).exists()).map(|run| {
        let scores = serde_json::from_str(&read_text(&path(run))?);
        Ok((run, scores.with_context(|| format!("{} is damaged", path(run).display()))?))
    });
    done.collect()
}

/// A row for each run, and then each run's edits by type against the first run's.
pub fn summary(done: &[(&Run, Scores)]) -> Result<Summary> {
    let control = &done[0].1;
    let mut table = Table::new("Run", control.figures.iter().map(|(name, _)| name.clone()));
    for (run, scores) in done {
        table.row(&run.name, scores.figures.iter().map(|(_, value)| figure(*value)));
    }
    let mut edits = Table::new("Edits", done.iter().map(|(run, _)| run.name.clone()));
    let types: BTreeSet<&String> = done.iter().flat_map(|(_, s)| s.edits.keys()).collect();
    for kind in &types {
        let count = |scores: &Scores| scores.edits.get(*kind).map_or(0, |&count| count as i64);
        let change =
            |(_, s): &(_, Scores)| format!("{} ({:+})", count(s), count(s) - count(control));
        let others = done[1..].iter().map(change);
        edits.row(kind, [count(control).to_string()].into_iter().chain(others));
    }
    let edits = if types.is_empty() { String::new() } else { format!("\n{}", edits.markdown()) };
    Ok(vec![("results.md", table.markdown() + &edits), ("results.csv", table.csv()?)])
}

pub fn figure(value: f64) -> String {
    match value {
        _ if value.fract() == 0.0 => format!("{value}"),
        _ if value.abs() < 1.0 => format!("{value:.3}"),
        _ => format!("{value:.2}"),
    }
}

/// Rows of cells, the heading first.
pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new(corner: &str, columns: impl IntoIterator<Item = String>) -> Self {
        let mut table = Self(Vec::new());
        table.row(corner, columns);
        table
    }

    pub fn row(&mut self, name: &str, cells: impl IntoIterator<Item = String>) {
        self.0.push([name.to_owned()].into_iter().chain(cells).collect());
    }

    pub fn markdown(&self) -> String {
        let mut lines =
            Vec::from_iter(self.0.iter().map(|row| format!("| {} |\n", row.join(" | "))));
        lines.insert(1, format!("|---|{}\n", "--:|".repeat(self.0[0].len() - 1)));
        lines.concat()
    }

    pub fn csv(&self) -> Result<String> {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        self.0.iter().try_for_each(|row| writer.write_record(row))?;
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}
