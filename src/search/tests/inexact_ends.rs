//! Segments whose ends are not floats: their answers against those of exact rationals, and their
//! work against that of plain segments.

use crate::number::{Rung, Vec3};
use crate::planar::Path;
use crate::support::floats::seeded;
use crate::support::scenes::Answer;
use crate::support::workloads::short;
use crate::{Affine, Angle, Curve, ExactPoint, Polyline, Search, Segment, Strategy};
use proptest::collection::vec;
use proptest::prelude::{any, prop_assert_eq, proptest};

fn maps() -> [Affine; 6] {
    let floats = |coefficients| Affine::new(coefficients).unwrap();
    [
        floats([0.6, 0.8, -0.8, 0.6, 0.3, 0.1]),
        floats([1.0, 0.0, 0.0, 1.0, 0.1, 0.1]),
        floats([-1.0, 0.0, 0.0, 1.0, 100.5, 5_400_000.25]),
        Affine::rotation(Angle::degrees(31.0).unwrap())
            .then(&floats([3.0, 0.0, 0.0, 3.0, 1e3, 2e3])),
        floats([3e-200, 1e-200, 0.0, 7e-200, 0.0, 1e-215]),
        floats([1e160, 0.0, 3e159, -1e160, 1.0, 0.0]),
    ]
}

/// The decisions of each rung, for each piece and point.
fn decisions(search: Search<'_>) -> [f64; 3] {
    Rung::take_counts();
    let found = search.threads(1).finish();
    let size = found.statistics().pieces as usize + found.points().len();
    Rung::take_counts().map(|count| count as f64 / size as f64)
}

fn assert_as_cheap_as_plain(search: Search<'_>, plain: &[Segment]) {
    let [ours, theirs] = [search, Search::within(plain)].map(decisions);
    assert!(
        ours[0] < 2.0 * theirs[0] && ours[1] < 1.1 * theirs[1] && ours[2] < 1e-3,
        "{ours:?} and {theirs:?}"
    );
}

#[test]
fn moved_segments_take_the_decisions_of_plain_ones() {
    let segments = short(5000);
    for map in &maps()[..4] {
        let moved: Vec<_> = segments.iter().map(|&it| Curve::from(it).transformed(map)).collect();
        assert_as_cheap_as_plain(Search::within(&moved), &segments);
    }
}

#[test]
fn the_joints_of_a_moved_polyline_need_no_higher_rung() {
    let zigzag = Polyline::new((0..2000).map(|i| [f64::from(i), f64::from(i % 2)])).unwrap();
    let moved = [Curve::from(zigzag).transformed(&maps()[0])];
    assert_eq!(decisions(Search::within(&moved))[1..], [0.0; 2]);
}

proptest! {
    #![proptest_config(seeded(150))]

    /// A small grid is full of shared ends, overlaps and concurrent lines, and so is its image.
    #[test]
    fn lazy_images_meet_as_exact_rationals_do(chains in vec((vec([0..5_i8, 0..5], 2..5), any::<bool>()), 1..10), map in 0..6_usize) {
        // Two equal maps that are not one object hide from the shortcuts that they are equal.
        let maps = [maps()[map].clone(), maps()[map].inverse().inverse()];
        let (mut lazy, mut exact) = (Vec::new(), Vec::new());
        for (points, second) in chains {
            let (map, points) = (&maps[usize::from(second)], points.iter().map(|point| point.map(f64::from)));
            lazy.push(Curve::from(Polyline::new(points.clone()).unwrap()).transformed(map));
            let mut images = points.map(|[x, y]| ExactPoint::rational(map.0.apply(&Vec3::of(x, y, 1.0))));
            exact.push(Path::through(images.next().unwrap(), images));
        }
        let expected = Answer::of(&Search::within(&exact).strategy(Strategy::Sweep).finish());
        for strategy in [Strategy::Brute, Strategy::Sweep, Strategy::Index] {
            prop_assert_eq!(&Answer::of(&Search::within(&lazy).strategy(strategy).finish()), &expected);
        }
    }
}
