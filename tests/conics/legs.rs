//! Measures of legs and places along curves, against closed forms, rationals and brute force.

use super::support::floats::{exact, scaled, seeded};
use super::{disguise, ellipse, ordinary, unit_circle};
use num_rational::BigRational;
use proptest::prelude::*;
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use toleft::topology::{split, split_as_drawn};
use toleft::{
    Affine, Angle, Arc, Circle, Curve, Ellipse, ExactPoint, Intersect, Leg, Line, Parameter, Path,
    Point, Polygon, Polyline, Ray, Segment,
};

pub fn distance(a: Point, b: Point) -> f64 {
    (a.x - b.x).hypot(a.y - b.y)
}

/// The largest coordinate.
pub fn size(leg: &Leg) -> f64 {
    let bounds = leg.bounding_box().unwrap();
    [bounds.min(), bounds.max()].iter().flat_map(|p| [p.x.abs(), p.y.abs()]).fold(0.0, f64::max)
}

pub fn segment(start: [f64; 2], end: [f64; 2]) -> Leg {
    Segment::new(start, end).unwrap().into()
}

/// The portions of the unit circle and of a line at `height`, whose ends are irrational as a rule:
/// two arcs, and the chord.
pub fn cut_disc(height: f64) -> Vec<Leg> {
    let line = Line::implicit(0.0, 1.0, height).unwrap();
    let portions = split(&[Curve::from(unit_circle()), line.into()]);
    let legs = portions.iter().map(|portion| portion.as_leg().clone());
    legs.filter(|leg| leg.start().is_some() && leg.end().is_some()).collect()
}

pub fn height() -> impl Strategy<Value = f64> {
    prop_oneof![
        -0.99..0.99,
        Just(0.0),
        Just(0.5),
        (1..54i32).prop_map(|bits| 1.0 - scaled(1.0, -bits))
    ]
}

fn degrees(angle: f64) -> Angle {
    Angle::degrees(angle).unwrap()
}

fn rational(point: &ExactPoint) -> [BigRational; 2] {
    point.to_rational().unwrap().map(Into::into)
}

