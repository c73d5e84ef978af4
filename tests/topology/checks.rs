use crate::support::floats::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use toleft::topology::{Chain, Check, Geometry, Problem, Rule, Tolerance};
use toleft::{
    Affine, Arc, Cancel, Circle, Convex, Curve, Path, Point, Point3, Polyline, Segment, Triangle3,
};

fn chain(numbers: &[i32]) -> Chain {
    numbers.as_chunks::<2>().0.iter().map(|point| point.map(f64::from)).collect()
}

fn square(left: i32, bottom: i32, side: i32) -> Chain {
    let (right, top) = (left + side, bottom + side);
    chain(&[left, bottom, right, bottom, right, top, left, top, left, bottom])
}

fn found(geometry: Geometry, rule: Rule) -> Vec<(Problem, [f64; 2])> {
    let findings = Check::features(&[geometry]).rules(&[rule]).run().unwrap();
    findings.iter().map(|finding| (finding.problem(), finding.point().into())).collect()
}

fn invalid<const N: usize>(polygons: [Vec<Chain>; N]) -> Vec<(Problem, [f64; 2])> {
    found(Geometry::Polygons(polygons.into()), Rule::Valid)
}

#[test]
fn each_kind_of_invalid_polygon_is_found_at_its_place() {
    use Problem::*;
    let shell = || square(0, 0, 10);
    assert_eq!(invalid([vec![chain(&[0, 0, 4, 0, 4, 4])]]), [(OpenRing, [0.0, 0.0])]);
    assert_eq!(invalid([vec![chain(&[1, 0, 4, 0, 4, 0, 1, 0])]]), [(TooFewPoints, [1.0, 0.0])]);
    assert_eq!(
        invalid([vec![chain(&[0, 0, 4, 0, 4, 4, 2, 0, 0, 4, 0, 0])]]),
        [(SelfTouch, [2.0, 0.0])]
    );
    assert_eq!(invalid([vec![shell()], vec![square(10, 2, 2)]]), [(SelfOverlap, [10.0, 2.0])]);
    assert_eq!(invalid([vec![shell(), square(20, 0, 1)]]), [(HoleOutside, [20.0, 0.0])]);
    assert_eq!(invalid([vec![chain(&[]), shell()]]), [(HoleOutside, [0.0, 0.0])]);
    assert_eq!(
        invalid([vec![shell(), square(2, 2, 1), square(1, 1, 5)]]),
        [(NestedHoles, [2.0, 2.0])]
    );
    assert_eq!(invalid([vec![square(2, 2, 1)], vec![shell()]]), [(NestedShells, [2.0, 2.0])]);
    let wedge = chain(&[0, 5, 10, 5, 5, 7, 0, 5]);
    assert_eq!(invalid([vec![shell(), wedge]]), [(DisconnectedInterior, [10.0, 5.0])]);
    assert_eq!(
        invalid([vec![shell(), square(1, 1, 5)], vec![square(2, 2, 1)], vec![square(10, 10, 1)]]),
        []
    );
}

#[test]
fn a_feature_gives_all_its_findings() {
    let bow_tie = chain(&[1, 1, 3, 3, 3, 1, 1, 3, 1, 1]);
    assert_eq!(
        invalid([vec![square(0, 0, 10), bow_tie, square(20, 0, 1), square(30, 0, 1)]]),
        [
            (Problem::SelfIntersection, [2.0, 2.0]),
            (Problem::HoleOutside, [20.0, 0.0]),
            (Problem::HoleOutside, [30.0, 0.0])
        ]
    );
}

#[test]
fn curved_rings_nest_exactly() {
    let circle = |x: f64, radius| Chain::from(Curve::from(Circle::new([x, 0.0], radius).unwrap()));
    assert_eq!(invalid([vec![circle(0.0, 4.0), circle(-3.0, 1.0), circle(-1.0, 1.0)]]), []);
    assert_eq!(
        invalid([vec![circle(0.0, 4.0), circle(5.0, 1.0)]]),
        [(Problem::HoleOutside, [6.0, 0.0])]
    );
    let cut = invalid([vec![circle(0.0, 4.0), circle(-2.0, 2.0), circle(2.0, 2.0)]]);
    assert_eq!(cut, [(Problem::DisconnectedInterior, [4.0, 0.0])]);
}

