//! When to try again, and after how long.

use std::thread;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};

use super::{Error, Event};

const MAX_BACK_OFF: Duration = Duration::from_secs(60);
/// Twice the hub's window for rate limits. A longer wait is for the user to decide on.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(600);

/// Why one attempt failed.
pub enum Failure {
    /// Another may succeed, after any wait that the server asked for.
    Transient {
        cause: String,
        retry_after: Duration,
    },
    Permanent(Error),
}

impl Failure {
    pub fn transient(cause: impl Into<String>) -> Self {
        Self::Transient { cause: cause.into(), retry_after: Duration::ZERO }
    }

    /// The cause, if the hub was unavailable and did not refuse the request.
    pub fn outage(&self) -> Option<&str> {
        match self {
            Self::Transient { cause, .. } | Self::Permanent(Error::Unavailable(cause)) => {
                Some(cause)
            }
            Self::Permanent(_) => None,
        }
    }

    /// Sleeps until the next attempt is due, or gives up.
    pub fn wait(
        self,
        backoff: &mut ExponentialBackoff,
        tell: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let (cause, retry_after) = match self {
            Self::Transient { cause, retry_after } => (cause, retry_after),
            Self::Permanent(error) => return Err(error),
        };
        if retry_after > MAX_RETRY_AFTER {
            let seconds = retry_after.as_secs();
            return Err(Error::Unavailable(format!("{cause}; try again in {seconds} s")));
        }
        let Some(wait) = backoff.next() else { return Err(Error::Unavailable(cause)) };
        let wait = wait.max(retry_after);
        tell(Event::Retrying { cause, wait });
        thread::sleep(wait);
        Ok(())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Permanent(error)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RetryPolicy {
    pub retries: u32,
    pub back_off: Duration,
}

impl RetryPolicy {
    pub fn backoff(self) -> ExponentialBackoff {
        ExponentialBuilder::new()
            .with_min_delay(self.back_off)
            .with_max_delay(MAX_BACK_OFF.max(self.back_off))
            .with_max_times(self.retries as usize)
            .build()
    }

    /// backon's own blocking loop cannot lengthen a wait to what the server asks.
    pub fn retry<T>(
        self,
        mut attempt: impl FnMut() -> Result<T, Failure>,
        tell: &mut dyn FnMut(Event),
    ) -> Result<T, Error> {
        let mut backoff = self.backoff();
        loop {
            match attempt() {
                Ok(done) => return Ok(done),
                Err(failure) => failure.wait(&mut backoff, tell)?,
            }
        }
    }
}
