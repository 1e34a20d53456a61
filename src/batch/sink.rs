//! Writes reports in the order of their chunks, and shows the progress.
//!
//! A report that is early waits here. Once the room for those is taken, its thread waits too,
//! which keeps memory flat behind a slow record or a slow consumer.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{mem, process, thread};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::{Report, Summary, Tally};
use crate::input::Input;
use crate::output::{self, Exit};

/// A run that is shorter shows no progress bar.
pub const LONG_RUN: Duration = Duration::from_millis(500);

/// How many bytes of early reports may wait, for each thread.
const ROOM: usize = 2 << 20;

pub struct Sink {
    state: Mutex<State>,
    written: Condvar,
}

struct State {
    /// The number of the chunk to write next.
    next: u64,
    early: BTreeMap<u64, Report>,
    early_bytes: usize,
    room: usize,
    summary: Summary,
    start: Instant,
    /// The size of all the inputs, if it is known.
    total: Option<u64>,
    /// Results and notes both go to a terminal, so each note must stand by its result.
    shares_screen: bool,
    may_show_bar: bool,
    bar: Option<ProgressBar>,
}

impl Sink {
    pub fn new(inputs: &[Input]) -> Self {
        let state = State {
            next: 0,
            early: BTreeMap::new(),
            early_bytes: 0,
            room: 0,
            summary: Summary {
                exit: Exit::Done,
                records: 0,
                tally: Tally::default(),
                elapsed: Duration::ZERO,
            },
            start: Instant::now(),
            total: inputs.iter().map(Input::size).sum(),
            shares_screen: io::stdout().is_terminal() && io::stderr().is_terminal(),
            // A bar would overwrite what someone is typing.
            may_show_bar: io::stderr().is_terminal()
                && !(io::stdin().is_terminal() && inputs.iter().any(|i| matches!(i, Input::Stdin))),
            bar: None,
        };
        Self { state: Mutex::new(state), written: Condvar::new() }
    }

    pub fn make_room_for(&self, threads: usize) {
        self.lock().room = threads * ROOM;
    }

    /// Writes or keeps the report of chunk `number`, leaving one to be reused.
    pub fn accept(&self, number: u64, report: &mut Report) {
        let must_wait = |state: &mut State| {
            state.next != number && state.early_bytes + report.size() > state.room
        };
        let state = self.written.wait_while(self.lock(), must_wait);
        let state = &mut *state.expect("no thread panicked");
        if state.next != number {
            state.early_bytes += report.size();
            state.early.insert(number, mem::take(report));
            return;
        }
        state.write(report);
        while let Some(early) = state.early.remove(&state.next) {
            state.early_bytes -= early.size();
            state.write(&early);
        }
        self.written.notify_all();
    }

    /// A guard that ends the program if its thread panics, as the others would wait for ever.
    pub fn watch_for_panic(&self) -> impl Drop + use<> {
        struct Watch;
        impl Drop for Watch {
            fn drop(&mut self) {
                if thread::panicking() {
                    process::exit(101);
                }
            }
        }
        Watch
    }

    pub fn finish(self) -> Summary {
        let state = self.state.into_inner().expect("no thread panicked");
        if let Some(bar) = state.bar {
            bar.finish_and_clear();
        }
        Summary { elapsed: state.start.elapsed(), ..state.summary }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no thread panicked")
    }
}

impl State {
    fn write(&mut self, report: &Report) {
        let write = || {
            if self.shares_screen {
                report.in_order().for_each(|(results, notes)| print(results, notes));
            } else {
                print(&report.out, &report.notes);
            }
        };
        match &self.bar {
            Some(bar) if !report.notes.is_empty() || io::stdout().is_terminal() => {
                bar.suspend(write)
            }
            _ => write(),
        }
        self.next += 1;
        self.summary.exit = self.summary.exit.max(report.exit);
        self.summary.records += report.records;
        self.summary.tally.merge(&report.tally);

        if self.may_show_bar && self.start.elapsed() > LONG_RUN {
            self.show_progress(report.offset);
        }
    }

    fn show_progress(&mut self, offset: u64) {
        let bar = self.bar.get_or_insert_with(|| progress_bar(self.total, self.start));
        let done = HumanCount(self.summary.records);
        bar.set_position(offset);
        bar.set_message(
            match self.total.and_then(|total| time_left(self.start.elapsed(), offset, total)) {
                Some(left) => format!("{done} done, {:#} left", HumanDuration(left)),
                None => format!("{done} done"),
            },
        );
    }
}

fn print(results: &[u8], notes: &str) {
    output::results(results);
    output::notes(notes);
}

fn progress_bar(total: Option<u64>, start: Instant) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {percent:>3}%  {msg}"),
        None => (ProgressBar::no_length(), "{spinner} {msg} in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_elapsed(start.elapsed())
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