#[test]
fn one_hole_among_very_many_is_found() {
    let holes = (0..20_000).map(|i| square(3 * (i / 200) + 1, 3 * (i % 200) + 1, 2));
    let rings = [square(0, 0, 700)].into_iter().chain(holes).chain([square(700, 700, 1)]);
    assert_eq!(invalid([rings.collect()]), [(Problem::HoleOutside, [700.0, 700.0])]);
}

#[test]
fn what_is_not_finite_is_a_finding_and_is_passed_over() {
    let features = [
        Geometry::Lines(vec![[[0.0, 0.0], [2.0, 2.0], [f64::INFINITY, 0.0]].into_iter().collect()]),
        Geometry::Lines(vec![chain(&[0, 2, 2, 0])]),
    ];
    for rule in [Rule::Valid, Rule::Simple, Rule::Noded, Rule::Duplicates] {
        let findings = Check::features(&features).rules(&[rule]).run().unwrap();
        let [only] = &findings[..] else { panic!("{findings:?}") };
        assert_eq!(
            (only.rule(), only.problem(), only.features()),
            (rule, Problem::NotFinite, &[0][..])
        );
    }
}

#[test]
fn lines_are_simple_if_only_their_ends_meet() {
    let lines = |lines: &[&[i32]]| {
        found(Geometry::Lines(lines.iter().map(|line| chain(line)).collect()), Rule::Simple)
    };
    assert_eq!(lines(&[&[0, 0, 1, 1], &[1, 1, 2, 0], &[1, 1, 1, 2], &[5, 5, 5, 5]]), []);
    assert_eq!(
        lines(&[&[0, 0, 2, 0, 1, 1, 0, 0], &[0, 0, -1, 0]]),
        [(Problem::SelfTouch, [0.0, 0.0])]
    );
    assert_eq!(lines(&[&[0, 0, 1, 1, 2, 0, 1, 1, 0, 0]]), [(Problem::SelfOverlap, [0.0, 0.0])]);
    let points = [[0.0, 1.0], [2.0, 1.0], [-0.0, 1.0]].map(Point::from);
    assert_eq!(
        found(Geometry::Points(points.into()), Rule::Simple),
        [(Problem::RepeatedPoint, [0.0, 1.0])]
    );
}

type Row = (Problem, [f64; 2], Vec<usize>, Option<f64>);

fn drawing(curves: &[Curve], tolerance: Option<f64>) -> Vec<Row> {
    let features: Vec<_> = curves.iter().cloned().map(Geometry::from).collect();
    let check = Check::features(&features).rules(&[Rule::Noded, Rule::Dangles, Rule::Duplicates]);
    let check = tolerance.into_iter().flat_map(Tolerance::new).fold(check, Check::tolerance);
    let findings = check.run().unwrap();
    findings
        .iter()
        .map(|row| (row.problem(), row.point().into(), row.features().to_vec(), row.gap()))
        .collect()
}

#[test]
fn a_contour_with_a_gap_closes_under_a_tolerance() {
    let slot = Path::new([0.0, 0.0])
        .unwrap()
        .line_to([4.0, 0.0])
        .unwrap()
        .bulge_to([4.0, 2.0], 1.0)
        .unwrap();
    let slot = [slot.line_to([0.0, 2.0]).unwrap().bulge_to([0.0, 0.125], 0.5).unwrap().into()];
    let gaps: Vec<_> = drawing(&slot, None).into_iter().map(|row| (row.0, row.1, row.3)).collect();
    assert_eq!(gaps, [0.0, 0.125].map(|y| (Problem::Dangle, [0.0, y], Some(0.125))));
    assert_eq!(drawing(&slot, Some(0.124)).len(), 2);
    assert_eq!(drawing(&slot, Some(0.126)), []);
}

fn lines(lines: &[&[f64]]) -> Vec<Curve> {
    lines
        .iter()
        .map(|numbers| Polyline::new(numbers.as_chunks::<2>().0.iter().copied()).unwrap().into())
        .collect()
}

fn problems(curves: &[Curve], tolerance: Option<f64>) -> Vec<Problem> {
    drawing(curves, tolerance).into_iter().map(|row| row.0).collect()
}

