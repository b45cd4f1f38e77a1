//! Tests of `play` in a pseudo-terminal, where the line editor handles keys such as Tab and Ctrl-C.

use std::fs::{self, File};
use std::io::{BufReader, Read, Write};
use std::sync::mpsc;
use std::time::Duration;

use rustix::pty::{OpenptFlags, grantpt, ioctl_tiocgptpeer, openpt, unlockpt};

use crate::support::program::{command, tables};

/// Runs `play` and sends all `keys` in one write at the first prompt. Returns the moves in the record that `play` saves
/// when it exits.
fn play(keys: &str) -> Vec<String> {
    /// How long to wait for `play` to exit. The timeout only turns a hang into a test failure.
    const TIMEOUT: Duration = Duration::from_secs(120);
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let terminal = File::from(openpt(flags).unwrap());
    grantpt(&terminal).and_then(|()| unlockpt(&terminal)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let device = || ioctl_tiocgptpeer(&terminal, flags).unwrap();
    let record = folder.path().join("game");
    let mut child = command(tables())
        .args(["play", "--level", "20", "--seed", "1", "--record", record.to_str().unwrap()])
        .env("TERM", "xterm")
        .stdin(device())
        .stdout(device())
        .spawn()
        .unwrap();

    let mut screen = BufReader::new(terminal.try_clone().unwrap()).bytes();
    let mut shown = Vec::new();
    while !shown.ends_with(b"Your move: ") {
        shown.push(screen.next().unwrap().unwrap());
    }
    (&terminal).write_all(keys.as_bytes()).unwrap();
    let (report, closed) = mpsc::channel();
    std::thread::spawn(move || report.send(screen.map_while(Result::ok).count()));
    if closed.recv_timeout(TIMEOUT).is_err() {
        child.kill().unwrap();
    }
    assert!(child.wait().unwrap().success(), "{keys:?} did not end the game");
    let record = fs::read_to_string(record).unwrap();
    record.split_once(" moves ").unwrap().1.split_whitespace().map(String::from).collect()
}

#[test]
fn keys_sent_in_one_write_are_all_read() {
    let moves = play("1d1c\rquit\r");
    assert_eq!((moves.len(), &*moves[0]), (2, "1d1c"));
}

#[test]
fn tab_completes_arrows_recall_history_and_ctrl_c_saves_the_game() {
    const UP: &str = "\x1b[A";
    const CTRL_C: char = '\x03';
    let moves = play(&format!("2c2b\rund\t\r1d1c\r{UP}{UP}\r2d3c\r{CTRL_C}"));
    assert_eq!((moves.len(), &*moves[0]), (2, "2d3c"));
}
