//! Tests how the coach judges a single move: the horizon, the refutation and the theme.

use zlapmy_lwa::{Coach, Game, IllegalMove, Level, RuleSet, Theme};

use super::themes::{best_line, holds};
use crate::support::reference::{game, histories, solved};
use crate::support::tables::{table, tables};
use crate::support::{player_in, rounds};

/// Returns the expected horizon, given the values of the best and the played move in signed plies. It is the length of
/// the best move's win or of the played move's loss, whichever is shorter.
fn horizon(best: i32, played: i32) -> Option<u16> {
    [best, -played].into_iter().filter(|&plies| plies > 0 && best != played).min().map(|plies| plies as u16)
}

#[test]
fn every_reference_move_has_its_horizon_and_a_true_refutation() {
    let stride = 5usize.div_ceil(rounds(1) as usize);
    for &rules in RuleSet::ALL {
        let table = table(rules);
        let mut player = player_in(tables());
        let mut coach = Coach::new(&mut player, Level::PERFECT);
        for row in ["values", "critical"].into_iter().flat_map(|name| solved(rules, name)).step_by(stride) {
            for (text, value) in &row.moves {
                let mv = row.position.parse_move(text).unwrap();
                let refutation = coach.judge(&Game::new(row.position), mv).unwrap().refutation;
                let found = refutation.as_ref().map(|refutation| refutation.horizon);
                assert_eq!(found, horizon(row.value, *value), "{text} in {}", row.position);
                let Some(refutation) = refutation else { continue };

                let is_missed_win = row.value == i32::from(refutation.horizon);
                let start = if is_missed_win { row.position } else { row.position.play(mv).unwrap() };
                let plies = usize::from(refutation.horizon) - usize::from(!is_missed_win);
                assert_eq!(
                    (refutation.is_missed_win, refutation.start, refutation.moves.len()),
                    (is_missed_win, start, plies)
                );
                let positions = best_line(&table, start, &refutation.moves);
                assert!(
                    refutation.theme.is_none_or(|theme| holds(theme, &positions, &refutation.moves)),
                    "{refutation:?}"
                );
            }
        }
    }
}

#[test]
fn the_horizon_counts_the_history() {
    let mut player = player_in(tables());
    let mut coach = Coach::new(&mut player, Level::PERFECT);
    let mut exact = 0;
    for (game, row) in histories(RuleSet::Dobutsu).into_iter().step_by(10) {
        for (text, value) in &row.moves {
            let judgement = coach.judge(&game, row.position.parse_move(text).unwrap()).unwrap();
            if judgement.played.assessment.is_exact() && judgement.best.assessment.is_exact() {
                exact += 1;
                assert_eq!(
                    judgement.refutation.as_ref().map(|refutation| refutation.horizon),
                    horizon(row.value, *value)
                );
            }
            if let Some(refutation) = judgement.refutation.filter(|refutation| refutation.is_missed_win) {
                let mut game = game.clone();
                refutation.moves.iter().for_each(|&mv| game.play(mv).unwrap());
                assert_eq!(game.outcome().unwrap().winner(), Some(row.position.turn()), "{refutation:?}");
            }
        }
    }
    assert!(exact > 100, "{exact}");
}

#[test]
fn the_simplest_mistakes_get_their_themes_with_and_without_the_table() {
    for uses_tables in [true, false] {
        let mut player = player_in(tables());
        player.set_uses_tables(uses_tables);
        for (position, text, theme, line) in [
            ("gle/1C1/3/ELG w C 1", "3a3b", Theme::HungLion, "[2b2a+]"),
            ("1le/gC1/3/ELG b C 1", "1d1c", Theme::MissedCapture, "[2b2a+]"),
            ("l2/2L/3/3 b - 1", "1b1c", Theme::MissedTry, "[1b1a]"),
            ("3/3/l2/1GL b - 1", "2d2c", Theme::AllowedTry, "[3c3d]"),
        ] {
            let game = game(position, RuleSet::Dobutsu);
            let mv = game.position().parse_move(text).unwrap();
            let judgement = Coach::new(&mut player, Level::BEGINNER).judge(&game, mv).unwrap();
            let found = judgement.refutation.map(|refutation| (refutation.theme, format!("{:?}", refutation.moves)));
            assert_eq!((found, judgement.is_good_enough), (Some((Some(theme), line.to_owned())), false), "{position}");
        }
    }
}

#[test]
fn an_illegal_move_is_refused() {
    let start = game("gle/1c1/1C1/ELG b - 1", RuleSet::Dobutsu);
    let later = game("gle/1c1/1C1/ELG w - 1", RuleSet::Dobutsu);
    let judged = Coach::new(&mut player_in(tables()), Level::BEGINNER).judge(&start, later.position().legal_moves()[0]);
    assert_eq!(judged, Err(IllegalMove::NotYourPiece));
}
