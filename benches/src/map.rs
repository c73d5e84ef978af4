//! Maps as plain points, so that toleft and GEOS are given the very same ones.

use crate::workloads::{Dice, step};
use std::f64::consts::TAU;
use toleft::topology::{Chain, Geometry};
use toleft::{Curve, Pen, Point};

type Points = Vec<Point>;

pub enum Feature {
    Lines(Vec<Points>),
    /// Each is its shell and then its holes.
    Polygons(Vec<Vec<Points>>),
}

impl Feature {
    /// From what a reader gives. `None` unless it is straight lines or closed straight polygons.
    pub fn of(geometry: &Geometry, curve: &Curve) -> Option<Self> {
        let mut pen = Chains(Some(Vec::new()));
        curve.draw(&mut pen);
        let chains = pen.0.filter(|chains| !chains.is_empty())?;
        match geometry {
            Geometry::Lines(_) => Some(Self::Lines(chains)),
            Geometry::Polygons(polygons) => {
                let is_ring = |ring: &Points| ring.len() >= 4 && ring.first() == ring.last();
                let mut rings = chains.into_iter().filter(is_ring);
                let polygon = |written: &Vec<Chain>| written.iter().map(|_| rings.next()).collect();
                let polygons = polygons.iter().filter(|written| !written.is_empty()).map(polygon);
                polygons.collect::<Option<_>>().map(Self::Polygons)
            }
            _ => None,
        }
    }

    pub fn geometry(&self) -> Geometry {
        let chains = |all: &Vec<Points>| all.iter().cloned().map(Chain::from).collect();
        match self {
            Self::Lines(lines) => Geometry::Lines(chains(lines)),
            Self::Polygons(polygons) => Geometry::Polygons(polygons.iter().map(chains).collect()),
        }
    }

    /// Lines and rings alike.
    pub fn chains(&self) -> Vec<Points> {
        match self {
            Self::Lines(lines) => lines.clone(),
            Self::Polygons(polygons) => polygons.concat(),
        }
    }
}

/// A curve's straight chains, or `None` once it has anything else.
struct Chains(Option<Vec<Points>>);

impl Pen for Chains {
    fn chain(&mut self, points: &[Point]) {
        if let Some(chains) = &mut self.0 {
            chains.push(points.into());
        }
    }

    fn arc(&mut self, _: Point, _: [[f64; 2]; 2], _: f64) {
        self.0 = None;
    }

    fn ray(&mut self, _: Point, _: [f64; 2]) {
        self.0 = None;
    }
}

/// As `geos_maps.cpp` reads them.
pub fn numbers(spacing: f64, features: &[Feature]) -> Vec<f64> {
    fn add_chains(numbers: &mut Vec<f64>, chains: &[Points]) {
        numbers.push(chains.len() as f64);
        for chain in chains {
            numbers.push(chain.len() as f64);
            numbers.extend(chain.iter().flat_map(|point| [point.x, point.y]));
        }
    }
    let mut numbers = vec![spacing, features.len() as f64];
    for feature in features {
        match feature {
            Feature::Lines(lines) => {
                numbers.push(0.0);
                add_chains(&mut numbers, lines);
            }
            Feature::Polygons(polygons) => {
                numbers.extend([1.0, polygons.len() as f64]);
                polygons.iter().for_each(|rings| add_chains(&mut numbers, rings));
            }
        }
    }
    numbers
}

/// A ragged ring whose points are between half of `radius` and all of it from the centre.
fn coast(dice: &mut Dice, centre: [f64; 2], radius: f64, corners: u32) -> Points {
    let (stride, mut share) = (TAU / f64::from(corners), 0.75);
    let corner = |i| {
        share = (share + stride * dice.between(-1.0, 1.0)).clamp(0.5, 1.0);
        Point::from(step(centre, stride * f64::from(i), share * radius))
    };
    let mut ring: Points = (0..corners).map(corner).collect();
    ring.push(ring[0]);
    ring
}

/// Each is a mainland with a lake, and some islands. One in twenty has a twisted coast.
pub fn countries(count: usize) -> Vec<Feature> {
    let mut dice = Dice::new();
    let country = |i| {
        let (centre, corners) = (dice.point(), 32 << dice.below(6));
        let mut polygons =
            vec![vec![coast(&mut dice, centre, 10.0, corners), coast(&mut dice, centre, 2.0, 16)]];
        if i % 20 == 0 {
            polygons[0][0].swap(4, 12);
        }
        for island in 0..dice.below(12) {
            let centre = step(centre, 0.5 * f64::from(island), 14.0);
            polygons.push(vec![coast(&mut dice, centre, 2.0, 20)]);
        }
        Feature::Polygons(polygons)
    };
    (0..count).map(country).collect()
}

/// Winding lines, each of which crosses about one other.
pub fn rivers(count: usize) -> Vec<Feature> {
    let (mut dice, stride) = (Dice::new(), 12.0 / (count as f64).sqrt());
    let river = |_| {
        let (mut at, mut heading, length) = (dice.point(), dice.angle(), 2 + dice.below(250));
        let point = |_| {
            heading += dice.between(-0.2, 0.2);
            at = step(at, heading + dice.between(-0.8, 0.8), stride);
            Point::from(at)
        };
        Feature::Lines(vec![(0..length).map(point).collect()])
    };
    (0..count).map(river).collect()
}
