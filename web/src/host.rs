//! Which host names the server answers to.
//!
//! A site can point its own name at 127.0.0.1, and its pages then count as the server's own (DNS
//! rebinding). Only the `Host` header gives that away.

use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::HOST;
use axum::http::uri::Authority;
use axum::middleware::{self, Next};
use axum::response::Response;

use crate::failure::Failure;

/// A host's name or address, such as `sudoku.example.org`, or `*` for every host.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Host(String);

/// Text that is not a [`Host`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected * or a host with no scheme or port, such as sudoku.example.org")]
#[non_exhaustive]
pub struct ParseHostError;

impl FromStr for Host {
    type Err = ParseHostError;

    fn from_str(text: &str) -> Result<Self, ParseHostError> {
        let authority: Authority = text.trim().parse().map_err(|_| ParseHostError)?;
        let name = authority.host();
        let is_plain = name == authority.as_str() && (name == "*" || !name.contains('*'));
        is_plain.then(|| Self::of(&authority)).ok_or(ParseHostError)
    }
}

impl Host {
    fn of(authority: &Authority) -> Self {
        Self(authority.host().trim_end_matches('.').to_ascii_lowercase())
    }

    /// Names under `localhost` are kept for loopback (RFC 6761).
    fn is_loopback(&self) -> bool {
        self.0.rsplit('.').next() == Some("localhost")
            || self.0.trim_matches(['[', ']']).parse().is_ok_and(is_loopback)
    }
}

fn is_loopback(address: IpAddr) -> bool {
    address.to_canonical().is_loopback()
}

/// `router`, for a server at `address`, closed to every host but loopback and the `allowed`.
pub(crate) fn guard(router: Router, address: IpAddr, allowed: &[Host]) -> Router {
    if answers_to_any(address, allowed) {
        return router;
    }
    router.layer(middleware::from_fn_with_state(Arc::from(allowed), refuse_others))
}

/// A server that other machines can reach does not know its names unless it is told.
fn answers_to_any(address: IpAddr, allowed: &[Host]) -> bool {
    allowed.iter().any(|Host(name)| name == "*") || allowed.is_empty() && !is_loopback(address)
}

async fn refuse_others(
    State(allowed): State<Arc<[Host]>>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    // Every browser sends the header.
    for header in request.headers().get_all(HOST) {
        let authority = Authority::try_from(header.as_bytes());
        let host = Host::of(&authority.map_err(|_| Failure::invalid("the Host is not valid"))?);
        if !host.is_loopback() && !allowed.contains(&host) {
            let cause = format!(
                "this server does not answer to the host {}: use localhost, \
                 or name that host with --allow-host",
                host.0
            );
            return Err(Failure::new(StatusCode::FORBIDDEN, cause));
        }
    }
    Ok(next.run(request).await)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_server_beyond_loopback_answers_to_any_host_by_default() {
        for (address, is_open) in [
            ("127.0.0.1", false),
            ("::1", false),
            ("::ffff:127.0.0.1", false),
            ("0.0.0.0", true),
            ("::", true),
            ("192.0.2.1", true),
        ] {
            let address = address.parse().unwrap();
            assert_eq!(answers_to_any(address, &[]), is_open, "{address}");
            assert!(!answers_to_any(address, &["a.example".parse().unwrap()]));
        }
    }
}
