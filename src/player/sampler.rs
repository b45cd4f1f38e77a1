//! Positions from plausible games, with the exact value of every move: data for training and for tests.

use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::player::sharded_map::ShardedMap;
use crate::player::{Level, Rng, test_set};
use crate::rules::{Game, Material, Move, Position, Value};
use crate::tablebase::Tablebase;

/// A position in which the game is not over, with the exact value of each move. The values ignore repetition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// The position.
    pub position: Position,
    /// The position's value for the side to move, which is the value of the best move.
    pub value: Value,
    /// Every legal move with its value, best first.
    pub moves: Vec<(Move, Value)>,
}

impl Sample {
    /// Returns whether a blunder is possible, which means that some move has a worse result than the best move.
    pub fn is_critical(&self) -> bool {
        self.moves.last().is_some_and(|(_, worst)| worst.result() < self.value.result())
    }
}

/// An iterator of distinct [`Sample`]s, taken from games between players that make mistakes.
///
/// The same seed gives the same samples on any machine. No two samples differ only by mirroring the board or by
/// swapping the colours. The games are played on rayon's threads. The iterator ends after [`Sampler::MOST`] samples.
///
/// The program's `rate` command tests a bot on a fixed set of positions, and the samples do not leak the answers to
/// that test. Neither a sample's position nor the position after any of its moves is a test position, or lies one or
/// two plies after a test position.
///
/// ```no_run
/// use zlapmy_lwa::{Material, RuleSet, Sample, Sampler, Tablebases};
///
/// let table = Tablebases::new().table(RuleSet::Dobutsu, Material::FULL)?.clone();
/// let sampler = Sampler::new(table, 7).ok_or("the table lacks some pieces")?;
/// for sample in sampler.filter(Sample::is_critical).take(1000) {
///     println!("{} {}", sample.position, sample.value.signed_plies());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Sampler {
    table: Arc<Tablebase>,
    rng: Rng,
    /// The canonical key of each sample so far, to avoid duplicates. Symmetric positions have the same canonical key.
    seen: ShardedMap<()>,
    /// The samples from the latest round of games that the iterator has not returned yet.
    waiting: Vec<Sample>,
}

impl Sampler {
    /// The maximum number of samples from one seed. After that many, further games would seldom reach a new position.
    pub const MOST: usize = 12_000_000;

    /// Creates a sampler with this `seed`. Returns `None` if `table` is not the table for the full set of pieces.
    pub fn new(table: Arc<Tablebase>, seed: u64) -> Option<Self> {
        let is_full = table.material() == Material::FULL;
        let rng = Rng::seed_from_u64(seed);
        is_full.then(|| Self { table, rng, seen: ShardedMap::default(), waiting: Vec::new() })
    }

    /// Plays a round of games in parallel, and adds their new samples to `waiting`.
    ///
    /// Each game has its own seed, and the games are collected in order, so the number of threads has no effect.
    fn play_round(&mut self) {
        const GAMES: usize = 512;
        let seeds: [u64; GAMES] = std::array::from_fn(|_| self.rng.random());
        let games: Vec<_> = seeds.par_iter().map(|&seed| self.play_game(seed)).collect();
        let room = Self::MOST - self.seen.len();
        let distinct = games.into_iter().flatten().filter(|sample| self.seen.insert(sample.position.canonical_key()));
        self.waiting.extend(distinct.take(room));
        // Without the shuffle, a caller who takes only a few samples would get consecutive positions from a few games.
        self.waiting.shuffle(&mut self.rng);
    }

    /// Plays the game for `seed`. Returns a sample for each position of the game, except positions that were sampled
    /// before or that would leak test data.
    fn play_game(&self, seed: u64) -> Vec<Sample> {
        let rng = &mut Rng::seed_from_u64(seed);
        let levels = [(); 2].map(|()| Level::clamped(rng.random_range(2..=12)));
        let mut game = Game::new(Position::start(self.table.rules()));
        let mut samples = Vec::new();
        while game.outcome().is_none() {
            let position = game.position();
            let moves = self.table.ranked_moves(position);
            if !self.seen.contains(position.canonical_key()) && !test_set::is_revealed_by(position) {
                samples.push(Sample { position, value: moves[0].1, moves: moves.clone() });
            }
            let mv = plausible_move(&game, moves, levels[position.turn().index()], rng);
            game.play(mv).expect("the move is one of the legal moves");
        }
        samples
    }
}

/// Chooses one of `moves`, which are sorted best first.
///
/// If `level` chose every move, games would repeat each other too often to give millions of samples. So 75% of the time
/// the move is picked at random, from the moves that do not lose within four plies. The rest of the time `level`
/// chooses. It also chooses whenever a move wins at once.
fn plausible_move(game: &Game, moves: Vec<(Move, Value)>, level: Level, rng: &mut Rng) -> Move {
    let sound = &moves[..moves.partition_point(|&(_, value)| value > Value::Loss(4))];
    let is_random = moves[0].1 != Value::Win(1) && rng.random_ratio(3, 4);
    match sound.choose(rng) {
        Some(&(mv, _)) if is_random => mv,
        _ => level.choose(game, moves, rng),
    }
}

impl Iterator for Sampler {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        while self.waiting.is_empty() && self.seen.len() < Self::MOST {
            self.play_round();
        }
        self.waiting.pop()
    }
}
