//! Areas as plain numbers, and which points they hold by rational arithmetic that shares no code
//! with the library.

use crate::support::floats::{exact, frame, nudge};
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use toleft::topology::Geometry;
use toleft::{Curve, Ellipse, Fill, Path, Region};

pub type Xy = [f64; 2];

#[derive(Clone, Debug)]
pub enum Figure {
    /// Each corner has the bulge of the leg that leaves it.
    Ring(Vec<(Xy, f64)>, Fill),
    Ellipse {
        centre: Xy,
        axis: Xy,
        ratio: f64,
    },
}

type Vector = [BigRational; 2];

fn between(from: Xy, to: Xy) -> Vector {
    [0, 1].map(|axis| exact(to[axis]) - exact(from[axis]))
}

fn cross(u: &Vector, v: &Vector) -> BigRational {
    &u[0] * &v[1] - &u[1] * &v[0]
}

fn dot(u: &Vector, v: &Vector) -> BigRational {
    &u[0] * &v[0] + &u[1] * &v[1]
}

/// Twice the signed area of a closed ring.
pub fn twice_area(ring: &[Xy]) -> BigRational {
    ring.windows(2).map(|side| cross(&side[0].map(exact), &side[1].map(exact))).sum()
}

/// What a leg adds to the winding number about `point`; `None` if the point is on the leg or its chord.
fn winding(from: Xy, to: Xy, bulge: f64, point: Xy) -> Option<i32> {
    let (u, v) = (between(point, from), between(point, to));
    let (turn, spread) = (cross(&u, &v), dot(&u, &v));
    if turn.is_zero() && !spread.is_positive() {
        return None;
    }
    let chord = match (from[1] <= point[1], to[1] <= point[1]) {
        (true, false) => i32::from(turn.is_positive()),
        (false, true) => -i32::from(turn.is_negative()),
        _ => 0,
    };
    // An arc adds the points between itself and its chord, from which the chord looks wider than it
    // does from the arc. By the inscribed angle, that is where this is negative.
    let bulge = exact(bulge);
    if !(&turn * &bulge).is_negative() {
        return Some(chord);
    }
    let excess = exact(2.0) * bulge.abs() * spread + (exact(1.0) - &bulge * &bulge) * turn.abs();
    let lens = if bulge.is_positive() { 1 } else { -1 };
    (!excess.is_zero()).then(|| chord + lens * i32::from(excess.is_negative()))
}

impl Figure {
    /// Whether the point is inside; `None` if it is on a curve, where that does not settle it.
    pub fn holds(&self, point: Xy) -> Option<bool> {
        match *self {
            Self::Ring(ref corners, fill) => {
                let legs = corners.iter().zip(corners.iter().cycle().skip(1));
                let total: i32 = legs
                    .map(|(&(from, bulge), &(to, _))| winding(from, to, bulge, point))
                    .sum::<Option<_>>()?;
                Some(match fill {
                    Fill::EvenOdd => total % 2 != 0,
                    Fill::NonZero => total != 0,
                    Fill::Positive => total > 0,
                    Fill::Negative => total < 0,
                    other => unreachable!("no figure has the rule {other:?}"),
                })
            }
            Self::Ellipse { centre, axis, ratio } => {
                let (offset, axis) = (between(centre, point), axis.map(exact));
                let [along, across] = [dot(&offset, &axis), cross(&axis, &offset) / exact(ratio)];
                let excess = &along * &along + &across * &across - dot(&axis, &axis).pow(2);
                (!excess.is_zero()).then(|| excess.is_negative())
            }
        }
    }

    pub fn with_fill(self, fill: Fill) -> Self {
        if let Self::Ring(corners, _) = self { Self::Ring(corners, fill) } else { self }
    }

    /// `None` if the numbers make no shape, or one that leaves the range of floats.
    pub fn region(&self) -> Option<Region> {
        let fill = if let Self::Ring(_, fill) = *self { fill } else { Fill::NonZero };
        Region::new(&self.curve()?, fill).ok()
    }

