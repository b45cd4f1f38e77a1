//! `play` never loses a game's record, and goes on from one.

use std::fs;
use std::path::Path;

use crate::support::program::{Run, run};

fn play(flags: &[&str], typed: &str) -> Run {
    run(&[&["play", "--seed", "1"], flags].concat(), typed)
}

fn last_line(run: &Run) -> &str {
    run.out.lines().last().unwrap()
}

/// The number of plies in each game of the file.
fn games_in(path: &Path) -> Vec<usize> {
    let run = run(&["analyze", "--to", "usi", path.to_str().unwrap()], "");
    assert!(run.succeeded(), "{run:?}");
    run.after("position startpos moves ").iter().map(|moves| moves.split(' ').count()).collect()
}

#[test]
fn a_game_is_added_in_the_encoding_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.txt");
    let text = "\u{feff}2c2b 2a2b 1d1c".encode_utf16();
    let [little, big] = [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| Vec::from_iter(text.clone().flat_map(bytes)));
    for before in [&little[..], &big, b"2c2b 2a2b 1d1c"] {
        fs::write(&path, before).unwrap();
        assert!(play(&["--record", path.to_str().unwrap()], "1d1c\n").succeeded());
        assert_eq!(games_in(&path), [3, 2]);
    }
    fs::write(&path, b"PK\x03\x04").unwrap();
    let refused = play(&["--record", path.to_str().unwrap()], "1d1c\n");
    assert!(refused.out.is_empty() && refused.err.contains("games are added only to text"), "{refused:?}");
}

#[test]
fn a_start_keeps_its_move_number() {
    let played = play(&["--sfen", "gl1/1e1/3/ELG b Cc 17"], "1d1c\n");
    assert!(last_line(&played).starts_with("position sfen gl1/1e1/3/ELG b Cc 17 moves 1d1c "), "{played:?}");
}

#[test]
fn a_resumed_game_keeps_its_moves_side_level_and_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("games.txt").display().to_string();
    play(&["--record", path], "2c2b\n");
    let left = play(&["--record", path, "--second", "--level", "7", "--variant", "dobutsu"], "3a3b\n");
    let resumed = play(&["--resume", path], "");
    assert!(
        resumed.out.contains("Level 7") && resumed.out.contains("dobutsu\n# First: zlapmy-lwa level 7"),
        "{resumed:?}"
    );
    assert_eq!(last_line(&resumed), last_line(&left));

    fs::write(path, "[White \"Ala\"]\n1. Cxb3").unwrap();
    assert!(play(&["--resume", path], "1a2b\n").out.contains("You: 1a2b"));
    for (text, cause) in [("2c2b 2a2c", "the last game, line 1: ply 2"), ("", "no game found")] {
        fs::write(path, text).unwrap();
        let refused = play(&["--resume", path], "");
        assert!(refused.status == Some(1) && refused.err.contains(cause), "{refused:?}");
    }
}

#[cfg(target_os = "linux")]
mod unix {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::support::program::{command, run_in, tables};

    /// A start whose table is built at once, in a cache where a rescued game can be found.
    const SMALL: [&str; 3] = ["play", "--sfen", "gl1/3/3/1LG b - 1"];

    fn rescued(cache: &Path) -> Vec<String> {
        let paths = cache.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths
            .filter(|path| path.extension().is_some_and(|end| end == "txt"))
            .map(|path| fs::read_to_string(path).unwrap())
            .collect()
    }

