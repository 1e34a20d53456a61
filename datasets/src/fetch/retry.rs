//! When to try again, and after how long.

use std::thread;
use std::time::{Duration, SystemTime};

use ureq::http::Response;

use super::client::header;
use super::{Error, Event};

const LONGEST_BACK_OFF: Duration = Duration::from_secs(60);
/// Twice the hub's window for rate limits. A longer wait is for the user to decide on.
const LONGEST_ASKED_WAIT: Duration = Duration::from_secs(600);

/// Why one attempt failed.
pub enum Failure {
    /// Another may succeed, after the wait that the server `asked` for.
    Passing {
        cause: String,
        asked: Option<Duration>,
    },
    Lasting(Error),
}

impl Failure {
    pub fn passing(cause: impl Into<String>) -> Self {
        Self::Passing { cause: cause.into(), asked: None }
    }

    /// The cause, if the hub gave no verdict on the request.
    pub fn outage(&self) -> Option<&str> {
        match self {
            Self::Passing { cause, .. } | Self::Lasting(Error::Unavailable(cause)) => Some(cause),
            Self::Lasting(_) => None,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Lasting(error)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub retries: u32,
    pub back_off: Duration,
}

impl Patience {
    pub fn insist<T>(
        self,
        mut attempt: impl FnMut() -> Result<T, Failure>,
        tell: &mut dyn FnMut(Event),
    ) -> Result<T, Error> {
        let mut retried = 0;
        loop {
            match attempt() {
                Ok(done) => return Ok(done),
                Err(failure) => self.wait(failure, retried, tell)?,
            }
            retried += 1;
        }
    }

    /// Sleeps until the next attempt is due, or gives up.
    pub fn wait(
        self,
        failure: Failure,
        retried: u32,
        tell: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let (cause, asked) = match failure {
            Failure::Passing { cause, asked } => (cause, asked.unwrap_or_default()),
            Failure::Lasting(error) => return Err(error),
        };
        if asked > LONGEST_ASKED_WAIT {
            let seconds = asked.as_secs();
            return Err(Error::Unavailable(format!("{cause}; try again in {seconds} s")));
        }
        if retried >= self.retries {
            return Err(Error::Unavailable(cause));
        }
        let doubled = self.back_off.saturating_mul(2u32.saturating_pow(retried));
        let wait = doubled.min(LONGEST_BACK_OFF.max(self.back_off)).max(asked);
        tell(Event::Retrying { cause, wait });
        thread::sleep(wait);
        Ok(())
    }
}

/// The longer of the waits in `Retry-After` and `RateLimit`.
pub fn asked_wait<B>(response: &Response<B>) -> Option<Duration> {
    let seconds = |text: &str| text.parse().ok().map(Duration::from_secs);
    let until = |date| httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).ok();
    let after = header(response, "retry-after").and_then(|text| seconds(text).or(until(text)));

    // Every answer has `"resolvers";r=REMAINING;t=SECONDS`, so only a spent quota means a wait.
    let reset = |quota: &str| {
        let field = |name| quota.split(';').find_map(|field| field.trim().strip_prefix(name));
        seconds(field("t=").filter(|_| field("r=").is_none_or(|left| left == "0"))?)
    };
    let quotas = header(response, "ratelimit").unwrap_or_default().split(',');
    quotas.filter_map(reset).chain(after).max()
}
