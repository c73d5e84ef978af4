//! The bounds on distances against exact numbers, and the work of a search.

use super::*;
use crate::number::shares::{exact, hard_float, share, worst_share};
use crate::number::{Dyadic, ROUNDOFF, Ring, Vec2};
use crate::util::threads::Threads;
use crate::{Affine, Angle, Circle, Curve, Ellipse, Segment};
use std::cell::Cell;

#[test]
fn a_band_holds_whatever_rounds_to_a_corner() {
    let worst = worst_share("band", 2000, |rng| {
        let size = [0, 0, -1060, 1020][rng.usize(..4)];
        let [normal, corner] = [-1, size]
            .map(|exponent| Point::from([exponent; 2].map(|exponent| hard_float(rng, exponent))));
        let Band([low, high]) = Band::across(normal, &[corner]);
        let [x, y] = [corner.x, corner.y].map(|part| {
            Dyadic::halfway(part, if rng.bool() { part.next_up() } else { part.next_down() })
        });
        share(
            &(Vec2::of(normal).dot(&Vec2 { x, y }) - Dyadic::halfway(low, high)),
            &Dyadic::halfway(-low, high),
        )
    });
    assert!((0.25..0.6).contains(&worst));
}

#[test]
fn a_gap_is_rounded_down() {
    let worst = worst_share("gap", 500, |rng| {
        let [far, near] = [0, -9].map(|exponent| hard_float(rng, exponent).abs());
        let (gap, rounded) = (Band([far; 2]).gap(Band([near; 2])), exact(far - near));
        share(&rounded.minus(&Dyadic::difference(far, near)), &(rounded - exact(gap)))
    });
    assert!((0.45..=0.5).contains(&worst));
}

#[test]
fn a_normal_is_no_longer_than_one() {
    let worst = worst_share("normal", 2000, |rng| {
        let size = [0, 0, -950, 1023][rng.usize(..4)];
        let end = Point::new(hard_float(rng, size), hard_float(rng, size - 2));
        let normal = Vec2::<Dyadic>::of(normal(Point::ORIGIN, end));
        let allowed = exact(16.0 * ROUNDOFF);
        share(&(normal.dot(&normal) - 1.into() + allowed.clone()), &allowed)
    });
    assert!((0.15..0.65).contains(&worst));
}

#[test]
fn no_gauge_finds_a_gap_between_curves_that_touch() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let size = [0, 0, -900, 900][rng.usize(..4)];
        let exponents = [0, 0, 0, 0, 9, 9].map(|most| size + rng.i32(-3..=most));
        let map = Affine::new(exponents.map(|exponent| hard_float(&mut rng, exponent))).unwrap();
        // All of these hold the point (1, 0), and so their images meet too.
        let touching: [Curve; 6] = [
            Circle::new([0.0, 0.0], 1.0).unwrap().into(),
            Circle::new([0.25, 0.0], 0.75).unwrap().into(),
            Circle::new([3.0, 0.0], 2.0).unwrap().into(),
            Ellipse::from_radii([0.0, 0.0], [1.0, 0.3], Angle::ZERO).unwrap().into(),
            Segment::new([1.0, -1.0], [1.0, 2.0]).unwrap().into(),
            Segment::new([1.0, 0.0], [1.0, 0.0]).unwrap().into(),
        ];
        let pieces = Pieces::within(&touching.map(|it| it.transformed(&map)), &Threads::new(1));
        let hulls = || pieces.legs_among(0..pieces.len()).map(|leg| Hull::of_leg(&pieces, leg));
        assert!(hulls().all(|ours| hulls().all(|theirs| ours.gap(&theirs) <= 0.0)), "{map:?}");
    }
}

#[test]
fn concentric_curves_and_long_diagonals_open_few_nodes() {
    let turn = |degrees: i32| Angle::degrees(degrees.into()).unwrap();
    let circle = |size| Circle::new([10.1, 20.2], size).unwrap();
    let kinds: [&dyn Fn(i32, f64) -> Curve; 4] = [
        &|_, size| circle(size).into(),
        &|i, size| circle(size).arc(turn(i * 77), turn(i * 77 + 30 + i % 200)).unwrap().into(),
        &|_, size| Ellipse::from_radii([10.1, 20.2], [size, size / 3.0], turn(34)).unwrap().into(),
        &|_, size| Segment::new([size, 0.0], [size + 500.0, 500.0]).unwrap().into(),
    ];
    for kind in kinds {
        let curves: Vec<_> = (0..2000).map(|i| kind(i, 1.0 + 0.1 * f64::from(i))).collect();
        let pieces = Pieces::within(&curves, &Threads::new(1));
        let (tree, work) = (LegTree::new(&pieces, 0..pieces.len()), Cell::new(0));
        for leg in tree.legs() {
            let count = |_| work.replace(work.get() + 1) == usize::MAX;
            tree.search(&Hull::of_leg(&pieces, leg), 1e-6, count, |other| {
                assert_eq!(other, leg);
                1e-6
            });
        }
        assert!((1..12).contains(&(work.get() / curves.len())), "{work:?}");
    }
}
