//! Output beside what is already there: the layers of a GeoPackage, and the files of a Shapefile.

use crate::{Folder, info, output_of, refusal, run};
use rusqlite::Connection;
use std::fs;

const CROSS: &str = "SRID=27700;LINESTRING(0 0,2 2)\nLINESTRING(0 2,2 0)\n";

/// The first column of each row, as text.
fn query(path: &str, sql: &str) -> Vec<String> {
    let database = Connection::open(path).unwrap();
    let mut statement = database.prepare(sql).unwrap();
    statement.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn layers(path: &str) -> Vec<String> {
    query(path, "SELECT table_name FROM gpkg_contents ORDER BY 1")
}

fn names(folder: &Folder) -> Vec<String> {
    let files = fs::read_dir(folder.path("")).unwrap().flatten();
    let mut names: Vec<_> = files.map(|file| file.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_geopackage_keeps_every_layer_but_our_own_of_that_name() {
    let folder = Folder::new();
    let path = folder.path("project.gpkg");
    output_of(&["intersect", "-", "-o", &path], CROSS);
    output_of(&["node", "-", "-o", &path], "LINESTRING(5 5,6 6)\n");
    output_of(&["node", "-", "-o", &path], CROSS);
    assert_eq!(layers(&path), ["edges", "overlaps", "points"]);
    assert_eq!(query(&path, "SELECT sources FROM edges"), ["0", "0", "1", "1"]);

    // A program that edits a layer records the date, and the layer is then the user's.
    let edit = "PRAGMA journal_mode = WAL; UPDATE gpkg_contents SET last_change = '2024-01-01'";
    Connection::open(&path).unwrap().execute_batch(edit).unwrap();
    for _ in 0..2 {
        let (status, _, notes) = run(&["node", "-", "-o", &path], "LINESTRING(5 5,6 6)\n");
        assert!(status == 0 && notes.contains("\"edges_2\""), "{notes}");
        assert_eq!(layers(&path), ["edges", "edges_2", "overlaps", "points"]);
    }
    assert_eq!(query(&path, "SELECT sources FROM edges").len(), 4);
    assert_eq!(query(&path, "PRAGMA integrity_check"), ["ok"]);
}

#[test]
fn a_geopackage_has_its_index_and_its_extent() {
    let folder = Folder::new();
    let path = folder.path("a.gpkg");
    output_of(&["node", "-", "-o", &path], CROSS);
    let extent = "SELECT format('%g %g %g %g', min_x, min_y, max_x, max_y) FROM gpkg_contents";
    assert_eq!(query(&path, extent), ["0 0 2 2"]);
    let upper_right = "SELECT sources FROM edges JOIN rtree_edges_geom ON id = fid WHERE maxx > 1.5 AND maxy > 1.5";
    assert_eq!(query(&path, upper_right), ["0"]);
}

#[test]
fn logs_that_outlived_their_database_are_removed() {
    let folder = Folder::new();
    folder.file("a.gpkg-wal", "old");
    folder.file("a.gpkg-journal", "old");
    output_of(&["node", "-", "-o", &folder.path("a.gpkg")], CROSS);
    assert_eq!(names(&folder), ["a.gpkg"]);
}

#[test]
fn a_damaged_database_is_left_as_it_is() {
    let (folder, bytes) = (Folder::new(), [&b"SQLite format 3\0"[..], &[7; 5000]].concat());
    let path = folder.file("a.gpkg", &bytes);
    assert!(refusal(&["node", "-", "-o", &path], CROSS).starts_with(&path));
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn columns_keep_their_types_from_format_to_format() {
    let folder = Folder::new();
    let first = r#"{"type":"Feature","geometry":{"type":"LineString","coordinates":[[0,0],[1,1]]},
        "properties":{"day":"2020-01-31","n":3,"ok":true,"w":2.0}}"#;
    let mut path = folder.file("0.geojson", first);
    for name in ["1.gpkg", "2.shp", "3.geojson", "4.gpkg"] {
        output_of(&["node", &path, "-o", &folder.path(name)], "");
        path = folder.path(name);
    }
    let types = "SELECT type FROM pragma_table_info('edges') WHERE name IN ('day', 'n', 'ok', 'w')
                 ORDER BY name";
    assert_eq!(query(&path, types), ["DATE", "MEDIUMINT", "BOOLEAN", "DOUBLE"]);
    let text = output_of(&["node", &path, "--format", "geojson"], "");
    assert!(text.contains(r#""day":"2020-01-31","n":3,"ok":true,"w":2.0"#), "{text}");
}

#[test]
fn a_shapefile_is_all_of_its_files_or_none() {
    let folder = Folder::new();
    let path = folder.path("a.shp");
    let with_overlap = format!("{CROSS}LINESTRING(0 0,0.5 0.5)\n");
    assert!(refusal(&["intersect", "-", "-o", &path], with_overlap).contains("write a GeoPackage"));
    assert!(refusal(&["node", "-", "--format", "shp"], CROSS).contains("several files"));
    assert!(names(&folder).is_empty());

    output_of(&["node", "-", "-o", &path], CROSS);
    assert_eq!(names(&folder), ["a.cpg", "a.dbf", "a.prj", "a.shp", "a.shx"]);
    assert_eq!(info(&[&path], "")["crs"], "EPSG:27700");

    // The old system and the old index would be wrong for the new shapes.
    folder.file("a.qix", "old");
    output_of(&["node", "-", "-o", &path], "LINESTRING(5 5,6 6)\n");
    assert_eq!(names(&folder), ["a.cpg", "a.dbf", "a.shp", "a.shx"]);
}

#[test]
fn drawings_keep_their_units() {
    let header = "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n";
    let line = "0\nLINE\n8\n0\n10\n0\n20\n0\n11\n1000\n21\n0\n";
    let plan = format!("{header}0\nSECTION\n2\nENTITIES\n{line}0\nENDSEC\n0\nEOF\n");
    assert!(output_of(&["node", "-", "--format", "dxf"], &plan).contains("$INSUNITS\n70\n4\n"));
    assert!(output_of(&["node", "-", "--format", "svg"], &plan).contains("width=\"1002mm\""));
}
