//! Reads the reference data in `tests/data`: exact values and perft counts from an independent solver and move
//! generator.

use zlapmy_lwa::{Game, Position, RuleSet};

/// Parses an SFEN that may be followed by moves, such as `gle/1c1/1C1/ELG b - 1 moves 2c2b`, into a game.
pub(crate) fn game(text: &str, rules: RuleSet) -> Game {
    let (sfen, moves) = text.split_once(" moves ").unwrap_or((text, ""));
    let mut game = Game::new(Position::from_sfen(sfen, rules).unwrap());
    moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
    game
}

/// Reads `tests/data/<rules>-<name>.tsv`. For each row, returns the game in the first column and the text of the other
/// columns.
fn games(rules: RuleSet, name: &str) -> Vec<(Game, Vec<String>)> {
    let path = format!("{}/tests/data/{rules}-{name}.tsv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<_> = (text.lines().skip(1))
        .map(|line| {
            let mut columns = line.split('\t');
            (game(columns.next().unwrap(), rules), columns.map(str::to_owned).collect())
        })
        .collect();
    assert!(rows.len() >= 100, "{rules}-{name}.tsv is cut short");
    rows
}

/// Reads a reference file whose first column is a position without moves. For each row, returns the position and the
/// text of the other columns.
pub(crate) fn rows(rules: RuleSet, name: &str) -> Vec<(Position, Vec<String>)> {
    games(rules, name).into_iter().map(|(game, columns)| (game.position(), columns)).collect()
}

/// A position with its exact value and the value of each legal move, best first. A value is in plies to the end of the
/// game, and is positive if the side to move wins.
pub(crate) struct Solved {
    pub(crate) position: Position,
    pub(crate) value: i32,
    pub(crate) moves: Vec<(String, i32)>,
}

impl Solved {
    fn new(position: Position, columns: &[String]) -> Self {
        let valued = |entry: &str| entry.split_once('=').map(|(text, value)| (text.to_owned(), value.parse().unwrap()));
        let moves = columns[1].split_whitespace().map(|entry| valued(entry).unwrap()).collect();
        Self { position, value: columns[0].parse().unwrap(), moves }
    }

    pub(crate) fn value_of(&self, text: &str) -> i32 {
        let found = self.moves.iter().find(|(name, _)| name == text);
        found.unwrap_or_else(|| panic!("{text} is illegal in {}", self.position)).1
    }
}

/// Reads the reference file `name`, which is `values`, `critical` or `handicap`.
pub(crate) fn solved(rules: RuleSet, name: &str) -> Vec<Solved> {
    rows(rules, name).into_iter().map(|(position, columns)| Solved::new(position, &columns)).collect()
}

/// Reads the `repetition` reference file. Each row is a game and its values, which take draws by repetition into
/// account.
pub(crate) fn histories(rules: RuleSet) -> Vec<(Game, Solved)> {
    let solve = |(game, columns): (Game, Vec<_>)| (game.clone(), Solved::new(game.position(), &columns));
    games(rules, "repetition").into_iter().map(solve).collect()
}
