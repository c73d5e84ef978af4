//! The DE-9IM matrix of straight geometries by brute force in rationals, with no code of the library.
//!
//! Every vertex, every edge and every face of the two geometries' segments gets a sample point, and
//! each sample is located in both.

use crate::figures::Xy;
use crate::support::floats::exact;
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use std::collections::BTreeSet;

type Spot = [BigRational; 2];

/// At most one triangle, with any lines and points.
#[derive(Clone, Debug)]
pub struct Mixture {
    pub triangle: Option<[Xy; 3]>,
    pub lines: Vec<Vec<Xy>>,
    pub points: Vec<Xy>,
}

fn turn(a: &Spot, b: &Spot, c: &Spot) -> BigRational {
    (&b[0] - &a[0]) * (&c[1] - &a[1]) - (&b[1] - &a[1]) * (&c[0] - &a[0])
}

fn holds([a, b]: &[Spot; 2], spot: &Spot) -> bool {
    a.min(b) <= spot && spot <= a.max(b) && turn(a, b, spot).is_zero()
}

fn part_way(a: &Spot, b: &Spot, share: &BigRational) -> Spot {
    [0, 1].map(|axis| &a[axis] + (&b[axis] - &a[axis]) * share)
}

fn segments(points: &[Xy]) -> impl Iterator<Item = [Spot; 2]> {
    points.windows(2).map(|ends| [ends[0].map(exact), ends[1].map(exact)])
}

impl Mixture {
    fn sides(&self) -> Vec<[Spot; 2]> {
        self.triangle
            .iter()
            .flat_map(|&[a, b, c]| Vec::from_iter(segments(&[a, b, c, a])))
            .collect()
    }

    /// Those of the lines, and one of no length for each point.
    fn strokes(&self) -> Vec<[Spot; 2]> {
        let points = self.points.iter().map(|point| [point.map(exact), point.map(exact)]);
        self.lines.iter().flat_map(|line| segments(line)).chain(points).collect()
    }

    /// 0 for the interior, 1 for the boundary and 2 for the exterior.
    fn locate(&self, spot: &Spot) -> usize {
        let turns: Vec<_> = self.sides().iter().map(|[a, b]| turn(a, b, spot)).collect();
        // The turns add up to twice the area, so a flat triangle has both signs or none.
        if turns.iter().any(Signed::is_positive) != turns.iter().any(Signed::is_negative) {
            return usize::from(turns.iter().any(Zero::is_zero));
        }
        let ends = self.lines.iter().flat_map(|line| [line[0], line[line.len() - 1]]);
        if ends.filter(|end| end.map(exact) == *spot).count() % 2 == 1 {
            return 1;
        }
        if self.strokes().iter().any(|stroke| holds(stroke, spot)) { 0 } else { 2 }
    }
}

pub fn matrix(first: &Mixture, second: &Mixture) -> String {
    let all = [first.sides(), first.strokes(), second.sides(), second.strokes()].concat();
    let mut vertices: BTreeSet<Spot> = all.iter().flatten().cloned().collect();
    for (index, [a, b]) in all.iter().enumerate() {
        for [c, d] in &all[..index] {
            let (from, to) = (turn(c, d, a), turn(c, d, b));
            if (&from * &to).is_negative() && (turn(a, b, c) * turn(a, b, d)).is_negative() {
                vertices.insert(part_way(a, b, &(&from / (&from - to))));
            }
        }
    }
    let middles = |stops: Vec<&Spot>| -> Vec<Spot> {
        stops.windows(2).map(|ends| part_way(ends[0], ends[1], &exact(0.5))).collect()
    };
    let on_edges = all.iter().flat_map(|segment| {
        middles(vertices.iter().filter(|vertex| holds(segment, vertex)).collect())
    });
    let columns = Vec::from_iter(BTreeSet::from_iter(vertices.iter().map(|vertex| &vertex[0])));
    let in_faces = columns.windows(2).flat_map(|sides| {
        let x = (sides[0] + sides[1]) / exact(2.0);
        let spanning = all.iter().filter(|[a, b]| (a[0] < x) != (b[0] < x));
        let crossings: BTreeSet<_> =
            spanning.map(|[a, b]| part_way(a, b, &((&x - &a[0]) / (&b[0] - &a[0])))).collect();
        middles(crossings.iter().collect())
    });

    let mut matrix = *b"FFFFFFFF2";
    for (symbol, samples) in
        (b'0'..).zip([Vec::from_iter(vertices.clone()), on_edges.collect(), in_faces.collect()])
    {
        for entry in samples.iter().map(|spot| 3 * first.locate(spot) + second.locate(spot)) {
            matrix[entry] = if entry == 8 { b'2' } else { symbol };
        }
    }
    String::from_utf8(matrix.into()).unwrap()
}
