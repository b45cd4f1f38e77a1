//! Chooses the sentences ([`Claim`]s) that explain the coach's findings to a child. The sentences give lengths in one
//! player's moves, as in "win in 2 moves", and never in plies.
//!
//! Three rules apply. Only proven facts are claimed. A win or a loss is not mentioned if it is further ahead than a
//! player of the child's level looks. The text names a move first, and gives the reason for that move afterwards.

use super::{Claim, MoveParts, Words};
use crate::coach::course::Reason;
use crate::coach::{Hint, Judgement, Outlook, Praise, Puzzle, Refutation, Review, Standard, Theme, grade_at};
use crate::rules::{Bitboard, Move, Position, Value};

impl Words {
    /// Returns the opening sentences of a review, which say how well the player did.
    pub(crate) fn review_summary(self, review: &Review) -> String {
        self.tell(&review_summary(review))
    }

    pub(crate) fn mistake(self, judgement: &Judgement) -> String {
        self.tell(&[vec![at_move(judgement)], mistake(judgement).concat()].concat())
    }

    /// Describes a mistake in three parts: the move that was played, its consequence, and a better move.
    pub(crate) fn mistake_parts(self, judgement: &Judgement) -> [String; 3] {
        mistake(judgement).map(|part| self.tell(&part))
    }

    pub(crate) fn praise(self, praised: Praise) -> String {
        self.tell(&praise(praised))
    }

    /// Returns the feedback for a player who made a mistake and now tries another move in the same position. The text
    /// does not reveal the best move.
    pub(crate) fn attempt(self, judgement: &Judgement) -> String {
        self.tell(&attempt(judgement))
    }

    pub(crate) fn puzzle(self, puzzle: &Puzzle) -> String {
        self.tell(&puzzle_task(puzzle))
    }

    /// Returns the feedback on a move in a puzzle.
    pub(crate) fn puzzle_attempt(self, judgement: &Judgement) -> String {
        self.tell(&puzzle_attempt(judgement))
    }

    /// Returns three hint texts, each revealing more than the last: the danger or chance in the position, the piece to
    /// move, and the move itself.
    pub(crate) fn hint_steps(self, hint: Hint) -> [String; 3] {
        hint_steps(hint).map(|step| self.tell(&step))
    }
}

/// Returns how many moves the winner makes in a line of `plies` plies, whichever side starts the line.
fn moves(plies: u16) -> usize {
    plies.div_ceil(2).into()
}

impl Claim {
    /// Returns the sentences about a mistake. They include the sequence of moves that shows why the move is bad, if
    /// that sequence has 3 to 9 plies. A shorter sequence is already described by the other sentences, and a longer one
    /// is hard to follow.
    pub(crate) fn mistake_with_line(judgement: &Judgement) -> Vec<Self> {
        let [played, mut follows, mut better] = mistake(judgement);
        if let Some(refutation) = &judgement.refutation
            && (3..=9).contains(&refutation.moves.len())
        {
            let part = if refutation.is_missed_win { &mut better } else { &mut follows };
            part.push(Self::Line { moves: MoveParts::of_line(refutation.start, &refutation.moves) });
        }
        [played, follows, better].concat()
    }

    /// Returns the sentences that praise a move in a comment on that move. They give no move number, because record
    /// formats and viewers number moves in different ways.
    pub(crate) fn praise(praised: Praise) -> [Self; 3] {
        let [_, played, reason] = praise(praised);
        [Self::WellDoneHere, played, reason]
    }
}

/// Converts a ply number to a move number, which counts only one player's moves. For example, plies 3 and 4 are both
/// move 2.
pub(super) fn move_number(ply: usize) -> usize {
    ply.div_ceil(2)
}

pub(super) fn at_move(judgement: &Judgement) -> Claim {
    Claim::AtMove { number: move_number(judgement.ply) }
}