#[track_caller]
fn assert_close(found: f64, expected: f64, bits: i32) {
    assert!((found - expected).abs() <= scaled(expected.abs(), -bits), "{found} is not {expected}");
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn an_arc_tells_the_angles_that_it_was_made_from(
        [x, y, radius] in [-9.0..9.0, -9.0..9.0, 0.1..9.0], start in 1..360u32, sweep in 1..360u32,
    ) {
        let [from, to] = [start, start + sweep].map(f64::from);
        let arc = Circle::new([x, y], radius).unwrap().arc(degrees(from), degrees(to)).unwrap();
        let sweep = f64::from(sweep).to_radians();
        prop_assert_eq!((arc.centre().point(), arc.radius()), (Point::new(x, y), Some(radius)));
        for (found, expected) in arc.angles().into_iter().zip([from, to % 360.0]) {
            prop_assert!((found - expected.to_radians()).abs() < scaled(1.0, -48));
        }
        assert_close(arc.sweep(), sweep, 44);
        assert_close(arc.reversed().bulge().unwrap(), -(sweep / 4.0).tan(), 42);
        let leg = Leg::from(arc);
        prop_assert!((leg.length() - radius * sweep).abs() <= scaled(size(&leg), -44));
        assert_close(leg.chord_area(), radius * radius * (sweep - sweep.sin()) / 2.0, 32);
    }

    /// With half chord c and bulge b, the area is c²·(4b/3 + 4b³/15 − …), and the length 2c·(1 + 2b²/3 − …).
    #[test]
    fn a_flat_arc_keeps_its_relative_accuracy(exponent in -1000..-14i32, x in -9.0..9.0f64) {
        let (bulge, start) = (scaled(1.0, exponent), [x, 5_400_000.0]);
        let arc = Arc::from_bulge(start, [x, 5_400_006.0], bulge).unwrap();
        let turned = arc.transformed(&Affine::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]).unwrap());
        assert_close(turned.bulge().unwrap(), bulge, 49);
        for leg in [arc, turned].map(Leg::from) {
            assert_close(leg.chord_area(), 9.0 * (4.0 * bulge / 3.0 + 4.0 * bulge.powi(3) / 15.0), 46);
            assert_close(leg.length(), 6.0 * (1.0 + 2.0 * bulge * bulge / 3.0), 48);
        }
    }

    #[test]
    fn arcs_between_irrational_ends_are_measured(height in height()) {
        let [first, second, chord] = &cut_disc(height)[..] else { panic!("two arcs and a chord") };
        let mut sweeps = [first, second].map(|arc| arc.sweep().unwrap());
        sweeps.sort_by(f64::total_cmp);
        assert_close(sweeps[0], 2.0 * height.abs().acos(), 49);
        assert_close(sweeps[1], TAU - 2.0 * height.abs().acos(), 49);
        assert_close(first.chord_area() + second.chord_area(), PI, 46);
        assert_close(chord.length(), 2.0 * ((1.0 - height) * (1.0 + height)).sqrt(), 49);
    }

    #[test]
    fn the_image_of_an_intersection_is_the_intersection_of_the_images(
        numbers in ordinary(), height in height(), map in disguise(),
    ) {
        let pairs: [[Curve; 2]; 2] = [
            [unit_circle().into(), ellipse(numbers).into()],
            [unit_circle().into(), Line::implicit(0.0, 1.0, height).unwrap().into()],
        ];
        for pair in pairs {
            let ends = |legs: &mut dyn Iterator<Item = Leg>| {
                let mut ends: Vec<_> = legs.filter_map(|leg| leg.start().cloned()).collect();
                ends.sort();
                ends.dedup();
                ends
            };
            let images = pair.each_ref().map(|curve| curve.transformed(&map));
            prop_assert_eq!(
                ends(&mut split(&pair).iter().map(|portion| portion.as_leg().transformed(&map))),
                ends(&mut split(&images).iter().map(|portion| portion.as_leg().clone()))
            );
        }
    }

    #[test]
    fn principal_axes_survive_a_change_of_parameter(
        major in 1.0..9.0, exponent in -200..0, tilt in -89.0..89.0f64, phase in 0.0..360.0,
    ) {
        let minor = scaled(major, exponent);
        let maps = [Affine::scaling(major, -minor).unwrap(), Affine::rotation(degrees(tilt))];
        let map = maps.iter().fold(Affine::rotation(degrees(phase)), |map, next| map.then(next));
        let (found, plain) = (unit_circle().transformed(&map), Ellipse::from_radii([0.0, 0.0], [major, minor], degrees(tilt)).unwrap());
        prop_assert!(!found.is_circle());
        prop_assert_eq!(found.radii(), [major, minor]);
        prop_assert_eq!(found.axes().map(Point::from), [0.0, 90.0].map(|t| plain.point_at(degrees(t)).point()));
        let [from, to] = plain.arc(degrees(30.0), degrees(200.0)).unwrap().angles();
        assert_close(from, 30f64.to_radians(), 48);
        assert_close(to, 200f64.to_radians(), 48);
    }

    /// The perimeter by the arithmetic-geometric mean.
    #[test]
    fn the_parts_of_an_ellipse_add_up_to_its_perimeter(ratio in (-40.0..0.0).prop_map(f64::exp2), t in 0.01..0.99) {
        let (mut a, mut b, mut sum) = (1.0, ratio, (1.0 - ratio * ratio) / 2.0);
        for step in 0..12 {
            sum += scaled((a - b) * (a - b) / 4.0, step);
            (a, b) = ((a + b) / 2.0, (a * b).sqrt());
        }
        let whole = Leg::from(ellipse([0.0, 0.0, 3.0, 4.0, ratio]));
        assert_close(whole.length(), 5.0 * TAU * (1.0 - sum) / a, 44);
        assert_close(whole.part(0.0, t).unwrap().length() + whole.part(1.0, t).unwrap().length(), whole.length(), 46);
    }

    #[test]
    fn a_point_at_a_parameter_is_on_the_leg_and_gives_it_back(
        height in height(), squash in prop_oneof![Just(1.0), -3.0..-0.1], t in 0.0..1.0f64,
    ) {
        let map = Affine::scaling(1.0, squash).unwrap().then(&Affine::rotation(degrees(20.0)));
        for leg in cut_disc(height).iter().map(|leg| leg.transformed(&map)) {
            let (point, slack) = (leg.point_at(t).unwrap(), scaled(size(&leg), -44));
            let again = leg.point_at(leg.parameter_of(&point).unwrap()).unwrap();
            prop_assert!(distance(again.point(), point.point()) <= slack);
            prop_assert!(distance(leg.reversed().point_at(1.0 - t).unwrap().point(), point.point()) <= slack);
            // On a conic, a chord is parallel to the tangent half-way between its parameters.
            let [from, to] = [0.25, 0.5].map(|t| leg.point_at(t).unwrap().point());
            let ([x, y], length) = (leg.tangent_at(0.375).unwrap(), distance(from, to));
            prop_assert!(distance(Point::new(from.x + x * length, from.y + y * length), to) <= slack);
        }
    }

    #[test]
    fn no_sampled_point_is_closer_than_the_closest(
        numbers in ordinary(), is_circle: bool, [from, to] in [0.0..170.0, 180.0..360.0], target in [-2.0..2.0, -2.0..2.0],
    ) {
        let [x, y, ax, ay, ratio] = numbers;
        let conic = ellipse([x, y, ax, ay, if is_circle { 1.0 } else { ratio }]);
        let path = Path::from(conic.arc(degrees(from), degrees(to)).unwrap()).line_to([1.0, 1.0]).unwrap();
        let (curve, target) = (Curve::from(path), Point::from(target));
        let closest = curve.closest_point(target).unwrap();
        let at = curve.point_at(curve.closest_parameter(target).unwrap()).unwrap();
        prop_assert!(distance(at.point(), closest) < 1e-13);
        let samples = (0..=64).flat_map(|step| [0, 1].map(|leg| (leg, f64::from(step) / 64.0)));
        for sample in samples.map(|at| curve.point_at(at).unwrap().point()) {
            prop_assert!(distance(closest, target) <= distance(sample, target) + 1e-14);
        }
    }

    #[test]
    fn a_point_of_a_segment_is_exact(ends in [[-9.0..9.0, -9.0..9.0], [-9.0..9.0, -9.0..9.0]], t in 0.0..1.0) {
        let found = rational(&segment(ends[0], ends[1]).point_at(t).unwrap());
        let along = |axis: usize| exact(ends[0][axis]) * (exact(1.0) - exact(t)) + exact(ends[1][axis]) * exact(t);
        prop_assert_eq!(found, [along(0), along(1)]);
    }
}

