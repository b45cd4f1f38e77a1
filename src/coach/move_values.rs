//! The moves of one position with their values, and the verdict on each.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use crate::player::{Bounds, Choice, Player, oddness};
use crate::rules::{Game, Move, Position, Value};
use crate::search::{Assessment, Limits};

/// How a move compares with the best one. `Display` writes the name in small letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No move is better.
    Best,
    /// The same result, by another distance.
    Good,
    /// A worse result.
    Blunder,
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Blunder => "blunder",
        })
    }
}

/// Every legal move of a position with its worth in the game, best first.
#[derive(Clone, Debug)]
pub(crate) struct MoveValues {
    pub(super) position: Position,
    pub(crate) moves: Vec<Choice>,
    /// The position's worth: that of its best move, or of its outcome.
    pub(crate) best: Assessment,
    /// What is certain of each of `moves`.
    bounds: Vec<Bounds>,
}

impl MoveValues {
    pub(super) fn of(player: &mut Player, game: &Game, played: Option<Move>, limits: &Limits) -> Self {
        let position = game.position();
        let moves = player.evaluate_for_review(game, played, limits);
        let best = match position.outcome() {
            Some(outcome) => Assessment::Exact(Value::of_outcome(outcome, position.turn())),
            None => moves[0].assessment,
        };
        let bounds = moves.iter().map(|&choice| bounds(game, choice)).collect();
        Self { position, moves, best, bounds }
    }

    pub(crate) fn best_moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().filter(|choice| self.is_best(choice.assessment)).map(|choice| choice.mv)
    }

    /// Of the best moves, the one to show to a person. A finished game has none.
    pub(super) fn plainest_best(&self) -> Option<Choice> {
        let plainest = self.best_moves().min_by_key(|&mv| (Reverse(self.bounds(mv).worst), oddness(self.position, mv)));
        plainest.map(|mv| Choice { mv, assessment: self.best })
    }

    /// What is certain of the legal move `mv`.
    pub(super) fn bounds(&self, mv: Move) -> Bounds {
        self.bounds[self.moves.iter().position(|choice| choice.mv == mv).expect("each legal move has a value")]
    }

    /// What is certain of the legal move `mv` beside the others.
    pub(crate) fn compare(&self, mv: Move) -> Comparison {
        let played = self.bounds(mv);
        let mut others = self.moves.iter().zip(&self.bounds).filter(|(other, _)| other.mv != mv);
        Comparison {
            played,
            best: self.plainest_best().map_or(played, |best| self.bounds(best.mv)),
            is_best: self.best == Assessment::Exact(played.worst)
                || others.all(|(_, other)| other.best <= played.worst),
            is_wide: self.gap(mv).is_some_and(|gap| gap.is_wide),
        }
    }

    /// The worth of the legal move `played`, and the verdict on it.
    pub(crate) fn verdict_on(&self, played: Move) -> (Assessment, Verdict) {
        let worth = self.moves.iter().find(|choice| choice.mv == played).map_or(self.best, |choice| choice.assessment);
        let verdict = if self.is_best(worth) {
            Verdict::Best
        } else if worth.result() >= self.best.result() {
            Verdict::Good
        } else {
            Verdict::Blunder
        };
        (worth, verdict)
    }

    fn is_best(&self, worth: Assessment) -> bool {
        worth == self.best || worth.expected().is_some_and(|value| Some(value) == self.best.expected())
    }

    /// What is proven to tell the legal move `mv` from a best one.
    pub(super) fn gap(&self, mv: Move) -> Option<Gap> {
        let (worth, verdict) = self.verdict_on(mv);
        let missed = if let Some(Value::Win(plies)) = self.best.proven() { Some(plies) } else { None };
        let allowed = if let Some(Value::Loss(plies)) = worth.proven() { Some(plies) } else { None };
        let horizon = missed.into_iter().chain(allowed).min().filter(|_| verdict != Verdict::Best)?;
        let is_missed_win = missed == Some(horizon);
        let is_wide = match (is_missed_win, worth.expected(), self.best.expected()) {
            (true, Some(Value::Win(longer)), _) | (false, _, Some(Value::Loss(longer))) => longer / 2 >= horizon,
            _ => true,
        };
        Some(Gap { horizon, is_missed_win, is_wide })
    }

    /// Whether `played` draws `game` by repetition although it is won.
    pub(crate) fn repeats_win_away(&self, game: &Game, played: Move) -> bool {
        self.best.result().is_gt() && game.would_draw(game.position().play_unchecked(played))
    }
}

/// All that is proven of `choice` in `game`: by its assessment, and by a look at the next two plies.
fn bounds(game: &Game, Choice { mv, assessment }: Choice) -> Bounds {
    /// The bounds of a move that does not end the game, and after which the opponent cannot end it.
    const OPEN: Bounds = Bounds { worst: Value::Loss(4), best: Value::Win(3) };
    if let Assessment::Exact(value) = assessment {
        return Bounds::exactly(value);
    }
    let reached = game.position().play_unchecked(mv);
    if let Some(outcome) = reached.outcome() {
        return Bounds::exactly(Value::of_outcome(outcome, reached.turn()).one_ply_earlier());
    }
    match assessment {
        _ if game.would_draw(reached) => Bounds::exactly(Value::Draw),
        _ if reached.winning_move().is_some() => Bounds::exactly(Value::Loss(2)),
        Assessment::Proven(worst @ Value::Win(_)) => Bounds { worst, ..OPEN },
        Assessment::Proven(best @ Value::Loss(_)) => Bounds { best, ..OPEN },
        Assessment::Unproven(best @ Value::Win(_)) => Bounds { worst: Value::Draw, best },
        Assessment::Unproven(worst @ Value::Loss(_)) => Bounds { worst, best: Value::Draw },
        _ => OPEN,
    }
}

/// What is proven of a move beside a best one. A [`Verdict`] may rest on a guess, but a sentence rests on this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Comparison {
    pub(crate) played: Bounds,
    /// The bounds of the best move that is shown.
    pub(crate) best: Bounds,
    /// Whether no move can be better.
    pub(crate) is_best: bool,
    /// Whether the values, as far as they are known, make it a mistake.
    pub(crate) is_wide: bool,
}

impl Comparison {
    /// Whether the best move that is shown is surely better.
    pub(crate) fn is_worse(self) -> bool {
        self.played.best < self.best.worst
    }

    /// Whether it surely keeps the result, by a distance that makes no mistake.
    pub(crate) fn is_close(self) -> bool {
        !self.is_wide && self.played.is_exact() && self.best.is_exact()
    }
}

/// How a move falls short of a best one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// How many plies a player must see to tell them apart.
    pub(super) horizon: u16,
    /// Whether what shows there is the best move's win, rather than this move's loss.
    pub(super) is_missed_win: bool,
    /// Whether that makes it a mistake: the result is worse, or a win twice as long, or a loss twice as quick.
    pub(super) is_wide: bool,
}

impl Gap {
    /// Whether it is a mistake that shows within `reach` plies.
    pub(super) fn shows_within(self, reach: u16) -> bool {
        self.is_wide && self.horizon <= reach
    }
}

/// Each move of `game` in turn, with the game up to it. The first error ends that.
pub(crate) fn replay<E>(game: &Game, mut visit: impl FnMut(&Game, Move) -> Result<(), E>) -> Result<(), E> {
    let mut so_far = Game::new(game.start());
    for &played in game.moves() {
        visit(&so_far, played)?;
        so_far.play(played).expect("it was legal the first time");
    }
    Ok(())
}
