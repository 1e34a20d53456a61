//! What `prepare` and `trace` share: their options, a progress bar, and the report of bad rows.

use std::path::Path;
use std::time::{Duration, Instant};

use clap::Args;
use csp_datasets::{Bucket, Event, Faults, Shard};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::batch::{BatchArgs, LONG_RUN};
use crate::engine;
use crate::input::Input;
use crate::interrupt::{self, Unfinished};
use crate::output::{self, Exit};
use crate::sudoku::InputArgs;

/// The length of the bar, which shows a share.
const WHOLE: f64 = 1e6;

#[derive(Args)]
pub struct JobArgs {
    /// Take only part I of N, counted from 0. A part that is already finished is skipped
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// Give up on a puzzle after this long, and count it as a bad row
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
    pub timeout: Option<Duration>,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    pub input: InputArgs,
}

impl JobArgs {
    /// The inputs. With a `bucket`, each is a prepared folder.
    pub fn inputs(&self, bucket: Option<&str>) -> anyhow::Result<Vec<csp_datasets::Input>> {
        let convert = |input: Input| match (input, bucket) {
            (Input::File(folder), Some(bucket)) => {
                Ok(csp_datasets::Input::bucket(Bucket::open(&folder, bucket)?))
            }
            (_, Some(_)) => {
                anyhow::bail!("--level needs a folder that `csp dataset prepare` wrote")
            }
            (input, None) => Ok((&input).into()),
        };
        self.input.named()?.into_iter().map(convert).collect()
    }

    /// Runs a `job` that writes `out`, on the threads, and shows its events.
    /// Also gives its time, unless an earlier run had done it.
    pub fn run<T: Send>(
        &self,
        out: &Path,
        job: impl FnOnce(&mut (dyn FnMut(Event) + Send)) -> Result<T, csp_datasets::Error> + Send,
    ) -> anyhow::Result<(T, Option<Duration>)> {
        let unfinished = Unfinished::new(out);
        let (start, mut is_skipped) = (Instant::now(), false);
        let bar = ProgressBar::with_draw_target(Some(WHOLE as u64), ProgressDrawTarget::hidden());
        let mut is_shown = false;
        let mut tell = |event| match event {
            Event::Progress { rows, share, .. } => {
                // This comes after the end of the input, and before the output takes its place.
                interrupt::check();
                bar.set_position((share.unwrap_or(0.0) * WHOLE) as u64);
                bar.set_message(format!("{} rows", HumanCount(rows)));
                if !is_shown && start.elapsed() >= LONG_RUN {
                    is_shown = true;
                    bar.set_style(style(share.is_some()));
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
            }
            Event::Drafting(draft) => _ = unfinished.draft(&draft, || Ok(())),
            Event::Placing => unfinished.finishing(),
            Event::BadRow(bad) => bar.suspend(|| output::note(bad)),
            Event::Skipped => is_skipped = true,
            _ => {}
        };
        let summary = self.batch.pool()?.install(|| job(&mut tell));
        bar.finish_and_clear();
        drop(unfinished);
        interrupt::check();
        if is_skipped {
            output::note(format_args!(
                "{} is already finished; delete it to make it again",
                out.display()
            ));
        }
        Ok((summary?, (!is_skipped).then(|| start.elapsed())))
    }
}

fn style(has_end: bool) -> ProgressStyle {
    let template = match has_end {
        true => "{wide_bar} {percent:>3}%  {msg}, {eta} left",
        false => "{spinner} {msg} in {elapsed}",
    };
    ProgressStyle::with_template(template).expect("the template is valid")
}

/// " in 3.1 s", if there is a time.
pub fn took(time: Option<Duration>) -> String {
    time.map(|time| format!(" in {}", output::time(time))).unwrap_or_default()
}

/// "3 solved, 1 bad": the parts whose counts are not 0.
pub fn parts(counts: &[(u64, &str)]) -> String {
    let shown =
        counts.iter().filter(|part| part.0 > 0).map(|(count, what)| format!("{count} {what}"));
    shown.collect::<Vec<_>>().join(", ")
}

pub fn exit(faults: Faults) -> Exit {
    let met = [
        (faults.unknown, Exit::Limit),
        (faults.unreadable, Exit::Invalid),
        (faults.wrong, Exit::No),
    ];
    met.into_iter().find(|kind| kind.0 > 0).map_or(Exit::Done, |kind| kind.1)
}
