//! Tests of the solver and of the full set's table, through the library's public API.

use std::num::NonZeroUsize;

use rand::RngExt;
use zlapmy_lwa::{Position, RuleSet, Solver, TableError, Tablebase, Value};

use crate::support::tables::table;
use crate::support::{random_position, reference, rng, rounds};

/// The threads probe the same positions at the same time, so they race to fill the table's cache of values.
#[test]
fn every_reference_value_holds_from_one_and_from_eight_threads() {
    for (&rules, threads) in RuleSet::ALL.iter().flat_map(|rules| [(rules, 1), (rules, 8)]) {
        let table = table(rules);
        let rows = Vec::from_iter(["values", "critical"].into_iter().flat_map(|name| reference::solved(rules, name)));
        let check_all = || {
            // The second pass reads the values that the first has cached.
            for solved in rows.iter().chain(&rows) {
                assert_eq!(table.probe(solved.position).unwrap().signed_plies(), solved.value, "{:?}", solved.position);
                let moves = table.probe_moves(solved.position).unwrap();
                assert!(moves.len() == solved.moves.len() && moves.is_sorted_by(|a, b| a.1 >= b.1));
                for (mv, value) in moves {
                    assert_eq!(value.signed_plies(), solved.value_of(&mv.to_string()), "{mv} in {:?}", solved.position);
                }
            }
        };
        std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(check_all))));
    }
}

#[test]
fn the_start_position_is_lost() {
    for (rules, plies) in [(RuleSet::ZlapmyLwa, 76), (RuleSet::Dobutsu, 78)] {
        let table = table(rules);
        let start = Position::start(rules);
        let values: Vec<_> = table
            .probe_moves(start)
            .unwrap()
            .into_iter()
            .map(|(mv, value)| (mv.to_string() == "2c2b", value))
            .collect();
        assert_eq!(
            values,
            [(false, Value::Loss(plies)); 3].into_iter().chain([(true, Value::Loss(plies - 2))]).collect::<Vec<_>>()
        );
        assert_eq!(table.probe(Position::from_sfen("1l1/3/3/1L1 b G 1", rules).unwrap()), None, "a handicap game");
    }
    assert_eq!(table(RuleSet::Dobutsu).probe(Position::start(RuleSet::ZlapmyLwa)), None);
}

#[test]
fn each_value_follows_from_its_successors_and_is_the_same_under_mirroring_and_colour_swaps() {
    for &rules in RuleSet::ALL {
        let table = table(rules);
        let mut rng = rng(1);
        for position in (0..rounds(100_000)).map(|_| random_position(rules, &mut rng)) {
            let value = |position| table.probe(position).unwrap();
            let expected = match position.outcome().map(|outcome| outcome.winner()) {
                Some(None) => Value::Draw,
                Some(Some(winner)) if winner == position.turn() => Value::Win(0),
                Some(Some(_)) => Value::Loss(0),
                None => position
                    .legal_moves()
                    .into_iter()
                    .map(|mv| value(position.play(mv).unwrap()).one_ply_earlier())
                    .max()
                    .unwrap(),
            };
            assert_eq!(
                [position, position.mirrored(), position.colors_swapped()].map(value),
                [expected; 3],
                "{position:?}"
            );
        }
    }
}

/// The pinned checksums come from tables that `solve --verify` has proven correct. Any change to the bytes needs a new
/// version of the file format.
#[test]
fn the_bytes_depend_on_neither_threads_nor_instructions() {
    let checksum = |table: &Tablebase| u32::from_le_bytes(table.as_bytes()[12..16].try_into().unwrap());
    assert_eq!([checksum(&table(RuleSet::ZlapmyLwa)), checksum(&table(RuleSet::Dobutsu))], [0x05df_2a1e, 0xe0bb_f81e]);

    let mut progress = Vec::new();
    let solver = Solver::new(RuleSet::ZlapmyLwa).portable().threads(NonZeroUsize::new(3).unwrap());
    let mut portable = solver.solve(|done| progress.push(done)).unwrap();
    assert!(portable.as_bytes() == table(RuleSet::ZlapmyLwa).as_bytes());
    assert!(progress.len() > 100 && progress.is_sorted() && progress.last() == Some(&1.0));

    portable.unpack().unwrap();
    for solved in reference::solved(RuleSet::ZlapmyLwa, "values") {
        assert_eq!(portable.probe(solved.position).unwrap().signed_plies(), solved.value);
    }
}

#[test]
fn opening_a_damaged_file_fails() {
    let folder = tempfile::tempdir().unwrap();
    let intact = table(RuleSet::Dobutsu).as_bytes().to_vec();
    let mut rng = rng(2);
    let open = |bytes: &[u8]| {
        std::fs::write(folder.path().join("table"), bytes).unwrap();
        Tablebase::open(folder.path().join("table")).map(drop)
    };
    assert!(open(&intact).is_ok());
    assert!(matches!(open(&[]), Err(TableError::NotATable)));
    assert!(matches!(open(&intact[..intact.len() / 2]), Err(TableError::WrongSize { .. })));
    assert!(matches!(open(&[&intact[..8], &[9], &intact[9..]].concat()), Err(TableError::OtherVersion(9))));
    assert!(matches!(Tablebase::open(folder.path()), Err(TableError::NotATable)));
    assert!(matches!(Tablebase::open(folder.path().join("missing")), Err(TableError::Io(_))));
    let anywhere: Vec<_> = (0..8).map(|_| rng.random_range(0..intact.len())).collect();
    for place in (0..32).step_by(4).chain(anywhere).chain([intact.len() - 1]) {
        let mut flipped = intact.clone();
        flipped[place] ^= 1 << rng.random_range(0..8);
        assert!(open(&flipped).is_err(), "byte {place}");
    }
}
