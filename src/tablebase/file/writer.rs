//! From solved values to the bytes of a file.

use std::io;
use std::sync::{Mutex, PoisonError};

use bytemuck::Zeroable;
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use rayon::prelude::*;

use super::format::{self, CHUNKS_PER_PAIR, ChunkEntry, DECODERS, DIRECTORY, RUN};
use super::huffman::{self, BitReader, BitWriter, Code, Decoder};
use super::model::{CONTEXTS, RunWalk, stored_states};
use crate::pages::Pages;
use crate::rules::RuleSet;
use crate::tablebase::index::{LionPair, PLACEMENTS, SOLVED_PAIRS, STATES};
use crate::tablebase::symbol::{CHUNK, Chunk, Symbol};

/// The codes are trained on one chunk in this many.
const TRAINING_STRIDE: usize = 13;

type Counts = Vec<[u32; Symbol::COUNT]>;

/// Codes the values that `read` supplies chunk by chunk, on the current thread pool.
///
/// `report` hears the share of the work that is done, rising but short of 1.
pub(crate) fn encode(
    rules: RuleSet,
    level: Level,
    read: impl Fn(&LionPair, usize, &mut Chunk) + Sync,
    report: impl Fn(f32) + Sync,
) -> io::Result<Pages<u8>> {
    let sample = |pair: &'static LionPair| {
        let (mut counts, mut symbols) = (vec![[0; Symbol::COUNT]; CONTEXTS], Box::new(Chunk::zeroed()));
        for chunk in (pair.number() % TRAINING_STRIDE..CHUNKS_PER_PAIR).step_by(TRAINING_STRIDE) {
            read(pair, chunk, &mut symbols);
            dispatch!(level, simd => count_chunk(simd, pair, chunk, &symbols, &mut counts));
        }
        counts
    };
    let counts = LionPair::solved().par_iter().map(sample).reduce_with(add_counts).unwrap_or_default();
    let (codes, decoders): (Vec<_>, Vec<Decoder>) = counts.par_iter().map(huffman::build).unzip();

    let pairs_done = Mutex::new(0);
    let code_pair = |pair: &'static LionPair| {
        let (mut symbols, mut buffer) = (Box::new(Chunk::zeroed()), vec![0; BitWriter::capacity_for(CHUNK * STATES)]);
        let mut coded = CodedPair { entries: Vec::new(), bytes: Vec::new() };
        for chunk in 0..CHUNKS_PER_PAIR {
            read(pair, chunk, &mut symbols);
            let (runs, len) = dispatch!(level, simd => code_chunk(simd, pair, chunk, &symbols, &codes, &mut buffer));
            coded.entries.push(ChunkEntry { start: coded.bytes.len() as u32, runs });
            coded.bytes.extend_from_slice(&buffer[..len]);
        }
        let mut done = pairs_done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        report(*done as f32 / (SOLVED_PAIRS + 1) as f32);
        coded
    };
    let pairs: Vec<_> = LionPair::solved().par_iter().with_max_len(1).map(code_pair).collect();
    assemble(rules, &decoders, &pairs)
}

/// The coded symbols of one lion pair. Its entries count from its own start.
struct CodedPair {
    entries: Vec<ChunkEntry>,
    bytes: Vec<u8>,
}

fn add_counts(mut sum: Counts, more: Counts) -> Counts {
    sum.as_flattened_mut().iter_mut().zip(more.as_flattened()).for_each(|(sum, more)| *sum += more);
    sum
}

/// Shows `visit` each stored symbol of one run with its context.
#[inline(always)]
fn walk_run(pair: &'static LionPair, chunk: usize, run: usize, symbols: &Chunk, mut visit: impl FnMut(usize, Symbol)) {
    let mut walk = RunWalk::default();
    let first = run * RUN;
    for (number, symbols) in (chunk * CHUNK + first..PLACEMENTS).zip(&symbols[first..first + RUN]) {
        let placement = pair.placement(number);
        walk.placement(
            placement,
            stored_states(placement),
            #[inline(always)]
            |state, context| {
                visit(context, symbols[state.index()]);
                symbols[state.index()]
            },
        );
    }
}

#[simd]
fn count_chunk<S: Simd>(_: S, pair: &'static LionPair, chunk: usize, symbols: &Chunk, counts: &mut Counts) {
    for run in 0..CHUNK / RUN {
        walk_run(pair, chunk, run, symbols, |context, symbol| counts[context][symbol.index()] += 1);
    }
}

/// Codes a chunk into `buffer`, and returns where each of its runs begins and where the last ends.
#[simd]
fn code_chunk<S: Simd>(
    _: S,
    pair: &'static LionPair,
    chunk: usize,
    symbols: &Chunk,
    codes: &[[Code; Symbol::COUNT]],
    buffer: &mut [u8],
) -> ([u16; CHUNK / RUN], usize) {
    let (mut runs, mut writer) = ([0; _], BitWriter::new(buffer));
    for (run, start) in runs.iter_mut().enumerate() {
        *start = u16::try_from(writer.align()).expect("a chunk's codes fit 64 KiB");
        walk_run(pair, chunk, run, symbols, |context, symbol| writer.write(codes[context][symbol.index()]));
    }
    (runs, writer.align())
}

fn assemble(rules: RuleSet, decoders: &[Decoder], pairs: &[CodedPair]) -> io::Result<Pages<u8>> {
    let coded_len: usize = pairs.iter().map(|pair| pair.bytes.len()).sum();
    let mut file = Pages::zeroed(DIRECTORY.end + coded_len + BitReader::PADDING)?;
    let (mut directory, mut start) = (Vec::new(), 0);
    for pair in pairs {
        directory.extend(pair.entries.iter().map(|entry| ChunkEntry { start: entry.start + start as u32, ..*entry }));
        file[DIRECTORY.end + start..][..pair.bytes.len()].copy_from_slice(&pair.bytes);
        start += pair.bytes.len();
    }
    file[DECODERS].copy_from_slice(bytemuck::cast_slice(decoders));
    file[DIRECTORY].copy_from_slice(bytemuck::cast_slice(&directory));
    format::seal(&mut file, rules);
    Ok(file)
}
