//! The page's files, which are embedded.

use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, StatusCode, Uri};
use axum::response::IntoResponse;
use include_dir::{Dir, include_dir};

use crate::failure::Failure;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

pub async fn file(method: Method, uri: Uri) -> Result<impl IntoResponse, Failure> {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let file = FILES.get_file(path).filter(|_| matches!(method, Method::GET | Method::HEAD));
    let file = file.ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "there is no such route"))?;
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Ok(([(CONTENT_TYPE, kind)], file.contents()))
}
