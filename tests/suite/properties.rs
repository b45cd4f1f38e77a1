//! Properties over random inputs. `docs/development.md` tells how to run them for longer.

use std::time::Duration;

use proptest::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;
use zlapmy_lwa::{Game, Notation, Position, RuleSet};

use crate::support::engine::{Engine, WITH_AND_WITHOUT_TABLE};
use crate::support::{rng, rounds};
use crate::tablebase::scattered;

proptest! {
    #[test]
    fn print_then_parse_gives_the_value_back(seed: u64, rules in prop::sample::select(RuleSet::ALL)) {
        let position = scattered(rules, &mut rng(seed));
        prop_assert_eq!(Position::from_sfen(&position.to_string(), rules), Ok(position));
        prop_assert_eq!(Position::from_fen(&Notation::Uci.position_text(position), rules), Ok(position));
        for mv in position.legal_moves() {
            prop_assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
            prop_assert_eq!(position.parse_move(&Notation::Uci.move_text(mv)), Ok(mv));
        }
    }

    #[test]
    fn the_symmetries_undo_themselves_and_keep_the_counts(seed: u64, rules in prop::sample::select(RuleSet::ALL)) {
        let position = scattered(rules, &mut rng(seed));
        prop_assert_eq!((position.mirrored().mirrored(), position.colors_swapped().colors_swapped()), (position, position));
        prop_assert_eq!([position.mirrored().perft(3), position.colors_swapped().perft(3)], [position.perft(3); 2]);
    }

    #[test]
    fn any_text_is_a_position_or_a_printable_error(text in "([glecGLEC+123]{1,3}/){3}[lLC12]{1,3}[\\[ ]([bwGEc29\\] -]|\\PC|\u{1b}){0,12}") {
        for parsed in [Position::from_sfen(&text, RuleSet::Dobutsu), Position::from_fen(&text, RuleSet::Dobutsu)] {
            match parsed {
                Ok(position) => prop_assert_eq!(Position::from_sfen(&position.to_string(), RuleSet::Dobutsu), Ok(position)),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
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
    for seed in 0..rounds("ZLAPMY_LWA_SCRIPTS", 60) {
        let (mut rng, mut engine) = (rng(seed), Engine::new());
        let (handshake, notation) = *[("usi", Notation::Usi), ("uci", Notation::Uci)].choose(&mut rng).unwrap();
        engine.send(&format!("{} ; {handshake}", WITH_AND_WITHOUT_TABLE.choose(&mut rng).unwrap()));
        let (mut position, mut asked, mut pings) = (Some(Position::start(RuleSet::default())), Vec::new(), 0);
        for _ in 0..40 {
            match rng.random_range(0..12) {
                0..3 => {
                    asked.push(position.filter(|position| position.outcome().is_none()));
                    engine.send(SEARCHES.choose(&mut rng).unwrap());
                }
                3..5 => {
                    let (game, is_good) = (random_game(&mut rng), rng.random_ratio(5, 6));
                    position = is_good.then(|| game.position());
                    engine.send(&format!(
                        "position startpos moves {} {}",
                        notation.line_text(game.moves()),
                        if is_good { "" } else { "?" }
                    ));
                }
                5 => {
                    pings += 1;
                    engine.send("isready");
                }
                6 => std::thread::sleep(Duration::from_micros(rng.random_range(0..4000))),
                _ => engine.send(OTHERS.choose(&mut rng).unwrap()),
            }
        }
        engine.send(["", "quit"].choose(&mut rng).unwrap());

        let lines = engine.finish();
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
    for seed in 0..rounds("ZLAPMY_LWA_SCRIPTS", 30) {
        let (mut rng, mut engine) = (rng(seed), Engine::new());
        engine.send(&format!("{} ; xboard ; st 0.012", WITH_AND_WITHOUT_TABLE.choose(&mut rng).unwrap()));
        for ping in 0..30 {
            engine.send(&format!("{} ; ping {ping}", COMMANDS.choose(&mut rng).unwrap()));
            std::thread::sleep(Duration::from_micros(rng.random_range(0..2000)));
        }
        let pongs: Vec<u32> =
            engine.finish().iter().filter_map(|line| line.strip_prefix("pong ")?.parse().ok()).collect();
        assert_eq!(pongs, (0..30).collect::<Vec<_>>(), "seed {seed}");
    }
}
