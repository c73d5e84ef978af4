//! Degenerate input that users bring every day: its answers, and the work that it takes.

use crate::number::Rung;
use crate::support::scenes::Answer;
use crate::{Affine, Angle, Circle, Curve, Ellipse, Path, Polyline, Search, Strategy};

fn grid(side: i32, cell: impl Fn(f64, f64) -> Curve) -> Vec<Curve> {
    (0..side * side).map(|i| cell(f64::from(i / side), f64::from(i % side))).collect()
}

/// The decisions in big integers for each curve.
fn big_decisions(curves: &[Curve]) -> f64 {
    Rung::take_counts();
    Search::within(curves).threads(1).finish();
    Rung::take_counts()[Rung::Big as usize] as f64 / curves.len() as f64
}

fn rounded_rectangle(x: f64, y: f64, bulge: f64) -> Curve {
    let corners = [[9, 0, 10, 1], [10, 5, 9, 6], [1, 6, 0, 5], [0, 1, 1, 0]];
    let path = corners.iter().try_fold(Path::new([x + 1.0, y]).unwrap(), |path, corner| {
        let [a, b, c, d] = corner.map(f64::from);
        path.line_to([x + a, y + b])?.bulge_to([x + c, y + d], bulge)
    });
    path.unwrap().into()
}

#[test]
fn fillets_that_meet_in_cusps_are_solved_only_where_they_cross() {
    let below = libm::tan(std::f64::consts::FRAC_PI_8).next_down();
    let tiles =
        |side, bulge| grid(side, |i, j| rounded_rectangle(10.0 * i + 5.0, 6.0 * j + 5.0, bulge));
    assert_eq!(big_decisions(&tiles(6, below)), 0.0);
    // A hair more, and each of the eight cusps crosses again beside its tip.
    let count = |bulge| Search::within(&tiles(2, bulge)).finish().points().len();
    assert_eq!((count(below), count(below.next_up().next_up().next_up())), (8, 16));
}

#[test]
fn equal_circles_that_cross_half_way_between_floats_need_no_big_integers() {
    let circles =
        grid(8, |i, j| Circle::new([0.7 + 2.54 * i, 0.3 + 2.54 * j], 1.3).unwrap().into());
    assert_eq!(big_decisions(&circles), 0.0);
}

#[test]
fn concentric_ellipses_need_no_big_integers() {
    let oval = |size: f64| Ellipse::from_axis([10.1, 20.2], [size, 0.3 * size], 0.6).unwrap();
    assert_eq!(big_decisions(&grid(15, |i, j| oval(1.0 + 1.5 * i + 0.1 * j).into())), 0.0);
}

#[test]
fn a_lattice_of_equal_ellipses_meets_as_its_circles_do() {
    let centre = |i: f64, j: f64| [i + j % 2.0 / 2.0, j * 0.75_f64.sqrt()];
    let circles = grid(5, |i, j| Circle::new(centre(i, j), 1.0).unwrap().into());
    let ellipses = grid(5, |i, j| {
        let [x, y] = centre(i, j);
        Ellipse::from_axis([2.0 * x, y], [2.0, 0.0], 0.5).unwrap().into()
    });
    let rows = |curves: &[Curve], stretch: f64| {
        let found = Search::within(curves).finish();
        Vec::from_iter(
            found.points().map(|row| (stretch * row.point().x, row.point().y, row.kind())),
        )
    };
    assert_eq!(rows(&circles, 2.0), rows(&ellipses, 1.0));
    assert!(big_decisions(&circles) < 6.0 && big_decisions(&ellipses) < 6.0);
}

#[test]
fn a_rotated_array_meets_as_an_upright_one_does_with_few_big_integers() {
    let turn = Affine::rotation(Angle::degrees(23.0).unwrap());
    let turn = turn.then(&Affine::translation([1000.0, 2000.0]).unwrap());
    // The last two have corners that are not floats even before the rotation.
    for (size, offset, most) in
        [(600.0, 0.0, 1.0), (1.0 + f64::EPSILON, 0.0, 5.0), (600.0, 0.1, 5.0)]
    {
        let ring = [[0.0, 0.0], [size, 0.0], [size, size], [0.0, size], [0.0, 0.0]];
        let tile = Curve::from(Polyline::new(ring).unwrap());
        let cell = |i: f64, j: f64| Affine::translation([size * i + offset, size * j]).unwrap();
        let upright = grid(6, |i, j| tile.transformed(&cell(i, j)));
        let turned = grid(6, |i, j| tile.transformed(&cell(i, j).then(&turn)));
        for strategy in [Strategy::Index, Strategy::Sweep] {
            let [ours, theirs] = [&turned, &upright].map(|curves| {
                let found = Search::within(curves).strategy(strategy).finish();
                let mut kinds: Vec<_> = found.points().map(|row| row.kind()).collect();
                kinds.sort_unstable();
                (kinds, found.overlaps().count())
            });
            assert_eq!(ours, theirs);
        }
        assert!(big_decisions(&turned) < most, "{size} {}", big_decisions(&turned));
    }
}

/// Random walks on a lattice, so that they touch, cross and overlap.
fn walks(seed: u64, count: usize, steps: usize) -> Vec<Polyline> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut walk = |_| {
        let mut at = [rng.i32(0..150), rng.i32(0..150)];
        let mut step = |_| {
            at = at.map(|coordinate| coordinate + rng.i32(-2..=2));
            at.map(f64::from)
        };
        Polyline::new((0..steps).map(&mut step)).unwrap()
    };
    (0..count).map(&mut walk).collect()
}

#[test]
fn layers_that_seldom_meet_are_mostly_passed_over() {
    let (rivers, borders) = (walks(1, 15, 100), walks(2, 15, 100));
    let expected =
        Answer::of(&Search::between(&rivers, &borders).strategy(Strategy::Brute).finish());
    assert!(expected.points.len() > 100);
    let handled = |strategy| {
        Rung::take_counts();
        let found = Search::between(&rivers, &borders).strategy(strategy).threads(1).finish();
        let decisions = Rung::take_counts().iter().sum::<u64>();
        assert_eq!(Answer::of(&found), expected);
        decisions
    };
    handled(Strategy::Index);
    let between = handled(Strategy::Sweep);
    Search::within(&[rivers, borders].concat()).strategy(Strategy::Sweep).threads(1).finish();
    assert!(2 * between < Rung::take_counts().iter().sum::<u64>(), "{between}");
}

#[test]
fn the_pieces_of_a_monotone_chain_are_not_paired() {
    let zigzag = [Polyline::new((0..2000).map(|i| [f64::from(i), f64::from(i % 2)])).unwrap()];
    let found = Search::within(&zigzag).strategy(Strategy::Index).finish();
    assert_eq!(found.statistics().candidate_pairs, 0);
}
