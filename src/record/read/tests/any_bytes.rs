//! Checks that no input makes the parsers of game records panic, hang, or put a control code into a message.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::samples::Sample;
use super::trees::outline;
use super::{described, diagnostics, no_defaults, read, try_read};
use crate::player::Rng;
use crate::record::{Entry, RecordFormat};

/// Text fragments to insert into the sample files, separated by `|`. Each has a special meaning in some record format.
const PIECES: &str = "\n|\n\n| |\t|,|;|\"|{|}|(|)|[|]|[{\"|\\|#|*|%|/|:|：|.|+|=|0|18446744073709551616|position |startpos|sfen |moves|move|\
    variant |[FEN |# Game 1: [1] a v [2] |変化：|同|打|まで|▲|手合割：|落ち|後手の持駒：|四|\u{1b}|\u{3099}|İ|ﬃ|½|/analysis/|?fen=|?!|$4|±|\n* |\n変化：2手\n|(1... |;|（|｛|手数＝1|Round：|+B3B2HI|\0|# zlapmy-lwa record|それから";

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

#[test]
fn damaged_samples_give_games_or_printable_errors() {
    let rounds = crate::testing::rounds(3000);
    let samples = Sample::all();
    for seed in 0..rounds {
        let rng = &mut Rng::seed_from_u64(seed);
        let mut bytes = match rng.random_range(0..10) {
            0 => (0..rng.random_range(0..200)).map(|_| rng.random::<u8>()).collect(),
            1 => Vec::new(),
            _ => samples.choose(rng).unwrap().text.clone().into_bytes(),
        };
        (0..rng.random_range(1..12)).for_each(|_| mutate(&mut bytes, &samples, rng));
        let Ok((entries, notes)) = try_read(&bytes, no_defaults(), super::Usage::Conversion) else { continue };
        let mut messages = diagnostics(&entries);
        for entry in entries {
            assert!(entry.record.is_some() || entry.error.is_some(), "seed {seed}");
            let Some(record) = entry.record else { continue };
            let format = *RecordFormat::ALL.choose(rng).unwrap();
            let (again, _) = read(format.text(&record), no_defaults());
            let [Entry { record: Some(again), error: None, .. }] = &again[..] else { panic!("seed {seed}: {again:?}") };
            assert_eq!((described(again), again.result()), (described(&record), record.result()), "seed {seed}");
            assert!(format == RecordFormat::Usi || outline(again) == outline(&record), "seed {seed}: {format:?}");
        }
        messages.extend(notes);
        assert!(!messages.concat().contains(char::is_control), "seed {seed}: {messages:?}");
    }
}
