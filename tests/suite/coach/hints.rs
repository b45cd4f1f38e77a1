//! Tests the coach's hints.

use zlapmy_lwa::{Coach, Game, Level, Outlook, RuleSet};

use crate::support::player_in;
use crate::support::reference::{game, solved};
use crate::support::tables::tables;

#[test]
fn a_hint_is_a_best_move_and_reports_no_win_beyond_the_lookahead() {
    let mut player = player_in(tables());
    for row in solved(RuleSet::ZlapmyLwa, "values").into_iter().filter(|row| !row.moves.is_empty()).step_by(5) {
        for (level, max_lookahead) in [(0, 2), (3, 6), (20, 999)] {
            let hint = Coach::new(&mut player, Level::clamped(level)).hint(&Game::new(row.position)).unwrap();
            let announced = if let Outlook::Win { plies, .. } = hint.outlook { Some(i32::from(plies)) } else { None };
            let expected = Some(row.value).filter(|plies| (1..=max_lookahead).contains(plies));
            let is_warning = matches!(hint.outlook, Outlook::LionAttacked | Outlook::TryThreatened | Outlook::Pitfall);
            let expected = expected.filter(|&plies| plies <= 9 || !is_warning);
            assert_eq!((row.value_of(&hint.mv.to_string()), announced), (row.value, expected), "{}", row.position);
        }
    }
}

#[test]
fn a_danger_is_named() {
    let mut player = player_in(tables());
    for (text, rules, outlook) in [
        ("gle/1C1/3/ELG w C 1", RuleSet::ZlapmyLwa, Some(Outlook::LionAttacked)),
        ("3/3/l2/2L b G 1", RuleSet::ZlapmyLwa, Some(Outlook::TryThreatened)),
        ("3/le1/1c1/GLG b Ce 11", RuleSet::Dobutsu, Some(Outlook::Hopeless)),
        ("gle/1c1/1C1/ELG b - 1", RuleSet::Dobutsu, Some(Outlook::Calm)),
        ("gl1/1e1/3/ELG b Cc 1", RuleSet::Dobutsu, Some(Outlook::Pitfall)),
        ("gle/1C1/3/ELG b C 1 moves 2b2a+", RuleSet::Dobutsu, None),
    ] {
        let hint = Coach::new(&mut player, Level::BEGINNER).hint(&game(text, rules));
        assert_eq!(hint.map(|hint| hint.outlook), outlook, "{text}");
    }
}
