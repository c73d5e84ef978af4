//! Regions are stored exactly, and come from geo's polygons.

use toleft::*;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A part of a disc whose corners are (1, ±√3), with a square hole and a round one. Like the
/// samples, it may never be changed.
const CAP: &str = concat!(
    r#"[{"legs":[{"start":{"common":{"of":[{"counter_clockwise":{"circle":{"centre":[0.0,0.0],"radius":2.0}}},{"through":[[1.0,-3.0],[1.0,3.0]]}],"index":0}},"#,
    r#""along":{"counter_clockwise":{"circle":{"centre":[0.0,0.0],"radius":2.0}}}},"#,
    r#"{"start":{"common":{"of":[{"counter_clockwise":{"circle":{"centre":[0.0,0.0],"radius":2.0}}},{"line":["1","0","-1"]}],"index":1}},"#,
    r#""along":{"through":[[1.0,3.0],[1.0,-3.0]]}}]},"#,
    r#"{"points":[[1.25,0.0],[1.25,0.25],[1.5,0.25],[1.5,0.0]]},"#,
    r#"{"whole":{"clockwise":{"circle":{"centre":[1.5,-0.5],"radius":0.25}}}}]"#,
);

fn cap() -> Result<Region> {
    let block = |min: [f64; 2], max: [f64; 2]| Aabb::new(min, max).map(Region::from);
    let disc = |centre: [f64; 2], radius| Region::try_from(Circle::new(centre, radius)?);
    let cap = disc([0.0, 0.0], 2.0)? & block([1.0, -3.0], [3.0, 3.0])?;
    Ok(cap - block([1.25, 0.0], [1.5, 0.25])? - disc([1.5, -0.5], 0.25)?)
}

#[test]
fn a_stored_region_is_read() -> Result {
    assert!(serde_json::from_str::<Region>(CAP)? == cap()?);
    for read in crate::stored::as_stored("region", &cap()?)? {
        assert!(read == cap()?);
    }
    Ok(())
}

#[test]
fn a_region_comes_back_as_the_same_points() -> Result {
    let map = Affine::scaling(-3.0, 0.7)?.then(&Affine::rotation(Angle::degrees(20.0)?));
    let oval = Region::try_from(Ellipse::from_axis([1.0, 0.1], [1.0, 1.0], 0.3)?)?;
    let wedge = Region::from(Triangle::new([0.1, 0.0], [7.0, 0.3], [0.0, 1.0])?);
    let carved = cap()? - &oval - &wedge;
    let image = carved.transformed(&map)?;
    assert!(image.transformed(&map.inverse())? == carved && image != carved);
    assert!((image.area() / carved.area() - 2.1).abs() < 1e-12);
    for region in [Region::default(), carved, image] {
        assert!(serde_json::from_str::<Region>(&serde_json::to_string(&region)?)? == region);
        assert!(postcard::from_bytes::<Region>(&postcard::to_allocvec(&region)?)? == region);
    }
    Ok(())
}

#[test]
fn a_form_that_is_no_region_is_refused() {
    for (from, to, cause) in [
        (r#""index":1"#, r#""index":2"#, "no such common point"),
        (r#""index":1"#, r#""index":0"#, "further along"),
        ("[[1.0,3.0],[1.0,-3.0]]", "[[1.0,-3.0],[1.0,3.0]]", "further along"),
        ("[[1.0,3.0],[1.0,-3.0]]", "[[1.0,3.0],[1.1,-3.0]]", "exactly on"),
        (r#"["1","0","-1"]"#, r#"["0","0","-1"]"#, "direction"),
        (",[1.5,0.25],[1.5,0.0]", "", "three or more"),
    ] {
        let error = serde_json::from_str::<Region>(&CAP.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn geo_polygons_go_in_and_come_out() -> Result {
    use geo_types::{MultiPolygon, polygon};
    let bow_tie = polygon![(x: 0., y: 0.), (x: 2., y: 2.), (x: 2., y: 0.), (x: 0., y: 2.)];
    let region = Region::try_from(&bow_tie)?;
    let repaired = MultiPolygon::try_from(&region)?;
    assert_eq!((region.area(), repaired.0.len()), (2.0, 2));
    assert!(Region::try_from(&repaired)? == region);
    assert_eq!(MultiPolygon::try_from(&cap()?), Err(region::RegionError::Curved));
    Ok(())
}
