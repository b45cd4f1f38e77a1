//! Finds puzzles by aim (win or defence), theme and grade, and makes a puzzle from a given position.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use thiserror::Error;

use super::{Kind, Puzzle, PuzzleKind, Puzzles};
use crate::coach::theme::Theme;
use crate::player::Oracle;
use crate::rules::{Position, RuleSet, Value};
use crate::search::ExhaustiveSearch;
use crate::tablebase::Tablebase;

/// What the player has to find in a puzzle: a forced win, or the only move that does not lose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Aim {
    #[default]
    Win,
    Defence,
}

impl Aim {
    pub(crate) const ALL: [Self; 2] = [Self::Win, Self::Defence];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn of(theme: Theme) -> Self {
        if matches!(theme, Theme::SaveLion | Theme::StopTry | Theme::HiddenDanger) { Self::Defence } else { Self::Win }
    }
}

/// The puzzle themes that a user can choose. Each is listed with the grades (difficulties) at which such puzzles are
/// common enough to be found, under both rule sets.
pub(crate) const THEMES: [(Theme, RangeInclusive<u8>); 13] = [
    (Theme::Capture, 1..=2),
    (Theme::Try, 1..=2),
    (Theme::LionTrap, 2..=5),
    (Theme::LionRun, 2..=5),
    (Theme::Drop, 2..=5),
    (Theme::Promotion, 2..=5),
    (Theme::FreePiece, 2..=5),
    (Theme::Fork, 2..=5),
    (Theme::Sacrifice, 4..=5),
    (Theme::Zugzwang, 2..=5),
    (Theme::SaveLion, 1..=5),
    (Theme::StopTry, 1..=5),
    (Theme::HiddenDanger, 2..=5),
];

/// Parses the name of a puzzle theme. It accepts the names in [`THEMES`], and also `stalemate`. That theme is not in
/// the list because it is common only under the Polish rules.
pub(crate) fn theme_named(name: &str) -> Result<Theme, PuzzleError> {
    let themes = || THEMES.iter().map(|&(theme, _)| theme).chain([Theme::Stalemate]);
    let names = || themes().map(|theme| theme.to_string()).collect::<Vec<_>>().join(", ");
    themes()
        .find(|theme| theme.to_string().eq_ignore_ascii_case(name))
        .ok_or_else(|| PuzzleError::UnknownTheme(names()))
}

/// The conditions that a requested puzzle must meet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PuzzleFilter {
    pub(crate) aim: Aim,
    /// The requested solution length or grade (difficulty). `None` means the easiest grade that is available for the
    /// theme.
    pub(crate) kind: Option<PuzzleKind>,
    pub(crate) theme: Option<Theme>,
}

/// Why a request for a puzzle failed.
#[derive(Debug, Error)]
pub(crate) enum PuzzleError {
    #[error("expected one of the themes {0}")]
    UnknownTheme(String),
    #[error("the theme {0} belongs to the kind {aim}", aim = Aim::of(*.0).name())]
    OtherAim(Theme),
    #[error("a puzzle of defence is one move, so choose it by grade and not by plies")]
    DefenceByPlies,
    #[error("the theme {theme} comes in the grades {} to {}", grades.start(), grades.end())]
    OtherGrade { theme: Theme, grades: RangeInclusive<u8> },
    #[error("the theme {theme} comes only in puzzles of {lengths}")]
    OtherLength { theme: Theme, lengths: &'static str },
    #[error("under the dobutsu rules a lion may step into an attack, so games have no stalemate")]
    NoStalemate,
    #[error("no such puzzle has come up in {MAX_GAMES} games: try another theme, grade or length")]
    TooRare,
    #[error("this puzzle needs the table, which is not ready")]
    NeedsTable,
    #[error("this position makes no puzzle of that kind")]
    NotHere,
}

/// How many games are played in search of a puzzle before giving up. This many games take about a second.
const MAX_GAMES: usize = 5000;
/// The same limit when there is no table. This many games take about half a second in a browser.
const MAX_GAMES_BY_SEARCH: usize = 200;

impl PuzzleFilter {
    /// Creates a filter, or returns an error if the arguments contradict each other. If `aim` is `None`, it follows
    /// from the theme.
    pub(crate) fn new(aim: Option<Aim>, kind: Option<PuzzleKind>, theme: Option<Theme>) -> Result<Self, PuzzleError> {
        let filter = Self { aim: aim.or(theme.map(Aim::of)).unwrap_or_default(), kind, theme };
        match (theme, kind.map(|kind| kind.0)) {
            (Some(theme), _) if Aim::of(theme) != filter.aim => Err(PuzzleError::OtherAim(theme)),
            (_, Some(Kind::Plies(_))) if filter.aim == Aim::Defence => Err(PuzzleError::DefenceByPlies),
            (Some(theme), Some(Kind::Grade(grade))) if !filter.grades().contains(&grade) => {
                Err(PuzzleError::OtherGrade { theme, grades: filter.grades() })
            }
            (Some(theme @ (Theme::Capture | Theme::Try)), Some(Kind::Plies(2..))) => {
                Err(PuzzleError::OtherLength { theme, lengths: "1 ply" })
            }
            (
                Some(theme @ (Theme::Fork | Theme::Sacrifice | Theme::FreePiece | Theme::LionRun | Theme::Zugzwang)),
                Some(Kind::Plies(1)),
            ) => Err(PuzzleError::OtherLength { theme, lengths: "3 plies or more" }),
            _ => Ok(filter),
        }
    }

