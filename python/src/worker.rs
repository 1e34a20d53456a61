//! Work runs on a thread of its own, so that the caller can release the GIL and still hear Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use csp::Cancel;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// How often a waiting caller looks for a signal.
const POLL: Duration = Duration::from_millis(20);

/// As much as a main thread has.
const STACK: usize = 8 << 20;

/// The first exception that a model's Python functions raised. No answer after it can be trusted.
pub type Failure = Arc<OnceLock<PyErr>>;

/// What can end a piece of work early.
#[derive(Clone, Default)]
pub struct Stop {
    pub cancel: Cancel,
    /// `None` if the work calls no Python function.
    pub failure: Option<Failure>,
}

/// A thread that sends values of type `T`.
pub struct Worker<T> {
    sent: Mutex<Receiver<T>>,
    pub stop: Stop,
}

impl<T: Send + 'static> Worker<T> {
    pub fn spawn(stop: Stop, work: impl FnOnce(Sender<T>) + Send + 'static) -> PyResult<Self> {
        let (sender, receiver) = mpsc::channel();
        let calls_python = stop.failure.is_some();
        thread::Builder::new().stack_size(STACK).spawn(move || {
            if calls_python {
                // This keeps one thread state for all the calls, which would each make their own.
                Python::try_attach(|py| py.detach(|| work(sender)));
            } else {
                work(sender);
            }
        })?;
        Ok(Self { sent: Mutex::new(receiver), stop })
    }

    /// Waits a short while for the next value. An exception cancels the work, and does not wait for
    /// it to end.
    pub fn poll(&self, py: Python<'_>) -> PyResult<Option<T>> {
        let received = py.detach(|| self.sent.lock().expect("it cannot panic").recv_timeout(POLL));
        self.check(py)?;
        match received {
            Ok(value) => Ok(Some(value)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(_) => Err(PyRuntimeError::new_err("the solver panicked, which is a bug")),
        }
    }

    /// The values that have been sent, without waiting for more.
    pub fn drain(&self) -> Vec<T> {
        self.sent.try_lock().map_or(Vec::new(), |sent| sent.try_iter().collect())
    }

    /// Raises what a signal's handler or one of the model's functions has.
    pub fn check(&self, py: Python<'_>) -> PyResult<()> {
        let raised = self.stop.failure.as_ref().and_then(|failure| failure.get());
        let failure = || raised.map_or(Ok(()), |error| Err(error.clone_ref(py)));
        py.check_signals().and_then(|()| failure()).inspect_err(|_| self.stop.cancel.cancel())
    }
}

/// Runs `work`, which heeds `stop`, to its end.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    stop: Stop,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let worker = Worker::spawn(stop, |answer| drop(answer.send(work())))?;
    loop {
        if let Some(answer) = worker.poll(py)? {
            return Ok(answer);
        }
    }
}

/// A time limit in seconds, which infinity lifts.
pub fn time_limit(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    match seconds {
        None => Ok(None),
        Some(seconds @ 0.0..) => Ok(Duration::try_from_secs_f64(seconds).ok()),
        Some(other) => Err(PyValueError::new_err(format!("time_limit cannot be {other}"))),
    }
}
