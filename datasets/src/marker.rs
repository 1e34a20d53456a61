//! A note that a shard is finished, by which a rerun skips it.
//!
//! It counts only for the same program, settings and inputs, and for outputs of the same size.
//! Anything else, a note that cannot be read included, means that the shard is made again.

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::draft::{Draft, remove_if_there};
use crate::{Error, Input, Shard, digest};

#[derive(Serialize, Deserialize)]
struct Note<T> {
    #[serde(flatten)]
    run: Run,
    /// The files beside the note that the shard wrote, with their sizes.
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

/// What a receipt says of the output.
pub(crate) enum Earlier<T> {
    /// This run has nothing to add to the one with this summary.
    Finished(T),
    /// The same shard of the same job wrote these files, which are now out of date.
    Stale(Vec<PathBuf>),
    Unknown,
}

pub(crate) struct Receipt {
    path: PathBuf,
    /// `None` for a job that is not a shard, which so spends no time on hashes.
    run: Option<Run>,
}

impl Receipt {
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
    pub fn read<T: DeserializeOwned>(&self, out: &Path) -> Result<Earlier<T>, Error> {
        let note = || serde_json::from_slice::<Note<T>>(&fs::read(&self.path).ok()?).ok();
        let Some((run, note)) = self.run.as_ref().and_then(|run| Some((run, note()?))) else {
            return Ok(Earlier::Unknown);
        };
        let is_whole =
            note.outputs.iter().all(|(name, size)| self.size_of(name).ok() == Some(*size));
        let is_same = |new: &Option<_>, old| new.is_some() && new == old;
        Ok(match note.run.shard {
            shard if shard == run.shard => {
                if is_whole && is_same(&run.sources, &note.run.sources) {
                    Earlier::Finished(note.summary)
                } else if is_same(&run.job, &note.run.job) {
                    Earlier::Stale(note.outputs.into_iter().map(|(name, _)| name).collect())
                } else {
                    Earlier::Unknown
                }
            }
            shard if is_whole && !note.outputs.is_empty() => {
                return Err(Error::OtherShard { path: out.into(), shard });
            }
            _ => Earlier::Unknown,
        })
    }

    /// Call this before the outputs change, and [`Self::write`] after.
    pub fn withdraw(&self) -> Result<(), Error> {
        remove_if_there(&self.path).map_err(Error::writing(&self.path))
    }

    pub fn write(
        &self,
        outputs: impl IntoIterator<Item = PathBuf>,
        summary: &impl Serialize,
    ) -> Result<(), Error> {
        let Some(run) = self.run.clone() else { return Ok(()) };
        let mut draft = Draft::new(&self.path)?;
        let write = || {
            let sized = |name: PathBuf| self.size_of(&name).map(|size| (name, size));
            let outputs = outputs.into_iter().map(sized).collect::<Result<_, _>>()?;
            draft.file.write_all(&serde_json::to_vec(&Note { run, outputs, summary })?)
        };
        write().map_err(Error::writing(&self.path))?;
        draft.finish()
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
        // The name of a level's file is the rating of its rows.
        text += &format!(" {:?} {}", file.file_name(), digest::of_file(file)?);
    }
    Ok(digest::of_text(&text))
}
