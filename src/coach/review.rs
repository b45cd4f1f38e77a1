//! Reviews a game: picks a player's most instructive mistakes, and one move to praise.

use std::cmp::Reverse;
use std::convert::Infallible;

use super::judgement::Judgement;
use super::move_values::{MoveValues, Verdict};
use super::{Coach, LOOKAHEAD_MARGIN, max_lookahead, replay};
use crate::player::{Choice, Level};
use crate::rules::{Color, Game, Move, Position, Value};

/// A [`Coach`]'s summary of one player's moves in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// How well the game was played.
    pub standard: Standard,
    /// At most three mistakes. The one that takes the fewest plies to see comes first, and ties are in the order of the
    /// game.
    pub mistakes: Vec<Judgement>,
    /// The ply numbers, counted from 1, of any further mistakes that a person of this level could have seen.
    pub more_mistakes: Vec<usize>,
    /// The level to use for judging a second attempt, if the player replays a position from `mistakes`. Normally it is
    /// the coach's level. For [`Standard::HarderMistake`], it is the lowest level that looks far enough ahead to see
    /// the mistake.
    pub level: Level,
    /// The hardest good move that the player found, or `None` if no move deserves praise.
    pub praise: Option<Praise>,
    /// Whether every value was exact. If not, a mistake may have been overlooked.
    pub is_exact: bool,
    /// Whether the opponent had a proven win before each of the player's moves.
    pub(crate) was_always_lost: bool,
    /// All of the player's mistakes, at any level, in the order in which to practise them. The mistake that lost the
    /// game comes first, and the others follow from the easiest to the hardest.
    pub(crate) practice: Vec<PracticeMistake>,
}

/// A mistake that can be set as a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PracticeMistake {
    /// The number of the move in the game, counting both players' moves from 1.
    pub(crate) ply: usize,
    /// The level at which to judge another attempt. It is the coach's level or, if the mistake is too hard to see at
    /// that level, the lowest level that sees it.
    pub(crate) level: Level,
    pub(crate) verdict: Verdict,
    /// Whether this is the mistake that lost the game. See [`ReviewBuilder::losing_ply`].
    pub(crate) lost_game: bool,
    /// Whether an earlier entry of the list has the same best move, as when one capture is missed on several turns.
    pub(crate) is_repeated: bool,
}

/// What a [`ReviewBuilder`] records about one mistake.
#[derive(Clone, Copy)]
struct Mistake {
    /// How many plies a player must look ahead to see that the move is a mistake.
    horizon: u16,
    ply: usize,
    verdict: Verdict,
    best_move: Option<Move>,
}

/// How well a player played, judged by their worst moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standard {
    /// The player has made no moves.
    NoMoves,
    /// Every move was a best move.
    Flawless,
    /// Some moves were not best moves, but none is known to be a mistake.
    Inexact,
    /// There were mistakes, but all are far too hard to see at the player's level. The review lists none.
    HiddenMistakes,
    /// All mistakes are too hard to see at the player's level, but one is only slightly too hard. The review lists that
    /// one.
    HarderMistake,
    /// There were mistakes that a person of the player's level could have seen.
    Mistakes,
}

/// A move to praise: the player found the only good move, where there were at least two other moves and all of them
/// were mistakes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Praise {
    /// The number of the move in the game, counting both players' moves from 1.
    pub ply: usize,
    /// The position before the move.
    pub position: Position,
    /// The praised move, with its value.
    pub played: Choice,
    /// How many plies ahead the player had to look to see that all other moves are mistakes.
    pub horizon: u16,
    /// True if the move is the only one that wins within `horizon` plies. False if it is the only one that does not
    /// lose within `horizon` plies.
    pub wins: bool,
}

