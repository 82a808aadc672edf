//! The files that say which document each sentence of an M2 file comes from.

use std::path::{Path, PathBuf};

use corrigo_text::Span;

use super::Place;
use crate::{CorpusError, corpus::Essay, file::parse_lines, read_text, tokens::locate};

const INDEX_SUFFIX: &str = ".sentences.tsv";

type Layout = (Vec<String>, Vec<Place>);

/// The document files beside `m2`. `A.dev.gold.m2` finds `A.dev.sentences.tsv`, and `ABC.dev.m2`
/// finds those of `A`, `B` and `C`, which is how W&I names the union of its levels.
pub fn find(m2: &Path) -> Vec<PathBuf> {
    let name = m2.file_name().unwrap_or_default().to_string_lossy();
    let index = |stem: &str| m2.with_file_name(format!("{stem}{INDEX_SUFFIX}"));
    for stem in name.rmatch_indices('.').map(|(dot, _)| &name[..dot]) {
        let (levels, rest) = stem.split_at(stem.find('.').unwrap_or(stem.len()));
        let by_level = levels.chars().map(|level| index(&format!("{level}{rest}"))).collect();
        for files in [vec![index(stem)], by_level] {
            if !files.is_empty() && files.iter().all(|file| file.exists()) {
                return files;
            }
        }
    }
    let entries = m2.with_file_name(".").read_dir().into_iter().flatten().flatten();
    let sgml: Vec<_> = entries.map(|entry| entry.path()).filter(|path| is_sgml(path)).collect();
    if sgml.len() == 1 { sgml } else { Vec::new() }
}

fn is_sgml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "sgml")
}

/// The documents of `files`, and the place of each of `m2`'s `sentences` in them.
pub fn read(
    m2: &Path,
    files: &[PathBuf],
    sentences: &[Vec<String>],
) -> Result<Layout, CorpusError> {
    let mut layout = Layout::default();
    match files {
        [] => return Err(CorpusError::file(m2, "has no .sentences.tsv or .sgml file beside it")),
        [sgml] if is_sgml(sgml) => return read_sgml(sgml, sentences),
        _ => files.iter().try_for_each(|index| add_essays(&mut layout, index))?,
    }
    if layout.1.len() != sentences.len() {
        let (gold, placed) = (sentences.len(), layout.1.len());
        return Err(CorpusError::file(m2, format!("has {gold} sentences, its documents {placed}")));
    }
    Ok(layout)
}

/// Each line of `index` holds an essay's number and id, and a sentence's character span.
fn add_essays((texts, places): &mut Layout, index: &Path) -> Result<(), CorpusError> {
    let essays = parse_lines(&index.with_extension("").with_extension("json"), Essay::parse)?;
    places.extend(parse_lines(index, |line| {
        let numbers: Vec<_> = line.split('\t').map(str::parse::<usize>).collect();
        let [Ok(number), _, Ok(start), Ok(end)] = numbers[..] else {
            return Err("expected an essay's number and id, a start and an end".into());
        };
        let essay = essays.get(number).ok_or(format!("there is no essay {number}"))?;
        Ok((texts.len() + number, essay.span(start, end)?))
    })?);
    texts.extend(essays.into_iter().map(|essay| essay.text));
    Ok(())
}

/// The SGML marks no sentences, so they are found by aligning the gold tokens with its text.
fn read_sgml(path: &Path, sentences: &[Vec<String>]) -> Result<Layout, CorpusError> {
    let is_prose = |line: &&str| !["", "<TITLE>", "</TITLE>", "<P>", "</P>"].contains(line);
    let prose = |document: &str| {
        let (body, _) = document.split_once("</TEXT>").unwrap_or((document, ""));
        body.lines().map(str::trim).filter(is_prose).collect::<Vec<_>>().join("\n\n")
    };
    let texts: Vec<_> = read_text(path)?.split("<TEXT>").skip(1).map(prose).collect();
    if texts.is_empty() {
        return Err(CorpusError::file(path, "has no <TEXT> element"));
    }
    let mut spans = locate(&sentences.concat(), &texts.concat()).into_iter();
    let (mut document, mut offset) = (0, 0);
    let places = sentences.iter().map(|tokens| {
        let found: Vec<_> = spans.by_ref().take(tokens.len()).filter(|s| !s.is_empty()).collect();
        let Some((first, last)) = found.first().zip(found.last()) else {
            return (document, Span::at(0));
        };
        while first.start >= offset + texts[document].len() {
            offset += texts[document].len();
            document += 1;
        }
        (document, Span::new(first.start - offset, (last.end - offset).min(texts[document].len())))
    });
    let places = places.collect();
    Ok((texts, places))
}
