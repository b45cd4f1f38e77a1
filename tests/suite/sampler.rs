//! Tests of the `Sampler`, which gives positions with their exact values.

use std::collections::HashSet;
use std::sync::Arc;

use zlapmy_lwa::{HandPiece, Material, RuleSet, Sample, Sampler, Solver, Value};

use crate::support::tables::table;

#[test]
fn samples_are_distinct_and_have_the_tables_values() {
    for &rules in RuleSet::ALL {
        let table = Arc::new(table(rules));
        let mut seen = HashSet::new();
        let mut kinds = HashSet::new();
        for sample in Sampler::new(Arc::clone(&table), 1).unwrap().take(30_000) {
            let Sample { position, value, ref moves, .. } = sample;
            assert!(position.outcome().is_none() && !seen.contains(&position), "{position}");
            seen.extend([position, position.mirrored()].into_iter().flat_map(|image| [image, image.colors_swapped()]));
            assert_eq!((Some(value), Some(moves)), (table.probe(position), table.probe_moves(position).as_ref()));

            let keeps_result = |&(_, after): &(_, Value)| after.result() == value.result();
            assert_eq!(sample.is_critical(), !moves.iter().all(keeps_result), "{position}");
            kinds.insert((position.turn(), value.result()));
        }
        assert_eq!(kinds.len(), 6, "each side wins, draws and loses");
    }
}

#[test]
fn a_table_of_fewer_pieces_has_no_samples() {
    let lions = Material::all().find(|material| HandPiece::ALL.iter().all(|&kind| material.count(kind) == 0)).unwrap();
    assert!(Sampler::new(Arc::new(Solver::new(RuleSet::Dobutsu).material(lions).solve(drop).unwrap()), 1).is_none());
}