    /// `None` if the numbers make no shape.
    pub fn curve(&self) -> Option<Curve> {
        match *self {
            Self::Ring(ref corners, _) => {
                let mut legs = corners.iter().zip(corners.iter().cycle().skip(1));
                let start = Path::new(corners[0].0).ok()?;
                let path = legs.try_fold(start, |path, (from, to)| path.bulge_to(to.0, from.1));
                path.ok().map(Curve::from)
            }
            Self::Ellipse { centre, axis, ratio } => {
                Ellipse::from_axis(centre, axis, ratio).ok().map(Curve::from)
            }
        }
    }
}

/// A way to draw points of a small lattice, in some frame, some of them nudged by ulps.
pub fn lattice() -> impl Strategy<Value = BoxedStrategy<Xy>> {
    (frame(), 1..5_i32, any::<bool>()).prop_map(|(frame, reach, is_exact)| {
        let coordinate = (-reach..=reach, nudge())
            .prop_map(move |(step, ulps)| frame.place(step, if is_exact { 0 } else { ulps }));
        [coordinate.clone(), coordinate].boxed()
    })
}

/// Three figures on one lattice, and points of it to probe them with. Half of the scenes are straight.
pub fn figures() -> impl Strategy<Value = ([Figure; 3], Vec<Xy>)> {
    (lattice(), any::<bool>()).prop_flat_map(|(point, is_curved)| {
        let bulges = if is_curved { vec![0.0, 0.0, 1.0, -1.0, 0.5, 2.0] } else { vec![0.0] };
        let fill = select(vec![Fill::EvenOdd, Fill::NonZero, Fill::Positive, Fill::Negative]);
        let corners = vec((point.clone(), select(bulges)), if is_curved { 2..4 } else { 3..7 });
        let ring = (corners, fill).prop_map(|(corners, fill)| Figure::Ring(corners, fill));
        let ellipse = (point.clone(), point.clone(), select(vec![1.0, 1.0, 0.5, 2.0])).prop_map(
            |(centre, tip, ratio)| Figure::Ellipse {
                centre,
                axis: [tip[0] - centre[0], tip[1] - centre[1]],
                ratio,
            },
        );
        let figure = if is_curved { prop_oneof![ring, ellipse].boxed() } else { ring.boxed() };
        (proptest::array::uniform3(figure), vec(point, 6))
    })
}

pub fn polygon(rings: &[&[Xy]]) -> Geometry {
    let closed = |ring: &&[Xy]| ring.iter().chain(ring.first()).copied().collect();
    Geometry::Polygons(vec![rings.iter().map(closed).collect()])
}

pub fn square([x, y]: Xy, side: f64) -> [Xy; 4] {
    [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]
}

/// Features of one or two polygons with up to two holes, on one lattice. Most are invalid.
pub fn features(count: usize) -> impl Strategy<Value = Vec<Geometry>> {
    lattice().prop_flat_map(move |point| {
        let ring =
            vec(point, 3..5).prop_map(|ring| ring.iter().chain(&ring[..1]).copied().collect());
        let polygon = prop_oneof![3 => vec(ring.clone(), 1), 1 => vec(ring, 2..4)];
        let polygons = prop_oneof![3 => vec(polygon.clone(), 1), 1 => vec(polygon, 2)];
        vec(polygons.prop_map(Geometry::Polygons), count)
    })
}

/// The rings of straight polygons, each with whether it is a shell.
pub fn rings(geometry: &Geometry) -> Vec<(Vec<Xy>, bool)> {
    let Geometry::Polygons(polygons) = geometry else { panic!("{geometry:?} is no area") };
    let rings = polygons.iter().flat_map(|rings| rings.iter().enumerate());
    let corners = |ring: &toleft::topology::Chain| {
        ring.points().expect("it is straight").iter().map(|&point| point.into()).collect()
    };
    rings.map(|(index, ring)| (corners(ring), index == 0)).collect()
}
