//! Mercy: a setting that makes the engine let a beginner win. It uses neither the table nor a search.
//!
//! The engine then looks only at what the beginner could do on the next move. It puts its animals where they can be
//! captured, and after the opening it does the same with its lion. It captures an animal now and then, and it often
//! overlooks a chance to capture the lion.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::level::Rng;
use crate::rules::{Animal, Color, Game, Move, Position, RuleSet};

/// How hard the engine tries to let a beginner win, from 0 (not at all) to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mercy(u8);

/// The parameters of one setting of [`Mercy`].
struct Parameters {
    /// The probability that the engine captures a lion that it attacks. It is multiplied by the number of animals that
    /// the engine started with, not counting its lion. The first number is for the Polish rules. The second is for the
    /// Japanese rules, and is lower because there a beginner may move the lion into an attack.
    capture_probabilities: [f64; 2],
    /// After the opening, the engine's willingness to leave its own lion open to capture doubles every `patience`
    /// plies.
    patience: i32,
}

const PARAMETERS: [Parameters; 3] = [
    Parameters { capture_probabilities: [0.26, 0.09], patience: 12 },
    Parameters { capture_probabilities: [0.12, 0.04], patience: 6 },
    Parameters { capture_probabilities: [0.03, 0.008], patience: 3 },
];

/// The engine keeps its lion safe for this many plies, so that the game does not end at once.
const OPENING_PLIES: i32 = 6;

impl Mercy {
    pub(crate) const MAX: u8 = PARAMETERS.len() as u8;
    pub(crate) const NONE: Self = Self(0);

    /// Returns the setting from 0 to 3 that is nearest to `number`.
    pub(crate) fn clamped(number: i64) -> Self {
        Self(number.clamp(0, Self::MAX.into()) as u8)
    }
}

impl std::fmt::Display for Mercy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Mercy {
    /// Chooses one of `moves` so as to let a beginner win. Returns `None` if mercy is 0, and the caller then chooses
    /// according to its level.
    pub(super) fn choose(self, game: &Game, moves: &[Move], rng: &mut Rng) -> Option<Move> {
        let parameters = PARAMETERS.get(usize::from(self.0.checked_sub(1)?))?;
        let position = game.position();
        // The fewer animals the engine started with, the less often it captures the lion. This ensures that a handicap
        // for the engine never makes it harder for the beginner to win.
        let chance = parameters.capture_probabilities[usize::from(position.rules() == RuleSet::Dobutsu)]
            * animals(game.start(), position.turn()) as f64;
        let catch = moves.iter().find(|mv| position.lion(!position.turn()) == Some(mv.to()));
        if let Some(&catch) = catch.filter(|_| rng.random_bool(chance.min(1.0))) {
            return Some(catch);
        }
        moves.choose_weighted(rng, |&mv| 2f64.powi(parameters.points(game, mv))).ok().copied()
    }
}

impl Parameters {
    /// Scores `mv` for the random choice. Each point doubles the move's probability.
    fn points(&self, game: &Game, mv: Move) -> i32 {
        const LAST_RESORT: i32 = -40;
        let before = game.position();
        let own = before.turn();
        let after = before.play_unchecked(mv);
        if after.outcome().is_some() || game.would_draw(after) {
            return LAST_RESORT;
        }
        let plies = game.moves().len() as i32 - OPENING_PLIES;
        let keenness = if plies < 0 { -4 } else { (plies / self.patience).min(8) };
        let traits = [
            (after.can_win_at_once(), keenness),
            (plies >= 0 && can_be_attacked(after, own), keenness / 2),
            // Capture only if the beginner keeps enough animals to win with.
            (before.piece_at(mv.to()).is_some(), if animals(after, !own) >= 2 { 1 } else { -4 }),
            ((after.occupied(own) & after.attacks(!own)).any(), 1),
            // Avoid attacking the beginner's lion. The beginner may not notice the attack, and it looks fake if the
            // engine then declines the capture again and again.
            (after.in_check(!own), -2),
            (is_in_enemy_half(after, own), -4),
            (game.occurrences(after) > 0, -6),
            (can_draw(game, after), -10),
        ];
        traits.iter().filter(|&&(holds, _)| holds).map(|&(_, points)| points).sum()
    }
}

