//! `play`, over a pipe.

use crate::support::program::{Run, command, run, tables};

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
        run(&arguments[..7], format!("{typed}hint\n")).after("Hint: ")[0].split(' ').next().unwrap().to_owned() + "\n"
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
                "attacked square: it would",
                "may not be dropped on the far rank",
                "It moves one square diagonally",
                "do not understand",
            ],
        ),
        (
            "pl",
            ["atakowane pole: zostałby", "nie miałby już dokąd", "słoń chodzi o jedno pole na ukos", "Nie rozumiem"],
        ),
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
fn moves_may_follow_the_start() {
    let out = run(&["play", "--second", "--sfen", "gle/1c1/1C1/ELG b - 1 moves 2c2b"], "quit\n").out;
    assert!(out.ends_with("\nposition startpos moves 2c2b\n"), "{out}");
    let refused = run(&["perft", "1", "--sfen", "gle/1c1/1C1/ELG[] w moves b2b3 b4b2"], "");
    assert!(
        refused.err.contains("illegal move 'b4b2' at ply 2 of --sfen: the lion does not move that way"),
        "{refused:?}"
    );
}

#[test]
fn the_review_names_the_mistake_and_a_better_move() {
    let out = run(&["play", "--sfen", "1ge/1c1/lEG/2L b C 1"], "C*1b\n").out;
    assert!(out.contains("1. C*1b (chick from the hand to 1b): turned a win into a loss.\n     Better: C*3d"), "{out}");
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
