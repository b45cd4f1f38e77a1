//! The exact answers in `tests/data`.

use zlapmy_lwa::{Position, RuleSet};

/// The rows of `<rules>-<name>.tsv`: a position and its other columns.
pub(crate) fn rows(rules: RuleSet, name: &str) -> Vec<(Position, Vec<String>)> {
    let path = format!("{}/tests/data/{rules}-{name}.tsv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<_> = (text.lines().skip(1))
        .map(|line| {
            let mut columns = line.split('\t');
            let position = Position::from_sfen(columns.next().unwrap(), rules).unwrap();
            (position, columns.map(str::to_owned).collect())
        })
        .collect();
    assert!(rows.len() >= 100, "{rules}-{name}.tsv is cut short");
    rows
}

/// A position with its value and the value of each move, best first.
pub(crate) struct Solved {
    pub(crate) position: Position,
    pub(crate) value: i32,
    pub(crate) moves: Vec<(String, i32)>,
}

impl Solved {
    pub(crate) fn value_of(&self, text: &str) -> i32 {
        let found = self.moves.iter().find(|(name, _)| name == text);
        found.unwrap_or_else(|| panic!("{text} is illegal in {}", self.position)).1
    }
}

/// The rows of a `values` or `critical` file.
pub(crate) fn solved(rules: RuleSet, name: &str) -> Vec<Solved> {
    let valued =
        |entry: &str| entry.split_once('=').map(|(text, value)| (text.to_owned(), value.parse().unwrap())).unwrap();
    (rows(rules, name).into_iter())
        .map(|(position, columns)| Solved {
            position,
            value: columns[0].parse().unwrap(),
            moves: columns[1].split_whitespace().map(valued).collect(),
        })
        .collect()
}
