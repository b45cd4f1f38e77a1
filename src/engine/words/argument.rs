//! Converts Rust values into the arguments of Fluent messages.

use std::cmp::Ordering;

use fluent_bundle::FluentArgs;

use super::Words;
use crate::rules::{Animal, Color, Ending, Square};
use crate::search::Assessment;

/// A value that can be passed to a translated message in Fluent, the localisation system. The message prints the value,
/// or uses it to choose between wordings.
pub(super) trait Argument {
    fn set(&self, name: &'static str, words: Words, arguments: &mut FluentArgs);
}

/// A string is inserted literally. Fluent syntax inside it is never interpreted.
impl Argument for str {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, self.to_string());
    }
}

/// A count is passed as a number, so that the message can select the language's plural form.
impl Argument for usize {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, *self);
    }
}

/// An animal is passed as its translated name, plus one argument for each grammatical form. For example, `$prey` is
/// "elephant" and `$prey-a` is "an elephant". Fluent has a feature for such forms, called *terms*. It does not work
/// here, because a message cannot use an argument to choose which term to insert.
impl Argument for Animal {
    fn set(&self, name: &'static str, words: Words, arguments: &mut FluentArgs) {
        arguments.set(name, words.language.message(&self.to_string(), None));
        for (attribute, form) in words.language.attributes(&self.to_string()) {
            arguments.set(format!("{name}-{attribute}"), form);
        }
    }
}

impl Argument for Square {
    fn set(&self, name: &'static str, words: Words, arguments: &mut FluentArgs) {
        arguments.set(name, words.square_text(*self));
    }
}

impl Argument for Color {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, self.side_name());
    }
}

/// An `Ordering` stands for a game's result: `Greater` is passed as `win`, `Equal` as `draw` and `Less` as `loss`.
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

impl Argument for crate::coach::Verdict {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, self.to_string());
    }
}

impl Argument for Vec<usize> {
    fn set(&self, name: &'static str, _: Words, arguments: &mut FluentArgs) {
        arguments.set(name, self.iter().map(usize::to_string).collect::<Vec<_>>().join(", "));
    }
}
