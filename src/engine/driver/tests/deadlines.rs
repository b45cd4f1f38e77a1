//! Tests of a running engine's deadlines, on a clock that moves only when the test advances it.

use std::fs;
use std::time::Instant;

use super::builder::OtherBuilder;
use super::clock::ManualClock;
use super::{BOTH_DRIVERS, Driver, HANG_TIMEOUT, Host, NO_TABLE, is_answer};
use crate::rules::RuleSet;
use crate::testing;

struct TimedEngine {
    host: Host,
    clock: &'static ManualClock,
}

impl TimedEngine {
    /// Starts an engine with tables switched off, and sends `script` to it.
    fn searching(driver: Driver, script: &str) -> Self {
        let clock = ManualClock::new();
        let mut engine = Self { host: Host::new(driver, clock), clock };
        engine.send(&format!("{NO_TABLE} ; {script}"));
        engine
    }

    /// Sends `script`, and waits for `readyok`. The engine has then recorded the commands' arrival time, so the test
    /// can safely advance the clock.
    fn send(&mut self, script: &str) {
        self.host.send(&format!("{script} ; isready"));
        let lines = self.host.until(|line| line == "readyok");
        assert!(!lines.iter().any(|line| is_answer(line)), "{script}: {lines:?}");
    }

    /// Advances the clock by `milliseconds`, and asserts that the search has not answered yet. The search may be
    /// running or sleeping.
    fn assert_running_after(&mut self, milliseconds: u64) {
        self.clock.advance(milliseconds);
        let reads = self.clock.reads();
        let started = Instant::now();
        while self.clock.reads() < reads + 300 && !self.clock.has_sleeper() {
            assert!(self.host.lines.try_iter().all(|line| !is_answer(&line)), "the answer came too early");
            assert!(started.elapsed() < HANG_TIMEOUT);
            std::thread::yield_now();
        }
    }

    /// Advances the clock by `milliseconds`, and waits for the answer. Returns the lines up to and including the
    /// answer.
    fn expect_answer_after(&mut self, milliseconds: u64) -> Vec<String> {
        self.clock.advance(milliseconds);
        self.host.until(is_answer)
    }
}

#[test]
fn a_search_uses_its_time_and_no_more() {
    for driver in BOTH_DRIVERS {
        for (limits, soft, hard) in [
            ("movetime 100", 90, 90),
            ("btime 0 wtime 9000 byoyomi 500", 490, 490),
            ("btime 60010 wtime 1", 2000, 6000),
            ("btime 1010 wtime 1 movestogo 1", 666, 750),
            ("btime 60010 movetime 50", 40, 40),
            ("btime 0 wtime 0 binc 5000 winc 5000", 2666, 3742),
            ("btime 210 wtime 210 binc 5000 winc 5000", 150, 150),
        ] {
            let mut engine = TimedEngine::searching(driver, &format!("go {limits}"));
            engine.assert_running_after(soft - 1);
            let lines = engine.expect_answer_after(hard - soft + 1);
            assert!(lines[lines.len() - 2].contains(&format!(" time {hard} ")), "{limits}: {lines:?}");
        }
    }
}

#[test]
fn a_pondering_search_has_no_clock_before_ponderhit() {
    for driver in BOTH_DRIVERS {
        let mut engine = TimedEngine::searching(driver, "go ponder byoyomi 100");
        engine.clock.advance(60_000);
        engine.send("ponderhit byoyomi 200");
        engine.assert_running_after(189);
        engine.expect_answer_after(1);
    }
}

#[test]
fn a_go_that_had_to_wait_gets_its_full_time() {
    for driver in BOTH_DRIVERS {
        let mut engine = TimedEngine::searching(driver, "go movetime 110 ; go ponder movetime 60 ; ponderhit");
        engine.expect_answer_after(100);
        engine.send("");
        engine.assert_running_after(49);
        engine.expect_answer_after(1);
    }
}

#[test]
fn a_go_without_limits_searches_for_a_second() {
    for driver in BOTH_DRIVERS {
        let mut engine = TimedEngine::searching(driver, "go");
        engine.host.until(|line| line.starts_with("info depth"));
        engine.assert_running_after(999);
        engine.expect_answer_after(1);
    }
}

#[test]
fn a_perft_ignores_stop_for_a_quarter_of_a_second() {
    for driver in BOTH_DRIVERS {
        let mut engine = TimedEngine::searching(driver, "go perft 30 ; stop");
        engine.assert_running_after(250);
        engine.clock.advance(1);
        assert_eq!(engine.host.line().unwrap(), "info string the perft count was stopped");
    }
}

