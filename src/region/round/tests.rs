//! Rows that are rounded directly are those that drafting and mending give.

use super::{Measured, Precision, direct, local};
use crate::planar::Geometry;
use crate::region::label::{Input, Labelled, Reading};
use crate::region::trace::Tracer;
use crate::search::Controls;
use crate::support::floats::nudged;

/// The area of each row, its number of rings, and its sides in any order.
fn summary(rows: &[Measured]) -> Vec<impl PartialEq + std::fmt::Debug> {
    let rings = |row: &Measured| match &row.geometry {
        Some(Geometry::Polygons(polygons)) => polygons.iter().map(Vec::len).sum(),
        _ => 0,
    };
    rows.iter().map(|row| (row.area, rings(row), local::sides(row))).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Direct,
    Local,
    Whole,
}

/// How the rows are rounded. Either each face is a row, or some operands and the xor of all.
fn way_of(rings: &[Vec<[f64; 2]>], by_face: bool) -> Way {
    let mut input = Input::default();
    for (index, ring) in rings.iter().enumerate() {
        let polygon =
            Geometry::Polygons(vec![vec![ring.iter().chain(&ring[..1]).copied().collect()]]);
        assert!(input.add_feature(&polygon, [index; 2], Reading::Areas, None).is_ok());
    }
    let controls = &mut Controls::default();
    let labelled = Labelled::of(input, controls).unwrap();
    let mut areas: Vec<_> = labelled.select(|_| true).into_iter().map(|face| vec![face]).collect();
    if !by_face {
        areas = vec![labelled.select(|covering| covering.len() % 2 == 1)];
        areas.extend(labelled.faces_by_operand(rings.len() / 2).iter().map(<[_]>::to_vec));
    }
    let mut tracer = Tracer::new(&labelled.arrangement);
    let rows: Vec<_> = areas.iter().map(|faces| tracer.add_area(faces)).collect();
    let (traced, graph) = (tracer.finish(), labelled.into_geometry());
    let precision = Precision::default();
    let direct = direct::round(&graph, &traced, &rows, &controls.runner).unwrap();
    let (way, ours) = match direct.doubts.is_empty() {
        true => (Way::Direct, Some((direct.rows, direct.mending))),
        false => {
            (Way::Local, precision.mend_locally(direct, &graph, &traced, &rows, controls).unwrap())
        }
    };
    let Some((ours, mending)) = ours else { return Way::Whole };
    let drafts = precision.draft_rows(&graph, &traced, &rows, &controls.runner).unwrap();
    let (theirs, plain) = precision.finish_rows(drafts, controls).unwrap();
    assert_eq!((summary(&ours), mending.places), (summary(&theirs), plain.places), "{rings:?}");
    assert!(way == Way::Local || mending == plain);
    way
}

fn random_rings(
    rng: &mut fastrand::Rng,
    most: usize,
    value: impl Fn(&mut fastrand::Rng) -> f64,
) -> Vec<Vec<[f64; 2]>> {
    let count = rng.usize(1..=most);
    let mut ring = || (0..rng.usize(3..7)).map(|_| [value(rng), value(rng)]).collect();
    (0..count).map(|_| ring()).collect()
}

#[test]
fn ordinary_rows_are_never_arranged_again() {
    let mut rng = fastrand::Rng::with_seed(1);
    for case in 0..30 {
        let origin = [0.0, 5e6][case % 2];
        let rings = random_rings(&mut rng, 12, |rng| origin + 100.0 * rng.f64());
        assert_eq!(way_of(&rings, case % 3 == 0), Way::Direct, "{rings:?}");
    }
}

#[test]
fn near_misses_are_rounded_directly_only_if_mending_would_change_nothing() {
    let mut rng = fastrand::Rng::with_seed(2);
    let on_a_lattice = |rng: &mut fastrand::Rng| {
        nudged(f64::from(rng.u8(3..8)) / 3.0, if rng.u8(..4) == 0 { rng.i32(-2..=2) } else { 0 })
    };
    let within_ulps = |rng: &mut fastrand::Rng| nudged(1.0, rng.i32(0..200));
    let mut direct = 0;
    for case in 0..1500 {
        let value = if case % 4 < 2 { on_a_lattice } else { within_ulps };
        direct +=
            usize::from(way_of(&random_rings(&mut rng, 3, value), case % 2 == 0) == Way::Direct);
    }
    assert!((150..1350).contains(&direct), "{direct}");
}

/// Three wedges all but meet in a point, on a grid of squares that keeps every face small.
#[test]
fn a_near_miss_is_mended_among_its_neighbours_alone() {
    let mut rng = fastrand::Rng::with_seed(3);
    let square = |index: u8| {
        let [x, y] = [index % 14, index / 14].map(|cell| 16.0 + f64::from(cell));
        vec![[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]]
    };
    let mut local = 0;
    for _ in 0..40 {
        let mut wedge = || {
            let [x, y] = [(); 2].map(|()| 3.0 * rng.f64() - 1.5);
            let tip = |way: f64, ulps| [nudged(19.3 + way * x, ulps), 19.7 + way * y];
            vec![tip(1.0, 0), tip(-1.0, rng.i32(-3..=3)), [(); 2].map(|()| 18.0 + 3.0 * rng.f64())]
        };
        let rings: Vec<_> = (0..196).map(square).chain([wedge(), wedge(), wedge()]).collect();
        local += usize::from(way_of(&rings, true) == Way::Local);
    }
    assert!(local >= 10, "{local}");
}