#[test]
fn a_tiny_curve_closes_no_contour_unless_it_leads_on() {
    let open = [0.0, 0.0, 9.0, 0.0, 9.0, 5.0, 0.0, 5.0, 0.0, 1.0];
    for tolerance in [None, Some(1e-6)] {
        let rows = drawing(&lines(&[&open, &[0.0; 4], &[0.0, 1.0, 0.0, 1.0]]), tolerance);
        assert_eq!(rows, [0.0, 1.0].map(|y| (Problem::Dangle, [0.0, y], vec![0], Some(1.0))));
    }
    let slivers: [&[f64]; 3] = [&open, &[0.0, 0.0, 0.0, 0.5], &[0.0, 0.5, 0.0, 1.0]];
    assert!(!problems(&lines(&slivers), Some(0.5)).contains(&Problem::Dangle));
    assert_eq!(problems(&lines(&[&open, &[0.0, 0.0, 0.0, 0.25]]), Some(0.5)), [Problem::Dangle; 2]);
}

#[test]
fn a_line_is_judged_against_itself_under_a_tolerance() {
    let noded = |numbers: &[f64]| {
        problems(&lines(&[numbers]), Some(1e-6))
            .into_iter()
            .filter(|&problem| problem != Problem::Dangle)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        noded(&[0.0, 0.0, 5.0, 0.0, 5.0000001, 0.0, 9.0, 0.0, 5.0, 5.0, 5.0, -5.0]),
        [Problem::Crossing]
    );
    assert_eq!(noded(&[0.0, 0.0, 9.0, 0.0, 5.0, 5.0, 5.0, 1e-7, 5.0, 0.0]), [Problem::Touch]);
    assert_eq!(noded(&[0.0, 0.0, 5.0, 0.0, 9.0, 0.0, 5.0, 5.0, 5.0, 1e-7, 5.0, -5.0]), []);
    let retraced = problems(&lines(&[&[0.0, 0.0, 9.0, 0.0, 5.0, 0.0]]), Some(1e-6));
    assert_eq!(retraced, [Problem::Overlap, Problem::Dangle, Problem::Duplicate]);
}

#[test]
fn an_end_an_ulp_from_an_arc_is_a_dangle_with_its_true_gap() {
    // The end lies on the tangent at the arc's leftmost point, 2^-52 along it. The radius is 100.
    let x = 1f64.next_up();
    let arc = Arc::through([1.0, 1.0], [101.0, 101.0], [1.0, 201.0]).unwrap();
    let rows = drawing(&[Segment::new([x, -5.0], [x, 1.0]).unwrap().into(), arc.into()], None);
    assert_eq!(rows.iter().map(|row| row.0).collect::<Vec<_>>(), [Problem::Dangle; 4]);
    let gap = rows.iter().find(|row| row.1 == [x, 1.0]).unwrap().3.unwrap();
    assert!((gap / (f64::EPSILON.powi(2) / 200.0) - 1.0).abs() < 1e-12, "{gap:e}");
}

#[test]
fn overlaps_whose_ends_only_round_alike_stay_apart() {
    // The map puts the ends of two doubled stretches 2^-60 apart, which floats cannot show.
    let nudge = Affine::translation([1.0, 0.0]).unwrap();
    let side = |from: f64, to: f64| Curve::from(Segment::new([from, 0.0], [to, 0.0]).unwrap());
    let both = Curve::group([side(-1.0, 0.0), side(2f64.powi(-60), 1.0)]).transformed(&nudge);
    let found = problems(&[both.clone(), both], None);
    assert_eq!(found.iter().filter(|&&problem| problem == Problem::Duplicate).count(), 2);
}

