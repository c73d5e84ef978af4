use crate::oracle::{exact, exact_corners, turn, whole};
use crate::sketch::{lattice_point, whole_sketch};
use crate::support::floats::{any_float, frame, seeded};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use proptest::collection::vec;
use proptest::prelude::*;
use toleft::Point;
use toleft::delaunay::{Delaunay, Input};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_point_is_in_the_first_triangle_that_holds_it(sketch in whole_sketch()) {
        let mesh = sketch.run();
        let triangles = exact_corners(&mesh);
        for step in 0..64 {
            let point = Point::from([step % 8, step / 8].map(|i| f64::from(i) * 6_126_120.0));
            let holds = |[a, b, c]: &[_; 3]| {
                [(a, b), (b, c), (c, a)].iter().all(|(p, q)| !turn(p, q, &exact(point)).is_negative())
            };
            prop_assert_eq!(mesh.locate(point), triangles.iter().position(holds));
        }
        prop_assert_eq!(mesh.locate([f64::NAN, 0.0]), None);
    }

    #[test]
    fn heights_are_correctly_rounded(sites in frame().prop_flat_map(|f| vec((lattice_point(f), any_float()), 16))) {
        let mut input = Input::new();
        input.add_points(sites[..8].iter().map(|&(point, z)| [point.x, point.y, z]));
        let mesh = Delaunay::of(&input).run().unwrap();
        for &(point, _) in &sites[4..] {
            let wanted = mesh.locate(point).map(|triangle| {
                let [a, b, c] = mesh.triangle(triangle).corners().map(exact);
                let z = mesh.triangles()[triangle].map(|v| whole(mesh.heights().unwrap()[v as usize]));
                let p = exact(point);
                let sum = turn(&p, &b, &c) * &z[0] + turn(&a, &p, &c) * &z[1] + turn(&a, &b, &p) * &z[2];
                BigRational::new_raw(sum, turn(&a, &b, &c) * whole(1.0)).to_f64().unwrap()
            });
            prop_assert_eq!(mesh.height_at(point), wanted);
        }
    }
}

#[test]
fn added_vertices_lie_on_the_plane_of_the_input() {
    let plane = |[x, y]: [f64; 2]| [x, y, 2.0 * x - 0.5 * y + 7.0];
    let mut input = Input::new();
    input
        .add_line([[0.0, 0.0], [9.0, 7.0]].map(plane))
        .add_line([[0.0, 5.0], [8.0, 1.0]].map(plane));
    let mesh = Delaunay::of(&input).min_angle(25.0).max_area(0.5).run().unwrap();
    assert!(mesh.vertices().len() > 40);
    for (&point, height) in mesh.vertices().iter().zip(mesh.heights().unwrap()) {
        assert!((height - plane(point.into())[2]).abs() < 1e-13, "{point:?} is at {height}");
    }
}

#[test]
fn of_several_heights_at_a_point_the_greatest_counts() {
    let mut input = Input::new();
    input.add_points([[0.0, 0.0, 1.0], [0.0, 0.0, 5.0], [0.0, 0.0, 3.0]]);
    input.add_line([[0.0, 0.0, 2.0], [4.0, 4.0, 5.0]]).add_line([[0.0, 4.0, 6.0], [4.0, 0.0, 8.0]]);
    let mesh = Delaunay::of(&input).run().unwrap();
    assert_eq!([[0.0, 0.0], [2.0, 2.0]].map(|at| mesh.height_at(at)), [Some(5.0), Some(7.0)]);
    // A site outranks the lines that cross there.
    let mesh = Delaunay::of(input.add_points([[2.0, 2.0, -1.0]])).run().unwrap();
    assert_eq!(mesh.height_at([2.0, 2.0]), Some(-1.0));
}

#[test]
fn a_height_that_depends_on_an_unknown_one_is_unknown() {
    let mut input = Input::new();
    input.add_points([[0.0, 2.0]]);
    assert_eq!(Delaunay::of(&input).run().unwrap().heights(), None);
    let mesh = Delaunay::of(input.add_points([[0.0, 0.0, 1.0], [2.0, 0.0, 3.0]])).run().unwrap();
    assert_eq!([[1.0, 0.0], [1.0, 0.5]].map(|at| mesh.height_at(at)), [Some(2.0), None]);
}
