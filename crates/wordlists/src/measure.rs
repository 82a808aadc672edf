//! Measures the candidates against lists of real misspellings.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use corrigo_text::{Dialect, Lexicon};

pub fn report(lexicon: &Lexicon, path: &Path) -> Result<()> {
    let text = crate::read_text(path)?;
    let mut cases = if path.extension().is_some_and(|extension| extension == "tsv") {
        table(&text)
    } else {
        list(&text)
    };
    cases.retain(|(typed, meant)| is_held_out(meant) && !typed.eq_ignore_ascii_case(meant));
    ensure!(!cases.is_empty(), "{} holds no misspellings", path.display());

    let start = Instant::now();
    let rank = |(typed, meant): &(String, String)| {
        let dialect = if lexicon.respell(meant, Dialect::American).is_some() {
            Dialect::British
        } else {
            Dialect::American
        };
        lexicon
            .candidates(typed, dialect)
            .iter()
            .position(|candidate| candidate.text.eq_ignore_ascii_case(meant))
    };
    let ranks: Vec<_> = cases.iter().filter_map(rank).collect();
    let each = start.elapsed() / cases.len() as u32;
    let percent = |count: usize| 100.0 * count as f64 / cases.len() as f64;
    println!(
        "{}: {} held out, {:.1}% unknown, {:.1}% first, {:.1}% among the candidates, {each:.0?} each",
        path.display(),
        cases.len(),
        percent(cases.iter().filter(|(typed, _)| !lexicon.contains(typed)).count()),
        percent(ranks.iter().filter(|&&rank| rank == 0).count()),
        percent(ranks.len()),
    );
    Ok(())
}

/// The costs of slips are fitted to the other half. No intended word is in both.
fn is_held_out(meant: &str) -> bool {
    meant.to_lowercase().bytes().map(u32::from).sum::<u32>() % 2 == 1
}

/// TOEFL-Spell: file, span, misspelling, type and correction, below a header.
fn table(text: &str) -> Vec<(String, String)> {
    let case = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [_, _, typed, _, meant] => Some((typed.to_owned(), meant.to_owned())),
        _ => None,
    };
    text.lines().skip(1).filter_map(case).collect()
}

/// Mitton's format, in which an underscore stands for a space.
fn list(text: &str) -> Vec<(String, String)> {
    let text = text.replace('_', " ");
    let groups = text.split('$').filter_map(|group| group.split_once('\n'));
    groups
        .flat_map(|(meant, typed)| {
            typed.lines().map(|typed| (typed.to_owned(), meant.trim().to_owned()))
        })
        .collect()
}
