//! The library's `Player`.

use std::sync::mpsc;
use std::time::Duration;

use zlapmy_lwa::{
    Assessment, Game, Level, Limits, Move, Player, Position, RuleSet, StopToken, TableError, TableEvent, Value,
};

use crate::support::builder::OtherBuilder;
use crate::support::tables::{table, tables};
use crate::support::{player_in, reference};

const RULES: RuleSet = RuleSet::ZlapmyLwa;

#[test]
fn with_the_table_every_value_is_exact_and_the_best_comes_first() {
    let mut player = player_in(tables());
    for &rules in RuleSet::ALL {
        for solved in reference::solved(rules, "critical") {
            let choices = player.evaluate(&Game::new(solved.position), &Limits::new());
            let values: Vec<_> = choices.iter().map(|choice| solved.value_of(&choice.mv.to_string())).collect();
            assert!(values.iter().eq(solved.moves.iter().map(|(_, value)| value)), "{:?}", solved.position);
            for (choice, value) in choices.iter().zip(values) {
                assert!(matches!(choice.assessment, Assessment::Exact(exact) if exact.signed_plies() == value));
            }
        }
    }
}

#[test]
fn without_it_no_value_is_called_exact_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = player_in(folder.path());
    let limits = Limits::new().time(Duration::from_millis(20));
    let handicap = Game::new(Position::from_sfen("gl1/1c1/1C1/ELG w - 1", RULES).unwrap());
    player.set_uses_tables(false);
    let mut choices = player.evaluate(&handicap, &limits);
    choices.extend(player.evaluate(&Game::new(Position::start(RULES)), &limits));
    assert!(choices.len() == 9 && choices.iter().all(|choice| !choice.assessment.is_exact()), "{choices:?}");
    assert!(player.load_table(Position::start(RULES), &StopToken::new(), drop).unwrap().is_none());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_finished_game_has_no_choice() {
    let mut player = player_in(tables());
    let game = Game::new(Position::from_sfen("L2/3/3/1l1 b - 1", RULES).unwrap());
    assert_eq!(player.choose(&game, Level::PERFECT, &Limits::new()), None);
    assert_eq!(player.evaluate(&game, &Limits::new()), []);
}

#[test]
fn a_build_can_be_stopped_and_a_table_that_cannot_be_stored_stays_in_memory() {
    // A folder inside a file cannot be created, even by root.
    let file = tempfile::NamedTempFile::new().unwrap();
    let start = Position::from_sfen("1le/1c1/1C1/EL1 b - 1", RULES).unwrap();
    let mut player = player_in(&file.path().join("cache"));
    let stop = StopToken::new();
    let stopped = player.load_table(start, &stop, |event| match event {
        TableEvent::Progress(done) if done > 0.05 => stop.stop(),
        _ => {}
    });
    assert!(matches!(stopped, Err(TableError::Stopped)));

    let mut events = Vec::new();
    let built = player.load_table(start, &StopToken::new(), |event| events.push(event)).unwrap().unwrap();
    assert!(built.as_bytes() == std::fs::read(tables().join("zlapmylwa-g0e2c2-v2.tb")).unwrap());
    assert!(matches!(
        events[..],
        [TableEvent::Building { .. }, .., TableEvent::Progress(1.0), TableEvent::NotStored { .. }]
    ));
    for mut player in [player, player_in(tables())] {
        assert!(player.load_table(start, &StopToken::new(), |event| panic!("{event}")).unwrap().is_some());
    }
}

#[test]
fn a_wait_for_another_builder_can_be_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let stop = StopToken::new();
    let (waits, has_begun) = mpsc::channel();
    let _builder = OtherBuilder::start_in(folder.path());
    std::thread::scope(|scope| {
        let load = || player_in(folder.path()).load_table(Position::start(RULES), &stop, |_| waits.send(()).unwrap());
        let loading = scope.spawn(load);
        has_begun.recv().unwrap();
        stop.stop();
        assert!(matches!(loading.join().unwrap(), Err(TableError::Stopped)));
    });
}

#[test]
fn a_build_that_one_player_stops_is_taken_up_by_another_who_waits_for_it() {
    let folder = tempfile::tempdir().unwrap();
    let start = Position::from_sfen("1le/1c1/1C1/EL1 b - 1", RULES).unwrap();
    let mut first = player_in(folder.path());
    let mut second = Player::with_tables(first.tables().clone()).unwrap();
    let stop = StopToken::new();
    std::thread::scope(|scope| {
        let mut ask = Some(move || second.choose(&Game::new(start), Level::PERFECT, &Limits::new()));
        let mut asking = None;
        let stopped = first.load_table(start, &stop, |_| {
            if let Some(ask) = ask.take() {
                asking = Some(scope.spawn(ask));
                // The test passes whenever the second player asks, but it is strongest if that player is already
                // waiting.
                std::thread::sleep(Duration::from_millis(100));
                stop.stop();
            }
        });
        assert!(matches!(stopped, Err(TableError::Stopped)));
        assert!(asking.unwrap().join().unwrap().unwrap().assessment.is_exact());
    });
}

/// Where several moves keep a draw, the chosen move should leave more replies whose loss is far away and so hard to
/// see.
#[test]
fn perfect_play_sets_traps() {
    let table = table(RULES);
    let mut player = player_in(tables());
    let hidden_losses = |position: Position, mv: Move| {
        let replies = table.probe_moves(position.play(mv).unwrap()).unwrap();
        let share = |counts: fn(Value) -> bool| replies.iter().filter(|(_, value)| counts(*value)).count() as f64;
        share(|value| matches!(value, Value::Loss(23..))) / share(|value| value >= Value::Loss(23))
    };
    player.set_seed(1);
    let mut chosen = 0.0;
    let mut usual = 0.0;
    for solved in reference::solved(RULES, "critical").iter().filter(|solved| solved.value == 0) {
        let position = solved.position;
        let drawing: Vec<_> =
            table.probe_moves(position).unwrap().into_iter().filter(|(_, value)| *value == Value::Draw).collect();
        if drawing.len() > 1 {
            chosen += hidden_losses(
                position,
                player.choose(&Game::new(position), Level::PERFECT, &Limits::new()).unwrap().mv,
            );
            usual += drawing.iter().map(|&(mv, _)| hidden_losses(position, mv)).sum::<f64>() / drawing.len() as f64;
        }
    }
    println!("{chosen} against {usual}");
    assert!(chosen > 1.15 * usual, "{chosen} against {usual}");
}
