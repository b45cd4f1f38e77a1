//! Checks that a written record is read back unchanged.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{described, no_defaults, records};
use crate::player::Rng;
use crate::record::{GameResult, Record, RecordFormat};
use crate::rules::{Animal, Color, Game, Move, Position, RuleSet};

const FORMATS: [RecordFormat; 3] = [RecordFormat::Pgn, RecordFormat::Kif, RecordFormat::Usi];

fn random_game(start: Position, plies: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(start);
    for _ in 0..plies {
        let position = game.position();
        let all = game.position().legal_moves().to_vec();
        let is_quiet = |mv: &Move| position.play_unchecked(*mv).outcome().is_none();
        let moves = if rng.random_bool(0.9) { all.iter().copied().filter(is_quiet).collect() } else { all };
        if let Some(&mv) = moves.choose(rng) {
            game.play(mv).unwrap();
        }
    }
    game
}

pub(super) fn random_record(rng: &mut Rng) -> Record {
    let starts = ["gle/1c1/1C1/ELG b - 1", "gle/3/1C1/ELG w - 1", "1l1/1c1/1C1/ELG w - 1", "1l1/3/3/1L1 b 2G2Ce 1"];
    let start = Position::from_sfen(starts.choose(rng).unwrap(), *RuleSet::ALL.choose(rng).unwrap()).unwrap();
    let opening = random_game(start, *[0, 0, 9, 20].choose(rng).unwrap(), rng);
    let start = *opening.positions().iter().rfind(|position| position.outcome().is_none()).unwrap();
    let mut record = Record::new(random_game(start, rng.random_range(0..80), rng));
    for color in Color::ALL {
        record = record.with_player(color, ["", "Ala", "山田 太郎"].choose(rng).unwrap());
    }
    match *[None, Some(GameResult::Draw), Some(GameResult::Win(Color::First)), Some(GameResult::Win(Color::Second))]
        .choose(rng)
        .unwrap()
    {
        Some(result) if record.game().outcome().is_none() => record.with_result(result),
        _ => record,
    }
}

#[track_caller]
fn check(written: &[Record]) {
    let essence = |record: &Record| {
        (described(record), Color::ALL.map(|color| record.player(color).map(str::to_owned)), record.result())
    };
    // Each of the first passes writes all the games in a single format. The last pass mixes the formats in one file.
    for formats in FORMATS.chunks(1).chain([&FORMATS[..]]) {
        let texts: Vec<_> =
            written.iter().zip(formats.iter().cycle()).map(|(record, format)| format.text(record)).collect();
        let read = records(texts.concat(), no_defaults());
        for ((read, written), text) in read.iter().zip(written).zip(&texts) {
            assert_eq!(essence(read), essence(written), "{text}");
        }
        assert_eq!(read.len(), written.len());
    }
}

#[test]
fn random_games_with_handicaps_drops_and_hens() {
    let rng = &mut Rng::seed_from_u64(1);
    let written: Vec<_> = (0..600).map(|_| random_record(rng)).collect();
    let positions = || written.iter().flat_map(|record| record.game().positions());
    assert!(
        positions().any(|position| position.pieces().filter(|(_, piece)| piece.animal == Animal::Hen).count() == 2)
    );
    check(&written);
}

