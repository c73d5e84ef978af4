use crate::support::floats::{nudged, seeded};
use crate::{disguise, ellipse, ordinary, unit_circle};
use proptest::prelude::*;
use toleft::{
    Aabb, Affine, Angle, Arc, Circle, Curve, Ellipse, Error, Intersect, Kind, Line, Path, Point,
    Ray, Search, Segment, Shape, intersections,
};

fn hour(hour: usize) -> Angle {
    Angle::degrees(30.0 * hour as f64).unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    /// The oracle is a clock face: which of its twelve hours each arc covers.
    #[test]
    fn arcs_of_one_conic_share_the_hours_that_both_cover(
        arcs in [(0..12_usize, 1..12_usize), (0..12_usize, 1..12_usize)],
        map in disguise(),
    ) {
        let covers = |hour: usize| arcs.iter().all(|(from, length)| (hour + 12 - from) % 12 < *length);
        let holds = |hour: usize| arcs.iter().all(|(from, length)| (hour + 12 - from) % 12 <= *length);
        let whole = unit_circle().transformed(&map);
        let at = |filter: &dyn Fn(usize) -> bool| {
            let mut points: Vec<_> = (12..24).filter(|&h| filter(h)).map(|h| whole.point_at(hour(h))).collect();
            points.sort();
            points
        };
        let [a, b] = arcs.map(|(from, length)| unit_circle().arc(hour(from), hour(from + length)).unwrap().transformed(&map));
        let common = a.intersection(&b.reversed());

        let mut points: Vec<_> = common.points().iter().map(|point| point.0.clone()).collect();
        points.sort();
        prop_assert_eq!(points, at(&|h| holds(h) && !covers(h) && !covers(h - 1)));
        let mut ends: Vec<_> = common.overlaps().iter().flat_map(|s| [s.start(), s.end()]).flatten().cloned().collect();
        ends.sort();
        prop_assert_eq!(ends, at(&|h| covers(h) != covers(h - 1)));
        let found = Search::within(&[a, b]).strategy(toleft::Strategy::Sweep).run().unwrap();
        prop_assert_eq!(found.overlaps().len(), common.overlaps().len());
        prop_assert!(found.overlaps().all(|row| common.overlaps().contains(&row.exact())));
    }

    #[test]
    fn a_bounding_box_is_the_smallest_in_floats(numbers in ordinary(), from in 0..12_usize, length in 1..=12_usize) {
        let whole = ellipse(numbers);
        let curve: Curve = whole.arc(hour(from), hour(from + length)).map_or(whole.into(), Curve::from);
        let bounds = curve.bounding_box().unwrap();
        let (min, max) = (bounds.min(), bounds.max());
        for (a, b, side) in [(1.0, 0.0, max.x), (0.0, 1.0, max.y), (-1.0, 0.0, -min.x), (0.0, -1.0, -min.y)] {
            let cut = |ulps| curve.intersection(&Line::implicit(a, b, nudged(side, ulps)).unwrap());
            prop_assert!(!cut(-1).is_empty() && cut(1).is_empty());
            prop_assert!(cut(0).points().all(|row| row.kind() != Kind::Cross));
        }
    }

    #[test]
    fn an_exact_map_keeps_how_curves_meet(map in disguise()) {
        let slot = Path::new([0.0, 0.0])?.line_to([4.0, 0.0])?.bulge_to([4.0, 2.0], 1.0)?.line_to([0.0, 2.0])?;
        let curves: [Curve; 5] = [
            slot.arc_to([-1.0, 1.0], [0.0, 0.0])?.into(),
            Ray::along([2.0, 2.0], [1.0, 0.0])?.into(),
            Circle::new([4.0, 1.0], 1.0)?.into(),
            Segment::new([-1.0, 1.0], [-1.0, 1.0])?.into(),
            Line::implicit(1.0, 0.0, 0.0)?.into(),
        ];
        let summary = |curves: &[Curve]| {
            let found = intersections(curves);
            let points = found.points().map(|row| (Some(row.kind()), row.curves().collect::<Vec<_>>()));
            let mut rows: Vec<_> = points.chain(found.overlaps().map(|row| (None, row.curves().collect()))).collect();
            rows.sort();
            rows
        };
        prop_assert_eq!(summary(&curves).len(), 8);
        prop_assert_eq!(summary(&curves.each_ref().map(|curve| curve.transformed(&map))), summary(&curves));
    }

    #[test]
    fn an_angle_is_nearly_the_one_given(radians in -7.0..7.0_f64) {
        let point = unit_circle().point_at(Angle::radians(radians).unwrap()).point();
        prop_assert!((point.x - radians.cos()).hypot(point.y - radians.sin()) < 1e-15);
    }
}

