//! The files of `tests/data/records`, as they are and as people save them.

use std::fs;
use std::path::Path;

use encoding_rs::SHIFT_JIS;

use super::{DOBUTSU, Defaults, NO_DEFAULTS, described, records};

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
