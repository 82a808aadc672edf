//! Finds the documents that the command line names, and reads them.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use corrigo::{MAX_TEXT_LENGTH, Syntax};

use crate::encoding::{Encoding, decode};
use crate::model::named;
use crate::output;

/// A UTF-16 unit takes at most three bytes, as does a byte order mark.
const MAX_BYTES: usize = 3 * (MAX_TEXT_LENGTH + 1);
const MARKDOWN_EXTENSIONS: &[&str] = &["md", "markdown", "mdown", "mkd"];
const PLAIN_EXTENSIONS: &[&str] = &["txt", "text"];
/// How the names of `.txt` files that programs read begin.
const NOT_PROSE: &[&str] =
    &["CMakeLists.", "CMakeCache.", "robots.", "requirements", "constraints"];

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
                path if path.is_dir() => sources.extend(search(path)),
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

/// The prose files under `folder` that are neither hidden nor ignored.
fn search(folder: &Path) -> Vec<Result<Source>> {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.require_git(false).add_custom_ignore_filename(".corrigoignore");
    let entries = walk.sort_by_file_name(Ord::cmp).build();
    let found: Vec<_> = entries
        .filter(|entry| entry.as_ref().map_or(true, is_prose))
        .map(|entry| {
            let path = entry?.into_path();
            Ok(Source::File(path.strip_prefix(".").unwrap_or(&path).into()))
        })
        .collect();
    if found.is_empty() {
        output::note(&format!("warning: no Markdown or .txt files in {}", folder.display()));
    }
    found
}

fn is_prose(entry: &ignore::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.file_type().is_some_and(|kind| kind.is_file())
        && syntax_of(entry.path()).is_some_and(|syntax| {
            syntax == Syntax::Markdown || !NOT_PROSE.iter().any(|start| name.starts_with(start))
        })
}

fn syntax_of(path: &Path) -> Option<Syntax> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    let kinds = [(MARKDOWN_EXTENSIONS, Syntax::Markdown), (PLAIN_EXTENSIONS, Syntax::Plain)];
    kinds.into_iter().find(|(known, _)| known.contains(&&*extension)).map(|(_, syntax)| syntax)
}
