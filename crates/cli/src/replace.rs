//! Replaces a file so that it is at every moment either the old one or the new one.

use std::fs::{self, File, Metadata};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Puts `new` in place of the file that held `old`, or of its target if it is a link.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> Result<()> {
    let path = path.canonicalize()?;
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a regular file");
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    // A rename needs only the folder's permission, so ask for the file's too.
    File::options().write(true).open(&path)?;

    let folder = path.parent().context("it has no folder")?;
    let mut copy = tempfile::Builder::new().prefix(".corrigo-").tempfile_in(folder)?;
    copy.as_file_mut().write_all(new)?;
    keep_owner(copy.as_file(), &metadata);
    copy.as_file().set_permissions(metadata.permissions())?;
    copy.as_file().sync_all()?;
    ensure!(fs::read(&path)? == old, "it changed while it was being checked");
    copy.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Only root may give a file away, and only members may choose a group, so either may fail.
#[cfg(unix)]
fn keep_owner(file: &File, metadata: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(metadata.gid()));
    let _ = fchown(file, Some(metadata.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_was_saved_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("draft.txt");
        fs::write(&path, "newer").unwrap();
        let error = replace(&path, b"older", b"corrected").unwrap_err();
        assert_eq!(error.to_string(), "it changed while it was being checked");
        assert_eq!(fs::read_to_string(&path).unwrap(), "newer");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
