//! Reading files, and replacing them whole or not at all.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The largest file that any command reads.
const MAX_BYTES: u64 = 2_000_000_000;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let attempt = || {
        ensure!(path.metadata()?.len() <= MAX_BYTES, "it is larger than the limit of 2 GB");
        Ok(std::fs::read(path)?)
    };
    attempt().with_context(|| format!("cannot read {}", path.display()))
}

/// Writes beside `path` and renames, so that `path` is never half written.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        let mut draft = BufWriter::new(draft_for(path)?);
        write(&mut draft)?;
        let draft = draft.into_inner().map_err(|error| error.into_error())?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error.into())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses a destination before the work that would be lost on it.
pub fn check_writable(path: &Path) -> Result<()> {
    draft_for(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

fn draft_for(path: &Path) -> Result<tempfile::NamedTempFile> {
    ensure!(!path.exists() || path.is_file(), "it is not a regular file");
    let folder = std::path::absolute(path)?.with_file_name("");
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    let create = |draft: &Path| std::fs::File::create_new(draft);
    Ok(tempfile::Builder::new().prefix(".qrc-").make_in(folder, create)?)
}
