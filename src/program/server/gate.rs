//! Who may come in, and what their browser may then do.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{self, HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};

/// The page runs its own scripts, talks to its own server, and stands in no other page's frame.
const HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    // Another release may serve the same address tomorrow.
    (header::CACHE_CONTROL, "no-cache"),
];

pub(crate) struct Gate {
    /// The path that every address begins with. It holds the token, if there is one.
    root: String,
}

impl Gate {
    /// For a server that only this machine can reach.
    pub(crate) fn for_loopback() -> Self {
        Self { root: "/".to_owned() }
    }

    /// Lets in only those who know a new random token.
    pub(crate) fn with_token() -> Self {
        /// Without the letters that are mistaken for each other, since someone may have to type it on a tablet.
        const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
        let token = rand::random::<[u8; 20]>().map(|byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()]));
        Self { root: format!("/{}/", String::from_iter(token)) }
    }

    pub(crate) fn root(&self) -> &str {
        &self.root
    }

    /// `router`, behind this gate.
    pub(super) fn guard(self, router: Router) -> Router {
        let not_found = || async { (StatusCode::NOT_FOUND, "there is no such page") };
        router.fallback(not_found).layer(middleware::from_fn_with_state(Arc::new(self), pass))
    }

    fn objection(&self, request: &Request) -> Option<&'static str> {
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

    /// A domain name is never ours: another site could point its own at this machine, and so pass for the page.
    fn is_own_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let address = authority.host().trim_matches(['[', ']']).parse::<IpAddr>();
        !host.contains('@')
            && (authority.host().eq_ignore_ascii_case("localhost")
                || address.is_ok_and(|address| address.is_loopback() || self.root != "/"))
    }

    /// It takes the same time however much of the token is right.
    fn has_token(&self, path: &str) -> bool {
        let token = self.root.trim_end_matches('/');
        path.len() >= token.len() && path.bytes().zip(token.bytes()).fold(0, |wrong, (a, b)| wrong | (a ^ b)) == 0
    }
}

async fn pass(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let mut response = match gate.objection(&request) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        // The page's own addresses are relative, so they need the last slash.
        None if request.uri().path() == gate.root.trim_end_matches('/') => Redirect::to(&gate.root).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
