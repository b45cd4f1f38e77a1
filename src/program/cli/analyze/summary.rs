//! Who errs how often.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io::{self, Write};

use serde::Serialize;

use super::NumberedGame;
use crate::coach::{self, BlunderCount, Coach};
use crate::engine::words::Words;
use crate::notation::Echo;
use crate::program::cli::common::write_json;
use crate::rules::Color;

/// What a player did, in one game or in all.
#[derive(Clone, Copy, Default, Serialize)]
struct Counts {
    games: u64,
    moves: u64,
    #[serde(flatten)]
    errors: BlunderCount,
    /// Whether a search judged any of them.
    estimate: bool,
}

/// Both players of a game, with what they did.
pub(super) struct GameCounts([(Who, Counts); 2]);

impl GameCounts {
    pub(super) fn of(numbered: &NumberedGame, coach: &mut Coach) -> Self {
        let who = |color| numbered.record.player(color).map_or(Who::Unnamed(color), |name| Who::Named(name.to_owned()));
        let mut counts = [Counts { games: 1, estimate: !numbered.has_table, ..Counts::default() }; 2];
        if who(Color::First) == who(Color::Second) {
            counts[1].games = 0;
        }
        let opening_plies = numbered.record.opening_plies();
        let Ok(()) = coach::replay::<Infallible>(numbered.record.game(), |so_far, played| {
            if so_far.moves().len() < opening_plies {
                return Ok(());
            }
            let choices = coach.value_moves(so_far, Some(played));
            let counts = &mut counts[so_far.position().turn().index()];
            counts.moves += 1;
            counts.errors += BlunderCount::of_move(&choices, played);
            Ok(())
        });
        Self(Color::ALL.map(|color| (who(color), counts[color.index()])))
    }
}

impl Counts {
    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.moves += other.moves;
        self.errors += other.errors;
        self.estimate |= other.estimate;
    }
}

/// Players without names are told apart by their sides.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Who {
    Named(String),
    Unnamed(Color),
}

#[derive(Serialize)]
struct PlayerLine<'a> {
    player: Option<&'a str>,
    /// Of a player without a name.
    side: Option<&'static str>,
    #[serde(flatten)]
    counts: Counts,
}

/// The players in the order of their first games.
#[derive(Default)]
pub(super) struct Summary {
    players: Vec<(Who, Counts)>,
    places: HashMap<Who, usize>,
}

impl Summary {
    pub(super) fn extend(&mut self, game: Option<GameCounts>) {
        for (who, counts) in game.into_iter().flat_map(|game| game.0) {
            let place = *self.places.entry(who).or_insert_with_key(|who| {
                self.players.push((who.clone(), Counts::default()));
                self.players.len() - 1
            });
            self.players[place].1.add(counts);
        }
    }

    pub(super) fn write(&self, out: &mut dyn Write, as_json: bool, words: Words) -> io::Result<()> {
        if as_json { self.write_json(out) } else { self.write_table(out, words) }
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.players.iter().try_for_each(|&(ref who, counts)| {
            let line = match who {
                Who::Named(name) => PlayerLine { player: Some(name), side: None, counts },
                Who::Unnamed(color) => PlayerLine { player: None, side: Some(color.side_name()), counts },
            };
            write_json(out, &line)
        })
    }

    fn write_table(&self, out: &mut dyn Write, words: Words) -> io::Result<()> {
        if self.players.is_empty() {
            return Ok(());
        }
        // The names come last, so that the columns line up whatever their script.
        let games = words.analyze_column_games();
        let moves = words.analyze_column_moves();
        let chances = words.analyze_column_chances();
        let blunders = words.analyze_column_blunders();
        let rate = words.analyze_column_rate();
        let player = words.analyze_column_player();
        writeln!(out, "{games:>6} {moves:>7} {chances:>7} {blunders:>8} {rate:>6}  {player}")?;
        for (who, Counts { games, moves, errors, estimate }) in &self.players {
            let name = match who {
                Who::Named(name) => Echo::short(name).to_string(),
                &Who::Unnamed(color) => words.analyze_nameless(color),
            };
            let BlunderCount { chances, blunders } = errors;
            let rate = errors.rate_text().unwrap_or_else(|| "-".to_owned());
            writeln!(
                out,
                "{games:>6} {moves:>7} {chances:>7} {blunders:>8} {rate:>6}{} {name}",
                if *estimate { '~' } else { ' ' }
            )?;
        }
        writeln!(out, "{}", words.analyze_blunder_note())?;
        if self.players.iter().any(|(_, counts)| counts.estimate) {
            writeln!(out, "{}", words.analyze_estimate_note())?;
        }
        Ok(())
    }
}
