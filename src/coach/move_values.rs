//! The values of all legal moves in a position, and how each move compares with the best.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use super::short_results::ShortResults;
use crate::player::{Bounds, Choice, natural_order};
use crate::rules::{Game, Move, Position, Value};
use crate::search::Assessment;

/// How a move compares with the best move. `Display` writes the variant's name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No move is better.
    Best,
    /// The move wins more slowly or loses sooner than the best move, but not by enough to be a `Mistake`.
    Good,
    /// The move makes the result worse: a win becomes a draw or a loss, or a draw becomes a loss.
    Blunder,
    /// The move does not change who wins. But the player's win takes at least twice as many plies as with the best
    /// move, or the player's loss takes at most half as many.
    Mistake,
}

impl Verdict {
    pub(crate) const ALL: [Self; 4] = [Self::Best, Self::Good, Self::Blunder, Self::Mistake];
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Blunder => "blunder",
            Self::Mistake => "mistake",
        })
    }
}

/// Every legal move of a position with its value, best first. The values take the game's repetitions into account.
#[derive(Clone, Debug)]
pub(crate) struct MoveValues {
    pub(super) position: Position,
    pub(crate) moves: Vec<Choice>,
    /// The value of the position: the value of its best move, or the result if the game has ended.
    pub(crate) best: Assessment,
    /// The proven bounds on the value of each move, in the same order as `moves`.
    bounds: Vec<Bounds>,
    /// The wins and losses that an exhaustive search has found, or `None` if the values come from the table.
    short_results: Option<ShortResults>,
}

impl MoveValues {
    /// Combines `moves`, which are a player's values for the moves in `game`, with `short_results`.
    pub(super) fn of(game: &Game, mut moves: Vec<Choice>, short_results: Option<ShortResults>) -> Self {
        let position = game.position();
        if let Some(short) = &short_results {
            moves.sort_by_cached_key(|choice| short.sort_key(choice.mv));
        }
        let narrow = |mv, bounds| short_results.as_ref().map_or(bounds, |short| short.narrow(mv, bounds));
        let bounds: Vec<_> = moves.iter().map(|&choice| narrow(choice.mv, bounds(game, choice))).collect();
        // The alpha-beta search proves only that a game ends within some number of plies. If the game cannot end sooner
        // than that, as with a win in one ply, the number is exact.
        for (choice, bounds) in moves.iter_mut().zip(&bounds) {
            if bounds.is_exact() && bounds.worst != Value::Draw {
                choice.assessment = Assessment::Exact(bounds.worst);
            }
        }
        let best = match position.outcome() {
            Some(outcome) => Assessment::Exact(Value::of_outcome(outcome, position.turn())),
            None => moves[0].assessment,
        };
        Self { position, moves, best, bounds, short_results }
    }

    /// Returns whether every win and loss of at most `plies` plies is known.
    pub(super) fn knows_results_within(&self, plies: u16) -> bool {
        self.short_results.as_ref().is_none_or(|short| short.plies >= plies)
    }

    /// Returns whether enough is known to tell if the legal move `mv` is a mistake that a player can see by looking
    /// `max_lookahead` plies ahead. If so, the table would give the same answer, and the same horizon for a mistake.
    pub(super) fn settles(&self, mv: Move, max_lookahead: u16) -> bool {
        match self.gap(mv).map(|gap| gap.horizon).filter(|&horizon| horizon <= max_lookahead) {
            // The move is a mistake unless the longer of the two results takes less than twice the horizon.
            Some(horizon) => self.knows_results_within(2 * horizon - 1),
            None => self.knows_results_within(max_lookahead) || self.compare(mv).is_best,
        }
    }

