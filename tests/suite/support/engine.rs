//! A conversation with the real binary.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin};
use std::sync::mpsc;
use std::time::Duration;

use zlapmy_lwa::{Game, RuleSet};

use super::program;

/// Only a hang takes this long. It turns one into a failure, and measures nothing.
const HANG: Duration = Duration::from_secs(240);

/// The command that switches the table off, and one that does nothing, to try a case both ways.
pub(crate) const WITH_AND_WITHOUT_TABLE: [&str; 2] = ["", "setoption name Tablebase value false"];

pub(crate) struct Engine {
    pub(crate) child: Child,
    stdin: ChildStdin,
    lines: mpsc::Receiver<String>,
}

impl Engine {
    /// An engine that finds both tables.
    pub(crate) fn new() -> Self {
        Self::with_cache(program::tables())
    }

    pub(crate) fn with_cache(cache: &Path) -> Self {
        let mut child = program::command(cache).spawn().unwrap();
        let stdout = child.stdout.take().unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { stdin: child.stdin.take().unwrap(), child, lines }
    }

    pub(crate) fn searching(rules: RuleSet) -> Self {
        let mut engine = Self::new();
        engine.send(&format!("setoption name Tablebase value false ; setoption name USI_Variant value {rules}"));
        engine
    }

    /// Sends `script` in one write, with ` ; ` for a line's end.
    pub(crate) fn send(&mut self, script: &str) {
        self.stdin.write_all((script.replace(" ; ", "\n") + "\n").as_bytes()).unwrap();
    }

    /// The next line, or `None` once the output has ended.
    pub(crate) fn line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(HANG) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("the engine hangs"),
            line => line.ok(),
        }
    }

    /// The lines up to and including the first that `is_last` accepts.
    pub(crate) fn until(&mut self, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| is_last(line)) {
            let line = self.line().unwrap_or_else(|| panic!("the output ended after {lines:?}"));
            lines.push(line);
        }
        lines
    }

    /// Sends `script`, which ends in a `go`, and reads the answer.
    pub(crate) fn ask(&mut self, script: &str) -> Answer {
        self.send(script);
        self.answer()
    }

    pub(crate) fn answer(&mut self) -> Answer {
        let mut lines = self.until(|line| line.starts_with("bestmove "));
        let words: Vec<_> = lines.pop().unwrap().split(' ').map(str::to_owned).collect();
        Answer { best: words[1].clone(), ponder: words.get(3).cloned(), lines }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

/// A `bestmove` and the lines before it.
#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) best: String,
    pub(crate) ponder: Option<String>,
    pub(crate) lines: Vec<String>,
}

impl Answer {
    /// The lines of the last report, best first.
    pub(crate) fn report(&self) -> Vec<Info<'_>> {
        let infos: Vec<_> =
            self.lines.iter().filter(|line| line.starts_with("info depth")).map(|line| Info(line)).collect();
        let first =
            infos.iter().rposition(|info| info.number("multipv") == 1).expect("a score comes before every move");
        infos[first..].to_vec()
    }
}

/// An `info` line with a score.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Info<'a>(pub(crate) &'a str);

impl<'a> Info<'a> {
    fn after(self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.split(' ').skip_while(move |&word| word != name).skip(1)
    }

    pub(crate) fn number(self, name: &'a str) -> i64 {
        self.after(name).next().unwrap_or_else(|| panic!("no {name} in {}", self.0)).parse().unwrap()
    }

    pub(crate) fn mate(self) -> Option<i32> {
        self.after("mate").next().map(|plies| plies.parse().unwrap())
    }

    pub(crate) fn pv(self) -> Vec<&'a str> {
        self.after("pv").collect()
    }

    /// `game` after the line, which must be legal and must not go on past the game's end.
    pub(crate) fn play_out(self, mut game: Game) -> Game {
        for (place, text) in self.pv().into_iter().enumerate() {
            assert!(place == 0 || game.outcome().is_none(), "{} goes on after the end", self.0);
            game.play(game.position().parse_move(text).unwrap_or_else(|error| panic!("{error} in {}", self.0)))
                .unwrap();
        }
        game
    }
}
