use crate::oracle::*;
use crate::sketch::{Sketch, chain, rectangle, whole_sketch, wild_sketch};
use crate::support::floats::{scaled, seeded};
use num_traits::Signed;
use proptest::prelude::*;
use toleft::Point;
use toleft::delaunay::{Delaunay, DelaunayError, Source, Triangulation};

fn refined(sketch: &Sketch, degrees: f64, area: f64) -> Triangulation {
    let input = sketch.input();
    Delaunay::of(&input).min_angle(degrees).max_area(area).max_triangles(100_000).run().unwrap()
}

/// In degrees.
fn least_angle(mesh: &Triangulation, triangle: usize) -> f64 {
    let [a, b, c] = mesh.triangle(triangle).corners();
    let angle = |[o, p, q]: [Point; 3]| {
        let [px, py, qx, qy] = [p.x - o.x, p.y - o.y, q.x - o.x, q.y - o.y];
        (px * qy - py * qx).atan2(px * qx + py * qy).to_degrees()
    };
    [[a, b, c], [b, c, a], [c, a, b]].map(angle).into_iter().fold(180.0, f64::min)
}

/// No triangle is too large, and the skinny ones are just those that are reported.
fn assert_quality(mesh: &Triangulation, degrees: f64, area: f64) {
    assert_delaunay(mesh);
    for (triangle, [a, b, c]) in exact_corners(mesh).iter().enumerate() {
        assert!(turn(a, b, c) <= whole(2.0) * whole(area));
        let spare = least_angle(mesh, triangle) - degrees;
        let is_reported = mesh.unrefined().contains(&(triangle as u32));
        assert!(if is_reported { spare < 1e-9 } else { spare > -1e-9 }, "triangle {triangle}");
    }
}

/// The areas differ by no more than rounding the new vertices of the boundary can make them.
fn assert_same_area(ours: &Triangulation, theirs: &Triangulation) {
    assert!((area(ours) - area(theirs)).abs() << 40 <= hull_area(theirs.vertices()));
}

fn turned(sketch: &Sketch, radians: f64) -> Sketch {
    let (sin, cos) = libm::sincos(radians);
    sketch.mapped(|p| Point::new(cos * p.x - sin * p.y, sin * p.x + cos * p.y))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_figure_is_refined_and_keeps_its_features(
        sketch in whole_sketch(),
        radians in prop_oneof![Just(0.0), 0.0..1.0],
        degrees in prop_oneof![Just(30.0), 0.0..30.0],
    ) {
        let sketch = turned(&sketch, radians);
        let (coarse, fine) = (sketch.run(), refined(&sketch, degrees, 3e13));
        assert_quality(&fine, degrees, 3e13);
        assert_same_area(&fine, &coarse);
        prop_assert_eq!(&fine.vertices()[..coarse.vertices().len()], coarse.vertices());
        for triangle in (0..fine.triangles().len()).filter(|&i| least_angle(&fine, i) > 1.0) {
            let [a, b, c] = fine.triangle(triangle).corners();
            // Beside a sliver, the centroid may be within ulps of a constraint.
            if fine.triangle(triangle).signed_area() > 1.0 {
                let holder = coarse.locate([(a.x + b.x + c.x) / 3.0, (a.y + b.y + c.y) / 3.0]);
                prop_assert_eq!(fine.features(triangle), coarse.features(holder.unwrap()));
            }
        }
    }

    #[test]
    fn refinement_ends_at_any_size(sketch in wild_sketch()) {
        let mesh = Delaunay::of(&sketch.input()).min_angle(25.0).max_triangles(100_000).run();
        assert_delaunay(&mesh.unwrap());
    }

    #[test]
    fn order_and_scale_change_nothing_else(sketch in whole_sketch(), seed: u64, power in -400..400) {
        let scale = |p: Point| Point::new(scaled(p.x, power), scaled(p.y, power));
        let other = refined(&sketch.permuted(seed).mapped(scale), 28.0, scaled(3e13, 2 * power));
        assert_same(&refined(&sketch, 28.0, 3e13), &other, scale);
    }

    #[test]
    fn without_sharp_corners_every_triangle_is_good(seed: u64, radians in 0.0..1.0) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let rings = vec![rectangle([0.0, 0.0], [9.0, 4.0]), rectangle([1.0, 0.1], [3.0, 0.3])];
        let points = (0..20).map(|_| Point::new(9.0 * rng.f64(), 4.0 * rng.f64())).collect();
        let sketch = turned(&Sketch { points, ..Sketch::of_polygon(rings) }, radians);
        let mesh = refined(&sketch, 30.0, 1.0);
        assert_quality(&mesh, 30.0, 1.0);
        assert_same_area(&mesh, &sketch.run());
        prop_assert!(mesh.unrefined().is_empty());
    }
}

