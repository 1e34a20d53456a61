//! Downloads one file into the cache. It grows under a hidden name until it is whole and verified.

use std::fs;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::client::{Client, header};
use super::retry::{Failure, RetryPolicy};
use super::version::{Content, Revision};
use super::{Error, Event, Split, cache};
use crate::AtomicFile;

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
        policy: RetryPolicy,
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
        let mut damage = self.complete(&mut partial, policy, tell)?;
        // The fault may lie in the bytes that were kept, or in one transfer.
        if let Some(cause) = damage {
            let cause = format!("{split} is damaged: {cause}");
            tell(Event::Retrying { cause, wait: Default::default() });
            partial.clear()?;
            damage = self.complete(&mut partial, policy, tell)?;
        }
        if let Some(cause) = damage {
            _ = fs::remove_file(partial.path());
            return Err(Error::Damaged { split, cause });
        }
        partial.atomic.commit().map_err(Error::writing(path))?;
        tell(Event::Finished(split));
        Ok(())
    }

    /// Downloads what is missing, and says how the whole differs from the content, if it does.
    fn complete(
        &self,
        partial: &mut Partial,
        policy: RetryPolicy,
        tell: &mut dyn FnMut(Event),
    ) -> Result<Option<String>, Error> {
        let (mut backoff, mut furthest) = (policy.backoff(), partial.length);
        while partial.length < self.content.size {
            let Err(failure) = self.attempt(partial, tell) else { break };
            // Only new bytes reset the retries, as a server that ignores ranges would never end.
            if partial.length > furthest {
                (backoff, furthest) = (policy.backoff(), partial.length);
            }
            failure.wait(&mut backoff, tell)?;
        }
        self.content.difference(partial.path()).map_err(Error::writing(partial.path()))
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
                return Err(Failure::transient(format!("the server cannot resume {split}")));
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
        Err(Failure::transient(format!("{split} {how} at {} of {size} bytes", partial.length)))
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

/// A partial download. It stays when a job fails, for the next one to resume.
struct Partial {
    atomic: AtomicFile,
    length: u64,
}

impl Partial {
    fn open(target: &Path) -> io::Result<Self> {
        let atomic = AtomicFile::resume(target)?;
        Ok(Self { length: atomic.file().seek(io::SeekFrom::End(0))?, atomic })
    }

    fn path(&self) -> &Path {
        self.atomic.temporary_path()
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.length += bytes.len() as u64;
        self.atomic.file().write_all(bytes).map_err(Error::writing(self.path()))
    }

    fn clear(&mut self) -> Result<(), Error> {
        self.length = 0;
        let mut file = self.atomic.file();
        file.set_len(0).and_then(|()| file.rewind()).map_err(Error::writing(self.path()))
    }
}
