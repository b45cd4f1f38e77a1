//! The coach, against the reference files and against rules of its themes that share no code with it.

mod hints;
mod judgements;
mod puzzles;
mod reviews;
mod themes;
