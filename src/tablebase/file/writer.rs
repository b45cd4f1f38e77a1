//! Compresses the solved values into the bytes of a table file.

use std::io;
use std::sync::{Mutex, PoisonError};

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::format::{CHUNK_LEN, ChunkEntry, FileLayout, RUN_LEN, chunks_per_pair};
use super::huffman::{self, BitReader, BitWriter, Code, Decoder};
use super::model::{CONTEXTS, Predictors, WriterWalk};
use crate::platform::memory::Pages;
use crate::rules::Material;
use crate::tablebase::TableKey;
use crate::tablebase::distances::{Distances, Unpacked};
use crate::tablebase::index::{LionPair, STATES};
use crate::tablebase::pool::Pool;
use crate::tablebase::symbol::Symbol;

/// The Huffman codes are built from the frequencies of the values in a sample. The sample is every 13th chunk (group of
/// 128 placements).
const TRAINING_STRIDE: usize = 13;
/// How many sampled values a coding context needs to get its own Huffman decoder. For a rarer context, the decoder
/// would take more space than it saves. The limit applies only to tables with fewer pieces than the full set.
const MIN_COUNT_FOR_OWN_DECODER: u32 = 50;
/// How many chunks of placements a thread compresses as one job.
const CHUNKS_PER_JOB: usize = 64;

type Counts = [u32; Symbol::COUNT];
type Codes = [Code; Symbol::COUNT];

/// Identifies a chunk of 128 placements by its lion pair and its number within that pair.
type Chunk = (&'static LionPair, usize);

/// Compresses `distances`, and returns the bytes of the table's file.
///
/// `report` is called with the fraction of the work that is done, which rises but stays below 1.
pub(crate) fn encode(
    key: TableKey,
    distances: Distances,
    simd_level: Level,
    pool: &Pool,
    report: impl Fn(f32) + Sync,
) -> io::Result<Pages<u8>> {
    let chunks_of = |pair| (0..chunks_per_pair(distances.index)).map(move |chunk| (pair, chunk));
    let chunks: Vec<Chunk> = distances.index.solved_pairs().iter().flat_map(chunks_of).collect();
    let input =
        &EncoderInput { distances: &distances, predictors: distances.patterns().iter().map(Predictors::new).collect() };
    let counts = count_sample(input, simd_level, pool, &chunks);
    let has_own =
        |counts: &Counts| key.material == Material::FULL || counts.iter().sum::<u32>() >= MIN_COUNT_FOR_OWN_DECODER;
    let layout = FileLayout::new(key, std::array::from_fn(|context| has_own(&counts[context])));
    let (codes, decoders) = build_codes(pool, &counts, &layout);

    let chunks_done = Mutex::new(0);
    let code_job = |job: &[Chunk]| {
        let mut buffer = vec![0; BitWriter::capacity_for(CHUNK_LEN * STATES)];
        let mut coded = Coded { entries: Vec::new(), bytes: Vec::new() };
        for &chunk in job {
            let (runs, len) = dispatch!(simd_level, simd => code_chunk(simd, input, chunk, &codes, &mut buffer));
            coded.entries.push(ChunkEntry { start: coded.bytes.len() as u32, runs });
            coded.bytes.extend_from_slice(&buffer[..len]);
        }
        coded.bytes.shrink_to_fit();
        let mut done = chunks_done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += job.len();
        report(*done as f32 / (chunks.len() + 1) as f32);
        coded
    };
    let parts = pool.map(chunks.chunks(CHUNKS_PER_JOB), code_job);
    // Free the distances before the file is allocated, to keep the peak memory low.
    drop(distances);
    assemble(pool, &layout, &decoders, &parts)
}

/// The compressed values of some chunks, with directory entries whose offsets count from the start of `bytes`.
struct Coded {
    entries: Vec<ChunkEntry>,
    bytes: Vec<u8>,
}

/// Counts how often each value occurs in a sample of `chunks`. There are separate counts for each coding context,
/// because each context gets its own Huffman code.
fn count_sample(input: &EncoderInput, simd_level: Level, pool: &Pool, chunks: &[Chunk]) -> Vec<Counts> {
    /// The maximum number of counting jobs. Each job produces a megabyte of counts, which must then be added up.
    const MAX_SAMPLERS: usize = 8;
    let is_sampled = |(pair, chunk): &&Chunk| chunk % TRAINING_STRIDE == pair.number() % TRAINING_STRIDE;
    let sample: Vec<_> = chunks.iter().filter(is_sampled).collect();
    let count = |batch: &[&Chunk]| {
        let mut counts = vec![[0; Symbol::COUNT]; CONTEXTS];
        batch.iter().for_each(|&&chunk| dispatch!(simd_level, simd => count_chunk(simd, input, chunk, &mut counts)));
        counts
    };
    let add = |mut sum: Vec<Counts>, more: Vec<Counts>| {
        add_counts(sum.as_flattened_mut(), more.as_flattened());
        sum
    };
    let batch = sample.len().div_ceil(MAX_SAMPLERS).max(CHUNKS_PER_JOB / 2);
    pool.map(sample.chunks(batch), count).into_iter().reduce(add).expect("the first chunk is sampled")
}

fn add_counts(sum: &mut [u32], more: &[u32]) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// Returns the Huffman codes for each coding context, and the decoders to store in the file.
fn build_codes(pool: &Pool, counts: &[Counts], layout: &FileLayout) -> (Vec<Codes>, Vec<Decoder>) {
    let mut rare = [0; Symbol::COUNT];
    counts.iter().zip(layout.own_decoders).filter(|(_, own)| !own).for_each(|(more, _)| add_counts(&mut rare, more));
    let shared = Box::new(huffman::build(&rare));
    let built =
        pool.map(counts.iter().zip(layout.own_decoders), |(counts, own)| own.then(|| Box::new(huffman::build(counts))));
    let decoders = built.iter().flatten().chain([&shared]).map(|built| built.1);
    let decoders = decoders.take(layout.decoders.len() / size_of::<Decoder>()).collect();
    (built.iter().map(|own| own.as_ref().unwrap_or(&shared).0).collect(), decoders)
}

/// What the encoder reads: the solved values, and which earlier value predicts each of them.
struct EncoderInput<'a> {
    distances: &'a Distances,
    /// For each entry of [`Distances::patterns`], which earlier value predicts each stored value.
    predictors: Vec<Predictors>,
}

