//! One file's way into the cache: it grows under a hidden name until it is whole and verified.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::client::{Client, header};
use super::retry::{Failure, Patience};
use super::version::{Content, Revision};
use super::{Error, Event, Split, cache};
use crate::draft::hidden_beside;

pub struct Download<'a> {
    pub client: &'a Client<'a>,
    pub pinned: &'a Revision,
    pub split: Split,
    pub content: &'a Content,
}

impl Download<'_> {
    /// Makes `path` hold the content, unless it does already.
    pub fn ensure(
        &self,
        path: &Path,
        patience: Patience,
        tell: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let Self { split, content, .. } = *self;
        let lock =
            (!content.is_at(path)).then(|| cache::lock(path, || tell(Event::Waiting(split))));
        let lock = lock.transpose()?;
        // Another job may have finished it before the lock was ours.
        if lock.is_none() || content.is_at(path) {
            tell(Event::Cached(split));
            return Ok(());
        }
        if path.exists() {
            tell(Event::SetAside(split, set_aside(path, split).map_err(Error::writing(path))?));
        }

        let mut partial = Partial::open(path).map_err(Error::writing(path))?;
        tell(Event::Started { split, kept: partial.length, size: content.size });
        let mut damage = self.complete(&mut partial, patience, tell)?;
        // The fault may lie in the bytes that were kept, or in one transfer.
        if let Some(cause) = damage {
            let cause = format!("{split} is damaged: {cause}");
            tell(Event::Retrying { cause, wait: Default::default() });
            partial.clear()?;
            damage = self.complete(&mut partial, patience, tell)?;
        }
        if let Some(cause) = damage {
            _ = fs::remove_file(&partial.path);
            return Err(Error::Damaged { split, cause });
        }
        let named = partial.file.sync_all().and_then(|()| fs::rename(&partial.path, path));
        named.map_err(Error::writing(path))?;
        tell(Event::Finished(split));
        Ok(())
    }

    /// Downloads what is missing, and says how the whole differs from the content, if it does.
    fn complete(
        &self,
        partial: &mut Partial,
        patience: Patience,
        tell: &mut dyn FnMut(Event),
    ) -> Result<Option<String>, Error> {
        let (mut retried, mut furthest) = (0, partial.length);
        while partial.length < self.content.size {
            let Err(failure) = self.attempt(partial, tell) else { break };
            // Only new ground renews the retries, or a server that ignores ranges could loop us.
            if partial.length > furthest {
                (retried, furthest) = (0, partial.length);
            }
            patience.wait(failure, retried, tell)?;
            retried += 1;
        }
        self.content.difference(&partial.path).map_err(Error::writing(&partial.path))
    }

    fn attempt(&self, partial: &mut Partial, tell: &mut dyn FnMut(Event)) -> Result<(), Failure> {
        let Self { split, content: &Content { size, .. }, .. } = *self;
        let response = self.client.get(self.pinned, split, partial.length)?;
        let range = header(&response, "content-range").unwrap_or_default();
        match response.status().as_u16() {
            200 => partial.clear()?,
            206 if range.starts_with(&format!("bytes {}-", partial.length)) => {}
            _ => {
                partial.clear()?;
                return Err(Failure::passing(format!("the server cannot resume {split}")));
            }
        }

        // One byte too many shows a wrong size, and an endless answer cannot fill the disk.
        let limit = (size - partial.length).saturating_add(1);
        let mut body = response.into_body().into_reader().take(limit);
        let mut buffer = vec![0; 1 << 16];
        let how = loop {
            match body.read(&mut buffer) {
                Ok(0) => break "ended",
                Ok(count) => partial.append(&buffer[..count])?,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => match ureq::Error::from(error) {
                    ureq::Error::Timeout(_) => break "stalled",
                    _ => break "broke off",
                },
            }
            tell(Event::Progress(partial.length));
        };
        if partial.length >= size {
            return Ok(());
        }
        Err(Failure::passing(format!("{split} {how} at {} of {size} bytes", partial.length)))
    }
}

/// Gives a changed file another name, so that nobody takes it for the hub's and no edit is lost.
fn set_aside(path: &Path, split: Split) -> io::Result<PathBuf> {
    let folder = path.parent().unwrap_or(path);
    let name = format!("-{split}");
    let aside = tempfile::Builder::new().prefix("changed-").suffix(&name).tempfile_in(folder)?;
    let aside = aside.into_temp_path();
    fs::rename(path, &aside)?;
    Ok(aside.keep()?)
}

/// Unlike a draft, it stays when a job fails, for the next one to go on from.
struct Partial {
    file: File,
    path: PathBuf,
    length: u64,
}

impl Partial {
    fn open(whole: &Path) -> io::Result<Self> {
        let path = hidden_beside(whole, ".partial");
        let mut file = File::options().write(true).create(true).truncate(false).open(&path)?;
        Ok(Self { length: file.seek(io::SeekFrom::End(0))?, file, path })
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.length += bytes.len() as u64;
        self.file.write_all(bytes).map_err(Error::writing(&self.path))
    }

    fn clear(&mut self) -> Result<(), Error> {
        self.length = 0;
        self.file.set_len(0).and_then(|()| self.file.rewind()).map_err(Error::writing(&self.path))
    }
}
