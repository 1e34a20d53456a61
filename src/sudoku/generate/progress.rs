//! A bar for a run that makes puzzles. It shows on a terminal, once the run has become long.

use std::fmt::Display;
use std::io::{self, IsTerminal};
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
        let progress = Self(bar.with_style(style));
        if io::stderr().is_terminal() {
            let bar = progress.0.downgrade();
            thread::spawn(move || {
                thread::sleep(LONG_RUN);
                if let Some(bar) = bar.upgrade() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(TICK);
                }
            });
        }
        let result = work(&progress);
        progress.0.finish_and_clear();
        result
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
