//! What only the inside can see: how many predicates are called, and the bound of the quick filter.

use super::predicates::estimate_incircle;
use super::{Delaunay, Input};
use crate::number::shares::{exact, hard_float, share, worst_share};
use crate::number::{Dyadic, Rung};
use crate::point::Point;
use crate::predicates::formulas::incircle;

/// The decisions of each rung, for each site.
fn decisions(input: &Input) -> [f64; 3] {
    Rung::take_counts();
    assert!(!Delaunay::of(input).threads(1).run().unwrap().triangles().is_empty());
    Rung::take_counts().map(|count| count as f64 / input.site_count() as f64)
}

/// From 2^10 to 2^14, n log n grows by 1.4 a site, and n^1.5 by 4. The shuffled order of constraints
/// moves a count by a fifth either way.
fn assert_n_log_n(make: impl Fn(u32) -> Input) {
    let [few, many] = [10, 14].map(|bits| decisions(&make(1 << bits)).iter().sum::<f64>());
    assert!(few > 1.0 && many < 2.5 * few && many < 8.0 * 14.0, "{few} and then {many} a site");
}

fn points(count: u32, point: impl FnMut(f64) -> [f64; 2]) -> Input {
    Input::new().add_points((0..count).map(f64::from).map(point)).clone()
}

fn grid(count: u32) -> Input {
    let side = f64::from(count.isqrt());
    points(count, |i| [0.1 * (i % side), 0.1 * (i / side).floor()])
}

#[test]
fn a_grid_takes_n_log_n_predicates() {
    assert_n_log_n(grid);
}

#[test]
fn the_ties_of_a_grid_are_settled_in_floats() {
    let [float, wide, big] = decisions(&grid(1 << 12));
    assert!(wide < 0.02 * float && big == 0.0, "{float} {wide} {big}");
}

#[test]
fn a_circle_takes_n_log_n_predicates() {
    let turn = |n: u32| std::f64::consts::TAU / f64::from(n);
    assert_n_log_n(|n| points(n, |i| libm::sincos(i * turn(n)).into()));
}

#[test]
fn two_skew_lines_take_n_log_n_predicates() {
    let on_lines =
        |n: f64, i: f64| if i % 2.0 == 0.0 { [i, 0.3 * i] } else { [n - 0.2 * i, n + i] };
    assert_n_log_n(|n| points(n, |i| on_lines(n.into(), i)));
}

#[test]
fn points_of_all_sizes_take_n_log_n_predicates() {
    let mut rng = fastrand::Rng::with_seed(1);
    let sites: Vec<_> =
        (0..1 << 14).map(|_| [0; 2].map(|_| libm::scalbn(rng.f64(), rng.i32(-60..60)))).collect();
    assert_n_log_n(|n| points(n, |i| sites[i as usize]));
}

/// Each tooth crosses the edges of a whole row of points, unless its neighbours are in place.
#[test]
fn a_comb_of_long_constraints_takes_n_log_n_predicates() {
    assert_n_log_n(|n| {
        let (mut input, length) = (Input::new(), f64::from(n));
        for i in (0..n / 4).map(f64::from) {
            input.add_line([[-length, i / length], [length, i / length]]);
            input.add_points([[4.0 * i - length / 2.0, -1.0], [4.0 * i - length / 2.0, 1.0]]);
        }
        input
    });
}

/// The polygon on each side of the one constraint has half of the points as its corners.
#[test]
fn a_constraint_between_two_rows_takes_n_log_n_predicates() {
    assert_n_log_n(|n| {
        let mut input = points(n, |i| [i, i % 2.0 - 0.5]);
        input.add_line([[-9.0, 0.0], [f64::from(n) + 9.0, 0.0]]);
        input
    });
}

#[test]
fn spokes_from_one_hub_take_n_log_n_predicates() {
    assert_n_log_n(|n| {
        let mut input = Input::new();
        for i in (0..n / 2).map(f64::from) {
            input.add_line([[0.0, 0.0], [i, f64::from(n)]]);
        }
        input
    });
}

#[test]
fn the_quick_filter_bounds_its_error() {
    let worst = worst_share("quick incircle", 3000, |rng| {
        let size = [0, 0, 0, -235, -270, -530, 250][rng.usize(..7)];
        let points = [0; 4].map(|_| Point::new(hard_float(rng, size), hard_float(rng, size - 1)));
        let (value, bound) = estimate_incircle(points);
        share(&(exact(value) - incircle::<Dyadic>(points)), &exact(bound))
    });
    assert!((0.02..1.0).contains(&worst), "{worst}");
}
