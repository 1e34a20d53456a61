//! The parts of a request. These are axum's extractors, but each refuses with a [`Failure`].

use std::error::Error;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{self, FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_LENGTH;
use axum::http::request::Parts;
use csp_api::game::Game;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::failure::Failure;
use crate::limits::{self, MAX_BODY};

/// How long a body may take to arrive.
const UPLOAD_TIME: Duration = Duration::from_secs(30);

/// The body as it is.
pub struct Raw(pub Bytes);

/// The body as JSON, whatever type it claims.
pub struct Body<T>(pub T);

/// The body as a game of a size that is served.
pub struct Served(pub Game);

pub struct Query<T>(pub T);

pub struct Path<T>(pub T);

impl<S: Send + Sync> FromRequest<S> for Raw {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let stated = request.headers().get(CONTENT_LENGTH);
        let stated = stated.and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
        // One that is a little too large is read first, or its sender may miss the answer.
        if stated > Some(16 * MAX_BODY as u64) {
            return Err(limits::too_large().into());
        }
        match timeout(UPLOAD_TIME, Bytes::from_request(request, state)).await {
            Ok(Ok(bytes)) => Ok(Self(bytes)),
            Ok(Err(error)) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                Err(limits::too_large().into())
            }
            Ok(Err(error)) => Err(unreadable("body", &error)),
            Err(_) => Err(Failure::new(StatusCode::REQUEST_TIMEOUT, "the body came too slowly")),
        }
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let Raw(bytes) = Raw::from_request(request, state).await?;
        let json = axum::Json::from_bytes(&bytes);
        json.map(|axum::Json(value)| Self(value)).map_err(|error| unreadable("body", &error))
    }
}

impl<S: Send + Sync> FromRequest<S> for Served {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let Body(game) = Body::from_request(request, state).await?;
        limits::game(&game)?;
        Ok(Self(game))
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        let query = extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|error| unreadable("query", &error))
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        let path = extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|error| unreadable("path", &error))
    }
}

fn unreadable(part: &str, rejection: &dyn Error) -> Failure {
    // Its source names the place and the cause, without axum's preamble.
    let cause = rejection.source().unwrap_or(rejection);
    Failure::invalid(format_args!("the request's {part} is not valid: {cause}"))
}
