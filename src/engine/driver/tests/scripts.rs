//! Tests of the order in which commands are executed, and tests with random scripts. `docs/development.md` explains how
//! to run more random scripts.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::clock::ManualClock;
use super::{BOTH_DRIVERS, Driver, Host, NO_TABLE, WITH_AND_WITHOUT_TABLE, is_answer};
use crate::platform::SystemClock;
use crate::player::Rng;
use crate::testing::rounds;
use crate::{Game, Notation, Position, RuleSet};

/// Sends all of `script` at once, closes the input, and returns the engine's output.
fn pipe(driver: Driver, script: &str) -> Vec<String> {
    let mut host = Host::new(driver, &SystemClock);
    host.send(script);
    host.finish()
}

fn count(lines: &[String], start: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(start)).count()
}

#[test]
fn the_strictest_real_limit_holds() {
    for driver in BOTH_DRIVERS {
        for (script, depth) in
            [("uci ; go depth 2 mate 4", 2), ("go depth 3 depth 9", 3), ("go movestogo 40 binc 0 depth 8", 8)]
        {
            let lines = pipe(driver, &format!("{NO_TABLE} ; {script}"));
            assert!(lines[lines.len() - 2].starts_with(&format!("info depth {depth} ")), "{script}: {lines:?}");
        }
    }
}

#[test]
fn isready_is_answered_during_a_bounded_search() {
    for driver in BOTH_DRIVERS {
        let mut host = Host::new(driver, ManualClock::new());
        host.send(&format!("{NO_TABLE} ; go movetime 100 ; d ; isready"));
        assert!(host.until(|line| line == "readyok").iter().rev().skip(1).all(|line| line.starts_with("info depth")));
        host.send("stop");
        assert_ne!(host.until(is_answer).last().unwrap(), "bestmove resign");
        assert!(host.finish().last().unwrap().starts_with("Sfen: "));
    }
}

#[test]
fn the_end_of_input_stops_an_endless_search_in_every_dialect() {
    for driver in BOTH_DRIVERS {
        for preamble in WITH_AND_WITHOUT_TABLE {
            for (script, answers) in [
                ("go infinite", 1),
                ("go ponder byoyomi 100", 1),
                ("go mate infinite", 1),
                ("uci ; go infinite", 1),
                ("xboard ; analyze", 0),
                ("xboard ; hard ; sd 3 ; go", 1),
            ] {
                let lines = pipe(driver, &format!("{preamble} ; {script}"));
                assert_eq!(lines.iter().filter(|line| is_answer(line)).count(), answers, "{script}");
            }
        }
    }
}

