//! The levels. A weak level makes errors as a person does: by not looking far enough ahead.
//!
//! A level sees every win and loss within its *lookahead*, a number of plies, and plays those perfectly. Among the
//! moves whose result lies further away, it follows a beginner's rules of thumb.

use std::fmt::{self, Display};

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::rules::{Animal, Color, Game, Move, Position, Value};

/// The random generator for every choice. Unlike `StdRng`, it gives the same numbers in every version of `rand`.
pub(crate) type Rng = Xoshiro256PlusPlus;

/// A playing strength, from 0 for a beginner to 20 for perfect play. Each level clearly beats the one below it.
///
/// ```
/// use zlapmy_lwa::Level;
///
/// assert_eq!(Level::clamped(99), Level::PERFECT);
/// assert_eq!(Level::clamped(3).number(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// For each level from 0 to 19, how far ahead it sees wins and losses on average, in tenths of a ply.
///
/// The numbers were tuned by playing level against level with `lab ladder`. Each level clearly beats the one below it,
/// and the differences in strength are smallest between the low levels.
const MEAN_LOOKAHEADS: [u16; Level::PERFECT.0 as usize] =
    [0, 13, 22, 35, 51, 68, 86, 105, 125, 147, 172, 200, 233, 272, 322, 387, 475, 600, 790, 1150];

/// Two plies, in tenths of a ply. A lookahead is rounded to a multiple of two plies. A level's strength comes from
/// seeing which moves lose, and a loss normally takes an even number of plies, so an odd ply would add little.
const TWO_PLIES: u16 = 20;

impl Level {
    /// Level 0, which sees only a win in one.
    pub const BEGINNER: Self = Self(0);
    /// Level 20, which plays perfectly and sets traps.
    pub const PERFECT: Self = Self(20);

    /// Returns the level that is nearest to `number`. For example, 25 gives level 20.
    pub const fn clamped(number: i64) -> Self {
        match number {
            ..0 => Self::BEGINNER,
            _ if number > Self::PERFECT.0 as i64 => Self::PERFECT,
            _ => Self(number as u8),
        }
    }

    /// Returns the level's number, from 0 to 20.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Picks at random how many plies ahead this level sees on one move. Returns `None` for level 20, which sees every
    /// result.
    pub(super) fn lookahead(self, rng: &mut Rng) -> Option<Lookahead> {
        let mean = MEAN_LOOKAHEADS.get(usize::from(self.0))?;
        // The lookahead varies by up to a third of its mean. If it were fixed, a slightly stronger level would win
        // nearly every game.
        let tenths = rng.random_range(mean - mean / 3..=mean + mean / 3);
        let plies = (tenths + rng.random_range(0..TWO_PLIES)) / TWO_PLIES * 2;
        // The minimum is one ply, because even a beginner captures a lion that is left attacked.
        Some(Lookahead(plies.max(1)))
    }

    /// Returns the largest number of plies that [`Level::lookahead`] can return for this level.
    pub(crate) fn max_lookahead(self) -> u16 {
        MEAN_LOOKAHEADS
            .get(usize::from(self.0))
            .map_or(u16::MAX, |mean| ((mean + mean / 3).div_ceil(TWO_PLIES) * 2).max(1))
    }

    /// Returns roughly how likely this level is to choose each of `moves`, in a game without repetitions. `moves` are
    /// the legal moves of `position`, best first. The level must be below 20.
    pub(crate) fn probabilities(self, position: Position, moves: &[(Move, Value)]) -> Vec<f64> {
        let mean = MEAN_LOOKAHEADS[usize::from(self.0)];
        let [min, max] = [mean - mean / 3, mean + mean / 3].map(|tenths| (tenths + TWO_PLIES / 2) / TWO_PLIES);
        let weights = Vec::from_iter(moves.iter().map(|&(mv, _)| f64::from(appeal(position, mv, 0))));
        let mut probabilities = vec![0.0; moves.len()];
        for lookahead in (min..=max).map(|turns| Lookahead((2 * turns).max(1))) {
            let seem_best =
                moves.partition_point(|&(_, value)| lookahead.perceive(value) == lookahead.perceive(moves[0].1));
            let total = weights[..seem_best].iter().sum::<f64>() * f64::from(max - min + 1);
            probabilities.iter_mut().zip(&weights[..seem_best]).for_each(|(sum, weight)| *sum += weight / total);
        }
        probabilities
    }

