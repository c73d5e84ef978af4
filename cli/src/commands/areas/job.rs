//! The steps around the library's call: from the flags to features, and from its rows to files.

use super::operand::{Operand, Taken};
use super::{Options, Unsnapped, notes};
use crate::commands::{layers, tolerance};
use crate::output::Output;
use crate::progress;
use crate::records::{Field, Record, Records, Shared};
use crate::text::Number;
use crate::write::{Feature, Format, Labels};
use anyhow::{Result, anyhow, ensure};
use std::borrow::Cow;
use std::path::PathBuf;
use std::time::Instant;
use toleft::overlay::{Features, Row, Rows};
use toleft::region::RegionError;
use toleft::relate::Pairs;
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
    /// It also names the layer that is written.
    pub command: &'static str,
    pub naming: Naming,
    pub fill: Option<Fill>,
    /// The files of which every feature would be expected in some row. A note counts the others.
    pub expected: &'static [usize],
    /// Only for an offset, whose rows have a distance: the radius of the arcs that it adds, or zero.
    pub offset_radius: Option<f64>,
}

impl Plan {
    /// Of a command whose every row comes from features of the first file.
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
        self.flatten.into_iter().fold(features, Features::flatten).on_progress(progress::bar(true))
    }

    /// Writes the rows, and then the notes and the statistics.
    pub fn finish(self, result: Result<Rows, RegionError>) -> Result<()> {
        let rows = result.map_err(|error| self.explain(error))?;
        let (time, mending) = (self.started.elapsed(), rows.mending());
        let statistics = [
            ("features", self.feature_count().to_string()),
            ("rows", rows.rows().len().to_string()),
            ("area", Number(rows.rows().iter().fold(0.0, |sum, row| sum + row.area())).to_string()),
            ("mended", mending.places().to_string()),
            ("drift", Number(mending.drift()).to_string()),
        ];
        let mut notes = self.notes(rows.invalid(), rows.rows().iter().flat_map(features_of));
        let is_empty = self.plan.expected.is_empty() && rows.rows().is_empty();
        notes.extend(is_empty.then(|| "note: the result is empty, so there is no row".into()));
        notes.extend(notes::of_mending(mending, self.grid));
        let records: Vec<_> = rows.into_rows().into_iter().map(|row| self.record(row)).collect();
        let (fields, shared): (&[_], _) = match self.plan.naming {
            Naming::Sources(shared) if self.plan.offset_radius.is_some() => {
                (&[Field::Sources, Field::Number("distance"), Field::Number("area")], shared)
            }
            Naming::Sources(shared) => (&[Field::Sources, Field::Number("area")], shared),
            _ => (&[Field::A, Field::B, Field::Number("area")], Shared::Null),
        };
        Records { name: self.plan.command, fields, shared, files: &self.files }
            .write(self.output, &records)?;
        notes.iter().for_each(|note| crate::terminal::remark(format_args!("{note}")));
        self.options.work.report(&statistics, time);
        Ok(())
    }

    /// The same for a join, whose rows have the geometry of their first feature.
    pub fn finish_join(self, result: Result<Pairs, RegionError>) -> Result<()> {
        let joined = result.map_err(|error| self.explain(error))?;
        let (time, pairs) = (self.started.elapsed(), joined.pairs());
        let statistics =
            [("features", self.feature_count().to_string()), ("rows", pairs.len().to_string())];
        let notes = self.notes(joined.invalid(), pairs.iter().map(|pair| pair.first().into()));
        // What is flattened or filled is written as the valid area that it was taken for.
        let is_redrawn = self.output.format.is_some_and(Format::holds_geometry)
            && (self.flatten.is_some() || self.plan.fill.is_some());
        let redrawn = is_redrawn.then(|| self.features().repair()).transpose();
        let redrawn = redrawn.map_err(|error| self.explain(error))?.unwrap_or_default();
        let (files, operands) = (&self.files, &self.operands);
        let origin =
            |file: usize, index| Feature { file, index: operands[file].1.origins(&index)[0] };
        let mut geometries: Vec<_> = operands[0].1.features(&files[0]).iter().collect();
        redrawn.rows().iter().for_each(|row| geometries[row.sources()[0]] = row.geometry());
        let records = pairs.iter().map(|pair| Record {
            sources: vec![origin(0, pair.first()), origin(1, pair.second())],
            values: vec![pair.matrix().to_string().into()],
            geometry: Cow::Borrowed(geometries[pair.first()]),
        });
        let fields = &[Field::A, Field::B, Field::Matrix];
        Records { name: self.plan.command, fields, shared: Shared::Null, files }
            .write(self.output, &records.collect::<Vec<_>>())?;
        notes.iter().for_each(|note| crate::terminal::remark(format_args!("{note}")));
        self.options.work.report(&statistics, time);
        Ok(())
    }

    fn explain(&self, error: RegionError) -> anyhow::Error {
        match error.feature().map(Feature::from) {
            Some(feature) => blame(error, &self.files[feature.file], Some(self.origin(feature))),
            None => blame(error, &self.files[0], None),
        }
    }

    fn feature_count(&self) -> usize {
        (0..self.files.len()).map(|file| self.geometries(file).len()).sum()
    }

    fn record(&self, row: Row) -> Record<'static> {
        let sources = if self.plan.naming == Naming::Pair {
            let origin = |feature: Feature| Feature { index: self.origin(feature), ..feature };
            features_of(&row).map(origin).collect()
        } else {
            let origins = row.sources().iter().flat_map(|index| self.operands[0].1.origins(index));
            let mut origins: Vec<_> = origins.copied().collect();
            // The first stays first, since the row goes on its layer.
            let first = origins.first().copied();
            origins.sort_by_key(|&origin| (Some(origin) != first, origin));
            origins.dedup();
            origins.into_iter().map(Feature::from).collect()
        };
        let values = row.distance().into_iter().chain([row.area()]).map(Into::into).collect();
        Record { sources, values, geometry: Cow::Owned(row.into_geometry()) }
    }

    /// The notes on each file. `present` are the geometries that are in some row.
    fn notes(
        &self,
        invalid: &[CurveId],
        present: impl Iterator<Item = Feature> + Clone,
    ) -> Vec<String> {
        let mut all = Vec::new();
        for (file, (data, (taken, operand))) in self.files.iter().zip(&self.operands).enumerate() {
            let origins = |index| self.origin(Feature { file, index });
            let invalid = invalid.iter().copied().map(Feature::from);
            let invalid = invalid.filter(|feature| feature.file == file);
            let mut own = notes::of_operand(operand, data);
            own.extend(notes::invalid(invalid.map(|feature| origins(feature.index)), data));
            if self.plan.expected.contains(&file) {
                // The lines of a drawing have been noted as open chains.
                let is_noted = *taken == Taken::Areas && matches!(operand, Operand::Assembled(_));
                let is_due = |feature| !is_noted || matches!(feature, &Geometry::Polygons(_));
                let mut is_missing: Vec<_> = self.geometries(file).iter().map(is_due).collect();
                present
                    .clone()
                    .filter(|each| each.file == file)
                    .for_each(|each| is_missing[each.index] = false);
                let missing = (0..is_missing.len()).filter(|&index| is_missing[index]);
                own.extend(notes::without_rows(missing.map(origins), data));
            }
            // A file that is on both sides would say the same twice.
            let own = own.iter().map(|note| format!("{}: note: {note}", data.name()));
            all.extend(own.filter(|note| !all.contains(note)).collect::<Vec<_>>());
        }
        all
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

/// The geometries that a row comes from.
fn features_of(row: &Row) -> impl Iterator<Item = Feature> + Clone {
    let other = row.other().map(|index| Feature { file: 1, index });
    row.sources().iter().copied().map(Feature::from).chain(other)
}

/// The error, with the file's name, the name of the feature at fault, and the flag that would help.
fn blame(error: RegionError, data: &Dataset, feature: Option<usize>) -> anyhow::Error {
    let labels = Labels::of(std::slice::from_ref(data));
    let (file, feature) = (data.name(), labels.list(feature.map(Feature::from).as_slice()));
    match error {
        RegionError::NotFinite(_) => {
            anyhow!("{file}: feature {feature} has a coordinate that is NaN or infinite")
        }
        RegionError::Unbounded(_) => anyhow!(
            "{file}: feature {feature} is unbounded: it is a ray or a line, or leaves the range of \
             floats"
        ),
        RegionError::Curved => anyhow!(
            "{file}: the result has arcs, and only segments go on a grid: give --flatten and a distance"
        ),
        RegionError::TooManyChords => {
            anyhow!("{file}: an arc needs too many segments: give --flatten a larger distance")
        }
        _ => anyhow!("{file}: {error}"),
    }
}
