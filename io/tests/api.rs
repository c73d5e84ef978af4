//! The typed interface. The formats themselves are tested through the program, in `cli/tests`.
#![cfg(feature = "all-formats")]

use std::io::ErrorKind::{InvalidInput, NotFound, Unsupported};
use toleft::Point;
use toleft_io::write::{FieldType, Geometry, GeometryType, Schema};
use toleft_io::{Attribute, Crs, ErrorKind, Format, Note, Position, Reader, Writer};

const PLAN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/plan.dxf");

#[test]
fn a_drawing_has_layers_attributes_and_units() {
    let plan = toleft_io::read(PLAN).unwrap();
    assert_eq!(plan.geometries().len(), 2);
    let layers: Vec<_> = plan.features().map(|feature| feature.layer()).collect();
    assert_eq!(layers, [Some("CUT"), Some("FOLD")]);
    assert_eq!(plan.feature(1).unwrap().attribute("handle"), Some(&"2B".into()));
    assert!(plan.feature(2).is_none());
    assert_eq!(plan.units().unwrap().name(), "millimetres");
    assert_eq!(plan.skipped().iter().collect::<Vec<_>>(), [("TEXT", 1)]);

    assert_eq!(Reader::new().layers(["cut"]).path(PLAN).unwrap().curves().len(), 1);
    let misspelt = Reader::new().layers(["cot"]).path(PLAN).unwrap_err();
    assert_eq!(misspelt.kind(), ErrorKind::NoSuchLayer);
}

#[test]
fn a_polygon_is_kept_as_written_beside_its_attributes() {
    let table = "name,wkt\nlake,\"POLYGON ((0 0, 9 0, 0 9), (1 1, 1 2, 2 1, 1 1))\"\n";
    let data = Reader::new().geometries(true).attributes(true).bytes(table, Format::Csv).unwrap();
    let lake = data.feature(0).unwrap();
    let Some(toleft::topology::Geometry::Polygons(polygons)) = lake.geometry() else { panic!() };
    assert_eq!((polygons.len(), polygons[0].len()), (1, 2));
    assert_eq!(lake.attribute("name"), Some(&"lake".into()));
    assert_eq!(data.notes().iter().collect::<Vec<_>>(), [(&Note::OpenRing, 1)]);
}

#[test]
fn a_number_that_is_not_finite_is_refused_unless_it_is_allowed() {
    let reader = Reader::new().geometries(true);
    assert!(reader.bytes("POINT (1 nan)", Format::Wkt).is_err());
    let data = reader.allow_not_finite(true).bytes("POINT (1 nan)", Format::Wkt).unwrap();
    assert_eq!((data.geometries().len(), data.boxes().count()), (1, 0));
}

#[test]
fn an_error_has_a_kind_a_file_and_a_position() {
    let line = |line, column| Some(Position::Line { line, column });
    let (deep, curve) = ("GEOMETRYCOLLECTION(".repeat(65), "<svg><path d='M0 0Q1 1 2 0'/></svg>");
    let negative = ErrorKind::Shape(toleft::Error::NotPositive);
    for (bytes, format, kind, position) in [
        ("POINT (1 2)\nPOINT (x", Format::Wkt, ErrorKind::Malformed, line(2, 8)),
        ("\x01\x02", Format::Wkb, ErrorKind::Malformed, Some(Position::Byte(1))),
        (&deep, Format::Wkt, ErrorKind::Limit, line(1, 1217)),
        ("circle 0 0 -1\n", Format::Scene, negative, line(1, 1)),
        (curve, Format::Svg, ErrorKind::TooManySegments, line(1, 6)),
        ("", Format::Dwg, ErrorKind::Unsupported, None),
    ] {
        let error = Reader::new().spline_tolerance(1e-300).bytes(bytes, format).unwrap_err();
        assert_eq!((error.kind(), error.position()), (kind, position), "{error}");
        assert_eq!(error.file(), Some("<bytes>"));
        assert!(!error.message().contains("--"), "{error}");
    }
    assert_eq!(toleft_io::read("missing.dxf").unwrap_err().kind(), ErrorKind::Io(NotFound));
    assert!(Reader::new().spline_tolerance(f64::NAN).path(PLAN).is_err());
}

#[test]
fn written_attributes_read_back_with_their_types() {
    let schema = Schema::new()
        .layer("a \"b\"; c", GeometryType::Line)
        .field("lanes", FieldType::Integer)
        .field("width", FieldType::Number)
        .crs(Crs::epsg(27700));
    let values = [Attribute::Integer(2), Attribute::Number(0.1 + 0.2)];
    let line = [Point::new(0.0, 1e-300), Point::new(0.1, 7e21)];
    for format in [Format::GeoJson, Format::GeoPackage] {
        let mut writer = Writer::new(format, Vec::new(), schema.clone()).unwrap();
        writer.feature(0, Geometry::Line(&line), &values).unwrap();
        let data = Reader::new().attributes(true).bytes(writer.finish().unwrap(), format).unwrap();
        let road = data.feature(0).unwrap();
        assert_eq!(["lanes", "width"].map(|name| road.attribute(name).unwrap()), values.each_ref());
        assert_eq!(data.crs().unwrap().code(), Some(("EPSG", 27700)));
        assert_eq!(data.boxes().map(|it| [it.min(), it.max()]).collect::<Vec<_>>(), [line]);
    }
}

#[test]
fn a_feature_that_does_not_fit_is_refused_and_nothing_of_it_is_written() {
    let schema = Schema::new().layer("points", GeometryType::Point);
    let mut writer = Writer::new(Format::Wkt, Vec::new(), schema.clone()).unwrap();
    let origin = Point::new(0.0, 0.0);
    for (layer, geometry, attributes) in [
        (1, Geometry::Point(origin), &[][..]),
        (0, Geometry::Point(origin), &[Attribute::Null]),
        (0, Geometry::Point(Point::new(f64::NAN, 0.0)), &[]),
        (0, Geometry::Line(&[origin; 2]), &[]),
    ] {
        assert_eq!(writer.feature(layer, geometry, attributes).unwrap_err().kind(), InvalidInput);
    }
    assert!(writer.finish().unwrap().is_empty());
    assert_eq!(Writer::new(Format::Dwg, Vec::new(), schema).err().unwrap().kind(), Unsupported);
}
