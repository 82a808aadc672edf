//! `corrigo serve`: LanguageTool's HTTP API.
//!
//! A request passes `access` and waits for the one `worker`, which parses it (`request`, `marked`,
//! `language`), runs the model and makes the `response` (`underline`, `category`, `excerpt`). No
//! text is logged.

mod access;
mod category;
mod excerpt;
#[cfg(test)]
mod fuzz;
mod language;
mod marked;
mod request;
mod response;
mod underline;
mod worker;

use std::future::poll_fn;
use std::net::{IpAddr, SocketAddr};
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::body::{Body, HttpBody};
use axum::extract::{RawQuery, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router, middleware, routing::get};
use corrigo::{Options, Syntax};
use tokio::net::TcpListener;
use tower_http::cors::CorsLayer;

use self::{access::Access, worker::Worker};
use crate::{Status, input::syntax_parser, model::CorrectorArgs, output};

const MAX_BODY_BYTES: usize = 4 << 20;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 8081)]
    port: u16,
    /// The address to listen on
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    #[command(flatten)]
    access: Access,
    /// How to read markup in a request's `text`
    #[arg(long, default_value = "plain", value_parser = syntax_parser())]
    syntax: Syntax,
    #[command(flatten)]
    corrector: CorrectorArgs,
}

/// An error as LanguageTool sends it, in plain text.
#[derive(Debug)]
struct Refusal(StatusCode, String);

impl Refusal {
    fn bad_request(cause: impl ToString) -> Self {
        Self(StatusCode::BAD_REQUEST, cause.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, format!("Error: {}\n", self.1)).into_response()
    }
}

pub fn run(args: Args) -> Result<Status> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let address = SocketAddr::new(args.bind, args.port);
    let listener = runtime
        .block_on(TcpListener::bind(address))
        .with_context(|| format!("cannot listen on {address}"))?;
    let model = args.corrector.open()?;
    let worker =
        Worker::start(model.corrector()?, Options { syntax: args.syntax, ..model.options });
    let access = Arc::new(args.access.with_address(args.bind));
    let app = Router::new()
        .route("/v2/check", get(check).post(check))
        .route("/v2/languages", get(async || Json(language::list())))
        .fallback(async || Refusal(StatusCode::NOT_FOUND, "use /v2/check or /v2/languages".into()))
        .with_state(worker)
        // Only the origins that `access` lets through get as far as this layer.
        .layer(CorsLayer::very_permissive().allow_private_network(true))
        .layer(middleware::from_fn_with_state(access, access::guard));
    output::note(&format!("Listening on http://{}/v2", listener.local_addr()?));
    runtime.block_on(axum::serve(listener, app).into_future())?;
    Ok(Status::Success)
}

async fn check(
    State(worker): State<Worker>,
    RawQuery(query): RawQuery,
    body: Body,
) -> Result<impl IntoResponse, Refusal> {
    // The place in the queue is taken first, so that it also bounds the bodies in memory.
    let place = worker.reserve();
    let limit = if place.is_ok() { MAX_BODY_BYTES } else { 0 };
    let body = tokio::time::timeout(BODY_TIMEOUT, read(body, limit)).await;
    let place = place?;
    let body =
        body.map_err(|_| Refusal(StatusCode::REQUEST_TIMEOUT, "the body is late".into()))??;
    let mut form = (query.unwrap_or_default() + "&").into_bytes();
    form.extend(body);
    Ok(([(header::CONTENT_TYPE, "application/json")], place.check(form).await?))
}

/// Reads an oversized body to its end too: a client that is cut off never sees the reason.
async fn read(mut body: Body, limit: usize) -> Result<Vec<u8>, Refusal> {
    let (mut bytes, mut size) = (Vec::new(), 0);
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let data = frame.map_err(Refusal::bad_request)?.into_data().unwrap_or_default();
        size += data.len();
        if size <= limit {
            bytes.extend_from_slice(&data);
        }
    }
    if size > limit {
        let cause = format!("the request has {size} bytes, over the limit of {limit}");
        return Err(Refusal(StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    Ok(bytes)
}
