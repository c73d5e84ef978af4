//! Where two arcs, ellipses or segments meet, with no code of the library.
//!
//! One curve is given a rational parameter, and put into the equation of the other. Each root of that
//! polynomial is a point, and its multiplicity tells whether the curves cross. Points of the plane
//! are complex numbers here.

use crate::polynomial::{Polynomial, Root};
use crate::support::floats::{exact, nudge, nudged, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use toleft::{Curve, Ellipse, Kind, Path, Point, Search};

type Xy = [f64; 2];
type Complex = [Polynomial; 2];

#[derive(Clone, Copy, Debug)]
enum Figure {
    /// With no bulge, it is a segment.
    Arc {
        from: Xy,
        to: Xy,
        bulge: f64,
    },
    Ellipse {
        centre: Xy,
        axis: Xy,
        ratio: f64,
    },
}

/// The point `place / weight` for each t at which `range` is not negative. The weight is positive there.
struct Parametric {
    place: Complex,
    weight: Polynomial,
    range: Polynomial,
}

fn constant(point: Xy) -> Complex {
    point.map(|value| Polynomial::of(&[value]))
}

fn times([a, b]: &Complex, [c, d]: &Complex) -> Complex {
    [&(a * c) - &(b * d), &(a * d) + &(b * c)]
}

fn scaled(z: &Complex, factor: &Polynomial) -> Complex {
    [&z[0] * factor, &z[1] * factor]
}

fn plus(z: &Complex, w: &Complex) -> Complex {
    [&z[0] + &w[0], &z[1] + &w[1]]
}

fn minus(z: &Complex, w: &Complex) -> Complex {
    [&z[0] - &w[0], &z[1] - &w[1]]
}

fn conjugate([a, b]: &Complex) -> Complex {
    [a.clone(), &Polynomial::of(&[]) - b]
}

fn norm(z: &Complex) -> Polynomial {
    &(&z[0] * &z[0]) + &(&z[1] * &z[1])
}

/// By the inscribed angle, (z - from) / (to - z) is a positive multiple of this for each z on an arc.
fn view_of_chord(bulge: f64) -> Complex {
    times(&constant([1.0, -bulge]), &constant([1.0, -bulge]))
}

impl Figure {
    fn curve(self) -> Option<Curve> {
        Some(match self {
            Self::Arc { from, to, .. } if from == to => return None,
            Self::Arc { from, to, bulge } => Path::new(from).ok()?.bulge_to(to, bulge).ok()?.into(),
            Self::Ellipse { centre, axis, ratio } => {
                Ellipse::from_axis(centre, axis, ratio).ok()?.into()
            }
        })
    }

    /// An ellipse is two halves, which share their ends.
    fn parametrics(self) -> Vec<Parametric> {
        let of = Polynomial::of;
        match self {
            Self::Arc { from, to, bulge } => {
                let (near, far) =
                    ([of(&[1.0, -1.0]), of(&[])], scaled(&view_of_chord(bulge), &of(&[0.0, 1.0])));
                let (over, under) = (
                    plus(&times(&constant(from), &near), &times(&constant(to), &far)),
                    plus(&near, &far),
                );
                let (place, range) = (times(&over, &conjugate(&under)), of(&[0.0, 1.0, -1.0]));
                vec![Parametric { place, weight: norm(&under), range }]
            }
            Self::Ellipse { centre, axis, ratio } => [1.0, -1.0]
                .map(|half| {
                    let (weight, unit) =
                        (of(&[1.0, 0.0, 1.0]), [of(&[half, 0.0, -half]), of(&[0.0, 2.0 * ratio])]);
                    let place =
                        plus(&scaled(&constant(centre), &weight), &times(&constant(axis), &unit));
                    Parametric { place, weight, range: of(&[1.0, 0.0, -1.0]) }
                })
                .into(),
        }
    }

    /// What is zero on the supporting curve, and what is then positive in the interior and zero at an end.
    fn equations(self, Parametric { place, weight, .. }: &Parametric) -> [Polynomial; 2] {
        let beyond = |origin| minus(place, &scaled(&constant(origin), weight));
        match self {
            Self::Arc { from, to, bulge } => {
                let view =
                    times(&beyond(from), &conjugate(&times(&beyond(to), &view_of_chord(bulge))));
                let [along, across] = view;
                [across, &Polynomial::of(&[]) - &along]
            }
            Self::Ellipse { centre, axis, ratio } => {
                let ([u, v], ratio) =
                    (times(&beyond(centre), &conjugate(&constant(axis))), Polynomial::of(&[ratio]));
                let radius = &(&norm(&constant(axis)) * weight) * &ratio;
                [&norm(&[&u * &ratio, v]) - &(&radius * &radius), Polynomial::of(&[1.0])]
            }
        }
    }
}

/// Whether no float is nearer to a coordinate of the root's point than that of `point`.
fn rounds_to(root: &Root<'_>, curve: &Parametric, point: Point) -> bool {
    curve.place.iter().zip([point.x, point.y]).all(|(coordinate, value)| {
        [(value.next_down(), -1), (value.next_up(), 1)].into_iter().all(|(neighbour, side)| {
            let halfway = Polynomial::new([(exact(value) + exact(neighbour)) / exact(2.0)]);
            root.sign_of(&(coordinate - &(&halfway * &curve.weight))) != side
        })
    })
}

/// Takes each true point out of `rows`. It gives `None` if the two are on one supporting curve.
fn take_true_points(a: Figure, b: Figure, rows: &mut Vec<(Point, Kind)>) -> Option<()> {
    for (half, curve) in a.parametrics().iter().enumerate() {
        let [equation, interior] = b.equations(curve);
        (!equation.is_zero()).then_some(())?;
        for root in equation.roots() {
            let ours = match (a, root.sign_of(&curve.range)) {
                (Figure::Ellipse { .. }, 0) => [1, -1][half],
                (_, sign) => sign,
            };
            let kind = match [ours, root.sign_of(&interior)] {
                [-1, _] | [_, -1] => continue,
                [0, 0] => Kind::End,
                [0, _] | [_, 0] => Kind::Touch,
                _ if root.multiplicity() % 2 == 1 => Kind::Cross,
                _ => Kind::Tangent,
            };
            let row = rows.iter().position(|row| row.1 == kind && rounds_to(&root, curve, row.0));
            rows.swap_remove(row.unwrap_or_else(|| panic!("{rows:?} lacks a {kind:?}")));
        }
    }
    Some(())
}

/// On a small lattice, where tangents and shared ends are common, or an ulp from it.
fn figure() -> impl Strategy<Value = Figure> {
    let place = |(step, ulps)| nudged(f64::from(step), ulps);
    let point = [(1..=4, nudge()).prop_map(place), (1..=4, nudge()).prop_map(place)];
    let bulge = select(vec![0.0, 1.0, -1.0, 0.5, 2.0, 0.1]);
    let axis = [(-2..=2).prop_map(f64::from), (0..=2).prop_map(f64::from)];
    prop_oneof![
        (point.clone(), point.clone(), bulge).prop_map(|(from, to, bulge)| Figure::Arc {
            from,
            to,
            bulge
        }),
        (point, axis, select(vec![1.0, 1.0, 0.5, 2.0]))
            .prop_map(|(centre, axis, ratio)| Figure::Ellipse { centre, axis, ratio }),
    ]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn two_curves_meet_at_the_roots_of_a_polynomial(a in figure(), b in figure()) {
        let (Some(first), Some(second)) = (a.curve(), b.curve()) else { return Ok(()) };
        let curves = [first, second];
        let rows = |strategy| {
            let found = Search::within(&curves).strategy(strategy).run().unwrap();
            found.points().map(|row| (row.point(), row.kind())).collect::<Vec<_>>()
        };
        let mut swept = rows(toleft::Strategy::Sweep);
        prop_assert_eq!(&swept, &rows(toleft::Strategy::Index));
        if take_true_points(a, b, &mut swept).is_some() {
            prop_assert_eq!(swept, []);
        }
    }
}
