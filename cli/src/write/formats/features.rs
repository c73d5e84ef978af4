//! Rows as points and lines, for the formats that hold geometry.

use super::lines::{LabelledLine, join};
use super::{Cell, Destination, Kind, Labels, Layout, Report, Row, Shape};
use crate::terminal::remark;
use std::io;
use toleft::Point;

/// A curved overlap is drawn through points this close in its parameter.
const STEPS_PER_TURN: u32 = 360;

#[derive(Clone, Copy)]
pub enum Geometry<'a> {
    Point(Point),
    Line(&'a [Point]),
    /// A row that reaches infinity, which no such format can hold, with the ends that it has.
    Unbounded([Option<Point>; 2]),
    Unplaced(Point),
}

/// A row, or several that were joined, with its geometry.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub kind: &'a Kind,
    /// One for each of the layout's columns.
    pub cells: &'a [Cell<'a>],
    pub geometry: Geometry<'a>,
}

pub trait FeatureFormat {
    /// What becomes of a row that reaches infinity.
    const UNBOUNDED: &'static str;
    /// And of one whose place is not a number.
    const UNPLACED: &'static str = Self::UNBOUNDED;

    fn begin(&mut self, _: &mut Destination) -> io::Result<()> {
        Ok(())
    }

    fn feature(&mut self, out: &mut Destination, record: Record<'_>) -> io::Result<()>;

    fn end(&mut self, _: &mut Destination) -> io::Result<()> {
        Ok(())
    }
}

pub struct Features<'a, F> {
    format: F,
    layout: &'a Layout,
    labels: Labels<'a>,
    stretches: Vec<LabelledLine>,
    /// The kind and the cells of each of those.
    held: Vec<(usize, Vec<Cell<'static>>)>,
    unbounded: usize,
    unplaced: usize,
}

impl<'a, F: FeatureFormat + 'a> Features<'a, F> {
    pub fn report(layout: &'a Layout, labels: Labels<'a>, format: F) -> Box<dyn Report + 'a> {
        let (stretches, held) = Default::default();
        Box::new(Self { format, layout, labels, stretches, held, unbounded: 0, unplaced: 0 })
    }

    fn hold(&mut self, row: &Row<'_>, points: Vec<Point>) {
        let lists = row.cells.iter().filter(|cell| matches!(cell, Cell::Curves(_)));
        let curves = lists.filter_map(|cell| cell.text(self.labels)).collect();
        self.stretches.push(LabelledLine { points, curves });
        self.held
            .push((row.kind, row.cells.iter().map(|cell| cell.detached(self.labels)).collect()));
    }
}

fn are_finite(points: &[Point]) -> bool {
    points.iter().all(|point| point.is_finite())
}

impl<'a, F: FeatureFormat + 'a> Report for Features<'a, F> {
    fn begin(&mut self, out: &mut Destination) -> io::Result<()> {
        self.format.begin(out)
    }

    fn row(&mut self, out: &mut Destination, row: &Row<'_>) -> io::Result<()> {
        let geometry = match row.shape {
            Shape::Point(point) if point.is_finite() => Geometry::Point(point),
            Shape::Point(point) => Geometry::Unbounded([Some(point), None]),
            Shape::Line(points) if are_finite(points) => Geometry::Line(points),
            Shape::Line(points) => {
                Geometry::Unbounded([points.first().copied(), points.last().copied()])
            }
            Shape::Overlap(overlap) => match overlap.exact().flatten(STEPS_PER_TURN) {
                Some(points) if are_finite(&points) => {
                    self.hold(row, points);
                    return Ok(());
                }
                _ => Geometry::Unbounded([overlap.start(), overlap.end()]),
            },
            Shape::Unplaced(point) => Geometry::Unplaced(point),
        };
        self.unbounded += usize::from(matches!(geometry, Geometry::Unbounded(_)));
        self.unplaced += usize::from(matches!(geometry, Geometry::Unplaced(_)));
        let kind = &self.layout.kinds[row.kind];
        self.format.feature(out, Record { kind, cells: row.cells, geometry })
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        for (first, points) in join(&self.stretches) {
            let (kind, cells) = &self.held[first];
            let (kind, geometry) = (&self.layout.kinds[*kind], Geometry::Line(&points));
            self.format.feature(out, Record { kind, cells, geometry })?;
        }
        for (rows, fate, count) in [
            ("rows that reach infinity", F::UNBOUNDED, self.unbounded),
            ("rows with no finite place", F::UNPLACED, self.unplaced),
        ] {
            if count > 0 {
                remark(format_args!("note: {rows}, {fate}: {count}"));
            }
        }
        self.format.end(out)
    }
}
