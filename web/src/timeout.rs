//! Another status for running out of time, for clients that ask.
//!
//! A browser takes a 408 on a reused connection to mean that the connection had gone stale, and
//! sends the request again on each one that it has open. Each try then takes the whole time limit.

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;

/// A preference, as in RFC 7240.
const PREFERENCE: &str = "timeout-status=504";

pub async fn as_preferred(request: Request, next: Next) -> Response {
    let lists = request.headers().get_all("prefer").iter().filter_map(|list| list.to_str().ok());
    let is_asked = lists.flat_map(|list| list.split(',')).any(|it| it.trim() == PREFERENCE);
    let mut response = next.run(request).await;
    if is_asked && response.status() == StatusCode::REQUEST_TIMEOUT {
        *response.status_mut() = StatusCode::GATEWAY_TIMEOUT;
        response.headers_mut().insert("preference-applied", HeaderValue::from_static(PREFERENCE));
    }
    response
}
