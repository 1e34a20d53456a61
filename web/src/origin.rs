//! Which sites' pages may call the API.
//!
//! CORS alone would only hide the answer from another site, after the work was done. So a request
//! that a browser sends on behalf of one is refused.

use std::str::FromStr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{HOST, ORIGIN, RETRY_AFTER};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::Response;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use crate::failure::Failure;

/// A site, such as `https://example.org` or `http://localhost:5173`, or `*` for every site.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin(String);

/// Text that is not an [`Origin`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected * or a scheme and a host with no path, such as https://example.org")]
#[non_exhaustive]
pub struct ParseOriginError;

/// Writes it as browsers do: in lower case, with no last slash and no default port.
impl FromStr for Origin {
    type Err = ParseOriginError;

    fn from_str(text: &str) -> Result<Self, ParseOriginError> {
        let text = text.trim().to_ascii_lowercase();
        if text == "*" {
            return Ok(Self(text));
        }
        let uri: Uri = text.parse().map_err(|_| ParseOriginError)?;
        let (scheme, host) = uri.scheme_str().zip(uri.host()).ok_or(ParseOriginError)?;
        let port = uri.port_u16().map(|port| format!(":{port}")).unwrap_or_default();
        if text.trim_end_matches('/') != format!("{scheme}://{host}{port}") || host.contains('*') {
            return Err(ParseOriginError);
        }
        let is_default = matches!((scheme, &*port), ("http", ":80") | ("https", ":443"));
        Ok(Self(format!("{scheme}://{host}{}", if is_default { "" } else { &port })))
    }
}

type Allowed = Arc<[Origin]>;

/// `router`, closed to every other site but the `allowed`.
pub(crate) fn guard(router: Router, allowed: &[Origin]) -> Router {
    let allowed = Allowed::from(allowed);
    let listed = Arc::clone(&allowed);
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(move |origin, _| is_among(origin, &listed)))
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([RETRY_AFTER]);
    let router = if allowed.is_empty() { router } else { router.layer(cors) };
    router.layer(middleware::from_fn_with_state(allowed, refuse_others))
}

async fn refuse_others(
    State(allowed): State<Allowed>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let headers = request.headers();
    let is_allowed = headers.get(ORIGIN).is_some_and(|origin| is_among(origin, &allowed));
    // Any site may link to the page.
    if request.uri().path().starts_with("/api/") && is_foreign(headers) && !is_allowed {
        return Err(Failure::new(StatusCode::FORBIDDEN, "pages of that origin are not allowed"));
    }
    Ok(next.run(request).await)
}

/// Browsers say so outright to secure sites and to loopback, and otherwise name the origin.
fn is_foreign(headers: &HeaderMap) -> bool {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    if text("sec-fetch-mode") == Some("navigate") && text("sec-fetch-dest") == Some("document") {
        return headers.contains_key(ORIGIN);
    }
    match (text("sec-fetch-site"), text(ORIGIN.as_str())) {
        (Some(site), _) => !matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            origin.split_once("://").map(|(_, host)| host) != text(HOST.as_str())
        }
        (None, None) => false,
    }
}

fn is_among(origin: &HeaderValue, allowed: &[Origin]) -> bool {
    allowed.iter().any(|Origin(own)| own == "*" || origin == own)
}
