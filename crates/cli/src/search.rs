//! Tells prose files by their names, and finds those in a folder.

use std::path::{Path, PathBuf};

use anyhow::Result;
use corrigo::Syntax;

use crate::output;

const MARKDOWN_EXTENSIONS: &[&str] = &["md", "markdown", "mdown", "mkd"];
const PLAIN_EXTENSIONS: &[&str] = &["txt", "text"];
/// How the names of `.txt` files that programs read begin.
const NOT_PROSE: &[&str] =
    &["CMakeLists.", "CMakeCache.", "robots.", "requirements", "constraints"];

/// The prose files under `folder` that are neither hidden nor ignored.
pub fn search(folder: &Path) -> Vec<Result<PathBuf>> {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.require_git(false).add_custom_ignore_filename(".corrigoignore");
    let entries = walk.sort_by_file_name(Ord::cmp).build();
    let found: Vec<_> = entries
        .filter(|entry| entry.as_ref().map_or(true, is_prose))
        .map(|entry| {
            let path = entry?.into_path();
            Ok(path.strip_prefix(".").unwrap_or(&path).into())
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

pub fn syntax_of(path: &Path) -> Option<Syntax> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    let kinds = [(MARKDOWN_EXTENSIONS, Syntax::Markdown), (PLAIN_EXTENSIONS, Syntax::Plain)];
    kinds.into_iter().find(|(known, _)| known.contains(&&*extension)).map(|(_, syntax)| syntax)
}
