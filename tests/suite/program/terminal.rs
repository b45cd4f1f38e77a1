//! `play` at a terminal, where a line editor reads the keys.

use std::fs::{self, File};
use std::io::{BufReader, Read, Write};
use std::sync::mpsc;
use std::time::Duration;

use rustix::pty::{OpenptFlags, grantpt, ioctl_tiocgptpeer, openpt, unlockpt};

use crate::support::program::{command, tables};

/// Sends all `keys` at once when `play` first asks for a move, and returns the moves that it has recorded on leaving.
fn play(keys: &str) -> Vec<String> {
    /// Only ends a test that hangs.
    const PATIENCE: Duration = Duration::from_secs(120);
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
    if closed.recv_timeout(PATIENCE).is_err() {
        child.kill().unwrap();
    }
    assert!(child.wait().unwrap().success(), "{keys:?} did not end the game");
    let record = fs::read_to_string(record).unwrap();
    record.split_once(" moves ").unwrap().1.split_whitespace().map(String::from).collect()
}

#[test]
fn keys_that_arrive_together_are_all_read() {
    let moves = play("1d1c\rquit\r");
    assert_eq!((moves.len(), &*moves[0]), (2, "1d1c"));
}

#[test]
fn tab_completes_the_arrows_recall_and_ctrl_c_keeps_the_game() {
    const UP: &str = "\x1b[A";
    const CTRL_C: char = '\x03';
    let moves = play(&format!("2c2b\rund\t\r1d1c\r{UP}{UP}\r2d3c\r{CTRL_C}"));
    assert_eq!((moves.len(), &*moves[0]), (2, "2d3c"));
}