pub(super) fn review_summary(review: &Review) -> Vec<Claim> {
    let mut claims = vec![match review.standard {
        Standard::NoMoves => Claim::ReviewNoMoves,
        Standard::Mistakes => Claim::ReviewMistakes { count: review.mistakes.len() },
        Standard::HarderMistake if review.is_exact => Claim::ReviewHarder,
        Standard::HarderMistake => Claim::ReviewMistakes { count: review.mistakes.len() },
        _ if !review.is_exact => Claim::ReviewNoneFound,
        Standard::Flawless => Claim::ReviewFlawless,
        Standard::Inexact => Claim::ReviewInexact,
        Standard::HiddenMistakes => Claim::ReviewHidden,
    }];
    // Tell a player who made no mistake that the game was lost from the start. Otherwise the player would wonder why
    // they lost.
    let is_blameless = matches!(review.standard, Standard::Flawless | Standard::Inexact);
    claims.extend((is_blameless && review.was_always_lost).then_some(Claim::ReviewAlwaysLost));
    claims.extend((!review.is_exact).then_some(Claim::ReviewUnsure));
    claims
}

pub(super) fn mistake(judgement: &Judgement) -> [Vec<Claim>; 3] {
    let &Judgement { position, played, best, ref refutation, comparison, .. } = judgement;
    let [played, better] = [played.mv, best.mv].map(|mv| MoveParts::of(position, mv));
    let horizon = refutation.as_ref().map_or(0, |refutation| refutation.horizon);
    let mut advice = vec![match comparison.best.best {
        _ if !comparison.is_worse() => Claim::Instead { better },
        _ if better.is_like(played) => Claim::BetterAlike { better },
        Value::Loss(plies) if plies <= horizon.saturating_add(4) => Claim::HoldsLonger { better },
        _ => Claim::Better { better },
    }];
    let missed_win = refutation.as_ref().filter(|refutation| refutation.is_missed_win);
    advice.extend(missed_win.and_then(|win| your_idea(win.theme, win.horizon)));
    [vec![Claim::Did { played }], consequence(judgement), advice]
}

pub(super) fn praise(Praise { ply, position, played, horizon, wins }: Praise) -> [Claim; 3] {
    let moves = moves(horizon);
    [
        Claim::WellDone { number: move_number(ply) },
        Claim::Did { played: MoveParts::of(position, played.mv) },
        if wins { Claim::PraiseWin { moves } } else { Claim::PraiseDefence { moves } },
    ]
}

pub(super) fn attempt(judgement: &Judgement) -> Vec<Claim> {
    let comparison = judgement.comparison;
    let is_within_lookahead =
        judgement.refutation.as_ref().is_some_and(|refutation| refutation.horizon <= judgement.max_lookahead);
    vec![match comparison.played.worst {
        _ if !judgement.is_good_enough => return consequence(judgement),
        _ if comparison.is_best => Claim::AttemptBest,
        _ if !comparison.is_worse() => Claim::AttemptUnsure,
        Value::Win(_) if comparison.is_close() => Claim::AttemptGood,
        Value::Loss(_) if is_within_lookahead && comparison.is_close() => Claim::AttemptShorter,
        _ if !is_within_lookahead && comparison.played.is_exact() && comparison.best.is_exact() => Claim::AttemptHidden,
        _ => Claim::AttemptUnsure,
    }]
}

pub(super) fn puzzle_task(puzzle: &Puzzle) -> Vec<Claim> {
    match puzzle.theme {
        Theme::SaveLion => vec![Claim::LionAttacked, Claim::PuzzleOnlyMove],
        Theme::StopTry => vec![Claim::HintTryThreatened, Claim::PuzzleOnlyMove],
        Theme::HiddenDanger => vec![Claim::PuzzleOnlyMove],
        _ => vec![Claim::PuzzleTask { moves: puzzle.solution.len().div_ceil(2) }],
    }
}

pub(super) fn puzzle_attempt(judgement: &Judgement) -> Vec<Claim> {
    let comparison = judgement.comparison;
    let played = comparison.played;
    let mut claims = vec![match played.worst {
        Value::Win(1) => Claim::PuzzleSolved,
        Value::Win(_) if comparison.is_best => Claim::PuzzleRight,
        Value::Win(plies) if played.is_exact() && comparison.is_worse() => Claim::PuzzleSlower { moves: moves(plies) },
        Value::Win(_) => Claim::PuzzleWins,
        _ if played.best <= Value::Draw => Claim::PuzzleWrong,
        _ => match comparison.best.worst {
            Value::Win(plies) if comparison.is_worse() => Claim::PuzzleNotInTime { moves: moves(plies) },
            _ => Claim::AttemptUnsure,
        },
    }];
    let loss =
        judgement.refutation.as_ref().filter(|loss| !loss.is_missed_win && loss.horizon <= judgement.max_lookahead);
    claims.extend(loss.map(allowed_by).unwrap_or_default());
    claims
}

