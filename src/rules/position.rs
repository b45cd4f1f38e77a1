//! A position: board, hands and turn, without history.

use super::derived::Bitboards;
use super::piece::Cell;
use super::steps::lion_steps;
use super::{Animal, Bitboard, Color, Hand, HandPiece, Move, Piece, RuleSet, Square};

/// The board, the hands and the side to move, under one rule set.
///
/// A position is small and `Copy`, so playing a move returns a new position. A position has no history: use
/// [`Game`](super::Game) to detect repetitions.
///
/// ```
/// use zlapmy_lwa::{Position, RuleSet};
///
/// let start = Position::start(RuleSet::ZlapmyLwa);
/// let next = start.play(start.parse_move("2c2b")?)?;
/// assert_eq!(next.to_string(), "gle/1C1/3/ELG w C 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The whole position as bit fields. From the lowest bit: twelve four-bit squares, two six-bit hands, the side to
    /// move, and the rule set.
    packed: u64,
    bitboards: Bitboards,
}

/// The bit offset of the hands in `Position::packed`. `TURN` and `RULES` are the offsets of the next two fields.
const HANDS: usize = Square::COUNT * Cell::BITS;
const TURN: usize = HANDS + 2 * Hand::BITS;
const RULES: usize = TURN + 1;

const fn hand_shift(color: Color) -> usize {
    HANDS + color.index() * Hand::BITS
}

const fn on_square(cell: Cell, square: Square) -> u64 {
    (cell.index() as u64) << (square.index() * Cell::BITS)
}

/// For each [`Cell`] (the contents of a square), the number to add to the mover's packed hand when a piece moves onto
/// that square. The entry for an empty square is 0, so playing a move needs no branch to test for a capture.
static HAND_GAIN: [u64; Cell::COUNT] = {
    let mut gains = [0; Cell::COUNT];
    let mut cell = 0;
    while cell < Cell::COUNT {
        if let Some(captured) = Cell::from_bits(cell as u64).piece()
            && let Some(piece) = captured.animal.in_hand()
        {
            gains[cell] = Hand::unit(piece);
        }
        cell += 1;
    }
    gains
};

/// For each value of one byte of the packed board, the sum of [`HAND_GAIN`] for its two squares.
static HAND_GAIN_BY_BYTE: [u8; 256] = {
    let mut gains = [0; 256];
    let mut byte = 0;
    while byte < gains.len() {
        gains[byte] = (HAND_GAIN[byte % Cell::COUNT] + HAND_GAIN[byte / Cell::COUNT]) as u8;
        byte += 1;
    }
    gains
};

impl Position {
    /// Builds a position without validating it. `hands` has each player's count of each kind of piece. The board and
    /// the hands together must hold at most two pieces of a kind.
    #[inline]
    pub(super) fn pack(
        rules: RuleSet,
        turn: Color,
        board: &[Option<Piece>; Square::COUNT],
        hands: &[[u8; HandPiece::ALL.len()]; 2],
    ) -> Self {
        let mut packed = (turn.index() as u64) << TURN | (rules as u64) << RULES;
        for (square, piece) in Square::all().zip(*board) {
            packed |= piece.map_or(0, |piece| on_square(piece.cell(), square));
        }
        for color in Color::ALL {
            for piece in HandPiece::ALL {
                packed += (u64::from(hands[color.index()][piece.index()]) * Hand::unit(piece)) << hand_shift(color);
            }
        }
        Self::from_packed(packed)
    }

    #[inline]
    pub(super) fn from_packed(packed: u64) -> Self {
        Self { packed, bitboards: Bitboards::of(packed) }
    }

    /// Returns a number that identifies the position uniquely. The encoding may change between releases, so do not
    /// store it.
    #[inline]
    pub const fn key(self) -> u64 {
        self.packed
    }

    /// Returns the six bytes of the packed board. Each byte holds the [`Cell`]s of two squares, with the earlier square
    /// in its low half.
    #[inline(always)]
    pub(crate) fn board_bytes(self) -> impl Iterator<Item = usize> {
        (0..Square::COUNT / 2).map(move |byte| usize::from((self.packed >> (8 * byte)) as u8))
    }

    /// The rule set under which the position is played.
    #[inline]
    pub const fn rules(self) -> RuleSet {
        if self.packed >> RULES & 1 == RuleSet::Dobutsu as u64 { RuleSet::Dobutsu } else { RuleSet::ZlapmyLwa }
    }

