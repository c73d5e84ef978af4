//! `toleft completions`: a script that teaches a shell the commands and flags.

use crate::write::print;
use anyhow::Result;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft completions bash > ~/.local/share/bash-completion/completions/toleft
  toleft completions fish > ~/.config/fish/completions/toleft.fish")]
pub struct Arguments {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments, mut program: clap::Command) -> Result<()> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, "toleft", &mut script);
    print(&String::from_utf8(script)?)
}
