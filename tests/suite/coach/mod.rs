//! Tests the coach against the reference values in `tests/data`, and against an independent definition of each theme.

mod hints;
mod judgements;
mod puzzles;
mod reviews;
mod themes;
