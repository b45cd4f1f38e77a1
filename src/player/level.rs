//! Levels. A weak player errs as a person does: by not seeing far.
//!
//! A level sees every result within some plies and acts on it perfectly. Among the moves whose result lies
//! beyond that, it follows a beginner's rules of thumb.

use std::fmt::{self, Display};

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::mercy::Mercy;
use crate::rules::{Animal, Color, Game, Move, Position, Value};

/// The source of every random choice. Unlike `StdRng`, it gives the same numbers in every release.
pub(crate) type Rng = Xoshiro256PlusPlus;

/// How a move is chosen among those that have been valued.
#[derive(Clone, Debug)]
pub(super) enum Style {
    /// The first of the best moves.
    Analyst,
    /// As this opponent would, with some chance in it.
    Opponent(Opponent, Rng),
}

/// How a person's opponent plays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opponent {
    pub(crate) level: Level,
    /// If there is any, the level plays no part.
    pub(crate) mercy: Mercy,
    /// How many plies sooner the perfect level may lose a lost game, for the sake of variety.
    pub(crate) variety: u16,
}

impl From<Level> for Opponent {
    fn from(level: Level) -> Self {
        Self { level, mercy: Mercy::default(), variety: 0 }
    }
}

/// A strength of play, from 0 for a beginner to 20 for perfect play. Each beats the one below clearly.
///
/// ```
/// use zlapmy_lwa::Level;
///
/// assert_eq!(Level::clamped(99), Level::PERFECT);
/// assert_eq!(Level::clamped(3).number(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// For each level below perfect play, how many plies it sees on average, in tenths.
///
/// Fitted with `lab ladder`, so that each level beats the one below clearly, and the low steps are the small ones.
const MEAN_SIGHTS: [u16; Level::PERFECT.0 as usize] =
    [0, 13, 22, 35, 51, 68, 86, 105, 125, 147, 172, 200, 233, 272, 322, 387, 475, 600, 790, 1150];

/// In tenths. Strength comes from seeing losses, which are an even number of plies away.
const TWO_PLIES: u16 = 20;

impl Level {
    /// Level 0, which sees only a win in one.
    pub const BEGINNER: Self = Self(0);
    /// Level 20, which never gives anything away, and sets traps.
    pub const PERFECT: Self = Self(20);

    /// The level that is nearest to `number`.
    pub const fn clamped(number: i64) -> Self {
        match number {
            ..0 => Self::BEGINNER,
            _ if number > Self::PERFECT.0 as i64 => Self::PERFECT,
            _ => Self(number as u8),
        }
    }

    /// Its number, from 0 to 20.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// How far this level sees on one move, unless it sees everything.
    pub(super) fn sight(self, rng: &mut Rng) -> Option<Sight> {
        let mean = MEAN_SIGHTS.get(usize::from(self.0))?;
        // Attention comes and goes. Without that, a slightly stronger level would win nearly every game.
        let tenths = rng.random_range(mean - mean / 3..=mean + mean / 3);
        let plies = (tenths + rng.random_range(0..TWO_PLIES)) / TWO_PLIES * 2;
        // Even a beginner takes a lion that is left hanging.
        Some(Sight(plies.max(1)))
    }

    /// The most plies that [`Level::sight`] gives.
    pub(crate) fn longest_sight(self) -> u16 {
        MEAN_SIGHTS.get(usize::from(self.0)).map_or(u16::MAX, |mean| ((mean + mean / 3).div_ceil(TWO_PLIES) * 2).max(1))
    }

    /// Chooses among `moves`, of which there is at least one, by their values alone.
    pub(crate) fn choose(self, game: &Game, moves: Vec<(Move, Value)>, rng: &mut Rng) -> Move {
        self.sight(rng).unwrap_or(Sight(u16::MAX)).choose(game, moves, rng)
    }
}

impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How many plies ahead results are seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight(u16);

impl Sight {
    pub(super) fn plies(self) -> u16 {
        self.0
    }

    pub(super) fn sees(self, value: Value) -> bool {
        value.signed_plies().abs() <= self.0.into()
    }

    /// What `value` looks like from here: a result that is too far away looks like a draw.
    fn perceive(self, value: Value) -> Value {
        if self.sees(value) { value } else { Value::Draw }
    }

    /// Chooses among `moves`, of which there is at least one.
    pub(super) fn choose(self, game: &Game, mut moves: Vec<(Move, Value)>, rng: &mut Rng) -> Move {
        // The same seed then gives the same move, whether the values came from the table or from a search.
        moves.sort_unstable();
        let best = moves.iter().map(|&(_, value)| self.perceive(value)).max();
        moves.retain(|&(_, value)| Some(self.perceive(value)) == best);
        moves.choose_weighted(rng, |&(mv, _)| appeal(game, mv)).unwrap_or(&moves[0]).0
    }
}

/// How inviting a move looks: take what is offered, give nothing away, go forward, do not shuffle.
fn appeal(game: &Game, mv: Move) -> u32 {
    /// Each point doubles the odds of a move.
    const NEUTRAL: i32 = 10;
    let before = game.position();
    let mover = game.position().turn();
    let after = before.play_unchecked(mv);
    let taken = before.piece_at(mv.to()).map_or(0, |piece| price(piece.animal));
    let advances = match mv {
        Move::Step { from, to, .. } => to.row() != from.row() && (to.row() < from.row()) == (mover == Color::First),
        Move::Drop { .. } => false,
    };
    let repeats = game.occurrences(after).min(2) as i32;
    1 << (NEUTRAL + taken - exposure(after, mover) + i32::from(advances) - 2 * repeats)
}

/// The price of the dearest piece of `owner` that can be taken for nothing.
fn exposure(position: Position, owner: Color) -> i32 {
    let loose = position.occupied(owner) & position.attacks(!owner) & !position.attacks(owner);
    loose.filter_map(|square| position.piece_at(square)).map(|piece| price(piece.animal)).max().unwrap_or(0)
}

fn price(animal: Animal) -> i32 {
    match animal {
        Animal::Chick => 2,
        Animal::Giraffe | Animal::Elephant | Animal::Hen => 3,
        // Whether the lion is in danger is a matter of sight; this only makes a blind player wary.
        Animal::Lion => 1,
    }
}
