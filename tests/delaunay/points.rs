use crate::oracle::*;
use crate::sketch::{Sketch, chain, lattice_point};
use crate::support::floats::{any_float, frame, scaled, seeded};
use proptest::collection::vec;
use proptest::prelude::*;
use toleft::Point;
use toleft::delaunay::{Delaunay, Input};

fn assert_sound(points: Vec<Point>, seed: u64) {
    let sketch = Sketch::of_points(points);
    let mesh = sketch.run();
    assert_delaunay(&mesh);
    assert_fills_hull(&mesh);
    assert_sources(&sketch, &mesh);
    assert_same(&mesh, &sketch.permuted(seed).run(), |point| point);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn lattices_are_delaunay(points in frame().prop_flat_map(|f| vec(lattice_point(f), 0..50)), seed: u64) {
        assert_sound(points, seed);
    }

    #[test]
    fn any_floats_are_delaunay(points in vec((any_float(), any_float()).prop_map(Point::from), 0..30), seed: u64) {
        assert_sound(points, seed);
    }

    #[test]
    fn runs_on_a_few_lines_are_delaunay(steps in vec((0..3usize, -20..20), 0..40), seed: u64) {
        let on_line = |(line, step): (usize, i32)| {
            let step = f64::from(step);
            Point::from([[step, 3.0], [5.0, step], [step, -2.0 * step]][line])
        };
        assert_sound(steps.into_iter().map(on_line).collect(), seed);
    }
}

#[test]
fn whole_points_of_one_circle_are_delaunay() {
    let square = (-65..=65).flat_map(|x| (-65..=65).map(move |y| (x, y)));
    let circle = square.filter(|(x, y)| x * x + y * y == 65 * 65);
    let points: Vec<_> = circle.map(|(x, y)| Point::new(x.into(), y.into())).collect();
    assert_eq!(points.len(), 36);
    assert_sound(points, 1);
}

#[test]
fn clusters_within_clusters_are_delaunay() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut point = |i: i32| Point::from([0; 2].map(|_| scaled(rng.f64(), -20 * (i % 12))));
    assert_sound((0..240).map(&mut point).collect(), 1);
}

#[test]
fn too_few_points_or_one_line_give_no_triangles() {
    for count in 0..12 {
        let points = (0..2 * count).map(|i| Point::new(f64::from(i / 2), f64::from(i / 2) * 3.0));
        let points: Vec<_> = points.collect();
        let mesh = Sketch { lines: vec![points.clone()], ..Sketch::of_points(points) }.run();
        assert_eq!((mesh.vertices().len(), mesh.triangles().len()), (count as usize, 0));
        assert_eq!(mesh.locate([0.0, 0.0]), None);
    }
}

#[test]
fn the_two_zeros_are_one_point() {
    let mesh = Sketch::of_points(chain([[-0.0, 0.0], [0.0, -0.0], [1.0, 0.0], [0.0, 1.0]])).run();
    assert_eq!(mesh.vertices().len(), 3);
    assert!(mesh.vertices().iter().all(|p| p.x.is_sign_positive() && p.y.is_sign_positive()));
}

#[test]
fn many_blocks_give_one_answer_on_any_threads() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut input = Input::new();
    input.add_points((0..20_000).map(|_| [0; 2].map(|_| f64::from(rng.u8(..)))));
    input.add_points([[-900.0, 7.0], [2000.0, 2000.0], [2001.0, 2000.0]]);
    let [one, three] = [1, 3].map(|threads| Delaunay::of(&input).threads(threads).run().unwrap());
    assert_same(&one, &three, |point| point);
    assert_delaunay(&one);
    assert_fills_hull(&one);
}
