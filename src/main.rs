//! The `zlapmy-lwa` program. Everything that it does is in the library.

fn main() -> std::process::ExitCode {
    zlapmy_lwa::run_cli(std::env::args_os())
}