    /// Tests that run under `nohup` would hand its deafness down, and wait for ever.
    fn hearing_hang_ups(command: &mut Command) -> &mut Command {
        // SAFETY: `signal` is async-signal-safe, and the default action runs none of our code.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            })
        }
    }

    /// Plays a move, sends `signal` at the next prompt, and returns the status and what is printed from then on.
    fn interrupt(cache: &Path, flags: &[&str], signal: Signal) -> (Option<i32>, String) {
        let mut child = hearing_hang_ups(command(cache).args(SMALL).args(flags).stderr(Stdio::null())).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        input.write_all(b"1d1c\n").unwrap();
        output.by_ref().lines().map(Result::unwrap).filter(|line| line == "Your move:").nth(1).unwrap();
        kill_process(Pid::from_child(&child), signal).unwrap();
        let rest = std::io::read_to_string(output).unwrap();
        (child.wait().unwrap().code(), rest)
    }

    #[test]
    fn a_signal_loses_no_record() {
        for signal in [Signal::INT, Signal::TERM, Signal::QUIT, Signal::HUP] {
            let cache = tempfile::tempdir().unwrap();
            let path = cache.path().join("games");
            let (status, printed) = interrupt(cache.path(), &["--record", path.to_str().unwrap()], signal);
            assert_eq!((status, rescued(cache.path())), (Some(128 + signal.as_raw()), vec![]));
            assert!([printed, fs::read_to_string(path).unwrap()].iter().all(|text| text.contains("moves 1d1c ")));
        }
    }

    /// Starts a game that is recorded in `path`. Returns the process, and a function that types a line and waits for
    /// the next prompt.
    fn recorded_game(path: &Path) -> (Child, impl FnMut(&str) + use<>) {
        let mut child = command(tables()).args(["play", "--seed", "1", "--record"]).arg(path).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut prompts = lines.map(Result::unwrap).filter(|line| line == "Your move:");
        prompts.next().unwrap();
        (child, move |line| {
            writeln!(input, "{line}").unwrap();
            prompts.next();
        })
    }

    #[test]
    fn a_recorded_game_survives_being_killed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.txt");
        let utf16 = Vec::from_iter("\u{feff}2c2b".encode_utf16().flat_map(u16::to_be_bytes));
        for before in [&b"2c2b"[..], &utf16] {
            fs::write(&path, before).unwrap();
            let (mut child, mut enter) = recorded_game(&path);
            for (line, plies) in [("1d1c", 2), ("3d2c", 4), ("undo", 2)] {
                enter(line);
                assert_eq!(games_in(&path), [1, plies], "{line}");
            }
            child.kill().unwrap();
            child.wait().unwrap();
            assert!(fs::read(&path).unwrap().starts_with(before));
            assert!(last_line(&play(&["--resume", path.to_str().unwrap()], "")).contains("moves 1d1c "));
        }
    }

    #[test]
    fn two_games_can_be_recorded_in_one_file_at_the_same_time() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.txt");
        for byte_order_mark in [&b""[..], b"\xff\xfe"] {
            fs::write(&path, byte_order_mark).unwrap();
            let mut games = [recorded_game(&path), recorded_game(&path)];
            for (game, line) in [(0, "1d1c"), (1, "2c2b"), (0, "3d2c"), (1, "quit"), (0, "quit")] {
                games[game].1(line);
            }
            assert!(games.iter_mut().all(|(child, _)| child.wait().unwrap().success()));
            assert_eq!(games_in(&path), [2, 4]);
        }
    }

    #[test]
    fn a_game_is_recorded_even_if_an_editor_replaces_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let [path, copy] = ["games.txt", "copy.txt"].map(|name| folder.path().join(name));
        let (mut child, mut enter) = recorded_game(&path);
        enter("1d1c");
        fs::copy(&path, &copy).unwrap();
        fs::rename(&copy, &path).unwrap();
        ["3d2c", "quit"].into_iter().for_each(enter);
        assert!(child.wait().unwrap().success());
        assert_eq!(games_in(&path), [4]);
    }

    #[test]
    fn a_game_that_has_nowhere_to_go_is_rescued() {
        let cache = tempfile::tempdir().unwrap();
        interrupt(cache.path(), &[], Signal::HUP);
        let full = run_in(cache.path(), &[&SMALL[..], &["--record", "/dev/full"]].concat(), "1d1c\n");
        assert!(full.status == Some(1) && last_line(&full).contains("moves 1d1c "), "{full:?}");
        assert!(full.err.contains("The game is saved in") && full.err.contains("cannot write '/dev/full'"), "{full:?}");
        assert_eq!(rescued(cache.path()).iter().filter(|text| text.contains("moves 1d1c ")).count(), 2);
    }
}
