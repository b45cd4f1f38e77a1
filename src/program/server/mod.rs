//! The board in the browser: a web server for its page, and an ordinary engine for each tab. See `docs/board.md`.
//!
//! It knows as little of the game as the page does. [`gate`] decides who may come in, [`assets`] are what they get,
//! and [`tab`] joins a WebSocket to an engine.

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
    /// All tabs share one copy of each table.
    tables: Tablebases,
    seats: Arc<Semaphore>,
}

/// Serves the board on this thread, for as long as the program runs.
pub(crate) fn serve(listener: TcpListener, gate: Gate, tables: Tablebases) -> io::Result<()> {
    let engines = Engines { tables, seats: Arc::new(Semaphore::new(limits::TABS)) };
    let routes = assets::routes(gate.root()).route(&format!("{}engine", gate.root()), get(open_tab));
    let router = gate.guard(routes.with_state(Arc::new(engines)));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(accept(listener, router))
}

/// In place of `axum::serve`, which limits neither the connections nor how long one may say or read nothing.
async fn accept(listener: TcpListener, router: Router) -> io::Result<()> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let room = Arc::new(Semaphore::new(limits::CONNECTIONS));
    loop {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) => {
                // Such as too many open files, which passes.
                log::error!("cannot accept a connection: {error}");
                tokio::time::sleep(limits::AFTER_FAILED_ACCEPT).await;
                continue;
            }
        };
        let Ok(place) = Arc::clone(&room).try_acquire_owned() else { continue };
        // The replies are small, and each is waited for.
        stream.set_nodelay(true).unwrap_or_else(|error| log::debug!("replies may be delayed: {error}"));
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(limits::WRITE_TIME));
        let connection = (http1::Builder::new().timer(TokioTimer::new()).header_read_timeout(limits::REQUEST_TIME))
            .max_buf_size(limits::REQUEST_BYTES)
            .serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(router.clone()))
            .with_upgrades();
        tokio::spawn(async move {
            connection.await.unwrap_or_else(|error| log::debug!("a connection failed: {error}"));
            drop(place);
        });
    }
}

async fn open_tab(State(engines): State<Arc<Engines>>, headers: HeaderMap, upgrade: WebSocketUpgrade) -> Response {
    // Every browser names the page that opens a socket, and the gate has checked the name.
    if !headers.contains_key(ORIGIN) {
        return (StatusCode::FORBIDDEN, "a socket needs an Origin").into_response();
    }
    let tables = engines.tables.clone();
    let seat = Arc::clone(&engines.seats).try_acquire_owned().ok();
    let upgrade = upgrade.max_message_size(limits::MESSAGE_BYTES).max_frame_size(limits::MESSAGE_BYTES);
    upgrade.read_buffer_size(limits::SOCKET_BUFFER_BYTES).on_upgrade(|socket| tab::converse(socket, seat, tables))
}
