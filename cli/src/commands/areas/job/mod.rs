//! The steps before the library's call: from the flags and the files to features.

mod finish;

use super::operand::{Operand, Taken};
use super::{Options, Unsnapped};
use crate::commands::{layers, tolerance};
use crate::output::Output;
use crate::progress;
use crate::records::Shared;
use crate::write::Feature;
use anyhow::{Result, anyhow, ensure};
use std::path::PathBuf;
use std::time::Instant;
use toleft::overlay::Features;
use toleft::region::RegionError;
use toleft::topology::{Geometry, Grid, Tolerance};
use toleft::{Circle, Curve, CurveId, Fill, Layer, Region};
use toleft_io::write::Arcs;
use toleft_io::{Dataset, Family, Reader};

/// One file of a command.
pub struct Input<'a> {
    pub path: &'a PathBuf,
    /// The layers that are chosen for this file alone.
    pub layers: &'a [String],
    pub taken: Taken,
}

impl<'a> Input<'a> {
    pub fn new(path: &'a PathBuf, taken: Taken) -> Self {
        Self { path, layers: &[], taken }
    }
}

/// What the rows of a command say of where they come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    /// The column `sources`, and the attributes of those.
    Sources(Shared),
    /// The columns `a` and `b`, and the attributes of both.
    Pair,
    /// The columns `a` and `b`, both empty, and no attributes.
    Merged,
}

/// What a command is, apart from its files and its call.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The command's name, which is also that of the layer that is written.
    pub command: &'static str,
    pub naming: Naming,
    pub fill: Option<Fill>,
    /// The files of which every feature would be expected in some row. A note counts the others.
    pub expected: &'static [usize],
    /// Only for an offset, whose rows have a distance: the radius of the arcs that it adds, or zero.
    pub offset_radius: Option<f64>,
}

impl Plan {
    /// The plan of a command whose every row comes from features of the first file.
    pub fn new(command: &'static str, fill: Option<Fill>) -> Self {
        Self {
            command,
            naming: Naming::Sources(Shared::Null),
            fill,
            expected: &[0],
            offset_radius: None,
        }
    }
}

/// A command whose files have been read.
pub struct Job<'a> {
    plan: Plan,
    options: &'a Unsnapped,
    grid: Option<Grid>,
    output: Output,
    files: Vec<Dataset>,
    /// For each file, what is taken from it and the features that it gave.
    operands: Vec<(Taken, Operand)>,
    flatten: Option<Tolerance>,
    started: Instant,
}

