//! The `completions` and `man` subcommands. Both generate their output from the clap definition of the command line.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::notation::Escaped;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(zlapmy-lwa completions bash)
  zlapmy-lwa completions fish > ~/.config/fish/completions/zlapmy-lwa.fish")]
pub(super) struct CompletionsArgs {
    /// The shell to generate the script for
    shell: Shell,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  zlapmy-lwa man play | man -l -
  zlapmy-lwa man --into ~/.local/share/man/man1")]
pub(super) struct ManArgs {
    /// Print the page of this subcommand [default: the program's main page]
    subcommand: Option<String>,
    /// Write all manual pages into this folder instead of printing one
    #[arg(long, value_name = "DIR", conflicts_with = "subcommand")]
    into: Option<PathBuf>,
}

pub(super) fn completions(args: &CompletionsArgs, mut program: Command, out: &mut dyn Write) -> Result<()> {
    // `clap_complete` panics on a write error such as a closed pipe, so the script goes into a buffer first.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, env!("CARGO_PKG_NAME"), &mut script);
    Ok(out.write_all(&script)?)
}

pub(super) fn man(args: &ManArgs, program: Command, out: &mut dyn Write) -> Result<()> {
    if let Some(folder) = &args.into {
        let written = std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(program, folder));
        return written.with_context(|| format!("cannot write into '{}'", folder.display()));
    }
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let page = args.subcommand.as_ref().map_or(Ok(&program), |name| {
        program
            .find_subcommand(name)
            .with_context(|| format!("unknown subcommand '{}': --help lists them", Escaped::short(name)))
    })?;
    Ok(Man::new(page.clone()).render(out)?)
}