#[test]
fn a_fold_is_one_duplicate_and_a_corner_is_none() {
    let folds = |curves: &[Curve]| {
        let rows = drawing(curves, Some(1e-3));
        assert!(
            rows.iter().all(|row| row.0 != Problem::Dangle || row.3.is_none_or(|gap| gap > 1e-3))
        );
        rows.iter().filter(|row| row.0 == Problem::Duplicate).count()
    };
    let polyline = |numbers: &[f64]| folds(&lines(&[numbers]));
    assert_eq!(polyline(&[0.0, 0.0, 100.0, 0.0, 40.0, 5e-4, 140.0, -5e-4]), 1);
    assert_eq!(polyline(&[0.0, 0.0, 3.0, 1.0, 0.3, 0.1, 0.0, 5.0, 0.0, 0.0]), 1);
    assert_eq!(polyline(&[0.0, 0.0, 9.0, 0.0, 9.0, 1e-7, 0.0, 1e-7, 0.0, 0.0]), 1);
    assert_eq!(polyline(&[0.0, 0.0, 9.0, 0.0, 5.0, 1e-4, 5.0, 9.0, 5.0001, 4.0]), 2);
    assert_eq!(polyline(&[0.0, 0.0, 9.0, 0.0, 0.0, 0.01]), 0);
    assert_eq!(polyline(&[0.0, 0.0, 1e-4, 0.0, 1e-4, 1e-4, -5.0, 1e-4]), 0);
    // Out and back in steps below the tolerance, and then straight on in such steps.
    let steps = |from: i32, by: i32, y: f64| {
        (0..40).flat_map(move |i| [f64::from(from + by * i) * 4e-4, y])
    };
    assert_eq!(polyline(&steps(0, 1, 0.0).chain(steps(39, -1, 1e-4)).collect::<Vec<_>>()), 1);
    assert_eq!(polyline(&steps(0, 1, 0.0).collect::<Vec<_>>()), 0);
    let lens = |out: f64, back: f64| {
        let path = Path::new([0.0, 0.0]).unwrap().bulge_to([10.0, 0.0], out).unwrap();
        folds(&[path.bulge_to([0.0, 0.0], back).unwrap().into()])
    };
    for bulge in [0.1, 0.5, 3.0] {
        assert_eq!([lens(bulge, -bulge - 1e-9), lens(bulge, -bulge - 0.01)], [1, 0], "{bulge}");
    }
}

#[test]
fn a_contour_has_two_branches_everywhere() {
    let square = [0.0, 0.0, 10.0, 0.0, 10.0, 5.0, 10.0, 10.0, 5.0, 10.0, 0.0, 10.0, 0.0, 0.0];
    let across = [5.0, 5.0, 10.0, 5.0, 15.0, 5.0, 15.0, 15.0, 5.0, 15.0, 5.0, 10.0, 5.0, 5.0];
    for tolerance in [None, Some(1e-6)] {
        let faults = |numbers: &[&[f64]]| {
            let features: Vec<_> = lines(numbers).into_iter().map(Geometry::from).collect();
            let check = Check::features(&features).rules(&[Rule::Contours]);
            let check =
                tolerance.into_iter().flat_map(Tolerance::new).fold(check, Check::tolerance);
            let findings = check.run().unwrap().into_iter();
            findings.map(|row| (row.problem(), <[f64; 2]>::from(row.point()))).collect::<Vec<_>>()
        };
        let branch = |x, y| (Problem::Branch, [x, y]);
        assert_eq!(faults(&[&square[..8], &square[6..], &[0.0; 4]]), []);
        assert_eq!(faults(&[&square, &across]), [branch(5.0, 10.0), branch(10.0, 5.0)]);
        let diagonal = [0.0, 0.0, 10.0, 10.0];
        assert_eq!(
            faults(&[&square[..8], &square[6..], &diagonal]),
            [branch(0.0, 0.0), branch(10.0, 10.0)]
        );
        assert_eq!(
            faults(&[&square, &[3.0, 0.0, 3.0, 3.0]]),
            [branch(3.0, 0.0), (Problem::Dangle, [3.0, 3.0])]
        );
        assert_eq!(faults(&[&square, &square]), [(Problem::Overlap, [0.0, 0.0])]);
    }
}

#[test]
fn a_network_is_judged_at_its_vertices() {
    let line = |points: &[[f64; 2]]| Curve::from(Polyline::new(points.iter().copied()).unwrap());
    let frame = line(&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0], [0.0, 0.0]]);
    let curves = [
        frame,
        line(&[[0.0, 0.0], [2.0, 2.0], [4.0, 4.0]]),
        line(&[[0.0, 4.0], [2.0, 2.0], [4.0, 1.0]]),
        line(&[[0.0, 0.0], [2.0, 2.0], [4.0, 4.0]]),
        Segment::new([4.0, 0.0], [-3.0, 3.5]).unwrap().into(),
    ];
    let rows: Vec<_> =
        drawing(&curves, None).into_iter().map(|row| (row.0, row.1, row.2)).collect();
    assert_eq!(
        rows,
        [
            (Problem::Touch, [4.0, 1.0], vec![0, 2]),
            (Problem::Crossing, [0.0, 2.0], vec![0, 4]),
            (Problem::Overlap, [0.0, 0.0], vec![1, 3]),
            (Problem::Crossing, [4.0 / 3.0, 4.0 / 3.0], vec![1, 3, 4]),
            (Problem::Dangle, [-3.0, 3.5], vec![4]),
            (Problem::Duplicate, [0.0, 0.0], vec![1, 3]),
        ]
    );
    assert_eq!(drawing(&curves, None)[4].3, Some(3.0));
}

