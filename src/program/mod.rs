//! The program layer: everything that only the `zlapmy-lwa` executable needs.
//!
//! | module | job |
//! |---|---|
//! | [`referee`] | runs other engines as child processes, for `match` and `rate` |
//! | `server` | the web server behind the `board` subcommand |
//! | `lab` | benchmarks, and the training of the evaluation network |
//! | [`cli`] | parses the command line, and has a module for each subcommand |
//!
//! Each module imports only the modules above it in this table.

pub(crate) mod cli;
#[cfg(feature = "lab")]
mod lab;
mod referee;
#[cfg(feature = "board")]
mod server;