impl Coach<'_> {
    /// Reviews the moves that `side` has made in `game`.
    pub fn review(&mut self, game: &Game, side: Color) -> Review {
        let mut notes = ReviewBuilder::new(self.level);
        let Ok(()) = replay::<Infallible>(game, |so_far, played| {
            if so_far.position().turn() == side {
                notes.add(so_far.moves().len() + 1, &self.value_moves(so_far, Some(played)), played);
            }
            Ok(())
        });
        notes.review(self, game)
    }
}

/// Collects the data for one player's [`Review`], move by move.
pub(crate) struct ReviewBuilder {
    level: Level,
    /// How well the player has played so far, judged only by whether all moves were best moves.
    /// [`ReviewBuilder::review`] later replaces this value if there were `mistakes`.
    standard: Standard,
    mistakes: Vec<Mistake>,
    /// The ply number of the player's last move that is not proven to lose, or 0 if there is none.
    last_sound_ply: usize,
    praise: Option<Praise>,
    is_exact: bool,
    was_always_lost: bool,
}

impl ReviewBuilder {
    pub(crate) fn new(level: Level) -> Self {
        Self {
            level,
            standard: Standard::NoMoves,
            mistakes: Vec::new(),
            last_sound_ply: 0,
            praise: None,
            is_exact: true,
            was_always_lost: true,
        }
    }

    /// Records that the player chose `played` from `choices` at ply number `ply`.
    pub(crate) fn add(&mut self, ply: usize, choices: &MoveValues, played: Move) {
        let (assessment, verdict) = (choices.value_of(played), choices.verdict(played));
        self.is_exact &= assessment.is_exact() && choices.best.is_exact();
        self.was_always_lost &= matches!(choices.best.proven(), Some(Value::Loss(_)));
        if verdict == Verdict::Best {
            let praise = praise(ply, choices, Choice { mv: played, assessment }, max_lookahead(self.level));
            self.praise = self.praise.into_iter().chain(praise).min_by_key(|praise| Reverse(praise.horizon));
        }
        self.standard = match (self.standard, verdict) {
            (Standard::NoMoves | Standard::Flawless, Verdict::Best) => Standard::Flawless,
            _ => Standard::Inexact,
        };
        if !matches!(assessment.proven(), Some(Value::Loss(_))) {
            self.last_sound_ply = ply;
        }
        if let Some(gap) = choices.gap(played).filter(|gap| gap.is_mistake) {
            let best_move = choices.best_to_show().map(|best| best.mv);
            self.mistakes.push(Mistake { horizon: gap.horizon, ply, verdict, best_move });
        }
    }

    /// Returns the ply number of the mistake that lost `game`. Returns `None` if the player did not lose, or lost
    /// without a mistake.
    ///
    /// That mistake is the blunder after which the player stayed lost. If there is no such blunder, or it is far too
    /// hard to see at the player's level, it is the last mistake that brought the loss nearer.
    fn losing_ply(&self, game: &Game) -> Option<usize> {
        let winner = game.outcome()?.winner()?;
        let is_losers = |mistake: &&Mistake| game.positions()[mistake.ply - 1].turn() != winner;
        let losing = self.mistakes.iter().filter(|mistake| mistake.ply > self.last_sound_ply).filter(is_losers);
        let max_horizon = max_lookahead(self.level).saturating_add(LOOKAHEAD_MARGIN);
        let is_visible_blunder = |it: &Mistake| it.verdict == Verdict::Blunder && it.horizon <= max_horizon;
        losing.max_by_key(|mistake| (is_visible_blunder(mistake), mistake.ply)).map(|mistake| mistake.ply)
    }

    /// Returns the list for [`Review::practice`]. `self.mistakes` must be sorted from the easiest to the hardest.
    fn practice(&self, game: &Game) -> Vec<PracticeMistake> {
        let losing_ply = self.losing_ply(game);
        let mut mistakes = self.mistakes.clone();
        mistakes.sort_by_key(|mistake| Some(mistake.ply) != losing_ply);
        let entry = |(index, &Mistake { horizon, ply, verdict, best_move })| PracticeMistake {
            ply,
            level: self.level.max(lowest_level_that_sees(horizon)),
            verdict,
            lost_game: Some(ply) == losing_ply,
            is_repeated: mistakes.iter().take(index).any(|earlier| earlier.best_move == best_move),
        };
        mistakes.iter().enumerate().map(entry).collect()
    }

