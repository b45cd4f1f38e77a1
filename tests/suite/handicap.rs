//! Tests of the tables for the 26 smaller sets of pieces, through the library's public API.

use std::num::NonZeroUsize;

use zlapmy_lwa::{
    Assessment, Game, HandPiece, Limits, Material, Position, RuleSet, Solver, StopToken, TableError, TableEvent,
    Tablebase, Tablebases, Value,
};

use crate::support::tables::tables;
use crate::support::{player_in, reference};

fn smaller_sets() -> impl Iterator<Item = Material> {
    Material::all().filter(|&material| material != Material::FULL)
}

#[test]
fn every_reference_value_holds() {
    let tables = Tablebases::in_folder(tables());
    for &rules in RuleSet::ALL {
        let rows = reference::solved(rules, "handicap");
        assert!(smaller_sets().all(|material| rows.iter().any(|solved| solved.position.material() == material)));
        for solved in rows {
            assert_eq!(tables.probe(solved.position).unwrap().signed_plies(), solved.value, "{:?}", solved.position);
            let moves = tables.probe_moves(solved.position).unwrap();
            assert_eq!(moves.len(), solved.moves.len());
            for (mv, value) in moves {
                assert_eq!(value.signed_plies(), solved.value_of(&mv.to_string()), "{mv} in {:?}", solved.position);
            }
        }
    }
}

#[test]
fn a_player_knows_the_value_of_each_start() {
    let mut player = player_in(tables());
    for (sfen, values) in [
        ("gle/3/1C1/ELG w - 1", [0, 0]),
        ("gl1/1c1/1C1/ELG w - 1", [-32, -32]),
        ("1le/1c1/1C1/ELG w - 1", [-28, -28]),
        ("1l1/1c1/1C1/ELG w - 1", [-12, -14]),
        ("1l1/3/1C1/ELG w - 1", [-8, -8]),
    ] {
        for (rules, value) in [RuleSet::ZlapmyLwa, RuleSet::Dobutsu].into_iter().zip(values) {
            let best = player.advise(&Game::new(Position::from_sfen(sfen, rules).unwrap()), &Limits::new()).unwrap();
            assert!(matches!(best.assessment, Assessment::Exact(exact) if exact.signed_plies() == value), "{best:?}");
        }
    }
}

/// The pinned checksums come from tables that `solve --all --verify` has proven correct. Any change to the bytes needs
/// a new version of the file format.
#[test]
fn the_bytes_are_pinned_and_all_sets_fit_45_megabytes() {
    let tables = Tablebases::in_folder(tables());
    let summary = |rules| {
        let files = Material::all().map(|material| tables.table(rules, material).unwrap().as_bytes());
        assert!(files.clone().map(<[u8]>::len).sum::<usize>() <= 45_000_000);
        files.fold(0, |sum, file| sum ^ u32::from_le_bytes(file[12..16].try_into().unwrap()))
    };
    assert_eq!([RuleSet::ZlapmyLwa, RuleSet::Dobutsu].map(summary), [0x786a_e91b, 0xa309_cee5]);

    let material = HandPiece::ALL.into_iter().try_fold(Material::FULL, Material::without).unwrap();
    let solver = Solver::new(RuleSet::Dobutsu).material(material).portable().threads(NonZeroUsize::new(5).unwrap());
    assert!(solver.solve(|_| {}).unwrap().as_bytes() == tables.table(RuleSet::Dobutsu, material).unwrap().as_bytes());
}

#[test]
fn a_table_covers_only_its_own_pieces_and_a_damaged_file_is_refused() {
    let position = Position::from_sfen("1l1/3/3/1L1 b G 1", RuleSet::Dobutsu).unwrap();
    let table = Solver::new(RuleSet::Dobutsu).material(position.material()).solve(|_| {}).unwrap();
    assert!(matches!(table.probe(position), Some(Value::Win(_))));
    for other in ["1l1/3/3/1L1 b E 1", "1l1/3/3/1L1 b 2G 1", "gle/1c1/1C1/ELG b - 1"] {
        assert_eq!(table.probe(Position::from_sfen(other, RuleSet::Dobutsu).unwrap()), None);
    }

    let folder = tempfile::tempdir().unwrap();
    let open = |bytes: &[u8]| {
        std::fs::write(folder.path().join("table"), bytes).unwrap();
        Tablebase::open(folder.path().join("table"))
    };
    assert_eq!(open(table.as_bytes()).unwrap().probe(position), table.probe(position));
    for place in 0..table.as_bytes().len().min(300) {
        let mut damaged = table.as_bytes().to_vec();
        damaged[place] ^= 3;
        assert!(open(&damaged).is_err() && open(&damaged[..place]).is_err(), "byte {place}");
    }
}

#[test]
fn only_the_table_that_a_game_needs_is_built_and_a_file_with_the_wrong_table_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let load = |sfen| {
        let position = Position::from_sfen(sfen, RuleSet::Dobutsu).unwrap();
        let mut events = Vec::new();
        let table = player_in(folder.path()).load_table(position, &StopToken::new(), |event| events.push(event));
        assert!(table.unwrap().unwrap().covers(position));
        events
    };
    load("1l1/3/3/1L1 b G 1");
    assert!(load("1l1/3/3/1L1 b G 1").is_empty());
    assert_eq!(folder.path().read_dir().unwrap().count(), 2, "a table and its lock");

    let file = |pieces| folder.path().join(format!("dobutsu-{pieces}-v2.tb"));
    std::fs::rename(file("g1e0c0"), file("g0e1c0")).unwrap();
    assert!(matches!(
        load("1l1/3/3/1L1 b E 1")[..],
        [TableEvent::Damaged { cause: TableError::OtherMaterial(_), .. }, .., TableEvent::Built { .. }]
    ));
}
