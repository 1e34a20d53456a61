//! Runs a batch, and writes its results, notes and progress.

use std::io::{self, IsTerminal};
use std::process;
use std::time::Duration;

use anyhow::Context;
use clap::Args;
use csp_api::batch::{self, Job, Report, Summary};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::input::Input;
use crate::{engine, output};

/// A run that is shorter shows no progress bar.
pub const LONG_RUN: Duration = Duration::from_millis(500);

#[derive(Args)]
pub struct BatchArgs {
    /// How many threads share the puzzles [default: one for each core]
    #[arg(long, value_name = "N", value_parser = engine::threads)]
    threads: Option<u16>,
}

impl BatchArgs {
    pub const ONE_THREAD: Self = Self { threads: Some(1) };

    /// The number of threads, if one was asked for.
    pub fn threads(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    /// A pool of these threads, for work that has no input.
    pub fn pool(&self) -> anyhow::Result<rayon::ThreadPool> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build().context("cannot start threads; try --threads 1")
    }

    /// Runs `job` on every record of `inputs`, and writes the results.
    pub fn run(&self, job: &impl Job, inputs: &[Input]) -> Summary {
        let total: Option<u64> = inputs.iter().map(Input::size).sum();
        // On one screen, each note must stand by its result.
        let shares_screen = io::stdout().is_terminal() && io::stderr().is_terminal();
        // A bar would overwrite what someone is typing.
        let is_typed =
            inputs.iter().any(|it| matches!(it, Input::Stdin)) && io::stdin().is_terminal();
        let may_show_bar = io::stderr().is_terminal() && !is_typed;
        let mut bar: Option<ProgressBar> = None;
        exit_on_panic();
        let summary = batch::run(job, inputs, self.threads(), |report, summary| {
            match &bar {
                Some(bar) if !report.notes.is_empty() || shares_screen => {
                    bar.suspend(|| write(report, shares_screen));
                }
                _ => write(report, shares_screen),
            }
            if may_show_bar && summary.elapsed > LONG_RUN {
                let bar = bar.get_or_insert_with(|| progress_bar(total, summary.elapsed));
                show_progress(bar, total, summary);
            }
        });
        if let Some(bar) = bar {
            bar.finish_and_clear();
        }
        summary
    }
}

/// Otherwise a panic would wait for threads that are deep in a search or a read.
fn exit_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        report(info);
        process::exit(101);
    }));
}

fn write(report: &Report, interleaved: bool) {
    let print = |(results, notes)| {
        output::results(results);
        output::notes(notes);
    };
    match interleaved {
        true => report.in_order().for_each(print),
        false => print((&report.out, &report.notes)),
    }
}

fn show_progress(bar: &ProgressBar, total: Option<u64>, summary: &Summary) {
    let done = HumanCount(summary.records);
    bar.set_position(summary.offset);
    bar.set_message(match total.and_then(|it| time_left(summary.elapsed, summary.offset, it)) {
        Some(left) => format!("{done} done, {:#} left", HumanDuration(left)),
        None => format!("{done} done"),
    });
}

fn progress_bar(total: Option<u64>, elapsed: Duration) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {percent:>3}%  {msg}"),
        None => (ProgressBar::no_length(), "{spinner} {msg} in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_elapsed(elapsed)
}

/// The time for the rest of `total` bytes at the pace so far. The bar's own estimate would be far
/// too short, as the bar appears late and takes the work before it to have been instant.
fn time_left(elapsed: Duration, done: u64, total: u64) -> Option<Duration> {
    let rest = total.saturating_sub(done) as f64 / done as f64;
    Duration::try_from_secs_f64(elapsed.as_secs_f64() * rest).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_pace_so_far() {
        let left = |done| time_left(Duration::from_secs(2), done, 100).map(|time| time.as_secs());
        // A file may grow while it is read.
        assert_eq!([0, 25, 100, 120].map(left), [None, Some(6), Some(0), Some(0)]);
    }
}
