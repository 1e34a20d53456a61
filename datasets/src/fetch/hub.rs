//! Where the hub is, and how to get to it.

use std::{env, fmt};

use super::Error;
use super::address::Address;
use super::proxies::Proxies;

const PUBLIC_HUB: &str = "https://huggingface.co";

/// An endpoint, with any token and proxy. Only [`Hub::from_env`] reads the environment.
#[derive(Clone)]
pub struct Hub {
    pub(super) endpoint: Address,
    pub(super) token: Option<String>,
    pub(super) proxies: Proxies,
}

impl Hub {
    /// The hub or mirror at `endpoint`, such as `https://huggingface.co`, with no token or proxy.
    pub fn new(endpoint: &str) -> Result<Self, Error> {
        let endpoint = Address::parse(endpoint).filter(|_| !endpoint.contains(['?', '#']));
        let endpoint = endpoint.ok_or(Error::Setting(
            "the endpoint (HF_ENDPOINT) must be an http:// or https:// address with no password or query",
        ))?;
        Ok(Self { endpoint, token: None, proxies: Proxies::default() })
    }

    /// As `HF_ENDPOINT`, `HF_TOKEN`, `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY` say.
    pub fn from_env() -> Result<Self, Error> {
        let either_case = |name: &str| variable(name).or_else(|| variable(&name.to_uppercase()));
        let proxy = |name| either_case(name).or_else(|| either_case("all_proxy"));
        let proxies = Proxies {
            http: proxy("http_proxy"),
            https: proxy("https_proxy"),
            exceptions: either_case("no_proxy").unwrap_or_default(),
        };
        let endpoint = variable("HF_ENDPOINT");
        let hub = Self { proxies, ..Self::new(endpoint.as_deref().unwrap_or(PUBLIC_HUB))? };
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
        (self.proxies.http, self.proxies.https) = (Some(url.into()), Some(url.into()));
        self
    }

    /// Goes directly to these `hosts`, listed as in `NO_PROXY`.
    #[must_use]
    pub fn no_proxy(mut self, hosts: &str) -> Self {
        self.proxies.exceptions = hosts.into();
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
        f.debug_struct("Hub").field("endpoint", self.endpoint.uri()).finish_non_exhaustive()
    }
}
