//! The threads that solve, and the bounded queue for them.
//!
//! A request waits for a worker only while the queue moves. Its work ends at the time limit, or as
//! soon as its future is dropped, which is how a client's leaving shows.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use csp::{Cancel, Deadline};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, SemaphorePermit, oneshot, watch};
use tokio::time::{Instant, timeout_at};

use crate::failure::Failure;

/// The longest wait for a worker.
const PATIENCE: Duration = Duration::from_secs(1);

/// How a route gets at the workers.
pub type Shared = State<Arc<Workers>>;

pub struct Workers {
    time_limit: Duration,
    /// A permit for each request that may be at work or waiting.
    places: Semaphore,
    /// A permit for each of `Roster::idle`. They are granted in order of arrival.
    turns: Semaphore,
    roster: Mutex<Roster>,
    is_closed: watch::Sender<bool>,
}

struct Roster {
    /// A worker is a pool of one thread, so that a library's parallel loops stay on it.
    idle: Vec<Arc<ThreadPool>>,
    /// When a worker last took up a request, or finished one.
    moved: Instant,
}

impl Workers {
    pub fn new(threads: usize, queue: usize, time_limit: Duration) -> io::Result<Self> {
        let worker = |_| ThreadPoolBuilder::new().num_threads(1).build().map(Arc::new);
        let idle = (0..threads).map(worker).collect::<Result<_, _>>().map_err(io::Error::other)?;
        Ok(Self {
            time_limit,
            places: Semaphore::new(threads.saturating_add(queue).min(Semaphore::MAX_PERMITS)),
            turns: Semaphore::new(threads),
            roster: Mutex::new(Roster { idle, moved: Instant::now() }),
            is_closed: watch::Sender::new(false),
        })
    }

    /// Does `work` on a worker, and writes its answer out there too, as that can be long.
    pub async fn run<T: IntoResponse>(
        self: Arc<Self>,
        work: impl FnOnce(&Deadline) -> Result<T, csp_api::Error> + Send + 'static,
    ) -> Response {
        let work = Box::new(move |deadline: &Deadline| {
            work(deadline).map_err(Failure::from).into_response()
        });
        let mut closing = self.is_closed.subscribe();
        tokio::select! {
            answer = self.hand_over(work) => answer.into_response(),
            _ = closing.wait_for(|&is_closed| is_closed) => unavailable("the server is shutting down").into_response(),
        }
    }

    /// Refuses all work, even that in hand.
    pub fn close(&self) {
        self.is_closed.send_replace(true);
    }

    async fn hand_over(
        self: &Arc<Self>,
        work: Box<dyn FnOnce(&Deadline) -> Response + Send>,
    ) -> Result<Response, Failure> {
        let busy = || unavailable("the server is busy; try again in a moment");
        let _place = self.places.try_acquire().map_err(|_| busy())?;
        self.turn().await.ok_or_else(busy)?.forget();
        let worker = self.roster().take();

        let leaving = CancelOnDrop(Cancel::new());
        let deadline = Deadline::after(self.time_limit).cancel_on(&leaving.0);
        let (send, answer) = oneshot::channel();
        let (workers, own) = (Arc::clone(self), Arc::clone(&worker));
        worker.spawn(move || {
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(&deadline)));
            // Only now is it free, even if its client left long ago.
            workers.roster().put_back(own);
            workers.turns.add_permits(1);
            _ = send.send(outcome.ok());
        });
        answer.await.ok().flatten().ok_or_else(|| Failure::fault("the solver failed"))
    }

    /// A free worker's permit. If slow requests have held them all for long, there is no wait.
    async fn turn(&self) -> Option<SemaphorePermit<'_>> {
        if let Ok(turn) = self.turns.try_acquire() {
            return Some(turn);
        }
        let end = self.roster().moved + PATIENCE;
        timeout_at(end, self.turns.acquire()).await.ok()?.ok()
    }

    fn roster(&self) -> MutexGuard<'_, Roster> {
        self.roster.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Roster {
    fn take(&mut self) -> Arc<ThreadPool> {
        self.moved = Instant::now();
        self.idle.pop().expect("each turn stands for an idle worker")
    }

    fn put_back(&mut self, worker: Arc<ThreadPool>) {
        self.moved = Instant::now();
        self.idle.push(worker);
    }
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn unavailable(cause: &str) -> Failure {
    Failure::new(StatusCode::SERVICE_UNAVAILABLE, cause)
}
