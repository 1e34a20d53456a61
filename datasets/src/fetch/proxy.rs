//! Which proxy serves an address.
//!
//! ureq's own choice ignores the scheme, and the subdomains, ports and networks of `NO_PROXY`.

use std::net::IpAddr;

use ipnet::IpNet;
use ureq::{Proxy, ProxyProtocol};

use super::Error;
use super::address::Address;

/// Kept as text, so that a proxy which is never needed cannot cause an error.
#[derive(Clone, Default)]
pub struct Proxies {
    pub http: Option<String>,
    pub https: Option<String>,
    pub exceptions: String,
}

impl Proxies {
    pub fn choose(&self, address: &Address) -> Result<Option<Proxy>, Error> {
        let url = if address.is_secure() { &self.https } else { &self.http };
        let is_direct = self.exceptions.split([',', ' ']).any(|entry| covers(entry, address));
        let Some(url) = url.as_ref().filter(|_| !is_direct) else { return Ok(None) };
        match Proxy::new(url) {
            Ok(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => {
                Ok(Some(proxy))
            }
            _ => Err(Error::Setting(
                "the proxy (HTTPS_PROXY, HTTP_PROXY or ALL_PROXY) must be an http:// or https:// address",
            )),
        }
    }
}

fn covers(entry: &str, address: &Address) -> bool {
    let (entry, host) = (entry.to_ascii_lowercase(), address.host());
    let name = entry.strip_suffix(&format!(":{}", address.port())).unwrap_or(&entry);
    let ip = |text: &str| text.trim_matches(['[', ']']).parse::<IpAddr>().ok();
    let is_covered = match ip(&host) {
        Some(host) => {
            ip(name) == Some(host) || name.parse::<IpNet>().is_ok_and(|net| net.contains(&host))
        }
        None => {
            let domain = name.trim_start_matches(['*', '.']);
            !domain.is_empty() && (host == domain || host.ends_with(&format!(".{domain}")))
        }
    };
    is_covered || entry == "*"
}

#[cfg(test)]
mod tests {
    use super::{Address, covers};

    #[test]
    fn exceptions_name_domains_ports_and_networks() {
        for (url, matching, other) in [
            (
                "https://cdn.hub.test",
                "* hub.test .HUB.test *.hub.test hub.test:443",
                "ub.test hub.test:80 ",
            ),
            ("http://127.0.0.1:81", "127.0.0.1 127.0.0.1:81 127.0.0.0/8", "0.1 127.1.0.0/16"),
            ("http://[::1]", "::1 [::1] [::1]:80", "::2"),
        ] {
            let address = Address::parse(url).unwrap();
            matching.split(' ').for_each(|entry| assert!(covers(entry, &address), "{entry}"));
            other.split(' ').for_each(|entry| assert!(!covers(entry, &address), "{entry}"));
        }
    }
}