    pub(crate) fn best_moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().filter(|choice| self.is_best(choice.assessment)).map(|choice| choice.mv)
    }

    /// Returns the best move to show to a person, or `None` if the game has ended. If several moves appear equally
    /// good, it prefers the one with the best guaranteed value, and then the one that a person would try first.
    pub(super) fn best_to_show(&self) -> Option<Choice> {
        let shown =
            self.best_moves().min_by_key(|&mv| (Reverse(self.bounds(mv).worst), natural_order(self.position, mv)));
        shown.map(|mv| Choice { mv, assessment: self.best })
    }

    /// Returns the proven bounds on the value of the legal move `mv`.
    pub(super) fn bounds(&self, mv: Move) -> Bounds {
        self.bounds[self.moves.iter().position(|choice| choice.mv == mv).expect("each legal move has a value")]
    }

    /// Returns what is proven about the legal move `mv` in comparison with the other moves.
    pub(crate) fn compare(&self, mv: Move) -> Comparison {
        let played = self.bounds(mv);
        let mut others = self.moves.iter().zip(&self.bounds).filter(|(other, _)| other.mv != mv);
        Comparison {
            played,
            best: self.best_to_show().map_or(played, |best| self.bounds(best.mv)),
            is_best: self.best == Assessment::Exact(played.worst)
                || others.all(|(_, other)| other.best <= played.worst),
            is_mistake: self.gap(mv).is_some_and(|gap| gap.is_mistake),
        }
    }

    /// Returns the value of the legal move `mv`.
    pub(crate) fn value_of(&self, mv: Move) -> Assessment {
        self.moves.iter().find(|choice| choice.mv == mv).map_or(self.best, |choice| choice.assessment)
    }

    /// Returns the verdict on the legal move `mv`. Where the values are not proven, it follows the search's estimates.
    pub(crate) fn verdict(&self, mv: Move) -> Verdict {
        let assessment = self.value_of(mv);
        if self.is_best(assessment) {
            Verdict::Best
        } else if assessment.result() < self.best.result() {
            Verdict::Blunder
        } else if self.gap(mv).is_some_and(|gap| gap.is_mistake) {
            Verdict::Mistake
        } else {
            Verdict::Good
        }
    }

    /// Returns whether the legal move `mv` changes the result (win, draw or loss) under best play. Returns `None` if
    /// neither answer is proven. The last move that changes the result is the turning point of a game.
    pub(crate) fn changes_result(&self, mv: Move) -> Option<bool> {
        let Comparison { played, best, .. } = self.compare(mv);
        let (before, after) = (best.worst.result(), played.best.result());
        let is_proven = played.worst.result() == after && self.best.proven().map(Value::result) == Some(before);
        is_proven.then_some(after < before)
    }

    fn is_best(&self, assessment: Assessment) -> bool {
        assessment == self.best || assessment.expected().is_some_and(|value| Some(value) == self.best.expected())
    }

    /// Returns how the legal move `mv` is worse than a best move. Returns `None` if `mv` is a best move, or if neither
    /// a missed win nor a forced loss is proven.
    pub(super) fn gap(&self, mv: Move) -> Option<Gap> {
        let assessment = self.value_of(mv);
        let missed = if let Some(Value::Win(plies)) = self.best.proven() { Some(plies) } else { None };
        let allowed = if let Some(Value::Loss(plies)) = assessment.proven() { Some(plies) } else { None };
        let horizon = missed.into_iter().chain(allowed).min().filter(|_| !self.is_best(assessment))?;
        let is_missed_win = missed == Some(horizon);
        let is_mistake = match (is_missed_win, assessment.expected(), self.best.expected()) {
            (true, Some(Value::Win(longer)), _) | (false, _, Some(Value::Loss(longer))) => longer / 2 >= horizon,
            _ => true,
        };
        Some(Gap { horizon, is_missed_win, is_mistake })
    }

    /// Returns whether `played` draws `game` by repetition, although the player had a win.
    pub(crate) fn repeats_win_away(&self, game: &Game, played: Move) -> bool {
        self.best.result().is_gt() && game.would_draw(game.position().play_unchecked(played))
    }
}