#[test]
fn distances_that_round_alike_are_told_apart() {
    let ends = |far: f64| [[[1.0, far], [1.0, 1.0]], [[-1.0, 1e-30], [-1.0, 1.0]]];
    let closest = |far| {
        let group = Curve::group(ends(far).map(|[a, b]| Segment::new(a, b).unwrap()));
        group.closest_point([0.0, 0.0]).unwrap().x
    };
    assert_eq!([2e-30, 1e-30, 0.5e-30].map(closest), [-1.0, 1.0, 1.0]);

    // Each ellipse has two nearest points that are irrational, and mirror images.
    let ellipse = ellipse([0.0, 0.0, 3.0, 0.0, 0.5]);
    let [upper, lower] = [[10.0, 170.0], [190.0, 350.0]]
        .map(|[from, to]| ellipse.arc(degrees(from), degrees(to)).unwrap());
    let side = |first: &Arc, second: &Arc, y: f64| {
        Curve::group([first.clone(), second.clone()]).closest_point([1.0, y]).unwrap().y.signum()
    };
    assert_eq!([side(&upper, &lower, 0.0), side(&lower, &upper, 0.0)], [1.0, -1.0]);
    assert_eq!([side(&upper, &lower, -1e-25), side(&lower, &upper, 1e-25)], [-1.0, 1.0]);
}

#[test]
fn a_polygon_is_closest_at_a_point_inside_it() {
    let polygon = Polygon::new([[[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]]]).unwrap();
    assert_eq!(polygon.rings()[0].points().len(), 4);
    assert_eq!(polygon.closest_point([1.0, 1.0]), Some(Point::new(1.0, 1.0)));
    assert_eq!(polygon.closest_point([3.0, 4.0]), Some(Point::new(1.5, 2.5)));
    assert_eq!(polygon.closest_point([f64::NAN, 0.0]), None);
}

