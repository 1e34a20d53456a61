//! Stops a run at its time limit, on Ctrl-C, or on the SIGTERM that MiniZinc sends.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use csp::Cancel;
use csp_flatzinc::Status;

use crate::interrupt;
use crate::output::{self, Exit};

/// How long a signalled run has to print its answer, which a full pipe could put off for ever.
const GRACE: Duration = Duration::from_secs(5);

pub struct Watchdog {
    /// Whoever clears this gives the answer: the search, or the watchdog if it comes first.
    is_reading: Arc<AtomicBool>,
}

impl Watchdog {
    /// A search is stopped through `cancel`. A run that is still reading exits with `unknown`.
    pub fn start(deadline: Option<Instant>, cancel: &Cancel, unknown: Exit) -> io::Result<Self> {
        let (sender, signals) = mpsc::channel();
        interrupt::on_signal(move |signal| _ = sender.send(signal))?;
        let watchdog = Self { is_reading: Arc::new(AtomicBool::new(true)) };
        let (is_reading, cancel) = (Arc::clone(&watchdog.is_reading), cancel.clone());
        thread::Builder::new().spawn(move || {
            let time_left =
                deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
            let is_signalled = signals.recv_timeout(time_left).is_ok();
            cancel.cancel();
            if is_reading.swap(false, SeqCst) {
                output::results(Status::Unknown.line().as_bytes());
            } else {
                if !is_signalled {
                    _ = signals.recv();
                }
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
