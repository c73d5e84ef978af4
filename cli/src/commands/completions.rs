//! `toleft completions`: a script that teaches a shell the commands and flags.

use anyhow::{Context, Result};
use std::io::Write;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft completions bash > ~/.local/share/bash-completion/completions/toleft
  toleft completions fish > ~/.config/fish/completions/toleft.fish")]
pub struct Arguments {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments, mut program: clap::Command) -> Result<()> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, "toleft", &mut script);
    std::io::stdout().write_all(&script).context("standard output")
}
