//! Pairs of texts, whose edits come from a word diff.

use std::path::Path;

use corrigo_text::{Annotated, Edit};

use super::tidy::without_shared_spaces;
use crate::{
    CorpusError,
    file::{parse_lines, read_trimmed_lines},
    read_lines,
    sentences::words,
    tokens::{Convention, diff, is_tokenised, span_in},
};

/// Reads two files in which each line of `target` corrects the same line of `source`.
/// Tokenised files are joined back into typed text.
pub fn read_parallel(source: &Path, target: &Path) -> Result<Vec<Annotated>, CorpusError> {
    let sources = read_trimmed_lines(source, 0)?;
    let targets = read_lines(target, sources.len())?;
    Ok(annotate(sources, targets))
}

pub(super) fn read_tsv(path: &Path) -> Result<Vec<Annotated>, CorpusError> {
    let pairs = parse_lines(path, |line| match line.split('\t').collect::<Vec<_>>()[..] {
        [source, target] => Ok((source.to_owned(), target.to_owned())),
        ref fields => {
            Err(format!("expected one tab before the correction, found {}", fields.len() - 1))
        }
    })?;
    let (sources, targets) = pairs.into_iter().unzip();
    Ok(annotate(sources, targets))
}

fn annotate(mut sources: Vec<String>, mut targets: Vec<String>) -> Vec<Annotated> {
    if is_tokenised(&sources) && is_tokenised(&targets) {
        let convention = Convention::of(sources.iter().flat_map(|line| line.split_whitespace()));
        for line in sources.iter_mut().chain(&mut targets) {
            *line = convention.join(&words(line));
        }
    }
    let pair = |(text, target): (String, String)| Annotated {
        edits: word_edits(&text, &target),
        text,
        unfixed: Vec::new(),
    };
    sources.into_iter().zip(targets).map(pair).collect()
}

/// Ordered, disjoint edits of whole words that turn `source` into exactly `target`.
pub fn word_edits(source: &str, target: &str) -> Vec<Edit> {
    let (old, new) = (pieces(source), pieces(target));
    let kept = diff(&old, &new).filter(|(equal, ..)| *equal).flat_map(|(_, i, j)| i.zip(j));
    let ends = (&source[source.len()..], &target[target.len()..]);
    let (mut edits, mut source_at, mut target_at) = (Vec::new(), 0, 0);
    for (old, new) in kept.map(|(i, j)| (old[i], new[j])).chain([ends]) {
        let (old, new) = (span_in(source, old), span_in(target, new));
        let between = Edit::new(source_at, old.start, &target[target_at..new.start]);
        edits.extend(without_shared_spaces(source, between));
        (source_at, target_at) = (old.end, new.end);
    }
    edits
}

/// Words, with their inner apostrophes, and single marks.
fn pieces(text: &str) -> Vec<&str> {
    let is_mark = |c: char| !c.is_alphanumeric() && !"'’".contains(c);
    let runs = text.split_inclusive(is_mark);
    let parts =
        runs.flat_map(|run| <[_; 2]>::from(run.split_at(run.trim_end_matches(is_mark).len())));
    parts.filter(|part| !part.trim().is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn word_edits_rebuild_the_target(old in "[ab é’,.\n]{0,20}", new in "[ab é’,.\n]{0,20}") {
            prop_assert_eq!(corrigo_text::apply(&old, &super::word_edits(&old, &new)), new);
        }
    }
}
