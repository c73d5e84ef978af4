//! An audit's findings as rows of output.

use crate::output::Output;
use crate::write::{Cell, Column, Feature, Format, Holds, Kind, Layout, Row, Shape};
use anyhow::Result;
use toleft::CurveId;
use toleft::audit::{Problem, Report};
use toleft_io::Dataset;

/// The gravest first, since that is drawn on top.
const PROBLEMS: [Problem; 5] =
    [Problem::Missed, Problem::Spurious, Problem::Repeated, Problem::Misjudged, Problem::Misplaced];

/// A table has no room for the given point, and the reason says how far off it is.
fn layout(is_table: bool) -> Layout {
    let columns = vec![
        Column::new("problem", Holds::Kind),
        Column::new("x", Holds::Coordinate),
        Column::new("y", Holds::Coordinate),
        Column::new("given_x", Holds::Number).shown_if(!is_table),
        Column::new("given_y", Holds::Number).shown_if(!is_table),
        Column::new("ulps", Holds::Number),
        Column::new("curves", Holds::Curves),
        Column::new("reason", Holds::Text),
    ];
    let kinds = PROBLEMS.map(|problem| Kind::point(problem.name(), "finding"));
    Layout::of_findings(columns, kinds.into())
}

pub fn features(curves: &[CurveId]) -> Vec<Feature> {
    curves.iter().map(|&curve| curve.into()).collect()
}

pub fn write(report: &Report, output: Output, layers: &[Dataset]) -> Result<()> {
    let layout = layout(output.format == Some(Format::Table));
    let mut rows = output.begin(&layout, layers)?;
    for finding in report.findings() {
        let (point, curves) = (finding.point(), features(finding.curves()));
        let cells = [
            finding.problem().name().into(),
            point.x.into(),
            point.y.into(),
            finding.given().map(|given| given.x).into(),
            finding.given().map(|given| given.y).into(),
            finding.ulps().into(),
            Cell::Curves(&curves),
            Cell::Text(finding.to_string().into()),
        ];
        let kind = PROBLEMS.iter().position(|&problem| problem == finding.problem());
        let shape = Shape::at(point);
        rows.write(&Row { kind: kind.expect("every problem is listed"), cells: &cells, shape })?;
    }
    rows.finish()
}
