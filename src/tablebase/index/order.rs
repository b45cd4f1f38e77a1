//! The sequences in which giraffes, elephants and chicks can stand on a given set of squares.

use arrayvec::ArrayVec;

use super::Man;
use crate::rules::{HandPiece, Material};

/// The maximum number of ways to arrange the non-lion pieces on a given set of squares: 6! / (2! 2! 2!).
pub(crate) const MAX_ORDERS: usize = 90;

/// The non-lion pieces on the board, listed in the order of their squares: for example giraffe, chick, giraffe. A
/// piece's index in this list is its *slot*.
#[derive(Clone, Debug, Default)]
pub(crate) struct Order {
    men: ArrayVec<Man, { Man::COUNT }>,
    /// A bit for each non-lion piece, set if the piece is in either player's hand.
    held: u8,
    number: u8,
}

/// Every possible [`Order`] of one set of pieces.
pub(crate) struct Orders {
    by_size: [Vec<Order>; Man::COUNT + 1],
    number_by_code: Vec<u8>,
}

/// Returns the two bits that stand for `kind` in the code of a sequence of kinds: bit 0 and bit 6. At least one is set.
pub(super) const fn kind_bits(kind: HandPiece) -> usize {
    let number = kind.index() + 1;
    number & 1 | (number >> 1) << Man::COUNT
}

/// Packs a sequence of kinds into a number of twelve bits. Each kind shifts the earlier kinds one bit to the left.
fn code(kinds: impl Iterator<Item = HandPiece>) -> usize {
    kinds.fold(0, |code, kind| code << 1 | kind_bits(kind))
}

impl Orders {
    pub(super) fn new(material: Material) -> Self {
        let mut by_size: [Vec<Order>; Man::COUNT + 1] = Default::default();
        let mut number_by_code = vec![0; 1 << (2 * Man::COUNT)];
        let held = Man::all().filter(|man| man.is_in(material)).map(Man::owner_bit).sum();
        by_size[0].push(Order { held, ..Order::default() });
        for size in 1..=Man::COUNT {
            let longer = by_size[size - 1].iter().flat_map(|order| HandPiece::ALL.map(|kind| order.followed_by(kind)));
            by_size[size] = longer.flatten().zip(0..).map(|(order, number)| Order { number, ..order }).collect();
            for order in &by_size[size] {
                number_by_code[order.code()] = order.number;
            }
        }
        Self { by_size, number_by_code }
    }

    /// Returns every sequence (`Order`) of `size` pieces, sorted by `Order::number`.
    #[inline]
    pub(crate) fn of_size(&self, size: usize) -> &[Order] {
        &self.by_size[size]
    }

    /// Returns the `Order` whose pieces have exactly this sequence of `kinds`. The game's set of pieces must have
    /// enough pieces of each kind.
    #[inline]
    pub(crate) fn with_kinds(&self, kinds: &[HandPiece]) -> &Order {
        &self.of_size(kinds.len())[usize::from(self.number_by_code[code(kinds.iter().copied())])]
    }
}

impl Order {
    /// Returns a copy of this sequence of pieces, with a piece of `kind` taken from the hands and appended. Returns
    /// `None` if no piece of that kind is left in a hand.
    fn followed_by(&self, kind: HandPiece) -> Option<Self> {
        let man = Man::twins(kind).into_iter().find(|&man| self.is_held(man))?;
        let mut longer = self.clone();
        longer.men.push(man);
        longer.held ^= man.owner_bit();
        Some(longer)
    }

    /// Returns the index of this sequence of pieces among all sequences of the same length.
    #[inline]
    pub(crate) fn number(&self) -> u8 {
        self.number
    }

    /// Returns the non-lion pieces on the board, in the order of their squares.
    #[inline]
    pub(crate) fn men(&self) -> &[Man] {
        &self.men
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = HandPiece> {
        self.men.iter().map(|man| man.kind())
    }

    /// Returns a number of twelve bits that identifies this sequence among the sequences of all lengths.
    pub(super) fn code(&self) -> usize {
        code(self.kinds())
    }

    /// Returns whether `man` is in a player's hand. Returns false if the piece is on the board, or is left out of the
    /// game.
    #[inline]
    pub(crate) fn is_held(&self, man: Man) -> bool {
        self.held & man.owner_bit() != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_numbers_agree() {
        let counts = |orders: &Orders| [0, 1, 2, 3, 4, 5, 6].map(|size| orders.of_size(size).len());
        let orders = Orders::new(Material::FULL);
        assert_eq!(counts(&orders), [1, 3, 9, 24, 54, 90, MAX_ORDERS]);
        assert_eq!(counts(&Orders::new(Material::FULL.without(HandPiece::Chick).unwrap())), [1, 3, 8, 18, 30, 30, 0]);
        for order in orders.of_size(5) {
            assert_eq!(orders.with_kinds(&order.kinds().collect::<Vec<_>>()).number(), order.number());
        }
    }
}
