//! Downloads the sudoku-extreme data set from the Hugging Face hub into a cache.
//!
//! ```no_run
//! use csp_datasets::fetch::{self, Fetch, Hub, Split};
//!
//! let fetch = Fetch::new(Hub::from_env()?, fetch::default_cache()?);
//! let paths = fetch.run(&Split::ALL, |_| {})?;
//! println!("{}", paths[0].display());
//! # Ok::<(), fetch::Error>(())
//! ```

mod cache;
mod client;
mod download;
mod error;
mod event;
mod hub;
mod proxy;
mod retry;
mod version;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use cache::Cache;
pub use cache::default_cache;
use client::Client;
pub use error::Error;
pub use event::Event;
pub use hub::Hub;
use retry::RetryPolicy;
use version::{Commit, Revision};

const REPOSITORY: &str = "sapientinc/sudoku-extreme";

/// One of the data set's two files. It shows as the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// `train.csv`
    Train,
    /// `test.csv`
    Test,
}

impl Split {
    /// Both files.
    pub const ALL: [Self; 2] = [Self::Train, Self::Test];
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Train => "train.csv",
            Self::Test => "test.csv",
        })
    }
}

/// A download's settings.
#[derive(Clone, Debug)]
pub struct Fetch {
    hub: Hub,
    cache: Cache,
    revision: String,
    policy: RetryPolicy,
    stall: Duration,
}

impl Fetch {
    /// Fetches from `hub` into the folder `cache`, which is made if it is missing.
    pub fn new(hub: Hub, cache: impl Into<PathBuf>) -> Self {
        Self {
            hub,
            cache: Cache::new(cache.into()),
            revision: "main".into(),
            policy: RetryPolicy { retries: 5, back_off: Duration::from_secs(1) },
            stall: Duration::from_secs(30),
        }
    }

    /// A branch, a tag or a commit. The default is `main`.
    #[must_use]
    pub fn revision(mut self, revision: impl Into<String>) -> Self {
        self.revision = revision.into();
        self
    }

    /// How often to try again in a row without getting further. The default is 5.
    #[must_use]
    pub fn retries(mut self, retries: u32) -> Self {
        self.policy.retries = retries;
        self
    }

    /// The wait before the first retry, which then doubles. The default is a second.
    #[must_use]
    pub fn back_off(mut self, wait: Duration) -> Self {
        self.policy.back_off = wait;
        self
    }

    /// How long a connection may be silent before it is dropped. The default is 30 seconds.
    #[must_use]
    pub fn stall_timeout(mut self, limit: Duration) -> Self {
        self.stall = limit;
        self
    }

    /// The paths of `splits`, in order: all of one commit, and each checked against its hash.
    pub fn run(
        &self,
        splits: &[Split],
        mut tell: impl FnMut(Event),
    ) -> Result<Vec<PathBuf>, Error> {
        let revision: Revision = self.revision.parse()?;
        let Some(&first) = splits.first() else { return Ok(Vec::new()) };
        // What a commit holds never changes, so the hub has nothing to add.
        if let Some(commit) = revision.as_commit()
            && let Some(paths) = self.cache.snapshot(&commit, splits)
        {
            splits.iter().for_each(|&split| tell(Event::Cached(split)));
            return Ok(paths);
        }

        let client = Client::new(&self.hub, self.stall)?;
        let mut probe = Some(client.describe(&revision, first));
        // A cached copy is used at once, without retries.
        if let Some(Err(failure)) = &probe
            && let Some(cause) = failure.outage()
            && let Some(commit) = self.cache.last_commit(&revision)
            && let Some(paths) = self.cache.snapshot(&commit, splits)
        {
            tell(Event::Offline { cause: cause.into(), commit: commit.to_string() });
            return Ok(paths);
        }
        let describe = || probe.take().unwrap_or_else(|| client.describe(&revision, first));
        let (commit, content) = self.policy.retry(describe, &mut tell)?;
        if let Some(asked) = revision.as_commit() {
            expect_commit(&asked, &commit)?;
        }

        // The branch may move meanwhile, so everything else is asked for by commit.
        let pinned = Revision::from(&commit);
        let mut contents = vec![content];
        for &split in &splits[1..] {
            let (found, content) =
                self.policy.retry(|| client.describe(&pinned, split), &mut tell)?;
            expect_commit(&commit, &found)?;
            contents.push(content);
        }
        let mut paths = Vec::new();
        for (&split, content) in splits.iter().zip(&contents) {
            let download = download::Download { client: &client, pinned: &pinned, split, content };
            let path = self.cache.path(split, content);
            download.ensure(&path, self.policy, &mut tell)?;
            self.cache.record_content(&commit, split, content)?;
            paths.push(path);
        }
        self.cache.record_commit(&revision, &commit)?;
        Ok(paths)
    }
}

fn expect_commit(asked: &Commit, found: &Commit) -> Result<(), Error> {
    if asked == found {
        return Ok(());
    }
    Err(Error::Protocol(format!("it gave commit {found} when asked for {asked}")))
}
