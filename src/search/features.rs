//! The inputs of the evaluation network. The training code in `lab fit` uses the same inputs.

use crate::rules::{Cell, Color, Hand, Position, Square};

const SQUARE_PAIRS: usize = Square::COUNT / 2;
/// The number of things that a square can hold: nothing, or one of five animals of either side.
const CONTENTS: usize = 11;
/// The number of possible hands: 0 to 2 pieces of each of three kinds.
const HANDS: usize = 27;
/// The number of attack patterns on one row. A pattern has two bits for each of the row's three squares: whether the
/// first player attacks the square, and whether the second player does.
const ROW_ATTACKS: usize = 1 << (2 * Square::COLUMNS);

const FIRST_HAND: usize = SQUARE_PAIRS * CONTENTS * CONTENTS;
const FIRST_ATTACKS: usize = FIRST_HAND + 2 * HANDS;
const FIRST_LIONS: usize = FIRST_ATTACKS + Square::ROWS * ROW_ATTACKS;

/// The number of ways to place the two lions. The network has a separate set of output weights (a bucket) for each
/// placement.
pub(crate) const BUCKETS: usize = Square::COUNT * Square::COUNT;
/// How many inputs the network has.
pub(crate) const INPUTS: usize = FIRST_LIONS + BUCKETS;
/// How many inputs are active (equal to 1) in a position. The number is the same in every position.
pub(crate) const ACTIVE: usize = SQUARE_PAIRS + 2 + Square::ROWS + 1;

/// Each byte of a position's key describes two squares. This table maps such a byte to a number below `CONTENTS *
/// CONTENTS` that identifies what stands on the two squares.
static PAIR_CONTENTS: [u8; 256] = {
    const fn content(bits: usize) -> usize {
        match Cell::from_bits(bits as u64).piece() {
            Some(piece) => 1 + 2 * piece.animal as usize + piece.color.index(),
            None => 0,
        }
    }
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = (content(byte) + CONTENTS * content(byte >> Cell::BITS)) as u8;
        byte += 1;
    }
    table
};

/// The network's inputs that equal 1 (the active inputs) for one position, as seen by the side to move.
pub(crate) struct Features {
    /// The indexes of the active inputs. There is one for each pair of squares, one for each hand, one for the attacks
    /// on each row, and one for the placement of the lions.
    pub(crate) active: [usize; ACTIVE],
    pub(crate) bucket: usize,
}

impl Features {
    #[inline(always)]
    pub(crate) fn of(position: Position) -> Self {
        let position = position.seen_by_mover();
        let [own_lion, enemy_lion] = Color::ALL.map(|color| position.lion(color).map_or(0, Square::index));
        let bucket = own_lion * Square::COUNT + enemy_lion;

        let mut active = [FIRST_LIONS + bucket; ACTIVE];
        for (pair, input) in active[..SQUARE_PAIRS].iter_mut().enumerate() {
            let byte = (position.key() >> (2 * Cell::BITS * pair)) as u8;
            *input = pair * CONTENTS * CONTENTS + usize::from(PAIR_CONTENTS[usize::from(byte)]);
        }
        for color in Color::ALL {
            active[SQUARE_PAIRS + color.index()] = FIRST_HAND + color.index() * HANDS + number(position.hand(color));
        }
        for row in 0..Square::ROWS {
            let [own, enemy] =
                Color::ALL.map(|color| position.attacks(color).bits() >> (row * Square::COLUMNS) & 0b111);
            active[SQUARE_PAIRS + 2 + row] = FIRST_ATTACKS + row * ROW_ATTACKS + (own | enemy << Square::COLUMNS);
        }
        Self { active, bucket }
    }
}

#[inline(always)]
fn number(hand: Hand) -> usize {
    crate::rules::HandPiece::ALL.into_iter().fold(0, |number, piece| 3 * number + usize::from(hand.count(piece)))
}
