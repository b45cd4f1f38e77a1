//! Prints the data behind `docs/handicaps.md`: the value of each handicap start, and a census of each set of pieces.
//! Run it with `cargo run --release --example handicaps`, which takes a few minutes.
//!
//! The census counts every position in which the first player is to move, the lions are not adjacent, and neither lion
//! is on its far rank, whether or not a game can reach it. A position and its mirror image count as one.

use std::error::Error;

use rayon::prelude::*;
use zlapmy_lwa::{
    Animal, Color, HandPiece, Material, Piece, Position, RuleSet, Setup, Solver, Square, Tablebase, Tablebases, Value,
};

fn main() -> Result<(), Box<dyn Error>> {
    let tables = Tablebases::new();
    let rule_sets = [RuleSet::ZlapmyLwa, RuleSet::Dobutsu];
    println!("| the giver lacks | start | `{}` | `{}` |\n|---|---|---|---|", rule_sets[0], rule_sets[1]);
    for choice in 1..1 << HandPiece::ALL.len() {
        let kinds = HandPiece::ALL.into_iter().rev().enumerate();
        let lacking: Vec<_> = kinds.filter(|(bit, _)| choice >> bit & 1 == 1).map(|(_, kind)| kind.animal()).collect();
        let names: Vec<_> = lacking.iter().map(Animal::to_string).collect();
        print!("| {} | `{}` |", names.join(", "), start_without(&lacking, rule_sets[0])?);
        for rules in rule_sets {
            print!(" {} |", tables.probe(start_without(&lacking, rules)?)?);
        }
        println!();
    }
    for rules in rule_sets {
        println!(
            "\n| `{rules}` | positions | won | drawn | lost | longest win | longest loss |\n|---|---|---|---|---|---|---|"
        );
        for material in Material::all() {
            let mut table = Solver::new(rules).material(material).solve(|_| {})?;
            table.unpack()?;
            let Census { won, drawn, lost, longest_win, longest_loss } = Census::of(&table);
            let counts = [won + drawn + lost, won, drawn, lost].map(in_thousands).join(" | ");
            println!("| `{material}` | {counts} | {longest_win} | {longest_loss} |");
        }
    }
    Ok(())
}

/// Returns the start position in which the second player lacks the `lacking` animals and moves first.
fn start_without(lacking: &[Animal], rules: RuleSet) -> Result<Position, Box<dyn Error>> {
    let mut setup = Setup::new(rules);
    for (square, piece) in Position::start(rules).pieces() {
        if piece.color == Color::First || !lacking.contains(&piece.animal) {
            setup.put(square, piece);
        }
    }
    Ok(setup.turn(Color::Second).build()?)
}

fn in_thousands(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", in_thousands(count / 1000), count % 1000) }
}

#[derive(Default)]
struct Census {
    won: u64,
    drawn: u64,
    lost: u64,
    longest_win: u16,
    longest_loss: u16,
}

impl Census {
    fn of(table: &Tablebase) -> Self {
        let copies = |kind| std::iter::repeat_n(kind, table.material().count(kind).into());
        let men: Vec<_> = HandPiece::ALL.into_iter().flat_map(copies).collect();
        let count_pair = |(lions, is_symmetric): (Position, bool)| {
            let mut census = Self::default();
            let mut setup = Setup::new(table.rules());
            lions.pieces().for_each(|(square, lion)| _ = setup.put(square, lion));
            let free: Vec<_> = Square::all().filter(|&square| lions.piece_at(square).is_none()).collect();
            place(&setup, &men, &free, 0, 0, &mut |position| {
                if !is_symmetric || position.key() <= position.mirrored().key() {
                    census.add(table.probe(position).expect("the position has the table's pieces"));
                }
            });
            census
        };
        lion_pairs(table.rules()).into_par_iter().map(count_pair).reduce(Self::default, Self::plus)
    }

    fn add(&mut self, value: Value) {
        match value {
            Value::Win(plies) => (self.won, self.longest_win) = (self.won + 1, self.longest_win.max(plies)),
            Value::Loss(plies) => (self.lost, self.longest_loss) = (self.lost + 1, self.longest_loss.max(plies)),
            Value::Draw => self.drawn += 1,
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            won: self.won + other.won,
            drawn: self.drawn + other.drawn,
            lost: self.lost + other.lost,
            longest_win: self.longest_win.max(other.longest_win),
            longest_loss: self.longest_loss.max(other.longest_loss),
        }
    }
}

/// Returns the positions with only the two lions, which are not adjacent and not on their far ranks. Of two mirror
/// images only one is included. The flag is true if the position is its own mirror image.
fn lion_pairs(rules: RuleSet) -> Vec<(Position, bool)> {
    let [first, second] = Color::ALL.map(|color| Piece::new(color, Animal::Lion));
    // Squares come row by row, and the first row is the first player's far rank.
    let pairs = Square::all().skip(3).flat_map(|mover| Square::all().take(9).map(move |enemy| (mover, enemy)));
    let apart = |(mover, enemy)| {
        let lions = Setup::new(rules).put(mover, first).put(enemy, second).build().ok()?;
        let mirror = lions.mirrored();
        (!lions.is_attacked(enemy, Color::First) && lions.key() <= mirror.key()).then_some((lions, lions == mirror))
    };
    pairs.filter_map(apart).collect()
}

/// Calls `visit` with every position that results from adding the pieces `men` to `setup`. Each piece goes into a hand,
/// or onto one of the `free` squares whose bit in `taken` is clear.
///
/// The choices for a piece are numbered, and the first piece of `men` skips those below `min_choice`. The second piece
/// of a kind starts at the choice of the first, so that no position is visited twice.
fn place(
    setup: &Setup,
    men: &[HandPiece],
    free: &[Square],
    taken: u16,
    min_choice: usize,
    visit: &mut impl FnMut(Position),
) {
    let Some((&kind, others)) = men.split_first() else { return visit(setup.build().expect("the set-up is legal")) };
    let animals = if kind == HandPiece::Chick { &[Animal::Chick, Animal::Hen][..] } else { &[kind.animal()] };
    let on_board = (0..free.len()).flat_map(|place| animals.iter().map(move |&animal| Some((place, animal))));
    let ways = on_board.chain([None]).flat_map(|spot| Color::ALL.map(|owner| (owner, spot)));
    for (number, (owner, spot)) in ways.enumerate().skip(min_choice) {
        let mut setup = setup.clone();
        let min_choice = if others.first() == Some(&kind) { number } else { 0 };
        match spot {
            None => place(setup.give(owner, kind), others, free, taken, min_choice, visit),
            Some((spot, _)) if taken >> spot & 1 == 1 => {}
            Some((spot, animal)) => {
                place(
                    setup.put(free[spot], Piece::new(owner, animal)),
                    others,
                    free,
                    taken | 1 << spot,
                    min_choice,
                    visit,
                );
            }
        }
    }
}
