//! Tests of the `board` subcommand that need no browser: its flags, and which HTTP requests the server accepts. The
//! page itself is tested in `tests/browser`.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::program::{command, run, tables};

struct Server {
    child: Child,
    host: String,
    /// The URL path of the page: `/`, or a path with the access token if `--listen` was given.
    root: String,
}

impl Server {
    fn start(arguments: &[&str]) -> Self {
        let mut command = command(tables());
        command.args(["board", "--no-open"]).args(arguments).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, path) = url.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { child, host: host.to_owned(), root: format!("/{path}") }
    }

    fn response(&self, path: &str, headers: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let mut response = String::new();
        stream.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn status(&self, path: &str, headers: &str) -> u16 {
        self.response(path, headers).split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn host_header(&self) -> String {
        format!("Host: {}", self.host)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn only_its_own_host_and_origin_get_the_page() {
    let server = Server::start(&["--port", "0"]);
    assert!(server.host.starts_with("127.0.0.1:") && server.root == "/");
    let own = server.host_header();
    let page = server.response("/", &own);
    assert!(page.contains("main.js") && page.contains("content-security-policy: default-src 'none';"), "{page}");
    for (headers, status) in [
        ("Host: localhost:8434".to_owned(), 200),
        (format!("{own}\r\nOrigin: http://{}", server.host), 200),
        ("Host: example.org".to_owned(), 403),
        ("Host: localhost.example.org".to_owned(), 403),
        ("Host: 192.168.1.5".to_owned(), 403),
        ("Accept: */*".to_owned(), 403),
        (format!("{own}\r\nOrigin: http://example.org"), 403),
        (format!("{own}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("{own}\r\nOrigin: null"), 403),
    ] {
        assert_eq!(server.status("/", &headers), status, "{headers}");
    }
    assert_eq!(server.status("/../Cargo.toml", &own), 404);
}

#[test]
fn listen_requires_a_new_token_on_each_run() {
    let [server, other] = [(); 2].map(|()| Server::start(&["--port", "0", "--listen", "127.0.0.1"]));
    let own = server.host_header();
    let root = &server.root;
    assert_eq!(server.status(root, "Host: 192.168.1.5:8434"), 200);
    assert_eq!(server.status(root.trim_end_matches('/'), &own), 303);
    assert_eq!(server.status(root, "Host: example.org"), 403);
    for path in ["/", "/main.js", "/engine", &other.root, &root[..root.len() - 2]] {
        assert_eq!(server.status(path, &own), 403, "{path}");
    }
}

#[test]
fn a_port_in_use_is_an_error_only_if_it_was_asked_for() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let refused = run(&["board", "--no-open", "--port", &port], "");
    assert!(refused.status == Some(1) && refused.err.contains(&format!("port {port} is in use")), "{}", refused.err);

    let [first, second] = [(); 2].map(|()| Server::start(&[]));
    assert_ne!(first.host, second.host);
}

#[test]
fn a_client_that_asks_for_pages_and_never_reads_is_disconnected() {
    let server = Server::start(&["--port", "0"]);
    let mut stream = TcpStream::connect(&server.host).unwrap();
    // A write times out only if the server never closes the connection, which is the failure that this test looks for.
    stream.set_write_timeout(Some(Duration::from_secs(60))).unwrap();
    let requests = format!("GET /page.css HTTP/1.1\r\n{}\r\n\r\n", server.host_header()).repeat(1000);
    let error = (0..10_000).find_map(|_| stream.write_all(requests.as_bytes()).err()).unwrap();
    assert!(!matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_started_outside_the_process_group_that_ctrl_c_reaches() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let [opener, pipe] = ["xdg-open", "stat"].map(|name| folder.path().join(name));
    fs::write(&opener, format!("#!/bin/sh\ncat /proc/$$/stat > '{}'\n", pipe.display())).unwrap();
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o755)).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());

    let mut board = command(tables());
    board.args(["board", "--port", "0"]).env("PATH", format!("{}:/usr/bin:/bin", folder.path().display()));
    let server =
        Server { child: board.stderr(Stdio::null()).spawn().unwrap(), host: String::new(), root: String::new() };
    let group_in =
        |stat| fs::read_to_string(stat).unwrap().rsplit(") ").next().unwrap().split(' ').nth(2).map(String::from);
    assert_ne!(group_in(pipe), group_in(format!("/proc/{}/stat", server.child.id()).into()));
}

#[test]
fn xboard_gets_a_picture_of_each_piece_with_a_dot_for_each_step() {
    let folder = tempfile::tempdir().unwrap();
    assert!(run(&["board", "--xboard-pieces", folder.path().to_str().unwrap()], "").succeeded());
    for (name, steps) in [("Commoner", 8), ("Gold", 4), ("Advisor", 4), ("Bishop", 1), ("CrownedBishop", 6)] {
        for side in ["White", "Black"] {
            let picture = std::fs::read_to_string(folder.path().join(format!("{side}{name}.svg"))).unwrap();
            assert_eq!(picture.split_once("crimson").unwrap().1.matches("<circle").count(), steps, "{side}{name}");
        }
    }
}
