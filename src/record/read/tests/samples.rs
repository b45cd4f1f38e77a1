//! Tests that read the sample files in `tests/data/records`. Each file is read as it is, and again after typical
//! changes, such as other line endings or a lost line.

use std::fs;
use std::path::Path;

use encoding_rs::SHIFT_JIS;

use super::super::syntax::has_moves;
use super::{Defaults, described, diagnostics, dobutsu, moves, no_defaults, read, records};
use crate::rules::Color;

pub(super) struct Sample {
    name: String,
    pub(super) text: String,
    expected: Vec<String>,
}

impl Sample {
    pub(super) fn all() -> Vec<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/records");
        let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension != "expected"));
        paths.sort();
        assert!(paths.len() > 25);
        let sample = |path: &Path| Self {
            name: path.file_name().unwrap().to_str().unwrap().to_owned(),
            text: fs::read_to_string(path).unwrap(),
            expected: fs::read_to_string(path.with_extension("expected")).unwrap().lines().map(str::to_owned).collect(),
        };
        paths.iter().map(|path| sample(path)).collect()
    }

    /// Returns the settings with which to read this sample. A sample that has only moves in Latin letters, with or
    /// without a FEN, does not show its rule set, so the settings supply it.
    fn defaults(&self) -> Defaults {
        let is_bare = ["list-1", "line", "bar"].iter().any(|kind| self.name.contains(kind));
        if is_bare { dobutsu() } else { no_defaults() }
    }

    #[track_caller]
    fn check(&self, bytes: impl AsRef<[u8]>, way: &str) {
        let games: Vec<_> = records(bytes, self.defaults()).iter().map(described).collect();
        assert_eq!(games, self.expected, "{}, {way}", self.name);
    }
}

#[test]
fn each_gives_its_games_however_it_is_saved() {
    for sample in Sample::all() {
        let text = &sample.text;
        sample.check(text, "as it is");
        sample.check(text.replace('\n', "\r\n"), "CRLF");
        sample.check(text.replace('\n', "\r"), "CR");
        sample.check(text.replace('\n', " \n  "), "indented");
        sample.check(format!("\n\n{}\n\n", text.replace('\n', "\n\n")), "double spaced");
        sample.check(format!("Club night, 12/05/2026\n\n{text}"), "under a title");
        sample.check(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), "UTF-16");
        if !text.contains('ō') {
            sample.check(SHIFT_JIS.encode(&text.replace(['☗', '☖'], "?")).0, "Shift_JIS");
        }
        // Letter case matters in a board and in JSON's field names.
        if !["/ELG", "/EL1", "/2L", "/BK1", "{\""].iter().any(|part| text.contains(part)) {
            sample.check(text.to_uppercase(), "upper case");
            sample.check(text.to_lowercase(), "lower case");
        }
    }
}

/// Reads `text`, and returns whether it either has the same games as `sample` or causes a warning or an error.
fn is_same_or_reported(sample: &Sample, text: &str) -> bool {
    let (entries, _) = read(text, sample.defaults());
    let games = entries.iter().filter_map(|entry| entry.record.as_ref()).map(described);
    !diagnostics(&entries).is_empty() || games.eq(sample.expected.iter().cloned())
}

#[test]
fn nothing_put_before_a_line_of_moves_gives_another_game_in_silence() {
    let words = "note |Info: |info |go |stop |bestmove |checkmate |Uwaga: |Game 2: |最初は|メモ：|先手：|備考：|x|(|( |[|[x] |{|「|<|\"|(x) |) |a, |7 ";
    for sample in Sample::all() {
        let lines: Vec<_> = sample.text.lines().collect();
        let is_comment = |line: &str| line.starts_with('*') && sample.name.ends_with(".kif");
        let holds_moves =
            |&place: &usize| has_moves(lines[place]) && !is_comment(lines[place]) && !lines[place].starts_with("場所");
        for place in (0..lines.len()).filter(holds_moves) {
            for word in words.split('|') {
                let line = format!("{word}{}", lines[place]);
                let text = [&lines[..place], &[&line], &lines[place + 1..]].concat().join("\n");
                assert!(is_same_or_reported(&sample, &text), "{}: {line}", sample.name);
            }
        }
    }
}

#[test]
fn no_lost_line_gives_another_game_in_silence() {
    for sample in Sample::all() {
        let lines: Vec<_> = sample.text.lines().collect();
        // A deleted line cannot be detected if it is a whole game, the line that names the rule set, or the last line
        // of a game without a result. Those lines are not tested.
        let has_game_per_line = sample.expected.len() > 1 && !sample.name.ends_with(".kif");
        let is_last =
            |place: usize| lines.get(place + 1).is_none_or(|next| next.is_empty()) && sample.expected.len() == 1;
        let is_open = ["list", "line", "odd", "board", "study"].iter().any(|kind| sample.name.contains(kind));
        let can_show = |&place: &usize| !(lines[place].contains("Variant") || is_open && is_last(place));
        for place in (0..lines.len()).filter(|_| lines.len() > 1 && !has_game_per_line).filter(can_show) {
            let text = [&lines[..place], &lines[place + 1..]].concat().join("\n");
            assert!(is_same_or_reported(&sample, &text), "{} without {}", sample.name, lines[place]);
        }
    }
}

#[test]
fn any_two_share_a_file() {
    let samples = Sample::all();
    // Some samples cannot come first, because they change how the next sample is read. A `Variant` line, CSV and JSON
    // apply to the rest of the file. A position without moves becomes the start for the moves below it.
    let ends_cleanly = |sample: &&Sample| {
        !["variant", "sfen-1", "dots", "fen-only", ".csv", ".json"].iter().any(|kind| sample.name.contains(kind))
    };
    for (one, other) in
        samples.iter().filter(ends_cleanly).flat_map(|one| samples.iter().map(move |other| (one, other)))
    {
        let games: Vec<_> =
            records(format!("{}\n\nNext\n\n{}", one.text, other.text), dobutsu()).iter().map(described).collect();
        let expected: Vec<_> =
            one.expected.iter().chain(&other.expected).map(|game| game.replace("zlapmylwa", "dobutsu")).collect();
        assert_eq!(games, expected, "{} and {}", one.name, other.name);
    }
}

#[test]
fn a_game_that_our_program_has_appended_to_any_file_is_read() {
    let appended = [
        "# zlapmy-lwa record, format 1\nVariant: dobutsu\n# First: 田中\nposition startpos moves 1d1c",
        "[Event \"zlapmy-lwa match\"]\n[White \"田中\"]\n[Variant \"dobutsu\"]\n\n1. Gc2 *",
    ];
    for (sample, game) in Sample::all().iter().flat_map(|sample| appended.map(|game| (sample, game))) {
        let text = sample.text.replace(['☗', '☖'], "?").replace('ō', "o");
        for bytes in [text.as_bytes(), &SHIFT_JIS.encode(&text).0] {
            let mut records = records([bytes, b"\n\n", game.as_bytes()].concat(), sample.defaults());
            let last = records.pop().unwrap();
            assert_eq!(Vec::from_iter(records.iter().map(described)), sample.expected, "{}", sample.name);
            assert_eq!((last.player(Color::First), &*moves(&last)), (Some("田中"), "1d1c"), "{}", sample.name);
        }
    }
}
