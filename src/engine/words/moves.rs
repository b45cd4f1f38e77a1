//! Writes moves for people: as `2c2b`, as `chick 2b`, or as the game's books do, `▲B2ひよこ`.

use fluent_bundle::FluentArgs;

use super::argument::Argument;
use super::{Squares, Words};
use crate::notation::{moving_animal, twin_mark};
use crate::rules::{Animal, Move, Position};

/// A legal move with the details that a sentence names: the moving animal, and the captured animal (`prey`) if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveParts {
    position: Position,
    pub(super) mv: Move,
    pub(super) animal: Animal,
    pub(super) prey: Option<Animal>,
}

impl MoveParts {
    pub(crate) fn of(position: Position, mv: Move) -> Self {
        let prey = position.piece_at(mv.to()).map(|piece| piece.animal);
        Self { position, mv, animal: moving_animal(position, mv), prey }
    }

    /// Returns the parts of each of `moves`, which are played one after another from `position`.
    pub(crate) fn of_line(mut position: Position, moves: &[Move]) -> Vec<Self> {
        let play = |&mv: &Move| {
            let parts = Self::of(position, mv);
            position = position.play_unchecked(mv);
            parts
        };
        moves.iter().map(play).collect()
    }

    /// Returns whether a sentence without squares describes both moves in the same words.
    pub(super) fn is_like(self, other: Self) -> bool {
        let described = |parts: Self| (matches!(parts.mv, Move::Drop { .. }), parts.animal, parts.prey);
        described(self) == described(other)
    }

    /// Sets the arguments `$kind`, `$side`, `$animal`, `$from`, `$to`, `$prey`, `$promotes`, `$twin` and `$same`.
    /// `$twin` is `none` unless another animal of the same kind can reach the same square: see [`twin_mark`]. `$same`
    /// is `yes` if the animal captures one of its own kind.
    fn set_details(&self, words: Words, arguments: &mut FluentArgs) {
        self.position.turn().set("side", words, arguments);
        self.animal.set("animal", words, arguments);
        self.mv.to().set("to", words, arguments);
        arguments.set("kind", "drop");
        arguments.set("promotes", "no");
        arguments.set("same", if self.prey == Some(self.animal) { "yes" } else { "no" });
        arguments.set("twin", twin_mark(self.position, self.mv).unwrap_or("none"));
        if let Move::Step { from, promotes, .. } = self.mv {
            from.set("from", words, arguments);
            arguments.set("kind", if self.prey.is_some() { "capture" } else { "step" });
            arguments.set("promotes", if promotes { "yes" } else { "no" });
        }
        if let Some(prey) = self.prey {
            prey.set("prey", words, arguments);
        }
    }

    fn format(&self, id: &str, words: Words) -> String {
        let arguments = &mut words.arguments();
        self.set_details(words, arguments);
        arguments.set("letter", words.notation.animal_letter(self.animal));
        words.language.message(id, Some(arguments))
    }
}

impl Words {
    /// Returns the short form of a move, which a person can also type. [`Squares`] has the forms.
    pub(crate) fn move_text(self, parts: MoveParts) -> String {
        match self.squares {
            Squares::On => self.notation.move_text(parts.mv),
            Squares::Books => parts.format("book_move", self),
            Squares::Only | Squares::Off => self.named_move(parts),
        }
    }

    /// Returns a move as its animal and its square, such as `chick 2b` or `▲B2ひよこ`.
    pub(crate) fn named_move(self, parts: MoveParts) -> String {
        parts.format("named_move", self)
    }
}

/// A move is passed to a message as `$mv`, which is its short form, and as its [details](MoveParts::set_details). These
/// names are fixed. The name of the claim's field that holds the move is ignored.
impl Argument for MoveParts {
    fn set(&self, _: &'static str, words: Words, arguments: &mut FluentArgs) {
        arguments.set("mv", words.move_text(*self));
        self.set_details(words, arguments);
    }
}

impl Argument for Vec<MoveParts> {
    fn set(&self, name: &'static str, words: Words, arguments: &mut FluentArgs) {
        let separator = if words.squares == Squares::Only { ", " } else { " " };
        arguments.set(name, Vec::from_iter(self.iter().map(|&parts| words.move_text(parts))).join(separator));
    }
}