    /// Returns the same position under the rule set `rules`.
    pub(crate) const fn with_rules(self, rules: RuleSet) -> Self {
        Self { packed: self.packed & !(1 << RULES) | (rules as u64) << RULES, bitboards: self.bitboards }
    }

    /// Returns the position unchanged, as a hint to the optimiser. `turn` and `rules` must equal the position's side to
    /// move and rule set. If the caller passes constants, the compiler can treat those two fields as constants in the
    /// code that follows.
    #[inline(always)]
    pub(super) fn specialized(self, turn: Color, rules: RuleSet) -> Self {
        debug_assert!(self.turn() == turn && self.rules() == rules);
        Self { packed: self.packed & ((1 << TURN) - 1) | (turn as u64) << TURN | (rules as u64) << RULES, ..self }
    }

    /// The side to move.
    #[inline]
    pub const fn turn(self) -> Color {
        if self.packed >> TURN & 1 == 0 { Color::First } else { Color::Second }
    }

    /// Returns the piece on `square`, or `None` if the square is empty.
    #[inline]
    pub const fn piece_at(self, square: Square) -> Option<Piece> {
        self.cell(square).piece()
    }

    /// The pieces on the board, row by row.
    pub fn pieces(self) -> impl Iterator<Item = (Square, Piece)> {
        (!self.vacant()).filter_map(move |square| Some((square, self.piece_at(square)?)))
    }

    /// Returns the captured pieces that `color` holds.
    #[inline]
    pub const fn hand(self, color: Color) -> Hand {
        Hand::from_bits(self.packed >> hand_shift(color))
    }

    /// Returns the square of `color`'s lion, or `None` if the lion has been captured.
    #[inline]
    pub fn lion(self, color: Color) -> Option<Square> {
        self.lion_board(color).first()
    }

    /// Returns whether the player `by` attacks `square`, that is, could capture an enemy piece that stood on it.
    #[inline]
    pub fn is_attacked(self, square: Square, by: Color) -> bool {
        self.attacks(by).contains(square)
    }

    /// Counts all pieces except the lions, on the board and in both hands, and returns them as a single hand.
    #[inline]
    pub(super) fn all_in_one_hand(self) -> Hand {
        let on_board: u64 = self.board_bytes().map(|byte| u64::from(HAND_GAIN_BY_BYTE[byte])).sum();
        // The packed hands can simply be added. There are at most two pieces of a kind, so no two-bit count overflows
        // into its neighbour.
        Hand::from_bits(Color::ALL.iter().fold(on_board, |all, &color| all + (self.packed >> hand_shift(color))))
    }

    /// Returns the position after `mv`, without checking the move. `mv` must be legal.
    #[inline(always)]
    pub(crate) fn play_unchecked(self, mv: Move) -> Self {
        let turn = self.turn();
        let packed = match mv {
            Move::Step { from, to, promotes } => {
                let mover = self.cell(from);
                let captured = self.cell(to);
                let arrived = if promotes { Piece::new(turn, Animal::Hen).cell() } else { mover };
                let board = self.packed ^ on_square(mover, from) ^ on_square(captured, to) ^ on_square(arrived, to);
                board + (HAND_GAIN[captured.index()] << hand_shift(turn))
            }
            Move::Drop { piece, to } => {
                let dropped = on_square(Piece::new(turn, piece.animal()).cell(), to);
                self.packed + dropped - (Hand::unit(piece) << hand_shift(turn))
            }
        };
        Self::from_packed(packed ^ 1 << TURN)
    }

    /// Takes back `mv`, and returns the position before it. `captured` is the animal that the move captured, if any.
    /// The board and the hands must be consistent with that move, but the move need not have been legal.
    pub(super) fn unplay_unchecked(self, mv: Move, captured: Option<Animal>) -> Self {
        let mover = !self.turn();
        let arrived = self.cell(mv.to());
        let lifted = self.packed ^ on_square(arrived, mv.to()) ^ 1 << TURN;
        Self::from_packed(match mv {
            Move::Step { from, to, promotes } => {
                let moved = if promotes { Piece::new(mover, Animal::Chick).cell() } else { arrived };
                let captured = captured.map_or(Cell::from_bits(0), |animal| Piece::new(!mover, animal).cell());
                (lifted ^ on_square(moved, from) ^ on_square(captured, to))
                    - (HAND_GAIN[captured.index()] << hand_shift(mover))
            }
            Move::Drop { piece, .. } => lifted + (Hand::unit(piece) << hand_shift(mover)),
        })
    }

