//! Writes reports in the order of their chunks, and shows the progress.
//!
//! A report that is early waits here. Once the room for those is taken, its thread waits too,
//! which keeps memory flat behind a slow record or a slow consumer.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{mem, process, thread};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::{Report, Summary, Tally};
use crate::input::Input;
use crate::output::{self, Exit};

/// A run that is shorter shows no progress bar.
const LONG_RUN: Duration = Duration::from_millis(500);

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
            state.next != number && state.early_bytes + size(report) > state.room
        };
        let state = self.written.wait_while(self.lock(), must_wait);
        let state = &mut *state.expect("no thread panicked");
        if state.next != number {
            state.early_bytes += size(report);
            state.early.insert(number, mem::take(report));
            return;
        }
        state.write(report);
        while let Some(early) = state.early.remove(&state.next) {
            state.early_bytes -= size(&early);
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
            output::results(&report.out);
            output::notes(&report.notes);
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
            let bar =
                self.bar.get_or_insert_with(|| progress_bar(self.total, report.offset, self.start));
            bar.set_position(report.offset);
            bar.set_message(HumanCount(self.summary.records).to_string());
        }
    }
}

fn size(report: &Report) -> usize {
    size_of::<Report>() + report.out.capacity() + report.notes.capacity()
}

fn progress_bar(total: Option<u64>, offset: u64, start: Instant) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{wide_bar} {percent:>3}%  {msg} done, {eta} left")
        }
        None => (ProgressBar::no_length(), "{spinner} {msg} done in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = bar.with_style(style).with_position(offset).with_elapsed(start.elapsed());
    bar.reset_eta();
    bar
}
