//! XBoard's `level`, `st`, `sd` and `time`, remembered until they become the limits of a search.

use std::num::NonZeroU32;
use std::time::Duration;

use nom::character::complete::{char, digit1};
use nom::combinator::{all_consuming, opt, peek};
use nom::number::complete::double;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::engine::{Clocks, Go, Purpose, Session};
use crate::limits::CLOCK_MILLISECONDS;
use crate::protocol::words::{Unit, bad_value, number, time};
use crate::search::MAX_DEPTH;

#[derive(Debug, Default)]
pub(super) struct TimeControl {
    /// The clocks at the start of a game.
    level: Option<Clocks>,
    /// The engine's clock, as last reported.
    remaining: Option<Duration>,
    per_move: Option<Duration>,
    depth: Option<u8>,
}

impl TimeControl {
    pub(super) fn new_game(&mut self) {
        (self.remaining, self.depth) = (None, None);
    }

    /// `level MOVES MINUTES[:SECONDS] INCREMENT`.
    pub(super) fn set_level(&mut self, text: &str) -> Result<(), String> {
        let mut fields = text.split_whitespace();
        let mut field = || fields.next().unwrap_or_default();
        let moves = NonZeroU32::new(number("the moves of level", field(), 0..=u32::MAX)?);
        let minutes = (decimal, opt(preceded(char(':'), decimal)))
            .map(|(minutes, seconds)| 60.0 * minutes + seconds.unwrap_or(0.0));
        let base = duration("the time of level", field(), minutes, "minutes, such as 5 or 0:30")?;
        let increment = duration("the increment of level", field(), decimal, "seconds, such as 0 or 0.5")?;
        let session = moves.map_or(Session::WholeGame, Session::Every);
        self.level = Some(Clocks { time: [base; 2], increment: [increment; 2], byoyomi: Duration::ZERO, session });
        (self.remaining, self.per_move) = (None, None);
        Ok(())
    }

    pub(super) fn set_per_move(&mut self, token: &str) -> Result<(), String> {
        self.per_move = Some(duration("st", token, decimal, "seconds, such as 1 or 0.5")?);
        Ok(())
    }

    pub(super) fn set_depth(&mut self, token: &str) -> Result<(), String> {
        self.depth = Some(number("sd", token, 0..=MAX_DEPTH)?);
        Ok(())
    }

    pub(super) fn set_remaining(&mut self, token: &str) -> Result<(), String> {
        self.remaining = Some(time("time", token, Unit::Centiseconds)?);
        Ok(())
    }

    /// The search for a move of the engine's. Only its own clock is known, so both sides get that.
    pub(super) fn search(&self) -> Go {
        let reported = self.remaining.map(|time| Clocks { time: [time; 2], ..self.level.unwrap_or_default() });
        let clocks = reported.or(self.level).filter(|_| self.per_move.is_none());
        Go { purpose: Purpose::Play, clocks, move_time: self.per_move, depth: self.depth, ..Go::default() }
    }
}

fn decimal(input: &str) -> IResult<&str, f64> {
    preceded(peek(digit1), double).parse(input)
}

/// The time in `token`, which `seconds` reads.
fn duration<'a>(
    what: &str,
    token: &'a str,
    seconds: impl Parser<&'a str, Output = f64, Error = nom::error::Error<&'a str>>,
    expected: &str,
) -> Result<Duration, String> {
    let read =
        all_consuming(seconds).parse(token).ok().and_then(|(_, seconds)| Duration::try_from_secs_f64(seconds).ok());
    read.filter(|&time| time <= Duration::from_millis(CLOCK_MILLISECONDS))
        .ok_or_else(|| bad_value(what, token, expected))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_their_fractions() {
        let (mut control, ms) = (TimeControl::default(), Duration::from_millis);
        for (level, time, increment) in
            [("40 5 0", 300_000, 0), ("0 0.5 0.25", 30_000, 250), ("0 1:30 12", 90_000, 12_000)]
        {
            control.set_level(level).unwrap();
            let clocks = control.search().clocks.unwrap();
            assert_eq!((clocks.time, clocks.increment), ([ms(time); 2], [ms(increment); 2]), "{level}");
        }
        control.set_per_move("1.5").unwrap();
        assert_eq!((control.search().move_time, control.search().clocks), (Some(ms(1500)), None));
    }
}
