//! Checks that the engine reports correct scores in games where positions have been repeated, and measures how quickly
//! it proves those scores.

use std::time::Duration;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::rig::{self, PATIENCE, Row, print_row, spread};
use crate::notation::Notation;
use crate::player::Rng;
use crate::program::referee::Engine;
use crate::rules::{Game, Move, RuleSet, Value};
use crate::tablebase::Tablebase;

pub(super) fn run() -> Result<()> {
    println!("| measure | result |\n|---|---|");
    for (table, limits) in [
        ("true", "movetime 1000"),
        ("true", "byoyomi 20"),
        ("true", "movetime 11"),
        ("true", "btime 0 wtime 0"),
        ("false", "byoyomi 20"),
    ] {
        print_row(&format!("`go {limits}`, table {table}"), references(table, limits)?);
    }
    for (table, games) in [("true", 500), ("false", 100)] {
        print_row(&format!("games against a shuffler at 20 ms, table {table}"), shuffles(table, games)?);
    }
    Ok(())
}

/// The engine's answer to one `go`. `claim` is the value in its last `info` line: the signed number of plies to mate, 0
/// for a proven draw, or `None` if the score was only an estimate.
struct Reply {
    mv: Move,
    claim: Option<i32>,
    took: Duration,
}

fn ask(engine: &Engine, game: &Game, limits: &str) -> Result<Reply> {
    let mut claim = None;
    let answer = engine.ask(
        &format!("{}\ngo {limits}", Notation::Usi.position_command(game, 1)),
        "bestmove",
        PATIENCE,
        |words| {
            let after = |name| words.iter().skip_while(|&&word| word != name).nth(1)?.parse::<i32>().ok();
            claim = after("mate").or(after("cp").filter(|&cp| cp == 0 && after("tbhits") > Some(0)));
        },
    )?;
    let mv = game.position().parse_move(answer.words.get(1).context("no move")?)?;
    Ok(Reply { mv, claim, took: answer.took })
}

fn references(table: &str, limits: &str) -> Result<String> {
    let mut exact = 0;
    let mut false_claims = 0;
    let mut worse = 0;
    let mut times = Vec::new();
    for &rules in RuleSet::ALL {
        let engine = rig::start_under(rules, &rig::ours(&[("Tablebase", table)])?)?;
        for Row { game, values, value, .. } in rig::reference_under(rules, "repetition")? {
            let Reply { mv, claim, took } = ask(&engine, &game, limits)?;
            let is_false = |claim: i32| claim.signum() != value.signum() || claim.abs() < value.abs();
            exact += u32::from(claim == Some(value) && values[&mv.to_string()] == value);
            false_claims += u32::from(claim.is_some_and(is_false));
            worse += u32::from(values[&mv.to_string()].signum() < value.signum());
            times.push(took);
        }
    }
    Ok(format!("{exact} of {} exact, {false_claims} false, {worse} worsen the result; {}", times.len(), spread(times)))
}

/// Plays `games` games under each rule set against an opponent that tries to repeat positions. The games start from
/// positions in the test data files `*-repetition.tsv` and `*-critical.tsv`.
fn shuffles(uses_table: &str, games: usize) -> Result<String> {
    let mut announced = 0;
    let mut broken = 0;
    let mut times = Vec::new();
    let mut rng = Rng::seed_from_u64(1);
    for &rules in RuleSet::ALL {
        let table = rig::table(rules)?;
        let engine = rig::start_under(rules, &rig::ours(&[("Tablebase", uses_table)])?)?;
        let starts = ["repetition", "critical"].into_iter().map(|name| rig::reference_under(rules, name));
        let starts = starts.collect::<Result<Vec<_>>>()?.into_iter().flatten().take(games);
        // In every other game, the opponent avoids repeating moves that lose within 20 plies. The engine then has
        // longer wins to prove.
        for (Row { mut game, .. }, too_bad) in starts.zip([Value::Loss(2), Value::Loss(20)].into_iter().cycle()) {
            let side = game.position().turn();
            let mut latest_end = usize::MAX;
            while game.outcome().is_none() {
                if game.position().turn() != side {
                    game.play(shuffling_move(&table, &game, too_bad, &mut rng))?;
                    continue;
                }
                let Reply { mv, claim, took } = ask(&engine, &game, "byoyomi 20")?;
                if let Some(plies @ 1..) = claim {
                    latest_end = latest_end.min(game.moves().len() + plies as usize);
                }
                times.push(took);
                game.play(mv)?;
            }
            let is_won = game.outcome().and_then(|outcome| outcome.winner()) == Some(side);
            announced += u32::from(latest_end != usize::MAX);
            broken += u32::from(latest_end != usize::MAX && !(is_won && game.moves().len() <= latest_end));
        }
    }
    let late = times.iter().filter(|&&took| took > Duration::from_millis(20)).count();
    Ok(format!(
        "{announced} of {} announced, {broken} came late or never; {late} of {} moves late",
        2 * games,
        times.len()
    ))
}

/// Chooses a move for an opponent that tries to repeat positions. Prefers a move that repeats a position or undoes that
/// opponent's previous move, as long as the move's value is better than `too_bad`. Otherwise returns a best move.
fn shuffling_move(table: &Tablebase, game: &Game, too_bad: Value, rng: &mut Rng) -> Move {
    let moves = table.ranked_moves(game.position());
    let own_last = game.moves().iter().nth_back(1);
    let steps_back = |mv| matches!((mv, own_last), (Move::Step { from, to, .. }, Some(&Move::Step { from: left, to: entered, .. })) if (from, to) == (entered, left));
    let liking = |&(mv, value): &(Move, Value)| {
        let seen = game.occurrences(game.position().play_unchecked(mv));
        ((value > too_bad).then_some((seen, steps_back(mv))), value)
    };
    let best = moves.iter().map(liking).max();
    moves.iter().filter(|entry| Some(liking(entry)) == best).collect::<Vec<_>>().choose(rng).unwrap_or(&&moves[0]).0
}