#[test]
fn a_mesh_has_its_own_faults() {
    let [a, b, c, d] = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 4.0]];
    let mut triangles = vec![[a, c, b], [a, b, d], [a, d, c], [b, c, d]];
    assert_eq!(Check::mesh(&triangles).run().unwrap(), []);
    triangles.extend([[a, b, [f64::NAN; 3]], [[1.0, 1.0, -1.0], [1.0, 1.0, 0.5], [1.0, 1.0, 0.5]]]);
    triangles.remove(3);
    let findings = Check::mesh(&triangles).run().unwrap();
    let rows: Vec<_> = findings.iter().map(|row| (row.problem(), row.features())).collect();
    let open = Problem::OpenEdge;
    let expected: [(_, &[usize]); 6] = [
        (open, &[0]),
        (Problem::Intersection, &[0, 4]),
        (open, &[1]),
        (open, &[2]),
        (Problem::NotFinite, &[3]),
        (Problem::Degenerate, &[4]),
    ];
    assert_eq!(rows, expected);
    assert_eq!((findings[1].point(), findings[1].z()), (Point::new(1.0, 1.0), Some(0.0)));
}

#[test]
fn a_check_can_be_cancelled() {
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(
        Check::features(&[Geometry::Ring(square(0, 0, 1))]).cancel_with(&cancel).run().is_err()
    );
}

/// Whether the diamond |x - cx| + |y - cy| ≤ r has (x, y) strictly inside; all in quarters.
fn holds([cx, cy, r]: [i32; 3], [x, y]: [i32; 2]) -> bool {
    (x - 4 * cx).abs() + (y - 4 * cy).abs() < 4 * r
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_place_of_an_intersection_is_on_both_triangles(corners in proptest::array::uniform6([0..4, 0..4, 0..2])) {
        let corners = corners.map(|corner| corner.map(f64::from));
        let pair = corners.as_chunks::<3>().0;
        for finding in Check::mesh(pair).run()?.iter().filter(|finding| finding.problem() == Problem::Intersection) {
            let place = Point3::new(finding.point().x, finding.point().y, finding.z().unwrap());
            for &[a, b, c] in pair {
                // The place is rounded once, and no coordinate reaches 4.
                prop_assert!(Triangle3::new(a, b, c)?.distance(&place) <= 2.0 * f64::EPSILON);
            }
        }
    }

    /// Squares and diamonds on a lattice often touch. Where none cross, one sample tells how they nest.
    #[test]
    fn nesting_agrees_with_samples(shapes in vec(([-5..6, -5..6], prop_oneof![1..3, 1..12], any::<bool>(), any::<bool>()), 2..5)) {
        let ring = |&([x, y], r, is_diamond, is_reversed): &([i32; 2], i32, bool, bool)| {
            let mut steps = if is_diamond { [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]] } else { [[1, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]] };
            if is_reversed {
                steps.reverse();
            }
            chain(steps.map(|[dx, dy]| [x + r * dx, y + r * dy]).as_flattened())
        };
        let findings = found(Geometry::Polygons(shapes.iter().map(|shape| vec![ring(shape)]).collect()), Rule::Valid);
        let covers = |&([x, y], r, is_diamond, _): &([i32; 2], i32, bool, bool), at: [i32; 2]| {
            if is_diamond { holds([x, y, r], at) } else { (at[0] - 4 * x).abs().max((at[1] - 4 * y).abs()) < 4 * r }
        };
        let is_nested = |inner: &&([i32; 2], i32, bool, bool)| {
            // Of two shapes that do not cross, the inner is the smaller, and its centre is in the outer.
            let area = |shape: &([i32; 2], i32, bool, bool)| shape.1 * shape.1 * if shape.2 { 1 } else { 2 };
            shapes.iter().any(|outer| area(outer) > area(inner) && covers(outer, inner.0.map(|part| 4 * part)))
        };
        if findings.iter().all(|(problem, _)| *problem == Problem::NestedShells) {
            prop_assert_eq!(findings.len(), shapes.iter().filter(is_nested).count());
        }
    }
}
