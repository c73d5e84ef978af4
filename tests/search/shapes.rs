//! What constructors refuse, and pairs whose answers can be checked by eye.

use toleft::{
    Aabb, Error, Intersect, Kind, Line, LinearIntersection, Point, Polyline, Ray, Segment,
};

#[test]
fn meaningless_shapes_are_refused() {
    let (origin, bad) = ([0.0, 0.0], [f64::NAN, f64::INFINITY]);
    assert_eq!(Segment::new(origin, bad), Err(Error::NotFinite));
    assert_eq!(Polyline::new([origin, origin, bad]), Err(Error::NotFinite));
    assert_eq!(Polyline::new([origin]), Err(Error::TooFewPoints));
    assert_eq!(Ray::through(origin, [-0.0, 0.0]), Err(Error::NoDirection));
    assert_eq!(Ray::along([1.0, 1.0], origin), Err(Error::NoDirection));
    assert_eq!(Line::through(origin, origin), Err(Error::NoDirection));
    assert_eq!(Line::implicit(0.0, 0.0, 1.0), Err(Error::NoDirection));
    assert_eq!(Line::implicit(1.0, 0.0, f64::NAN), Err(Error::NotFinite));
    assert_eq!(Aabb::new([0.0, 1.0], origin), Err(Error::InvertedBox));
}

#[test]
fn collinear_segments_that_share_an_end_meet_in_a_point() -> Result<(), Error> {
    let (a, b) = (Segment::new([0.0, 0.0], [1.0, 1.0])?, Segment::new([2.0, 2.0], [1.0, 1.0])?);
    assert!(
        matches!(a.intersection(&b), LinearIntersection::Point(p) if p.point() == Point::new(1.0, 1.0))
    );
    Ok(())
}

#[test]
fn stretches_are_equal_when_their_points_are() -> Result<(), Error> {
    let (a, b) = (Line::implicit(1.0, -1.0, 0.0)?, Line::through([3.0, 3.0], [2.0, 2.0])?);
    let parallel = Line::implicit(1.0, -1.0, 1.0)?;
    assert_eq!(a.intersection(&a), b.intersection(&a));
    assert_ne!(a.intersection(&a), parallel.intersection(&parallel));
    Ok(())
}

#[test]
fn a_point_that_is_not_finite_meets_nothing() -> Result<(), Error> {
    let far = Point::new(f64::INFINITY, 0.0);
    assert!(!far.intersects(&Line::implicit(0.0, 1.0, 0.0)?) && !far.intersects(&far));
    assert!(Polyline::new([[0.0, 0.0], [1.0, 0.0]])?.intersection(&far).is_empty());
    Ok(())
}

#[test]
fn a_polyline_may_meet_a_line_in_several_ways() -> Result<(), Error> {
    let zigzag =
        Polyline::new([[0.0, -1.0], [1.0, 0.0], [2.0, 1.0], [3.0, 0.0], [4.0, 1.0], [5.0, 0.0]])?;
    let found = zigzag.intersection(&Line::implicit(0.0, 1.0, 0.0)?);
    let rows: Vec<_> = found.points().map(|row| (row.point().x, row.kind())).collect();
    assert_eq!(rows, [(1.0, Kind::Cross), (3.0, Kind::Tangent), (5.0, Kind::Touch)]);
    Ok(())
}
