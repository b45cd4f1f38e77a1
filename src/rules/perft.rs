//! Counting move sequences, to check the generator and to time it.

use super::{Color, Position, RuleSet};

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
        match (depth, self.turn(), self.rules()) {
            (0, ..) => total = 1,
            (1, ..) => total = self.count_legal_moves() as u64,
            // Most of the time goes into the last two plies, so each case gets code of its own.
            (2, Color::First, RuleSet::ZlapmyLwa) => total = self.perft_two(Color::First, RuleSet::ZlapmyLwa),
            (2, Color::Second, RuleSet::ZlapmyLwa) => total = self.perft_two(Color::Second, RuleSet::ZlapmyLwa),
            (2, Color::First, RuleSet::Dobutsu) => total = self.perft_two(Color::First, RuleSet::Dobutsu),
            (2, Color::Second, RuleSet::Dobutsu) => total = self.perft_two(Color::Second, RuleSet::Dobutsu),
            _ => self.for_each_legal_move(|next| total += self.after(next).perft(depth - 1)),
        }
        total
    }

    #[inline(always)]
    fn perft_two(self, turn: Color, rules: RuleSet) -> u64 {
        let (position, mut total) = (self.known_to_be(turn, rules), 0);
        position.for_each_legal_move(
            #[inline(always)]
            |next| total += position.after(next).known_to_be(!turn, rules).count_legal_moves() as u64,
        );
        total
    }
}
