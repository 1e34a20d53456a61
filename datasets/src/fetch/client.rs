//! The hub's protocol: its addresses, headers and refusals. ureq follows the redirects.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use ureq::config::RedirectAuthHeaders;
use ureq::http::{Method, Request, Response, Uri};
use ureq::tls::TlsConfig;
use ureq::{Agent, Body, ResponseExt};

use super::retry::Failure;
use super::version::{Commit, Content, Revision};
use super::{Error, Hub, REPOSITORY, Split, proxy};

const MAX_REDIRECTS: u32 = 10;

pub fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

/// The scheme, host and port. Messages show no more, as the rest may be a signed link.
fn origin(uri: &Uri) -> String {
    let (scheme, host) = (uri.scheme_str().unwrap_or_default(), uri.host().unwrap_or_default());
    let port = uri.port_u16().unwrap_or(if scheme == "https" { 443 } else { 80 });
    format!("{scheme}://{}:{port}", host.to_ascii_lowercase())
}

pub struct Client<'a> {
    hub: &'a Hub,
    agent: Agent,
}

impl<'a> Client<'a> {
    pub fn new(hub: &'a Hub, stall: Duration) -> Result<Self, Error> {
        let proxy = match &hub.proxy {
            Some(url) => proxy::build(url, &hub.no_proxy, &hub.endpoint)?,
            None => None,
        };
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is light to build")]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .user_agent(concat!("csp/", env!("CARGO_PKG_VERSION")))
            // Sizes and ranges count the stored bytes, so they must not be compressed.
            .accept_encoding("identity")
            .proxy(proxy)
            .https_only(hub.endpoint.scheme_str() == Some("https"))
            // `SameHost` would pass the token on to another port.
            .redirect_auth_headers(RedirectAuthHeaders::Never)
            .max_redirects_will_error(false)
            .http_status_as_error(false)
            .max_idle_connections(0)
            .timeout_resolve(Some(stall))
            .timeout_connect(Some(stall))
            .timeout_per_read(Some(stall))
            .timeout_per_write(Some(stall));
        Ok(Self { hub, agent: config.build().new_agent() })
    }

    /// The commit that `revision` is now, and what `split` holds in it.
    pub fn describe(
        &self,
        revision: &Revision,
        split: Split,
    ) -> Result<(Commit, Content), Failure> {
        // An LFS file is described on the redirect to its store, whose own ETag is no hash of it.
        // ureq shows only the last response, so each round allows one more redirect.
        let (mut commit, mut etag, mut size) = (None, None, None);
        for redirects in 0..=MAX_REDIRECTS {
            let response = self.resolve(&Method::HEAD, revision, split, 0, redirects)?;
            let read = |name| header(&response, name).map(String::from);
            commit = commit.or(read("x-repo-commit"));
            etag = etag.or(read("x-linked-etag"));
            size = size.or(read("x-linked-size"));
            let is_described = commit.is_some() && etag.is_some() && size.is_some();
            if response.status().is_redirection() && !is_described {
                continue;
            }
            let lacks = |what| Error::Protocol(format!("{split} came with no valid {what}"));
            let commit = commit.as_deref().and_then(Commit::parse);
            let commit =
                commit.ok_or_else(|| lacks("commit; is the endpoint (HF_ENDPOINT) a hub?"))?;
            let size = size.or(read("content-length")).and_then(|size| size.parse().ok());
            let size = size.ok_or_else(|| lacks("size"))?;
            let content = etag.or(read("etag")).and_then(|etag| Content::parse(&etag, size));
            return Ok((commit, content.ok_or_else(|| lacks("hash"))?));
        }
        Err(too_many_redirects())
    }

    /// Asks for `split` from byte `start`. Each call begins at the hub, as signed links expire.
    pub fn get(
        &self,
        revision: &Revision,
        split: Split,
        start: u64,
    ) -> Result<Response<Body>, Failure> {
        let response = self.resolve(&Method::GET, revision, split, start, MAX_REDIRECTS)?;
        if response.status().is_redirection() { Err(too_many_redirects()) } else { Ok(response) }
    }

    fn resolve(
        &self,
        method: &Method,
        revision: &Revision,
        split: Split,
        start: u64,
        redirects: u32,
    ) -> Result<Response<Body>, Failure> {
        let (endpoint, name) = (self.hub.endpoint.to_string(), revision.encoded());
        let endpoint = endpoint.trim_end_matches('/');
        let uri = format!("{endpoint}/datasets/{REPOSITORY}/resolve/{name}/{split}").parse();
        let uri = uri.or(Err(Error::Setting("the revision is too long")))?;
        let response = self.send(method, &uri, start, redirects)?;
        match response.status().as_u16() {
            200 | 206 | 301..=303 | 307 | 308 => Ok(response),
            416 if start > 0 => Ok(response),
            _ => Err(self.refusal(&response, revision, split)),
        }
    }

