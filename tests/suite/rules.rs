//! Tests the rules against the reference perft counts in `tests/data`, and the rulings in `docs/rules.md`.

use zlapmy_lwa::{Animal, Color, Ending, Game, HandPiece, IllegalMove, Move, ParseError, Position, RuleSet, Square};

use crate::support::reference;

const POLISH: RuleSet = RuleSet::ZlapmyLwa;
const JAPANESE: RuleSet = RuleSet::Dobutsu;

fn game(sfen: &str, rules: RuleSet, moves: &str) -> Game {
    let mut game = Game::new(Position::from_sfen(sfen, rules).unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn ending(sfen: &str, rules: RuleSet, moves: &str) -> Option<(Option<Color>, Ending)> {
    game(sfen, rules, moves).outcome().map(|outcome| (outcome.winner(), outcome.ending()))
}

#[test]
fn perft_from_the_start() {
    let counts = |rules| [1, 2, 3, 4, 5, 6].map(|depth| Position::start(rules).perft(depth));
    assert_eq!(counts(POLISH), [4, 14, 77, 456, 2714, 17267]);
    assert_eq!(counts(JAPANESE), [4, 17, 123, 976, 8122, 71677]);
    assert_eq!(Position::start(JAPANESE).perft(9), 53_105_138);
}

#[test]
fn perft_of_the_reference_positions() {
    for &rules in RuleSet::ALL {
        for (position, counts) in reference::rows(rules, "perft") {
            for (depth, count) in (1..).zip(counts) {
                assert_eq!(position.perft(depth).to_string(), count, "{position:?} at depth {depth}");
            }
        }
    }
}

#[test]
fn move_generation_and_the_legality_check_agree_on_every_conceivable_move() {
    let mut conceivable = Vec::new();
    for to in Square::all() {
        conceivable.extend(HandPiece::ALL.map(|piece| Move::Drop { piece, to }));
        conceivable
            .extend(Square::all().flat_map(|from| [false, true].map(|promotes| Move::Step { from, to, promotes })));
    }
    for &rules in RuleSet::ALL {
        for (root, _) in reference::rows(rules, "perft") {
            let children = root.legal_moves().into_iter().map(|mv| root.play(mv).unwrap());
            for position in children.chain([root]) {
                let legal = position.legal_moves();
                for &mv in &conceivable {
                    assert_eq!(position.play(mv).is_ok(), legal.contains(&mv), "{mv} in {position:?}");
                }
                assert_eq!(legal.is_empty(), position.outcome().is_some(), "{position:?}");
            }
        }
    }
}

#[test]
fn each_illegal_move_gets_the_right_reason() {
    let start = "gle/1c1/1C1/ELG b - 1";
    for (sfen, text, expected) in [
        (start, "3c3b", IllegalMove::NoPiece),
        (start, "2b2c", IllegalMove::NotYourPiece),
        (start, "3d3c", IllegalMove::OutOfReach(Animal::Elephant)),
        (start, "2d2c", IllegalMove::OwnPieceInTheWay),
        (start, "2c2b+", IllegalMove::CannotPromote),
        (start, "G*1b", IllegalMove::NotInHand(HandPiece::Giraffe)),
        ("l2/2C/3/L2 b - 1", "1b1a=", IllegalMove::MustPromote),
        ("l2/3/3/L2 b C 1", "C*3a", IllegalMove::DropOnPiece),
        ("l2/3/3/L2 b C 1", "C*1a", IllegalMove::ChickOnFarRank),
        ("1g1/L2/2l/3 b - 1", "3b3a", IllegalMove::LionIntoAttack),
        ("L2/3/2l/3 w - 1", "1c1d", IllegalMove::GameOver),
    ] {
        let refusal = Position::from_sfen(sfen, POLISH).unwrap().parse_move(text);
        assert!(
            matches!(refusal, Err(ParseError::Illegal { reason, .. }) if reason == expected),
            "{text}: {refusal:?}"
        );
    }
}

#[test]
fn every_ending_names_winner_and_reason() {
    let first = Some(Color::First);
    let second = Some(Color::Second);
    assert_eq!(ending("gl1/1L1/3/3 b - 1", POLISH, "2b2a"), Some((first, Ending::Capture)), "even when defended");
    assert_eq!(ending("3/L2/2l/3 b - 1", POLISH, "3b3a"), Some((first, Ending::Try)));
    assert_eq!(ending("l2/2G/1L1/3 w E 1", POLISH, "3a2a E*3a"), None);
    assert_eq!(ending("l2/2E/1L1/3 w - 1", POLISH, ""), Some((first, Ending::NoLegalMove)));
    assert_eq!(ending("l2/2E/1L1/3 w - 1", JAPANESE, ""), None);
    assert_eq!(ending("L2/3/3/2l b - 1", POLISH, ""), Some((None, Ending::BothTries)));
    assert_eq!(ending("1g1/L2/2l/3 b - 1", JAPANESE, "3b3a"), None, "an attacked lion has made no try");
    assert_eq!(ending("1g1/L2/2l/3 b - 1", JAPANESE, "3b3a 1c1d"), Some((second, Ending::Try)));
    assert_eq!(ending("1g1/L2/2l/3 b - 1", JAPANESE, "3b3a 2a1a"), Some((first, Ending::Try)), "the attacker left");
}

#[test]
fn the_third_occurrence_draws_and_play_may_go_on() {
    let cycle = "1d1c 3a3b 1c1d 3b3a ";
    let start = "gle/1c1/1C1/ELG b - 1";
    assert_eq!(ending(start, POLISH, cycle), None);
    assert_eq!(ending(start, POLISH, &cycle.repeat(2)), Some((None, Ending::Repetition)));
    assert_eq!(ending(start, POLISH, &(cycle.repeat(2) + "2c2b")), None);
}

#[test]
fn undo_restores_the_game() {
    let before = game("gle/1c1/1C1/ELG b - 1", POLISH, "1d1c 3a3b 1c1d");
    let mut after = game("gle/1c1/1C1/ELG b - 1", POLISH, "1d1c 3a3b 1c1d 3b3a 2c2b");
    assert_eq!(after.undo().unwrap().to_string(), "2c2b");
    after.undo();
    assert_eq!(after, before);
    assert_eq!(Game::new(before.start()).undo(), None);
}