    /// Chooses among `moves`, whose values are already known, as this level would. There must be at least one move.
    pub(crate) fn choose(self, game: &Game, moves: Vec<(Move, Value)>, rng: &mut Rng) -> Move {
        self.choose_lazily(game, |_| moves, rng)
    }

    /// Like [`Level::choose`], but gets the moves from `moves_within`. That function is given the level's lookahead for
    /// this move, and may report any longer win or loss as a draw.
    pub(crate) fn choose_lazily(
        self,
        game: &Game,
        moves_within: impl FnOnce(u16) -> Vec<(Move, Value)>,
        rng: &mut Rng,
    ) -> Move {
        let lookahead = self.lookahead(rng).unwrap_or(Lookahead(u16::MAX));
        lookahead.choose(game, moves_within(lookahead.plies()), rng)
    }
}

impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How many plies ahead a player sees wins and losses while choosing one move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lookahead(u16);

impl Lookahead {
    pub(super) fn plies(self) -> u16 {
        self.0
    }

    pub(super) fn sees(self, value: Value) -> bool {
        value.signed_plies().abs() <= self.0.into()
    }

    /// Returns `value` as this player perceives it: a win or a loss beyond the lookahead looks like a draw.
    fn perceive(self, value: Value) -> Value {
        if self.sees(value) { value } else { Value::Draw }
    }

    /// Chooses at random among the `moves` that look best. There must be at least one move.
    pub(super) fn choose(self, game: &Game, mut moves: Vec<(Move, Value)>, rng: &mut Rng) -> Move {
        let best = moves.iter().map(|&(_, value)| self.perceive(value)).max();
        moves.retain(|&(_, value)| Some(self.perceive(value)) == best);
        // Sorting makes a seed give the same move, whether the values came from the table or from a search.
        moves.sort_unstable();
        let position = game.position();
        let weight = |&(mv, _): &(Move, Value)| appeal(position, mv, game.occurrences(position.play_unchecked(mv)));
        moves.choose_weighted(rng, weight).unwrap_or(&moves[0]).0
    }
}

/// Returns how attractive `mv` looks to a beginner, as a weight for a random choice. Capturing or advancing raises the
/// weight. Leaving a piece unguarded or repeating a position lowers it. `occurrences` is how often the position after
/// the move has occurred.
fn appeal(before: Position, mv: Move, occurrences: usize) -> u32 {
    /// The points of an ordinary move. Each further point doubles the weight.
    const NEUTRAL: i32 = 10;
    let mover = before.turn();
    let after = before.play_unchecked(mv);
    let taken = before.piece_at(mv.to()).map_or(0, |piece| price(piece.animal));
    let advances = match mv {
        Move::Step { from, to, .. } => to.row() != from.row() && (to.row() < from.row()) == (mover == Color::First),
        Move::Drop { .. } => false,
    };
    let repeats = occurrences.min(2) as i32;
    1 << (NEUTRAL + taken - exposure(after, mover) + i32::from(advances) - 2 * repeats)
}

/// Returns the price of the most valuable piece of `owner` that is attacked and not guarded.
fn exposure(position: Position, owner: Color) -> i32 {
    let loose = position.occupied(owner) & position.attacks(!owner) & !position.attacks(owner);
    loose.filter_map(|square| position.piece_at(square)).map(|piece| price(piece.animal)).max().unwrap_or(0)
}

fn price(animal: Animal) -> i32 {
    match animal {
        Animal::Chick => 2,
        Animal::Giraffe | Animal::Elephant | Animal::Hen => 3,
        // The lion's price is low on purpose, because avoiding its capture is the job of the lookahead. The price only
        // makes a player who has not seen the danger slightly more careful.
        Animal::Lion => 1,
    }
}