/// Returns the bounds that are proven on the value of the move `mv` in `game`. They combine `assessment` with a direct
/// check of whether the game can end within two plies.
fn bounds(game: &Game, Choice { mv, assessment }: Choice) -> Bounds {
    /// The bounds for a move after which the game goes on and the opponent cannot win at once. Such a move cannot win
    /// in fewer than 3 plies, or lose in fewer than 4.
    const UNDECIDED: Bounds = Bounds { worst: Value::Loss(4), best: Value::Win(3) };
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
        Assessment::Proven(worst @ Value::Win(_)) => Bounds { worst, ..UNDECIDED },
        Assessment::Proven(best @ Value::Loss(_)) => Bounds { best, ..UNDECIDED },
        Assessment::Unproven(best @ Value::Win(_)) => Bounds { worst: Value::Draw, best },
        Assessment::Unproven(worst @ Value::Loss(_)) => Bounds { worst, best: Value::Draw },
        _ => UNDECIDED,
    }
}

/// What is proven about a move in comparison with a best move. The coach builds its explanations from this type and not
/// from a [`Verdict`], because a verdict may rest on an unproven estimate of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Comparison {
    pub(crate) played: Bounds,
    /// The bounds on the value of the best move that the coach shows.
    pub(crate) best: Bounds,
    /// Whether it is proven that no move is better than the played move.
    pub(crate) is_best: bool,
    /// Whether the played move is a mistake (see [`Gap::is_mistake`]), judging by the values that are known.
    pub(crate) is_mistake: bool,
}

impl Comparison {
    /// Returns the verdict on the move, or `None` if too little is proven about the values to be sure of it.
    pub(crate) fn proven_verdict(self) -> Option<Verdict> {
        Some(match self.is_worse() {
            _ if self.is_best => Verdict::Best,
            _ if self.played.best.result() < self.best.worst.result() => Verdict::Blunder,
            true if self.is_close() => Verdict::Good,
            true if self.played.is_exact() && self.best.is_exact() => Verdict::Mistake,
            _ => return None,
        })
    }

    /// Returns whether the played move is proven to be worse than the best move that the coach shows.
    pub(crate) fn is_worse(self) -> bool {
        self.played.best < self.best.worst
    }

    /// Returns whether both values are exact, and close enough that the played move is not a mistake.
    pub(crate) fn is_close(self) -> bool {
        !self.is_mistake && self.played.is_exact() && self.best.is_exact()
    }
}

/// How a move is worse than a best move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// How many plies ahead a player must look to see that the move is worse than a best move.
    pub(super) horizon: u16,
    /// What a player who looks `horizon` plies ahead would notice. True means that the best move wins, and false means
    /// that the played move loses.
    pub(super) is_missed_win: bool,
    /// Whether the move is a mistake. That is so if it makes the result worse, if it at least doubles the length of a
    /// win, or if it at least halves the length of a loss.
    pub(super) is_mistake: bool,
}

impl Gap {
    /// Returns whether the move is a mistake that a player can see by looking `max_lookahead` plies ahead.
    pub(super) fn is_mistake_within(self, max_lookahead: u16) -> bool {
        self.is_mistake && self.horizon <= max_lookahead
    }
}

/// Calls `visit` for each move of `game`, with the game as it was before that move. Stops at the first error.
pub(crate) fn replay<E>(game: &Game, visit: impl FnMut(&Game, Move) -> Result<(), E>) -> Result<(), E> {
    replay_after(game, 0, visit)
}

/// Like [`replay`], but skips the first `opening_plies` moves. Use it to judge the players of a game that began with a
/// prescribed opening, whose moves they did not choose.
pub(crate) fn replay_after<E>(
    game: &Game,
    opening_plies: usize,
    mut visit: impl FnMut(&Game, Move) -> Result<(), E>,
) -> Result<(), E> {
    let skipped = opening_plies.min(game.moves().len());
    let mut so_far = game.before(skipped + 1);
    for &played in &game.moves()[skipped..] {
        visit(&so_far, played)?;
        so_far.play(played).expect("it was legal the first time");
    }
    Ok(())
}
