//! `match`, with scripted opponents.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::support::program::{PROGRAM, command, run, tables};

/// The command for a shell engine that runs `on_go` for each `go`, and notes its processes in `folder/ids`.
fn scripted(folder: &Path, on_go: &str) -> String {
    let script = format!(
        "ids='{}/ids'; echo $$ >> \"$ids\"\n\
         while read -r word rest; do case $word in\n\
         usi) printf '\\357\\273\\277id name Scr\\033[31mipt \\377\\r\\nusiok\\r\\n';;\n\
         isready) echo ' readyok';;\n\
         go) {on_go};;\n\
         esac; done\n",
        folder.display()
    );
    std::fs::write(folder.join("my engine.sh"), script).unwrap();
    format!("sh '{}/my engine.sh'", folder.display())
}

const STALL: &str = "sleep 600 & echo $! >> \"$ids\"; wait";

fn is_alive(id: &str) -> bool {
    // An orphan that was killed stays a zombie until the system collects it.
    let is_zombie = std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|status| status.contains(") Z "));
    !is_zombie && Command::new("sh").args(["-c", &format!("kill -0 {id}")]).output().unwrap().status.success()
}

fn assert_all_gone(folder: &Path) {
    for id in std::fs::read_to_string(folder.join("ids")).unwrap().lines() {
        // A signal takes a moment to arrive.
        assert!((0..1000).any(|_| !is_alive(id)), "process {id} is left");
    }
}

#[test]
fn a_failing_engine_loses_for_its_reason_and_the_match_goes_on() {
    for (on_go, reason, byoyomi) in [
        (STALL, "timeout", "1500"),
        ("while :; do echo info string busy; done", "timeout", "1500"),
        ("exit 3", "crash", "60000"),
        ("echo bestmove 1a3d", "illegal move", "60000"),
        ("echo bestmove", "illegal move", "60000"),
        ("echo bestmove resign", "resignation", "60000"),
        ("cat /dev/zero", "line too long", "60000"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let run = run(
            &["match", PROGRAM, &scripted(folder.path(), on_go), "--games", "2", "--byoyomi", byoyomi, "--json"],
            "",
        );
        let lines = run.json();
        assert!(run.succeeded() && lines.len() == 3 && !run.out.contains('\u{1b}'), "{run:?}");
        let fields = |game: usize| json!([lines[game]["result"], lines[game]["reason"]]);
        assert_eq!([fields(0), fields(1)], [json!(["1-0", reason]), json!(["0-1", reason])]);
        assert_eq!(
            (&lines[0]["start"], &lines[0]["second"]),
            (&lines[1]["start"], &json!("Scr\\u{1b}[31mipt \u{fffd}"))
        );
        assert_eq!(lines[2]["summary"]["wins"], 2);
        assert_all_gone(folder.path());
    }
}

#[test]
fn an_interrupt_keeps_the_finished_games_and_leaves_no_process() {
    let folder = tempfile::tempdir().unwrap();
    let opponent =
        scripted(folder.path(), &format!("if [ -z \"$done\" ]; then done=1; echo bestmove resign; else {STALL}; fi"));
    let mut referee = command(tables());
    let mut referee = referee
        .args(["match", PROGRAM, &opponent, "--byoyomi", "600000", "--json"])
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(referee.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("resignation"));
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", referee.id())]).status().unwrap().success());
    let summary: serde_json::Value = serde_json::from_str(&lines.next().unwrap()).unwrap();
    assert_eq!((&summary["summary"]["games"], &summary["summary"]["interrupted"]), (&json!(1), &json!(true)));
    assert_eq!(referee.wait().unwrap().code(), Some(1));
    assert_all_gone(folder.path());
}

#[test]
fn both_forms_of_output_go_into_analyze() {
    let openings = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/dobutsu-drawn.tsv");
    for form in ["--json", "--seed=1"] {
        let flags =
            "--variant dobutsu --games 4 --concurrency 2 --time 600000 --inc 10 --option2 Skill_Level=2 --openings";
        let played = run(
            &[&["match", PROGRAM, PROGRAM, form], &flags.split(' ').collect::<Vec<_>>()[..], &[openings]].concat(),
            "",
        );
        assert!(
            played.succeeded() && played.err.is_empty() && played.out.contains("1lg/e2/ECC/1L1 b g 1"),
            "{played:?}"
        );
        let analysis = run(&["analyze"], &played.out);
        assert!(analysis.succeeded() && analysis.out.matches("(dobutsu)").count() == 4, "{analysis:?}");
        assert_eq!(analysis.after("Result: ").len(), 4);
    }
}
