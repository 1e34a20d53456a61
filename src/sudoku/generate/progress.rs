//! A bar for a run that makes puzzles. It shows on a terminal, once the run has become long.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::batch::LONG_RUN;
use crate::output;

const TICK: Duration = Duration::from_millis(200);

pub struct Progress(ProgressBar);

impl Progress {
    /// Runs `work`, which makes `total` things, if that is known.
    /// The clock keeps going while none is found.
    pub fn during<T>(total: Option<u64>, work: impl FnOnce(&Self) -> T) -> T {
        let template = match total {
            Some(_) => "{wide_bar} {human_pos} of {human_len} in {elapsed}",
            None => "{spinner} {human_pos} found in {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        let progress = &Self(bar.with_style(style));
        if !io::stderr().is_terminal() {
            return work(progress);
        }
        thread::scope(|scope| {
            let (_working, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let lasts = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
                if lasts(LONG_RUN) {
                    progress.0.set_draw_target(ProgressDrawTarget::stderr());
                    while lasts(TICK) {
                        progress.0.tick();
                    }
                    progress.0.finish_and_clear();
                }
            });
            work(progress)
        })
    }

    /// Counts one more thing as made.
    pub fn advance(&self) {
        self.0.inc(1);
    }

    /// Runs `write` with the bar off the screen.
    pub fn aside(&self, write: impl FnOnce()) {
        self.0.suspend(write);
    }

    pub fn note(&self, message: impl Display) {
        self.aside(|| output::note(message));
    }
}
