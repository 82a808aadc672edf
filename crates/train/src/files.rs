//! Writes that a kill or a full disk cannot leave half done.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Replaces a file with `parts`, joined.
pub fn replace(path: &Path, parts: &[&[u8]]) -> Result<()> {
    write_beside(path, parts)
        .and_then(|partial| std::fs::rename(partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces no file in `folder` until all are on disk, and then in order. Returns their size.
pub fn replace_all(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<usize> {
    let write = || -> io::Result<usize> {
        std::fs::create_dir_all(folder)?;
        let partials = files.iter().map(|(name, bytes)| write_beside(&folder.join(name), &[bytes]));
        for (partial, (name, _)) in partials.collect::<io::Result<Vec<_>>>()?.iter().zip(files) {
            std::fs::rename(partial, folder.join(name))?;
        }
        Ok(files.iter().map(|(_, bytes)| bytes.len()).sum())
    };
    write().with_context(|| format!("cannot write {}", folder.display()))
}

/// The name is always the same, so the next write clears up after one that was stopped.
fn write_beside(path: &Path, parts: &[&[u8]]) -> io::Result<PathBuf> {
    let partial = path.with_added_extension("partial");
    let mut file = File::create(&partial)?;
    parts.iter().try_for_each(|part| file.write_all(part))?;
    file.sync_all()?;
    Ok(partial)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_every_old_file_whole() {
        let folder = tempfile::tempdir().unwrap();
        let files = |text: &str| ["a", "b"].map(|name| (name.to_owned(), Vec::from(text)));
        replace_all(folder.path(), &files("old")).unwrap();
        std::fs::create_dir(folder.path().join("b.partial")).unwrap();
        replace_all(folder.path(), &files("new")).unwrap_err();
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(["a", "b"].map(read), ["old", "old"]);
    }
}
