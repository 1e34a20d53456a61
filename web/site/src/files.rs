//! Files in memory.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

/// Each file's bytes, by its path in a URL.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The files in `folder`, as they would be in one called `name`. Hidden ones, which editors leave,
/// are not to be published.
pub fn read_all(folder: &Path, name: &str) -> Result<Files> {
    let is_shown = |it: &DirEntry| !it.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Files::new();
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_shown) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            files.insert(format!("{name}/{path}"), fs::read(entry.path())?);
        }
    }
    Ok(files)
}

/// Writes a file whole or not at all, as a server may be reading it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let part = path.with_added_extension("part");
        fs::write(&part, bytes)?;
        fs::rename(&part, path)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}
