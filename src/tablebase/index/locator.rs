//! Converts a position to its address in the table. Every probe starts here, so the conversion uses look-up tables in
//! place of loops and branches, which the processor could not predict.

use std::hint::select_unpredictable;

use super::order::{Order, Orders, kind_bits};
use super::{ENEMY, LionPair, MOVER, Man, State};
use crate::rules::{Animal, Cell, Hand, HandPiece, Material, Position, Square};

/// Identifies a position within a table.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    /// The number of the position's placement (where the pieces stand), as `Index::serial` gives it.
    pub(crate) serial: usize,
    pub(crate) state: State,
}

/// The non-lion pieces on some squares, as four bit fields. Each field has one bit for each piece, and the piece on the
/// last square has the lowest bit. The first two fields are the kinds, in the form of [`kind_bits`].
#[derive(Clone, Copy, Default)]
struct MenBits(u32);

impl MenBits {
    /// How many values one field can have.
    const FIELD_VALUES: usize = 1 << Man::COUNT;
    /// The offset of the field whose bits are set for the enemy's pieces.
    const OWNERS: usize = 2 * Man::COUNT;
    /// The offset of the field whose bits are set for hens.
    const HENS: usize = 3 * Man::COUNT;

    /// Returns the bits for the contents of one square, and how many non-lion pieces that is: 0 or 1.
    fn of(cell: Cell) -> (Self, u32) {
        let Some((piece, kind)) = cell.piece().and_then(|piece| Some((piece, piece.animal.in_hand()?))) else {
            return (Self(0), 0);
        };
        let owner = u32::from(piece.color == ENEMY) << Self::OWNERS;
        let hen = u32::from(piece.animal == Animal::Hen) << Self::HENS;
        (Self(kind_bits(kind) as u32 | owner | hen), 1)
    }

    /// Appends the pieces of later squares. `count` is how many pieces `later` has.
    #[inline(always)]
    fn followed_by(self, (later, count): (Self, u32)) -> Self {
        Self(self.0 << count | later.0)
    }

    #[inline(always)]
    fn kinds(self) -> usize {
        self.0 as usize % (1 << Self::OWNERS)
    }

    #[inline(always)]
    fn field(self, offset: usize) -> usize {
        (self.0 >> offset) as usize % Self::FIELD_VALUES
    }
}

/// What a sequence of kinds on the board, such as giraffe, chick, giraffe, contributes to an [`Address`].
struct OrderEntry {
    /// The sequence's `Order::number`.
    number: u8,
    /// For each value of a field of [`MenBits`], the owner bits that the same pieces have in a [`State`].
    owner_bits: [u8; MenBits::FIELD_VALUES],
}

impl OrderEntry {
    fn new(order: &Order) -> Self {
        let mut owner_bits = [0; _];
        for (place, man) in order.men().iter().rev().enumerate() {
            for field in 0..1 << place {
                owner_bits[field | 1 << place] = owner_bits[field] | man.owner_bit();
            }
        }
        Self { number: order.number(), owner_bits }
    }
}

/// What the squares of the two lions contribute to an [`Address`].
#[derive(Clone, Copy)]
struct LionsEntry {
    /// The number of the solved [`LionPair`] that has these squares or their mirror images.
    pair: u8,
    /// Whether that pair has the mirror images, and not the squares themselves.
    is_mirrored: bool,
}

/// The look-up tables that convert the positions of one set of pieces to addresses.
pub(super) struct Locator {
    /// Indexed by the squares of the mover's lion and the enemy's lion. `None` if the lions are adjacent or a lion is on
    /// its far rank.
    lions: [[Option<LionsEntry>; Square::COUNT]; Square::COUNT],
    /// For each value of one byte of the packed board, which holds two squares: their pieces, and how many those are.
    men_by_byte: [(MenBits, u32); 256],
    /// For each value of [`MenBits::kinds`], the index of its entry in `orders`.
    order_by_kinds: [u16; 1 << MenBits::OWNERS],
    orders: Vec<OrderEntry>,
    /// For each hand that the enemy can hold, the owner bits of its pieces.
    hand_bits: [u8; Hand::COUNT],
}

impl Locator {
    pub(super) fn new(material: Material, orders: &Orders, solved_pairs: &[LionPair]) -> Self {
        let mut lions = [[None; Square::COUNT]; Square::COUNT];
        for pair in solved_pairs {
            let entry = |is_mirrored| Some(LionsEntry { pair: pair.number() as u8, is_mirrored });
            lions[pair.mover.mirrored().index()][pair.enemy.mirrored().index()] = entry(true);
            lions[pair.mover.index()][pair.enemy.index()] = entry(false);
        }
        let men_by_byte = std::array::from_fn(|byte| {
            let [first, second] = [byte, byte >> Cell::BITS].map(|bits| MenBits::of(Cell::from_bits(bits as u64)));
            (first.0.followed_by(second), first.1 + second.1)
        });
        let all_orders = || (0..=Man::COUNT).flat_map(|size| orders.of_size(size));
        let mut order_by_kinds = [0; _];
        for (index, order) in (0..).zip(all_orders()) {
            order_by_kinds[order.code()] = index;
        }
        let hand_bits = std::array::from_fn(|bits| owner_bits_of_hand(material, Hand::from_bits(bits as u64)));
        Self { lions, men_by_byte, order_by_kinds, orders: all_orders().map(OrderEntry::new).collect(), hand_bits }
    }

    /// Returns the lion pair of `position`, the number of its placement within that pair, and its state. Returns `None`
    /// if the lions are adjacent or a lion is on its far rank. The first player must be to move.
    #[inline(always)]
    pub(super) fn locate<'a>(&self, pairs: &'a [LionPair], position: Position) -> Option<(&'a LionPair, usize, State)> {
        let lions = self.lions[position.lion(MOVER)?.index()][position.lion(ENEMY)?.index()]?;
        let pair = &pairs[usize::from(lions.pair)];
        let squares = !position.vacant() & !position.lions();
        let is_mirrored = lions.is_mirrored | pair.prefers_mirror_image(squares);
        let squares = select_unpredictable(is_mirrored, squares.mirrored(), squares);
        let board = select_unpredictable(is_mirrored, position.mirrored(), position).board_bytes();

        let men = board.fold(MenBits::default(), |men, byte| men.followed_by(self.men_by_byte[byte]));
        let order = &self.orders[usize::from(self.order_by_kinds[men.kinds()])];
        let owners = order.owner_bits[men.field(MenBits::OWNERS)] | self.hand_bits[position.hand(ENEMY).index()];
        let hens = order.owner_bits[men.field(MenBits::HENS)] << Man::HEN_SHIFT;
        Some((pair, pair.block_start(squares) + usize::from(order.number), State(owners | hens)))
    }
}

/// Returns the owner bits of the pieces in `hand`, which the enemy holds. If each player holds one piece of a kind, the
/// enemy's piece counts as the second piece of that kind.
fn owner_bits_of_hand(material: Material, hand: Hand) -> u8 {
    let bits_of_kind = |kind| {
        let twins = Man::twins(kind).into_iter().filter(|man| man.is_in(material));
        twins.rev().take(hand.count(kind).into()).map(Man::owner_bit)
    };
    HandPiece::ALL.into_iter().flat_map(bits_of_kind).sum()
}
