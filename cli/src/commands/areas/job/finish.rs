//! The steps after the library's call: from its rows to files, notes and statistics.

use super::{Job, Naming, blame};
use crate::commands::areas::notes;
use crate::commands::areas::operand::{Operand, Taken};
use crate::records::{Field, Record, Records, Shared};
use crate::terminal::remark;
use crate::text::Number;
use crate::write::{Feature, Format};
use anyhow::Result;
use std::borrow::Cow;
use toleft::CurveId;
use toleft::overlay::{Row, Rows};
use toleft::region::RegionError;
use toleft::relate::Pairs;
use toleft::topology::Geometry;

impl Job<'_> {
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
        if let (_, Operand::Assembled(drawing)) = &self.operands[0] {
            let closed = notes::closed_holes(drawing.features(), rows.rows());
            notes.extend(
                closed.iter().map(|note| format!("{}: note: {note}", self.files[0].name())),
            );
        }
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
        notes.iter().for_each(|note| remark(format_args!("{note}")));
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
        notes.iter().for_each(|note| remark(format_args!("{note}")));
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

/// The geometries that a row comes from.
fn features_of(row: &Row) -> impl Iterator<Item = Feature> + Clone {
    let other = row.other().map(|index| Feature { file: 1, index });
    row.sources().iter().copied().map(Feature::from).chain(other)
}
