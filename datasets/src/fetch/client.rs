//! The hub's protocol: its addresses, redirects, headers and refusals.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use ureq::http::{Method, Request, Response};
use ureq::tls::TlsConfig;
use ureq::{Agent, Body};

use super::address::Address;
use super::retry::{self, Failure};
use super::version::{Commit, Content, Revision};
use super::{Error, Hub, REPOSITORY, Split};

const MOST_REDIRECTS: usize = 10;

pub fn header<'a, B>(response: &'a Response<B>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

pub struct Client<'a> {
    hub: &'a Hub,
    stall: Duration,
}

impl<'a> Client<'a> {
    pub fn new(hub: &'a Hub, stall: Duration) -> Self {
        Self { hub, stall }
    }

    /// The commit that `revision` is now, and what `split` holds in it.
    pub fn describe(
        &self,
        revision: &Revision,
        split: Split,
    ) -> Result<(Commit, Content), Failure> {
        let (mut commit, mut etag, mut size) = (None, None, None);
        // An LFS file is described on the redirect to its store, whose own ETag is no hash of it.
        let is_described = |response: &Response<Body>| {
            let read = |name| header(response, name).map(String::from);
            commit = commit.take().or(read("x-repo-commit"));
            etag = etag.take().or(read("x-linked-etag"));
            size = size.take().or(read("x-linked-size"));
            commit.is_some() && etag.is_some() && size.is_some()
        };
        let last = self.walk(&Method::HEAD, revision, split, 0, is_described)?;

        let lacks = |what| Error::Protocol(format!("{split} came with no valid {what}"));
        let commit = commit.as_deref().and_then(Commit::parse);
        let commit = commit.ok_or_else(|| lacks("commit; is the endpoint (HF_ENDPOINT) a hub?"))?;
        let size = size.as_deref().or(header(&last, "content-length"));
        let size = size.and_then(|size| size.parse().ok()).ok_or_else(|| lacks("size"))?;
        let etag = etag.as_deref().or(header(&last, "etag"));
        let content = etag.and_then(|etag| Content::parse(etag, size));
        Ok((commit, content.ok_or_else(|| lacks("hash"))?))
    }

    /// Asks for `split` from byte `start`. Each call begins at the hub, as signed links expire.
    pub fn get(
        &self,
        revision: &Revision,
        split: Split,
        start: u64,
    ) -> Result<Response<Body>, Failure> {
        self.walk(&Method::GET, revision, split, start, |_| false)
    }

    /// Follows redirects to the end, or to an answer that `is_enough`.
    fn walk(
        &self,
        method: &Method,
        revision: &Revision,
        split: Split,
        start: u64,
        mut is_enough: impl FnMut(&Response<Body>) -> bool,
    ) -> Result<Response<Body>, Failure> {
        let path = format!("datasets/{REPOSITORY}/resolve/{}/{split}", revision.encoded());
        let address = self.hub.endpoint.below(&path);
        let mut address = address.ok_or(Error::Setting("the revision is too long"))?;
        for _ in 0..=MOST_REDIRECTS {
            let response = self.send(method, &address, start)?;
            let is_redirect = match response.status().as_u16() {
                200 | 206 => false,
                416 if start > 0 => false,
                301..=303 | 307 | 308 => true,
                _ => return Err(self.refusal(&response, &address, revision, split)),
            };
            if is_enough(&response) || !is_redirect {
                return Ok(response);
            }
            let next = header(&response, "location").and_then(|location| address.follow(location));
            let cause = "it redirects to an address that is invalid or not encrypted";
            address = next.ok_or_else(|| Error::Protocol(cause.into()))?;
        }
        Err(Error::Protocol(format!("it redirects more than {MOST_REDIRECTS} times")).into())
    }

    fn is_hub(&self, address: &Address) -> bool {
        address.origin() == self.hub.endpoint.origin()
    }

    /// One request. Redirects are left to the caller: each hop has its own token and proxy.
    fn send(
        &self,
        method: &Method,
        address: &Address,
        start: u64,
    ) -> Result<Response<Body>, Failure> {
        // Sizes and ranges count the stored bytes, so they must not be compressed.
        let mut request = Request::builder()
            .method(method)
            .uri(address.uri())
            .header("accept-encoding", "identity");
        if let Some(token) = self.hub.token.as_ref().filter(|_| self.is_hub(address)) {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        if start > 0 {
            request = request.header("range", format!("bytes={start}-"));
        }
        let request = request.body(()).expect("the address and the token were checked");

        let proxy = self.hub.proxies.choose(address)?;
        let route = if proxy.is_some() { " through the proxy" } else { "" };
        self.agent(proxy).run(request).map_err(|error| {
            let cause = |what: &dyn ToString| {
                format!("{}{route}: {}", address.origin(), self.redact(&what.to_string()))
            };
            match error {
                ureq::Error::Timeout(_) => Failure::passing(cause(&"no answer in time")),
                // A bad certificate, which waiting does not mend.
                ureq::Error::Rustls(error) => Error::Unavailable(cause(&error)).into(),
                ureq::Error::Io(error) if error.kind() == ErrorKind::InvalidData => {
                    Error::Unavailable(cause(&error)).into()
                }
                ureq::Error::Io(error) => Failure::passing(cause(&error)),
                error => Failure::passing(cause(&error)),
            }
        })
    }

    fn agent(&self, proxy: Option<ureq::Proxy>) -> Agent {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is light to build")]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .user_agent(concat!("csp/", env!("CARGO_PKG_VERSION")))
            .proxy(proxy)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_resolve(Some(self.stall))
            .timeout_connect(Some(self.stall))
            .timeout_per_read(Some(self.stall))
            .timeout_per_write(Some(self.stall))
            .build()
            .new_agent()
    }

    fn refusal(
        &self,
        response: &Response<Body>,
        address: &Address,
        revision: &Revision,
        split: Split,
    ) -> Failure {
        let mut answer = format!("{} answered {}", address.origin(), response.status());
        if let Some(message) = header(response, "x-error-message") {
            answer = format!("{answer}: {}", self.redact(message));
        }
        Failure::Lasting(match (response.status().as_u16(), header(response, "x-error-code")) {
            (408 | 429 | 500.., _) => {
                return Failure::Passing { cause: answer, asked: retry::asked_wait(response) };
            }
            (_, Some("GatedRepo")) => Error::Gated,
            (_, Some("RevisionNotFound")) => Error::NoRevision(revision.name()),
            (_, Some("EntryNotFound")) => Error::NoFile { split, revision: revision.name() },
            (_, Some("RepoNotFound")) => Error::NoRepository(answer),
            // Stores differ in how they refuse an expired link. The next attempt gets a new one.
            _ if !self.is_hub(address) => return Failure::passing(answer),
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
