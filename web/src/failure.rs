//! Errors, as a status and a sentence.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

/// Why a request has no answer.
#[derive(Debug, Serialize, ToSchema)]
pub struct Failure {
    #[serde(skip)]
    status: StatusCode,
    /// The cause, as a sentence for people.
    detail: String,
}

impl Failure {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        Self { status, detail: sentence(cause) }
    }

    /// The request makes no sense.
    pub fn invalid(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    /// The request makes sense, but the answer is no.
    pub fn unfit(cause: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }

    pub fn out_of_time() -> Self {
        Self::new(StatusCode::REQUEST_TIMEOUT, "time ran out before the answer was known")
    }

    /// The fault is ours.
    pub fn fault(cause: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }

    /// The same failure, of one `part` of the request.
    pub fn at(self, part: impl Display) -> Self {
        let mut cause = self.detail;
        if let Some(first) = cause.get_mut(..1) {
            first.make_ascii_lowercase();
        }
        Self::new(self.status, format_args!("{part}: {cause}"))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let retry =
            (self.status == StatusCode::SERVICE_UNAVAILABLE).then_some([(RETRY_AFTER, "1")]);
        (self.status, retry, Json(self)).into_response()
    }
}

/// `words` with a capital and a full stop.
pub fn sentence(words: impl Display) -> String {
    let mut text = words.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if !text.ends_with(['.', '?']) {
        text.push('.');
    }
    text
}
