//! Finds the pattern in an engine's illegal answers, which shows whether it plays other rules or has a protocol bug.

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
    /// The move was illegal, but would be legal in a game from the standard start position.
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
    /// The rule set, if there is one, under which the engine's answer would have been right every time.
    pub(super) legal_under: Option<RuleSet>,
}

/// The violations of one engine so far.
#[derive(Default)]
pub(super) struct Violations {
    patterns: Vec<Pattern>,
    /// Whether the engine has resigned although it could have avoided losing in the next two plies. If so, it resigns
    /// by choice, and a resignation with a win in one ply does not show that it failed to find a move.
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
        // The two Polish bans are counted together, since they have the same cause and the same fix.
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
    /// A second answer explains all other illegal moves. Otherwise this is the most frequent violation. One bad move
    /// may be an accident, so a bad move must have occurred twice.
    pub(super) fn pattern(&self) -> Option<Pattern> {
        let second_answer = self.patterns.iter().find(|known| known.violation == Violation::SecondAnswer);
        let clear = self.patterns.iter().filter(|known| known.count > 1 || known.violation == Violation::NoMove);
        second_answer.or(clear.max_by_key(|known| known.count)).copied()
    }
}

/// Returns whether `game` began in another position, and yet `answer` is a move that fits the standard start position:
/// a first move of either player, or a legal move after the game's moves are played from there.
fn fits_standard_start(game: &Game, answer: &str, protocol: Protocol) -> bool {
    let start = Position::start(game.start().rules());
    let replayed = game.moves().iter().fold(start, |position, &mv| position.play(mv).unwrap_or(position));
    let is_legal_in =
        |position| MoveText::parse(answer, protocol.notation()).is_ok_and(|mv| mv.resolve(position).is_ok());
    game.start() != start && [start, start.passed(), replayed].into_iter().any(is_legal_in)
}
