//! Rows that are rounded directly are those that drafting and mending give.

use super::{Measured, Precision, direct};
use crate::planar::Geometry;
use crate::region::label::{Input, Labelled, Reading};
use crate::region::trace::Tracer;
use crate::search::Controls;
use crate::support::floats::nudged;

/// The area of a row, its number of rings, and its sides in any order.
fn summary(row: &Measured) -> (f64, usize, Vec<[[u64; 2]; 2]>) {
    let (mut rings, mut sides) = (0, Vec::new());
    row.geometry.iter().for_each(|geometry| {
        geometry.visit_raw_points(&mut |ring| {
            rings += 1;
            sides.extend(ring.windows(2).map(|side| [side[0].bits(), side[1].bits()]));
        })
    });
    sides.sort_unstable();
    (row.area, rings, sides)
}

/// Whether the rows are rounded directly. Either each face is a row, or each operand and their xor.
fn is_direct(rings: &[Vec<[f64; 2]>], by_face: bool) -> bool {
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
        areas
            .extend(labelled.faces_by_operand(rings.len() / 2, |_| true).iter().map(<[_]>::to_vec));
    }
    let mut tracer = Tracer::new(&labelled.arrangement);
    let rows: Vec<_> = areas.iter().map(|faces| tracer.add_area(faces)).collect();
    let (traced, graph) = (tracer.finish(), labelled.into_geometry());
    let Some((ours, mending)) = direct::round(&graph, &traced, &rows, &controls.runner) else {
        return false;
    };
    let plain = Precision::default().draft_and_mend(graph, traced, &rows, controls).unwrap();
    let summaries = |rows: &[Vec<Measured>]| rows.iter().flatten().map(summary).collect::<Vec<_>>();
    assert_eq!((summaries(&ours), mending), (summaries(&plain.0), plain.1), "{rings:?}");
    true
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
    for case in 0..60 {
        let origin = [0.0, 5e6][case % 2];
        let rings = random_rings(&mut rng, 12, |rng| origin + 100.0 * rng.f64());
        assert!(is_direct(&rings, case % 3 == 0), "{rings:?}");
    }
}

#[test]
fn near_misses_are_rounded_directly_only_if_mending_would_change_nothing() {
    let mut rng = fastrand::Rng::with_seed(2);
    let on_a_lattice = |rng: &mut fastrand::Rng| {
        nudged(f64::from(rng.u8(3..8)) / 3.0, if rng.u8(..4) == 0 { rng.i32(-2..=2) } else { 0 })
    };
    let within_ulps = |rng: &mut fastrand::Rng| nudged(1.0, rng.i32(0..400));
    let mut direct = 0;
    for case in 0..3000 {
        let value = if case % 4 < 2 { on_a_lattice } else { within_ulps };
        direct += usize::from(is_direct(&random_rings(&mut rng, 3, value), case % 2 == 0));
    }
    assert!((300..2700).contains(&direct), "{direct}");
}
