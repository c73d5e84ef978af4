//! The rules `overlaps` and `gaps`: the areas that they judge, and their faults as polygons.

use crate::commands::areas::{Operand, Taken, invalid_note, operand_notes};
use crate::output::{Output, Rows};
use crate::terminal::remark;
use crate::write::{Feature, Format, Row, Shape};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use toleft::region::Rounding;
use toleft::topology::{Check, Finding, Geometry, Problem, Rule, Tolerance};
use toleft_io::write::GeometryType;
use toleft_io::{Dataset, Family};

pub const RULES: [Rule; 2] = [Rule::Overlaps, Rule::Gaps];

/// The areas of a file. Those of a drawing are its closed contours.
pub struct Areas(Operand);

impl Areas {
    /// A file with no areas is refused unless `others` has a rule, so that it cannot pass a
    /// check that judged nothing.
    pub fn of(
        data: &Dataset,
        tolerance: Option<Tolerance>,
        threads: usize,
        others: &[Rule],
    ) -> Result<Self> {
        let operand = Operand::of(data, Taken::Areas, tolerance, threads);
        let (name, operand) = (data.name(), operand.with_context(|| data.name().to_owned())?);
        let mut notes = operand_notes(&operand, data);
        if data.family() != Family::Gis {
            notes.push(
                "a contour inside another is taken as its hole, and equal contours as one".into(),
            );
        } else if !others.contains(&Rule::Valid) {
            let faults = Check::features(data.geometries()).threads(threads).run()?;
            let faults = faults.iter().filter(|fault| fault.problem() != Problem::NotFinite);
            let invalid: BTreeSet<_> = faults.map(|fault| fault.features()[0]).collect();
            let polygons =
                invalid.into_iter().filter(|&index| has_polygon(&data.geometries()[index]));
            notes.extend(invalid_note(polygons, data));
        }
        notes.iter().for_each(|note| remark(format_args!("{name}: note: {note}")));
        if !data.curves().is_empty() && !operand.features(data).iter().any(has_polygon) {
            let cause = "the rules overlaps and gaps judge areas, and this has none";
            ensure!(!others.is_empty(), "{name}: {cause}");
            remark(format_args!("{name}: note: {cause}"));
        }
        Ok(Self(operand))
    }

    pub fn features<'a>(&'a self, data: &'a Dataset) -> &'a [Geometry] {
        self.0.features(data)
    }

    /// The features of the file that a finding among these areas names.
    pub fn origins(&self, finding: &Finding) -> Vec<Feature> {
        let mut origins: Vec<_> =
            finding.features().iter().map(|area| self.0.origins(area)[0]).collect();
        origins.sort_unstable();
        origins.into_iter().map(Feature::from).collect()
    }
}

fn has_polygon(geometry: &Geometry) -> bool {
    match geometry {
        Geometry::Collection(members) => members.iter().any(has_polygon),
        _ => matches!(geometry, Geometry::Polygons(_)),
    }
}

/// Where the polygon of a finding goes.
#[derive(Clone, Copy)]
enum Placing {
    /// Only on the plot.
    Nowhere,
    /// In a layer of its own.
    Beside,
    /// The format has one layer, so the polygon stands for the point.
    Instead,
}

/// The faults that are areas, in floats.
pub struct Polygons {
    /// One for each finding. A sliver that is thinner than floats can show has none.
    all: Vec<Option<Geometry>>,
    placing: Placing,
    /// The index of their kind of row.
    kind: usize,
}

impl Polygons {
    pub fn of(
        findings: &[Finding],
        data: &Dataset,
        output: &mut Output,
        kind: usize,
    ) -> Result<Self> {
        let mut placing = match output.format {
            None | Some(Format::Csv | Format::Json | Format::Table) => Placing::Nowhere,
            Some(Format::Gpkg | Format::Dxf | Format::Svg) => Placing::Beside,
            Some(_) => Placing::Instead,
        };
        let is_written = !matches!(placing, Placing::Nowhere);
        let flatten = is_written.then(|| output.flattening(None, data.curves())).flatten();
        let mut all = Vec::new();
        for finding in findings {
            let region = finding.region().filter(|_| is_written || output.has_plot());
            let rounded = region.map(|region| {
                let rounding = Rounding::of(std::slice::from_ref(region));
                flatten.into_iter().fold(rounding, Rounding::flatten).run()
            });
            let rounded = rounded.transpose().with_context(|| data.name().to_owned())?;
            let polygon = rounded.and_then(|rounded| rounded.into_geometries().pop());
            all.push(
                polygon
                    .filter(|each| !matches!(each, Geometry::Polygons(parts) if parts.is_empty())),
            );
        }
        if output.format == Some(Format::Shp) && all.iter().any(Option::is_none) {
            placing = Placing::Nowhere;
            if all.iter().any(Option::is_some) {
                remark(format_args!(
                    "note: a Shapefile cannot hold both points and polygons, so every finding is a \
                     point; a GeoPackage holds both"
                ));
            }
        }
        let holds = GeometryType::of(all.iter().flatten(), output.arcs());
        output.sheet.holds = holds.unwrap_or(GeometryType::Any);
        Ok(Self { all, placing, kind })
    }

    /// Writes the row of the finding with this index, and its polygon.
    pub fn write(&self, finding: usize, row: &Row<'_>, rows: &mut Rows<'_>) -> Result<()> {
        let Some(geometry) = &self.all[finding] else { return rows.write(row) };
        let shape = Shape::Geometry { geometry, layer: None };
        let polygon = Row { kind: self.kind, cells: row.cells, shape };
        rows.mark(row);
        rows.mark(&polygon);
        match self.placing {
            Placing::Nowhere => rows.print(row),
            Placing::Beside => rows.print(row).and_then(|()| rows.print(&polygon)),
            Placing::Instead => rows.print(&Row { kind: row.kind, ..polygon }),
        }
    }
}
