//! Tries other ways to read a game's moves: with the rows numbered from the opposite edge of the board, or under the
//! other rule set.

use crate::notation::{Rows, WrittenMove};
use crate::record::read::diagnostic::{Diagnostic, DiagnosticKind, Suggestion};
use crate::rules::{Game, Move, RuleSet};

/// Parses `texts` as moves that continue `game`, and returns those moves. Stops before the first text that is not a
/// legal move.
pub(crate) fn legal_prefix<'a>(
    game: &Game,
    texts: impl Iterator<Item = &'a str>,
    rows: Option<Rows>,
) -> impl Iterator<Item = Move> {
    let mut position = game.position();
    let mut previous = game.moves().last().copied();
    texts.map_while(move |text| {
        let mv = WrittenMove(text).resolve(position, previous, rows).ok()?;
        position = position.play_unchecked(mv);
        previous = Some(mv);
        Some(mv)
    })
}

impl Suggestion {
    /// Parses the `written` moves again from the start of `game`, with the settings of this suggestion. Returns the
    /// moves before the first illegal one.
    fn replay(self, game: &Game, written: &[String]) -> Vec<Move> {
        let swap =
            |text: &String| if text.contains('左') { text.replace('左', "右") } else { text.replace('右', "左") };
        let swapped: Vec<_> = written.iter().filter(|_| self.swaps_left_and_right).map(swap).collect();
        let texts = if self.swaps_left_and_right { &swapped } else { written };
        let start = game.start().with_rules(self.rules.unwrap_or(game.start().rules()));
        legal_prefix(&Game::new(start), texts.iter().map(String::as_str), self.rows).collect()
    }

    /// Describes each change that the user must make to follow this suggestion, such as adding `--variant dobutsu`.
    fn steps(self) -> Vec<String> {
        let rows = self.rows.map(|rows| format!("--rows {end} (row 1 at the {end})", end = rows.name()));
        let rules = self.rules.map(|rules| format!("--variant {rules}"));
        let swap =
            self.swaps_left_and_right.then(|| "左 and 右 swapped in the file, which one app confuses".to_owned());
        [rows, rules, swap].into_iter().flatten().collect()
    }
}

/// Adds advice to `error`, which reports an illegal move. The advice names the settings, such as `--rows top`, under
/// which the most `written` moves are legal. Among equally good settings, those with the fewest changes are chosen.
///
/// `game` has the moves before the illegal one, and `rows` is the setting that they were read with. `has_open_rows` and
/// `has_open_rules` say whether the user can choose the row numbering and the rule set, or the record fixes them.
pub(super) fn add_to(
    error: &mut Diagnostic,
    game: &Game,
    written: &[String],
    rows: Option<Rows>,
    has_open_rows: bool,
    has_open_rules: bool,
) {
    /// A change is suggested only if it makes the whole game legal, or at least this many more moves. A smaller gain
    /// could be a coincidence.
    const MIN_GAIN: usize = 4;
    let mut tries = Vec::new();
    for other_rows in [None].into_iter().chain(Rows::ALL.map(Some).into_iter().filter(|_| has_open_rows)) {
        for rules in [None].into_iter().chain(RuleSet::ALL.iter().copied().map(Some).filter(|_| has_open_rules)) {
            for swaps_left_and_right in [false, true] {
                let suggestion = Suggestion { rows: other_rows, rules, swaps_left_and_right };
                let plies = Suggestion { rows: other_rows.or(rows), ..suggestion }.replay(game, written).len();
                tries.push(((plies, std::cmp::Reverse(suggestion.steps().len())), suggestion));
            }
        }
    }
    let best @ (plies, _) = tries.iter().map(|&(score, _)| score).max().expect("there is at least one try");
    if plies == written.len() || plies >= game.moves().len() + MIN_GAIN {
        error.suggestions = tries.into_iter().filter(|&(score, _)| score == best).map(|(_, it)| it).collect();
        let changes: Vec<_> = error.suggestions.iter().map(|suggestion| suggestion.steps().join(" and ")).collect();
        let extent = if plies == written.len() { "" } else { "more of " };
        error.message += &format!("; {extent}the game is legal with {}", changes.join(", or with "));
    }
}

/// Returns a warning if the `written` moves of `game` are ambiguous: they also form a different legal game when the
/// rows are numbered from the opposite edge of the board.
pub(super) fn check_rows(game: &Game, written: &[String], line: usize) -> Option<Diagnostic> {
    // Japanese moves were read with row 1 at the top, and moves in Latin letters with row 1 at the bottom.
    let could_differ = |rows: &Rows| written.iter().any(|text| text.is_ascii() == (*rows == Rows::Top));
    Rows::ALL.into_iter().filter(could_differ).find_map(|rows| {
        let suggestion = Suggestion { rows: Some(rows), ..Suggestion::default() };
        let moves = suggestion.replay(game, written);
        (moves.len() == written.len() && moves != game.moves()).then(|| {
            let cause = format!(
                "ambiguous rows: the moves are legal with row 1 at either end, and were not read from the {}; \
                 choose with --rows top or --rows bottom",
                rows.name()
            );
            Diagnostic { suggestions: vec![suggestion], ..Diagnostic::new(DiagnosticKind::Rows, line, cause) }
        })
    })
}
