//! What is written reads back.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{NO_DEFAULTS, described, records};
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
    // The last round has a format for each game in turn.
    for formats in FORMATS.chunks(1).chain([&FORMATS[..]]) {
        let texts: Vec<_> =
            written.iter().zip(formats.iter().cycle()).map(|(record, format)| format.text(record)).collect();
        let read = records(texts.concat(), NO_DEFAULTS);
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
    let kif = |text: &str| RecordFormat::Kif.text(&records(text, NO_DEFAULTS)[0]);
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
fn tags_and_forfeits_carry_over() {
    let kif = "開始日時：2026/05/01(金) 10:00:00\n棋戦：Club\n手合割：どうぶつしょうぎ\n1 ２二ひよこ(23)\n2 切れ負け";
    let pgn = RecordFormat::Pgn.text(&records(kif, NO_DEFAULTS)[0]);
    for part in ["[Event \"Club\"]", "[Date \"2026.05.01\"]", "[Termination \"time forfeit\"]", "1. Cxb3 1-0"] {
        assert!(pgn.contains(part), "{pgn}");
    }
    let again = RecordFormat::Kif.text(&records(pgn, NO_DEFAULTS)[0]);
    assert!(again.starts_with("開始日時：2026/05/01\n棋戦：Club\n") && again.contains("   2   切れ負け\n"), "{again}");
}
