//! Positions from plausible games, with the exact value of every move: data for training and for tests.

use std::collections::HashSet;
use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::player::{Level, Rng};
use crate::rules::{Game, Material, Move, Position, RuleSet, Value};
use crate::tablebase::Tablebase;

/// A position in which the game goes on, with its exact values. Repetition plays no part in them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// The position.
    pub position: Position,
    /// Its value for the side to move, which is that of its best move.
    pub value: Value,
    /// Every legal move with its value, best first.
    pub moves: Vec<(Move, Value)>,
}

impl Sample {
    /// Whether a blunder can be made: some move has a worse result than the best one.
    pub fn is_critical(&self) -> bool {
        self.moves.last().is_some_and(|(_, worst)| worst.result() < self.value.result())
    }
}

/// Distinct [`Sample`]s from games between fallible players. A seed gives the same ones on any machine.
///
/// No two are alike in a mirror, or with the colours swapped. One position in 64 is held out and never comes, so that
/// nothing trained on these has seen a position by which the program's `rate` tests it. The games are played on
/// rayon's threads. The series ends after [`Sampler::MOST`] samples.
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
    share: Share,
    rng: Rng,
    /// The canonical_key of each sample so far.
    seen: HashSet<u64>,
    /// What is left of the latest round of games.
    waiting: Vec<Sample>,
}

/// The two parts into which all positions fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Share {
    Training,
    HeldOut,
}

impl Share {
    /// It is the same for a position's mirror image and colour swap, and under either rule set.
    fn of(position: Position) -> Self {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let scrambled = position.with_rules(RuleSet::ZlapmyLwa).canonical_key().wrapping_mul(ODD);
        if scrambled < u64::MAX / 64 { Self::HeldOut } else { Self::Training }
    }
}

impl Sampler {
    /// How many samples one seed gives. Beyond that, games would seldom reach a new position.
    pub const MOST: usize = 12_000_000;

    /// The samples that follow from `seed`. There are none unless `table` is that of the full set of pieces.
    pub fn new(table: Arc<Tablebase>, seed: u64) -> Option<Self> {
        Self::of_share(table, seed, Share::Training)
    }

    /// As [`Sampler::new`], but only the positions that it never gives.
    pub(crate) fn held_out(table: Arc<Tablebase>, seed: u64) -> Option<Self> {
        Self::of_share(table, seed, Share::HeldOut)
    }

    fn of_share(table: Arc<Tablebase>, seed: u64, share: Share) -> Option<Self> {
        let is_full = table.material() == Material::FULL;
        is_full.then(|| Self { table, share, rng: Rng::seed_from_u64(seed), seen: HashSet::new(), waiting: Vec::new() })
    }

    /// Each game has a seed of its own, and they are gathered in order, so the number of threads changes nothing.
    fn play_round(&mut self) {
        const GAMES: usize = 512;
        let seeds: [u64; GAMES] = std::array::from_fn(|_| self.rng.random());
        let games: Vec<_> = seeds.par_iter().map(|&seed| self.unseen_of_game(seed)).collect();
        let room = Self::MOST - self.seen.len();
        let distinct = games.into_iter().flatten().filter(|sample| self.seen.insert(sample.position.canonical_key()));
        self.waiting.extend(distinct.take(room));
        // A few samples should be no more alike than many.
        self.waiting.shuffle(&mut self.rng);
    }

    /// Plays the game that follows from `seed`, and returns those of its samples that no earlier round has had.
    fn unseen_of_game(&self, seed: u64) -> Vec<Sample> {
        let rng = &mut Rng::seed_from_u64(seed);
        let levels = [(); 2].map(|()| Level::clamped(rng.random_range(2..=12)));
        let mut game = Game::new(Position::start(self.table.rules()));
        let mut samples = Vec::new();
        while game.outcome().is_none() {
            let position = game.position();
            let moves = self.table.ranked_moves(position);
            if Share::of(position) == self.share && !self.seen.contains(&position.canonical_key()) {
                samples.push(Sample { position, value: moves[0].1, moves: moves.clone() });
            }
            let mv = plausible_move(&game, moves, levels[position.turn().index()], rng);
            game.play(mv).expect("it is among the legal moves");
        }
        samples
    }
}

/// One of `moves`, which come best first. Levels alone would tread the same paths too often for millions of samples, so
/// three moves in four are any that does not lose within four plies.
fn plausible_move(game: &Game, moves: Vec<(Move, Value)>, level: Level, rng: &mut Rng) -> Move {
    let sound = &moves[..moves.partition_point(|&(_, value)| value > Value::Loss(4))];
    let is_free = moves[0].1 != Value::Win(1) && rng.random_ratio(3, 4);
    match sound.choose(rng) {
        Some(&(mv, _)) if is_free => mv,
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