#[test]
fn quit_answers_every_go_at_once_and_reads_no_further() {
    for driver in BOTH_DRIVERS {
        let mut host = Host::new(driver, &SystemClock);
        host.send(NO_TABLE);
        host.send("go perft 2 ; go depth 250 ; go movetime 100000000 ; go perft 30 ; go infinite ; quit ; go depth 1");
        let lines: Vec<_> = std::iter::from_fn(|| host.line()).collect();
        let starts = ["bestmove", "info string the perft count was stopped", "Nodes searched: 14"];
        assert_eq!(starts.map(|start| count(&lines, start)), [3, 1, 1]);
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

/// Commands for GUIs that only query the game and leave it unchanged. Each gets exactly one reply or one error.
const QUESTIONS: [&str; 14] = [
    "state",
    "table",
    "why 1a1a",
    "hint",
    "hint level 2 lang pl",
    "judge 1a1a",
    "values",
    "chart",
    "review level 0",
    "puzzle plies 1",
    "export kif",
    "lessons",
    "annotate pgn level 3",
    "undo 9999",
];

/// A host that sends random commands, and records which replies the engine must give to them.
struct RandomHost {
    host: Host,
    clock: &'static ManualClock,
    rng: Rng,
    notation: Notation,
    /// A copy of the engine's game, or `None` if the engine has refused the last `position`.
    game: Option<Game>,
    /// For each `go` that was sent, the position in which the engine must find a move. An entry is `None` if there was
    /// no game, or if the game was over.
    searched: Vec<Option<Position>>,
    /// For each `state` command, the SFEN that the reply must contain, without the move number.
    shown: Vec<String>,
    /// The names of the commands that must get a JSON reply, in the order in which they were sent. `state` commands are
    /// not listed here, because `shown` tracks them.
    asked: Vec<&'static str>,
    lines: Vec<String>,
}

impl RandomHost {
    fn act(&mut self) {
        match self.rng.random_range(0..16) {
            0..3 => {
                self.searched.push(self.game.as_ref().map(Game::position).filter(|at| at.outcome().is_none()));
                self.host.send(SEARCHES.choose(&mut self.rng).unwrap());
            }
            3..5 => self.set_position(),
            5..7 => {
                // Waiting for `readyok` gives the engine time to do some of its work.
                self.host.send("isready");
                self.lines.extend(self.host.until(|line| line == "readyok"));
                self.clock.advance(self.rng.random_range(0..4));
            }
            7..9 => self.change_game(),
            9..11 => self.ask(),
            _ => self.host.send(OTHERS.choose(&mut self.rng).unwrap()),
        }
    }

    fn set_position(&mut self) {
        let game = random_game(&mut self.rng);
        let is_good = self.rng.random_ratio(5, 6);
        let moves = self.notation.line_text(game.moves());
        self.host.send(&format!("position startpos moves {moves} {}", if is_good { "" } else { "?" }));
        self.game = is_good.then_some(game);
    }

    /// Changes the game with one of the GUI commands `undo`, `move` and `import`.
    fn change_game(&mut self) {
        match (self.rng.random_range(0..4), &mut self.game) {
            (0, Some(game)) => {
                game.undo();
                self.host.send("undo");
            }
            (1 | 2, Some(game)) if game.outcome().is_none() => {
                let mv = *game.position().legal_moves().choose(&mut self.rng).unwrap();
                game.play(mv).unwrap();
                self.host.send(&format!("move {}", self.notation.move_text(mv)));
            }
            _ => {
                let game = random_game(&mut self.rng);
                self.host.send(&format!("import position startpos moves {}", Notation::Usi.line_text(game.moves())));
                self.game = Some(game);
                self.asked.push("import");
            }
        }
    }

    fn ask(&mut self) {
        let question = *QUESTIONS.choose(&mut self.rng).unwrap();
        let word = question.split(' ').next().unwrap();
        let unfinished = self.game.as_ref().filter(|game| game.outcome().is_none());
        let legal = unfinished.map(|game| self.notation.move_text(game.position().legal_moves()[0]));
        self.host.send(&legal.as_ref().map_or(question.to_owned(), |legal| question.replace("1a1a", legal)));
        match (word, &self.game) {
            ("state", Some(game)) => self.shown.push(game.position().to_string().trim_end_matches('1').to_owned()),
            ("table" | "lessons", _) | ("chart" | "review" | "export" | "annotate", Some(_)) => self.asked.push(word),
            ("why" | "hint" | "judge" | "values", _) if legal.is_some() => self.asked.push(word),
            _ => {}
        }
    }
}

#[test]
fn any_commands_at_any_pace_get_their_answers_in_order() {
    for driver in BOTH_DRIVERS {
        for seed in 0..rounds(40) {
            let mut rng = Rng::seed_from_u64(seed);
            let clock = ManualClock::new();
            let mut host = Host::new(driver, clock);
            let (handshake, notation) = *[("usi", Notation::Usi), ("uci", Notation::Uci)].choose(&mut rng).unwrap();
            host.send(&format!("{} ; {handshake}", WITH_AND_WITHOUT_TABLE.choose(&mut rng).unwrap()));
            let game = Some(Game::new(Position::start(RuleSet::default())));
            let (searched, shown, asked, lines) = Default::default();
            let mut random = RandomHost { host, clock, rng, notation, game, searched, shown, asked, lines };
            (0..40).for_each(|_| random.act());

            let RandomHost { mut host, mut rng, searched, shown, asked, mut lines, .. } = random;
            host.send(["", "quit"].choose(&mut rng).unwrap());
            clock.run_freely();
            lines.extend(host.finish());
            let context = format!("seed {seed} on the {driver:?} driver");
            let after = |start| lines.iter().filter_map(move |line| line.strip_prefix(start));

            assert_eq!(after("bestmove ").count(), searched.len(), "{context}");
            for (answer, position) in after("bestmove ").filter_map(|rest| rest.split(' ').next()).zip(searched) {
                let is_right = position
                    .map_or(matches!(answer, "resign" | "(none)"), |position| position.parse_move(answer).is_ok());
                assert!(is_right, "{context}: {answer} in {position:?}");
            }
            assert_eq!(after("state ").count(), shown.len(), "{context}");
            assert!(after("state ").zip(&shown).all(|(state, sfen)| state.contains(sfen)), "{context}");
            // `puzzle` and `why` are left out of the comparison, because the test does not predict their replies.
            // `puzzle` succeeds only with a table, and `why` answers even in a finished game.
            let answered = lines.iter().filter_map(|line| Some(line.split_once(" {")?.0));
            let is_certain = |word: &&str| !word.contains(' ') && !matches!(*word, "state" | "puzzle" | "why");
            assert!(answered.filter(is_certain).eq(asked.into_iter().filter(is_certain)), "{context}");
        }
    }
}

#[test]
fn every_ping_gets_its_pong_among_random_xboard_commands() {
    for driver in BOTH_DRIVERS {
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
            let mut rng = Rng::seed_from_u64(seed);
            let clock = ManualClock::new();
            let mut host = Host::new(driver, clock);
            host.send(&format!("{} ; xboard ; st 0.012", WITH_AND_WITHOUT_TABLE.choose(&mut rng).unwrap()));
            for ping in 0..30 {
                host.send(&format!("{} ; ping {ping}", COMMANDS.choose(&mut rng).unwrap()));
                clock.advance(rng.random_range(0..3));
                std::thread::yield_now();
            }
            clock.run_freely();
            let pongs: Vec<u32> =
                host.finish().iter().filter_map(|line| line.strip_prefix("pong ")?.parse().ok()).collect();
            assert_eq!(pongs, (0..30).collect::<Vec<_>>(), "seed {seed} on the {driver:?} driver");
        }
    }
}