#[test]
fn legs_are_numbered_through_the_parts_of_a_group() {
    let stutter = Polyline::new([[0.0, 0.0], [0.0, 0.0], [4.0, 0.0], [4.0, 3.0]]).unwrap();
    let circle = Circle::new([4.0, 0.0], 1.0).unwrap();
    let curve =
        Curve::group([stutter.into(), Path::new([9.0, 9.0]).unwrap().into(), Curve::from(circle)]);
    assert_eq!(curve.legs().map(|leg| leg.length()).collect::<Vec<_>>(), [0.0, 4.0, 3.0, 0.0, TAU]);
    assert_eq!((curve.length(), curve.reversed().length()), (7.0 + TAU, 7.0 + TAU));
    assert_eq!(curve.reversed().leg(2).unwrap().tangent_at(0.0), Some([0.0, -1.0]));
    assert!(curve.leg(5).is_none() && curve.tangent_at((0, 0.5)).is_none());
    assert!([-0.1, 1.1, f64::NAN].iter().all(|&t| curve.point_at((1, t)).is_none()));
    assert!(curve.part((1, 0.5), (4, 0.5)).is_none() && curve.part((1, 1.0), (2, 0.0)).is_none());

    let found = toleft::intersections(std::slice::from_ref(&curve));
    let places: Vec<_> = found.points().map(|point| point.parameters(&curve)).collect();
    let expected = [[(1, 0.75), (4, 0.5)], [(2, 1.0 / 3.0), (4, 0.25)]];
    assert_eq!(places, expected.map(|pair| pair.map(Parameter::from)));

    let portions = split_as_drawn(&[curve]);
    assert_eq!(
        portions.iter().map(|part| part.leg_index()).collect::<Vec<_>>(),
        [1, 1, 2, 2, 3, 4, 4]
    );
}

#[test]
fn a_part_of_a_closed_curve_may_pass_its_start() {
    let circle = Curve::from(Circle::new([0.0, 0.0], 2.0).unwrap());
    let through_start = circle.part((0, 0.75), (0, 0.25)).unwrap();
    let [arc] = &through_start.legs().collect::<Vec<_>>()[..] else { panic!("one arc") };
    assert_eq!((arc.angles(), arc.bulge()), (Some([3.0 * FRAC_PI_2, FRAC_PI_2]), Some(1.0)));
    assert!(through_start.intersects(&Point::new(2.0, 0.0)));
    assert_eq!(circle.part((0, 0.0), (0, 1.0)).unwrap().length(), 2.0 * TAU);
    assert!(circle.part((0, 1.0), (0, 0.0)).is_none() && circle.part((0, 0.5), (0, 0.5)).is_none());

    let open = Curve::from(Polyline::new([[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]]).unwrap());
    let backwards = open.part((1, 0.5), (0, 0.25)).unwrap().flatten(1.0).unwrap();
    assert_eq!(backwards, [Polyline::new([[4.0, 2.0], [4.0, 0.0], [1.0, 0.0]]).unwrap()]);
}

#[test]
fn the_parameter_of_a_ray_or_a_line_is_a_distance() {
    let ray = Leg::from(Ray::along([1.0, 1.0], [-6.0, 8.0]).unwrap());
    let point = ray.point_at(5.0).unwrap();
    assert_eq!((point.point(), ray.parameter_of(&point)), (Point::new(-2.0, 5.0), Some(5.0)));
    assert_eq!(ray.reversed().point_at(-5.0), Some(point));
    assert!(ray.point_at(-1.0).is_none() && ray.length() == f64::INFINITY);
    let line = Curve::from(Line::through([5.0, 2.0], [4.0, 2.0]).unwrap());
    assert_eq!(line.closest_parameter([3.0, 9.0]), Some((0, -3.0).into()));
    assert_eq!(line.reversed().closest_parameter([3.0, 9.0]), Some((0, 3.0).into()));
}

#[test]
fn portions_keep_their_direction_where_asked() {
    let curves: [Curve; 2] = [
        Segment::new([4.0, 0.0], [0.0, 0.0]).unwrap().into(),
        Ray::along([1.0, 1.0], [0.0, -1.0]).unwrap().into(),
    ];
    let starts = |portions: Vec<toleft::topology::Portion>| -> Vec<Option<[f64; 2]>> {
        portions.iter().map(|portion| portion.start().map(|start| start.point().into())).collect()
    };
    let [crossing, origin] = [Some([1.0, 0.0]), Some([1.0, 1.0])];
    assert_eq!(starts(split_as_drawn(&curves)), [Some([4.0, 0.0]), crossing, origin, crossing]);
    assert_eq!(starts(split(&curves)), [Some([0.0, 0.0]), crossing, None, crossing]);
}
