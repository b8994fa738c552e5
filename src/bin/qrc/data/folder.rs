//! The files under the paths that the user gave.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quantum_reservoir::data::import::{Content, File, is_hidden};
use quantum_reservoir::data::{MAX_BYTES, MAX_SAMPLES};
use rayon::prelude::*;

use crate::files;

/// Deeper than any dataset, and it ends a loop of links.
const MAX_DEPTH: usize = 8;

struct Found {
    path: PathBuf,
    name: String,
    test: bool,
}

/// Each path comes with whether it holds test data.
pub fn read<'a>(given: impl Iterator<Item = (&'a PathBuf, bool)>) -> Result<Vec<File>> {
    let mut found = Vec::new();
    for (path, test) in given {
        let name = path.file_name().map_or(".".into(), |name| name.to_string_lossy().into());
        let before = found.len();
        list(Found { path: path.clone(), name, test }, 0, &mut found)?;
        ensure!(found.len() > before, "{} holds no files", path.display());
    }
    let bytes: u64 = found.iter().filter(|file| !is_picture(&file.path)).map(|file| size(&file.path)).sum();
    ensure!(
        bytes <= MAX_BYTES as u64,
        "the data files are larger than the limit of {} MB",
        MAX_BYTES / 1_000_000
    );
    found.into_par_iter().map(load).collect()
}

fn list(entry: Found, depth: usize, found: &mut Vec<Found>) -> Result<()> {
    if !entry.path.is_dir() {
        ensure!(found.len() < MAX_SAMPLES, "there are more files than the limit of {MAX_SAMPLES}");
        // A pipe or a device might never end.
        ensure!(
            entry.path.is_file() || !entry.path.exists(),
            "{} is not a regular file",
            entry.path.display()
        );
        found.push(entry);
        return Ok(());
    }
    ensure!(depth < MAX_DEPTH, "{} lies more than {MAX_DEPTH} folders deep", entry.path.display());
    let names =
        entry.path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let mut names: Vec<_> = names.with_context(|| format!("cannot read {}", entry.path.display()))?;
    names.sort();
    for inner in names.iter().filter(|name| !is_hidden(&name.to_string_lossy())) {
        let name = format!("{}/{}", entry.name.trim_start_matches('.'), inner.to_string_lossy());
        let name = name.trim_start_matches('/').into();
        list(Found { path: entry.path.join(inner), name, test: entry.test }, depth + 1, found)?;
    }
    Ok(())
}

fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

fn is_picture(_path: &Path) -> bool {
    false
}

fn load(Found { path, name, test }: Found) -> Result<File> {
    Ok(File { name, content: Content::Bytes(files::read(&path)?), test })
}
