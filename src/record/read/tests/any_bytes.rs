//! No input panics a reader, hangs it, or gets a control code into a message.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::samples::Sample;
use super::{NO_DEFAULTS, Records, described, records};
use crate::player::Rng;
use crate::record::RecordFormat;

const PIECES: &str = "\n|\n\n| |\t|,|;|\"|{|}|(|)|[|]|[{\"|\\|#|*|%|/|:|：|.|+|=|0|18446744073709551616|position |startpos|sfen |moves|move|\
    variant |[FEN |# Game 1: [1] a v [2] |変化：|同|打|まで|▲|手合割：|落ち|後手の持駒：|四|\u{1b}|\u{3099}|İ|ﬃ|½|/analysis/|?fen=";

/// Damages `bytes` in one place.
fn mutate(bytes: &mut Vec<u8>, samples: &[Sample], rng: &mut Rng) {
    let mut span = |length: usize| {
        let start = rng.random_range(0..=length);
        start..length.min(start + *[0, 0, 1, 3, 30, 300].choose(rng).unwrap())
    };
    let place = span(bytes.len());
    let other = samples[span(samples.len() - 1).start].text.as_bytes();
    let borrowed = &other[span(other.len())];
    let replacement = match rng.random_range(0..4) {
        0 => borrowed.to_vec(),
        1 => vec![rng.random()],
        _ => PIECES.split('|').chain(["|"]).collect::<Vec<_>>().choose(rng).unwrap().as_bytes().to_vec(),
    };
    bytes.splice(place, replacement);
}

/// `ZLAPMY_LWA_RECORDS` asks for a long run.
#[test]
fn damaged_samples_give_games_or_printable_faults() {
    let rounds = std::env::var("ZLAPMY_LWA_RECORDS").map_or(3000, |rounds| rounds.parse().unwrap());
    let samples = Sample::all();
    for seed in 0..rounds {
        let rng = &mut Rng::seed_from_u64(seed);
        let mut bytes = match rng.random_range(0..10) {
            0 => (0..rng.random_range(0..200)).map(|_| rng.random::<u8>()).collect(),
            1 => Vec::new(),
            _ => samples.choose(rng).unwrap().text.clone().into_bytes(),
        };
        (0..rng.random_range(1..12)).for_each(|_| mutate(&mut bytes, &samples, rng));
        let Ok(mut file) = Records::new(&bytes[..], NO_DEFAULTS) else { continue };
        let mut messages = Vec::new();
        for entry in file.by_ref().map(Result::unwrap) {
            assert!(entry.record.is_some() || entry.fault.is_some(), "seed {seed}");
            messages.extend(entry.fault.map(|fault| fault.to_string()));
            let Some(record) = entry.record else { continue };
            let format = [RecordFormat::Pgn, RecordFormat::Kif, RecordFormat::Usi].choose(rng).unwrap();
            let again: Vec<_> = records(format.text(&record), NO_DEFAULTS).iter().map(described).collect();
            assert_eq!(again, [described(&record)], "seed {seed}");
        }
        messages.extend(file.notes(true));
        assert!(!messages.concat().contains(char::is_control), "seed {seed}: {messages:?}");
    }
}
