//! Keeps web pages out: by their origin, and by the Host header if they rebind a name to this machine.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, uri::Authority};
use axum::{middleware::Next, response::Response};

use super::Refusal;

const LOCAL_HOSTS: &[&str] = &["localhost", "127.0.0.1", "::1"];
const EXTENSION_SCHEMES: &[&str] = &["chrome-extension", "moz-extension", "safari-web-extension"];

#[derive(clap::Args)]
pub struct Access {
    /// Also answer to this name in the Host header; may be repeated
    #[arg(long = "allow-host", value_name = "NAME")]
    hosts: Vec<String>,
    /// Let pages of this origin call the server, as in https://example.org; may be repeated
    #[arg(long = "allow-origin", value_name = "ORIGIN")]
    origins: Vec<String>,
}

impl Access {
    pub fn with_address(mut self, address: IpAddr) -> Self {
        if !address.is_unspecified() {
            self.hosts.push(address.to_string());
        }
        self
    }

    fn admit(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        if !header("host").is_some_and(|host| self.knows_host(host)) {
            return Err("this Host is not allowed; see --allow-host");
        }
        let allowed = match header("origin") {
            Some(origin) => self.knows_origin(origin),
            // A page's images and links carry no origin, but browsers still mark them.
            None => !matches!(header("sec-fetch-site"), Some("cross-site" | "same-site")),
        };
        allowed.then_some(()).ok_or("this origin is not allowed; see --allow-origin")
    }

    fn knows_host(&self, header: &str) -> bool {
        let Ok(authority) = header.parse::<Authority>() else { return false };
        let name = authority.host().trim_matches(['[', ']']);
        let mut known = LOCAL_HOSTS.iter().copied().chain(self.hosts.iter().map(String::as_str));
        known.any(|host| host.eq_ignore_ascii_case(name) || host.eq_ignore_ascii_case(header))
    }

    fn knows_origin(&self, origin: &str) -> bool {
        origin.split_once("://").is_some_and(|(scheme, _)| EXTENSION_SCHEMES.contains(&scheme))
            || self.origins.iter().any(|it| it.trim_end_matches('/').eq_ignore_ascii_case(origin))
    }
}

pub async fn guard(
    State(access): State<Arc<Access>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    access
        .admit(request.headers())
        .map_err(|cause| Refusal(StatusCode::FORBIDDEN, cause.into()))?;
    Ok(next.run(request).await)
}
