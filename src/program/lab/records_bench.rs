//! Times `analyze` on large files.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::rig::{self, measure, print_row};
use crate::player::Rng;
use crate::record::{Record, RecordFormat};
use crate::rules::{Game, Position, RuleSet, Value};
use crate::tablebase::Tablebase;

const PLIES: usize = 40;
const GAMES: [usize; 2] = [1000, 10_000];

pub(super) fn run() -> Result<()> {
    let table = rig::table(RuleSet::Dobutsu)?;
    let rng = &mut Rng::seed_from_u64(1);
    println!("| games | result |\n|---|---|");
    for (players, lookahead) in [("random", 2), ("careful", 12)] {
        let games = std::iter::repeat_with(|| game(&table, lookahead, rng)).flatten();
        let records: Vec<_> = games.take(GAMES[1]).map(Record::new).collect();
        for format in [RecordFormat::Pgn, RecordFormat::Kif] {
            let time = |count| rig::in_new_folder(|folder| analyze(&records[..count], format, folder));
            let results = GAMES.map(time).into_iter().collect::<Result<Vec<_>>>()?;
            print_row(&format!("{players} players, {format:?}"), results.join("; "));
        }
    }
    Ok(())
}

/// Plays a random game in which both sides avoid any loss within `lookahead` plies, and never play a move that wins at
/// once. Returns `None` if the game cannot be continued for `PLIES` plies.
fn game(table: &Tablebase, lookahead: u16, rng: &mut Rng) -> Option<Game> {
    let mut game = Game::new(Position::start(table.rules()));
    while game.moves().len() < PLIES && game.outcome().is_none() {
        let mut moves = table.ranked_moves(game.position());
        moves.retain(|&(_, value)| value > Value::Loss(lookahead) && value != Value::Win(1));
        game.play(moves.choose(rng)?.0).ok()?;
    }
    (game.moves().len() == PLIES).then_some(game)
}

fn analyze(records: &[Record], format: RecordFormat, folder: &Path) -> Result<String> {
    let file = folder.join("games");
    std::fs::write(&file, records.iter().map(|record| format.text(record)).collect::<String>())?;
    let (time, memory) = measure(Command::new(std::env::current_exe()?).args(["analyze", "--json"]).arg(file))?;
    Ok(format!("{} games: {time:.1?}, {}", records.len(), rig::memory_text(memory)))
}
