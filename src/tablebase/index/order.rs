//! The orders in which kinds can stand along the occupied squares.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::Man;
use crate::rules::HandPiece;

/// The most orders that any number of men has: 6! / (2! 2! 2!).
pub(crate) const MOST_ORDERS: usize = 90;

/// The men on the board, in the order of their squares. A man's place in it is his *slot*.
#[derive(Clone, Debug, Default)]
pub(crate) struct Order {
    men: ArrayVec<Man, { Man::COUNT }>,
    /// A bit for each man who is in a hand.
    held: u8,
    number: u8,
}

struct Orders {
    by_size: [Vec<Order>; Man::COUNT + 1],
    number_by_code: Vec<u8>,
}

static ORDERS: LazyLock<Orders> = LazyLock::new(|| {
    let mut by_size: [Vec<Order>; Man::COUNT + 1] = Default::default();
    let mut number_by_code = vec![0; 1 << (2 * Man::COUNT)];
    by_size[0].push(Order { held: (1 << Man::COUNT) - 1, ..Order::default() });
    for size in 1..=Man::COUNT {
        let longer = by_size[size - 1].iter().flat_map(|order| HandPiece::ALL.map(|kind| order.followed_by(kind)));
        by_size[size] = longer.flatten().zip(0..).map(|(order, number)| Order { number, ..order }).collect();
        for order in &by_size[size] {
            number_by_code[code(order.kinds())] = order.number;
        }
    }
    Orders { by_size, number_by_code }
});

fn code(kinds: impl Iterator<Item = HandPiece>) -> usize {
    kinds.fold(0, |code, kind| code << 2 | (kind.index() + 1))
}

impl Order {
    /// Every order of `size` men, by number.
    #[inline]
    pub(crate) fn all(size: usize) -> &'static [Self] {
        &ORDERS.by_size[size]
    }

    /// The order with these kinds, of which there are at most two each.
    #[inline]
    pub(crate) fn of(kinds: &[HandPiece]) -> &'static Self {
        &Self::all(kinds.len())[usize::from(ORDERS.number_by_code[code(kinds.iter().copied())])]
    }

    fn followed_by(&self, kind: HandPiece) -> Option<Self> {
        let man = Man::twins(kind).into_iter().find(|&man| self.is_held(man))?;
        let mut longer = self.clone();
        longer.men.push(man);
        longer.held ^= man.owner_bit();
        Some(longer)
    }

    /// Its place among the orders of its size.
    #[inline]
    pub(crate) fn number(&self) -> u8 {
        self.number
    }

    /// The man in each slot.
    #[inline]
    pub(crate) fn men(&self) -> &[Man] {
        &self.men
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = HandPiece> {
        self.men.iter().map(|man| man.kind())
    }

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
        assert_eq!([0, 1, 2, 3, 4, 5, 6].map(|size| Order::all(size).len()), [1, 3, 9, 24, 54, 90, MOST_ORDERS]);
        for (number, order) in Order::all(5).iter().enumerate() {
            assert_eq!(usize::from(Order::of(&order.kinds().collect::<Vec<_>>()).number()), number);
        }
    }
}
