//! Polygons and arcs, written in each format and read back.

use std::f64::consts::PI;
use toleft::topology::{Chain, Geometry};
use toleft::{Angle, Circle, Curve, Ellipse, Path, Point};
use toleft_io::write::{self, Arcs, FieldType, GeometryType, Schema};
use toleft_io::{Attribute, Crs, Dataset, Format, Note, Reader, Writer};

const FORMATS: [(Format, &str); 9] = [
    (Format::Wkt, "wkt"),
    (Format::GeoJson, "geojson"),
    (Format::GeoPackage, "gpkg"),
    (Format::FlatGeobuf, "fgb"),
    (Format::Shapefile, "shp"),
    (Format::Dxf, "dxf"),
    (Format::Svg, "svg"),
    (Format::Scene, "scene"),
    (Format::GeoParquet, "parquet"),
];

fn chain(curve: impl Into<Curve>) -> Chain {
    curve.into().into()
}

fn square(side: f64) -> Chain {
    [[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]].into_iter().collect()
}

/// A square of side 4 with a half disc on its right, and a round hole of radius 1.
fn plate() -> Result<Geometry, toleft::Error> {
    let shell = Path::new([0.0, 0.0])?.line_to([4.0, 0.0])?.bulge_to([4.0, 4.0], 1.0)?;
    let hole = Circle::new([2.0, 2.0], 1.0)?;
    Ok(Geometry::Polygons(vec![vec![chain(shell.line_to([0.0, 4.0])?.close()), chain(hole)]]))
}

/// A tilted ellipse of area 50π, less a clockwise segment of one of area 2π.
fn lens() -> Result<Geometry, toleft::Error> {
    let inner = Ellipse::from_axis([0.1, 0.2], [1.2, 1.6], 0.5)?;
    let arc = inner.arc(Angle::degrees(10.0)?, Angle::degrees(340.0)?)?.reversed();
    let shell = Ellipse::from_axis([0.0, 0.0], [6.0, 8.0], 0.5)?;
    Ok(Geometry::Polygons(vec![vec![chain(shell), chain(Path::from(arc).close())]]))
}

/// Writes the features into a folder, and gives what is read back, with the writer's notes.
fn round_trip(
    (format, extension): (Format, &str),
    schema: Schema,
    features: &[(&Geometry, &[Attribute])],
) -> (Dataset, Vec<Note>) {
    let holds = GeometryType::of(features.iter().map(|feature| feature.0), Arcs::of(format));
    let schema = schema.layer("parts", holds.unwrap());
    let mut writer = Writer::new(format, Vec::new(), schema).unwrap();
    for &(geometry, attributes) in features {
        writer.feature(0, write::Geometry::Any(geometry), attributes).unwrap();
    }
    let notes = writer.notes().iter().map(|(note, _)| note.clone()).collect();
    let (bytes, companions) = writer.finish_with_companions().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    for (extension, bytes) in companions.into_iter().chain([(extension, bytes)]) {
        std::fs::write(path.with_extension(extension), bytes).unwrap();
    }
    (Reader::new().attributes(true).path(path.with_extension(extension)).unwrap(), notes)
}

/// The area within each contour, which must be closed.
fn areas(data: &Dataset) -> Vec<f64> {
    let area = |contour: &Curve| {
        assert!(contour.is_closed());
        let under = |leg: toleft::Leg| {
            let ends = leg.start().zip(leg.end()).map(|(a, b)| (a.point(), b.point()));
            leg.chord_area() + ends.map_or(0.0, |(a, b)| (a.x * b.y - a.y * b.x) / 2.0)
        };
        contour.legs().map(under).sum::<f64>().abs()
    };
    data.curves().iter().flat_map(Curve::parts).map(area).collect()
}

fn assert_areas(data: &Dataset, expected: &[f64], share: f64) {
    let found = areas(data);
    let agree = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= share * b);
    assert!(agree && found.len() == expected.len(), "{}: {found:?}", data.name());
}

fn wkt(geometry: &Geometry, schema: Schema) -> String {
    let schema = schema.layer("", GeometryType::Any);
    let mut writer = Writer::new(Format::Wkt, Vec::new(), schema).unwrap();
    writer.feature(0, write::Geometry::Any(geometry), &[]).unwrap();
    String::from_utf8(writer.finish().unwrap()).unwrap().trim_end().into()
}

