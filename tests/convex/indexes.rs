use crate::oracle::{candidates, dot, less};
use crate::shapes::{KINDS, Sketch, small};
use crate::support::floats::{exact, frame, nudge, seeded};
use crate::support::workloads::{Dice, rays_at_edges, torus};
use num_rational::Ratio;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::Strategy;
use toleft::*;

/// Points of a lattice in a frame of any size, so that many are equal or equally far.
fn points(most: usize) -> impl Strategy<Value = Vec<[f64; 3]>> {
    frame().prop_flat_map(move |frame| {
        vec(
            proptest::array::uniform3(
                (-3..=3, nudge()).prop_map(move |(step, ulps)| frame.place(step, ulps)),
            ),
            3..most,
        )
    })
}

fn bounded(most: usize) -> impl Strategy<Value = Vec<Sketch>> {
    let sketch = (small(5, false), [-3..3_i32, -3..3, -3..3]).prop_map(|(sketch, shift)| {
        let points = sketch.points.map(|point| [0, 1, 2].map(|i| point[i] + f64::from(shift[i])));
        Sketch { kind: [0, 1, 4, 4, 7][usize::from(sketch.kind)], points }
    });
    vec(sketch, 0..most)
}

fn places(count: usize, test: impl Fn(usize) -> bool) -> Vec<usize> {
    (0..count).filter(|&i| test(i)).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_bvh_orders_shapes_as_rationals_do(sketches in bounded(30), query in small(1, false)) {
        let bvh = Bvh::new(sketches.iter().map(|sketch| sketch.boxed().unwrap()))?;
        let closest = |from: Sketch, i: usize| candidates([&from.hull::<i128>(), &sketches[i].hull()]);
        let nearest = (0..sketches.len()).min_by_key(|&i| closest(query, i).into_iter().min().unwrap().0);
        prop_assert_eq!(bvh.nearest_each(&[query.points[0].into()])[0].map(|found| found.0), nearest);

        let Ok(ray) = Ray3::through(query.points[0], query.points[1]) else { return Ok(()) };
        let (sketch, step) = (Sketch { kind: 2, ..query }, Sketch { kind: 2, ..query }.hull::<i128>().directions.remove(0));
        let entry = |i| closest(sketch, i).into_iter().filter(|found| found.0 == Ratio::ZERO).map(|found| dot(&found.1[0], &step)).min();
        let mut hits: Vec<_> = (0..sketches.len()).filter_map(|i| Some((entry(i)?, i))).collect();
        hits.sort();
        let found = bvh.all_hits(&ray);
        prop_assert!(found.iter().map(|hit| hit.0).eq(hits.iter().map(|hit| hit.1)));
        prop_assert_eq!((bvh.first_hit_each(&[ray])[0], bvh.any_hit_each(&[ray])[0]), (found.first().copied(), !hits.is_empty()));
    }

    #[test]
    fn a_bvh_finds_what_testing_every_shape_does(points in points(120), region in small(KINDS, false)) {
        let triangles: Vec<_> = points.chunks_exact(3).map(|p| Triangle3::new(p[0], p[1], p[2]).unwrap()).collect();
        let (bvh, count) = (Bvh::new(&triangles)?, triangles.len());
        let pairs: Vec<_> = (0..count).flat_map(|i| (0..count).map(move |j| [i, j])).filter(|&[i, j]| triangles[i].intersects(&triangles[j])).collect();
        prop_assert!(bvh.pairs().iter().eq(pairs.iter().filter(|[i, j]| i < j)));
        prop_assert_eq!(bvh.pairs_with(&bvh), pairs);
        if let Some(region) = (Sketch { points: [0, 1, 2, 0, 1].map(|i| points[i]), ..region }).boxed() {
            prop_assert_eq!(bvh.intersecting(&region), places(count, |i| region.meets(&triangles[i])));
        }
        for ray in points.windows(2).take(6).flat_map(|ends| Ray3::through(ends[1], ends[0])) {
            let mut hits: Vec<_> = bvh.all_hits(&ray).into_iter().map(|hit| hit.0).collect();
            prop_assert_eq!(bvh.first_hit(&ray).map(|hit| hit.0), hits.first().copied());
            hits.sort_unstable();
            prop_assert_eq!(hits, places(count, |i| ray.intersects(&triangles[i])));
        }
        let least = triangles[1..].iter().map(|triangle| triangle.distance(&Point3::from(points[0]))).reduce(f64::min);
        let nearest = Bvh::new(&triangles[1..])?.nearest(points[0]);
        prop_assert_eq!(nearest.map(|(i, _)| triangles[i + 1].distance(&Point3::from(points[0]))), least);
    }

    #[test]
    fn discs_at_one_distance_go_by_place(discs in vec(([-9..9_i32, -9..9], 0..4_i32), 1..40)) {
        let disc = |&([x, y], radius): &([i32; 2], i32)| Disc::new([x.into(), y.into()], radius.into()).unwrap();
        let discs: Vec<_> = discs.iter().map(disc).collect();
        // On so small a lattice, distances that round alike are equal.
        let nearest = (0..discs.len()).min_by_key(|&i| discs[i].distance(&Point::ORIGIN).to_bits());
        prop_assert_eq!(Bvh::new(&discs)?.nearest(Point::ORIGIN).map(|found| found.0), nearest);
    }

    #[test]
    fn a_kd_tree_sorts_as_rationals_do(points in points(60), k in 0..9_usize) {
        let (target, radius, tree) = (points[0], points[1][0].abs(), KdTree::<Point3>::new(points[1..].to_vec())?);
        let squares: Vec<_> = points[1..].iter().map(|point| less(&point.map(exact), &target.map(exact))).map(|gap| dot(&gap, &gap)).collect();
        let mut order = places(squares.len(), |_| true);
        order.sort_by_key(|&i| &squares[i]);
        prop_assert_eq!(tree.nearest(target), order.first().copied());
        prop_assert_eq!(&tree.k_nearest_each(&[target.into()], k)[0], &order[..k.min(order.len())]);
        prop_assert_eq!(&tree.within_each(&[target.into()], radius)[0], &places(squares.len(), |i| squares[i] <= exact(radius).pow(2)));
    }

    #[test]
    fn an_octree_holds_what_a_list_does(points in points(300), kept in 1..8_usize, region in small(KINDS, false)) {
        let mut tree = Octree::new();
        let repeated = points.iter().chain(std::iter::repeat_n(&points[0], 40));
        let mut keys: Vec<_> = repeated.enumerate().map(|(i, &point)| (tree.insert(point, i).unwrap(), i)).collect();
        for (key, value) in keys.extract_if(.., |(_, i)| *i % kept != 0) {
            prop_assert_eq!((tree.remove(key), tree.remove(key)), (Some(value), None));
        }
        prop_assert_eq!(tree.len(), keys.len());
        let regions = [Sketch { points: [0, 1, 2, 0, 1].map(|i| points[i]), ..region }.boxed(), Some(Box::new(Ball::new(points[0], points[1][0].abs())?))];
        for region in regions.into_iter().flatten() {
            let expected = keys.iter().filter(|(key, _)| region.contains(key.point())).map(|(key, value)| (*key, value));
            prop_assert_eq!(tree.range(&region), expected.collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_mesh_holds_what_its_solid_does(sketch in small(1, false)) {
        let Ok(solid) = ConvexPolyhedron::hull(sketch.points) else { return Ok(()) };
        let mesh = TriangleMesh::from_faces(solid.corners(), solid.triangles())?;
        prop_assert!(mesh.self_intersections().is_empty());
        let points: Vec<Point3> = (0..405).map(|i| [i % 9 - 4, i / 9 % 9 - 4, i / 81 - 2].map(|half| f64::from(half) / 2.0).into()).collect();
        for (point, location) in points.iter().zip(mesh.locate_each(&points)) {
            let is_on_surface = mesh.closest_point(*point).unwrap().1 == *point;
            let expected = if is_on_surface { Location::Boundary } else if solid.contains(*point) { Location::Inside } else { Location::Outside };
            prop_assert_eq!(location, expected);
        }
    }

    #[test]
    fn triangles_intersect_where_they_share_more_than_corners(corners in vec(proptest::array::uniform3([0..3_i32, 0..3, 0..2]), 0..16)) {
        let triangle = |corners: &[[i32; 3]; 3]| {
            let [a, b, c] = corners.map(|corner| corner.map(f64::from));
            Triangle3::new(a, b, c).unwrap()
        };
        let triangles: Vec<_> = corners.iter().map(triangle).collect();
        let is_improper = |&[i, j]: &[usize; 2]| {
            let is_shared = |point: &Point3| triangles[i].corners().contains(point) && triangles[j].corners().contains(point);
            match triangles[i].intersection(&triangles[j]) {
                ConvexIntersection::None => false,
                ConvexIntersection::Point(point) => !is_shared(&point),
                ConvexIntersection::Segment(ends) => !ends.iter().all(is_shared),
                _ => true,
            }
        };
        let pairs = (0..triangles.len()).flat_map(|i| (i + 1..triangles.len()).map(move |j| [i, j])).filter(is_improper);
        prop_assert_eq!(TriangleMesh::new(triangles.clone()).self_intersections(), pairs.collect::<Vec<_>>());
    }
}

#[test]
fn no_ray_escapes_through_an_edge_or_a_vertex() {
    let (vertices, faces) = torus(40, 20);
    let mesh = TriangleMesh::from_faces(&vertices, &faces).unwrap();
    let rays = rays_at_edges(&mut Dice::new(), &vertices, &faces, 4000);
    assert_eq!(mesh.locate(rays[0].origin()), Location::Inside);
    let hits: Vec<_> = mesh.first_hit_each(&rays).into_iter().map(|hit| hit.unwrap().1).collect();
    assert!(hits.iter().all(|hit| hit.approach() == Approach::Back));
    assert!(hits.iter().filter(|hit| hit.part() != TrianglePart::Face).count() > 300);
}

#[test]
fn an_index_refuses_what_it_cannot_hold() {
    assert_eq!(Bvh::new(Line::implicit(1.0, 1.0, 0.0)).err(), Some(Error::Unbounded));
    assert_eq!(KdTree::<Point>::new([[f64::NAN, 0.0]]).err(), Some(Error::NotFinite));
    assert_eq!(
        TriangleMesh::from_faces(&[[0.0; 3]], &[[0, 0, 1]]).err(),
        Some(Error::NoSuchVertex)
    );
}

type Flat = Box<dyn Convex<Point = Point> + Sync>;

/// The kinds below 5 are bounded.
fn flat(kinds: u8) -> impl Strategy<Value = (u8, [f64; 4])> {
    (0..kinds, [-6..6_i32, -6..6, 1..3, 0..3].prop_map(|numbers| numbers.map(f64::from)))
}

fn build(&(kind, [x, y, a, b]): &(u8, [f64; 4])) -> Flat {
    match kind {
        0 => Box::new(Disc::new([x, y], b).unwrap()),
        1 => Box::new(Rectangle::new([x, y], [a, b], Angle::degrees(45.0 * x).unwrap()).unwrap()),
        2 => Box::new(Segment::new([x, y], [x + a, y - b]).unwrap()),
        3 => Box::new(Triangle::new([x, y], [x + a, y], [x, y + b]).unwrap()),
        4 => Box::new(Aabb::new([x, y], [x + a, y + b]).unwrap()),
        5 => Box::new(Line::implicit(a, -b, x).unwrap()),
        _ => Box::new(Ray::along([x, y], [a * 1e-300, b * 1e-300]).unwrap()),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn indexes_of_the_plane_find_what_testing_every_item_does(sketches in vec(flat(5), 0..20), query in flat(7)) {
        let (shapes, region): (Vec<Flat>, _) = (sketches.iter().map(build).collect(), build(&query));
        let (bvh, count, [x, y, a, b]) = (Bvh::new(&shapes)?, shapes.len(), query.1);
        prop_assert_eq!(bvh.intersecting(&region), places(count, |i| region.meets(&shapes[i])));
        let pairs = (0..count).flat_map(|i| (i + 1..count).map(move |j| [i, j]));
        prop_assert_eq!(bvh.pairs(), pairs.filter(|&[i, j]| shapes[i].meets(&shapes[j])).collect::<Vec<_>>());
        let ray = Ray::along([x, y], [-a, b])?;
        let mut hits: Vec<_> = bvh.all_hits(&ray).into_iter().map(|hit| hit.0).collect();
        prop_assert_eq!(bvh.first_hit(&ray).map(|hit| hit.0), hits.first().copied());
        hits.sort_unstable();
        prop_assert_eq!(hits, places(count, |i| ray.meets(&shapes[i])));

        // These squares are small integers, and so exact.
        let points: Vec<_> = sketches.iter().map(|(_, [x, y, ..])| [*x, *y]).collect();
        let mut order = places(count, |_| true);
        order.sort_by_key(|&i| ((points[i][0] - x).powi(2) + (points[i][1] - y).powi(2)) as i64);
        prop_assert_eq!(KdTree::<Point>::new(points)?.k_nearest([x, y], count), order);
    }

    /// The outline is a path of exact legs, which other code searches.
    #[test]
    fn a_turned_rectangle_meets_the_lines_that_its_outline_does(sketch in flat(1), line in flat(1)) {
        let ([x, y, a, b], [c, _, p, q]) = (sketch.1, line.1);
        let (rectangle, line) = (Rectangle::new([x, y], [a, b], Angle::degrees(15.0 * y)?)?, Line::implicit(p, -q, c)?);
        prop_assert_eq!(rectangle.intersects(&line), rectangle.outline().intersects(&line));
        let [min, max] = rectangle.bounds().unwrap();
        let (tight, loose) = (rectangle.outline().bounding_box().unwrap(), Aabb::new(min, max)?);
        prop_assert!(loose.contains(tight.min()) && loose.contains(tight.max()));
    }
}
