//! The names that people and programs give to the columns of a CSV file and to the fields of a JSON object.

use crate::rules::Color;

/// What a column or a field contains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Position,
    /// All the moves of a game.
    Moves,
    /// A single move. If the row also has a position, the move is played in that position. Otherwise the game has a row
    /// for each move.
    Move,
    /// A value that is the same in all the rows of one game, such as `game_id`.
    Game,
    /// A column named `id`, which may identify either the games or the individual rows.
    Id,
    /// The day on which a game was played. It is not kept, but shows where a new game begins.
    Date,
    /// The board number in a tournament. The number is not kept, but a change of number begins a new game.
    Board,
    /// The number of a move.
    Ply,
    Variant,
    Player(Color),
    Result,
    Other,
}

impl Field {
    /// Returns the kind of column or field that `name` stands for, ignoring letter case, spaces and punctuation. White
    /// is the first player, as in PGN.
    pub(crate) fn named(name: &str) -> Self {
        let name = name.to_lowercase().replace(|c: char| c.is_whitespace() || "_-:.\"“”".contains(c), "");
        let counted = ["id", "no", "nr", "num", "number", "index", "#", "番号"]
            .iter()
            .find_map(|word| name.strip_suffix(word).or(name.strip_prefix(word)));
        match (name.as_str(), counted.unwrap_or(&name)) {
            ("sfen" | "fen" | "position" | "start" | "initialsfen" | "startsfen" | "pozycja" | "局面", _) => {
                Self::Position
            }
            ("moves" | "usi" | "record" | "ruchy" | "zapis" | "棋譜", _) => Self::Moves,
            ("move" | "ruch" | "指し手", _) => Self::Move,
            ("id", _) => Self::Id,
            ("date" | "data" | "日付" | "対局日", _) => Self::Date,
            ("ply" | "no" | "nr" | "#" | "手数", _) => Self::Ply,
            (_, "game" | "g" | "match" | "round" | "episode" | "partia" | "partii" | "runda" | "対局") => Self::Game,
            (_, "board" | "table" | "plansza" | "planszy" | "stół" | "stołu" | "stolik" | "盤" | "卓") => {
                Self::Board
            }
            ("variant" | "rules" | "wariant", _) => Self::Variant,
            ("first" | "firstplayer" | "player1" | "white" | "sente" | "pierwszy" | "先手", _) => {
                Self::Player(Color::First)
            }
            ("second" | "secondplayer" | "player2" | "black" | "gote" | "drugi" | "後手", _) => {
                Self::Player(Color::Second)
            }
            ("result" | "wynik" | "結果", _) => Self::Result,
            _ => Self::Other,
        }
    }

    /// Returns whether the field's value is left out of the game record.
    pub(crate) fn is_skipped(self) -> bool {
        matches!(self, Self::Date | Self::Board | Self::Other)
    }

    /// Returns whether the field contains a position or moves.
    pub(crate) fn holds_game(self) -> bool {
        matches!(self, Self::Position | Self::Moves | Self::Move)
    }
}
