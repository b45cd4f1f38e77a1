//! Parses one move of a saved game, in any supported notation: Latin letters or Japanese.

use nom::Parser;
use nom::combinator::all_consuming;

use super::labels::Labels;
use super::{JapaneseMove, MoveError, Notation, San, TanakaMove};
use crate::rules::{Color, Move, Position, Square};

/// Which edge of the board is row 1, in squares such as `B2` that have a letter for the column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Rows {
    /// Row 1 is at the top, as in Japanese books.
    Top,
    /// Row 1 is at the bottom, as in UCI and PGN.
    Bottom,
    /// The choice of a person who names squares as the books do. Row 1 is at the top in `B2`, which is how those
    /// squares are shown, and at the bottom in `b2`, which is how programs write UCI and SAN.
    TopIfCapital,
}

impl Rows {
    /// The values that a user can name.
    pub(crate) const ALL: [Self; 2] = [Self::Top, Self::Bottom];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    fn labels(self) -> Labels {
        match self {
            Self::Top | Self::TopIfCapital => Labels::BOOK,
            Self::Bottom => Notation::Uci.into(),
        }
    }
}

/// A word of a saved game at a place where a move is expected. It has not been parsed yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WrittenMove<'a>(pub(crate) &'a str);

impl WrittenMove<'_> {
    /// Returns whether the word has the syntax of a move, legal or not.
    pub(crate) fn is_well_formed(self) -> bool {
        self.implies_dobutsu() || self.latin(Rows::Bottom).next().is_some()
    }

    pub(crate) fn is_japanese(self) -> bool {
        self.japanese(Rows::Top).is_some()
    }

    /// Returns whether the word is a move in Japanese or in the notation of Tanaka's solver. Only people who play by
    /// the Japanese rules use these notations.
    pub(crate) fn implies_dobutsu(self) -> bool {
        self.is_japanese() || self.tanaka().is_some()
    }

    /// Returns the player and the target square of a Japanese move. Each is `None` if the word does not state it.
    pub(crate) fn mover_and_target(self) -> (Option<Color>, Option<Square>) {
        self.japanese(Rows::Top).map_or((None, None), |mv| (mv.mover, mv.to))
    }

    /// Returns the one legal move that the word means in `position`. `previous` is the move that led to `position`.
    ///
    /// `rows` says which edge of the board is row 1. If it is `None`, row 1 is at the top for a Japanese move, and at
    /// the bottom for a move in Latin letters. The notation of Tanaka's solver always has row 1 at the top.
    pub(crate) fn resolve(
        self,
        position: Position,
        previous: Option<Move>,
        rows: Option<Rows>,
    ) -> Result<Move, MoveError> {
        let moves = match (self.japanese(rows.unwrap_or(Rows::Top)), self.tanaka()) {
            (Some(japanese), _) => japanese.resolve(position, previous)?,
            (_, Some(tanaka)) => tanaka.resolve(position)?,
            _ if rows == Some(Rows::TopIfCapital) && self.0.contains(['a', 'b', 'c']) => {
                self.resolve_latin(position, Rows::Bottom)?
            }
            _ => self.resolve_latin(position, rows.unwrap_or(Rows::Bottom))?,
        };
        if let [only] = moves[..] { Ok(only) } else { Err(MoveError::Ambiguous(moves)) }
    }

    fn resolve_latin(self, position: Position, rows: Rows) -> Result<Vec<Move>, MoveError> {
        let mut readings = self.latin(rows).map(|san| san.resolve_as_written(position));
        let likeliest = readings.next().ok_or(MoveError::Malformed)?;
        // If the word is all in upper case or all in lower case, the case does not show whether `b` or `c` is a piece
        // or a column. So the less likely interpretation is tried too.
        let has_mixed_case = self.0.contains(char::is_uppercase) && self.0.contains(char::is_lowercase);
        likeliest.or_else(|reason| readings.flatten().find(|_| !has_mixed_case).ok_or(reason))
    }

    fn tanaka(self) -> Option<TanakaMove> {
        Some(self.0).filter(|text| text.len() == TanakaMove::LENGTH).and_then(TanakaMove::at_start_of)
    }

    fn japanese(self, rows: Rows) -> Option<JapaneseMove> {
        let text = Some(self.0).filter(|text| !text.is_ascii())?;
        all_consuming(|text| JapaneseMove::parse(text, rows.labels())).parse(text).ok().map(|(_, mv)| mv)
    }

    fn latin(self, rows: Rows) -> impl Iterator<Item = San> {
        [Notation::Usi.into(), rows.labels(), Labels::NUMERALS]
            .into_iter()
            .filter(move |labels| labels.occur_in(self.0))
            .flat_map(move |labels| San::readings(self.0, labels))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{IllegalMove, RuleSet};

    fn read(sfen: &str, text: &str) -> Result<String, MoveError> {
        let position = Position::from_sfen(sfen, RuleSet::Dobutsu).unwrap();
        WrittenMove(text).resolve(position, None, None).map(|mv| mv.to_string())
    }

    #[test]
    fn each_spelling_names_its_move() {
        for (expected, spellings) in [
            (
                "2b2a+",
                "Cb3-b4=H cb4=h CB4=H C-2a+ C-21+ C21 22-21 2一ひよこ成(22) B1ヒヨコ成 丑一ひよこナル ひよこ-21+",
            ),
            ("C*2a", "C@b4 P*2a C*21 C'21 2一ひよこ打 ▲B1ひよこ ひよこ*21"),
            ("3c2c", "Gab2 GAB2 Ga2-b2 G3c-2c G33-23 2三きりん(33) B3きりん左 ☗2三キリン左寄 きりん(33)-23"),
            ("3d2d", "Hb1 +Cb1 +C-2d H-24 2四にわとり B4鶏"),
            ("1c1b", "Gxc3 GXC3 gxc3 Gx12 C2きりん上 C2きりん直"),
        ] {
            for text in spellings.split(' ') {
                let sfen = if expected == "C*2a" { "l2/1Ce/G1G/2L b C 1" } else { "l2/1Ce/G1G/+C1L b - 1" };
                assert_eq!(read(sfen, text).as_deref(), Ok(expected), "{text}");
            }
        }
    }

    #[test]
    fn left_and_forward_are_seen_from_the_moving_side() {
        let sfen = "l2/g1g/1e1/e1L w - 1";
        assert_eq!(read(sfen, "△B2きりん左").as_deref(), Ok("1b2b"));
        assert_eq!(read(sfen, "△A2ぞう引"), Err(IllegalMove::OwnPieceInTheWay.into()));
        assert_eq!(read(sfen, "△A3きりん上").as_deref(), Ok("3b3c"));
        assert_eq!(read(sfen, "△A3きりん引"), Err(MoveError::WrongDirection));
        assert_eq!(read(sfen, "▲A3きりん"), Err(MoveError::OutOfTurn(Color::Second)));
        assert_eq!(read(sfen, "同きりん"), Err(MoveError::NoPreviousMove));
        assert!(matches!(read(sfen, "B2きりん"), Err(MoveError::Ambiguous(_))));
        assert_eq!(read(sfen, "Ga2=H"), Err(IllegalMove::CannotPromote.into()));
    }
}
