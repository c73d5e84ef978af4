use crate::{Folder, bounds, info, output_of, refusal, rows, run};
use flatgeobuf::geozero::{ColumnValue, FeatureProcessor, GeomProcessor, PropertyProcessor};
use flatgeobuf::{ColumnType, FgbWriter, GeometryType};
use serde_json::json;
use std::io::{Cursor, Write};

const DIAGONALS: [[f64; 4]; 2] = [[0.0, 0.0, 2.0, 2.0], [0.0, 2.0, 2.0, 0.0]];

fn last_row(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    output_of(&[&["intersect"], arguments].concat(), input).lines().last().unwrap().into()
}

/// Whatever is done to a file, the program ends with an answer or a message.
fn assert_damage_is_survived(name: &str, bytes: &[u8]) {
    let folder = Folder::new();
    for place in (0..bytes.len()).step_by(bytes.len() / 40 + 1) {
        let mut damaged = bytes.to_vec();
        damaged[place] ^= 0xFF;
        let (status, _, errors) = run(&["info", &folder.file(name, damaged)], "");
        assert!(status == 0 || (status == 2 && errors.contains(name)), "{place}: {errors}");
    }
    assert!(refusal(&["info", &folder.file(name, &bytes[..bytes.len() - 3])], "").contains(name));
}

#[test]
fn the_curves_of_wkt_stay_curves() {
    let text = "CURVEPOLYGON(COMPOUNDCURVE(CIRCULARSTRING(5 0,0 5,-5 0),(-5 0,5 0)))
        multicurve z ((-1 7 0, 7 1 0), EMPTY); MULTIPOINT(1 0, (9 9)) POINT EMPTY";
    assert_eq!(rows(text), "touch,1,0,,,0 2\ntangent,3,4,,,0 1\n");
    assert_eq!(bounds(&["-"], "CIRCULARSTRING(0 0,2 0,0 0)"), [0.0, -1.0, 2.0, 1.0]);
    assert_eq!(bounds(&["-"], "CIRCULARSTRING(0 0,1 1,2 2)"), [0.0, 0.0, 2.0, 2.0]);
}

#[test]
fn an_error_in_wkt_names_the_place_and_the_cause() {
    for (text, message) in [
        ("POINT(1 1e999)", "2:9: \"1e999\" is beyond the range"),
        ("POINT(1,5 2,5)", "2:8: expected a number"),
        ("LINESTRING(0 0, 1 1", "2:20: expected \",\" or \")\", but the text ends"),
        ("CIRCULARSTRING(0 0,1 1)", "2:1: a CircularString needs an odd number"),
        ("junk", "2:1: expected a type of geometry, but found \"junk\""),
    ] {
        let error = refusal(&["info", "-"], format!("POINT(0 0)\n{text}"));
        assert!(error.starts_with(&format!("<stdin>:{message}")), "{error}");
    }
}

#[test]
fn wkb_may_have_either_byte_order_heights_and_a_system() {
    let arc = [5.0, 0.0, 9.0, 0.0, 5.0, 9.0, -5.0, 0.0, 9.0].map(f64::to_be_bytes);
    let bytes = [
        &[0],
        [1008, 3].map(u32::to_be_bytes).as_flattened(),
        arc.as_flattened(),
        &[1],
        [0x2000_0001, 3857].map(u32::to_le_bytes).as_flattened(),
        [3.0, 4.0].map(f64::to_le_bytes).as_flattened(),
    ]
    .concat();
    assert_eq!(rows(&bytes), "touch,3,4,,,0 1\n");
    assert_eq!(info(&["-"], &bytes)["crs"], "EPSG:3857");
    assert_damage_is_survived("a.wkb", &bytes);
}

