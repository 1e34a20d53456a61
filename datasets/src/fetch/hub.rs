//! Where the hub is, and how to get to it.

use std::{env, fmt};

use ureq::http::Uri;

use super::Error;

const PUBLIC_HUB: &str = "https://huggingface.co";

/// An endpoint, with any token and proxy. Only [`Hub::from_env`] reads the environment.
#[derive(Clone)]
pub struct Hub {
    pub(super) endpoint: Uri,
    pub(super) token: Option<String>,
    pub(super) proxy: Option<String>,
    pub(super) no_proxy: String,
}

impl Hub {
    /// The hub or mirror at `endpoint`, such as `https://huggingface.co`, with no token or proxy.
    pub fn new(endpoint: &str) -> Result<Self, Error> {
        let is_valid = |uri: &Uri| {
            let has_port = uri.authority().map(|it| it.as_str()) != uri.host();
            matches!(uri.scheme_str(), Some("http" | "https"))
                && uri.host().is_some_and(|host| !host.is_empty())
                && has_port == uri.port_u16().is_some()
                && !endpoint.contains(['?', '#', '@'])
        };
        let endpoint = endpoint.parse().ok().filter(is_valid);
        let endpoint = endpoint.ok_or(Error::Setting(
            "the endpoint (HF_ENDPOINT) must be an http:// or https:// address with no password or query",
        ))?;
        Ok(Self { endpoint, token: None, proxy: None, no_proxy: String::new() })
    }

    /// As `HF_ENDPOINT`, `HF_TOKEN`, `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY` say.
    pub fn from_env() -> Result<Self, Error> {
        let either_case = |name: &str| variable(name).or_else(|| variable(&name.to_uppercase()));
        let mut hub = Self::new(variable("HF_ENDPOINT").as_deref().unwrap_or(PUBLIC_HUB))?;
        let scheme = hub.endpoint.scheme_str().unwrap_or_default();
        hub.proxy = either_case(&format!("{scheme}_proxy")).or_else(|| either_case("all_proxy"));
        hub.no_proxy = either_case("no_proxy").unwrap_or_default();
        hub.token(&variable("HF_TOKEN").unwrap_or_default())
    }

    /// Sends `token` to the endpoint's scheme, host and port, and nowhere else. Empty means none.
    pub fn token(mut self, token: &str) -> Result<Self, Error> {
        let token = token.trim();
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::Setting("the token (HF_TOKEN) must be ASCII with no spaces"));
        }
        self.token = (!token.is_empty()).then(|| token.into());
        Ok(self)
    }

    /// Tunnels through the proxy at `url`, such as `http://user:password@host:3128`.
    #[must_use]
    pub fn proxy(mut self, url: &str) -> Self {
        self.proxy = Some(url.into());
        self
    }

    /// Goes directly to these `hosts`, listed as in `NO_PROXY`.
    #[must_use]
    pub fn no_proxy(mut self, hosts: &str) -> Self {
        self.no_proxy = hosts.into();
        self
    }
}

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name)?.to_string_lossy().trim().to_owned();
    (!value.is_empty()).then_some(value)
}

/// Leaves out the token and the proxy's password.
impl fmt::Debug for Hub {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hub").field("endpoint", &self.endpoint).finish_non_exhaustive()
    }
}
