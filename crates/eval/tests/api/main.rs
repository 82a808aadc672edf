//! The crate as its callers use it: small files in, values out.

mod corpus;
mod damaged;
mod detection;
mod documents;
mod scorers;

use std::{fs, path::PathBuf};

use tempfile::TempDir;

/// A temporary folder of files.
struct Folder(TempDir);

impl Folder {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, content) in files {
            folder.write(name, content);
        }
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}

/// An M2 block. Each edit is `start end|type|correction|annotator`.
fn m2(sentence: &str, edits: &[&str]) -> String {
    let lines = edits.iter().map(|edit| {
        let (fields, annotator) = edit.rsplit_once('|').unwrap();
        format!("A {}|||REQUIRED|||-NONE-|||{annotator}\n", fields.replacen('|', "|||", 2))
    });
    format!("S {sentence}\n{}\n", lines.collect::<String>())
}

fn lines(lines: &[&str]) -> Vec<String> {
    lines.iter().map(|&line| line.into()).collect()
}

fn counts(tp: usize, fp: usize, fn_: usize) -> corrigo_eval::Counts {
    corrigo_eval::Counts { tp, fp, fn_ }
}

#[track_caller]
fn check_error<T: std::fmt::Debug>(result: Result<T, corrigo_eval::CorpusError>, expected: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