#[test]
fn a_sharp_corner_leaves_few_triangles_and_half_its_angle() {
    for degrees in [1e-7f64, 0.01, 1.0, 5.0, 14.0, 25.0, 40.0, 55.0] {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        let wedge = chain([[7.3, 0.0], [0.0, 0.0], [5.1 * cos, 5.1 * sin]]);
        let frame = Sketch::of_polygon(vec![rectangle([-9.0, -9.0], [9.0, 9.0])]);
        let mesh = refined(&turned(&Sketch { lines: vec![wedge], ..frame }, 0.3), 30.0, 2.0);
        assert_quality(&mesh, 30.0, 2.0);
        assert!(mesh.triangles().len() < 3000, "{} at {degrees}", mesh.triangles().len());
        assert!(degrees > 30.0 || !mesh.unrefined().is_empty());
        assert!(mesh.unrefined().iter().all(|&i| least_angle(&mesh, i as usize) > 0.499 * degrees));
    }
}

#[test]
fn a_mesh_that_is_good_enough_gains_nothing_and_exact_splits_keep_the_area() {
    let sketch = Sketch::of_polygon(vec![rectangle([0.0, 0.0], [2.0, 2.0])]);
    assert_eq!(refined(&sketch, 30.0, 2.0).vertices().len(), 4);
    let mesh = refined(&sketch, 30.0, 0.01);
    assert_eq!(area(&mesh), whole(2.0) * whole(4.0));
    assert_eq!((mesh.source(3), mesh.source(4)), (Source::Site(2), Source::Refinement));
    assert!(mesh.triangles().len() < 800);
}

#[test]
fn the_hull_is_not_reported_as_a_constraint() {
    let mesh = refined(&Sketch::of_points(rectangle([0.0, 0.0], [9.0, 1.0])), 30.0, 1.0);
    assert!(mesh.vertices().len() > 4 && mesh.constrained_edges().next().is_none());
}

#[test]
fn a_request_past_the_limit_is_refused_before_a_vertex_is_added() {
    let limit = Delaunay::MAX_TRIANGLES;
    for (height, area) in [(1.0, 1e-8), (1.0, 5e-324), (1e-10, 1.0)] {
        let input = Sketch::of_polygon(vec![rectangle([0.0, 0.0], [1.0, height])]).input();
        let request = Delaunay::of(&input).min_angle(20.0).max_area(area);
        let result = request.on_progress(|progress| assert!(progress.points <= 4)).run();
        assert_eq!(result.unwrap_err(), DelaunayError::TooManyTriangles { limit });
    }
}

#[test]
fn refinement_that_was_not_forecast_stops_at_the_limit() {
    let mut points = rectangle([0.0, 0.0], [1.0, 1.0]);
    points.extend(chain([[0.5, 0.5], [0.5, 0.500_000_001]]));
    let input = Sketch::of_points(points).input();
    let result = Delaunay::of(&input).min_angle(30.0).max_triangles(50).run();
    assert_eq!(result.unwrap_err(), DelaunayError::TooManyTriangles { limit: 50 });
}