    /// Returns the position with the other player to move (a null move). Passing is not legal, but it shows what the
    /// other player threatens.
    pub(crate) const fn passed(self) -> Self {
        Self { packed: self.packed ^ 1 << TURN, bitboards: self.bitboards }
    }

    /// Returns the mirror image, with left and right exchanged. The mirror image has the same value.
    #[must_use]
    #[inline]
    pub fn mirrored(self) -> Self {
        const LEFT_COLUMN: u64 = 0x00f_00f_00f_00f;
        const TO_RIGHT: usize = 2 * Cell::BITS;
        let difference = (self.packed ^ self.packed >> TO_RIGHT) & LEFT_COLUMN;
        Self::from_packed(self.packed ^ difference ^ difference << TO_RIGHT)
    }

    /// Returns the position with the board rotated by 180 degrees and the two players exchanged, including whose turn
    /// it is. The result has the same value for the side to move.
    #[must_use]
    #[inline]
    pub fn colors_swapped(self) -> Self {
        Self::from_packed(self.swapped_key())
    }

    /// Returns the equivalent position in which the first player is to move: either this position, or
    /// [`Position::colors_swapped`].
    #[inline]
    pub(crate) fn seen_by_mover(self) -> Self {
        let packed = std::hint::select_unpredictable(self.turn() == Color::First, self.packed, self.swapped_key());
        Self::from_packed(packed).specialized(Color::First, self.rules())
    }

    /// Returns a key that does not change if the board is mirrored, the colours are swapped, or both. The four
    /// positions that share a key have the same value.
    #[inline]
    pub(crate) fn canonical_key(self) -> u64 {
        let seen = self.seen_by_mover();
        seen.key().min(seen.mirrored().key())
    }

    #[inline]
    fn swapped_key(self) -> u64 {
        const LOW_CELLS: u64 = 0x0f0f_0f0f_0f0f;
        const ANIMALS: u64 = 0x7777_7777_7777;
        let bytes = self.packed.swap_bytes() >> (64 - HANDS);
        let rotated = (bytes & LOW_CELLS) << Cell::BITS | bytes >> Cell::BITS & LOW_CELLS;
        // Build a mask with the owner bit of each occupied square, in order to flip those bits. A square has three bits
        // for the animal, with the owner bit above them. Adding 7 to the animal bits carries into the owner bit unless
        // the square is empty.
        let owners = ((rotated & ANIMALS) + ANIMALS) & !ANIMALS;
        let hand_to = |from: Color| (self.packed >> hand_shift(from) & ((1 << Hand::BITS) - 1)) << hand_shift(!from);
        (rotated ^ owners) | hand_to(Color::First) | hand_to(Color::Second) | (self.packed >> TURN ^ 1) << TURN
    }

    #[inline]
    pub(crate) const fn cell(self, square: Square) -> Cell {
        Cell::from_bits(self.packed >> (square.index() * Cell::BITS))
    }

    #[inline]
    pub(crate) fn occupied(self, color: Color) -> Bitboard {
        self.bitboards.occupied(color)
    }

    #[inline]
    pub(crate) fn vacant(self) -> Bitboard {
        !(self.occupied(Color::First) | self.occupied(Color::Second))
    }

    #[inline]
    pub(crate) fn attacks(self, by: Color) -> Bitboard {
        self.bitboards.attacked(by)
    }

    #[inline]
    pub(crate) fn lions(self) -> Bitboard {
        self.bitboards.lions()
    }

    #[inline]
    pub(super) fn lion_board(self, color: Color) -> Bitboard {
        self.lions() & self.occupied(color)
    }

    /// Whether the other side attacks `color`'s lion.
    #[inline]
    pub(crate) fn in_check(self, color: Color) -> bool {
        (self.lion_board(color) & self.attacks(!color)).any()
    }

    /// Returns the squares that the mover's lion could step to but that the opponent attacks. The enemy lion's square
    /// is left out, since capturing that lion wins before the attack can matter.
    pub(crate) fn lion_dangers(self) -> Bitboard {
        self.lion_targets(self.turn()) & self.attacks(!self.turn()) & !self.lions()
    }

    /// Returns the squares next to `color`'s lion that are not occupied by `color`'s own pieces.
    #[inline]
    pub(super) fn lion_targets(self, color: Color) -> Bitboard {
        lion_steps(self.lion_board(color)) & !self.occupied(color)
    }
}
