//! The web server behind `zlapmy-lwa board`. It serves the page, and runs one engine for each browser tab. See
//! `docs/web.md`.
//!
//! The server contains no game logic. [`gate`] checks whether a request is allowed, [`assets`] serves the page's files,
//! and [`tab`] connects a WebSocket to an engine.

mod assets;
mod gate;
mod limits;
mod tab;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::header::ORIGIN;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutWriter;

pub(crate) use self::gate::Gate;
use crate::tablebase::Tablebases;

struct Engines {
    /// All tabs share one copy of each tablebase.
    tables: Tablebases,
    /// Limits the number of open tabs: each running engine holds one permit.
    tab_permits: Arc<Semaphore>,
}

/// Runs the web server on this thread, for as long as the program runs.
pub(crate) fn serve(listener: TcpListener, gate: Gate, tables: Tablebases) -> io::Result<()> {
    let engines = Engines { tables, tab_permits: Arc::new(Semaphore::new(limits::MAX_TABS)) };
    let routes = assets::routes(gate.root()).route(&format!("{}engine", gate.root()), get(open_tab));
    let router = gate.guard(routes.with_state(Arc::new(engines)));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(accept(listener, router))
}

/// Accepts and serves connections forever. It replaces `axum::serve`, which has neither a limit on the number of
/// connections nor timeouts for a client that stops sending or reading.
async fn accept(listener: TcpListener, router: Router) -> io::Result<()> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let connection_permits = Arc::new(Semaphore::new(limits::MAX_CONNECTIONS));
    loop {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) => {
                // Errors such as "too many open files" are temporary, so wait and try again.
                log::error!("cannot accept a connection: {error}");
                tokio::time::sleep(limits::ACCEPT_RETRY_DELAY).await;
                continue;
            }
        };
        let Ok(permit) = Arc::clone(&connection_permits).try_acquire_owned() else { continue };
        // Send small packets immediately: the engine's replies are short, and the page waits for each of them.
        stream.set_nodelay(true).unwrap_or_else(|error| log::debug!("replies may be delayed: {error}"));
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(limits::WRITE_TIMEOUT));
        let connection = (http1::Builder::new().timer(TokioTimer::new()).header_read_timeout(limits::REQUEST_TIMEOUT))
            .max_buf_size(limits::MAX_REQUEST_BYTES)
            .serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(router.clone()))
            .with_upgrades();
        tokio::spawn(async move {
            connection.await.unwrap_or_else(|error| log::debug!("a connection failed: {error}"));
            drop(permit);
        });
    }
}

async fn open_tab(State(engines): State<Arc<Engines>>, headers: HeaderMap, upgrade: WebSocketUpgrade) -> Response {
    // Browsers always send `Origin` when they open a WebSocket. `Gate` has checked the header's value if it is present,
    // so only a missing header remains to be refused here.
    if !headers.contains_key(ORIGIN) {
        return (StatusCode::FORBIDDEN, "a socket needs an Origin").into_response();
    }
    let tables = engines.tables.clone();
    let permit = Arc::clone(&engines.tab_permits).try_acquire_owned().ok();
    let upgrade = upgrade.max_message_size(limits::MAX_MESSAGE_BYTES).max_frame_size(limits::MAX_MESSAGE_BYTES);
    upgrade.read_buffer_size(limits::SOCKET_BUFFER_BYTES).on_upgrade(|socket| tab::run_engine(socket, permit, tables))
}
