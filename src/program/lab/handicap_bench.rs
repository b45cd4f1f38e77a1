//! Plays handicap games against Fairy-Stockfish, and checks that each ends at least as well as the table predicts.

use std::cmp::Ordering;

use anyhow::Result;

use super::rig::{self, Games, RULES, Row, print_row};
use crate::program::referee::{FinishedGame, Seat};
use crate::rules::{Game, Position};
use crate::tablebase::Tablebases;

const STARTS: [&str; 7] = ["gle/3", "gl1/1c1", "1le/1c1", "gl1/3", "1le/3", "1l1/1c1", "1l1/3"];

pub(super) fn run(peer: &str) -> Result<()> {
    let tables = Tablebases::new();
    let start = |giver: &&str| {
        let position = Position::from_sfen(&format!("{giver}/1C1/ELG w - 1"), RULES)?;
        Ok(Row { game: Game::new(position), position, value: 0, values: Default::default() })
    };
    let starts = STARTS.iter().cycle().take(3 * STARTS.len()).map(start).collect::<Result<Vec<_>>>()?;
    // Short wins and losses are left out, because any engine finds them.
    let mut others = rig::reference("handicap")?;
    others.retain(|row| (row.value == 0 || row.value.abs() >= 9) && row.position.material().size() >= 3);

    println!("| at 100 ms | won, drawn, lost |\n|---|---|");
    let configs = [&rig::ours(&[])?, &rig::engine_config(peer, &[])];
    for (name, rows) in
        [("the starts", Vec::from_iter(&starts)), ("reference positions", others.iter().step_by(4).collect())]
    {
        // Probing builds each position's table, so that no game starts without its table.
        let values = rows.iter().map(|row| tables.probe(row.position)).collect::<Result<Vec<_>, _>>()?;
        let mut games = Games::play(configs, &rows, rig::move_time(100))?.0;
        let due = |game: &FinishedGame| {
            let result = values[game.index / 2].result();
            if game.game.start().turn() == game.side(Seat::One) { result } else { result.reverse() }
        };
        for (result, word) in [(Ordering::Greater, "won"), (Ordering::Equal, "drawn"), (Ordering::Less, "lost")] {
            let games = Games(games.extract_if(.., |game| due(game) == result).collect());
            print_row(&format!("{name} that are {word}"), format!("{}; {}", games.score(), games.conduct()));
        }
    }
    Ok(())
}