impl<'a> Job<'a> {
    /// Opens the output, reads the files, and assembles the areas of those that are drawings.
    pub fn open(plan: Plan, inputs: &[Input<'_>], options: &'a Options) -> Result<Self> {
        Ok(Self { grid: options.grid, ..Self::open_unsnapped(plan, inputs, &options.others)? })
    }

    pub fn open_unsnapped(
        plan: Plan,
        inputs: &[Input<'_>],
        options: &'a Unsnapped,
    ) -> Result<Self> {
        let paths: Vec<_> = inputs.iter().map(|input| input.path).collect();
        let mut output = options.writing.open(&paths)?;
        let reader = Reader::new().geometries(true).allow_not_finite(true);
        let reader = reader.attributes(plan.naming != Naming::Merged);
        let own_layers: Vec<_> = inputs.iter().map(|input| input.layers).collect();
        let tolerance = options.tolerance.and_then(|distance| distance.0);
        let reading = options.reading.for_tolerance(tolerance);
        let files = reading.read_apart(&paths, &own_layers, reader)?;
        layers::admit(&files, plan.command)?;
        files.iter().try_for_each(require_finite)?;
        let heals = |(input, data): (&Input<'_>, &Dataset)| {
            input.taken == Taken::Curves || data.family() != Family::Gis
        };
        ensure!(
            tolerance.is_none() || inputs.iter().zip(&files).any(heals),
            "{}: --tolerance joins the entities of a drawing, and this is a map{}",
            files[0].name(),
            if plan.command == "join" { "" } else { "; to snap the result, give --grid" }
        );
        tolerance.into_iter().try_for_each(|tolerance| tolerance::admit(tolerance, &files))?;
        // An offset adds circular arcs, and leaves no elliptical ones.
        let added = plan.offset_radius.and_then(|radius| Circle::new([0.0; 2], radius).ok());
        let added = added.map(Curve::from);
        let keeps_all = plan.offset_radius.is_some() && output.arcs() != Arcs::None;
        let curves = files.iter().flat_map(Dataset::curves).chain(&added).filter(|_| !keeps_all);
        let flatten = output.flattening(options.flatten, curves);

        let (started, mut operands) = (Instant::now(), Vec::new());
        for (input, data) in inputs.iter().zip(&files) {
            let operand = match plan.fill {
                Some(_) => Ok(Operand::AsRead),
                None => Operand::of(data, input.taken, tolerance, options.work.threads),
            };
            let operand = operand.map_err(|error| {
                blame(error, data, error.feature().map(|feature| feature.index()))
            })?;
            operands.push((input.taken, operand));
        }
        Ok(Self { plan, options, grid: None, output, files, operands, flatten, started })
    }

    pub fn file(&self, file: usize) -> &Dataset {
        &self.files[file]
    }

    /// The features that the library is given for a file.
    pub fn geometries(&self, file: usize) -> &[Geometry] {
        self.operands[file].1.features(&self.files[file])
    }

    /// The feature of the file that stands for one of its [geometries](Self::geometries).
    pub fn origin(&self, Feature { file, index }: Feature) -> usize {
        self.operands[file].1.origins(&index)[0]
    }

    /// Whether the first file has arcs that will be written as arcs.
    pub fn keeps_arcs(&self) -> bool {
        let mut legs = self.files[0].curves().iter().flat_map(Curve::legs);
        self.flatten.is_none() && legs.any(|leg| leg.is_curved())
    }

    /// The first file, with the options that the flags give.
    pub fn features(&self) -> Features<'_> {
        let features = Features::new(self.geometries(0)).threads(self.options.work.threads);
        let features = self.plan.fill.into_iter().fold(features, Features::fill);
        let features = self.grid.into_iter().fold(features, Features::grid);
        self.flatten.into_iter().fold(features, Features::flatten).on_progress(progress::watcher())
    }
}

/// The reader lets such numbers through, so that the error can name their feature in any format.
/// It leaves that feature's curve empty.
fn require_finite(data: &Dataset) -> Result<()> {
    let mut features = data.curves().iter().zip(data.geometries());
    let faulty = features.position(|(curve, geometry)| {
        curve.parts().is_empty() && Region::try_from(geometry).is_err()
    });
    let Some(index) = faulty else { return Ok(()) };
    Err(blame(RegionError::NotFinite(CurveId::new(Layer::First, index)), data, faulty))
}

/// The error, with the file's name, the name of the feature at fault, and the flag that would help.
fn blame(error: RegionError, data: &Dataset, feature: Option<usize>) -> anyhow::Error {
    let fault = |cause| layers::fault(data, feature.unwrap_or_default(), cause);
    let file = data.name();
    match error {
        RegionError::NotFinite(_) => fault("has a coordinate that is NaN or infinite"),
        RegionError::Unbounded(_) => {
            fault("is unbounded: it is a ray or a line, or leaves the range of floats")
        }
        RegionError::Curved => anyhow!(
            "{file}: the result has arcs, and only segments go on a grid: give --flatten and a distance"
        ),
        RegionError::TooManyChords => anyhow!("{file}: an arc {}", layers::TOO_MANY_CHORDS),
        RegionError::TooManyArcs => {
            anyhow!("{file}: an ellipse needs too many arcs: give --fit a larger distance")
        }
        _ => anyhow!("{file}: {error}"),
    }
}
