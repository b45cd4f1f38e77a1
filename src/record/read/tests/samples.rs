//! The files of `tests/data/records`, as they are and as people save them.

use std::fs;
use std::path::Path;

use encoding_rs::SHIFT_JIS;

use super::super::shape::has_moves;
use super::{DOBUTSU, Defaults, NO_DEFAULTS, complaints, described, read, records};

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

    /// Only a bare list of moves in Latin letters, or a FEN with them, cannot tell its rule set.
    fn defaults(&self) -> Defaults {
        let is_bare = ["list-1", "line", "bar"].iter().any(|kind| self.name.contains(kind));
        if is_bare { DOBUTSU } else { NO_DEFAULTS }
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
        // A board's letter case is its meaning, and so is that of JSON's names.
        if !["/ELG", "/EL1", "/2L", "/BK1", "{\""].iter().any(|part| text.contains(part)) {
            sample.check(text.to_uppercase(), "upper case");
            sample.check(text.to_lowercase(), "lower case");
        }
    }
}

/// Whether the games of `text` are those of `sample`, or there is a warning or a fault.
fn is_same_or_told(sample: &Sample, text: &str) -> bool {
    let (entries, _) = read(text, sample.defaults());
    let games = entries.iter().filter_map(|entry| entry.record.as_ref()).map(described);
    !complaints(&entries).is_empty() || games.eq(sample.expected.iter().cloned())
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
                assert!(is_same_or_told(&sample, &text), "{}: {line}", sample.name);
            }
        }
    }
}

#[test]
fn no_lost_line_gives_another_game_in_silence() {
    for sample in Sample::all() {
        let lines: Vec<_> = sample.text.lines().collect();
        // Nothing can show the loss of a whole game, of the only word on the rules, or of an open game's last line.
        let has_game_per_line = sample.expected.len() > 1 && !sample.name.ends_with(".kif");
        let is_last =
            |place: usize| lines.get(place + 1).is_none_or(|next| next.is_empty()) && sample.expected.len() == 1;
        let is_open = ["list", "line", "odd", "board", "study"].iter().any(|kind| sample.name.contains(kind));
        let can_show = |&place: &usize| !(lines[place].contains("Variant") || is_open && is_last(place));
        for place in (0..lines.len()).filter(|_| lines.len() > 1 && !has_game_per_line).filter(can_show) {
            let text = [&lines[..place], &lines[place + 1..]].concat().join("\n");
            assert!(is_same_or_told(&sample, &text), "{} without {}", sample.name, lines[place]);
        }
    }
}

#[test]
fn any_two_share_a_file() {
    let samples = Sample::all();
    // A `Variant` line and a spreadsheet's header hold to the end of the file, and a lone position takes the moves after it.
    let ends_cleanly =
        |sample: &&Sample| !["variant", "sfen-1", "dots", "fen-only"].iter().any(|kind| sample.name.contains(kind));
    for (one, other) in
        samples.iter().filter(ends_cleanly).flat_map(|one| samples.iter().map(move |other| (one, other)))
    {
        let games: Vec<_> =
            records(format!("{}\n\nNext\n\n{}", one.text, other.text), DOBUTSU).iter().map(described).collect();
        let expected: Vec<_> =
            one.expected.iter().chain(&other.expected).map(|game| game.replace("zlapmylwa", "dobutsu")).collect();
        assert_eq!(games, expected, "{} and {}", one.name, other.name);
    }
}
