//! The few moves of a game that are worth talking about.

use std::cmp::Reverse;
use std::convert::Infallible;

use super::judgement::Judgement;
use super::move_values::{MoveValues, Verdict};
use super::{Coach, STRETCH, reach, replay};
use crate::player::{Choice, Level};
use crate::rules::{Color, Game, Move, Position, Value};

/// One player's game, as a [`Coach`] sums it up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// How well the game was played.
    pub standard: Standard,
    /// At most three mistakes: the nearest first, and of equally near ones the earliest.
    pub mistakes: Vec<Judgement>,
    /// The plies, from 1, of the other mistakes that could have been seen.
    pub more_mistakes: Vec<usize>,
    /// The level at which to judge a second attempt. It is above the coach's under [`Standard::HarderMistake`].
    pub level: Level,
    /// The hardest move that was found.
    pub praise: Option<Praise>,
    /// Whether every value was exact. If not, a mistake may have been overlooked.
    pub is_exact: bool,
    /// Whether the opponent had a proven win before each of the player's moves.
    pub(crate) was_always_lost: bool,
}

/// The worst that can be said of a player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standard {
    /// There are none.
    NoMoves,
    /// Each was a best one.
    Flawless,
    /// Some were not, but none is known to be a mistake.
    Inexact,
    /// There were mistakes, all far beyond the level. None is listed.
    HiddenMistakes,
    /// There were mistakes, all beyond the level, but one only just. That one is listed.
    HarderMistake,
    /// There were mistakes that the level could have seen.
    Mistakes,
}

/// A move that was found where each of at least two others was a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Praise {
    /// The move's place in the game, from 1.
    pub ply: usize,
    /// The position before it.
    pub position: Position,
    /// The move.
    pub played: Choice,
    /// How many plies it takes to see that.
    pub horizon: u16,
    /// If so, it wins within the horizon and no other move does. If not, every other move loses within it.
    pub wins: bool,
}

impl Coach<'_> {
    /// Reviews the moves that `side` has made in `game`.
    pub fn review(&mut self, game: &Game, side: Color) -> Review {
        let mut notes = Notes::new(self.level);
        let Ok(()) = replay::<Infallible>(game, |so_far, played| {
            if so_far.position().turn() == side {
                notes.add(so_far.moves().len() + 1, &self.value_moves(so_far, Some(played)), played);
            }
            Ok(())
        });
        notes.review(self, game)
    }
}

/// What is kept of one player's moves while a game is gone through.
pub(crate) struct Notes {
    level: Level,
    /// Only that of the moves that are not in `mistakes`.
    standard: Standard,
    /// The horizon and the ply of each.
    mistakes: Vec<(u16, usize)>,
    praise: Option<Praise>,
    is_exact: bool,
    was_always_lost: bool,
}

impl Notes {
    pub(crate) fn new(level: Level) -> Self {
        Self {
            level,
            standard: Standard::NoMoves,
            mistakes: Vec::new(),
            praise: None,
            is_exact: true,
            was_always_lost: true,
        }
    }

    /// Notes that `played` was the choice at `ply`.
    pub(crate) fn add(&mut self, ply: usize, choices: &MoveValues, played: Move) {
        let (worth, verdict) = choices.verdict_on(played);
        self.is_exact &= worth.is_exact() && choices.best.is_exact();
        self.was_always_lost &= matches!(choices.best.proven(), Some(Value::Loss(_)));
        if verdict == Verdict::Best {
            let praise = praise(ply, choices, Choice { mv: played, assessment: worth }, reach(self.level));
            self.praise = self.praise.into_iter().chain(praise).min_by_key(|praise| Reverse(praise.horizon));
        }
        self.standard = match (self.standard, verdict) {
            (Standard::NoMoves | Standard::Flawless, Verdict::Best) => Standard::Flawless,
            _ => Standard::Inexact,
        };
        self.mistakes.extend(choices.gap(played).filter(|gap| gap.is_wide).map(|gap| (gap.horizon, ply)));
    }

    /// The review of `game`, whose moves these notes are on.
    pub(crate) fn review(mut self, coach: &mut Coach, game: &Game) -> Review {
        const MAX_LISTED: usize = 3;
        self.mistakes.sort_unstable();
        let in_reach = self.mistakes.partition_point(|&(horizon, _)| horizon <= reach(self.level));
        let (standard, listed, level) = match self.mistakes.first() {
            None => (self.standard, 0, self.level),
            Some(_) if in_reach > 0 => (Standard::Mistakes, in_reach.min(MAX_LISTED), self.level),
            Some(&(horizon, _)) if horizon - reach(self.level) <= STRETCH => {
                (Standard::HarderMistake, 1, lowest_level_that_sees(horizon))
            }
            Some(_) => (Standard::HiddenMistakes, 0, self.level),
        };
        let mut more_mistakes: Vec<_> = self.mistakes[..in_reach].iter().skip(listed).map(|&(_, ply)| ply).collect();
        more_mistakes.sort_unstable();

        let mut coach = Coach::new(coach.player, level).stop_token(coach.stop.clone());
        let judge = |&(_, ply): &(u16, usize)| {
            let so_far = game.before(ply);
            let played = game.moves()[ply - 1];
            coach.judge(&so_far, played).expect("it was legal the first time")
        };
        let mistakes = self.mistakes[..listed].iter().map(judge).collect();
        let Self { praise, is_exact, was_always_lost, .. } = self;
        Review { standard, mistakes, more_mistakes, level, praise, is_exact, was_always_lost }
    }
}

fn lowest_level_that_sees(horizon: u16) -> Level {
    let mut levels = (0..Level::PERFECT.number()).map(|number| Level::clamped(number.into()));
    levels.find(|&level| reach(level) >= horizon).unwrap_or(Level::PERFECT)
}

/// Praise for the best move `played`, if it is neither too easy for a person who sees `reach` plies, nor mere luck.
fn praise(ply: usize, choices: &MoveValues, played: Choice, reach: u16) -> Option<Praise> {
    /// Even a strong player may be pleased with a move that takes this many plies to see.
    const NEVER_EASY: u16 = 6;
    let others = choices.moves.iter().filter(|other| other.mv != played.mv);
    let secured = choices.bounds(played.mv).worst;
    let mistake = |mv| choices.gap(mv).filter(|gap| gap.is_wide && choices.bounds(mv).best < secured);
    let gaps: Vec<_> = others.map(|other| mistake(other.mv)).collect::<Option<_>>()?;
    let hardest = gaps.iter().max_by_key(|gap| gap.horizon).filter(|_| gaps.len() >= 2)?;
    let is_hard = ((reach / 2).clamp(2, NEVER_EASY)..=reach.saturating_add(STRETCH)).contains(&hardest.horizon);
    // To put a loss off for one move is no feat.
    let is_lost_anyway = secured <= Value::Loss(hardest.horizon + 2);
    let position = choices.position;
    let horizon = hardest.horizon;
    let wins = hardest.is_missed_win;
    (is_hard && !is_lost_anyway).then_some(Praise { ply, position, played, horizon, wins })
}
