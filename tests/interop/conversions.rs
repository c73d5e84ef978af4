//! Other crates' types as input and output.

use geo_types::{self as geo, coord, line_string, point, polygon};
use toleft::{Aabb, Curve, Error, Location, Point, Point3, Polygon, Polyline, Segment, Shape};

#[test]
fn predicates_take_foreign_points() {
    let (a, b) = (coord! { x: 0, y: 0 }, point! { x: 1.0_f32, y: 0.0 });
    assert!(toleft::to_left(a, b, mint::Point2 { x: 0.5, y: 5e-324 }));
    assert!(!toleft::to_left(a, b, mint::Vector2 { x: 0.5, y: 0.0 }));
    assert_eq!(Point3::from(mint::Vector3 { x: 1, y: 2, z: 3 }), Point3::new(1.0, 2.0, 3.0));
    assert_eq!(mint::Point3::from(Point3::new(1.0, 2.0, 3.0)), [1.0, 2.0, 3.0].into());
    assert_eq!(geo::Point::from(Point::new(1.0, 2.0)), point! { x: 1.0, y: 2.0 });
}

#[test]
fn every_geometry_is_its_outline() -> Result<(), Error> {
    let line = line_string![(x: 0.0, y: 0.0), (x: 1.0, y: 2.0), (x: 2.0, y: 0.0)];
    let triangle = geo::Triangle::from([[0.0, 0.0], [1.0, 2.0], [2.0, 0.0]]);
    let rect = geo::Rect::new((0.0, 0.0), (2.0, 2.0));
    let holed = geo::Polygon::new(rect.to_polygon().exterior().clone(), vec![line.clone()]);
    let cases: [(geo::Geometry, &[f64]); 10] = [
        (point! { x: 3.0, y: 1.0 }.into(), &[3.0]),
        (geo::Line::new((0.0, 0.0), (2.0, 2.0)).into(), &[1.0]),
        (line.clone().into(), &[0.5, 1.5]),
        (line_string![(x: 7.0, y: 1.0)].into(), &[7.0]),
        (triangle.into(), &[0.5, 1.5]),
        (rect.into(), &[0.0, 2.0]),
        (geo::MultiPoint::from(vec![(1.0, 1.0), (1.0, 2.0)]).into(), &[1.0]),
        (geo::MultiLineString(vec![line, line_string![]]).into(), &[0.5, 1.5]),
        (geo::MultiPolygon(vec![holed.clone(), polygon![]]).into(), &[0.0, 0.5, 1.5, 2.0]),
        (geo::Geometry::GeometryCollection(vec![holed].into()), &[0.0, 0.5, 1.5, 2.0]),
    ];
    let level = [toleft::Line::implicit(0.0, 1.0, 1.0)?];
    for (geometry, expected) in cases {
        let found = toleft::Search::between(&[Curve::try_from(&geometry)?], &level).run().unwrap();
        let xs: Vec<_> = found.points().map(|row| row.point().x).collect();
        assert_eq!(xs, expected, "{geometry:?}");
    }
    Ok(())
}

#[test]
fn shapes_convert_to_their_own_kinds() -> Result<(), Error> {
    let line = line_string![(x: 1.0, y: 1.0), (x: 2.0, y: 3.0), (x: 3.0, y: 1.0)];
    assert_eq!(geo::LineString::from(&Polyline::try_from(&line)?), line);
    let side = line.lines().next().unwrap();
    assert_eq!(geo::Line::from(Segment::try_from(&side)?), side);

    let rect = geo::Rect::new((0.0, 0.0), (4.0, 4.0));
    let holed = geo::Polygon::new(rect.to_polygon().exterior().clone(), vec![line]);
    assert_eq!(Curve::try_from(&holed)?.bounding_box(), Some(Aabb::try_from(&rect)?));
    let filled = Polygon::try_from(&geo::MultiPolygon::from(holed))?;
    let places = [[0.5, 0.5], [2.0, 2.0]].map(|point| filled.locate(point));
    assert_eq!(places, [Location::Inside, Location::Outside]);
    Ok(())
}

#[test]
fn a_nan_is_refused() {
    let bad = polygon![(x: 0.0, y: 0.0), (x: f64::NAN, y: 0.0), (x: 0.0, y: 1.0)];
    assert_eq!(Polygon::try_from(&bad), Err(Error::NotFinite));
    assert_eq!(Curve::try_from(&geo::Geometry::from(bad)).err(), Some(Error::NotFinite));
}

#[test]
fn a_check_sees_geometries_as_they_are() {
    use toleft::topology::{Check, Geometry, Problem};
    let square = |x: f64| geo::Rect::new((x, 0.0), (x + 2.0, 2.0)).to_polygon();
    let features: [geo::Geometry; 5] = [
        geo::MultiPolygon(vec![square(0.0), polygon![], square(3.0)]).into(),
        polygon![(x: 0.0, y: 0.0), (x: 2.0, y: 2.0), (x: 2.0, y: 0.0), (x: 0.0, y: 2.0)].into(),
        line_string![(x: 0.0, y: 0.0), (x: f64::NAN, y: 0.0)].into(),
        geo::Polygon::new(square(0.0).into_inner().0, vec![square(3.0).into_inner().0]).into(),
        geo::Geometry::GeometryCollection(vec![square(0.0), square(1.0)].into()),
    ];
    let findings = Check::features(&features.each_ref().map(Geometry::from)).run().unwrap();
    let found: Vec<_> = findings.iter().map(|it| (it.features()[0], it.problem())).collect();
    let expected = [Problem::SelfIntersection, Problem::NotFinite, Problem::HoleOutside];
    assert_eq!(found, (1..).zip(expected).collect::<Vec<_>>());
}