/// The two diagonals, named in Windows-1251.
pub fn shapefile() -> [(&'static str, Vec<u8>); 4] {
    let mut shapes = [9994, 0, 0, 0, 0, 0, 138].map(u32::to_be_bytes).concat();
    shapes.resize(100, 0);
    for ends in DIAGONALS {
        shapes.extend([1, 40].map(u32::to_be_bytes).concat());
        shapes.extend([3, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 0].map(u32::to_le_bytes).concat());
        shapes.extend(ends.map(f64::to_le_bytes).concat());
    }
    let table = [
        &[3, 0, 0, 0, 2, 0, 0, 0, 65, 0, 4, 0][..],
        &[0; 20],
        b"NAME\0\0\0\0\0\0\0C\0\0\0\0\x03",
        &[0; 15],
        b"\r \xc4\xee\xed \xce\xea\xe0",
    ];
    let system =
        br#"PROJCS["Grid",GEOGCS["G",AUTHORITY["EPSG","4277"]],AUTHORITY["EPSG","27700"]]"#;
    [
        ("a.SHP", shapes),
        ("a.DBF", table.concat()),
        ("a.cpg", b"1251".into()),
        ("a.prj", system.into()),
    ]
}

#[test]
fn a_shapefile_is_read_with_its_companions() {
    let folder = Folder::new();
    let [shapes, table, ..] = shapefile().map(|(name, bytes)| folder.file(name, bytes));
    assert_eq!(last_row(&[&shapes, "--id", "name"], ""), "cross,1,1,,,Дон Ока");
    assert_eq!(info(&[&shapes], "")["crs"], "EPSG:27700");
    assert!(
        refusal(&["intersect", &shapes, "--format", "csv", "-o", &table], "")
            .ends_with("would replace an input")
    );
    assert_damage_is_survived("a.shp", &shapefile()[0].1);
}

pub fn zipped<N: ToString>(members: impl IntoIterator<Item = (N, Vec<u8>)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A GeoPackage of two `points` and one of `overlaps`, after these statements.
pub fn geopackage(folder: &Folder, statements: &str) -> String {
    let path = folder.path("a.gpkg");
    output_of(&["intersect", "-", "-o", &path], "segment 0 0 2 0\nsegment 1 0 3 0\n");
    let statements = format!("PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF; {statements}");
    let database = rusqlite::Connection::open(&path).unwrap();
    // The triggers of the spatial index call functions that only a GIS has.
    database
        .set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)
        .unwrap();
    database.execute_batch(&statements).unwrap();
    path
}

#[test]
fn each_shapefile_in_a_zip_is_a_layer() {
    let named = |prefix| shapefile().map(|(name, bytes)| (format!("{prefix}{name}"), bytes));
    let bytes = zipped(["maps/rivers-", "maps/roads-", "__MACOSX/._"].into_iter().flat_map(named));
    assert_eq!(info(&["-"], &bytes)["layers"], json!({"rivers-a": 2, "roads-a": 2}));
    assert_eq!(
        last_row(&["-", "--layer", "ROADS-A", "--id", "name"], &bytes),
        "cross,1,1,,,Дон Ока"
    );
    assert!(
        refusal(&["info", "-", "--layer", "rails"], &bytes)
            .ends_with(r#"the layers are: "rivers-a", "roads-a""#)
    );
}

#[test]
fn each_table_of_a_geopackage_is_a_layer() {
    let folder = Folder::new();
    let renaming = r#"ALTER TABLE points RENAME TO "p""; --";
        UPDATE gpkg_geometry_columns SET table_name = 'p"; --' WHERE table_name = 'points';
        CREATE VIEW endless AS WITH RECURSIVE r(g) AS (SELECT NULL UNION ALL SELECT g FROM r) SELECT g FROM r;
        INSERT INTO gpkg_geometry_columns VALUES ('endless', 'g', 'POINT', -1, 0, 0);"#;
    let path = geopackage(&folder, renaming);
    let found = info(&[&path], "");
    assert_eq!(
        (&found["layers"], &found["skipped"]),
        (&json!({"overlaps": 1, "p\"; --": 2}), &json!({"view": 1}))
    );
    assert_eq!(last_row(&[&path, "--id", "kind"], ""), "end,2,0,,,overlap touch");
    assert_eq!(info(&[&path, "--layer", "overlaps"], "")["features"], 1);
}

/// The two diagonals, with an index.
pub fn flatgeobuf() -> anyhow::Result<Vec<u8>> {
    let (mut writer, mut bytes) =
        (FgbWriter::create("lines", GeometryType::LineString)?, Vec::new());
    writer.add_column("length", ColumnType::Double, |_, _| {});
    writer.add_column("name", ColumnType::String, |_, _| {});
    for [x1, y1, x2, y2] in DIAGONALS {
        writer.property(0, "length", &ColumnValue::Double(2.5))?;
        writer.property(1, "name", &ColumnValue::String("road"))?;
        writer.linestring_begin(true, 2, 0)?;
        writer.xy(x1, y1, 0)?;
        writer.xy(x2, y2, 1)?;
        writer.linestring_end(true, 0)?;
        writer.feature_end(0)?;
    }
    writer.write(&mut bytes)?;
    Ok(bytes)
}

#[test]
fn flatgeobuf_is_read_past_its_index() {
    let bytes = flatgeobuf().unwrap();
    assert_eq!(last_row(&["-", "--id", "name"], &bytes), "cross,1,1,,,road road");
    assert_damage_is_survived("a.fgb", &bytes);
}

#[test]
fn in_a_zip_like_names_stay_apart_and_the_metadata_of_macos_is_passed_over() {
    let shapes = || shapefile()[0].1.clone();
    let members = [("old/a.shp", shapes()), ("new/a.shp", shapes()), ("new/._a.shp", vec![0, 5])];
    assert_eq!(info(&["-"], zipped(members))["layers"], json!({"old/a": 2, "new/a": 2}));
}

#[test]
fn a_damaged_index_or_record_does_not_stop_the_rest_from_being_read() {
    let (folder, [(_, mut shapes), ..]) = (Folder::new(), shapefile());
    let entries = [50, 40, 94, 40].map(u32::to_be_bytes).concat();
    // The index has the header of the shapes, and so their length.
    folder.file("a.shx", [&shapes[..100], &entries].concat());
    let path = folder.file("a.shp", &shapes);
    assert_eq!(last_row(&[&path], ""), "cross,1,1,,,0 1");
    assert!(crate::notes(&[&path], "").starts_with(".shx files that are damaged"));

    shapes[144..148].copy_from_slice(&[0xFF, 0xFF, 0xFF, 0x7F]);
    let blobs = geopackage(
        &folder,
        "DROP TABLE points; CREATE TABLE points (geom);
        INSERT INTO points VALUES (x'4750')",
    );
    for path in [folder.file("b.shp", shapes), blobs] {
        let found = info(&[&path], "");
        assert_eq!(
            (&found["features"], &found["skipped"]),
            (&json!(2), &json!({"faulty geometry": 1}))
        );
    }
}

#[test]
fn the_triangles_of_a_tin_in_flatgeobuf_are_polygons() {
    use flatgeobuf::{Feature, FeatureArgs, Geometry, GeometryArgs, Header, HeaderArgs};
    let mut buffer = flatbuffers::FlatBufferBuilder::new();
    let header = HeaderArgs { geometry_type: GeometryType::TIN, ..HeaderArgs::default() };
    let header = Header::create(&mut buffer, &header);
    buffer.finish_size_prefixed(header, None);
    let mut bytes = [b"fgb\x03fgb\0", buffer.finished_data()].concat();
    buffer.reset();
    let flat = [0, 0, 1, 1, 2, 2, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0].map(f64::from);
    let (xy, ends) = (Some(buffer.create_vector(&flat)), Some(buffer.create_vector(&[4u32, 8])));
    let geometry = Geometry::create(&mut buffer, &GeometryArgs { xy, ends, ..Default::default() });
    let feature = FeatureArgs { geometry: Some(geometry), ..FeatureArgs::default() };
    let feature = Feature::create(&mut buffer, &feature);
    buffer.finish_size_prefixed(feature, None);
    bytes.extend(buffer.finished_data());
    let (status, output, _) = run(&["check", "-"], bytes);
    let (_, expected, _) = run(&["check", "-"], "TIN(((0 0,1 1,2 2,0 0)),((0 0,1 1,0 1,0 0)))");
    assert_eq!((status, output), (1, expected));
}