    /// Builds the review from the recorded moves, which must be moves of `game`.
    pub(crate) fn review(mut self, coach: &mut Coach, game: &Game) -> Review {
        const MAX_LISTED: usize = 3;
        self.mistakes.sort_unstable_by_key(|mistake| (mistake.horizon, mistake.ply));
        let within_lookahead = self.mistakes.partition_point(|mistake| mistake.horizon <= max_lookahead(self.level));
        let (standard, listed, level) = match self.mistakes.first() {
            None => (self.standard, 0, self.level),
            Some(_) if within_lookahead > 0 => (Standard::Mistakes, within_lookahead.min(MAX_LISTED), self.level),
            Some(&Mistake { horizon, .. }) if horizon - max_lookahead(self.level) <= LOOKAHEAD_MARGIN => {
                (Standard::HarderMistake, 1, lowest_level_that_sees(horizon))
            }
            Some(_) => (Standard::HiddenMistakes, 0, self.level),
        };
        let mut more_mistakes: Vec<_> =
            self.mistakes[..within_lookahead].iter().skip(listed).map(|mistake| mistake.ply).collect();
        more_mistakes.sort_unstable();

        let mut coach = Coach::new(coach.player, level).stop_token(coach.stop.clone());
        let judge = |&Mistake { ply, .. }: &Mistake| {
            let so_far = game.before(ply);
            let played = game.moves()[ply - 1];
            coach.judge(&so_far, played).expect("it was legal the first time")
        };
        let mistakes = self.mistakes[..listed].iter().map(judge).collect();
        let practice = self.practice(game);
        let Self { praise, is_exact, was_always_lost, .. } = self;
        Review { standard, mistakes, more_mistakes, level, praise, is_exact, was_always_lost, practice }
    }
}

fn lowest_level_that_sees(horizon: u16) -> Level {
    let mut levels = (0..Level::PERFECT.number()).map(|number| Level::clamped(number.into()));
    levels.find(|&level| max_lookahead(level) >= horizon).unwrap_or(Level::PERFECT)
}

/// Returns praise for `played`, a best move, if it deserves any. For a person who sees `max_lookahead` plies ahead, the
/// move must be neither too easy nor so hard that finding it was luck.
fn praise(ply: usize, choices: &MoveValues, played: Choice, max_lookahead: u16) -> Option<Praise> {
    /// A move that takes this many plies to see is hard enough to praise at every level.
    const ALWAYS_HARD_PLIES: u16 = 6;
    let others = choices.moves.iter().filter(|other| other.mv != played.mv);
    let secured = choices.bounds(played.mv).worst;
    let mistake = |mv| choices.gap(mv).filter(|gap| gap.is_mistake && choices.bounds(mv).best < secured);
    let gaps: Vec<_> = others.map(|other| mistake(other.mv)).collect::<Option<_>>()?;
    let hardest = gaps.iter().max_by_key(|gap| gap.horizon).filter(|_| gaps.len() >= 2)?;
    let is_hard = ((max_lookahead / 2).clamp(2, ALWAYS_HARD_PLIES)..=max_lookahead.saturating_add(LOOKAHEAD_MARGIN))
        .contains(&hardest.horizon);
    // Do not praise a move that still loses, if it loses only two plies later than the wrong moves do.
    let is_lost_anyway = secured <= Value::Loss(hardest.horizon + 2);
    let position = choices.position;
    let horizon = hardest.horizon;
    let wins = hardest.is_missed_win;
    (is_hard && !is_lost_anyway).then_some(Praise { ply, position, played, horizon, wins })
}
