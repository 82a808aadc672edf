//! Finds the documents that the command line names, and reads them.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use corrigo::{MAX_TEXT_LENGTH, Syntax};

use crate::encoding::{Encoding, decode};
use crate::model::named;
use crate::search::{search, syntax_of};

/// A UTF-16 unit takes at most three bytes, as does a byte order mark.
const MAX_BYTES: usize = 3 * (MAX_TEXT_LENGTH + 1);

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files, folders to search for Markdown and .txt files, or - for standard input (the default)
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to read markup [default: by the file's extension; plain for standard input]
    #[arg(long, value_parser = syntax_parser())]
    syntax: Option<Syntax>,
    /// Take each line as a text of its own
    #[arg(long)]
    pub lines: bool,
}

pub enum Source {
    StandardInput,
    File(PathBuf),
}

pub struct Document {
    pub source: Source,
    pub text: String,
    pub encoding: Encoding,
    pub syntax: Syntax,
}

pub fn syntax_parser() -> impl clap::builder::TypedValueParser<Value = Syntax> {
    named(&["plain", "markdown"])
}

impl InputArgs {
    pub fn reads_standard_input(&self) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|path| path == "-")
    }

    /// Each source once, in the order named.
    pub fn sources(&self) -> Result<Vec<Result<Source>>> {
        if self.paths.is_empty() {
            ensure!(!io::stdin().is_terminal(), "name a file or a folder, or - to type the text");
            return Ok(vec![Ok(Source::StandardInput)]);
        }
        let mut sources = Vec::new();
        for path in &self.paths {
            match path {
                path if path == "-" => sources.push(Ok(Source::StandardInput)),
                path if path.is_dir() => {
                    sources.extend(search(path).into_iter().map(|file| file.map(Source::File)));
                }
                path => sources.push(Ok(Source::File(path.clone()))),
            }
        }
        let mut seen = HashSet::new();
        sources.retain(|source| match source {
            Ok(Source::File(path)) => path.canonicalize().map_or(true, |real| seen.insert(real)),
            _ => true,
        });
        Ok(sources)
    }

    pub fn read(&self, source: Source) -> Result<Document> {
        let (text, encoding) = source.read()?;
        let syntax = self.syntax.or_else(|| syntax_of(source.path()?)).unwrap_or_default();
        Ok(Document { source, text, encoding, syntax })
    }
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::StandardInput => None,
            Self::File(path) => Some(path),
        }
    }

    pub fn name(&self) -> String {
        self.path().map_or("<stdin>".into(), |path| path.display().to_string())
    }

    /// The size in bytes, or zero where it is not known.
    pub fn size(&self) -> u64 {
        self.path().and_then(|path| path.metadata().ok()).map_or(0, |metadata| metadata.len())
    }

    pub fn read(&self) -> Result<(String, Encoding)> {
        match self {
            Self::StandardInput => read_text(io::stdin()),
            Self::File(path) => File::open(path).map_err(Into::into).and_then(read_text),
        }
        .with_context(|| format!("cannot read {}", self.name()))
    }
}

fn read_text(reader: impl Read) -> Result<(String, Encoding)> {
    let too_long = || format!("it is over the limit of {MAX_TEXT_LENGTH} characters; split it up");
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_BYTES, too_long());
    let (text, encoding) = decode(&bytes)?;
    ensure!(text.encode_utf16().count() <= MAX_TEXT_LENGTH, too_long());
    Ok((text, encoding))
}
