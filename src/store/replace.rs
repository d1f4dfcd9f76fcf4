//! Replaces the contents of a user's file, and keeps everything else about it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::Builder;

const DRAFT_SUFFIX: &str = ".tmp";

#[derive(Debug, thiserror::Error)]
pub enum ReplaceError {
    #[error("it was saved again meanwhile, and that version stays; run this again")]
    Changed,
    #[error("{0}; it is unchanged")]
    Untouched(#[from] io::Error),
    #[error("{cause}; it may be damaged, and its whole new text is in {copy}")]
    Interrupted { cause: io::Error, copy: String },
}

/// Writes `new` to a file that the user may write, and that still holds `old`.
///
/// The new contents go to a draft, a temporary file that then takes the file's place in one step.
/// If that would change who may use the file, the file is overwritten instead, and the draft stays
/// until that is done.
pub fn replace_file(path: &Path, old: &[u8], new: &[u8]) -> Result<(), ReplaceError> {
    // The target of a symbolic link is replaced, so that the link stays a link.
    let path = fs::canonicalize(path)?;
    let metadata = fs::metadata(&path)?;
    if !metadata.is_file() || metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only, or not an ordinary file").into());
    }
    // Renaming asks only the folder for permission, so the file's own permission is checked here.
    open_for_writing(&path)?;

    let folder = path.parent().unwrap_or(&path);
    let prefix = draft_prefix(&path);
    let mut draft = Builder::new().prefix(&prefix).suffix(DRAFT_SUFFIX).tempfile_in(folder)?;
    draft.as_file().write_all(new)?;
    draft.as_file().sync_all()?;
    let has_same_access = copy_access(&path, draft.as_file())?;
    if fs::read(&path)? != old {
        return Err(ReplaceError::Changed);
    }
    if has_same_access {
        draft.persist(&path).map_err(io::Error::from)?;
    } else if let Err(cause) = overwrite(open_for_writing(&path)?, new) {
        draft.disable_cleanup(true);
        return Err(ReplaceError::Interrupted { cause, copy: draft.path().display().to_string() });
    }
    Ok(())
}

fn draft_prefix(path: &Path) -> String {
    format!("{:.40}.numgames-", path.file_name().unwrap_or_default().to_string_lossy())
}

fn open_for_writing(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

fn overwrite(mut file: File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Gives the draft the file's owner, group and permissions. Returns false if that is not possible,
/// or not enough: only root may give a file away, and a file may have an access list or other names.
fn copy_access(path: &Path, draft: &File) -> io::Result<bool> {
    let metadata = fs::metadata(path)?;
    #[cfg(target_os = "linux")]
    if rustix::fs::getxattr(path, "system.posix_acl_access", &mut [0_u8; 0]).is_ok() {
        return Ok(false);
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if metadata.nlink() > 1
            || fchown(draft, Some(metadata.uid()), Some(metadata.gid())).is_err()
        {
            return Ok(false);
        }
    }
    draft.set_permissions(metadata.permissions())?;
    Ok(cfg!(unix))
}

/// Removes the drafts of runs that were killed, if they hold nothing that the file does not.
pub fn remove_stale_drafts(path: &Path, contents: &[u8]) {
    let Ok(path) = fs::canonicalize(path) else { return };
    let (folder, prefix) = (path.parent().unwrap_or(&path), &draft_prefix(&path));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(prefix)
            && name.ends_with(DRAFT_SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && fs::read(entry.path()).is_ok_and(|draft| contents.starts_with(&draft))
        {
            // The file itself is written, so a draft that cannot be removed is no failure.
            let _ = fs::remove_file(entry.path());
        }
    }
}
