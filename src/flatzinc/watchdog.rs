//! Stops a run at its time limit, on Ctrl-C, on the SIGTERM that MiniZinc sends, or when the memory
//! runs out.

use std::io::Write;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use csp::Cancel;
use csp_flatzinc::PendingAnswer;

use super::Printer;
use crate::output::{self, Exit};
use crate::{interrupt, memory};

/// How long a signalled run has to print its answer, which a full pipe could put off for ever.
const GRACE: Duration = Duration::from_secs(5);
/// How long a cancelled search has to give the answer itself.
const PATIENCE: Duration = Duration::from_millis(250);
const MEMORY_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub struct Watchdog {
    pub cancel: Cancel,
    pub answer: PendingAnswer,
    is_reading: Arc<AtomicBool>,
}

impl Watchdog {
    /// A run that does not stop by itself exits with `unknown`.
    pub fn start(deadline: Option<Instant>, printer: &Printer, unknown: Exit) -> io::Result<Self> {
        let (sender, signals) = mpsc::channel();
        interrupt::on_signal(move |_| {
            _ = sender.send(());
            thread::sleep(GRACE);
            process::exit(unknown as i32);
        })?;
        let (cancel, answer) = Default::default();
        let watchdog = Self { cancel, answer, is_reading: Arc::new(AtomicBool::new(true)) };
        let (shared, mut printer) = (watchdog.clone(), printer.clone());
        thread::Builder::new().spawn(move || {
            wait(deadline, &signals);
            shared.cancel.cancel();
            if !shared.is_reading.load(SeqCst) && !memory::has_run_out() {
                thread::sleep(PATIENCE);
            }
            shared.answer.end_with(|text| {
                _ = printer.flush();
                output::results(text);
                process::exit(unknown as i32);
            });
        })?;
        Ok(watchdog)
    }

    pub fn reading_is_done(&self) {
        self.is_reading.store(false, SeqCst);
    }
}

/// Returns when the run must end. The engine watches the memory too, but not within one step.
fn wait(deadline: Option<Instant>, signals: &mpsc::Receiver<()>) {
    let time_left = || deadline.map_or(Duration::MAX, |end| end - Instant::now());
    let mut at_first = None;
    while signals.recv_timeout(time_left().min(MEMORY_INTERVAL)).is_err()
        && !time_left().is_zero()
        && !memory::has_run_out()
    {
        // Where allocations never fail, the system kills a process that takes all there is.
        if csp::free_memory().is_some_and(|free| free < *at_first.get_or_insert(free) / 32) {
            return memory::report();
        }
    }
}
