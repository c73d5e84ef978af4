//! Rounded results are valid, and have moved no more than they must.

use crate::figures::{Xy, features, polygon, rings, twice_area};
use crate::support::floats::{nudged, seeded};
use num_traits::Signed;
use proptest::prelude::*;
use toleft::overlay::{Features, How, Rows};
use toleft::region::{Operation, RegionError, Rounding};
use toleft::topology::{Check, Geometry, Grid, Rule, Tolerance};
use toleft::{Circle, Convex, Fill, Kind, Region, Segment};

pub fn findings(geometries: &[Geometry], rule: Rule) -> Vec<toleft::topology::Finding> {
    Check::features(geometries).rules(&[rule]).run().unwrap()
}

fn geometries(result: &Rows) -> Vec<Geometry> {
    result.rows().iter().map(|row| row.geometry().clone()).collect()
}

fn corners(geometries: &[Geometry]) -> Vec<Xy> {
    geometries.iter().flat_map(rings).flat_map(|(ring, _)| ring).collect()
}

fn assert_valid(geometries: &[Geometry]) {
    assert_eq!(findings(geometries, Rule::Valid), []);
    for (ring, is_shell) in geometries.iter().flat_map(rings) {
        assert_eq!(twice_area(&ring).is_positive(), is_shell);
    }
}

/// No two overlap, and none has a vertex inside an edge of another.
fn assert_coverage(geometries: &[Geometry]) {
    assert_valid(geometries);
    let mut sides = Vec::new();
    for (ring, _) in geometries.iter().flat_map(rings) {
        let ordered =
            |side: &[Xy]| if side[0] < side[1] { [side[0], side[1]] } else { [side[1], side[0]] };
        sides.extend(ring.windows(2).map(ordered));
    }
    sides.sort_by(|a, b| a.partial_cmp(b).unwrap());
    sides.dedup();
    let sides: Vec<_> = sides.iter().map(|&[from, to]| Segment::new(from, to).unwrap()).collect();
    let found = toleft::intersections(&sides);
    assert!(found.overlaps().len() == 0 && found.points().all(|row| row.kind() == Kind::End));
    let regions: Vec<_> = geometries.iter().map(|each| Region::try_from(each).unwrap()).collect();
    assert!(
        Region::combine(Operation::Xor, &regions) == Region::combine(Operation::Union, &regions)
    );
}

/// Every vertex of the result is within its stated drift of the input, and that is a few ulps.
fn assert_close(input: &[Geometry], result: &Rows) {
    let largest =
        corners(input).as_flattened().iter().fold(0.0, |most, value| value.abs().max(most));
    let drift = result.mending().drift();
    assert!(drift <= 64.0 * (largest - largest.next_down()), "{drift}");
    let sides = input.iter().flat_map(rings).flat_map(|(ring, _)| {
        ring.windows(2).map(|side| Segment::new(side[0], side[1]).unwrap()).collect::<Vec<_>>()
    });
    let sides: Vec<_> = sides.collect();
    for corner in corners(&geometries(result)).into_iter().step_by(7) {
        assert!(sides.iter().any(|side| side.signed_distance(corner) <= drift), "{corner:?}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_faces_of_any_rings_are_a_valid_coverage(input in features(3)) {
        let result = Features::new(&input).polygonize().unwrap();
        assert_coverage(&geometries(&result));
        assert_close(&input, &result);
    }

    #[test]
    fn overlapping_rows_are_valid(input in features(4)) {
        let result = Features::new(&input[..2]).overlay(&input[2..], How::Union).unwrap();
        assert_valid(&geometries(&result));
        assert_close(&input, &result);
    }

    #[test]
    fn rounding_a_valid_result_again_changes_nothing(input in features(2)) {
        let once = geometries(&Features::new(&input).dissolve().unwrap());
        let twice = Features::new(&once).repair().unwrap();
        prop_assert_eq!((twice.mending().places(), twice.mending().drift()), (0, 0.0));
        let sorted = |geometries: &[Geometry]| {
            let mut bits: Vec<_> = corners(geometries).iter().map(|point| point.map(f64::to_bits)).collect();
            bits.sort_unstable();
            bits.dedup();
            bits
        };
        prop_assert_eq!(sorted(&geometries(&twice)), sorted(&once));
    }
}

/// Thin wedges whose sides all but pass through one point, which no float is.
fn wedges(rng: &mut fastrand::Rng, count: usize) -> Vec<Geometry> {
    let mut wedge = || {
        let [x, y] = [rng.f64() - 0.5, rng.f64() - 0.5];
        let tip = |way: f64, ulps: i32| [nudged(1.0 / 3.0 + way * x, ulps), 0.7 + way * y];
        polygon(&[&[tip(1.0, 0), tip(-1.0, rng.i32(-3..=3)), [rng.f64(), rng.f64()]]])
    };
    (0..count).map(|_| wedge()).collect()
}

#[test]
fn a_knot_of_near_misses_is_mended_and_the_rest_keeps_its_bits() {
    let mut rng = fastrand::Rng::with_seed(3);
    for count in [3, 5, 8, 12, 16] {
        let input = wedges(&mut rng, count);
        let result = Features::new(&input).polygonize().unwrap();
        assert_coverage(&geometries(&result));
        assert_close(&input, &result);
        assert!(result.mending().places() > 0 && result.mending().fallback().is_none());
        let kept = corners(&geometries(&result));
        assert!(corners(&input).iter().all(|corner| kept.contains(corner)));
    }
}

#[test]
fn on_a_grid_every_vertex_is_a_node() {
    let mut rng = fastrand::Rng::with_seed(4);
    for count in 2..9 {
        let input = wedges(&mut rng, count);
        let result =
            Features::new(&input).grid(Grid::ratio(1.0, 32.0).unwrap()).polygonize().unwrap();
        assert_coverage(&geometries(&result));
        let corners = corners(&geometries(&result));
        assert!(
            !corners.is_empty()
                && corners.as_flattened().iter().all(|value| (32.0 * value).fract() == 0.0)
        );
    }
}

#[test]
fn flattened_tangent_discs_are_valid_and_share_their_chords() {
    let disc =
        |x, radius| Region::new(&Circle::new([x, 0.1], radius).unwrap(), Fill::NonZero).unwrap();
    let (large, small) = (disc(0.0, 3.0), disc(1.0, 2.0));
    let regions = [&large - &small, small];
    let rounded = Rounding::of(&regions).flatten(Tolerance::new(0.01).unwrap()).run().unwrap();
    assert_coverage(rounded.geometries());

    let on_grid = Rounding::of(&regions).grid(Grid::decimal(2).unwrap()).run();
    assert_eq!(on_grid.unwrap_err(), RegionError::Curved);
    let too_fine = Rounding::of(&regions).flatten(Tolerance::new(1e-300).unwrap()).run();
    assert_eq!(too_fine.unwrap_err(), RegionError::TooManyChords);
}
