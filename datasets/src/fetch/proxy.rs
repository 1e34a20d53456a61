//! The proxy settings, in the form that ureq takes.
//!
//! `Proxy::try_from_env` would ignore the scheme, and the subdomains and networks of `NO_PROXY`.

use std::net::IpAddr;

use ipnet::IpNet;
use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

use super::Error;

const INVALID: Error = Error::Setting(
    "the proxy (HTTPS_PROXY, HTTP_PROXY or ALL_PROXY) must be an http:// or https:// address",
);

/// The proxy at `url`, for requests that start at `endpoint`, with the exceptions in `no_proxy`.
pub fn build(url: &str, no_proxy: &str, endpoint: &Uri) -> Result<Option<Proxy>, Error> {
    let given = Proxy::new(url).or(Err(INVALID))?;
    let mut proxy = Proxy::builder(given.protocol()).host(given.host()).port(given.port());
    if let Some(name) = given.username() {
        proxy = proxy.username(name).password(given.password().unwrap_or_default());
    }
    let host = endpoint.host().unwrap_or_default();
    let ip = |text: &str| text.trim_matches(['[', ']']).parse::<IpAddr>().ok();
    for entry in no_proxy.split([',', ' ']).filter(|entry| !entry.is_empty()) {
        let network = entry.parse::<IpNet>().ok().or(ip(entry).map(IpNet::from));
        if let Some((network, address)) = network.zip(ip(host))
            && network.contains(&address)
        {
            proxy = proxy.no_proxy(host);
        }
        let name = entry.rsplit_once(':').map_or(entry, |(name, _port)| name);
        let name = name.trim_start_matches("*.").trim_start_matches('.');
        proxy = proxy.no_proxy(name).no_proxy(&format!(".{name}"));
    }
    let proxy = proxy.build().or(Err(INVALID))?;
    match proxy.protocol() {
        ProxyProtocol::Http | ProxyProtocol::Https => Ok(Some(proxy)),
        _ if proxy.is_no_proxy(endpoint) => Ok(None),
        _ => Err(INVALID),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn exceptions_name_domains_addresses_and_networks() {
        for (url, matching, other) in [
            ("https://cdn.hub.test", "* hub.test .HUB.test *.hub.test hub.test:443", "ub.test "),
            ("http://127.0.0.1:81", "127.0.0.1 127.0.0.1:81 127.0.0.0/8", "127.1.0.0/16"),
            ("http://[::1]", "::1 [::1] [::1]:80", "::2"),
        ] {
            let url = url.parse().unwrap();
            let is_direct =
                |entry| super::build("proxy.test", entry, &url).unwrap().unwrap().is_no_proxy(&url);
            matching.split(' ').for_each(|entry| assert!(is_direct(entry), "{entry}"));
            other.split(' ').for_each(|entry| assert!(!is_direct(entry), "{entry}"));
        }
    }
}
