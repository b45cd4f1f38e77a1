//! Tests which moves a review lists as mistakes, and which move it praises.

use zlapmy_lwa::{Coach, Color, Game, Level, Limits, Player, Position, Review, RuleSet, Standard, Theme, Value};

use super::themes::{best_line, holds};
use crate::support::reference::game;
use crate::support::tables::{table, tables};
use crate::support::{player_in, rounds};

fn review(moves: &str, level: i64, side: Color) -> Review {
    let game = game(&format!("gle/1c1/1C1/ELG b - 1 moves {moves}"), RuleSet::ZlapmyLwa);
    Coach::new(&mut player_in(tables()), Level::clamped(level)).review(&game, side)
}

fn plies(review: &Review) -> Vec<usize> {
    review.mistakes.iter().map(|mistake| mistake.ply).collect()
}

/// Plays a game in which level 0 has the side `beginner`, and level 5 has the other side.
fn uneven_game(player: &mut Player, rules: RuleSet, beginner: Color) -> Game {
    let mut game = Game::new(Position::start(rules));
    while game.outcome().is_none() {
        let level = Level::clamped(if game.position().turn() == beginner { 0 } else { 5 });
        game.play(player.choose(&game, level, &Limits::new()).unwrap().mv).unwrap();
    }
    game
}

#[test]
fn each_plain_mistake_of_a_beginner_is_reviewed_and_near_ones_have_true_themes() {
    let mut near = 0;
    let mut themed = 0;
    let mut plain = 0;
    for &rules in RuleSet::ALL {
        let table = table(rules);
        let mut player = player_in(tables());
        player.set_seed(1);
        for beginner in Color::ALL.into_iter().cycle().take(rounds(100) as usize) {
            let whole = uneven_game(&mut player, rules, beginner);
            let mut coach = Coach::new(&mut player, Level::BEGINNER);
            let review = coach.review(&whole, beginner);
            let mut so_far = Game::new(whole.start());
            for (ply, &mv) in (1..).zip(whole.moves()) {
                let judgement = coach.judge(&so_far, mv).unwrap();
                let [best, played] =
                    [judgement.best, judgement.played].map(|choice| choice.assessment.proven().unwrap());
                if so_far.position().turn() == beginner
                    && played != best
                    && (best == Value::Win(1) || played == Value::Loss(2))
                {
                    plain += 1;
                    assert!(plies(&review).contains(&ply) || review.more_mistakes.contains(&ply), "{ply} in {whole:?}");
                }
                if let Some(refutation) = judgement.refutation.filter(|refutation| refutation.horizon <= 6) {
                    near += 1;
                    themed += usize::from(refutation.theme.is_some());
                    let positions = best_line(&table, refutation.start, &refutation.moves);
                    assert!(
                        refutation.theme.is_none_or(|theme| holds(theme, &positions, &refutation.moves)),
                        "{refutation:?}"
                    );
                }
                so_far.play(mv).unwrap();
            }
            let horizons: Vec<_> =
                review.mistakes.iter().map(|mistake| mistake.refutation.as_ref().unwrap().horizon).collect();
            assert!(
                horizons.len() <= 3 && horizons.is_sorted() && horizons.iter().all(|&plies| plies <= 6),
                "{review:?}"
            );
            assert!(whole.outcome().unwrap().winner() != Some(!beginner) || review.standard != Standard::Flawless);
        }
    }
    println!("{plain} plain mistakes; {themed} of {near} near mistakes have a theme");
    assert!(plain > 50 && themed * 10 >= near * 9);
}

#[test]
fn a_hung_lion_is_a_mistake_in_a_game_that_was_lost_from_the_start() {
    let review = review("2d3c 2b2c 3c2c 3a3b C*2b 1a2b 2c2d C*1c 2d2c 3b3c 1d1c 3c2c", 0, Color::First);
    assert_eq!((review.standard, plies(&review)), (Standard::Mistakes, vec![11]));
    assert_eq!(review.mistakes[0].refutation.as_ref().unwrap().theme, Some(Theme::HungLion));
}

#[test]
fn a_distant_mistake_is_neither_blamed_on_a_beginner_nor_denied() {
    let [beginner, master] = [0, 20].map(|level| review("1d1c 2b2c", level, Color::Second));
    assert_eq!((beginner.standard, plies(&beginner)), (Standard::HiddenMistakes, vec![]));
    assert_eq!((master.standard, plies(&master)), (Standard::Mistakes, vec![2]));
    assert_eq!(review("1d1c", 0, Color::First).standard, Standard::Flawless);
    assert_eq!(review("2c2b", 0, Color::First).standard, Standard::Inexact);
    assert_eq!(review("2c2b", 0, Color::Second).standard, Standard::NoMoves);
}

#[test]
fn mistakes_past_the_third_are_still_named() {
    // At every turn the mover's chick could capture the lion, but the giraffe moves instead.
    let game = game("gl1/1C1/1c1/1LG b - 1 moves 1d1c 3a3b 1c1b 3b3c 1b1a 3c3d 1a1b 3d3c", RuleSet::Dobutsu);
    let review = Coach::new(&mut player_in(tables()), Level::BEGINNER).review(&game, Color::First);
    assert_eq!((plies(&review), review.more_mistakes), (vec![1, 3, 5], vec![7]));
}

#[test]
fn the_only_quick_win_is_praised_and_a_mistake_just_beyond_the_lookahead_is_listed() {
    let mut player = player_in(tables());
    let mut review = |moves: &str| {
        let game = game(&format!("1ge/1c1/lEG/2L b C 1 moves {moves}"), RuleSet::ZlapmyLwa);
        Coach::new(&mut player, Level::BEGINNER).review(&game, Color::First)
    };
    let praise = review("C*3d").praise.unwrap();
    assert_eq!((praise.ply, praise.horizon, praise.wins), (1, 3, true));
    let missed = review("1c1b");
    assert_eq!((missed.standard, plies(&missed), missed.level.number()), (Standard::HarderMistake, vec![1], 2));
}