#[test]
fn xboard_spreads_its_clock_over_the_moves_that_are_left() {
    for driver in BOTH_DRIVERS {
        let shuffle = "c1c2 ; a4a3 ; b1c1 ; b4a4";
        for (script, soft, hard) in [
            ("st 0.5".to_owned(), 490, 490),
            ("level 0 1 0 ; time 6001".to_owned(), 2000, 6000),
            (format!("level 6 0:03 0 ; {shuffle} ; time 301"), 500, 1500),
            (format!("{shuffle} ; level 4 0:03 0 ; time 301"), 500, 1500),
            (format!("{shuffle} ; level 6 0:03 0 ; new ; force ; {shuffle} ; time 301"), 500, 1500),
        ] {
            let mut engine = TimedEngine::searching(driver, "");
            engine.host.send(&format!("xboard ; post ; force ; {script} ; go"));
            engine.host.until(|line| line.contains('\t'));
            engine.assert_running_after(soft - 1);
            engine.expect_answer_after(hard - soft + 1);
        }
    }
}

#[test]
fn waiting_for_the_table_ends_on_timeout_on_stop_or_when_the_table_is_ready() {
    let folder = tempfile::tempdir().unwrap();
    let clock = ManualClock::new();
    let builder = OtherBuilder::start_in(folder.path());
    let mut engine = TimedEngine { host: Host::with_folder(Driver::Threaded, clock, folder.path()), clock };
    let is_from_table = |lines: Vec<String>| !lines[lines.len() - 2].contains(" tbhits 0 ");

    engine.host.send("go byoyomi 1010");
    engine.host.until(|line| line.starts_with("info depth"));
    engine.assert_running_after(999);
    assert!(!is_from_table(engine.expect_answer_after(1)));

    // With this clock the soft deadline is at 2 seconds and the hard deadline at 6. The wait for the table must end at
    // the soft deadline.
    engine.host.send("go btime 60010");
    engine.host.until(|line| line.starts_with("info depth"));
    engine.assert_running_after(1999);
    assert!(!is_from_table(engine.expect_answer_after(1)));

    engine.host.send("go btime 0");
    assert!(!is_from_table(engine.expect_answer_after(0)));

    engine.host.send("go");
    engine.host.until(|line| line.starts_with("info depth"));
    engine.host.send("stop");
    assert!(!is_from_table(engine.expect_answer_after(0)));

    engine.host.send("go byoyomi 1010");
    engine.host.until(|line| line.starts_with("info depth"));
    engine.assert_running_after(500);
    fs::write(folder.path().join("zlapmylwa-v1.tb"), testing::table(RuleSet::ZlapmyLwa).as_bytes()).unwrap();
    drop(builder);
    assert!(is_from_table(engine.expect_answer_after(0)));
}

#[test]
fn a_proof_cut_short_by_timeout_or_stop_reports_no_mate() {
    for driver in BOTH_DRIVERS {
        /// A game in which positions have been repeated. Proving its value takes tens of thousands of table lookups.
        const HARD_GAME: &str = "1l1/e2/2L/3 w 2GCec 1 moves 2a1a 1c2d 1a2a 2d1c 2a1a 1c2d 1a2a";
        // In the second script, the long perft keeps the plain `go` in the queue until `gameover` arrives. `gameover`
        // then stops both the perft and that `go`.
        for (script, is_proven) in [("go movetime 100", false), ("go perft 30 ; go ; gameover", false), ("go", true)] {
            let clock = ManualClock::new();
            let mut host = Host::new(driver, clock);
            host.send(&format!("setoption name USI_Variant value dobutsu ; isready ; position sfen {HARD_GAME}"));
            host.line();
            clock.run_freely();
            host.send(script);
            let lines = host.until(|line| line.starts_with("bestmove"));
            assert_eq!(lines[lines.len() - 2].contains("score mate"), is_proven, "{script}: {lines:?}");
        }
    }
}

#[test]
fn with_no_time_left_the_answer_is_a_plain_probe() {
    for driver in BOTH_DRIVERS {
        for position in ["startpos", "sfen 1lc/1eg/CL1/GE1 w - 1"] {
            let clock = ManualClock::new();
            let mut engine = TimedEngine { host: Host::new(driver, clock), clock };
            engine.send(&format!("setoption name USI_Variant value dobutsu ; position {position}"));
            engine.host.send("go btime 0 wtime 0");
            let info = engine.expect_answer_after(0).swap_remove(0);
            let probes = info.split(' ').skip_while(|&word| word != "tbhits").nth(1).unwrap();
            assert!((1..30).contains(&probes.parse().unwrap()), "{info}");
        }
    }
}
