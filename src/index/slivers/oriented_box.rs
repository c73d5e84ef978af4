//! A box in space that is turned to fit what it holds, and the test of Gottschalk, Lin and Manocha
//! for two of them.

use crate::number::{TINY, power_of_two};

pub(super) type Vector = [f64; 3];

const UPRIGHT: [Vector; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// The dot products of a box's axes are within this of those of an orthonormal frame.
const SKEW: f64 = power_of_two(-49);

/// The test takes the axes as orthonormal, and rounds as it goes. No term of it exceeds the sum of
/// the boxes' `size`s, and it has fewer than 64 terms, each off by less than 2·[`SKEW`] of that sum.
/// This fraction is four times their total. Slack only lets a few more pairs through.
const SLACK: f64 = power_of_two(-40);

#[derive(Clone, Copy)]
pub(super) struct OrientedBox {
    centre: Vector,
    axes: [Vector; 3],
    halves: Vector,
    /// Four times a bound on the distance of its points from the origin. It overflows before any
    /// term of the test can, and then the test is unsure.
    size: f64,
}

#[inline(always)]
fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn minus(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline(always)]
fn taxicab_length(vector: Vector) -> f64 {
    vector[0].abs() + vector[1].abs() + vector[2].abs()
}

fn unit(vector: Vector) -> Vector {
    let scale = taxicab_length(vector).recip();
    let short = vector.map(|part| part * scale);
    let length = dot(short, short).sqrt();
    short.map(|part| part / length)
}

/// Axes for thin triangles that lie side by side: along the longest edge of the first, and then
/// towards the corner that is furthest from that edge's line.
pub(super) fn fitting_axes(
    corners: impl Iterator<Item = Vector>,
    first: [Vector; 3],
) -> [Vector; 3] {
    let longer = |a: Vector, b: Vector| if taxicab_length(b) > taxicab_length(a) { b } else { a };
    let [a, b, c] = first;
    let along = unit(longer(longer(minus(b, a), minus(c, b)), minus(a, c)));
    let normal = corners.map(|corner| cross(along, minus(corner, a))).fold([0.0; 3], longer);
    let across = unit(cross(unit(normal), along));
    let axes = [along, across, cross(along, across)];
    let is_true = |i: usize, j: usize| (dot(axes[i], axes[j]) - UPRIGHT[i][j]).abs() <= SKEW / 2.0;
    if (0..3).all(|i| (0..=i).all(|j| is_true(i, j))) { axes } else { UPRIGHT }
}

impl OrientedBox {
    /// The box along `axes`, which come from [`fitting_axes`], around one or more finite points.
    pub fn around(points: impl Iterator<Item = Vector>, axes: [Vector; 3]) -> Self {
        let (mut low, mut high) = ([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);
        for point in points {
            for i in 0..3 {
                let height = dot(axes[i], point);
                low[i] = if height < low[i] { height } else { low[i] };
                high[i] = if height > high[i] { height } else { high[i] };
            }
        }
        let middle = [0, 1, 2].map(|i| low[i].midpoint(high[i]));
        Self {
            centre: [0, 1, 2].map(|i| dot(middle, axes.map(|axis| axis[i]))),
            axes,
            halves: [0, 1, 2].map(|i| high[i] - middle[i]),
            size: 4.0 * (0..3).map(|i| low[i].abs().max(high[i].abs())).sum::<f64>(),
        }
    }

    /// Whether the points in the two boxes are surely parted by a plane.
    #[inline]
    pub fn surely_misses(&self, other: &Self) -> bool {
        let slack = (self.size + other.size) * (SLACK / 4.0) + TINY;
        let (ours, theirs, apart) = (self.halves, other.halves, minus(other.centre, self.centre));
        // The other box's axes and centre, in this box's frame.
        let turn = self.axes.map(|axis| other.axes.map(|other| dot(axis, other)));
        let (spread, offset) =
            (turn.map(|row| row.map(f64::abs)), self.axes.map(|axis| dot(axis, apart)));
        let across_a_face = |i: usize| {
            let column = spread.map(|row| row[i]);
            (offset[i].abs() > ours[i] + dot(theirs, spread[i]) + slack)
                | (dot(other.axes[i], apart).abs() > theirs[i] + dot(ours, column) + slack)
        };
        let across_two_edges = |i: usize, j: usize| {
            let ([p, q], [r, s]) = ([(i + 1) % 3, (i + 2) % 3], [(j + 1) % 3, (j + 2) % 3]);
            let reach = (ours[p] * spread[q][j] + ours[q] * spread[p][j])
                + (theirs[r] * spread[i][s] + theirs[s] * spread[i][r]);
            (offset[q] * turn[p][j] - offset[p] * turn[q][j]).abs() > reach + slack
        };
        // Of the nine pairs of edges, only the two longest are worth a test.
        across_a_face(0) | across_a_face(1) | across_a_face(2) | across_two_edges(0, 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::shares::hard_float;

    #[test]
    fn boxes_that_share_one_corner_are_never_parted() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut parted = 0;
        for _ in 0..4000 {
            let (size, distance) = ([0, 0, -1060, 990][rng.usize(..4)], rng.i32(0..33));
            let shared = [(); 3].map(|()| hard_float(&mut rng, size + distance));
            let step = [(); 3].map(|()| hard_float(&mut rng, size));
            // Two slivers that lead away from each other, and a third beyond the second.
            let mut sliver = |from: f64, to: f64| {
                let at = |t: f64| [0, 1, 2].map(|i| shared[i] + t * step[i]);
                let corners =
                    [at(from), at(to), at(to).map(|x| x + hard_float(&mut rng, size - 9))];
                OrientedBox::around(corners.into_iter(), fitting_axes(corners.into_iter(), corners))
            };
            let (first, second, third) = (sliver(0.0, -1.0), sliver(0.0, 1.0), sliver(1.0, 2.0));
            assert!(!first.surely_misses(&second) && !third.surely_misses(&second));
            parted += usize::from(first.surely_misses(&third));
        }
        assert!(parted > 2500, "{parted}");
    }
}
