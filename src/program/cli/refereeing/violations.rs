//! Looks for a pattern in an engine's illegal answers. The pattern shows whether the engine follows different rules or
//! has a protocol bug.

use crate::notation::MoveText;
use crate::program::referee::{Protocol, Reason};
use crate::rules::{Game, IllegalMove, Position, RuleSet};

/// What was wrong with an engine's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Violation {
    /// The engine found no move, although there were legal moves.
    NoMove,
    /// The text after `bestmove` was not a move.
    Unreadable,
    /// The engine answered one `go` twice.
    SecondAnswer,
    /// The move was illegal, but would be legal if the game had begun in the standard start position. The engine has
    /// probably ignored the position that it was sent.
    IgnoredStart,
    /// The move broke this rule.
    Rule(IllegalMove),
}

impl Violation {
    /// Returns whether the move is legal under the Japanese rules, and breaks only a Polish rule.
    fn is_polish_ban(self) -> bool {
        matches!(self, Self::Rule(IllegalMove::LionIntoAttack | IllegalMove::ChickOnFarRank))
    }
}

/// A violation, and how often an engine has committed it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub(super) violation: Violation,
    pub(super) count: u32,
    /// A rule set under which all of these answers would have been correct, or `None` if there is no such rule set.
    pub(super) legal_under: Option<RuleSet>,
}

/// The violations of one engine so far.
#[derive(Default)]
pub(super) struct Violations {
    patterns: Vec<Pattern>,
    /// Whether the engine has ever resigned although it could have survived the next two plies. Normally, resigning
    /// when a winning move is available suggests that the engine found no legal move. That conclusion is not drawn
    /// about an engine that is known to resign voluntarily.
    resigns_by_choice: bool,
}

impl Violations {
    /// Records that the engine, which was to move in `game`, lost for `reason`.
    pub(super) fn record(&mut self, game: &Game, reason: &Reason, protocol: Protocol) {
        let position = game.position();
        let violation = match reason {
            Reason::NoMove => Violation::NoMove,
            Reason::Resignation if position.winning_move().is_some() && !self.resigns_by_choice => Violation::NoMove,
            Reason::Resignation => {
                let is_safe = |mv| position.play_unchecked(mv).winning_move().is_none();
                self.resigns_by_choice |= position.legal_moves().into_iter().any(is_safe);
                return;
            }
            Reason::Unreadable { answer, .. } if matches!(answer.as_str(), "(none)" | "0000") => Violation::NoMove,
            Reason::Unreadable { .. } => Violation::Unreadable,
            Reason::SecondAnswer => Violation::SecondAnswer,
            &Reason::Illegal { ref answer, rule } => match Violation::Rule(rule) {
                broken if !broken.is_polish_ban() && fits_standard_start(game, answer, protocol) => {
                    Violation::IgnoredStart
                }
                broken => broken,
            },
            _ => return,
        };
        let legal_under = match violation {
            Violation::NoMove => RuleSet::ALL.iter().copied().find(|&rules| game.played_on_under(rules).is_none()),
            _ => violation.is_polish_ban().then_some(RuleSet::Dobutsu),
        };
        // Only the Polish rules forbid moving the lion into attack and dropping a chick on the far rank. Both
        // violations suggest that the engine plays the Japanese rules, so they are counted together.
        let is_same = |known: Violation| known == violation || known.is_polish_ban() && violation.is_polish_ban();
        match self.patterns.iter_mut().find(|known| is_same(known.violation)) {
            Some(known) => {
                known.count += 1;
                known.legal_under = known.legal_under.filter(|_| legal_under.is_some());
            }
            None => self.patterns.push(Pattern { violation, count: 1, legal_under }),
        }
    }

    /// Returns the violation that best explains the engine's bad answers, or `None` if there is no clear sign.
    ///
    /// Answering one `go` twice takes priority, because the extra answer makes later moves look illegal. Otherwise the
    /// most frequent violation is returned. A single illegal or unreadable move may be an accident, so such a violation
    /// counts only once it has occurred twice.
    pub(super) fn pattern(&self) -> Option<Pattern> {
        let second_answer = self.patterns.iter().find(|known| known.violation == Violation::SecondAnswer);
        let clear = self.patterns.iter().filter(|known| known.count > 1 || known.violation == Violation::NoMove);
        second_answer.or(clear.max_by_key(|known| known.count)).copied()
    }
}

/// Returns whether the illegal move `answer` suggests that the engine ignored the game's custom start position. That is
/// so if the move is legal for either player in the standard start position, or is legal after replaying the game's
/// moves from the standard start position.
fn fits_standard_start(game: &Game, answer: &str, protocol: Protocol) -> bool {
    let start = Position::start(game.start().rules());
    let replayed = game.moves().iter().fold(start, |position, &mv| position.play(mv).unwrap_or(position));
    let is_legal_in =
        |position| MoveText::parse(answer, protocol.notation()).is_ok_and(|mv| mv.resolve(position).is_ok());
    game.start() != start && [start, start.passed(), replayed].into_iter().any(is_legal_in)
}
