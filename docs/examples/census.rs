//! Counts the positions that can be reached from the start, as Tanaka did in 2009:
//! `cargo run --release --example census -- dobutsu`. It takes a few minutes and about 1 GB.
//!
//! Positions that differ only by mirroring or by swapping the colours count as one. A position is *terminal* if the
//! side to move can capture the lion, or if the game is over: the opponent has made a try, or there is no legal move.

use std::cmp::Ordering;
use std::error::Error;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use zlapmy_lwa::{Animal, Color, HandPiece, Position, RuleSet, Solver, Square};

fn main() -> Result<(), Box<dyn Error>> {
    let rules: RuleSet = std::env::args().nth(1).as_deref().unwrap_or("dobutsu").parse()?;
    let mut table = Solver::new(rules).solve(|_| {})?;
    table.unpack()?;

    let seen = Seen::new();
    let mut won = 0u64;
    let mut drawn = 0u64;
    let mut lost = 0u64;
    let mut frontier: Vec<_> = seen.add(Position::start(rules)).into_iter().collect();
    while !frontier.is_empty() {
        let result = |&position: &Position| table.probe(position).map(|value| value.result());
        for result in frontier.par_iter().filter_map(result).collect::<Vec<_>>() {
            match result {
                Ordering::Greater => won += 1,
                Ordering::Equal => drawn += 1,
                Ordering::Less => lost += 1,
            }
        }

        let successors =
            |position: Position| position.legal_moves().into_iter().filter_map(move |mv| position.play(mv).ok());
        let new = frontier.into_par_iter().flat_map_iter(successors).filter_map(|position| seen.add(position));
        frontier = new.filter(|&position| !is_terminal(position)).collect();
    }
    println!("{rules}: {} reachable positions", seen.len());
    println!("{} are not terminal: {won} won, {drawn} drawn, {lost} lost", won + drawn + lost);
    Ok(())
}

fn is_terminal(position: Position) -> bool {
    let mover = position.turn();
    position.lion(!mover).is_some_and(|lion| position.is_attacked(lion, mover)) || position.outcome().is_some()
}

/// The set of positions that have been visited, as one bit for every position with the first player to move.
struct Seen(Vec<AtomicU64>);

/// How many places a giraffe or an elephant can have: ten squares or a hand, for each of two owners.
const PLACES: usize = 22;
/// How many places a chick can have. On the board it may also be a hen, which adds twenty.
const CHICK_PLACES: usize = PLACES + 20;

/// Returns the number of ways to put two identical pieces in `places` places.
const fn unordered_pairs(places: usize) -> usize {
    places * (places + 1) / 2
}

impl Seen {
    fn new() -> Self {
        let bits = Square::COUNT.pow(2) * unordered_pairs(PLACES).pow(2) * unordered_pairs(CHICK_PLACES);
        Self((0..bits.div_ceil(64)).map(|_| AtomicU64::new(0)).collect())
    }

    /// Marks `position` as visited, and returns the one form that represents it, its mirror image and their colour
    /// swaps. Returns `None` if it was visited before.
    fn add(&self, position: Position) -> Option<Position> {
        let position = if position.turn() == Color::First { position } else { position.colors_swapped() };
        let position = std::cmp::min_by_key(position, position.mirrored(), |position| position.key());
        let number = number(position)?;
        let word = &self.0[number / 64];
        let bit = 1 << (number % 64);
        (word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0).then_some(position)
    }

    fn len(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.load(Relaxed).count_ones())).sum()
    }
}

/// Returns a unique number for a position that has the full set of pieces, or `None` if a lion has been captured.
fn number(position: Position) -> Option<usize> {
    let lions = [position.lion(Color::First)?, position.lion(Color::Second)?];
    // For each kind, the place numbers of its two pieces, the smaller first.
    let mut places = [[0; 2]; 3];
    let mut note = |kind: HandPiece, place: usize| {
        let [_, other] = places[kind as usize];
        places[kind as usize] = [place.min(other), place.max(other)];
    };
    for (square, piece) in position.pieces() {
        let Some(kind) = piece.animal.in_hand() else { continue };
        let free_square = square.index() - lions.iter().filter(|&&lion| lion < square).count();
        note(kind, 2 * free_square + piece.color as usize + if piece.animal == Animal::Hen { PLACES } else { 0 });
    }
    for color in Color::ALL {
        position.hand(color).pieces().for_each(|kind| note(kind, PLACES - 2 + color as usize));
    }
    let kinds = places.into_iter().zip([PLACES, PLACES, CHICK_PLACES]);
    let lions = lions[0].index() * Square::COUNT + lions[1].index();
    Some(
        kinds.fold(lions, |number, ([low, high], count)| number * unordered_pairs(count) + unordered_pairs(high) + low),
    )
}
