//! Reads text files, however they are encoded or compressed.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use corrigo_text::read::composed;

/// Why a corpus or a system's output cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum CorpusError {
    #[error("cannot read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}, line {line}: {cause}", path.display())]
    Line { path: PathBuf, line: usize, cause: String },
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
}

impl CorpusError {
    /// `index` counts lines from zero.
    pub(crate) fn line(path: &Path, index: usize, cause: impl ToString) -> Self {
        Self::Line { path: path.into(), line: index + 1, cause: cause.to_string() }
    }

    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark, with `\n` for line ends.
/// A name that ends in `.zst` is decompressed first.
pub fn read_text(path: &Path) -> Result<String, CorpusError> {
    let bytes = if is_compressed(path) {
        fs::File::open(path).and_then(zstd::decode_all)
    } else {
        fs::read(path)
    };
    let bytes = bytes.map_err(|cause| CorpusError::Io { path: path.into(), cause })?;
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let index = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
        let cause = format!("not valid {}", encoding.name());
        return Err(CorpusError::line(path, index.unwrap_or(0), cause));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// A file's lines in NFC, so that equal words compare equal. Blank lines at its end are left out,
/// except among the first `kept`.
pub(crate) fn read_trimmed_lines(path: &Path, kept: usize) -> Result<Vec<String>, CorpusError> {
    let mut lines: Vec<_> = read_text(path)?.lines().map(composed).collect();
    let last = lines.iter().rposition(|line| !line.trim().is_empty());
    lines.truncate(last.map_or(0, |last| last + 1).max(kept));
    Ok(lines)
}

/// The lines of a file that must have one for each of `expected` sentences. Blank lines may follow.
pub fn read_lines(path: &Path, expected: usize) -> Result<Vec<String>, CorpusError> {
    let lines = read_trimmed_lines(path, expected)?;
    if lines.len() != expected {
        let cause = format!("has {} lines for {expected} sentences", lines.len());
        return Err(CorpusError::file(path, cause));
    }
    Ok(lines)
}

/// Parses every line that is not blank.
pub(crate) fn parse_lines<T>(
    path: &Path,
    mut parse: impl FnMut(&str) -> Result<T, String>,
) -> Result<Vec<T>, CorpusError> {
    let text = read_text(path)?;
    let lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    lines.map(|(i, line)| parse(line).map_err(|cause| CorpusError::line(path, i, cause))).collect()
}

fn is_compressed(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "zst")
}

/// `path` without a final `.zst`.
pub(crate) fn uncompressed_name(path: &Path) -> PathBuf {
    if is_compressed(path) { path.with_extension("") } else { path.into() }
}