/// Returns how many animals `color` has besides the lion, on the board and in hand.
fn animals(position: Position, color: Color) -> usize {
    let on_board = position.pieces().filter(|(_, piece)| piece.color == color && piece.animal != Animal::Lion);
    on_board.count() + position.hand(color).pieces().count()
}

/// Returns whether the side to move has a move that attacks the lion of `color`.
fn can_be_attacked(position: Position, color: Color) -> bool {
    position.legal_moves().into_iter().any(|mv| position.play_unchecked(mv).in_check(color))
}

/// Returns whether the side to move in `position` can draw by repetition with its next move. `position` is one ply
/// after the current position of `game`.
fn can_draw(game: &Game, position: Position) -> bool {
    position.legal_moves().into_iter().any(|mv| game.would_draw(position.play_unchecked(mv)))
}

/// Returns whether the lion of `color` is on the opponent's half of the board.
fn is_in_enemy_half(position: Position, color: Color) -> bool {
    position.lion(color).is_some_and(|lion| (lion.row() < 2) == (color == Color::First))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::rules::{Ending, HandPiece};

    const GAMES: usize = 400;

    /// Plays games in which the first player is a simulated child who moves at random. The second player is the engine,
    /// with this `mercy`.
    fn games(mercy: i64, start: Position) -> Vec<Game> {
        let rng = &mut Rng::seed_from_u64(1);
        let play = |_| {
            let mut game = Game::new(start);
            while game.outcome().is_none() {
                let moves = game.position().legal_moves();
                let mv = match game.position().turn() {
                    Color::First => moves.choose(rng).copied(),
                    Color::Second => Mercy::clamped(mercy).choose(&game, &moves, rng),
                };
                game.play(mv.unwrap()).unwrap();
            }
            game
        };
        (0..GAMES).map(play).collect()
    }

    fn percent(games: &[Game], holds: impl Fn(&Game) -> bool) -> usize {
        100 * games.iter().filter(|game| holds(game)).count() / games.len()
    }

    fn is_won(game: &Game) -> bool {
        game.outcome().unwrap().winner() == Some(Color::First)
    }

    #[test]
    fn more_mercy_lets_a_child_win_more_and_it_still_looks_like_play() {
        for &rules in RuleSet::ALL {
            // The baseline without mercy: against level 0, a player who moves at random wins at most 15% of the games.
            let mut below = 15;
            for mercy in 1..=3 {
                let games = games(mercy, Position::start(rules));
                let mut lengths: Vec<_> = games.iter().map(|game| game.moves().len()).collect();
                lengths.sort_unstable();
                let won = percent(&games, is_won);
                let tries = percent(&games, |game| !is_won(game) && game.outcome().unwrap().ending() == Ending::Try);
                let takes =
                    percent(&games, |game| game.positions().iter().any(|it| !it.hand(Color::Second).is_empty()));
                let facts = format!(
                    "{rules}, mercy {mercy}: {won}% won, {tries}% tries, {takes}% with a prey, {} plies",
                    lengths[GAMES / 2]
                );
                assert!(
                    won >= below + 8 && tries <= 1 && takes >= 50 && (10..40).contains(&lengths[GAMES / 2]),
                    "{facts}"
                );
                below = won;
            }
            assert!(below >= 70, "{rules}: {below}%");
        }
    }

    #[test]
    fn a_handicap_makes_it_no_harder() {
        for &rules in RuleSet::ALL {
            let won = |left_out| {
                percent(&games(1, Position::with_handicap(rules, Color::Second, &HandPiece::ALL[..left_out])), is_won)
            };
            let shares: Vec<_> = (0..=3).map(won).collect();
            assert!(shares.is_sorted(), "{rules}: {shares:?}");
        }
    }
}
