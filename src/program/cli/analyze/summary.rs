//! The output of `analyze --summary`: each player's totals of games, moves and blunders.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io::{self, Write};

use serde::Serialize;

use super::game::NumberedGame;
use crate::coach::{self, BlunderCount, Coach};
use crate::engine::words::Words;
use crate::notation::Escaped;
use crate::notation::text::nfc;
use crate::program::cli::common::write_json;
use crate::program::cli::play::ENGINE_NAME_PREFIX;
use crate::program::cli::prose::Padded;
use crate::record::Record;
use crate::rules::Color;

/// One player's totals, either for a single game or summed over all games.
#[derive(Clone, Copy, Default, Serialize)]
struct Counts {
    games: u64,
    moves: u64,
    #[serde(flatten)]
    errors: BlunderCount,
    /// Whether any of the player's games had no table, so that its blunders were estimated by a search.
    estimate: bool,
}

/// One game with the totals of its two players.
pub(super) struct GameCounts {
    record: Record,
    players: [(PlayerId, Counts); 2],
}

impl GameCounts {
    pub(super) fn of(numbered: NumberedGame, coach: &mut Coach) -> Self {
        // Unicode can encode `ó` as one character or as two. Names are normalized to NFC, so that both spellings count
        // as the same player.
        let id =
            |color| numbered.record.player(color).map_or(PlayerId::Unnamed(color), |name| PlayerId::Named(nfc(name)));
        let mut counts = [Counts { games: 1, estimate: !numbered.has_table, ..Counts::default() }; 2];
        if id(Color::First) == id(Color::Second) {
            counts[1].games = 0;
        }
        let (game, opening_plies) = (numbered.record.game(), numbered.record.opening_plies());
        let Ok(()) = coach::replay_after::<Infallible>(game, opening_plies, |game_so_far, played| {
            let choices = coach.value_moves(game_so_far, Some(played));
            let counts = &mut counts[game_so_far.position().turn().index()];
            counts.moves += 1;
            counts.errors += BlunderCount::of_move(&choices, played);
            Ok(())
        });
        Self { players: Color::ALL.map(|color| (id(color), counts[color.index()])), record: numbered.record }
    }
}

/// Returns whether `record` is a continuation of the game `previous`, made by `play --resume`.
///
/// `play` states how many plies the game had when it was resumed, which is 0 for a new game. Records from release 0.1.0
/// lack that number. Such a record counts as a continuation if it is a game against our engine, `previous` is
/// unfinished, and the record begins with all the moves of `previous`.
fn continues(record: &Record, previous: &Record) -> bool {
    let (moves, earlier) = (record.game().moves(), previous.game().moves());
    let is_against_engine =
        Color::ALL.iter().any(|&color| record.player(color).is_some_and(|name| name.starts_with(ENGINE_NAME_PREFIX)));
    let has_same_players = Color::ALL.iter().all(|&color| record.player(color) == previous.player(color));
    record.game().start() == previous.game().start()
        && match record.resumed_plies() {
            // The moves need not match if the players do, because the user may have taken moves back after resuming.
            Some(plies) => plies > 0 && plies == earlier.len() && (has_same_players || moves.starts_with(earlier)),
            None => {
                is_against_engine && previous.result().is_none() && !earlier.is_empty() && moves.starts_with(earlier)
            }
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

/// Identifies a player in the summary: by name, or by side if the record gives no name.
#[derive(Clone, PartialEq, Eq, Hash)]
enum PlayerId {
    Named(String),
    Unnamed(Color),
}

#[derive(Serialize)]
struct PlayerLine<'a> {
    player: Option<&'a str>,
    /// `first` or `second` for an unnamed player, and `None` for a named player.
    side: Option<&'static str>,
    #[serde(flatten)]
    counts: Counts,
}

/// The totals of all players, in the order in which the players first appear in the input.
#[derive(Default)]
pub(super) struct Summary {
    players: Vec<(PlayerId, Counts)>,
    /// Each player's index in `players`.
    indices: HashMap<PlayerId, usize>,
    /// The game that was read last. It is not in the totals yet, because the next game may be its continuation, and
    /// then only the continuation is counted.
    latest: Option<GameCounts>,
}

impl Summary {
    pub(super) fn extend(&mut self, game: Option<GameCounts>) {
        let Some(game) = game else { return };
        self.latest.take_if(|latest| continues(&game.record, &latest.record));
        self.add_latest();
        self.latest = Some(game);
    }

    fn add_latest(&mut self) {
        for (id, counts) in self.latest.take().into_iter().flat_map(|game| game.players) {
            let index = *self.indices.entry(id).or_insert_with_key(|id| {
                self.players.push((id.clone(), Counts::default()));
                self.players.len() - 1
            });
            self.players[index].1.add(counts);
        }
    }

    pub(super) fn write(&mut self, out: &mut dyn Write, as_json: bool, words: Words) -> io::Result<()> {
        self.add_latest();
        if as_json { self.write_json(out) } else { self.write_table(out, words) }
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.players.iter().try_for_each(|&(ref id, counts)| {
            let line = match id {
                PlayerId::Named(name) => PlayerLine { player: Some(name), side: None, counts },
                PlayerId::Unnamed(color) => PlayerLine { player: None, side: Some(color.side_name()), counts },
            };
            write_json(out, &line)
        })
    }

    fn write_table(&self, out: &mut dyn Write, words: Words) -> io::Result<()> {
        if self.players.is_empty() {
            return Ok(());
        }
        // The name is the last column, so that names in wide characters such as Japanese do not misalign the numbers.
        let games = Padded(words.analyze_column_games());
        let moves = Padded(words.analyze_column_moves());
        let chances = Padded(words.analyze_column_chances());
        let blunders = Padded(words.analyze_column_blunders());
        let rate = Padded(words.analyze_column_rate());
        let player = words.analyze_column_player();
        writeln!(out, "{games:>6} {moves:>7} {chances:>7} {blunders:>8} {rate:>6}  {player}")?;
        for (id, Counts { games, moves, errors, estimate }) in &self.players {
            let name = match id {
                PlayerId::Named(name) => Escaped::short(name).to_string(),
                &PlayerId::Unnamed(color) => words.analyze_nameless(color),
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
