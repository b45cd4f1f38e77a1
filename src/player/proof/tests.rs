//! Compares the prover's values with those of an exhaustive solver. The games have so few pieces that every position
//! can be listed.

use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{ProofMemory, Prover};
use crate::player::Rng;
use crate::rules::{Game, Move, Position, RuleSet, Value};

/// All positions that can be reached from a start position by making moves and taking moves back.
struct SmallGame {
    positions: Vec<Position>,
    places: HashMap<Position, usize>,
    children: Vec<Vec<usize>>,
}

impl SmallGame {
    fn around(start: Position) -> Self {
        let mut game = Self { positions: vec![start], places: HashMap::from([(start, 0)]), children: Vec::new() };
        while let Some(&position) = game.positions.get(game.children.len()) {
            let parents = if position.lions().more_than_one() { position.predecessors() } else { Vec::new() };
            for neighbour in children(position).into_iter().chain(parents) {
                game.places.entry(neighbour).or_insert_with(|| {
                    game.positions.push(neighbour);
                    game.positions.len() - 1
                });
            }
            game.children.push(children(position).iter().map(|child| game.places[child]).collect());
        }
        game
    }

    /// Returns the value of every position, treating the positions in `drawing` as draws. It repeats a minimax pass
    /// until no value changes.
    fn solve(&self, drawing: &[Position]) -> Vec<Value> {
        let ended = |position: &Position| Some(Value::of_outcome(position.outcome()?, position.turn()));
        let mut values: Vec<_> = self.positions.iter().map(|position| ended(position).unwrap_or(Value::Draw)).collect();
        loop {
            let best = |children: &Vec<usize>| children.iter().map(|&child| values[child].one_ply_earlier()).max();
            let mut deeper: Vec<_> =
                self.children.iter().zip(&values).map(|(to, &old)| best(to).unwrap_or(old)).collect();
            drawing.iter().for_each(|position| deeper[self.places[position]] = Value::Draw);
            if deeper == std::mem::replace(&mut values, deeper.clone()) {
                return values;
            }
        }
    }
}

/// Changes `game` at random. Usually it plays a move that does not end the game, preferring moves that repeat a
/// position. Sometimes it takes a few moves back instead.
fn shuffle(game: &mut Game, rng: &mut Rng) {
    let position = game.position();
    let goes_on = |reached: Position| reached.outcome().is_none() && !game.would_draw(reached);
    let moves: Vec<_> = position.legal_moves().into_iter().filter(|&mv| goes_on(position.play_unchecked(mv))).collect();
    let pull = |reached: Position| if reached.can_win_at_once() { 1 } else { 8 << (5 * game.occurrences(reached)) };
    match moves.choose_weighted(rng, |&mv| pull(position.play_unchecked(mv))) {
        Ok(&mv) if !rng.random_ratio(1, 12) => game.play(mv).unwrap(),
        _ => (0..rng.random_range(1..5)).for_each(|_| _ = game.undo()),
    }
}

