//! The engine's play from the table.

use zlapmy_lwa::{Game, Notation, RuleSet, Value};

use crate::support::engine::Engine;
use crate::support::program::table;
use crate::support::reference;

fn ask(engine: &mut Engine, game: &Game) -> crate::support::engine::Answer {
    engine.ask(&format!("position sfen {} moves {} ; go", game.start(), Notation::Usi.line_text(game.moves())))
}

#[test]
fn multipv_gives_every_exact_value_with_its_line_to_the_end() {
    for &rules in RuleSet::ALL {
        let mut engine = Engine::new();
        engine.send(&format!("setoption name USI_Variant value {rules} ; setoption name MultiPV value 64"));
        for solved in reference::solved(rules, "values").iter().step_by(4) {
            let answer = ask(&mut engine, &Game::new(solved.position));
            let values: Vec<_> = answer.report().iter().map(|info| info.mate().unwrap_or(0)).collect();
            assert_eq!(
                values,
                solved.moves.iter().map(|(_, value)| *value).collect::<Vec<_>>(),
                "{:?}",
                solved.position
            );
            assert_eq!(solved.value_of(&answer.best), solved.value);
            for (info, value) in answer.report().into_iter().zip(values) {
                let end = info.play_out(Game::new(solved.position));
                assert!(info.number("tbhits") > 0 && value == solved.value_of(info.pv()[0]));
                assert_eq!(end.outcome().map(|outcome| outcome.winner().is_some()), Some(value != 0), "{info:?}");
                assert!(value == 0 || end.moves().len() == value.unsigned_abs() as usize, "{info:?}");
            }
        }
    }
}

/// Games in which both sides have stepped to and fro until a position is one occurrence short of a draw.
fn shuffled_games(rules: RuleSet) -> Vec<Game> {
    let mut games = Vec::new();
    for solved in reference::solved(rules, "values").iter().filter(|solved| solved.value != 0) {
        let after = |position: zlapmy_lwa::Position| {
            position.legal_moves().into_iter().map(move |mv| (mv, position.play(mv).unwrap()))
        };
        let two = |from| {
            after(from).flat_map(move |(first, middle)| after(middle).map(move |(second, end)| ([first, second], end)))
        };
        let sound = two(solved.position)
            .filter(|(_, end)| end.lion(end.turn()).is_some_and(|lion| !end.is_attacked(lion, !end.turn())));
        let mut cycles = sound.flat_map(|(out, turn)| {
            two(turn).filter(|(_, end)| *end == solved.position).map(move |(back, _)| [out, back].concat())
        });
        let Some(cycle) = cycles.next() else { continue };
        for length in 5..=7 {
            let mut game = Game::new(solved.position);
            cycle.iter().cycle().take(length).for_each(|&mv| game.play(mv).unwrap());
            games.push(game);
        }
    }
    games
}

#[test]
fn the_history_spoils_no_win_and_saves_what_it_can() {
    let (rules, mut engine) = (RuleSet::ZlapmyLwa, Engine::new());
    let (table, mut saved, mut detours, mut converted) = (table(rules), 0, 0, 0);
    engine.send("setoption name Seed value 1");
    for mut game in shuffled_games(rules) {
        let (position, answer) = (game.position(), ask(&mut engine, &game));
        let (moves, played) = (table.probe_moves(position).unwrap(), position.parse_move(&answer.best).unwrap());
        let repeats = |mv| game.would_draw(position.play(mv).unwrap());
        let fresh_wins: Vec<_> = moves.iter().filter(|&&(mv, value)| value > Value::Draw && !repeats(mv)).collect();
        assert!(fresh_wins.is_empty() || fresh_wins.iter().any(|(mv, _)| *mv == played), "{played} in {game:?}");
        answer.report()[0].play_out(game.clone());

        if moves[0].1 < Value::Draw && moves.iter().any(|&(mv, _)| repeats(mv)) {
            assert!(repeats(played) && answer.report()[0].mate().is_none(), "{played} in {game:?}");
            saved += 1;
        } else if answer.report()[0].mate().is_some_and(|plies| plies > 0) && repeats(moves[0].0) {
            // The opponent knows the history too, and some of these wins only lead back to the repetition.
            while game.outcome().is_none() {
                let mv = game.position().parse_move(&ask(&mut engine, &game).best).unwrap();
                game.play(mv).unwrap();
            }
            assert_ne!(game.outcome().unwrap().winner(), Some(!position.turn()));
            (detours, converted) = (detours + 1, converted + usize::from(game.outcome().unwrap().winner().is_some()));
        }
    }
    println!("{saved} saved, {converted} of {detours} detours converted");
    assert!(saved > 20 && converted > 5 && 4 * converted > 3 * detours);
}
