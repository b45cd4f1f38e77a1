//! Whole games between long-lived engines in all three dialects, with pondering and two threads.
//!
//! Three matches run at once, so the machine is busy.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;
use zlapmy_lwa::{Game, Move, Notation, RuleSet, Tablebase, Value};

use crate::support::engine::Engine;
use crate::support::program::table;
use crate::support::{reference, rng, rounds};

/// The time for a move, of which the engines think for ten milliseconds.
const MOVE_TIME: Duration = Duration::from_millis(100);
const OVERHEAD: u32 = 90;

struct Player {
    engine: Engine,
    dialect: &'static str,
    /// The reply that it ponders on.
    expects: Option<Move>,
    /// Under XBoard: how many moves of the game it knows.
    known: usize,
}

impl Player {
    fn new(dialect: &'static str) -> Self {
        let mut engine = Engine::new();
        engine.send(&format!(
            "setoption name Threads value 2 ; setoption name Move_Overhead value {OVERHEAD} ; {dialect}"
        ));
        Self { engine, dialect, expects: None, known: 0 }
    }

    fn begin(&mut self, game: &Game, level: u8, uses_table: bool) {
        if self.expects.take().is_some() {
            self.engine.ask("gameover draw");
        }
        let rules = game.start().rules();
        let fen = Notation::Uci.position_text(game.start());
        self.known = 0;
        self.engine.send(&match self.dialect {
            "xboard" => format!(
                "new ; variant {rules} ; force ; hard ; post ; st {} ; option Skill Level={level} ; option Tablebase={uses_table} ; setboard {fen} ; ping 1",
                MOVE_TIME.as_secs_f32()
            ),
            dialect => format!(
                "{dialect}newgame ; setoption name Variant value {rules} ; setoption name Skill Level value {level} ; \
                 setoption name Tablebase value {uses_table} ; isready"
            ),
        });
        self.engine.until(|line| line == "pong 1" || line == "readyok");
    }

    /// The next move of `game`. Its score is checked against the `table`.
    fn play(&mut self, game: &Game, table: &Tablebase) -> Move {
        if self.dialect == "xboard" { self.play_xboard(game, table) } else { self.play_usi_or_uci(game, table) }
    }

    fn play_xboard(&mut self, game: &Game, table: &Tablebase) -> Move {
        let moves = game.moves()[self.known..].iter().map(|&mv| format!("usermove {}", Notation::Uci.move_text(mv)));
        let script = moves.chain((self.known == 0).then(|| "go".to_owned())).collect::<Vec<_>>();
        self.engine.send(&script.join(" ; "));
        let lines = self.engine.until(|line| line.starts_with("move "));
        let mv = game.position().parse_move(&lines[lines.len() - 1]["move ".len()..]).unwrap();
        self.known = game.moves().len() + 1;

        let thinking: Vec<i32> =
            lines[lines.len() - 2].split_whitespace().map_while(|word| word.parse().ok()).collect();
        let score = thinking[1];
        let table_hits = thinking[6];
        let mate = (score.abs() > 100_000).then(|| score - 100_000 * score.signum());
        check_score(game, mv, table, mate, table_hits > 0, Value::signed_moves);
        mv
    }

    fn play_usi_or_uci(&mut self, game: &Game, table: &Tablebase) -> Move {
        let (notation, keyword) = if self.dialect == "usi" { (Notation::Usi, "sfen") } else { (Notation::Uci, "fen") };
        let position = format!(
            "position {keyword} {} moves {}",
            notation.position_text(game.start()),
            notation.line_text(game.moves())
        );
        let limit = format!("btime 0 wtime 0 byoyomi {}", MOVE_TIME.as_millis());
        let answer = match self.expects.take() {
            Some(expected) if game.moves().last() == Some(&expected) => self.engine.ask("ponderhit"),
            missed => {
                if missed.is_some() {
                    self.engine.ask("stop");
                }
                self.engine.ask(&format!("{position} ; go {limit}"))
            }
        };
        let mv = game.position().parse_move(&answer.best).unwrap();

        let reached = game.position().play(mv).unwrap();
        let info = answer.report()[0];
        let unit = if notation == Notation::Usi { Value::signed_plies } else { Value::signed_moves };
        check_score(game, mv, table, info.mate(), info.number("tbhits") > 0, unit);
        if let Some(reply) = answer.ponder {
            self.expects = Some(reached.parse_move(&reply).unwrap());
            self.engine.send(&format!("{position} {} {reply} ; go ponder {limit}", answer.best));
        }
        mv
    }
}

/// Checks the `mate` that was shown for `mv`, if any, against the table's value in this `unit`.
fn check_score(
    game: &Game,
    mv: Move,
    table: &Tablebase,
    mate: Option<i32>,
    is_from_table: bool,
    unit: fn(Value) -> i32,
) {
    let value = unit(table.probe(game.position().play(mv).unwrap()).unwrap().one_ply_earlier());
    let has_repeated = game.positions().iter().any(|&position| game.would_draw(position));
    let is_true = match mate {
        _ if is_from_table && !has_repeated => mate.unwrap_or(0) == value,
        Some(shown) => shown.signum() == value.signum() && shown.abs() >= value.abs(),
        None => true,
    };
    assert!(is_true, "{mv} is worth {value}, not {mate:?}, in {game:?}");
}

fn soak(dialects: [&'static str; 2], games: u64, seed: u64) {
    let books: Vec<_> = RuleSet::ALL.iter().map(|&rules| (table(rules), reference::rows(rules, "drawn"))).collect();
    let mut players = dialects.map(Player::new);
    let mut rng = rng(seed);
    for number in 1..=games {
        let (table, openings) = books.choose(&mut rng).unwrap();
        let mut game = Game::new(openings.choose(&mut rng).unwrap().0);
        // One side is weak, which keeps the games short.
        players[0].begin(&game, *[4, 8, 20].choose(&mut rng).unwrap(), rng.random_ratio(3, 4));
        players[1].begin(&game, rng.random_range(0..6), rng.random_ratio(3, 4));
        while game.outcome().is_none() {
            let player = &mut players[(game.moves().len() + number as usize) % 2];
            let mv = player.play(&game, table);
            game.play(mv).unwrap();
        }
        players.reverse();
    }
}

#[test]
fn whole_games_have_only_legal_moves_and_true_values() {
    let games = rounds(60).div_ceil(3);
    std::thread::scope(|scope| {
        for (seed, dialects) in (0..).zip([["usi", "uci"], ["uci", "xboard"], ["xboard", "usi"]]) {
            scope.spawn(move || soak(dialects, games, seed));
        }
    });
}
