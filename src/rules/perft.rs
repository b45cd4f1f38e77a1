//! Counting move sequences, to check the generator and to time it.

use super::Position;

impl Position {
    /// The number of move sequences of exactly `depth` plies. A finished game has no moves.
    ///
    /// ```
    /// use zlapmy_lwa::{Position, RuleSet};
    ///
    /// assert_eq!(Position::start(RuleSet::Dobutsu).perft(4), 976);
    /// ```
    pub fn perft(self, depth: u8) -> u64 {
        let mut total = 0;
        match depth {
            0 => total = 1,
            1 => total = self.count_legal_moves() as u64,
            // Most of the time goes here, so the last ply is counted in place.
            2 => self.for_each_legal_move(|next| total += self.after(next).count_legal_moves() as u64),
            _ => self.for_each_legal_move(|next| total += self.after(next).perft(depth - 1)),
        }
        total
    }
}