    fn is_hub(&self, uri: &Uri) -> bool {
        origin(uri) == origin(&self.hub.endpoint)
    }

    /// Sends a request to `uri`, which is on the hub, and follows up to so many `redirects`.
    fn send(
        &self,
        method: &Method,
        uri: &Uri,
        start: u64,
        redirects: u32,
    ) -> Result<Response<Body>, Failure> {
        let mut request = Request::builder().method(method).uri(uri);
        if let Some(token) = &self.hub.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        if start > 0 {
            request = request.header("range", format!("bytes={start}-"));
        }
        let request = request.body(()).expect("the address and the token were checked");
        let request = self.agent.configure_request(request).max_redirects(redirects).build();
        let response = self.agent.run(request).map_err(|error| self.failure(error, redirects))?;
        // A redirect within the hub drops the token too, and a private file is then refused.
        let (last, is_refused) =
            (response.get_uri(), matches!(response.status().as_u16(), 401 | 403 | 404));
        if is_refused && redirects > 0 && last != uri && self.is_hub(last) {
            return self.send(method, last, start, redirects - 1);
        }
        Ok(response)
    }

    fn failure(&self, error: ureq::Error, redirects: u32) -> Failure {
        use ureq::Error::{BadUri, Http, Io, Protocol, RequireHttpsOnly, Rustls, Timeout};
        let cause = |what: &dyn ToString| {
            let hub = &self.hub.endpoint;
            let store = if redirects > 0 { " or its file store" } else { "" };
            let is_proxied = self.agent.config().proxy().is_some_and(|it| !it.is_no_proxy(hub));
            let route = if is_proxied { " through the proxy" } else { "" };
            format!("{}{store}{route}: {}", origin(hub), self.redact(&what.to_string()))
        };
        match error {
            Timeout(_) => Failure::transient(cause(&"no answer in time")),
            // A bad certificate, which waiting does not mend.
            Rustls(error) => Error::Unavailable(cause(&error)).into(),
            Io(error) if error.kind() == ErrorKind::InvalidData => {
                Error::Unavailable(cause(&error)).into()
            }
            Io(error) => Failure::transient(cause(&error)),
            // The text of these may hold a signed link.
            Protocol(_) => Failure::transient(cause(&"an invalid response or redirect")),
            BadUri(_) | Http(_) | RequireHttpsOnly(_) => Error::Protocol(
                "it redirects to an address that is invalid or not encrypted".into(),
            )
            .into(),
            error => Failure::transient(cause(&error)),
        }
    }

    fn refusal(&self, response: &Response<Body>, revision: &Revision, split: Split) -> Failure {
        let mut answer = format!("{} answered {}", origin(response.get_uri()), response.status());
        if let Some(message) = header(response, "x-error-message") {
            answer = format!("{answer}: {}", self.redact(message));
        }
        Failure::Permanent(match (response.status().as_u16(), header(response, "x-error-code")) {
            (408 | 429 | 500.., _) => {
                return Failure::Transient { cause: answer, retry_after: retry_after(response) };
            }
            (_, Some("GatedRepo")) => Error::Gated,
            (_, Some("RevisionNotFound")) => Error::NoRevision(revision.name()),
            (_, Some("EntryNotFound")) => Error::NoFile { split, revision: revision.name() },
            (_, Some("RepoNotFound")) => Error::NoRepository(answer),
            // Stores differ in how they refuse an expired link. The next attempt gets a new one.
            _ if !self.is_hub(response.get_uri()) => return Failure::transient(answer),
            (401 | 403, _) => Error::Denied { answer, has_token: self.hub.token.is_some() },
            (404, _) => Error::NoRepository(answer),
            _ => Error::Protocol(answer),
        })
    }

    /// A server may quote the token back.
    fn redact(&self, text: &str) -> String {
        self.hub.token.as_ref().map_or_else(|| text.into(), |token| text.replace(token, "***"))
    }
}

fn too_many_redirects() -> Failure {
    Error::Protocol(format!("it redirects more than {MAX_REDIRECTS} times")).into()
}

/// The longer of the waits in `Retry-After` and `RateLimit`.
fn retry_after(response: &Response<Body>) -> Duration {
    let seconds = |text: &str| text.parse().ok().map(Duration::from_secs);
    let until = |date| httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).ok();
    let after = header(response, "retry-after").and_then(|text| seconds(text).or(until(text)));

    // Every answer has `"resolvers";r=REMAINING;t=SECONDS`, so only a spent quota means a wait.
    let reset = |quota: &str| {
        let field = |name| quota.split(';').find_map(|field| field.trim().strip_prefix(name));
        seconds(field("t=").filter(|_| field("r=").is_none_or(|left| left == "0"))?)
    };
    let quotas = header(response, "ratelimit").unwrap_or_default().split(',');
    quotas.filter_map(reset).chain(after).max().unwrap_or_default()
}