#[test]
fn three_constructors_give_one_half_circle() -> Result<(), Error> {
    let by_angles = Circle::new([1.0, 0.0], 2.0)?
        .arc(Angle::degrees(-720.0)?, Angle::radians(std::f64::consts::PI)?)?;
    for arc in [
        Arc::through([3.0, 0.0], [1.0, 2.0], [-1.0, 0.0])?,
        Arc::from_bulge([-1.0, 0.0], [3.0, 0.0], -1.0)?,
    ] {
        assert_eq!(arc.intersection(&by_angles), by_angles.intersection(&by_angles));
        assert_eq!(arc.bounding_box(), Some(Aabb::new([-1.0, 0.0], [3.0, 2.0])?));
    }
    Ok(())
}

#[test]
fn angles_a_half_turn_apart_are_exactly_opposite() -> Result<(), Error> {
    for degrees in [-45.0, 45.0, 135.0, 10.0, 1e15] {
        let [a, b] = [degrees, degrees + 180.0]
            .map(|d| unit_circle().point_at(Angle::degrees(d).unwrap()).point());
        assert_eq!(a, Point::new(-b.x, -b.y));
    }
    Ok(())
}

#[test]
fn an_overlap_is_flattened_counter_clockwise() -> Result<(), Error> {
    let mirrored = unit_circle().transformed(&Affine::scaling(2.0, -1.0)?);
    let arc = mirrored.arc(Angle::ZERO, Angle::degrees(270.0)?)?;
    let points = arc.intersection(&arc).overlaps()[0].flatten(4).unwrap();
    assert_eq!(points, [[0.0, 1.0], [-2.0, 0.0], [0.0, -1.0], [2.0, 0.0]].map(Point::from));
    assert_eq!(mirrored.intersection(&mirrored).overlaps()[0].flatten(8).unwrap().len(), 9);
    Ok(())
}

#[test]
fn meaningless_curves_are_refused() {
    let origin = [0.0, 0.0];
    assert_eq!(Circle::new(origin, 0.0), Err(Error::NotPositive));
    assert_eq!(Circle::new(origin, f64::NAN), Err(Error::NotFinite));
    assert_eq!(Ellipse::from_axis(origin, origin, 1.0).err(), Some(Error::NotPositive));
    assert_eq!(Arc::through(origin, [1.0, 1.0], [3.0, 3.0]).err(), Some(Error::DegenerateArc));
    assert_eq!(Arc::from_bulge(origin, [1.0, 1.0], 0.0).err(), Some(Error::DegenerateArc));
    assert_eq!(unit_circle().arc(hour(1), hour(13)).err(), Some(Error::DegenerateArc));
    assert_eq!(Affine::new([1.0, 2.0, 3.0, 6.0, 0.0, 0.0]).err(), Some(Error::Singular));
    assert_eq!(Circle::new([f64::MAX, 0.0], 1.0).unwrap().bounding_box(), None);
}

#[test]
fn a_leg_starts_exactly_where_an_arc_by_angles_ends() -> Result<(), Error> {
    for degrees in 20..70 {
        let start = Path::from(unit_circle().arc(Angle::ZERO, Angle::degrees(degrees.into())?)?);
        let paths =
            [start.clone().bulge_to([0.0, 1.414], 0.1)?, start.arc_to([0.1, 1.5], [-0.5, 1.6])?];
        assert!(paths.iter().all(|path| intersections(&[path]).is_empty()));
        assert!(
            paths[1].intersects(&Point::new(0.1, 1.5))
                && paths[0].intersects(&Point::new(0.0, 1.414))
        );
    }
    Ok(())
}
