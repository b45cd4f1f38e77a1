//! Access control: checks the `Host`, `Origin` and token of each request, and adds security headers to each response.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{self, HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};

/// The headers added to every response. They let the page load resources only from this server and connect only to
/// this server, and they forbid other sites to embed it in a frame.
const HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    // Browsers must not reuse cached files, because a newer release may be serving the same URLs.
    (header::CACHE_CONTROL, "no-cache"),
];

/// The server's access control: decides which HTTP requests are accepted.
pub(crate) struct Gate {
    /// The path prefix of every URL: `/TOKEN/` if a token is required, and otherwise `/`.
    root: String,
}

impl Gate {
    /// Returns a gate that requires no token, for a server that only this machine can reach.
    pub(crate) fn for_loopback() -> Self {
        Self { root: "/".to_owned() }
    }

    /// Returns a gate that accepts only URLs whose path starts with a newly generated random token.
    pub(crate) fn with_token() -> Self {
        /// The token's alphabet. It omits the easily confused `l`, `1`, `o` and `0`, because someone may have to type
        /// the token on a tablet.
        const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
        let token = rand::random::<[u8; 20]>().map(|byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()]));
        Self { root: format!("/{}/", String::from_iter(token)) }
    }

    pub(crate) fn root(&self) -> &str {
        &self.root
    }

    /// Wraps `router` in middleware that passes every request through this gate.
    pub(super) fn guard(self, router: Router) -> Router {
        let not_found = || async { (StatusCode::NOT_FOUND, "there is no such page") };
        router.fallback(not_found).layer(middleware::from_fn_with_state(Arc::new(self), check_request))
    }

    /// Returns the reason for refusing `request`, or `None` if the request is allowed.
    fn refusal_reason(&self, request: &Request) -> Option<&'static str> {
        let host = request.headers().get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let is_foreign = |origin: &HeaderValue| origin.as_bytes().strip_prefix(b"http://") != Some(host.as_bytes());
        if !self.is_own_host(host) {
            Some("open the board by the address that the program printed")
        } else if request.headers().get_all(ORIGIN).iter().any(is_foreign) {
            Some("another site may not use the board")
        } else if !self.has_token(request.uri().path()) {
            Some("this address is wrong or old: open the one that the program printed")
        } else {
            None
        }
    }

    /// Returns whether the `Host` header is acceptable: `localhost`, a loopback address, or any IP address if a token
    /// is required. Other domain names are refused, because another site could point its domain at this machine and
    /// then act as our page (DNS rebinding).
    fn is_own_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let address = authority.host().trim_matches(['[', ']']).parse::<IpAddr>();
        !host.contains('@')
            && (authority.host().eq_ignore_ascii_case("localhost")
                || address.is_ok_and(|address| address.is_loopback() || self.root != "/"))
    }

    /// Returns whether `path` starts with the token. The comparison takes constant time, so timing does not reveal how
    /// much of a guess was right.
    fn has_token(&self, path: &str) -> bool {
        let token = self.root.trim_end_matches('/');
        path.len() >= token.len() && path.bytes().zip(token.bytes()).fold(0, |wrong, (a, b)| wrong | (a ^ b)) == 0
    }
}

async fn check_request(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let mut response = match gate.refusal_reason(&request) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        // Add the missing trailing slash, which the page's relative URLs need in order to resolve correctly.
        None if request.uri().path() == gate.root.trim_end_matches('/') => Redirect::to(&gate.root).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
