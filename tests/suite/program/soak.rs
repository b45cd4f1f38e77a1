//! A soak test: long-running engine processes play whole games against each other over USI, UCI and XBoard, with
//! pondering and two search threads.
//!
//! Three matches run at once, so that the engines are tested on a busy machine.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;
use zlapmy_lwa::{Game, Move, Notation, RuleSet, Tablebase, Value};

use crate::support::engine::Engine;
use crate::support::program::table;
use crate::support::{reference, rng, rounds};

/// The time allowed for each move. After subtracting [`MOVE_OVERHEAD_MS`], an engine thinks for 10 ms.
const MOVE_TIME: Duration = Duration::from_millis(100);
const MOVE_OVERHEAD_MS: u32 = 90;

struct Player {
    engine: Engine,
    dialect: &'static str,
    /// The opponent's move that the engine expects and is pondering on. `None` if the engine is not pondering.
    ponder_move: Option<Move>,
    /// The number of the game's moves that the engine already knows. Only XBoard needs this, because it sends new moves
    /// one by one instead of the whole game.
    known_moves: usize,
}

impl Player {
    fn new(dialect: &'static str) -> Self {
        let mut engine = Engine::new();
        engine.send(&format!(
            "setoption name Threads value 2 ; setoption name Move_Overhead value {MOVE_OVERHEAD_MS} ; {dialect}"
        ));
        Self { engine, dialect, ponder_move: None, known_moves: 0 }
    }

    fn start_game(&mut self, game: &Game, level: u8, uses_table: bool) {
        if self.ponder_move.take().is_some() {
            self.engine.ask("gameover draw");
        }
        let rules = game.start().rules();
        let fen = Notation::Uci.position_text(game.start());
        self.known_moves = 0;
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

    /// Asks the engine for its move in `game`, checks the reported score against `table`, and returns the move.
    fn play(&mut self, game: &Game, table: &Tablebase) -> Move {
        if self.dialect == "xboard" { self.play_xboard(game, table) } else { self.play_usi_or_uci(game, table) }
    }

    fn play_xboard(&mut self, game: &Game, table: &Tablebase) -> Move {
        let moves =
            game.moves()[self.known_moves..].iter().map(|&mv| format!("usermove {}", Notation::Uci.move_text(mv)));
        let script = moves.chain((self.known_moves == 0).then(|| "go".to_owned())).collect::<Vec<_>>();
        self.engine.send(&script.join(" ; "));
        let lines = self.engine.until(|line| line.starts_with("move "));
        let mv = game.position().parse_move(&lines[lines.len() - 1]["move ".len()..]).unwrap();
        self.known_moves = game.moves().len() + 1;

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
        let answer = match self.ponder_move.take() {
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
            self.ponder_move = Some(reached.parse_move(&reply).unwrap());
            self.engine.send(&format!("{position} {} {reply} ; go ponder {limit}", answer.best));
        }
        mv
    }
}

/// Checks the mate score that the engine reported for `mv` against the value in `table`. `mate` is `None` if the engine
/// reported no mate. `unit` converts the table's value to the protocol's unit, which is plies for USI and full moves
/// otherwise.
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
        // One player always gets a low level, which keeps the games short.
        players[0].start_game(&game, *[4, 8, 20].choose(&mut rng).unwrap(), rng.random_ratio(3, 4));
        players[1].start_game(&game, rng.random_range(0..6), rng.random_ratio(3, 4));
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
