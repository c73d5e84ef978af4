//! Inputs that a test can read, permute and scale, and generators of degenerate ones.

use crate::support::floats::{Frame, frame, nudge};
use proptest::collection::vec;
use proptest::prelude::*;
use toleft::Point;
use toleft::delaunay::{Delaunay, Input, Triangulation};

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub points: Vec<Point>,
    pub lines: Vec<Vec<Point>>,
    /// Each with its feature.
    pub polygons: Vec<(usize, Vec<Vec<Point>>)>,
}

pub fn chain<const N: usize>(points: [[f64; 2]; N]) -> Vec<Point> {
    points.map(Point::from).into()
}

pub fn rectangle([left, low]: [f64; 2], [right, high]: [f64; 2]) -> Vec<Point> {
    chain([[left, low], [right, low], [right, high], [left, high]])
}

impl Sketch {
    pub fn of_points(points: Vec<Point>) -> Self {
        Self { points, ..Self::default() }
    }

    pub fn of_polygon(rings: Vec<Vec<Point>>) -> Self {
        Self { polygons: vec![(0, rings)], ..Self::default() }
    }

    pub fn input(&self) -> Input {
        let mut input = Input::new();
        input.add_points(self.points.clone());
        for line in self.lines.clone() {
            input.add_line(line);
        }
        for (feature, rings) in self.polygons.clone() {
            input.add_polygon(feature, rings);
        }
        input
    }

    pub fn run(&self) -> Triangulation {
        Delaunay::of(&self.input()).run().unwrap()
    }

    pub fn run_hull(&self) -> Triangulation {
        Delaunay::of(&self.input()).hull().run().unwrap()
    }

    fn rings(&self) -> impl Iterator<Item = &Vec<Point>> {
        self.polygons.iter().flat_map(|(_, rings)| rings)
    }

    /// In the order in which [`Self::input`] adds them.
    pub fn sites(&self) -> Vec<Point> {
        let chains = [&self.points].into_iter().chain(&self.lines).chain(self.rings());
        chains.flatten().copied().collect()
    }

    /// The segments that have a length.
    pub fn segments(&self) -> Vec<[Point; 2]> {
        let open =
            self.lines.iter().flat_map(|line| line.windows(2).map(|ends| [ends[0], ends[1]]));
        open.chain(self.rings().flat_map(|ring| sides(ring))).filter(|[a, b]| a != b).collect()
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        let mut sketch = self.clone();
        let rings = sketch.polygons.iter_mut().flat_map(|(_, rings)| rings);
        let chains = [&mut sketch.points].into_iter().chain(&mut sketch.lines).chain(rings);
        chains.flatten().for_each(|point| *point = map(*point));
        sketch
    }

    /// The same figure in another order, and drawn the other way.
    pub fn permuted(&self, seed: u64) -> Self {
        let (mut sketch, mut rng) = (self.clone(), fastrand::Rng::with_seed(seed));
        rng.shuffle(&mut sketch.points);
        rng.shuffle(&mut sketch.lines);
        rng.shuffle(&mut sketch.polygons);
        let rings = sketch.polygons.iter_mut().flat_map(|(_, rings)| rings);
        sketch
            .lines
            .iter_mut()
            .chain(rings)
            .filter(|_| rng.bool())
            .for_each(|chain| chain.reverse());
        sketch
    }
}

pub fn sides(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..ring.len()).map(|i| [ring[i], ring[(i + 1) % ring.len()]])
}

fn sketch_of(point: impl Strategy<Value = Point> + Clone) -> impl Strategy<Value = Sketch> {
    let polygon = (0..3usize, vec(vec(point.clone(), 0..6), 1..4));
    (vec(point.clone(), 0..8), vec(vec(point, 0..4), 0..4), vec(polygon, 0..3))
        .prop_map(|(points, lines, polygons)| Sketch { points, lines, polygons })
}

/// A point of a small lattice in some frame, which may be a few ulps off.
pub fn lattice_point(frame: Frame) -> impl Strategy<Value = Point> + Clone {
    let coordinate = (0..6, nudge()).prop_map(move |(step, ulps)| frame.place(step, ulps));
    (coordinate.clone(), coordinate).prop_map(Point::from)
}

/// Anything on a lattice, of any size and anywhere.
pub fn wild_sketch() -> impl Strategy<Value = Sketch> {
    frame().prop_flat_map(|frame| sketch_of(lattice_point(frame)))
}

/// Anything on a lattice that is spaced so that every crossing is a whole number.
pub fn whole_sketch() -> impl Strategy<Value = Sketch> {
    // It is a multiple of every number up to 18, which bounds the determinant of two segments.
    let coordinate = (0..4).prop_map(|step| f64::from(step) * 12_252_240.0);
    sketch_of((coordinate.clone(), coordinate).prop_map(Point::from))
}
