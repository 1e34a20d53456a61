//! Stops a run at its time limit, on Ctrl-C, or on the SIGTERM that MiniZinc sends.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};
use std::{io, process, thread};

use csp::Cancel;
use csp_flatzinc::Status;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::output::{self, Exit};

const TICK: Duration = Duration::from_millis(10);

/// How long a signalled run has to print its answer, which a full pipe could put off for ever.
const GRACE: Duration = Duration::from_secs(5);

pub struct Watchdog {
    /// Whoever clears this gives the answer: the search, or the watchdog if it comes first.
    is_reading: Arc<AtomicBool>,
}

impl Watchdog {
    /// A search is stopped through `cancel`. A run that is still reading exits with `unknown`.
    pub fn start(deadline: Option<Instant>, cancel: &Cancel, unknown: Exit) -> io::Result<Self> {
        let signalled = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        let watchdog = Self { is_reading: Arc::new(AtomicBool::new(true)) };
        let (is_reading, cancel) = (Arc::clone(&watchdog.is_reading), cancel.clone());
        let wait_for_signal = move |deadline: Option<Instant>| {
            while !signalled.load(SeqCst) && deadline.is_none_or(|end| Instant::now() < end) {
                thread::sleep(TICK);
            }
        };
        thread::Builder::new().spawn(move || {
            wait_for_signal(deadline);
            cancel.cancel();
            if is_reading.swap(false, SeqCst) {
                output::results(Status::Unknown.line().as_bytes());
            } else {
                wait_for_signal(None);
                thread::sleep(GRACE);
            }
            process::exit(unknown as i32);
        })?;
        Ok(watchdog)
    }

    /// Never returns if the watchdog is already ending the run.
    pub fn reading_is_done(self) {
        while !self.is_reading.swap(false, SeqCst) {
            thread::park();
        }
    }
}