pub(super) fn hint_steps(hint: Hint) -> [Vec<Claim>; 3] {
    let hinted = MoveParts::of(hint.position, hint.mv);
    let first = match (hint.outlook, hint.quickest_loss) {
        (Outlook::Win { theme: Some(Theme::Capture), .. }, _) => Claim::HintCapture,
        (Outlook::Win { theme: Some(Theme::Try), .. }, _) if lion_arrives(hint.position, hint.mv) => Claim::HintTry,
        (Outlook::Win { plies, .. }, _) => Claim::HintWin { moves: moves(plies) },
        (Outlook::Hopeless, _) => Claim::HintHopeless,
        (Outlook::LionAttacked, _) => Claim::LionAttacked,
        (Outlook::TryThreatened, _) => Claim::HintTryThreatened,
        (Outlook::Lost, _) => Claim::HintLost,
        (Outlook::Prey, _) => Claim::HintPrey,
        (Outlook::Pitfall, Some(plies)) => match hint.others_lose_within {
            Some(plies) => Claim::HintOnlyMove { moves: moves(plies) },
            None => Claim::HintPitfall { moves: moves(plies) },
        },
        (Outlook::Calm, _) => Claim::HintCalm,
        (Outlook::Pitfall | Outlook::Unclear, _) => Claim::HintUnclear,
    };
    let second = match hint.outlook {
        Outlook::Win { plies, theme } => your_idea(theme, plies),
        Outlook::Hopeless if hint.has_moved => Some(Claim::HintUndo),
        Outlook::Pitfall => {
            hint.threat.map(|mv| Claim::HintThreat { reply: MoveParts::of(hint.position.passed(), mv) })
        }
        _ => None,
    };
    [[first].into_iter().chain(second).collect(), vec![Claim::HintPiece { hinted }], vec![Claim::HintMove { hinted }]]
}

impl Claim {
    /// Returns the sentences that explain a move of the course: the danger, what other moves would do, how long the win
    /// takes, and its idea.
    pub(crate) fn course_move(reason: &Reason) -> Vec<Self> {
        let &Reason { position, is_threatened, plies, next_best, ref idea } = reason;
        let danger = if position.in_check(position.turn()) { Self::CourseSavesLion } else { Self::CourseStopsTry };
        let others = match next_best {
            Some(Value::Loss(plies)) if grade_at(plies).is_some() => Some(Self::PraiseDefence { moves: moves(plies) }),
            other => (other <= Some(Value::Draw)).then_some(Self::CourseOnlyWin),
        };
        // The other ideas are worded as hints, which would read oddly after the move.
        let idea = idea.as_ref().and_then(|&(theme, _)| your_idea(Some(theme), plies)).filter(|claim| {
            matches!(claim, Self::YourSacrifice | Self::YourZugzwang | Self::YourLionRun | Self::YourLionTrap)
        });
        let claims = [is_threatened.then_some(danger), others, Some(Self::CourseWin { moves: moves(plies) }), idea];
        claims.into_iter().flatten().collect()
    }
}

/// Returns the sentences that explain why the judged move is bad: it missed a win, or it allowed a loss. The sentences
/// do not name the better move.
fn consequence(judgement: &Judgement) -> Vec<Claim> {
    let win = match &judgement.refutation {
        None => return vec![Claim::AttemptUnsure],
        Some(loss) if !loss.is_missed_win => return allowed_by(loss),
        Some(win) => win,
    };
    let missed = match win.theme {
        Some(Theme::MissedCapture) => Claim::MissedCapture,
        Some(Theme::MissedTry) if lion_arrives(win.start, win.moves[0]) => Claim::MissedTry,
        _ => Claim::MissedWin { moves: moves(win.horizon) },
    };
    let comparison = judgement.comparison;
    let is_slower = win.horizon > 1 && comparison.played.worst > Value::Draw && comparison.is_worse();
    match comparison.played.best {
        _ if judgement.repeats_win_away => vec![Claim::Repeated, missed],
        _ if is_slower => vec![Claim::StillWins, missed],
        Value::Loss(1) => vec![missed, Claim::GaveTry],
        Value::Loss(plies) if plies <= judgement.max_lookahead => vec![missed, Claim::Loses { moves: moves(plies) }],
        _ => vec![missed],
    }
}

