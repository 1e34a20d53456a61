//! A note that a shard is finished, by which a rerun skips it.
//!
//! It counts only for the same settings, the same inputs and outputs of the same size. Anything
//! else, a note that cannot be read included, means that the shard is made again.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::draft::Draft;
use crate::input::Stamp;
use crate::{Error, Shard};

#[derive(Serialize, Deserialize)]
struct Note<T> {
    shard: Shard,
    job: String,
    /// The files beside the note that the shard wrote, with their sizes.
    outputs: Vec<(PathBuf, u64)>,
    summary: T,
}

pub(crate) struct Receipt {
    path: PathBuf,
    /// `None` for a job that is not a shard, or whose input may differ next time.
    job: Option<(Shard, String)>,
}

impl Receipt {
    pub fn new(
        path: PathBuf,
        shard: Option<Shard>,
        settings: String,
        stamps: Option<Vec<Stamp>>,
    ) -> Self {
        let version = env!("CARGO_PKG_VERSION");
        Self {
            path,
            job: shard.zip(stamps.map(|stamps| format!("{version} {settings} {stamps:?}"))),
        }
    }

    fn size_of(&self, name: &Path) -> io::Result<u64> {
        Ok(fs::metadata(self.path.with_file_name(name))?.len())
    }

    /// The summary of the run that wrote `out`, if that was this same shard.
    pub fn read<T: DeserializeOwned>(&self, out: &Path) -> Result<Option<T>, Error> {
        let note = || serde_json::from_slice::<Note<T>>(&fs::read(&self.path).ok()?).ok();
        let Some(((shard, job), note)) = self.job.as_ref().and_then(|job| Some((job, note()?)))
        else {
            return Ok(None);
        };
        if note.outputs.iter().any(|(name, size)| self.size_of(name).ok() != Some(*size)) {
            return Ok(None);
        }
        if note.shard.is_sibling_of(*shard) {
            return Err(Error::OtherShard { path: out.into(), shard: note.shard });
        }
        Ok((note.shard == *shard && note.job == *job).then_some(note.summary))
    }

    /// Call this before the outputs change, and [`Self::write`] after.
    pub fn withdraw(&self) -> Result<(), Error> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(Error::writing(&self.path)),
        }
    }

    pub fn write(
        &self,
        outputs: impl IntoIterator<Item = PathBuf>,
        summary: &impl Serialize,
    ) -> Result<(), Error> {
        let Some((shard, job)) = self.job.clone() else { return Ok(()) };
        let mut draft = Draft::new(&self.path)?;
        let write = || {
            let sized = |name: PathBuf| self.size_of(&name).map(|size| (name, size));
            let outputs = outputs.into_iter().map(sized).collect::<Result<_, _>>()?;
            draft.file.write_all(&serde_json::to_vec(&Note { shard, job, outputs, summary })?)
        };
        write().map_err(Error::writing(&self.path))?;
        draft.finish()
    }
}
