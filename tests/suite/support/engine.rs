//! Runs the real executable as an engine, so that a test can send commands and read the replies one at a time.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin};
use std::sync::mpsc;
use std::time::Duration;

use zlapmy_lwa::{Game, RuleSet};

use super::program;

/// How long to wait for a line from the engine. The timeout only turns a hang into a test failure, and is far too long
/// to test speed.
const TIMEOUT: Duration = Duration::from_secs(240);

/// Two setup commands, for running a test both with and without the tablebase. The first is empty and leaves the table
/// on, and the second switches it off.
pub(crate) const WITH_AND_WITHOUT_TABLE: [&str; 2] = ["", "setoption name Tablebase value false"];

pub(crate) struct Engine {
    pub(crate) child: Child,
    stdin: ChildStdin,
    lines: mpsc::Receiver<String>,
}

impl Engine {
    /// Starts an engine on the tests' shared cache folder, in which all tables are already built.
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

    /// Starts an engine that plays under `rules` with the tablebase switched off.
    pub(crate) fn searching(rules: RuleSet) -> Self {
        let mut engine = Self::new();
        engine.send(&format!("setoption name Tablebase value false ; setoption name USI_Variant value {rules}"));
        engine
    }

    /// Sends the commands of `script` in a single write. Commands are separated by ` ; `, as in `position startpos ;
    /// go`.
    pub(crate) fn send(&mut self, script: &str) {
        self.stdin.write_all((script.replace(" ; ", "\n") + "\n").as_bytes()).unwrap();
    }

    /// Returns the engine's next line of output, or `None` once the output has ended.
    pub(crate) fn line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(TIMEOUT) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("the engine hangs"),
            line => line.ok(),
        }
    }

    /// Reads and returns lines up to and including the first line for which `is_last` returns true.
    pub(crate) fn until(&mut self, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| is_last(line)) {
            let line = self.line().unwrap_or_else(|| panic!("the output ended after {lines:?}"));
            lines.push(line);
        }
        lines
    }

    /// Sends `script`, and reads the output up to the next `bestmove`.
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

/// The engine's answer to a `go`: the moves in its `bestmove` line, and the lines that it printed before that line.
#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) best: String,
    pub(crate) ponder: Option<String>,
    pub(crate) lines: Vec<String>,
}

impl Answer {
    /// Returns the last group of `info depth` lines, which has one line for each MultiPV variation, best first.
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

    /// Plays this line's principal variation in `game`, and returns the resulting game. Panics if a move is illegal or
    /// if the variation continues after the game has ended.
    pub(crate) fn play_out(self, mut game: Game) -> Game {
        for (index, text) in self.pv().into_iter().enumerate() {
            assert!(index == 0 || game.outcome().is_none(), "{} goes on after the end", self.0);
            game.play(game.position().parse_move(text).unwrap_or_else(|error| panic!("{error} in {}", self.0)))
                .unwrap();
        }
        game
    }
}