#[test]
fn wkt_has_the_narrowest_type_and_a_round_hole_runs_clockwise() {
    let (point, line) = (Geometry::Points(vec![Point::new(1.0, 2.0)]), Geometry::Ring(square(1.0)));
    let squares = Geometry::Polygons(vec![vec![square(1.0)], vec![], vec![square(-1.0)]]);
    let disc = Geometry::Polygons(vec![vec![chain(Circle::new([0.0, 0.0], 1.0).unwrap())]]);
    let one_square = Geometry::Polygons(vec![vec![square(1.0)]]);
    for (geometry, text) in [
        (
            plate().unwrap(),
            "CURVEPOLYGON (COMPOUNDCURVE ((0 0, 4 0), CIRCULARSTRING (4 0, 6 2, 4 4), (4 4, 0 4, 0 0)), \
             CIRCULARSTRING (3 2, 2 1, 1 2, 2 3, 3 2))",
        ),
        (squares, "MULTIPOLYGON (((0 0, 1 0, 1 1, 0 1, 0 0)), ((0 0, -1 0, -1 -1, 0 -1, 0 0)))"),
        (
            Geometry::Collection(vec![one_square, disc]),
            "MULTISURFACE (((0 0, 1 0, 1 1, 0 1, 0 0)), \
             CURVEPOLYGON (CIRCULARSTRING (1 0, 0 1, -1 0, 0 -1, 1 0)))",
        ),
        (
            Geometry::Collection(vec![point, line]),
            "GEOMETRYCOLLECTION (POINT (1 2), LINESTRING (0 0, 1 0, 1 1, 0 1, 0 0))",
        ),
        (Geometry::Lines(Vec::new()), "GEOMETRYCOLLECTION EMPTY"),
    ] {
        assert_eq!(wkt(&geometry, Schema::new()), text);
    }
    assert!(wkt(&plate().unwrap(), Schema::new().flatten(Some(0.1))).starts_with("POLYGON (("));
}

#[test]
fn circular_arcs_stay_arcs_or_are_flattened_with_a_note() {
    let squares = Geometry::Polygons(vec![vec![square(3.0)], vec![square(-1.0)]]);
    for format in FORMATS {
        let features = [(&plate().unwrap(), &[][..]), (&squares, &[])];
        let (data, notes) = round_trip(format, Schema::new(), &features);
        let is_flat = Arcs::of(format.0) == Arcs::None;
        assert_eq!(notes, Vec::from_iter(is_flat.then_some(Note::ArcFlattened)));
        assert_areas(&data, &[16.0 + 2.0 * PI, PI, 9.0, 1.0], if is_flat { 1e-3 } else { 1e-14 });
    }
}

#[test]
fn ellipses_are_kept_or_fitted_or_flattened() {
    let sweep = 330_f64.to_radians();
    for format in FORMATS {
        let (data, notes) = round_trip(format, Schema::new(), &[(&lens().unwrap(), &[])]);
        let (note, share) = match Arcs::of(format.0) {
            Arcs::All => (None, 1e-13),
            Arcs::CircularAndWholeEllipses => (Some(Note::ArcFitted), 1e-4),
            _ => (Some(Note::ArcFlattened), 1e-3),
        };
        assert_eq!(notes, Vec::from_iter(note));
        assert_areas(&data, &[50.0 * PI, sweep - sweep.sin()], share);
    }
}

#[test]
fn fields_keep_their_types_and_their_text() {
    let fields = [
        ("text", FieldType::Text, Attribute::from("</title>\"Rüdi\" & 東京")),
        ("real", FieldType::Number, Attribute::Number(2.0)),
        ("tiny", FieldType::Number, Attribute::Number(-2.2250738585072014e-308)),
        ("long", FieldType::Integer, Attribute::Integer(1 << 53 | 1)),
        ("short", FieldType::Integer32, Attribute::Integer(-7)),
        ("truth", FieldType::Boolean, Attribute::Boolean(false)),
        ("day", FieldType::Date, "2024-02-29".into()),
    ];
    let mut schema = Schema::new().crs(Crs::epsg(27700));
    for (name, holds, _) in &fields {
        schema = schema.field(*name, *holds);
    }
    let (values, nulls) = (fields.clone().map(|field| field.2), [const { Attribute::Null }; 7]);
    for &format in FORMATS[1..5].iter().chain(&FORMATS[8..]) {
        let features = [(&plate().unwrap(), &values[..]), (&plate().unwrap(), &nulls)];
        let (data, _) = round_trip(format, schema.clone(), &features);
        let mut types = fields.clone().map(|field| field.1);
        if format.0 == Format::FlatGeobuf {
            types[6] = FieldType::DateTime;
        }
        let first = data.attributes().names().iter().position(|name| name == "text").unwrap();
        assert_eq!(Vec::from_iter(data.attributes().types().skip(first)), types, "{format:?}");
        for (name, _, value) in &fields {
            let found = [0, 1].map(|index| data.feature(index).unwrap().attribute(name));
            assert_eq!(found, [Some(value), None], "{format:?}");
        }
        assert_eq!(data.crs().unwrap().code(), Some(("EPSG", 27700)), "{format:?}");
    }
    let (drawing, _) = round_trip(FORMATS[6], schema, &[(&plate().unwrap(), &values)]);
    assert_eq!(drawing.curves().len(), 1);
}

