//! Tests of the engine's input and output: pipes, text encodings, logging, and agreement between USI, UCI and XBoard.

use std::io::Write;

use zlapmy_lwa::{Notation, RuleSet};

use crate::support::engine::{Info, WITH_AND_WITHOUT_TABLE};
use crate::support::program::{Run, command, pipe, run, tables};
use crate::support::reference;

#[test]
fn a_piped_script_gets_each_search_in_full_and_in_order() {
    let run = pipe(
        "setoption name Tablebase value false ; position startpos ; go depth 14 searchmoves 1d1c ; \
                    position startpos moves 2c2b ; go depth 12 searchmoves 1a2b ; d",
    );
    let lines: Vec<_> = run.out.lines().collect();
    let depths: Vec<_> = lines
        .windows(2)
        .filter(|pair| pair[1].starts_with("bestmove"))
        .map(|pair| Info(pair[0]).number("depth"))
        .collect();
    assert_eq!((depths, run.best_moves()), (vec![14, 12], vec!["1d1c", "1a2b"]));
    assert_eq!(lines.last(), Some(&"Sfen: gle/1C1/3/ELG w C 2"));
}

#[test]
fn a_closed_stdout_ends_the_engine_quietly() {
    let mut child = command(tables()).stderr(std::process::Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"setoption name Tablebase value false\ngo infinite\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn encoding_and_spacing_do_not_change_the_answer() {
    for (script, answer) in [
        ("position startpos moves 2c2b 3a3b\ngo depth 1", "bestmove 2b2a+"),
        ("uci\nposition startpos moves b2b3 a4a3\ngo depth 1", "bestmove b3b4+"),
        ("xboard\nsetboard 1le/gC1/3/ELG[C] w 0 1\ngo", "move b3b4+"),
    ] {
        let messy = format!("\u{feff}\r\n{}", script.replace(' ', " \t\u{a0}").replace('\n', " \r\n\r\n"));
        let utf16: Vec<u8> = messy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [messy.into_bytes(), utf16] {
            let out = run(&[], bytes).out;
            assert!(out.lines().any(|line| line == answer) && !out.to_lowercase().contains("error"), "{out}");
        }
    }
}

#[test]
fn invalid_utf8_rejects_only_its_line_and_leaves_no_stale_position() {
    let run = run(&[], b"\xff\xfd\x1b[2J\nposition startpos moves 2c2b\xe9\ngo depth 1\nposition startpos\ngo depth 1 searchmoves 1d1c\n");
    assert_eq!(run.after("info string error: the line is not valid UTF-8").len(), 2);
    assert_eq!(run.best_moves(), ["resign", "1d1c"]);
}

#[test]
fn control_characters_in_echoed_input_are_escaped() {
    for dialect in ["usi", "uci", "xboard"] {
        let out = pipe(&format!(
            "{dialect} ; x\u{1b}[31m\u{9b}\u{202e}\u{7} ; ping \u{1b}[0m ; setoption name a\u{2028}b\u{85}c"
        ))
        .out;
        assert!(
            out.contains(r"x\u{1b}[31m") && out.is_ascii() && !out.contains(|c: char| c.is_control() && c != '\n'),
            "{out}"
        );
    }
}

#[test]
fn logs_go_to_stderr_only_when_asked_for() {
    let run = Run::of(command(tables()).env("RUST_LOG", "debug"), "isready\n");
    assert!(run.out == "readyok\n" && run.err.contains("> isready"), "{run:?}");
}

#[test]
fn help_shows_each_command_and_its_examples_work() {
    for (dialect, commands) in [("usi", 40), ("uci", 38), ("xboard", 25)] {
        let run = pipe(&format!("{dialect} ; help"));
        let examples: Vec<_> = run.after("  ").into_iter().map(|line| line.split("   ").next().unwrap()).collect();
        assert_eq!(examples.len(), commands);
        let script = examples.join(" ; ").replace(" searchmoves", " depth 1 searchmoves").replace("undo ; ", "");
        let out = pipe(&format!("{dialect} ; {script}")).out;
        assert!(!out.to_lowercase().contains("error") && !out.contains("Illegal"), "{out}");
    }
}

#[test]
fn the_dialects_give_the_same_move_and_score() {
    for preamble in WITH_AND_WITHOUT_TABLE {
        for solved in reference::solved(RuleSet::ZlapmyLwa, "values").iter().step_by(150) {
            let position = solved.position;
            let fen = Notation::Uci.position_text(solved.position);
            let ask = |script: String| pipe(&format!("{preamble} ; setoption name Seed value 5 ; {script}"));
            let usi = ask(format!("position sfen {position} ; go depth 7"));
            let uci = ask(format!("uci ; position fen {fen} ; go depth 7"));
            let xboard = ask(format!("xboard ; post ; sd 7 ; setboard {fen} ; go"));

            let moves = [usi.best_moves()[0], uci.best_moves()[0], xboard.after("move ")[0]];
            assert!(moves.iter().all(|text| position.parse_move(text) == position.parse_move(moves[0])), "{moves:?}");
            let [usi, uci] = [&usi, &uci].map(|run| Info(run.after("info ").last().unwrap()));
            let thought = xboard.out.lines().rfind(|line| line.contains('\t')).unwrap();
            let score: i64 = thought.split(' ').nth(1).unwrap().parse().unwrap();
            if let Some(plies) = usi.mate() {
                let moves = (plies + plies.signum()) / 2;
                assert_eq!((uci.mate(), score), (Some(moves), i64::from(100_000 * plies.signum() + moves)));
            } else {
                assert_eq!((uci.number("cp"), score), (usi.number("cp"), usi.number("cp")));
            }
        }
    }
}
