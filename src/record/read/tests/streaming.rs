//! Checks that a complete game is returned without reading further, so that a program can send a game and wait.

use std::io::{self, Read};

use super::{Games, moves, no_defaults};

/// A test input that imitates an empty pipe. Reading from a real one would block, so reading from this one panics.
struct EmptyPipe;

impl Read for EmptyPipe {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits for more input");
    }
}

#[test]
fn a_complete_game_is_returned_at_once() {
    for (text, expected) in [
        ("1ge/1c1/lEG/2L b C 1 *\n\n", ""),
        ("position startpos moves 2c2b *\r\n\r\n", "2c2b"),
        ("2c2b\n1a2b 0-1\n\n", "2c2b 1a2b"),
        ("▲B2ひよこ\n*\n\n", "2c2b"),
        ("[White \"Michał\"]\n\n1. Cxb3 {a\nb} *\n\n", "2c2b"),
        ("{\"sfen\":\"1ge/1c1/lEG/2L b C 1\"}\n", ""),
        ("[\n  {\n    \"moves\": \"2c2b\"\n  },\n", "2c2b"),
        ("name,sfen\nx,1ge/1c1/lEG/2L b C 1\n", ""),
        ("x;1ge/1c1/lEG/2L b C 1\n", ""),
        ("1ge/1c1/lEG/2L[C] w - - id \"x\";\n", ""),
        ("lishogi.org/analysis/dobutsu?moves=2c2b\n", "2c2b"),
    ] {
        let entry = Games::new(text.as_bytes().chain(EmptyPipe), no_defaults()).unwrap().next().unwrap().unwrap();
        assert!(entry.error.is_none(), "{text}");
        assert_eq!(moves(&entry.record.unwrap()), expected, "{text}");
    }
}