impl EncoderInput<'_> {
    #[inline(always)]
    fn unpack<S: Simd>(&self, simd: S, (pair, chunk): Chunk) -> Unpacked<'_> {
        let placements = self.distances.index.placements();
        let [first, end] =
            [chunk, chunk + 1].map(|chunk| pair.number() * placements + placements.min(chunk * CHUNK_LEN));
        self.distances.unpack(simd, first..end)
    }

    /// Calls `visit` for each stored value in one run (four consecutive placements), with the value's index in the run,
    /// the number of its Huffman code, and the value. Returns the number of values.
    #[inline(always)]
    fn walk_run<S: Simd>(
        &self,
        simd: S,
        walk: &mut WriterWalk,
        unpacked: &Unpacked,
        (pair, chunk): Chunk,
        run: usize,
        mut visit: impl FnMut(usize, usize, Symbol),
    ) -> usize {
        let index = self.distances.index;
        let first = chunk * CHUNK_LEN + run * RUN_LEN;
        let mut len = 0;
        walk.begin_run();
        for number in first..index.placements().min(first + RUN_LEN) {
            let placement = index.placement(pair, number);
            let (pattern, symbols) = unpacked.of(placement);
            len += walk.placement(
                simd,
                placement,
                (&self.distances.patterns()[pattern], &self.predictors[pattern]),
                symbols,
                #[inline(always)]
                |place, context, symbol| visit(len + place, context, symbol),
            );
        }
        len
    }
}

#[simd]
fn count_chunk<S: Simd>(simd: S, input: &EncoderInput, chunk: Chunk, counts: &mut [Counts]) {
    let mut walk = WriterWalk::new();
    let unpacked = input.unpack(simd, chunk);
    for run in 0..CHUNK_LEN / RUN_LEN {
        input.walk_run(simd, &mut walk, &unpacked, chunk, run, |_, context, symbol| {
            counts[context][symbol.index()] += 1
        });
    }
}

/// Compresses a chunk (128 placements) into `buffer`. Returns the byte offset of each run (4 placements) in the chunk,
/// and the chunk's total length.
#[simd]
fn code_chunk<S: Simd>(
    simd: S,
    input: &EncoderInput,
    chunk: Chunk,
    codes: &[Codes],
    buffer: &mut [u8],
) -> ([u16; CHUNK_LEN / RUN_LEN], usize) {
    let mut runs = [0; _];
    let mut writer = BitWriter::new(buffer);
    let mut looked_up = [Code::default(); RUN_LEN * STATES];
    let mut walk = WriterWalk::new();
    let unpacked = input.unpack(simd, chunk);
    let codes = codes.as_flattened();
    for (run, start) in runs.iter_mut().enumerate() {
        *start = u16::try_from(writer.align()).expect("a chunk's codes fit 64 KiB");
        // Look up all the codes before passing any to `writer`. Otherwise the processor would make each look-up wait
        // until it knows the address of the previous write (see `tablebase::bits`).
        let len = input.walk_run(simd, &mut walk, &unpacked, chunk, run, |place, context, symbol| {
            looked_up[place % (RUN_LEN * STATES)] = codes[context * Symbol::COUNT + symbol.index()];
        });
        writer.write(&looked_up[..len]);
    }
    (runs, writer.align())
}

fn assemble(pool: &Pool, layout: &FileLayout, decoders: &[Decoder], parts: &[Coded]) -> io::Result<Pages<u8>> {
    let codes = layout.directory.end;
    let coded_len = parts.iter().map(|part| part.bytes.len()).sum::<usize>();
    let mut file = Pages::zeroed(codes + coded_len + BitReader::PADDING)?;
    let mut directory = Vec::new();
    let mut start = 0;
    let mut rest = &mut file[codes..];
    let mut copies = Vec::new();
    for part in parts {
        directory.extend(part.entries.iter().map(|entry| ChunkEntry { start: entry.start + start as u32, ..*entry }));
        copies.push((rest.split_off_mut(..part.bytes.len()).expect("the file has room for every part"), &part.bytes));
        start += part.bytes.len();
    }
    pool.map(copies, |(place, bytes)| place.copy_from_slice(bytes));
    file[layout.decoders.clone()].copy_from_slice(bytemuck::cast_slice(decoders));
    file[layout.directory.clone()].copy_from_slice(bytemuck::cast_slice(&directory));
    layout.write_header(&mut file);
    Ok(file)
}
