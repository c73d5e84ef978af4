//! The `serde` forms. `samples.tsv` holds what releases have written: lines may be added to it, but
//! never changed. Each has a name, JSON, and postcard's bytes, which pin the order of variants.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use toleft::*;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const SAMPLES: &str = include_str!("samples.tsv");

/// Checks that `shape` is written as its sample says, and gives it as read from each format.
pub fn as_stored<T: Serialize + DeserializeOwned>(name: &str, shape: &T) -> Result<[T; 2]> {
    let (json, bytes) = (serde_json::to_string(shape)?, postcard::to_allocvec(shape)?);
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let line = format!("{name}\t{json}\t{hex}");
    assert!(SAMPLES.lines().any(|sample| sample == line), "not among the samples:\n{line}");
    let read = [serde_json::from_str(&json)?, postcard::from_bytes(&bytes)?];
    for shape in &read {
        assert_eq!(serde_json::to_string(shape)?, json);
    }
    Ok(read)
}

fn is_kept<T: Serialize + DeserializeOwned + PartialEq + Debug>(name: &str, shape: T) -> Result {
    as_stored(name, &shape)?.iter().for_each(|read| assert_eq!(*read, shape));
    Ok(())
}

#[test]
fn plain_shapes_are_kept() -> Result {
    let (a, b, c) = ([0.1, 5e-324], [1e308, 2.0], [23.097382246067582, -3.0]);
    is_kept("point", Point::from(a))?;
    is_kept("rational", Rational::from_f64(-0.1).unwrap())?;
    is_kept("angle", Angle::degrees(135.0)?)?;
    is_kept("triangle", Triangle::new(a, b, c)?)?;
    is_kept("convex polygon", ConvexPolygon::hull([a, b, c])?)?;
    is_kept("polygon", Polygon::new([vec![a, b, c], vec![c, b, a, c]])?)?;
    is_kept("disc", Disc::new(a, 0.0)?)?;
    is_kept("upright rectangle", Rectangle::from(Aabb::new(a, b)?))?;
    is_kept("turned rectangle", Rectangle::new(a, [1.0, 2.0], Angle::degrees(30.0)?)?)?;

    let [p, q, r, s] = [[0.1, 0.0, 0.0], [1.0, 2.0, 3.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    is_kept("segment3", Segment3::new(p, q)?)?;
    is_kept("ray3", [Ray3::through(p, q)?, Ray3::along(p, q)?])?;
    is_kept("line3", [Line3::through(p, q)?, Line3::along(p, q)?])?;
    is_kept("plane through", Plane::through(p, q, r)?)?;
    is_kept("plane with normal", Plane::with_normal(p, q)?)?;
    is_kept("plane implicit", Plane::implicit(1.0, 2.0, 3.0, 4.0)?)?;
    is_kept("aabb3", Aabb3::new(p, q)?)?;
    is_kept("cuboid", Cuboid::new(p, q, [1.0, 2.0, 3.0, 4.0])?)?;
    is_kept("convex polyhedron", ConvexPolyhedron::hull([p, q, r, s])?)?;
    is_kept("ball", Ball::new(p, 0.0)?)?;
    is_kept("sphere", Sphere::new(p, 2.0)?)?;
    let triangles = [Triangle3::new(q, r, s)?, Triangle3::new(p, q, r)?];
    for mesh in as_stored("mesh", &TriangleMesh::new(triangles))? {
        assert_eq!([0, 1].map(|index| *mesh.bvh().get(index).unwrap()), triangles);
    }
    Ok(())
}

fn curves() -> Result<Vec<(&'static str, Curve)>> {
    let (a, b, c) = ([0.0, 0.5], [3.0, 1.0], [1.0, -2.0]);
    let (circle, turn) = (Circle::new(a, 2.0)?, Angle::degrees(30.0)?);
    let by_angles = circle.arc(Angle::ZERO, turn)?;
    Ok(vec![
        ("segment", Segment::new(a, b)?.into()),
        ("ray through", Ray::through(b, a)?.into()),
        ("ray along", Ray::along(a, c)?.into()),
        ("line through", Line::through(a, b)?.into()),
        ("line implicit", Line::implicit(3.0, 0.0, 1.0)?.into()),
        ("polyline", Polyline::new([a, b, c, a])?.into()),
        ("circle", circle.into()),
        ("ellipse axis", Ellipse::from_axis(a, b, 0.25)?.into()),
        ("ellipse radii", Ellipse::from_radii(a, [3.0, 1.0], turn)?.into()),
        ("arc through", Arc::through(a, b, c)?.into()),
        ("arc bulge", Arc::from_bulge(a, b, -0.5)?.into()),
        ("arc reversed", Arc::through(a, b, c)?.reversed().into()),
        ("arc of a bulge", Arc::from_bulge(a, b, 2.0)?.reversed().into()),
        ("arc by angles", by_angles.clone().into()),
        ("path", Path::new(a)?.line_to(b)?.bulge_to(c, 1.0)?.close().into()),
        ("path from an arc", Path::from(by_angles).arc_to(b, c)?.into()),
        ("group", Curve::group([Curve::from(circle), Segment::new(a, c)?.into()])),
    ])
}

/// A curve shares all of itself with its copy: no end moves, and no leg is lost.
fn assert_same_points(ours: &Curve, theirs: &Curve) {
    let shared = |other: &Curve| -> Vec<_> {
        ours.intersection(other).overlaps().map(|row| row.exact()).collect()
    };
    assert!(!shared(ours).is_empty());
    assert_eq!(shared(theirs), shared(ours));
    assert_eq!(theirs.bounding_box(), ours.bounding_box());
}

#[test]
fn curves_and_their_images_are_kept() -> Result {
    // It mirrors, and its terms are thirds.
    let map = Affine::new([3.0, 0.0, 1.0, -1.0, 1.0, 2.0])?.inverse();
    for read in as_stored("affine", &map)? {
        let image = Path::new([4.0, 2.0])?.transformed(&read);
        assert_eq!(image.start().point(), Point::new(1.0, 0.0));
    }
    for (name, curve) in curves()? {
        let image = curve.transformed(&map);
        as_stored(name, &curve)?.iter().for_each(|read| assert_same_points(&curve, read));
        let images = as_stored(&format!("image of {name}"), &image)?;
        images.iter().for_each(|read| assert_same_points(&image, read));
    }
    Ok(())
}

#[test]
fn an_ellipse_keeps_its_parameter() -> Result {
    let turn = Angle::degrees(50.0)?;
    let arc = Arc::through([0.0, 0.5], [3.0, 1.0], [1.0, -2.0])?;
    for ellipse in [arc.ellipse(), arc.ellipse().transformed(&Affine::scaling(-0.1, 3.0)?)] {
        let read: Ellipse = serde_json::from_str(&serde_json::to_string(&ellipse)?)?;
        assert_eq!(read.point_at(turn), ellipse.point_at(turn));
    }
    Ok(())
}

#[test]
fn what_a_constructor_would_refuse_is_not_read() {
    let unit = r#""ellipse":{"circle":{"centre":[0,0],"radius":1}},"counter_clockwise":true"#;
    let arc = |end: &str| {
        format!(r#"{{"arc":{{"part":{{{unit},"start":{{"float":[1,0]}},"end":{end}}}}}}}"#)
    };
    assert!(serde_json::from_str::<Curve>(&arc(r#"{"rational":["3/5","4/5"]}"#)).is_ok());
    let turned = |angle: &str| {
        format!(r#"{{"ellipse":{{"radii":{{"centre":[0,0],"radii":[1,2],"angle":{angle}}}}}}}"#)
    };
    let gap =
        r#"{"path":{"start":{"float":[9,9]},"legs":[{"arc":{"through":[[0,0],[1,1],[2,0]]}}]}}"#;
    for (json, cause) in [
        (r#"{"circle":{"centre":[0,0],"radius":0}}"#, "above zero"),
        (r#"{"circle":{"centre":[0,0],"radius":1,"z":2}}"#, "unknown field"),
        (r#"{"ray":{"through":[[1,1],[1,1]]}}"#, "needs a direction"),
        (r#"{"polyline":[[1,1]]}"#, "two or more"),
        (r#"{"rational_line":["0","0","1"]}"#, "needs a direction"),
        (r#"{"rational_line":["1/0","0","1"]}"#, "a rational is"),
        (r#"{"rational_ray":{"origin":{"float":[1,1]},"direction":["0","0"]}}"#, "direction"),
        (r#"{"ellipse":{"image":["1","2","2","4","0","0"]}}"#, "flatten"),
        (r#"{"group":[{"group":[]}]}"#, "cannot hold a group"),
        (&turned(r#"{"quarter_turns":4,"half_tangent":0}"#), "quarter turns"),
        (&turned(r#"{"quarter_turns":0,"half_tangent":9}"#), "half tangent"),
        (&arc(r#"{"float":[0.6,0.8]}"#), "exactly on"),
        (&arc(r#"{"float":[1,0]}"#), "two different ends"),
        (gap, "must start where"),
    ] {
        let message = serde_json::from_str::<Curve>(json).unwrap_err().to_string();
        assert!(message.contains(cause), "{json}: {message}");
    }
    let not_finite = postcard::to_allocvec(&[0.0, 0.0, 1.0, f64::NAN]).unwrap();
    assert!(postcard::from_bytes::<Segment>(&not_finite).is_err());
}

#[test]
fn what_queries_construct_is_kept() -> Result {
    let (circle, line) = (Circle::new([0.0, 0.0], 1.0)?, Line::implicit(1.0, -1.0, 0.0)?);
    let ray = Ray::through([0.0, 0.0], [-1.0, -1.0])?;
    let found = intersections(&[Curve::from(circle), line.into(), ray.into()]);
    is_kept("irrational point", found.point(0).unwrap().exact())?;
    is_kept("stretch", found.overlaps().next().unwrap().exact())?;
    let leg = Curve::from(circle).legs().next().unwrap().reversed();
    for read in as_stored("leg", &leg)? {
        assert_eq!((read.radius(), read.is_counter_clockwise()), (Some(1.0), false));
    }
    let along = |ends: &str| format!(r#"{{{ends},"along":{{"through":[[1,1],[0,0]]}}}}"#);
    let backwards = along(r#""start":{"at":{"float":[0,0]}},"end":{"at":{"float":[1,1]}}"#);
    assert!(serde_json::from_str::<Leg>(&backwards).is_err());
    assert!(serde_json::from_str::<Leg>(&along(r#""start":{"at":{"float":[0,1]}}"#)).is_err());
    let whole = along(r#""start":null,"end":null"#);
    assert!(serde_json::from_str::<Leg>(&whole).is_ok());
    assert!(serde_json::from_str::<Stretch>(&whole).is_err());
    Ok(())
}