#[test]
fn what_a_shapefile_cannot_hold_is_noted_or_refused() {
    let schema = Schema::new()
        .field("population_2020", FieldType::Text)
        .field("Population", FieldType::Number)
        .field("ééééééé", FieldType::Text);
    let values =
        [format!("a{}", "é".repeat(200)).into(), Attribute::Number(f64::INFINITY), "x".into()];
    let polygon = Geometry::Polygons(vec![vec![square(1.0)]]);
    let (data, notes) = round_trip(FORMATS[4], schema, &[(&polygon, &values)]);
    assert_eq!(data.attributes().names(), ["populati_1", "Population", "ééééé"]);
    assert_eq!(data.attributes().of(0)[0].1, format!("a{}", "é".repeat(126)).into());
    assert!(
        notes.len() == 4 && notes.contains(&Note::TextCut) && notes.contains(&Note::ValueLeftOut)
    );

    let schema = Schema::new().layer("", GeometryType::Any);
    let mut writer = Writer::new(Format::Shapefile, Vec::new(), schema).unwrap();
    writer.feature(0, write::Geometry::Any(&polygon), &[]).unwrap();
    assert!(writer.feature(0, write::Geometry::Point(Point::new(0.0, 0.0)), &[]).is_err());
}

#[test]
fn fields_stay_apart_whatever_their_names() {
    let names =
        ["a", "a", "A", "a_1", "a ", "", "a\0b", "a\0c", "fid", "geom", "東京東京a", "東京東京b"];
    let schema = names.iter().fold(Schema::new(), |all, name| all.field(*name, FieldType::Text));
    let values: Vec<Attribute> = (0..names.len()).map(|index| format!("v{index}").into()).collect();
    for &format in FORMATS[1..5].iter().chain(&FORMATS[8..]) {
        let (data, notes) = round_trip(format, schema.clone(), &[(&plate().unwrap(), &values)]);
        let feature = data.feature(0).unwrap();
        for (name, value) in names.into_iter().zip(&values) {
            let (ours, _) = feature.attributes().find(|(_, own)| *own == value).unwrap();
            let renamed = Note::FieldRenamed { name: name.into(), ours: ours.into() };
            assert!(ours == name || notes.contains(&renamed), "{format:?}: {name:?} is {ours:?}");
        }
        assert_eq!(feature.attribute("a_1"), Some(&values[3]), "{format:?}");
    }
}

#[test]
fn layers_stay_apart_whatever_their_names() {
    let long = ["😀", "1", "2"].map(|end| "x".repeat(254) + end + "y");
    let names = ["a<b", "a>b", "a_b", "A_B", "a_b ", "a\nb", "a\0b", "\"&^", "𠮷野", "", "0"];
    let names: Vec<_> = names.into_iter().chain(long.iter().map(String::as_str)).collect();
    for format in [Format::Dxf, Format::GeoPackage] {
        let schema =
            names.iter().fold(Schema::new(), |all, name| all.layer(*name, GeometryType::Any));
        let mut writer = Writer::new(format, Vec::new(), schema).unwrap();
        let line = [Point::new(0.0, 0.0), Point::new(1.0, 1.0)];
        for layer in 0..names.len() {
            writer.feature(layer, write::Geometry::Line(&line), &[]).unwrap();
        }
        let notes = writer.notes().clone();
        let data = Reader::new().bytes(writer.finish().unwrap(), format).unwrap();
        let is_renamed = |found: &str| {
            notes.iter().any(|(note, _)| {
                matches!(note, Note::LayerRenamed { ours, .. } | Note::LayerKept { ours, .. } if ours == found)
            })
        };
        assert_eq!(data.layers().len(), names.len(), "{format:?}");
        assert!(data.layers().all(|(found, _)| names.contains(&found) || is_renamed(found)));
        assert!(data.has_layer("𠮷野"));
    }
}

#[test]
fn only_text_that_names_a_real_day_or_instant_is_taken_for_one() {
    for (text, holds) in [
        ("2024-02-29", FieldType::Date),
        ("2024-12-31 23:59:59.5-0130", FieldType::DateTime),
        ("2023-02-30", FieldType::Text),
        ("2023-00-01", FieldType::Text),
        ("2024-02-29T25:00", FieldType::Text),
        ("2024-02-29T12:00:00.+", FieldType::Text),
        ("2024-02-29T12:00Z01", FieldType::Text),
    ] {
        let json =
            format!(r#"{{"type":"Feature","properties":{{"at":"{text}"}},"geometry":null}}"#);
        let data = Reader::new().attributes(true).bytes(json, Format::GeoJson).unwrap();
        assert_eq!(Vec::from_iter(data.attributes().types()), [holds], "{text}");
    }
}

#[test]
fn projjson_is_carried_but_is_no_definition() {
    let text = r#"{"name":"Moon","type":"GeographicCRS"}"#;
    let moon = Crs::parse(text).unwrap();
    assert!(moon.definition().is_none() && moon.is_geographic());
    for (format, notes) in
        [(Format::GeoPackage, 1), (Format::FlatGeobuf, 1), (Format::GeoParquet, 0)]
    {
        let schema = Schema::new().layer("a", GeometryType::Any).crs(Some(moon.clone()));
        let mut writer = Writer::new(format, Vec::new(), schema).unwrap();
        writer.feature(0, write::Geometry::Point(Point::new(0.0, 0.0)), &[]).unwrap();
        assert_eq!(writer.notes().iter().count(), notes);
        let data = Reader::new().bytes(writer.finish().unwrap(), format).unwrap();
        assert_eq!(data.crs().unwrap().identifier(), text);
        assert!(!data.crs().unwrap().differs_from(&moon));
    }
}
