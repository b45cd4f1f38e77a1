//! Puzzles of a chosen aim and theme, and the one in a given position.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use thiserror::Error;

use super::defence::danger_in;
use super::{Kind, Puzzle, PuzzleKind, Puzzles};
use crate::coach::theme::Theme;
use crate::rules::{Position, Value};
use crate::tablebase::Tablebase;

/// What the solver of a puzzle has to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Aim {
    #[default]
    Win,
    Defence,
}

impl Aim {
    pub(crate) const ALL: [Self; 2] = [Self::Win, Self::Defence];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Defence => "defence",
        }
    }

    pub(crate) fn of(theme: Theme) -> Self {
        if matches!(theme, Theme::SaveLion | Theme::StopTry | Theme::HiddenDanger) { Self::Defence } else { Self::Win }
    }
}

/// The themes that can be asked for, and the grades at which each is common enough under both rule sets.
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

/// Any theme that a puzzle may have, by its name.
pub(crate) fn theme_named(name: &str) -> Result<Theme, NoPuzzle> {
    let themes = || THEMES.iter().map(|&(theme, _)| theme).chain([Theme::Stalemate]);
    let names = || themes().map(|theme| theme.to_string()).collect::<Vec<_>>().join(", ");
    themes().find(|theme| theme.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| NoPuzzle::UnknownTheme(names()))
}

/// Which puzzles are wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PuzzleFilter {
    pub(crate) aim: Aim,
    /// Without one, the easiest grade that the theme has.
    pub(crate) kind: Option<PuzzleKind>,
    pub(crate) theme: Option<Theme>,
}

/// Why there is no puzzle to give.
#[derive(Debug, Error)]
pub(crate) enum NoPuzzle {
    #[error("expected one of the themes {0}")]
    UnknownTheme(String),
    #[error("the theme {0} belongs to the kind {aim}", aim = Aim::of(*.0).name())]
    OtherAim(Theme),
    #[error("a puzzle of defence is one move, so choose it by grade and not by plies")]
    DefenceByPlies,
    #[error("the theme {theme} comes in the grades {} to {}", grades.start(), grades.end())]
    OtherGrade { theme: Theme, grades: RangeInclusive<u8> },
    #[error("no such puzzle has come up in {MAX_GAMES} games: try another theme, grade or length")]
    TooRare,
    #[error("this position makes no puzzle of that kind")]
    NotHere,
}

/// So many games take about a second.
const MAX_GAMES: usize = 5000;

impl PuzzleFilter {
    /// The filter for these wishes, unless they contradict each other. A theme implies its aim.
    pub(crate) fn new(aim: Option<Aim>, kind: Option<PuzzleKind>, theme: Option<Theme>) -> Result<Self, NoPuzzle> {
        let filter = Self { aim: aim.or(theme.map(Aim::of)).unwrap_or_default(), kind, theme };
        match (theme, kind.map(|kind| kind.0)) {
            (Some(theme), _) if Aim::of(theme) != filter.aim => Err(NoPuzzle::OtherAim(theme)),
            (_, Some(Kind::Plies(_))) if filter.aim == Aim::Defence => Err(NoPuzzle::DefenceByPlies),
            (Some(theme), Some(Kind::Grade(grade))) if !filter.grades().contains(&grade) => {
                Err(NoPuzzle::OtherGrade { theme, grades: filter.grades() })
            }
            _ => Ok(filter),
        }
    }

    fn grades(self) -> RangeInclusive<u8> {
        let Some(wanted) = self.theme else { return PuzzleKind::GRADES };
        // To leave the opponent no move is never easy to see.
        THEMES.iter().find(|&&(theme, _)| theme == wanted).map_or(2..=5, |(_, grades)| grades.clone())
    }

    /// This filter, at the grade nearest to `grade` that its theme has, unless it has a grade or a length.
    pub(crate) fn near(self, grade: u8) -> Self {
        let (least, most) = self.grades().into_inner();
        Self { kind: self.kind.or(PuzzleKind::grade(grade.clamp(least, most))), ..self }
    }
}

impl Puzzles {
    /// The next puzzle that passes `filter`.
    pub(crate) fn find_among(&mut self, filter: PuzzleFilter) -> Result<Puzzle, NoPuzzle> {
        let PuzzleFilter { aim, kind, theme } = filter.near(*PuzzleKind::GRADES.start());
        let kind = kind.unwrap_or_default();
        if aim == Aim::Win && theme.is_none() {
            return Ok(self.find(kind));
        }
        // Left to chance, nearly every one of the easiest defences would be of the lion.
        let easiest = || {
            [Theme::SaveLion, Theme::StopTry].choose(&mut self.rng).copied().filter(|_| kind == PuzzleKind::default())
        };
        let theme = theme.or_else(easiest);
        let watch = |_| match aim {
            Aim::Win => self.watch_for_win(kind, theme),
            Aim::Defence => self.watch_game(theme, |puzzles, position, moves| {
                // After a move that wins, the other player has nothing to save.
                let reached = moves
                    .iter()
                    .filter(|&&(_, value)| value <= Value::Draw)
                    .map(|&(mv, _)| position.play_unchecked(mv));
                let fits = |&at: &Position| {
                    !at.is_decided() && theme.is_none_or(|theme| theme == danger_in(at)) && puzzles.is_new(at)
                };
                let mut found =
                    reached.filter(fits).filter_map(|at| Puzzle::of_defence(at, &puzzles.table.ranked_moves(at)));
                found.find(|puzzle| PuzzleKind::grade(puzzle.grade) == Some(kind))
            }),
        };
        let puzzle = (0..MAX_GAMES).find_map(watch).ok_or(NoPuzzle::TooRare)?;
        self.remember(&puzzle);
        Ok(puzzle)
    }
}

impl Puzzle {
    /// The puzzle that `position` makes, which `table` covers.
    pub(crate) fn posed_by(table: &Tablebase, position: Position, aim: Aim) -> Result<Self, NoPuzzle> {
        let moves = table.ranked_moves(position);
        let puzzle = match (aim, moves.first()) {
            (Aim::Win, Some(&(_, Value::Win(plies)))) if PuzzleKind::PLIES.contains(&plies) => {
                Self::of(table, position, plies)
            }
            (Aim::Win, _) => None,
            (Aim::Defence, _) => Self::of_defence(position, &moves),
        };
        puzzle.ok_or(NoPuzzle::NotHere)
    }
}
