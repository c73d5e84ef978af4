//! The `toleft` program.

mod commands;
mod plot;
mod progress;
mod read;
mod write;

use clap::{CommandFactory, Parser, Subcommand};
use std::io::ErrorKind;
use std::process::ExitCode;

/// Exact geometry: every decision is exact, and every coordinate is correctly rounded.
#[derive(Parser)]
#[command(
    name = "toleft",
    version,
    after_help = "\
Examples:
  toleft info plan.dxf
  toleft intersect rivers.shp borders.shp --output crossings.gpkg --plot map.png"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Intersect(commands::intersect::Arguments),
    Info(commands::info::Arguments),
    Eval(commands::eval::Arguments),
    Completions(commands::completions::Arguments),
}

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Intersect(arguments) => commands::intersect::run(&arguments),
        Command::Info(arguments) => commands::info::run(&arguments),
        Command::Eval(arguments) => commands::eval::run(&arguments),
        Command::Completions(arguments) => {
            commands::completions::run(&arguments, Arguments::command())
        }
    };
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            write::remark(format_args!("{error:#}"));
            ExitCode::from(BAD_INPUT)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The reader of our output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
