//! What can go into a sentence.

use std::cmp::Ordering;

use fluent_bundle::FluentArgs;

use super::Words;
use crate::rules::{Animal, Color, Ending, Move, Square};
use crate::search::Assessment;

/// A value that a message can show, or select by.
pub(super) trait Argument {
    fn set(&self, name: &'static str, words: Words, arguments: &mut FluentArgs);
}

/// Text stays text: a message never reads it as Fluent.
impl Argument for str {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, self.to_string());
    }
}

/// A count, which selects by the language's plural rules.
impl Argument for usize {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, *self);
    }
}

/// Its name, and as `NAME-ATTRIBUTE` each of its forms. Fluent's own terms cannot be chosen by an argument.
impl Argument for Animal {
    fn set(&self, name: &'static str, words: Words, arguments: &mut FluentArgs) {
        arguments.set(name, words.language.message(&self.to_string(), None));
        for (attribute, form) in words.language.attributes(*self) {
            arguments.set(format!("{name}-{attribute}"), form);
        }
    }
}

impl Argument for Square {
    fn set(&self, name: &'static str, words: Words, arguments: &mut FluentArgs) {
        arguments.set(name, words.notation.square_text(*self));
    }
}

impl Argument for Move {
    fn set(&self, name: &'static str, words: Words, arguments: &mut FluentArgs) {
        arguments.set(name, words.notation.move_text(*self));
    }
}

impl Argument for Color {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, self.side_name());
    }
}

/// A result, beside a draw.
impl Argument for Ordering {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        let result = match self {
            Self::Greater => "win",
            Self::Equal => "draw",
            Self::Less => "loss",
        };
        arguments.set(name, result);
    }
}

impl Argument for Ending {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, self.to_string().replace(' ', "-"));
    }
}

impl Argument for Assessment {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, self.to_string());
    }
}

impl Argument for super::Grade {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, ["best", "good", "mistake", "blunder"][*self as usize]);
    }
}

impl Argument for Vec<Move> {
    fn set(&self, name: &'static str, words: Words, arguments: &mut FluentArgs) {
        arguments.set(name, words.notation.line_text(self));
    }
}

impl Argument for Vec<usize> {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, self.iter().map(usize::to_string).collect::<Vec<_>>().join(", "));
    }
}