/// Returns the sentences that describe how the opponent wins. `loss` holds the moves of that win.
fn allowed_by(loss: &Refutation) -> Vec<Claim> {
    let moves = moves(loss.horizon);
    let Some(&first) = loss.moves.first() else {
        return vec![if loss.start.outcome().is_some() { Claim::GaveTry } else { Claim::Loses { moves } }];
    };
    let reply = MoveParts::of(loss.start, first);
    let promotes = matches!(first, Move::Step { promotes: true, .. });
    let animal = reply.animal;
    if let (Some(Theme::HungLion), Move::Step { from, .. }) = (loss.theme, first) {
        return vec![Claim::HungLion { animal, from }];
    }
    let idea = match loss.theme {
        Some(Theme::AllowedTry) if lion_arrives(loss.start, first) => return vec![Claim::AllowedTry { reply }],
        None | Some(Theme::AllowedTry) => None,
        _ if moves == 1 => Some(Claim::TheirNoMove),
        Some(Theme::Stalemate) => Some(Claim::TheirNoMove),
        Some(Theme::Fork) if !promotes => Some(Claim::TheirFork { animal }),
        Some(Theme::Sacrifice) if !promotes => Some(Claim::TheirSacrifice { animal }),
        Some(Theme::Fork | Theme::Sacrifice | Theme::Promotion) => Some(Claim::TheirPromotion),
        Some(Theme::LostPiece) => reply.prey.map(|prey| Claim::TheirFreePiece { prey }),
        Some(Theme::Zugzwang) => Some(Claim::TheirZugzwang),
        Some(Theme::Drop) => Some(Claim::TheirDrop),
        Some(Theme::LionRun) => Some(Claim::TheirLionRun),
        Some(Theme::LionTrap) => Some(Claim::TheirLionTrap),
        Some(_) => None,
    };
    [Claim::AllowedWin { reply, moves }].into_iter().chain(idea).collect()
}

/// Returns the sentence that describes the tactic (`theme`) by which the player can win in `plies` plies. Returns
/// `None` if the win is simply to capture the lion or to move one's own lion to the far rank, which needs no
/// explanation.
fn your_idea(theme: Option<Theme>, plies: u16) -> Option<Claim> {
    Some(match theme? {
        Theme::Capture | Theme::Try | Theme::MissedCapture | Theme::MissedTry => return None,
        _ if plies == 1 => Claim::YourNoMove,
        Theme::Stalemate => Claim::YourNoMove,
        Theme::Fork => Claim::YourFork,
        Theme::Sacrifice => Claim::YourSacrifice,
        Theme::FreePiece => Claim::YourFreePiece,
        Theme::Zugzwang => Claim::YourZugzwang,
        Theme::Drop => Claim::YourDrop,
        Theme::Promotion => Claim::YourPromotion,
        Theme::LionRun => Claim::YourLionRun,
        Theme::LionTrap => Claim::YourLionTrap,
        Theme::HungLion | Theme::AllowedTry | Theme::LostPiece => return None,
        Theme::SaveLion | Theme::StopTry | Theme::HiddenDanger => return None,
    })
}

/// Returns whether `mv` moves the lion onto the far rank.
///
/// `mv` must win by a *try*, which means that the lion stands unattacked on the far rank afterwards. The result is
/// false if the lion was already there, and `mv` only ends the attack on it.
fn lion_arrives(position: Position, mv: Move) -> bool {
    let is_far = |square| Bitboard::far_rank(position.turn()).contains(square);
    matches!(mv, Move::Step { from, .. } if position.lion(position.turn()) == Some(from) && !is_far(from))
}
