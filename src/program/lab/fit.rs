//! Trains the neural network that evaluates positions, on exact tablebase values from both rule sets.

use std::path::PathBuf;

use anyhow::Result;
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::sampling::Playouts;
use crate::player::Rng;
use crate::rules::{Bitboard, Position, RuleSet, Value};
use crate::search::{ACTIVATION_UNIT, BUCKETS, Features, HIDDEN, INPUTS, LARGEST_OUTPUT, Network, OUTPUT_UNIT};
use crate::tablebase::{Solver, Tablebase};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to write the weights; the engine is built with src/search/network.bin
    output: PathBuf,
    /// How many million positions to sample from each rule set
    #[arg(long, default_value_t = 30)]
    millions: usize,
    /// How many passes to make over the positions
    #[arg(long, default_value_t = 8)]
    epochs: u16,
    /// The learning rate at the start; it falls to zero
    #[arg(long, default_value_t = 0.01)]
    rate: f32,
}

/// A training example: a position in which no lion is attacked, and its target from 0 (a loss) to 1 (a win).
type Sample = (Position, f32);

pub(super) fn run(args: &Args) -> Result<()> {
    let mut rng = Rng::seed_from_u64(1);
    let draw = |&rules: &RuleSet| -> Result<_> {
        let mut table = Solver::new(rules).solve(|_| {})?;
        table.unpack()?;
        Ok(samples(&table, args.millions * 1_000_000))
    };
    let mut samples = RuleSet::ALL.par_iter().map(draw).collect::<Result<Vec<_>>>()?.concat();
    samples.shuffle(&mut rng);

    let mut weights = Weights::random(&mut rng);
    let batches = samples.chunks(100_000);
    let steps = (batches.len() * usize::from(args.epochs)) as f32;
    let mut rates = (0..).map(|step| args.rate * (1.0 - step as f32 / steps));
    for epoch in 1..=args.epochs {
        let learn = |(batch, rate)| dispatch!(Level::new(), simd => learn(simd, &mut weights, batch, rate));
        let error: f32 = batches.clone().zip(&mut rates).map(learn).sum();
        println!("epoch {epoch}: mean squared error {:.5}", error / samples.len() as f32);
    }
    Ok(std::fs::write(&args.output, bytemuck::bytes_of(&*weights.quantised()))?)
}

/// Returns `count` training examples. To resemble the positions that a search evaluates, each is made by taking a
/// position from a simulated game and playing a few random safe moves.
fn samples(table: &Tablebase, count: usize) -> Vec<Sample> {
    const EXCURSION: usize = 6;
    let mut playouts = Playouts::new(table, Rng::seed_from_u64(table.rules() as u64));
    let mut samples = Vec::with_capacity(count + EXCURSION);
    let mut safe = Vec::new();
    while samples.len() < count {
        let (mut position, _) = playouts.next();
        for _ in 0..EXCURSION {
            safe.clear();
            position.for_each_safe_move(Bitboard::FULL, |mv| safe.push(mv));
            let Some(&mv) = safe.choose(&mut playouts.rng) else { break };
            position = position.play_unchecked(mv);
            if position.is_decided() || position.can_win_at_once() {
                break;
            }
            if !position.in_check(position.turn()) {
                let seen = if playouts.rng.random() { position.mirrored() } else { position };
                samples.push((seen, points(table.value(position))));
            }
        }
    }
    samples
}

/// Returns the training target for `value`. A quicker win is closer to 1, so that the evaluation leads towards the end
/// of the game.
fn points(value: Value) -> f32 {
    let certainty = 0.6 + 0.4 * 0.96f32.powi(value.signed_plies().abs());
    0.5 + 0.5 * certainty * f32::from(value.result() as i8)
}

struct Weights {
    hidden: Vec<[f32; HIDDEN]>,
    output: Vec<[f32; HIDDEN]>,
}

const OUTPUT_LIMIT: f32 = LARGEST_OUTPUT as f32 / OUTPUT_UNIT as f32;

impl Weights {
    fn random(rng: &mut Rng) -> Self {
        let mut row = |range: std::ops::Range<f32>| std::array::from_fn(|_| rng.random_range(range.clone()));
        Self { hidden: (0..INPUTS).map(|_| row(-0.06..0.1)).collect(), output: vec![row(-0.5..0.5); BUCKETS] }
    }

    fn quantised(&self) -> Box<Network> {
        let mut network: Box<Network> = bytemuck::zeroed_box();
        let layers = [
            (&mut network.hidden[..], &self.hidden, ACTIVATION_UNIT),
            (&mut network.output[..], &self.output, OUTPUT_UNIT),
        ];
        for (stored, fitted, unit) in layers {
            for (stored, fitted) in stored.as_flattened_mut().iter_mut().zip(fitted.as_flattened()) {
                *stored = (fitted * f32::from(unit)).round() as i16;
            }
        }
        network
    }
}

/// Takes one step of gradient descent on the cross-entropy for each sample, and returns the sum of the squared errors.
#[simd]
fn learn<S: Simd>(_: S, weights: &mut Weights, batch: &[Sample], rate: f32) -> f32 {
    let mut squared_error = 0.0;
    for &(position, points) in batch {
        let features = Features::of(position);
        let mut sums = [0.0f32; HIDDEN];
        for input in features.active {
            sums.iter_mut().zip(&weights.hidden[input]).for_each(|(sum, weight)| *sum += weight);
        }
        let output = &mut weights.output[features.bucket];
        // The compiler may not reorder a sum of floats, so it could not vectorise a single sum. Keeping 16 partial sums
        // allows that.
        let mut lanes = [0.0f32; 16];
        for (sums, output) in sums.as_chunks::<16>().0.iter().zip(output.as_chunks::<16>().0) {
            for lane in 0..16 {
                lanes[lane] += sums[lane].clamp(0.0, 1.0).powi(2) * output[lane];
            }
        }
        let error = 1.0 / (1.0 + (-lanes.iter().sum::<f32>()).exp()) - points;
        squared_error += error * error;

        let mut steps = [0.0f32; HIDDEN];
        for ((step, sum), weight) in steps.iter_mut().zip(sums).zip(output) {
            let activation = sum.clamp(0.0, 1.0);
            *step = if sum < 1.0 { rate * error * *weight * 2.0 * activation } else { 0.0 };
            *weight = (*weight - rate * error * activation * activation).clamp(-OUTPUT_LIMIT, OUTPUT_LIMIT);
        }
        for input in features.active {
            weights.hidden[input].iter_mut().zip(steps).for_each(|(weight, step)| *weight -= step);
        }
    }
    squared_error
}
