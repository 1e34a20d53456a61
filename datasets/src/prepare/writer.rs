//! Writes the arrays of every bucket, with only one file open at a time. Their headers come last.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use csp_puzzles::sudoku::{Grid, Layout};
use csp_strategies::json::Rules;

use crate::folder::Folder;
use crate::npy::{HEADER, header};
use crate::part::Part;
use crate::{Error, digest};

const MAX_BUCKETS: usize = 10_000;
/// The bytes that are buffered, in all buckets together.
const MAX_BUFFERED: usize = 16 << 20;

struct Buffer {
    layout: &'static Layout,
    count: u64,
    /// For each array, the bytes that are written, and those that wait.
    arrays: Vec<(u64, Vec<u8>)>,
}

pub(super) struct BucketWriter<'f> {
    folder: &'f Folder,
    /// The folder's files that must not change. A job may only make them again as they are.
    kept: Vec<String>,
    buckets: BTreeMap<String, Buffer>,
    buffered: usize,
    max_buffered: usize,
}

impl<'f> BucketWriter<'f> {
    pub fn new(folder: &'f Folder, kept: Vec<String>) -> Self {
        Self { folder, kept, buckets: BTreeMap::new(), buffered: 0, max_buffered: MAX_BUFFERED }
    }

    /// Adds rows to the first few of a bucket's [arrays](Part::ARRAYS).
    pub fn add(
        &mut self,
        name: String,
        layout: &'static Layout,
        rows: Vec<Vec<u8>>,
    ) -> Result<(), Error> {
        // A different job nearly always differs in its first rows, so it can be refused early.
        if !self.kept.is_empty()
            && !self.buckets.contains_key(&name)
            && !self.may_begin(&name, &rows[0])
        {
            return Err(self.occupied());
        }
        let empty = Buffer { layout, count: 0, arrays: Vec::new() };
        let bucket = self.buckets.entry(name).or_insert(empty);
        bucket.count += (rows[0].len() / layout.cells().len()) as u64;
        bucket.arrays.resize_with(rows.len(), Default::default);
        for ((_, buffered), more) in bucket.arrays.iter_mut().zip(rows) {
            self.buffered += more.len();
            buffered.extend(more);
        }
        if self.buckets.len() > MAX_BUCKETS {
            return Err(Error::TooManyRatings(MAX_BUCKETS));
        }
        if self.buffered > self.max_buffered {
            self.flush().map_err(Error::writing(self.folder.path()))?;
        }
        Ok(())
    }

    /// Whether the folder's bucket `name` begins with `puzzles`, if it has one.
    fn may_begin(&self, name: &str, puzzles: &[u8]) -> bool {
        let path = self.folder.path().join(Part::Inputs.file_name(name));
        let Ok(mut file) = File::open(path) else { return true };
        let mut first = vec![0; HEADER + puzzles.len()];
        file.read_exact(&mut first).is_ok() && first.ends_with(puzzles)
    }

    fn occupied(&self) -> Error {
        Error::Occupied(self.folder.path().into())
    }

    fn flush(&mut self) -> io::Result<()> {
        for (name, bucket) in
            self.buckets.iter_mut().filter(|(_, bucket)| !bucket.arrays[0].1.is_empty())
        {
            for (part, (written, buffered)) in Part::ARRAYS.into_iter().zip(&mut bucket.arrays) {
                let mut file = open(self.folder, name, part)?;
                file.seek(SeekFrom::Start(HEADER as u64 + *written))?;
                *written += buffered.len() as u64;
                file.write_all(&std::mem::take(buffered))?;
            }
        }
        self.buffered = 0;
        Ok(())
    }

    /// Makes the drafts whole, and tells how many pairs each bucket has.
    pub fn finish(mut self) -> Result<BTreeMap<String, u64>, Error> {
        let counts = self.write_rest().map_err(Error::writing(self.folder.path()))?;
        let is_remade = |name: &String| {
            let old = digest::of_file(&self.folder.path().join(name));
            digest::of_file(&self.folder.draft(name))
                .is_ok_and(|new| old.is_ok_and(|old| old == new))
        };
        if self.kept.iter().all(is_remade) { Ok(counts) } else { Err(self.occupied()) }
    }

    fn write_rest(&mut self) -> io::Result<BTreeMap<String, u64>> {
        self.flush()?;
        let mut counts = BTreeMap::new();
        for (name, &Buffer { layout, count, ref arrays }) in &self.buckets {
            let write = |part, bytes: &[u8]| {
                let mut file = open(self.folder, name, part)?;
                file.write_all(bytes).and_then(|()| file.sync_all())
            };
            for part in Part::ARRAYS.into_iter().take(arrays.len()) {
                write(part, &header(part, count, layout.shape().side()))?;
            }
            let rules = serde_json::to_string(&Rules::of(&Grid::empty(layout)))?;
            if rules != "{}" {
                write(Part::Rules, format!("{rules}\n").as_bytes())?;
            }
            counts.insert(name.clone(), count);
        }
        Ok(counts)
    }
}

fn open(folder: &Folder, name: &str, part: Part) -> io::Result<File> {
    let path = folder.draft(&part.file_name(name));
    File::options().write(true).create(true).truncate(false).open(path)
}

#[cfg(test)]
mod tests {
    use csp_puzzles::sudoku::{Shape, Variant};

    use super::*;

    #[test]
    fn grids_keep_their_order_across_flushes() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder::claim(root.path()).unwrap();
        let layout = Layout::of(Shape::with_side(4).unwrap(), Variant::Classic);
        let mut buckets = BucketWriter::new(&folder, Vec::new());
        buckets.max_buffered = 1000;
        for number in 0..=200 {
            let grids = vec![vec![number; 16], vec![!number; 16]];
            buckets.add((number % 3).to_string(), layout, grids).unwrap();
        }
        assert_eq!(buckets.finish().unwrap()["1"], 67);
        let solutions = Vec::from_iter((1..=200).step_by(3).flat_map(|number: u8| [!number; 16]));
        let written = std::fs::read(folder.draft("lvl-1-outputs.npy")).unwrap();
        assert_eq!(written, [header(Part::Outputs, 67, 4), solutions].concat());
    }
}