#[test]
fn a_name_stays_text() {
    let game = random_game(Position::start(RuleSet::Dobutsu), 6, &mut Rng::seed_from_u64(2));
    let names = [
        "a\"]\n[Variant \"zlapmylwa\"]\n1. Gc2 *",
        "x\nposition startpos moves 2c2b",
        "}{ ; # % (a) \\",
        "\\\"",
        "後手：\r手合割：ひよこ落ち\u{2028}1 ２二ひよこ(23)",
        "\u{1b}[2J“Ala”] gle/1c1/1C1/ELG b - 1,2",
        "https://lishogi.org/analysis/dobutsu?moves=2c2b",
        "２ １",
    ];
    let named = |name| {
        Record::new(game.clone())
            .with_player(Color::First, name)
            .with_tag(name, name)
            .with_tag("Event", name)
            .with_remark(name)
    };
    let written = names.map(named);
    check(&written);
    for (record, format) in written.iter().zip(FORMATS.iter().cycle()) {
        assert!(!format.text(record).contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn kif_has_the_hands_and_the_endings_that_lishogi_reads() {
    let kif = |text: &str| RecordFormat::Kif.text(&records(text, no_defaults())[0]);
    let hands = kif("1l1/3/3/1L1 b G2Ce 1");
    assert!(hands.contains("先手の持駒：き\u{3000}ひ二\n") && hands.contains("後手の持駒：ぞ\n"), "{hands}");
    for (text, ending) in [
        ("l2/2G/L2/3 b - 1 moves 1b1a", "   2   投了\n"),
        ("2c2b 1-0", "   2   投了\n"),
        ("2c2b 0-1", "   2   反則勝ち\n"),
        ("2c2b 1/2-1/2", "   2   引き分け\n"),
        ("2c2b 3a3b 2b2a+", "成(22)\nまで3手で先手の勝ち"),
    ] {
        assert!(kif(text).contains(ending), "{}", kif(text));
    }
}

#[test]
fn the_date_the_event_and_a_loss_on_time_survive_conversion() {
    let kif = "開始日時：2026/05/01(金) 10:00:00\n棋戦：Club\n手合割：どうぶつしょうぎ\n1 ２二ひよこ(23)\n2 切れ負け";
    let pgn = RecordFormat::Pgn.text(&records(kif, no_defaults())[0]);
    for part in ["[Event \"Club\"]", "[Date \"2026.05.01\"]", "[Termination \"time forfeit\"]", "1. Cxb3 1-0"] {
        assert!(pgn.contains(part), "{pgn}");
    }
    let again = RecordFormat::Kif.text(&records(pgn, no_defaults())[0]);
    assert!(
        again.starts_with("開始日時：2026/05/01 10:00:00\n棋戦：Club\n") && again.contains("   2   切れ負け\n"),
        "{again}"
    );
}

fn convert(text: &str, format: RecordFormat) -> String {
    format.text(&records(text, no_defaults())[0])
}

#[test]
fn kif_keeps_every_pgn_tag() {
    let tags = "[Round \"3\"]\n[WhiteElo \"1500\"]\n[Annotator \"1. Cxb3\"]\n[OpeningPlies \"1\"]\n[Time \"10:00\"]\n";
    let pgn = convert(&format!("{tags}1. Cxb3 *"), RecordFormat::Pgn);
    let kif = convert(&pgn, RecordFormat::Kif);
    assert!(kif.contains("\nRound：3\nWhiteElo：1500\n"), "{kif}");
    assert_eq!(convert(&kif, RecordFormat::Pgn), pgn);
}

#[test]
fn kif_calls_a_loss_a_resignation_only_if_it_was_one() {
    for (termination, word) in [
        ("illegal move", "反則負け"),
        ("rules infraction", "反則負け"),
        ("abandoned", "反則負け"),
        ("Time forfeit", "切れ負け"),
        ("adjudication", "中断"),
        ("normal", "投了"),
    ] {
        let tag = format!("[Termination \"{termination}\"]");
        let kif = convert(&format!("{tag}\n1. Cxb3 1-0"), RecordFormat::Kif);
        assert!(kif.contains(&format!("   2   {word}\n")), "{kif}");
        let pgn = convert(&kif, RecordFormat::Pgn);
        assert!(pgn.contains(&tag) && pgn.contains("1. Cxb3 1-0"), "{pgn}");
    }
}

#[test]
fn kif_to_kif_keeps_the_headers_the_clock_times_and_empty_comment_lines() {
    let kif = "開始日時：2026/05/01 10:00:00\n終了日時：2026/05/01 10:03:10\n持ち時間：3分+10秒\n手合割：どうぶつしょうぎ\n先手：A\n後手：B\n\
               手数----指手---------消費時間--\n   1   ２二ひよこ(23)   ( 0:03/00:00:03)\n* one\n*\n* two\n   2   投了   (00:09/00:00:09)\n\
               まで1手で先手の勝ち\n\n変化：1手\n   1   １三きりん(14)   (00:01/00:00:01)\n\n";
    assert_eq!(convert(kif, RecordFormat::Kif), kif);
    assert!(convert(&kif.replace("先手：A", "作者：C"), RecordFormat::Kif).contains("\n* 作者：C\n"));
}

#[test]
fn each_format_names_what_it_cannot_hold() {
    let omitted = |text| FORMATS.map(|format| format.omitted(&records(text, no_defaults())[0]).join(", "));
    assert_eq!(
        omitted("棋戦：Club\n1 ２二ひよこ(23) (0:03/0:03)"),
        ["the clock times", "", "the clock times, the tag Event"]
    );
    assert_eq!(omitted("1. Gc2! {bold} (1. Cxb3)"), ["", "", "the comments, the marks, the side lines"]);
    assert_eq!(omitted("gle/1c1/1C1/ELG b - 9"), ["", "the move number of the start", ""]);
    assert_eq!(omitted("[Site \"?\"][SetUp \"0\"][OpeningPlies \"1\"][Round \"2\"] 1. Gc2"), ["", "", "the tag Round"]);
}

#[test]
fn the_length_of_an_opening_survives_every_format() {
    for text in [
        "# Game 1: [1] A v [2] B: 1-0, resignation\n# opening 2 plies\nposition startpos moves 2c2b 2a2b 1d1c",
        "[OpeningPlies \"2\"] 1. Cxb3 Lxb3 2. Gc2 *",
        r#"{"opening":{"start":"gle/1c1/1C1/ELG b - 1","moves":["2c2b","2a2b"]},"moves":["1d1c"]}"#,
    ] {
        for format in FORMATS {
            let records = records(convert(text, format) + "position startpos moves 1d1c", no_defaults());
            assert_eq!(Vec::from_iter(records.iter().map(Record::opening_plies)), [2, 0], "{format:?}: {text}");
        }
    }
}
