//! The files of every level, written with only one open at a time.
//!
//! They grow in a hidden folder, under names that no reader takes for a level, and get their
//! headers and their places at the end.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::Error;
use crate::draft::claim;
use crate::level::{KINDS, file_name, level_of};
use crate::npy::{HEADER, header};

const MOST_LEVELS: usize = 10_000;
/// The bytes that wait in memory, in all buckets together.
const MOST_WAITING: usize = if cfg!(test) { 1000 } else { 16 << 20 };

#[derive(Default)]
struct Bucket {
    side: usize,
    /// The bytes of each file so far, those that wait included.
    size: u64,
    waiting: [Vec<u8>; 2],
}

pub(super) struct Buckets {
    folder: PathBuf,
    drafts: PathBuf,
    buckets: BTreeMap<String, Bucket>,
    waiting: usize,
    _lock: File,
}

impl Buckets {
    pub fn new(folder: &Path) -> Result<Self, Error> {
        let start = || {
            if folder.is_file() {
                return Err(io::Error::other("this is a file, not a folder"));
            }
            let (drafts, lock) = (folder.join(".partial"), "lock");
            fs::create_dir_all(&drafts)?;
            let _lock = claim(&drafts.join(lock))?;
            // A killed job may have left some.
            remove(&drafts, |name| name != lock)?;
            Ok(Self { folder: folder.into(), drafts, buckets: BTreeMap::new(), waiting: 0, _lock })
        };
        start().map_err(Error::writing(folder))
    }

    pub fn add(&mut self, level: String, side: usize, grids: [Vec<u8>; 2]) -> Result<(), Error> {
        let bucket = self.buckets.entry(level).or_default();
        (bucket.side, bucket.size) = (side, bucket.size + grids[0].len() as u64);
        self.waiting += 2 * grids[0].len();
        bucket.waiting.iter_mut().zip(grids).for_each(|(waiting, more)| waiting.extend(more));
        if self.buckets.len() > MOST_LEVELS {
            return Err(Error::TooManyRatings(MOST_LEVELS));
        }
        if self.waiting > MOST_WAITING {
            self.flush().map_err(Error::writing(&self.folder))
        } else {
            Ok(())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        for (level, bucket) in
            self.buckets.iter_mut().filter(|(_, bucket)| !bucket.waiting[0].is_empty())
        {
            for (kind, bytes) in KINDS.iter().zip(std::mem::take(&mut bucket.waiting)) {
                let mut file = open(&self.drafts, level, kind)?;
                file.seek(SeekFrom::Start(HEADER as u64 + bucket.size - bytes.len() as u64))?;
                file.write_all(&bytes)?;
            }
        }
        self.waiting = 0;
        Ok(())
    }

    /// Puts the levels in place of the folder's own, and tells how many pairs each has.
    pub fn finish(mut self) -> Result<BTreeMap<String, u64>, Error> {
        self.publish().map_err(Error::writing(&self.folder))
    }

    fn publish(&mut self) -> io::Result<BTreeMap<String, u64>> {
        self.flush()?;
        let mut counts = BTreeMap::new();
        for (level, &Bucket { side, size, .. }) in &self.buckets {
            let count = *counts.entry(level.clone()).or_insert(size / (side * side) as u64);
            for kind in KINDS {
                let mut file = open(&self.drafts, level, kind)?;
                file.write_all(&header(count, side))?;
                file.sync_all()?;
            }
        }
        // The old go first, so that new puzzles never stand beside old solutions.
        remove(&self.folder, |name| level_of(name).is_some())?;
        for (level, kind) in
            counts.keys().flat_map(|level| KINDS.iter().rev().map(move |kind| (level, kind)))
        {
            fs::rename(draft(&self.drafts, level, kind), self.folder.join(file_name(level, kind)))?;
        }
        Ok(counts)
    }
}

impl Drop for Buckets {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.drafts);
    }
}

fn draft(drafts: &Path, level: &str, kind: &str) -> PathBuf {
    drafts.join(format!("{kind}-{level}.partial"))
}

fn open(drafts: &Path, level: &str, kind: &str) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(draft(drafts, level, kind))
}

fn remove(folder: &Path, is_doomed: impl Fn(&str) -> bool) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(&is_doomed) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_keep_their_order_across_flushes() {
        let folder = tempfile::tempdir().unwrap();
        let mut buckets = Buckets::new(folder.path()).unwrap();
        for number in 0..=200 {
            buckets
                .add((number % 3).to_string(), 4, [vec![number; 16], vec![!number; 16]])
                .unwrap();
        }
        assert_eq!(buckets.finish().unwrap()["1"], 67);
        let solutions = Vec::from_iter((1..=200).step_by(3).flat_map(|number: u8| [!number; 16]));
        let written = fs::read(folder.path().join("lvl-1-outputs.npy")).unwrap();
        assert_eq!(written, [header(67, 4), solutions].concat());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
    }
}
