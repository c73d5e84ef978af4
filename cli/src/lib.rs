//! The `toleft` program, as a library so that the Python package can hold it.
//!
//! Only the program is a public interface. Nothing here is kept from one release to the next.

mod commands;
mod output;
mod picture;
mod plot;
mod progress;
mod read;
mod records;
mod terminal;
mod text;
mod write;

#[doc(hidden)]
pub use commands::{intersect::pairing::Pairing, node::graph::level, window::has_finding};
#[doc(hidden)]
pub use picture::picture;
#[doc(hidden)]
pub use write::default_distance;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
use commands::{Outcome, areas};
use std::ffi::OsString;
use std::io::ErrorKind;

/// Exact geometry: every decision is exact, and every coordinate is correctly rounded.
#[derive(Parser)]
#[command(
    name = "toleft",
    version,
    after_help = "\
Examples:
  toleft info plan.dxf
  toleft intersect rivers.shp borders.shp --output crossings.gpkg --plot map.png
  toleft check plan.dxf --tolerance 0.001 --id handle
  toleft node roads.geojson --output network.gpkg
  toleft overlay parcels.shp zones.gpkg --how intersection --output parts.gpkg"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Intersect(commands::intersect::Arguments),
    Check(commands::check::Arguments),
    Heal(commands::heal::Arguments),
    Node(commands::node::Arguments),
    Overlay(areas::overlay::Arguments),
    Join(areas::join::Arguments),
    Dissolve(areas::dissolve::Arguments),
    Clip(areas::clip::Arguments),
    Split(areas::split::Arguments),
    Polygonize(areas::polygonize::Arguments),
    Repair(areas::repair::Arguments),
    #[command(visible_alias = "buffer")]
    Offset(areas::offset::Arguments),
    Triangulate(commands::triangulate::Arguments),
    Audit(commands::audit::Arguments),
    Info(commands::info::Arguments),
    Eval(commands::eval::Arguments),
    Completions(commands::completions::Arguments),
}

const FOUND: u8 = 1;
const BAD_INPUT: u8 = 2;

/// The commands and their flags.
#[doc(hidden)]
pub fn grammar() -> clap::Command {
    Arguments::command()
}

/// Runs the program, whose name is the first of `arguments`, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let result = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command.run(),
        Err(misuse) if misuse.use_stderr() => {
            let _ = misuse.print();
            return BAD_INPUT;
        }
        Err(help) => help.print().context("standard output").map(Outcome::from),
    };
    progress::end();
    match result {
        Ok(Outcome::Found) => FOUND,
        Err(error) if !is_closed_pipe(&error) => {
            terminal::remark(format_args!("{error:#}"));
            BAD_INPUT
        }
        _ => 0,
    }
}

impl Command {
    fn run(&self) -> Result<Outcome> {
        match self {
            Self::Intersect(arguments) => commands::intersect::run(arguments).map(Outcome::from),
            Self::Check(arguments) => commands::check::run(arguments),
            Self::Heal(arguments) => commands::heal::run(arguments).map(Outcome::from),
            Self::Node(arguments) => commands::node::run(arguments).map(Outcome::from),
            Self::Overlay(arguments) => areas::overlay::run(arguments).map(Outcome::from),
            Self::Join(arguments) => areas::join::run(arguments).map(Outcome::from),
            Self::Dissolve(arguments) => areas::dissolve::run(arguments).map(Outcome::from),
            Self::Clip(arguments) => areas::clip::run(arguments).map(Outcome::from),
            Self::Split(arguments) => areas::split::run(arguments).map(Outcome::from),
            Self::Polygonize(arguments) => areas::polygonize::run(arguments).map(Outcome::from),
            Self::Repair(arguments) => areas::repair::run(arguments).map(Outcome::from),
            Self::Offset(arguments) => areas::offset::run(arguments).map(Outcome::from),
            Self::Triangulate(arguments) => {
                commands::triangulate::run(arguments).map(Outcome::from)
            }
            Self::Audit(arguments) => commands::audit::run(arguments),
            Self::Info(arguments) => commands::info::run(arguments).map(Outcome::from),
            Self::Eval(arguments) => commands::eval::run(arguments),
            Self::Completions(arguments) => {
                commands::completions::run(arguments, grammar()).map(Outcome::from)
            }
        }
    }
}

/// The reader of our output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
