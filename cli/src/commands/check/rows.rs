//! The rows of a check.

use super::coverage::{Areas, Polygons};
use crate::output::{Output, Rows};
use crate::write::{Cell, Column, Feature, Format, Holds, Kind, Layout, Row, Shape};
use anyhow::Result;
use std::collections::BTreeSet;
use toleft::Region;
use toleft::topology::{Finding, Geometry, Problem};
use toleft_io::{Dataset, Family};

/// A problem has the same marker on every plot. These often come together, so they take the first
/// markers, which differ the most.
const DISTINCT_MARKERS: [Problem; 6] = [
    Problem::Crossing,
    Problem::Touch,
    Problem::Dangle,
    Problem::Overlap,
    Problem::Duplicate,
    Problem::Branch,
];

pub struct Report<'a> {
    pub findings: &'a [Finding],
    pub files: &'a [Dataset; 1],
    /// Only if a rule for areas was applied.
    pub areas: Option<&'a Areas>,
    pub is_explained: bool,
    pub has_tolerance: bool,
}

impl Report<'_> {
    pub fn write(&self, mut output: Output) -> Result<()> {
        let problems: BTreeSet<_> = self.findings.iter().map(Finding::problem).collect();
        let (problems, has_plot) = (Vec::from_iter(problems), output.has_plot());
        let polygons = |_| Polygons::of(self.findings, &self.files[0], &mut output, problems.len());
        let polygons = self.areas.map(polygons).transpose()?;
        let layout = self.layout(&problems, output.format);
        let mut rows = output.begin(&layout, self.files)?;
        for (index, finding) in self.findings.iter().enumerate() {
            let (problem, point, features) =
                (finding.problem(), finding.point(), self.features(finding));
            let cells = [
                finding.rule().name().into(),
                problem.name().into(),
                point.x.into(),
                point.y.into(),
                finding.z().into(),
                Cell::Curves(&features),
                finding.gap().into(),
                problem.reason().into(),
                finding.region().map(Region::area).into(),
            ];
            let kind = problems.partition_point(|&other| other < problem);
            let row = Row { kind, cells: &cells, shape: Shape::at(point) };
            match &polygons {
                Some(polygons) => polygons.write(index, &row, &mut rows),
                None => rows.write(&row),
            }?;
        }
        if has_plot {
            self.mark_stretches(layout.kinds.len() - 1, &mut rows);
        }
        rows.finish()
    }

    /// `problems` are those that were found, in order.
    fn layout(&self, problems: &[Problem], format: Option<Format>) -> Layout {
        let (has_gap, has_reason) = match format {
            Some(Format::Csv) => (self.is_explained || self.has_tolerance, self.is_explained),
            // Its summary gives each reason once.
            Some(Format::Table) => (self.findings.iter().any(|each| each.gap().is_some()), false),
            _ => (true, true),
        };
        let has_z = self.files[0].family() == Family::Mesh
            || matches!(format, Some(Format::Csv | Format::Json));
        let kind = |problem: &Problem| Kind {
            meaning: problem.reason(),
            marker: DISTINCT_MARKERS.iter().chain(Problem::ALL).position(|other| other == problem),
            ..Kind::point(problem.name(), "finding")
        };
        // A polygon does not tell the point of its finding, so that is then written beside it.
        let has_areas = self.areas.is_some();
        let coordinate = if has_areas { Holds::Number } else { Holds::Coordinate };
        let columns = vec![
            Column::new("rule", Holds::Text),
            Column::new("problem", Holds::Kind),
            Column::new("x", coordinate),
            Column::new("y", coordinate),
            Column::new("z", Holds::Number).shown_if(has_z),
            Column::new("features", Holds::Curves),
            Column::new("gap", Holds::Number).shown_if(has_gap),
            Column::new("reason", Holds::Text).shown_if(has_reason),
            Column::new("area", Holds::Number).shown_if(has_areas),
        ];
        let polygon = has_areas.then_some(Kind::line("area", "polygon"));
        let kinds = problems.iter().map(kind).chain(polygon).chain([Kind::line("drawn twice", "")]);
        let line_layer = has_areas.then_some("areas");
        Layout { line_layer, ..Layout::of_findings(columns, kinds.collect()) }
    }

    /// Draws each doubled stretch along its length. Several rules find the same stretches, so only
    /// those of the first rule are drawn.
    fn mark_stretches(&self, kind: usize, rows: &mut Rows<'_>) {
        let doubled = || self.findings.iter().filter(|finding| finding.stretch().next().is_some());
        let rule = doubled().next().map(Finding::rule);
        for finding in doubled().filter(|finding| Some(finding.rule()) == rule) {
            let geometry =
                Geometry::Lines(finding.stretch().map(|points| points.to_vec().into()).collect());
            let features = self.features(finding);
            let cells = [vec![Cell::Absent; 5], vec![Cell::Curves(&features)]].concat();
            rows.mark(&Row {
                kind,
                cells: &cells,
                shape: Shape::Geometry { geometry: &geometry, layer: None },
            });
        }
    }

    fn features(&self, finding: &Finding) -> Vec<Feature> {
        match self.areas.filter(|_| finding.region().is_some()) {
            Some(areas) => areas.origins(finding),
            None => finding.features().iter().copied().map(Feature::from).collect(),
        }
    }
}
