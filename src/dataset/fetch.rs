//! `csp dataset fetch`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use csp_datasets::fetch::{self, Event, Fetch, Hub, Split};
use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};

use crate::engine;
use crate::interrupt::Unfinished;
use crate::output::{self, Exit};

#[derive(Args)]
#[command(after_help = "\
It downloads train.csv and test.csv of huggingface.co/datasets/sapientinc/sudoku-extreme, which keep
their own terms. A broken download is resumed, and a finished one is not repeated.

Examples:
  csp dataset fetch                                                       Both files
  csp dataset fetch --only test --cache data                              One, into your folder
  csp dataset prepare \"$(csp dataset fetch --only train)\" --out buckets   From the hub to arrays

Environment: HF_ENDPOINT, HF_TOKEN, CSP_CACHE, HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY

Exit status: 0 done, 2 bad usage, or a download that failed")]
pub struct FetchArgs {
    /// Fetch this file alone
    #[arg(long, value_name = "SPLIT")]
    only: Option<Only>,

    /// A branch, a tag or a commit of the data set
    #[arg(long, value_name = "NAME", default_value = "main")]
    revision: String,

    /// The cache folder [default: CSP_CACHE, or csp in the user's cache folder]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,

    /// Give up after N retries in a row that get no further
    #[arg(long, value_name = "N", default_value_t = 5)]
    retries: u32,

    /// The wait before the first retry, which then doubles
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = engine::seconds)]
    back_off: Duration,

    /// Drop a connection that is silent for this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = engine::seconds)]
    stall_timeout: Duration,
}

#[derive(Clone, Copy, ValueEnum)]
enum Only {
    #[value(alias = "train.csv")]
    Train,
    #[value(alias = "test.csv")]
    Test,
}

impl FetchArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let splits: &[Split] = match self.only {
            Some(Only::Train) => &[Split::Train],
            Some(Only::Test) => &[Split::Test],
            None => &Split::ALL,
        };
        let cache = self.cache.map_or_else(fetch::default_cache, Ok)?;
        let _unfinished = Unfinished::with_note(format!(
            "interrupted; {} keeps what has come so far, and the next run goes on from there",
            cache.display()
        ));
        let fetch = Fetch::new(Hub::from_env()?, cache)
            .revision(self.revision)
            .retries(self.retries)
            .back_off(self.back_off)
            .stall_timeout(self.stall_timeout);
        let mut bar = ProgressBar::hidden();
        let paths = fetch.run(splits, |event| show(event, &mut bar));
        bar.finish_and_clear();
        for path in paths? {
            output::results(&[path.as_os_str().as_encoded_bytes(), b"\n"].concat());
        }
        Ok(Exit::Done)
    }
}

fn show(event: Event, bar: &mut ProgressBar) {
    let note = match event {
        Event::Progress(bytes) => return bar.set_position(bytes),
        Event::Started { split, kept, size, .. } => {
            let template = "{wide_bar} {percent:>3}%  {decimal_bytes_per_sec}, {eta} left";
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            *bar = ProgressBar::new(size).with_style(style).with_position(kept);
            bar.reset_eta();
            match kept {
                0 => format!("downloading {split}, {}", DecimalBytes(size)),
                _ => {
                    format!("resuming {split} at {} of {}", DecimalBytes(kept), DecimalBytes(size))
                }
            }
        }
        Event::Finished(split) => {
            bar.finish_and_clear();
            format!("{split} is downloaded and verified")
        }
        Event::Cached(split) => format!("{split} is already in the cache"),
        Event::SetAside(split, path) => {
            format!("the cached {split} has been changed, and is kept as {}", path.display())
        }
        Event::Waiting(split) => format!("waiting for another job that is downloading {split}"),
        Event::Retrying { cause, wait, .. } if wait.is_zero() => format!("{cause}; trying again"),
        Event::Retrying { cause, wait, .. } => {
            format!("{cause}; trying again in {}", output::time(wait))
        }
        Event::Offline { cause, commit, .. } => {
            format!("cannot reach the hub ({cause}); using the cached files of commit {commit}")
        }
        _ => return,
    };
    bar.suspend(|| output::note(note));
}
