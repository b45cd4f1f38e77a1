//! The words that a person types instead of a move.

use crate::words::{Language, Words, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) enum Keyword {
    Moves,
    Hint,
    Undo,
    Board,
    Review,
    Retry,
    Solution,
    Skip,
    Help,
    Quit,
}

impl Keyword {
    const ALL: [Self; 10] = {
        use Keyword::*;
        [Moves, Hint, Undo, Board, Review, Retry, Solution, Skip, Help, Quit]
    };

    pub(super) fn word(self, words: Words) -> String {
        match self {
            Self::Moves => words.command_moves(),
            Self::Hint => words.command_hint(),
            Self::Undo => words.command_undo(),
            Self::Board => words.command_board(),
            Self::Review => words.command_review(),
            Self::Retry => words.command_retry(),
            Self::Solution => words.command_solution(),
            Self::Skip => words.command_skip(),
            Self::Help => words.command_help(),
            Self::Quit => words.command_quit(),
        }
    }

    /// The command that the [`plain`] text `typed` names, in any language.
    pub(super) fn named(typed: &str) -> Option<Self> {
        let is_named =
            |command: &Self| Language::ALL.iter().any(|&language| plain(&command.word(language.into())) == typed);
        match typed {
            "legal" | "list" => Some(Self::Moves),
            "back" => Some(Self::Undo),
            "d" => Some(Self::Board),
            "next" | "dalej" => Some(Self::Skip),
            "?" => Some(Self::Help),
            "exit" | "q" | "resign" => Some(Self::Quit),
            _ => Self::ALL.into_iter().find(is_named),
        }
    }
}