    fn grades(self) -> RangeInclusive<u8> {
        let Some(wanted) = self.theme else { return PuzzleKind::GRADES };
        // The only theme missing from `THEMES` is stalemate, which is never easy enough for grade 1.
        THEMES.iter().find(|&&(theme, _)| theme == wanted).map_or(2..=5, |(_, grades)| grades.clone())
    }

    /// Returns this filter with its grade (difficulty) set to `grade`. If the filter's theme has no puzzles of that
    /// grade, the nearest available grade is used. A filter that already has a grade or a length is returned unchanged.
    pub(crate) fn near(self, grade: u8) -> Self {
        let (min, max) = self.grades().into_inner();
        Self { kind: self.kind.or(PuzzleKind::grade(grade.clamp(min, max))), ..self }
    }
}

impl Puzzles {
    /// Finds the next puzzle that meets the conditions of `filter`.
    ///
    /// Without a table, it finds only wins of grade 1 or 2, or of at most five plies. It never finds a defence, because
    /// no short search can prove that the saving move does not lose later.
    pub(crate) fn find_among(&mut self, filter: PuzzleFilter) -> Result<Puzzle, PuzzleError> {
        let PuzzleFilter { aim, kind, theme } = filter.near(*PuzzleKind::GRADES.start());
        let kind = kind.unwrap_or_default();
        if self.table.is_none() && (aim == Aim::Defence || !matches!(kind.0, Kind::Grade(..=2) | Kind::Plies(..=5))) {
            return Err(PuzzleError::NeedsTable);
        } else if aim == Aim::Win && theme.is_none() {
            return Ok(self.find(kind));
        }
        if self.rules == RuleSet::Dobutsu {
            // The Japanese rules have no stalemate in practice, so a win in one ply is always a capture of the lion or
            // a try.
            match (theme, kind.0) {
                (Some(Theme::Stalemate), _) => return Err(PuzzleError::NoStalemate),
                (Some(theme @ (Theme::Drop | Theme::Promotion | Theme::LionTrap)), Kind::Plies(1)) => {
                    return Err(PuzzleError::OtherLength { theme, lengths: "3 plies or more under these rules" });
                }
                _ => {}
            }
        }
        // If no theme was requested for an easiest-grade puzzle, pick one of these two with equal probability.
        // Otherwise nearly every puzzle would be about saving the lion.
        let easiest = || {
            [Theme::SaveLion, Theme::StopTry].choose(&mut self.rng).copied().filter(|_| kind == PuzzleKind::default())
        };
        let theme = theme.or_else(easiest);
        let (max_games, error) = match self.table {
            Some(_) => (MAX_GAMES, PuzzleError::TooRare),
            None => (MAX_GAMES_BY_SEARCH, PuzzleError::NeedsTable),
        };
        let try_one_game = |_| match aim {
            Aim::Win => self.find_win_in_game(kind, theme),
            Aim::Defence => self.find_defence_in_game(kind, theme),
        };
        let puzzle = (0..max_games).find_map(try_one_game).ok_or(error)?;
        self.remember(&puzzle);
        Ok(puzzle)
    }
}

impl Puzzle {
    /// Makes a puzzle with the given `aim` from `position`, or returns an error if the position is not suitable.
    ///
    /// `table` must cover the position. Without a table, only a win of up to nine plies can be posed.
    pub(crate) fn from_position(table: Option<&Tablebase>, position: Position, aim: Aim) -> Result<Self, PuzzleError> {
        const MAX_PLIES_BY_SEARCH: u16 = 9;
        let value = match (table, aim) {
            (Some(table), Aim::Defence) => {
                return Self::of_defence(position, &table.ranked_moves(position)).ok_or(PuzzleError::NotHere);
            }
            (Some(table), Aim::Win) => Some(table.value(position)),
            (None, Aim::Win) => ExhaustiveSearch::new(&[]).value_within(position, MAX_PLIES_BY_SEARCH),
            (None, Aim::Defence) => None,
        };
        match value.ok_or(PuzzleError::NeedsTable)? {
            Value::Win(plies) if PuzzleKind::plies(plies).is_some() => Self::of(Oracle::of(table), position, plies),
            _ => None,
        }
        .ok_or(PuzzleError::NotHere)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing;

    #[test]
    fn puzzles_that_are_found_or_posed_by_search_are_those_of_the_table() {
        let easy = [PuzzleKind::grade(1), PuzzleKind::grade(2), PuzzleKind::plies(5)];
        for &rules in RuleSet::ALL {
            let (table, mut puzzles) = (testing::table(rules), Puzzles::with_table(rules, None, 1));
            for kind in easy.into_iter().cycle().take(testing::rounds(60) as usize) {
                let puzzle = puzzles.find_among(PuzzleFilter::new(None, kind, None).unwrap()).unwrap();
                for table in [Some(&table), None] {
                    assert_eq!(Puzzle::from_position(table, puzzle.position, Aim::Win).unwrap(), puzzle);
                }
            }
            for (aim, kind) in [(Aim::Defence, PuzzleKind::grade(1)), (Aim::Win, PuzzleKind::grade(3))] {
                let found = puzzles.find_among(PuzzleFilter::new(Some(aim), kind, None).unwrap());
                assert!(matches!(found, Err(PuzzleError::NeedsTable)), "{found:?}");
            }
            let posed = Puzzle::from_position(None, Position::start(rules), Aim::Win);
            assert!(matches!(posed, Err(PuzzleError::NeedsTable)), "{posed:?}");
        }
    }
}
