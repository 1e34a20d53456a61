//! The done marker of a finished shard, by which a rerun skips it.
//!
//! It counts only for the same program, settings and inputs, and for outputs of the same size.
//! Anything else, a marker that cannot be read included, means that the shard is made again.

use std::io;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::atomic::{AtomicFile, remove_if_there};
use crate::{Error, Input, Shard, digest};

#[derive(Serialize, Deserialize)]
struct Contents<T> {
    #[serde(flatten)]
    run: Run,
    /// The files beside the marker that the shard wrote, with their sizes.
    outputs: Vec<(PathBuf, u64)>,
    summary: T,
}

#[derive(Clone, Serialize, Deserialize)]
struct Run {
    shard: Shard,
    /// A hash of the settings and the inputs' paths, unless an input is no file.
    job: Option<String>,
    /// A hash of the program, the settings and the inputs' contents, if they can all be read.
    sources: Option<String>,
}

/// What a marker says of the previous run.
pub(crate) enum PreviousRun<T> {
    /// This run has nothing to add to the one with this summary.
    Finished(T),
    /// The same shard of the same job wrote these files, which are now out of date.
    Stale(Vec<PathBuf>),
    Unknown,
}

pub(crate) struct DoneMarker {
    path: PathBuf,
    /// `None` for a job that is not a shard, which so spends no time on hashes.
    run: Option<Run>,
}

impl DoneMarker {
    pub fn new(path: PathBuf, shard: Option<Shard>, settings: &str, inputs: &[Input]) -> Self {
        let run = shard.map(|shard| {
            let files: Option<Vec<_>> = inputs.iter().map(Input::files).collect();
            let files = files.map(|files| files.concat());
            let job = files.as_ref().and_then(|files| job(settings, files).ok());
            Run { shard, job, sources: files.and_then(|files| sources(settings, &files).ok()) }
        });
        Self { path, run }
    }

    fn size_of(&self, name: &Path) -> io::Result<u64> {
        Ok(fs::metadata(self.path.with_file_name(name))?.len())
    }

    /// Fails if `out` holds another shard.
    pub fn read<T: DeserializeOwned>(&self, out: &Path) -> Result<PreviousRun<T>, Error> {
        let marker = || serde_json::from_slice::<Contents<T>>(&fs::read(&self.path).ok()?).ok();
        let Some((run, marker)) = self.run.as_ref().and_then(|run| Some((run, marker()?))) else {
            return Ok(PreviousRun::Unknown);
        };
        let is_whole =
            marker.outputs.iter().all(|(name, size)| self.size_of(name).ok() == Some(*size));
        let is_same = |new: &Option<_>, old| new.is_some() && new == old;
        Ok(match marker.run.shard {
            shard if shard == run.shard => {
                if is_whole && is_same(&run.sources, &marker.run.sources) {
                    PreviousRun::Finished(marker.summary)
                } else if is_same(&run.job, &marker.run.job) {
                    PreviousRun::Stale(marker.outputs.into_iter().map(|(name, _)| name).collect())
                } else {
                    PreviousRun::Unknown
                }
            }
            shard if is_whole && !marker.outputs.is_empty() => {
                return Err(Error::OtherShard { path: out.into(), shard });
            }
            _ => PreviousRun::Unknown,
        })
    }

    /// Call this before the outputs change, and [`Self::write`] after.
    pub fn remove(&self) -> Result<(), Error> {
        remove_if_there(&self.path).map_err(Error::writing(&self.path))
    }

    pub fn write(
        &self,
        outputs: impl IntoIterator<Item = PathBuf>,
        summary: &impl Serialize,
    ) -> Result<(), Error> {
        let Some(run) = self.run.clone() else { return Ok(()) };
        let write = || {
            let sized = |name: PathBuf| self.size_of(&name).map(|size| (name, size));
            let outputs = outputs.into_iter().map(sized).collect::<Result<_, _>>()?;
            AtomicFile::write(&self.path, &serde_json::to_vec(&Contents { run, outputs, summary })?)
        };
        write().map_err(Error::writing(&self.path))
    }
}

fn job(settings: &str, files: &[PathBuf]) -> io::Result<String> {
    let paths: Vec<_> = files.iter().map(path::absolute).collect::<Result<_, _>>()?;
    Ok(digest::of_text(&format!("{settings} {paths:?}")))
}

/// Builds share version numbers, and files share sizes and times, so only their bytes count.
fn sources(settings: &str, files: &[PathBuf]) -> io::Result<String> {
    let mut text = format!("{} {settings}", digest::of_file(&env::current_exe()?)?);
    for file in files {
        // The name of a bucket's file is the rating of its rows.
        text += &format!(" {:?} {}", file.file_name(), digest::of_file(file)?);
    }
    Ok(digest::of_text(&text))
}
