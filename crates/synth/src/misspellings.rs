//! Misspellings that people really made.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum MisspellingsError {
    #[error("cannot read {}: {source}", path.display())]
    Unreadable { path: PathBuf, source: std::io::Error },
    #[error("{}, line {line}: expected {expected}", path.display())]
    Malformed { path: PathBuf, line: usize, expected: &'static str },
}

/// For each word, in lower case, the ways it has been misspelt. Common ones are repeated.
#[derive(Clone, Debug, Default)]
pub struct Misspellings(HashMap<String, Vec<String>>);

impl Misspellings {
    /// Reads `.tsv` files as TOEFL-Spell, and others as lists: `$word`, then its misspellings.
    pub fn read(paths: &[PathBuf]) -> Result<Self, MisspellingsError> {
        let mut misspellings = Self::default();
        for path in paths {
            let bytes = std::fs::read(path)
                .map_err(|source| MisspellingsError::Unreadable { path: path.clone(), source })?;
            misspellings.parse(path, &String::from_utf8_lossy(&bytes))?;
        }
        Ok(misspellings)
    }

    fn parse(&mut self, path: &Path, text: &str) -> Result<(), MisspellingsError> {
        let is_table = path.extension().is_some_and(|extension| extension == "tsv");
        let mut headword = None;
        for (line, content) in (1..).zip(text.lines()).filter(|(_, content)| !content.is_empty()) {
            let malformed =
                |expected| MisspellingsError::Malformed { path: path.into(), line, expected };
            if is_table {
                let [_, _, wrong, _, right] = content.split('\t').collect::<Vec<_>>()[..] else {
                    return Err(malformed("five fields parted by tabs"));
                };
                self.add(right, wrong);
            } else if let Some(word) = content.strip_prefix('$') {
                headword = Some(word);
            } else {
                self.add(headword.ok_or_else(|| malformed("`$word`"))?, content);
            }
        }
        Ok(())
    }

    /// Leaves out wild guesses, from which no reader could recover the word.
    fn add(&mut self, right: &str, wrong: &str) {
        let (right, wrong) = (right.trim().to_lowercase(), wrong.trim().to_lowercase());
        let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase());
        let reach = if right.len() < 6 { 1 } else { 2 };
        if is_plain(&right)
            && is_plain(&wrong)
            && wrong.len() > 2
            && (1..=reach).contains(&strsim::osa_distance(&right, &wrong))
        {
            self.0.entry(right).or_default().push(wrong);
        }
    }

    pub(crate) fn of(&self, word: &str) -> &[String] {
        self.0.get(word).map_or(&[], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(name: &str, text: &str) -> Result<Vec<String>, String> {
        let mut misspellings = Misspellings::default();
        misspellings.parse(Path::new(name), text).map_err(|error| error.to_string())?;
        Ok(misspellings.of("because").to_vec())
    }

    #[test]
    fn both_layouts_are_read_without_wild_guesses() {
        assert_eq!(parse("a.dat", "$because\nbecuase\nbkz\n"), Ok(vec!["becuase".into()]));
        assert_eq!(parse("a.tsv", "1\t0-6\tbecase\tM\tbecause\n"), Ok(vec!["becase".into()]));
    }

    #[test]
    fn a_malformed_line_is_named() {
        assert_eq!(parse("a.dat", "becuase"), Err("a.dat, line 1: expected `$word`".into()));
    }
}
