//! An HTTP or HTTPS address.

use iri_string::types::{UriReferenceStr, UriStr};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use ureq::http::Uri;

/// What servers leave raw in a `Location`, though a URI cannot hold it.
const RAW: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// It has a host and no credentials. Its query may be a signature, so only its origin is shown.
#[derive(Clone)]
pub struct Address(Uri);

impl Address {
    pub fn parse(text: &str) -> Option<Self> {
        let uri: Uri = text.parse().ok()?;
        let (authority, host) = (uri.authority()?.as_str(), uri.host()?);
        let has_sound_port = authority == host || uri.port_u16().is_some();
        let is_web = matches!(uri.scheme_str(), Some("http" | "https"));
        (is_web && has_sound_port && !host.is_empty() && !authority.contains('@'))
            .then_some(Self(uri))
    }

    /// Where a redirect from here leads, unless that is no address or gives up encryption.
    pub fn follow(&self, location: &str) -> Option<Self> {
        let (base, location) = (self.0.to_string(), utf8_percent_encode(location, RAW).to_string());
        let base = UriStr::new(&base).ok()?.to_absolute();
        let next = UriReferenceStr::new(&location).ok()?.resolve_against(base).to_string();
        Self::parse(&next).filter(|next| next.is_secure() || !self.is_secure())
    }

    /// This address with `path`, already encoded, after its own.
    pub fn below(&self, path: &str) -> Option<Self> {
        Self::parse(&format!("{}/{path}", self.0.to_string().trim_end_matches('/')))
    }

    pub fn uri(&self) -> &Uri {
        &self.0
    }

    pub fn is_secure(&self) -> bool {
        self.0.scheme_str() == Some("https")
    }

    pub fn host(&self) -> String {
        self.0.host().unwrap_or_default().to_ascii_lowercase()
    }

    pub fn port(&self) -> u16 {
        self.0.port_u16().unwrap_or(if self.is_secure() { 443 } else { 80 })
    }

    /// The scheme, host and port, which together decide who may see the token.
    pub fn origin(&self) -> String {
        format!("{}://{}:{}", self.0.scheme_str().unwrap_or_default(), self.host(), self.port())
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn redirects_resolve_and_keep_their_encryption() {
        let base = Address::parse("https://hub.test/a/b?q").unwrap();
        let follow = |location| base.follow(location).map(|next| next.uri().to_string());
        assert_eq!(follow("../c d?x=%2F").unwrap(), "https://hub.test/c%20d?x=%2F");
        assert_eq!(follow("//cdn.test/c").unwrap(), "https://cdn.test/c");
        for refused in ["http://hub.test/a", "file:///a", "https://hub.test@cdn.test/"] {
            assert_eq!(follow(refused), None);
        }
    }

    #[test]
    fn an_origin_is_scheme_host_and_port() {
        let origin = |text| Address::parse(text).unwrap().origin();
        assert_eq!(origin("https://hub.test"), origin("https://HUB.test:443/a"));
        for other in ["http://hub.test:443", "https://hub.test:444", "https://cdn.hub.test"] {
            assert_ne!(origin("https://hub.test"), origin(other));
        }
    }
}
