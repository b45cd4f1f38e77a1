//! The order of commands, and random scripts. `docs/development.md` tells how to run those for longer.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::clock::ManualClock;
use super::{Host, NO_TABLE, WITH_AND_WITHOUT_TABLE, is_answer};
use crate::player::Rng;
use crate::system::SystemClock;
use crate::{Game, Notation, Position, RuleSet};

/// What the engine says to `script`, sent at once and followed by the end of input.
fn pipe(script: &str) -> Vec<String> {
    let mut host = Host::new(&SystemClock);
    host.send(script);
    host.finish()
}

fn count(lines: &[String], start: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(start)).count()
}

#[test]
fn the_strictest_real_limit_holds() {
    for (script, depth) in
        [("uci ; go depth 2 mate 4", 2), ("go depth 3 depth 9", 3), ("go movestogo 40 binc 0 depth 8", 8)]
    {
        let lines = pipe(&format!("{NO_TABLE} ; {script}"));
        assert!(lines[lines.len() - 2].starts_with(&format!("info depth {depth} ")), "{script}: {lines:?}");
    }
}

#[test]
fn isready_overtakes_a_bounded_search() {
    let mut host = Host::new(ManualClock::new());
    host.send(&format!("{NO_TABLE} ; go movetime 100 ; d ; isready"));
    assert!(host.until(|line| line == "readyok").iter().rev().skip(1).all(|line| line.starts_with("info depth")));
    host.send("stop");
    assert_ne!(host.until(is_answer).last().unwrap(), "bestmove resign");
    assert!(host.finish().last().unwrap().starts_with("Sfen: "));
}

#[test]
fn the_end_of_input_stops_an_endless_search_in_every_dialect() {
    for preamble in WITH_AND_WITHOUT_TABLE {
        for (script, answers) in [
            ("go infinite", 1),
            ("go ponder byoyomi 100", 1),
            ("go mate infinite", 1),
            ("uci ; go infinite", 1),
            ("xboard ; analyze", 0),
            ("xboard ; hard ; sd 3 ; go", 1),
        ] {
            let lines = pipe(&format!("{preamble} ; {script}"));
            assert_eq!(lines.iter().filter(|line| is_answer(line)).count(), answers, "{script}");
        }
    }
}

#[test]
fn quit_answers_every_go_at_once_and_reads_no_further() {
    let mut host = Host::new(&SystemClock);
    host.send(NO_TABLE);
    host.send("go perft 2 ; go depth 250 ; go movetime 100000000 ; go perft 30 ; go infinite ; quit ; go depth 1");
    let lines: Vec<_> = std::iter::from_fn(|| host.line()).collect();
    let starts = ["bestmove", "info string the perft count was stopped", "Nodes searched: 14"];
    assert_eq!(starts.map(|start| count(&lines, start)), [3, 1, 1]);
}

fn rounds(usual: u64) -> u64 {
    std::env::var("ZLAPMY_LWA_SCRIPTS").map_or(usual, |rounds| rounds.parse().unwrap())
}

const SEARCHES: [&str; 10] = [
    "go depth 3",
    "go nodes 500",
    "go movetime 12",
    "go btime 0 wtime -3",
    "go byoyomi 11 searchmoves zz",
    "go infinite",
    "go ponder",
    "go ponder byoyomi 12",
    "go ponder depth 2",
    "go depth 2 movetime x",
];

const OTHERS: [&str; 14] = [
    "stop",
    "stop",
    "ponderhit byoyomi 11",
    "gameover draw",
    "usinewgame",
    "d",
    "",
    "nonsense",
    "setoption name Threads value 2",
    "setoption name MultiPV value 3",
    "setoption name USI_Hash value 2",
    "setoption name Clear Hash",
    "setoption name Skill_Level value 4",
    "setoption name Tablebase value false",
];

fn random_game(rng: &mut impl RngExt) -> Game {
    let mut game = Game::new(Position::start(RuleSet::default()));
    for _ in 0..rng.random_range(0..20) {
        if let Some(&mv) = game.position().legal_moves().choose(rng) {
            game.play(mv).unwrap();
        }
    }
    game
}

#[test]
fn any_commands_at_any_pace_get_one_legal_answer_for_each_go() {
    for seed in 0..rounds(60) {
        let (mut rng, clock) = (Rng::seed_from_u64(seed), ManualClock::new());
        let mut host = Host::new(clock);
        let (handshake, notation) = *[("usi", Notation::Usi), ("uci", Notation::Uci)].choose(&mut rng).unwrap();
        host.send(&format!("{} ; {handshake}", WITH_AND_WITHOUT_TABLE.choose(&mut rng).unwrap()));
        let (mut position, mut asked, mut pings) = (Some(Position::start(RuleSet::default())), Vec::new(), 0);
        let mut lines = Vec::new();
        for _ in 0..40 {
            match rng.random_range(0..12) {
                0..3 => {
                    asked.push(position.filter(|position| position.outcome().is_none()));
                    host.send(SEARCHES.choose(&mut rng).unwrap());
                }
                3..5 => {
                    let (game, is_good) = (random_game(&mut rng), rng.random_ratio(5, 6));
                    position = is_good.then(|| game.position());
                    host.send(&format!(
                        "position startpos moves {} {}",
                        notation.line_text(game.moves()),
                        if is_good { "" } else { "?" }
                    ));
                }
                5..7 => {
                    // A round trip lets the engine's threads get some of their work done.
                    host.send("isready");
                    lines.extend(host.until(|line| line == "readyok"));
                    pings += 1;
                    clock.advance(rng.random_range(0..4));
                }
                _ => host.send(OTHERS.choose(&mut rng).unwrap()),
            }
        }
        host.send(["", "quit"].choose(&mut rng).unwrap());

        clock.release();
        lines.extend(host.finish());
        let answers: Vec<_> =
            lines.iter().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect();
        assert_eq!(
            (answers.len(), lines.iter().filter(|line| *line == "readyok").count()),
            (asked.len(), pings),
            "seed {seed}"
        );
        for (answer, position) in answers.into_iter().zip(asked) {
            let is_right =
                position.map_or(matches!(answer, "resign" | "(none)"), |position| position.parse_move(answer).is_ok());
            assert!(is_right, "seed {seed}: {answer} in {position:?}");
        }
    }
}

#[test]
fn any_xboard_commands_leave_each_ping_its_pong() {
    const COMMANDS: [&str; 22] = [
        "new ; sd 4",
        "force",
        "go",
        "go",
        "playother",
        "?",
        "undo",
        "remove",
        "hard",
        "easy",
        "analyze",
        "exit",
        "hint",
        "post",
        "result * {}",
        "variant dobutsu",
        "setboard x",
        "setboard 1l1/3/3/1L1[G] w",
        "b2b3",
        "c1c2",
        "b1c2",
        "a4a3",
    ];
    for seed in 0..rounds(30) {
        let (mut rng, clock) = (Rng::seed_from_u64(seed), ManualClock::new());
        let mut host = Host::new(clock);
        host.send(&format!("{} ; xboard ; st 0.012", WITH_AND_WITHOUT_TABLE.choose(&mut rng).unwrap()));
        for ping in 0..30 {
            host.send(&format!("{} ; ping {ping}", COMMANDS.choose(&mut rng).unwrap()));
            clock.advance(rng.random_range(0..3));
            std::thread::yield_now();
        }
        clock.release();
        let pongs: Vec<u32> =
            host.finish().iter().filter_map(|line| line.strip_prefix("pong ")?.parse().ok()).collect();
        assert_eq!(pongs, (0..30).collect::<Vec<_>>(), "seed {seed}");
    }
}
