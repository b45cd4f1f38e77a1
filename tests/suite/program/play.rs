//! Tests of the `play` subcommand with piped input.

use crate::support::program::{Run, command, run, tables};

/// The user's moves in a game against level 0 with seed 1. The last move leaves the user's lion open to capture.
const HUNG_LION: &str = "2d3c ; 3c2c ; C*2b ; 2c2d ; 2d2c ; 1d1c";

/// Runs `play` with seed 1 and `flags`, and returns its output. The input lines in `typed` are separated by ` ; `.
fn play(flags: &str, typed: &str) -> String {
    let run = run(&format!("play --seed 1 {flags}").split_whitespace().collect::<Vec<_>>(), typed.replace(" ; ", "\n"));
    assert!(run.succeeded() && !run.out.contains('\u{1b}'), "{run:?}");
    run.out
}

#[test]
fn following_the_hints_beats_the_engine_and_leaves_a_record_that_analyze_reads() {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("moje partie.txt");
    let arguments = [
        "play",
        "--level",
        "20",
        "--sfen",
        "1ge/1c1/lEG/2L b C 1",
        "--seed",
        "1",
        "--record",
        record.to_str().unwrap(),
    ];
    let hint = |typed: &str| {
        let out = run(&arguments[..7], format!("{typed}hint\nhint\nhint\n"));
        out.after("Hint: ")[2].split(['(', ')']).nth(1).unwrap().to_owned() + "\n"
    };
    let first = hint("");
    let typed = first.clone() + &hint(&first);
    for _ in 0..2 {
        let out = run(&arguments, &typed).out;
        assert!(first == "C*3d\n" && out.contains("You win!") && out.contains("no mistake"), "{out}");
    }
    let analysis = run(&["analyze", "--json", record.to_str().unwrap()], "").json();
    assert!(
        analysis.len() == 6 && analysis.iter().all(|line| line["verdict"] == "best"),
        "both games are kept: {analysis:?}"
    );
}

#[test]
fn refused_moves_say_why_in_both_languages() {
    let typed = "lion 1c\nput chick 1a\n3d3c\nblah";
    for (language, reasons) in [
        (
            "en",
            [
                "attacked square: it could",
                "may not be put on the far row",
                "It moves one square diagonally",
                "do not understand",
            ],
        ),
        ("pl", ["atakowane pole: mógłby", "nie miałby już dokąd", "porusza się o jedno pole na ukos", "Nie rozumiem"]),
    ] {
        let arguments = ["play", "--lang", language, "--sfen", "gl1/1e1/3/ELG b Cc 1"];
        let out = run(&arguments, typed).out;
        assert!(reasons.iter().all(|reason| out.contains(reason)), "{out}");
    }
}

#[test]
fn undo_takes_back_a_whole_turn_on_either_side() {
    assert!(play("", "undo ; 1d1c ; moves ; undo ; quit").ends_with("\nposition startpos\n"));
    let out = play("--second --level 20", "undo ; 3a3b ; cofnij");
    assert!(out.contains("no move to take back") && out.lines().last().unwrap().split(' ').count() == 4, "{out}");
}

#[test]
fn the_sfen_flag_accepts_moves_after_the_position() {
    let out = run(&["play", "--second", "--sfen", "gle/1c1/1C1/ELG b - 1 moves 2c2b"], "quit\n").out;
    assert!(out.ends_with("\nposition startpos moves 2c2b\n"), "{out}");
    let refused = run(&["perft", "1", "--sfen", "gle/1c1/1C1/ELG[] w moves b2b3 b4b2"], "");
    assert!(
        refused.err.contains("illegal move 'b4b2' at ply 2 of --sfen: the lion does not move that way"),
        "{refused:?}"
    );
}

#[test]
fn the_review_names_the_mistake_and_a_better_move_as_analyze_does() {
    let out = play("--level 0", HUNG_LION);
    let remark = "- Move 6: Your giraffe caught your opponent's chick on 1c. Now your opponent's\n  \
        giraffe on 3c can catch your lion. Better: move your lion to 2d (2c2d).\n";
    assert!(out.contains(remark) && !out.contains("no mistake"), "{out}");
    assert!(run(&["analyze", "--level", "0"], out.lines().last().unwrap()).out.contains(remark));
    assert!(
        play("--level 0 --lang pl", HUNG_LION)
            .contains("Ruch 6: Twoja żyrafa złapała kurczaka przeciwnika na polu 1c.")
    );
}

#[test]
fn a_hint_comes_in_steps_and_fits_the_level() {
    let hints = |level| {
        let run = run(&["play", "--level", level, "--sfen", "1ge/1c1/lEG/2L b C 1"], "hint\n".repeat(4));
        run.after("Hint: ").iter().map(|hint| hint.split(['.', '!']).next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let step = "Try this: put a chick on 3d (C*3d)";
    assert_eq!(hints("3"), ["You can win in 2 moves", "Look at the chick in your hand", step, step]);
    assert!(!hints("0")[0].contains("win"));
}

#[test]
fn a_mistake_can_be_tried_again_and_any_good_move_is_accepted() {
    let start = "gle/1c1/1C1/ELG b - 1 moves 2c2b 3a3b 1d1c";
    for (answer, praise) in [
        ("1a2b", "Yes! No move is better."),
        ("2a1b", "That is better than before. There is a better move, but it is hard to see why."),
    ] {
        let out = run(&["play", "--level", "0", "--second", "--sfen", start], format!("retry\n3a3b\n{answer}\n")).out;
        assert!(
            out.contains("Back to move 1.") && out.contains("catch your lion. Try again.") && out.contains(praise),
            "{out}"
        );
        assert!(out.ends_with("moves 2c2b 3a3b 1d1c\n"), "{out}");
    }
}

#[test]
fn every_board_is_drawn_and_the_output_fits_80_by_24() {
    for language in ["en", "pl"] {
        let out = play(&format!("--level 0 --lang {language}"), &format!("help ; blah ; moves ; hint ; {HUNG_LION}"));
        assert_eq!(out.matches('┌').count(), 13, "the start and twelve plies");
        assert!(out.lines().all(|line| line.chars().count() < 80 || line.starts_with("position")), "{out}");
        let first_prompt = out.lines().position(|line| line.ends_with("move:") || line.ends_with("ruch:"));
        assert!(first_prompt.is_some_and(|line| line < 24), "{out}");
    }
}

#[test]
fn the_engine_gives_a_handicap_and_moves_first() {
    let out = play("--handicap giraffe,słoń", "quit");
    assert!(out.lines().last().unwrap().starts_with("position sfen 1l1/1c1/1C1/ELG w - 1 moves "), "{out}");
    assert!(play("--handicap chick --second", "").contains("position sfen gle/1c1/3/ELG b - 1 moves "));
    for (list, cause) in [("chick,chick", "only one chick"), ("lion", "expected chick, elephant or giraffe")] {
        let refused = run(&["play", "--handicap", list], "");
        assert!(refused.status == Some(2) && refused.err.contains(cause), "{refused:?}");
    }
}

#[test]
fn the_locale_picks_the_language_and_the_environment_the_colours() {
    let with =
        |variables: &[(&str, &str)]| Run::of(command(tables()).arg("play").envs(variables.iter().copied()), "").out;
    #[cfg(target_os = "linux")]
    assert!(with(&[("LC_ALL", "pl_PL.UTF-8")]).contains("ŻYRAFA"));
    assert!(with(&[("CLICOLOR_FORCE", "1")]).contains('\u{1b}'));
    assert!(!with(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]).contains('\u{1b}'));
}
