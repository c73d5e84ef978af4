//! The flags that the commands which make areas have in common.

use super::{Input, Taken};
use crate::commands::tolerance::{self, Distance};
use crate::commands::work;
use crate::output;
use crate::read;
use std::path::PathBuf;
use toleft::topology::{Grid, Tolerance};

#[derive(clap::Args)]
#[group(id = "areas")]
pub struct Options {
    /// Snap every vertex to a multiple of this, such as 0.001 [default: the nearest floats]
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true)]
    pub(super) grid: Option<Grid>,
    #[command(flatten)]
    pub(super) others: Unsnapped,
}

/// The same flags without `--grid`, for a command that makes no vertex.
#[derive(clap::Args)]
pub struct Unsnapped {
    /// In a drawing, ends this close meet, and slivers this thin do not stop nesting [default: 0, exact]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true)]
    pub(super) tolerance: Option<Distance>,
    /// Replace arcs and ellipses by segments that stray at most this far [default: keep them, if the format can]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = tolerance::positive)]
    pub(super) flatten: Option<Tolerance>,
    #[command(flatten)]
    pub(super) work: work::Options,
    #[command(flatten)]
    pub(super) writing: output::CountableOptions,
    #[command(flatten)]
    pub(super) reading: read::Options,
}

/// The flag of the commands that read areas.
#[derive(clap::Args)]
pub struct Filling {
    /// Fill the rings and closed lines of each feature or entity alone, by this rule [default: shells less holes]
    #[arg(long, value_name = "RULE", ignore_case = true, conflicts_with = "tolerance")]
    fill: Option<Fill>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Fill {
    EvenOdd,
    Nonzero,
    Positive,
    Negative,
}

impl Filling {
    pub fn rule(&self) -> Option<toleft::Fill> {
        self.fill.map(|fill| match fill {
            Fill::EvenOdd => toleft::Fill::EvenOdd,
            Fill::Nonzero => toleft::Fill::NonZero,
            Fill::Positive => toleft::Fill::Positive,
            Fill::Negative => toleft::Fill::Negative,
        })
    }
}

/// The files of a command that takes two.
#[derive(clap::Args)]
pub struct TwoFiles {
    /// The first layer: any file that intersect reads; - is standard input
    a: PathBuf,
    /// The second layer, which may be in the same file
    b: PathBuf,
    #[command(flatten)]
    layers: read::OwnLayers,
}

impl TwoFiles {
    pub fn inputs(&self, a: Taken, b: Taken) -> [Input<'_>; 2] {
        [
            Input { path: &self.a, layers: &self.layers.layer_a, taken: a },
            Input { path: &self.b, layers: &self.layers.layer_b, taken: b },
        ]
    }
}
