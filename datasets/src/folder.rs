//! Changes the buckets of a folder all together.
//!
//! No file system renames many files at once. So the new ones are written in a hidden folder, whose
//! name then says how far the change has come, and the next job finishes what a killed one began.
//! All the old files go before any new one comes, and puzzles are the first to go and the last to
//! come. So old buckets never stand beside new ones, nor puzzles without their solutions and rules.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::atomic::claim;
use crate::part::Part;

/// The lock, and the folder of new files while they grow.
const DRAFTS: &str = ".levels.partial";
/// The new files, once they are whole and the old ones are to go.
const WHOLE: &str = ".levels.whole";
/// Those that are yet to move in, once the old ones are gone.
const MOVING: &str = ".levels.moving";
/// The ending of a new file, which keeps a search for arrays from finding it.
const ENDING: &str = ".partial";

/// Whether `folder` may have only some of its buckets.
pub(crate) fn is_changing(folder: &Path) -> bool {
    [WHOLE, MOVING].iter().any(|name| folder.join(name).exists())
}

/// A folder that no other job is writing. Dropped, it deletes its drafts.
pub(crate) struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    pub fn claim(path: &Path) -> Result<Self, Error> {
        let start = || {
            if path.is_file() {
                return Err(io::Error::other("this is a file, not a folder"));
            }
            fs::create_dir_all(path.join(DRAFTS))?;
            let folder = Self { _lock: claim(&path.join(DRAFTS).join("lock"))?, path: path.into() };
            // A killed job may have left a change to finish, or drafts.
            folder.resume()?;
            _ = fs::remove_dir_all(folder.new_files());
            fs::create_dir(folder.new_files()).map(|()| folder)
        };
        start().map_err(Error::writing(path))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn drafts(&self) -> PathBuf {
        self.path.join(DRAFTS)
    }

    fn new_files(&self) -> PathBuf {
        self.drafts().join("new")
    }

    /// Where to write the file that is to be called `name`.
    pub fn draft(&self, name: &str) -> PathBuf {
        self.new_files().join(format!("{name}{ENDING}"))
    }

    /// The names of its buckets' files, the puzzles first.
    pub fn files(&self) -> io::Result<Vec<String>> {
        bucket_files(&self.path, "")
    }

    /// Puts the drafts in place of all its buckets.
    pub fn replace(&self) -> io::Result<()> {
        if let Some(name) = self.files()?.iter().find(|name| self.path.join(name).is_dir()) {
            return Err(io::Error::other(format!("its {name} is a folder")));
        }
        fs::rename(self.new_files(), self.path.join(WHOLE))?;
        self.resume()
    }

    /// Adds the drafts of the files that it lacks.
    pub fn complete(&self) -> io::Result<()> {
        self.files()?.iter().try_for_each(|name| fs::remove_file(self.draft(name)))?;
        fs::rename(self.new_files(), self.path.join(MOVING))?;
        self.resume()
    }

    fn resume(&self) -> io::Result<()> {
        while self.step()? {}
        Ok(())
    }

    /// Takes a change one stage further, if there is one.
    fn step(&self) -> io::Result<bool> {
        let (whole, moving) = (self.path.join(WHOLE), self.path.join(MOVING));
        if whole.exists() {
            self.files()?.iter().try_for_each(|name| fs::remove_file(self.path.join(name)))?;
            fs::rename(whole, moving)?;
        } else if moving.exists() {
            for name in bucket_files(&moving, ENDING)?.iter().rev() {
                fs::rename(moving.join(format!("{name}{ENDING}")), self.path.join(name))?;
            }
            fs::remove_dir_all(moving)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // The lock goes last, as another job may begin once it is gone.
        _ = fs::remove_dir_all(self.new_files());
        _ = fs::remove_file(self.drafts().join("lock"));
        _ = fs::remove_dir(self.drafts());
    }
}

/// The names of the buckets' files in `folder`, without their `ending`, the puzzles first.
fn bucket_files(folder: &Path, ending: &str) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        let name = name.to_str().and_then(|name| name.strip_suffix(ending));
        files.extend(name.and_then(|name| Some((Part::of(name)?.1, name.to_owned()))));
    }
    files.sort();
    Ok(files.into_iter().map(|(_, name)| name).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: [&str; 4] =
        ["lvl-1-inputs.npy", "lvl-2-inputs.npy", "lvl-1-outputs.npy", "lvl-2-outputs.npy"];
    const NEW: [&str; 3] = ["lvl-2-inputs.npy", "lvl-2-outputs.npy", "lvl-2-rules.json"];

    #[test]
    fn the_next_job_finishes_a_change_that_stopped_anywhere() {
        for stop in 0..=OLD.len() + 1 + NEW.len() {
            let root = tempfile::tempdir().unwrap();
            let at = |name: &str| root.path().join(name);
            let folder = Folder::claim(root.path()).unwrap();
            OLD.iter().for_each(|name| fs::write(at(name), "old").unwrap());
            NEW.iter().for_each(|name| fs::write(folder.draft(name), "new").unwrap());
            assert_eq!(folder.files().unwrap(), OLD);
            fs::rename(folder.new_files(), at(WHOLE)).unwrap();
            drop(folder);
            OLD.iter().take(stop).for_each(|name| fs::remove_file(at(name)).unwrap());
            if let Some(moved) = stop.checked_sub(OLD.len() + 1) {
                fs::rename(at(WHOLE), at(MOVING)).unwrap();
                for name in NEW.iter().rev().take(moved) {
                    fs::rename(at(&format!("{MOVING}/{name}{ENDING}")), at(name)).unwrap();
                }
            }
            let refusal = crate::Bucket::names(root.path()).unwrap_err().to_string();
            assert!(refusal.contains("prepare it again"), "{refusal}");

            assert_eq!(Folder::claim(root.path()).unwrap().files().unwrap(), NEW);
            assert!(NEW.iter().all(|name| fs::read(at(name)).unwrap() == b"new"));
            assert_eq!(fs::read_dir(&root).unwrap().count(), NEW.len());
        }
    }

    #[test]
    fn puzzles_do_not_come_unless_their_solutions_have() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder::claim(root.path()).unwrap();
        NEW.iter().for_each(|name| fs::write(folder.draft(name), "new").unwrap());
        fs::rename(folder.new_files(), root.path().join(MOVING)).unwrap();
        fs::create_dir(root.path().join(NEW[1])).unwrap();
        assert!(folder.resume().is_err());
        assert!(!root.path().join(NEW[0]).exists() && is_changing(root.path()));
    }
}
