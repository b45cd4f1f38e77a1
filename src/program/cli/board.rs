//! The `board` subcommand: serves our web page from a local HTTP server and opens it in the browser.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, UdpSocket};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::common::{LanguageArg, print_to_stderr};
use crate::engine::drawing::xboard_pieces;
use crate::engine::words::Words;
use crate::program::server::{self, Gate};
use crate::tablebase::Tablebases;

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa board
  zlapmy-lwa board --listen 0.0.0.0          for a tablet on the same network
  zlapmy-lwa board --xboard-pieces animals   then: xboard -pieceImageDirectory animals -trueColors true …";

/// The port that is tried first. A browser keeps separate storage for each port, so users find their saved games only
/// if the port is the same on every run.
const DEFAULT_PORT: u16 = 8434;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The port to listen on; 0 picks any free port [default: 8434, or the next free port]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Listen on this IP address (0.0.0.0 for all), and protect the page with a random token in its URL [default: this
    /// machine only]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    listen: Option<IpAddr>,
    /// Print the page's URL without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Write piece images for the XBoard GUI into this folder, and exit
    #[arg(long, value_name = "DIR", conflicts_with_all = ["port", "listen"])]
    xboard_pieces: Option<PathBuf>,
    #[command(flatten)]
    language: LanguageArg,
}

fn parse_address(text: &str) -> Result<IpAddr> {
    let text = if text.eq_ignore_ascii_case("localhost") { "127.0.0.1" } else { text.trim_matches(['[', ']']) };
    text.parse().ok().context("expected an IP address such as 0.0.0.0 or 192.168.1.5; the port goes in --port")
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    if let Some(folder) = &args.xboard_pieces {
        return write_pieces(folder).with_context(|| format!("cannot write into '{}'", folder.display()));
    }
    let words = args.language.words();
    let listener = listen(args.listen.unwrap_or(Ipv4Addr::LOCALHOST.into()), args.port, words)?;
    let gate = if args.listen.is_some() { Gate::with_token() } else { Gate::for_loopback() };
    let LanguageArg { lang, squares } = args.language;
    let choices = [lang.map(|it| format!("lang={}", it.code())), squares.map(|it| format!("squares={it}"))];
    let query = Vec::from_iter(choices.into_iter().flatten()).join("&");
    let separator = if query.is_empty() { "" } else { "?" };
    let url = format!("http://{}{}{separator}{query}", reachable_address(listener.local_addr()?), gate.root());
    writeln!(out, "{url}").and_then(|()| out.flush())?;
    print_to_stderr(&words.board_is_open());
    // The browser is started detached, so that the Ctrl-C that stops the server does not close the browser too.
    if !args.no_open && open::that_detached(url).is_err() {
        print_to_stderr(&words.board_no_browser());
    }
    Ok(server::serve(listener, gate, Tablebases::new())?)
}

fn write_pieces(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    xboard_pieces().try_for_each(|(name, picture)| std::fs::write(folder.join(name), picture))
}

/// Binds to `port`. If `port` is `None`, tries [`DEFAULT_PORT`], then the ports just above it, then any free port.
fn listen(address: IpAddr, port: Option<u16>, words: Words) -> Result<TcpListener> {
    const PORTS_TO_TRY: u16 = 20;
    let ports =
        port.map_or_else(|| (DEFAULT_PORT..DEFAULT_PORT + PORTS_TO_TRY).chain([0]).collect(), |port| vec![port]);
    let listener = match TcpListener::bind(&*Vec::from_iter(ports.iter().map(|&port| SocketAddr::new(address, port)))) {
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
            bail!("port {} is in use: close the program that has it, or name another with --port", ports[0])
        }
        bound => bound.with_context(|| format!("cannot listen on {}", SocketAddr::new(address, ports[0])))?,
    };
    if port.is_none() && listener.local_addr()?.port() != DEFAULT_PORT {
        print_to_stderr(&words.board_other_port(&DEFAULT_PORT.to_string()));
    }
    Ok(listener)
}

/// Returns the address to put in the page's URL for a server that listens on `bound`. A wildcard such as 0.0.0.0 is
/// replaced by this machine's address on its default network route, or by localhost if there is no route.
fn reachable_address(bound: SocketAddr) -> SocketAddr {
    /// An address outside this machine, from a range that is reserved for documentation. Connecting a UDP socket to it
    /// sends nothing, and only makes the system choose the local address that it would send from.
    const REMOTE_ADDRESS: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);
    if !bound.ip().is_unspecified() {
        return bound;
    }
    let routed = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))
        .and_then(|socket| socket.connect(REMOTE_ADDRESS).and(socket.local_addr()));
    SocketAddr::new(routed.map_or(Ipv4Addr::LOCALHOST.into(), |routed| routed.ip()), bound.port())
}
