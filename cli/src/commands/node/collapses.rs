//! Notes on what gave no edge.

use crate::terminal::remark;
use crate::text::Number;
use crate::write::{Feature, Labels, point_key};
use std::collections::HashMap;
use toleft::topology::Network;
use toleft::{Pen, Point};
use toleft_io::Dataset;

/// How many parts of a curve are only a point, at each place.
#[derive(Default)]
struct Dots(HashMap<[u64; 2], usize>);

impl Dots {
    fn take(&mut self, point: Point) -> bool {
        let left = self.0.get_mut(&point_key(point)).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some()
    }
}

impl Pen for Dots {
    fn chain(&mut self, points: &[Point]) {
        if points.iter().all(|&point| point == points[0]) {
            *self.0.entry(point_key(points[0])).or_default() += 1;
        }
    }

    fn arc(&mut self, _: Point, _: [[f64; 2]; 2], _: f64) {}

    fn ray(&mut self, _: Point, _: [f64; 2]) {}
}

/// An edge that became a point has a line of its own. What was a point from the start shares one.
pub fn print_notes(network: &Network, data: &Dataset, labels: Labels<'_>) {
    let (name, mut with_points) = (data.name(), Vec::new());
    for collapses in network.collapsed().chunk_by(|a, b| a.curve() == b.curve()) {
        let (feature, mut dots) = (Feature::from(collapses[0].curve()), Dots::default());
        data.curves()[feature.index].draw(&mut dots);
        for point in collapses.iter().map(|collapse| collapse.point()) {
            if dots.take(point) {
                with_points.push(feature);
                continue;
            }
            remark(format_args!(
                "{name}: note: an edge of feature {} collapsed to the point {} {}",
                labels.list(&[feature]),
                Number(point.x),
                Number(point.y)
            ));
        }
    }
    with_points.dedup();
    if !with_points.is_empty() {
        remark(format_args!(
            "{name}: note: a point gives no edge; the features with points are {}",
            labels.list(&with_points)
        ));
    }
}