/// One `ProofMemory` is reused for all games with the same pieces. Proofs are interrupted at random, as a deadline
/// would interrupt them.
#[test]
fn the_bounds_always_hold_and_close_in_on_the_exhaustive_value() {
    let games = crate::testing::rounds(8);
    let mut rng = Rng::seed_from_u64(1);
    let mut longer = 0;
    let mut drawn = 0;
    for (sfen, rules) in [
        ("l2/3/3/2L b G 1", RuleSet::Dobutsu),
        ("l2/3/3/2L b C 1", RuleSet::ZlapmyLwa),
        ("l2/3/3/2L b Ge 1", RuleSet::ZlapmyLwa),
        ("l2/3/3/2L b Gg 1", RuleSet::Dobutsu),
    ] {
        let small = SmallGame::around(Position::from_sfen(sfen, rules).unwrap());
        let plain = small.solve(&[]);
        let mut memory = ProofMemory::default();
        let table = |position| plain[small.places[&position]];
        let long: Vec<_> = small.positions.iter().filter(|&&start| table(start).signed_plies().abs() > 6).collect();
        for _ in 0..games {
            let mut game = Game::new(**long.choose(&mut rng).unwrap());
            let mut exact = (Vec::new(), plain.clone());
            for _ in 0..40 {
                shuffle(&mut game, &mut rng);
                if exact.0 != game.drawing_positions() {
                    exact = (game.drawing_positions().to_vec(), small.solve(game.drawing_positions()));
                }
                let mut prover = Prover::new(&mut memory, &game, &table);
                let near = children(game.position()).into_iter().chain([**long.choose(&mut rng).unwrap()]);
                for position in near {
                    let value = exact.1[small.places[&position]];
                    let mut bounds = prover.bounds(position);
                    let end = if rng.random_ratio(1, 2) { prover.work() + rng.random_range(0..50) } else { u64::MAX };
                    loop {
                        assert!(
                            (bounds.worst..=bounds.best).contains(&value),
                            "{position:?} is {value}, not {bounds:?}: {game:?}"
                        );
                        if bounds.is_exact() || prover.work() > end {
                            break;
                        }
                        let refined = prover.refine(position, &|work| work > end);
                        assert!(refined.is_ok() || end != u64::MAX);
                        bounds = prover.bounds(position);
                    }
                    if bounds.is_exact() && value != table(position) && !game.would_draw(position) {
                        *(if value == Value::Draw { &mut drawn } else { &mut longer }) += 1;
                    }
                }
            }
        }
    }
    assert!(longer > 30 && drawn > 30, "the history made only {longer} values longer and {drawn} draws");
}

/// The prover runs only once, before the winner's first move. The loser then defends at random, preferring moves that
/// repeat a position.
#[test]
fn a_proven_win_stays_proven_while_it_is_played_out() {
    let small = SmallGame::around(Position::from_sfen("l2/3/3/2L b Ge 1", RuleSet::ZlapmyLwa).unwrap());
    let plain = small.solve(&[]);
    let mut rng = Rng::seed_from_u64(2);
    let mut played_out = 0;
    let table = |position| plain[small.places[&position]];
    let long: Vec<_> = small.positions.iter().filter(|&&start| table(start).signed_plies().abs() > 10).collect();
    for _ in 0..20_000 {
        let mut game = Game::new(**long.choose(&mut rng).unwrap());
        let mut memory = ProofMemory::default();
        // Build up a history in which many nearby positions have occurred once. When one of them occurs again, the
        // prover has a new possible draw by repetition to deal with.
        (0..rng.random_range(6..40)).for_each(|_| shuffle(&mut game, &mut rng));
        let mut prover = Prover::new(&mut memory, &game, &table);
        for child in children(game.position()) {
            while !prover.bounds(child).is_exact() {
                prover.refine(child, &|_| false).unwrap();
            }
        }
        let winner = game.position().turn();
        let mut promised = Value::Draw;
        while game.outcome().is_none() {
            let position = game.position();
            let mut prover = Prover::new(&mut memory, &game, &table);
            let mut secured = |mv| prover.bounds(position.play_unchecked(mv)).one_ply_earlier().worst;
            let (value, best) = position.legal_moves().into_iter().map(|mv| (secured(mv), mv)).max().unwrap();
            if position.turn() != winner {
                let long_ones: Vec<_> =
                    position.legal_moves().into_iter().filter(|&mv| secured(mv) > Value::Loss(4)).collect();
                let pull = |&mv: &Move| 1 + 20 * game.occurrences(position.play_unchecked(mv));
                game.play(*long_ones.choose_weighted(&mut rng, pull).unwrap_or(&best)).unwrap();
                continue;
            } else if promised == Value::Draw && value <= Value::Draw {
                break;
            }
            assert!(value > promised, "{value} after {promised} in {game:?}");
            promised = value;
            game.play(best).unwrap();
        }
        played_out += usize::from(promised != Value::Draw);
    }
    assert!(played_out > 3000, "{played_out}");
}

fn children(position: Position) -> Vec<Position> {
    position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv)).collect()
}
