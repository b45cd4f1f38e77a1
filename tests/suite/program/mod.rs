//! Tests that run the real executable. The engine's command loop also has in-process tests, in `src/engine/driver`.

mod analyze;
#[cfg(feature = "board")]
mod board;
mod cache;
mod command_line;
mod conversations;
mod course;
mod drawings;
mod gui;
#[cfg(feature = "lab")]
mod lab;
mod languages;
mod levels;
mod limits;
mod play;
mod positions;
mod puzzles;
mod record_files;
mod records_kept;
#[cfg(unix)]
mod referee;
mod search;
mod soak;
mod table_play;
#[cfg(target_os = "linux")]
mod terminal;
mod verdicts;
