use crate::oracle::*;
use crate::sketch::{Sketch, chain, rectangle, whole_sketch, wild_sketch};
use crate::support::floats::{scaled, seeded};
use num_rational::BigRational;
use num_traits::ToPrimitive;
use proptest::prelude::*;
use toleft::delaunay::{Delaunay, DelaunayError, Input, Source, Triangulation};
use toleft::topology::{Chain, Geometry, Tolerance};
use toleft::{Circle, Curve, Point, Sign, orient2d};

fn assert_exact(sketch: &Sketch, hull: &Triangulation) {
    assert_sources(sketch, hull);
    assert_constraints(sketch, hull);
    assert_features(sketch, hull);
}

/// Without the hull, just the covered triangles are left.
fn assert_fills_polygons(sketch: &Sketch, hull: &Triangulation) {
    let has_polygons = sketch.polygons.iter().flat_map(|(_, rings)| rings).any(|r| !r.is_empty());
    let covered =
        (0..hull.triangles().len()).filter(|&i| !has_polygons || !hull.features(i).is_empty());
    let mesh = sketch.run();
    assert_delaunay(&mesh);
    let rows = (0..mesh.triangles().len()).map(|i| (mesh.triangle(i), mesh.features(i)));
    assert!(rows.eq(covered.map(|i| (hull.triangle(i), hull.features(i)))));
}

fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let parts =
        |a, b, p, q| orient2d(a, b, p).unwrap() * orient2d(a, b, q).unwrap() == Sign::Negative;
    parts(a, b, c, d) && parts(c, d, a, b)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn figures_with_whole_crossings_are_exact(sketch in whole_sketch()) {
        let hull = sketch.run_hull();
        assert_delaunay(&hull);
        assert_fills_hull(&hull);
        prop_assert_eq!(hull.drift(), 0.0);
        assert_exact(&sketch, &hull);
        assert_fills_polygons(&sketch, &hull);
    }

    #[test]
    fn any_figure_is_delaunay_in_any_order(sketch in wild_sketch(), seed: u64) {
        let (hull, segments) = (sketch.run_hull(), sketch.segments());
        assert_delaunay(&hull);
        assert_fills_hull(&hull);
        assert_fills_polygons(&sketch, &hull);
        if !segments.iter().any(|&ours| segments.iter().any(|&theirs| cross(ours, theirs))) {
            prop_assert_eq!(hull.drift(), 0.0);
            assert_exact(&sketch, &hull);
        }
        assert_same(&hull, &sketch.permuted(seed).run_hull(), |point| point);
    }

    #[test]
    fn scaling_changes_nothing_else(sketch in whole_sketch(), power in prop_oneof![Just(-900), Just(900)]) {
        let sketch = sketch.mapped(|p| Point::new(p.x / 11.0 + p.y / 19.0, p.y / 23.0));
        let scale = |p: Point| Point::new(scaled(p.x, power), scaled(p.y, power));
        assert_same(&sketch.run(), &sketch.mapped(scale).run(), scale);
    }

    /// Long constraints in a thin strip dig cavities with loose edges and islands in them.
    #[test]
    fn long_constraints_that_do_not_cross_are_exact(seed: u64, width in 8..300, height in 3..40) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut point = || Point::new(rng.i32(0..width).into(), rng.i32(0..height).into());
        let mut sketch = Sketch::of_points((0..80).map(|_| point()).collect());
        for ends in (0..30).map(|_| [point(), point()]) {
            if !sketch.lines.iter().any(|line| cross(ends, [line[0], line[1]])) {
                sketch.lines.push(ends.into());
            }
        }
        let mesh = sketch.run();
        assert_delaunay(&mesh);
        assert_fills_hull(&mesh);
        assert_exact(&sketch, &mesh);
    }
}

#[test]
fn a_crossing_is_rounded_and_a_point_on_its_constraint_stays_on_it() {
    let lines = vec![chain([[0.0, 0.0], [4.0, 4.0]]), chain([[0.0, 1.0], [1.0, -1.0]])];
    let mesh = Sketch { lines, ..Sketch::of_points(chain([[0.75, -0.5]])) }.run();
    let vertex = |x, y| mesh.vertices().iter().position(|&p| p == Point::new(x, y)).unwrap();
    assert_eq!(mesh.source(vertex(1.0 / 3.0, 1.0 / 3.0)), Source::Crossing);
    let at_point =
        mesh.constrained_edges().filter(|ends| ends.contains(&(vertex(0.75, -0.5) as u32)));
    assert_eq!((at_point.count(), mesh.constrained_edges().count()), (2, 5));
    assert!(0.0 < mesh.drift() && mesh.drift() < f64::EPSILON);
}

#[test]
fn arcs_become_chords_and_the_area_is_correctly_rounded() {
    let disc = |radius| Chain::from(Curve::from(Circle::new([0.0, 0.0], radius).unwrap()));
    let (washer, mut input) = (Geometry::Polygons(vec![vec![disc(2.0), disc(1.0)]]), Input::new());
    assert_eq!(input.add_geometry(4, &washer, None).unwrap_err(), DelaunayError::Curved(4));
    input.add_geometry(4, &washer, Tolerance::new(1e-3).ok()).unwrap();
    let mesh = Delaunay::of(&input).run().unwrap();
    assert_delaunay(&mesh);
    assert_eq!((mesh.features(0), mesh.locate([0.0, 0.0])), (&[4][..], None));
    let exact = BigRational::new(area(&mesh), whole(2.0) * whole(1.0));
    assert_eq!(Some(mesh.area()), exact.to_f64());
    assert!((mesh.area() - 3.0 * std::f64::consts::PI).abs() < 0.02);
}

#[test]
fn holes_may_touch_the_shell_and_each_other_or_lie_outside() {
    let mesh = Sketch::of_polygon(vec![
        rectangle([0.0, 0.0], [8.0, 8.0]),
        chain([[0.0, 4.0], [4.0, 4.0], [2.0, 6.0]]),
        chain([[4.0, 4.0], [8.0, 4.0], [6.0, 2.0]]),
        rectangle([10.0, 0.0], [11.0, 1.0]),
    ])
    .run();
    assert_eq!(area(&mesh), whole(2.0) * whole(64.0 - 4.0 - 4.0 + 1.0));
}

#[test]
fn a_triangle_tells_every_feature_that_covers_it() {
    let squares = [(7, 0.0), (3, 1.0), (7, 0.5)];
    let polygons =
        squares.map(|(feature, low)| (feature, vec![rectangle([low; 2], [low + 2.0; 2])]));
    let mesh = Sketch { polygons: polygons.into(), ..Sketch::default() }.run();
    let features = |at: [f64; 2]| mesh.locate(at).map(|triangle| mesh.features(triangle));
    assert_eq!(features([0.7, 0.8]), Some(&[7][..]));
    assert_eq!(features([1.2, 1.5]), Some(&[3, 7][..]));
    assert_eq!(features([2.9, 2.8]), Some(&[3][..]));
    assert_eq!(features([2.9, 0.1]), None);
}
