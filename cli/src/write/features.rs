//! Rows as points and lines, for the formats that hold geometry.

use super::lines::{LabelledLine, join};
use super::{Destination, Labels, Report, remark};
use std::io;
use toleft::{IntersectionPoint, Overlap, Point};

/// A curved overlap is drawn through points this close in its parameter.
const STEPS_PER_TURN: u32 = 360;

#[derive(Clone, Copy)]
pub enum Geometry<'a> {
    Point(Point),
    Line(&'a [Point]),
    /// A row that reaches infinity, which no such format can hold, with the ends that it has.
    Unbounded([Option<Point>; 2]),
}

pub trait FeatureFormat {
    /// What becomes of a row that reaches infinity.
    const UNBOUNDED: &'static str;

    fn begin(&mut self, out: &mut Destination) -> io::Result<()>;
    fn feature(
        &mut self,
        out: &mut Destination,
        kind: &str,
        curves: &str,
        geometry: Geometry<'_>,
    ) -> io::Result<()>;
    fn end(&mut self, out: &mut Destination) -> io::Result<()>;
}

pub struct Features<'a, F> {
    format: F,
    labels: Labels<'a>,
    stretches: Vec<LabelledLine>,
    unbounded: usize,
}

impl<'a, F: FeatureFormat + 'a> Features<'a, F> {
    pub fn report(labels: Labels<'a>, format: F) -> Box<dyn Report + 'a> {
        Box::new(Self { format, labels, stretches: Vec::new(), unbounded: 0 })
    }
}

impl<F: FeatureFormat> Report for Features<'_, F> {
    fn begin(&mut self, out: &mut Destination) -> io::Result<()> {
        self.format.begin(out)
    }

    fn point(&mut self, out: &mut Destination, row: IntersectionPoint<'_>) -> io::Result<()> {
        let point = row.point();
        self.unbounded += usize::from(!point.is_finite());
        let geometry = if point.is_finite() {
            Geometry::Point(point)
        } else {
            Geometry::Unbounded([Some(point), None])
        };
        self.format.feature(out, row.kind().name(), &self.labels.list(row.curves()), geometry)
    }

    fn overlap(&mut self, out: &mut Destination, row: Overlap<'_>) -> io::Result<()> {
        let curves = self.labels.list(row.curves());
        match row.exact().flatten(STEPS_PER_TURN) {
            Some(points) if points.iter().all(|point| point.is_finite()) => {
                self.stretches.push(LabelledLine { points, curves });
                Ok(())
            }
            _ => {
                self.unbounded += 1;
                self.format.feature(
                    out,
                    "overlap",
                    &curves,
                    Geometry::Unbounded([row.start(), row.end()]),
                )
            }
        }
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        for line in join(&self.stretches) {
            self.format.feature(out, "overlap", &line.curves, Geometry::Line(&line.points))?;
        }
        if self.unbounded > 0 {
            remark(format_args!(
                "note: rows that reach infinity, {}: {}",
                F::UNBOUNDED,
                self.unbounded
            ));
        }
        self.format.end(out)
    }
}
