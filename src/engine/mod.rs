//! The engine layer: it reads the commands of a host (a GUI or script), and answers them with the library's search,
//! tables and coach.
//!
//! | module | job |
//! |---|---|
//! | [`input_limits`] | the documented limits on what a host may send |
//! | [`words`] | the sentences for players, in each language |
//! | [`json`] | the JSON fields that the protocol and the subcommands share |
//! | [`annotate`] | writes the coach's comments into a game record |
//! | [`course`] | writes the chapters of the course as game records |
//! | [`drawing`] | draws pieces, diagrams and sheets of puzzles as SVG |
//! | [`page_files`] | generates the piece images and the translations that the web page loads |
//! | [`core`] | the game, the settings and the running request, independent of any protocol |
//! | [`protocol`] | parses USI, UCI and XBoard commands, and formats the replies |
//! | [`driver`] | runs the engine: on threads, on the caller's thread, or in a Web Worker |
//!
//! Each module imports only the modules above it in this table.

pub(crate) mod annotate;
pub(crate) mod core;
pub(crate) mod course;
pub(crate) mod drawing;
pub(crate) mod driver;
pub(crate) mod input_limits;
pub(crate) mod json;
pub(crate) mod page_files;
pub(crate) mod protocol;
pub(crate) mod words;
