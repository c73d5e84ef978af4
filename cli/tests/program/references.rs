//! No reader follows a reference out of its file, though what it names is there to be read.

use crate::dxf::drawing;
use crate::gis::{geopackage, shapefile, zipped};
use crate::{Folder, info, refusal};
use serde_json::json;
use std::fs;

#[test]
fn svg_reads_no_other_file() {
    let folder = Folder::new();
    let other = folder.file("other.svg", "<svg><circle id='c' r='1'/></svg>");
    let types = folder.file("other.dtd", "<!ENTITY c '<circle r=\"1\"/>'>");
    for doctype in [
        format!("[<!ENTITY c SYSTEM '{other}'>]"),
        "[<!ENTITY c PUBLIC 'p' 'other.svg'>]".into(),
        format!("SYSTEM '{types}'"),
        format!("[<!ENTITY % d SYSTEM '{types}'> %d;]"),
    ] {
        let path = folder.file("a.svg", format!("<!DOCTYPE svg {doctype}><svg>&c;</svg>"));
        assert!(refusal(&["info", &path], "").contains("bad XML: unknown"), "{doctype}");
    }
    let links = format!(
        "<svg xmlns:x='http://www.w3.org/2001/XInclude'><use href='other.svg#c'/>
        <use href='{other}#c'/><image href='other.svg'/><x:include href='other.svg'/></svg>"
    );
    let found = info(&[&folder.file("a.svg", links)], "");
    assert_eq!(found["features"], 0);
    assert_eq!(found["skipped"], json!({"use of what is not in the file": 2, "image": 1}));
}

#[test]
fn dxf_reads_no_other_file() {
    let folder = Folder::new();
    folder.file("other.dxf", drawing("", "0 CIRCLE 10 0 20 0 40 1"));
    let text = drawing("0 BLOCK 2 other 70 4 1 other.dxf 0 ENDBLK", "0 INSERT 2 other 10 0 20 0");
    let found = info(&[&folder.file("a.dxf", text)], "");
    assert_eq!(
        (&found["features"], &found["skipped"]),
        (&json!(0), &json!({"external reference": 1}))
    );
}

#[test]
fn obj_reads_no_other_file() {
    let folder = Folder::new();
    let other = folder.file("other.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let found = info(&[&folder.file("a.obj", format!("mtllib other.obj\ncall {other}\n"))], "");
    assert_eq!((&found["triangles"], &found["skipped"]), (&json!(0), &json!({"call": 1})));
}

#[test]
fn geojson_reads_no_other_file() {
    let folder = Folder::new();
    let [.., (name, system)] = shapefile();
    let link = json!({"type": "link", "properties": {"href": folder.file(name, system)}});
    let point = json!({"type": "Point", "coordinates": [500, 500], "crs": link});
    assert!(info(&[&folder.file("a.json", point.to_string())], "")["crs"].is_null());
}

#[test]
fn the_paths_in_a_zip_are_only_names() {
    let folder = Folder::new();
    let [(_, shapes), companions @ ..] = shapefile();
    for (name, bytes) in companions {
        folder.file(name, bytes);
    }
    fs::create_dir(folder.path("inner")).unwrap();
    let names = ["../a.shp".into(), folder.path("a.shp")];
    let found =
        info(&[&folder.file("inner/a.zip", zipped(names.map(|name| (name, shapes.clone()))))], "");
    assert_eq!((&found["features"], &found["fields"]), (&json!(4), &json!([])));
    assert!(found["crs"].is_null() && !fs::exists(folder.path("a.shp")).unwrap());
}

#[test]
fn a_geopackage_is_only_its_own_plain_tables() {
    let listed = |name: &str, column: &str| {
        format!(
            "INSERT INTO gpkg_geometry_columns VALUES ('{name}', '{column}', 'POINT', -1, 0, 0);"
        )
    };
    let folder = Folder::new();
    let other = folder.file("other.csv", "0\n");
    let programs = format!(
        "CREATE VIRTUAL TABLE words USING fts5(geom, content=points); {}
        CREATE VIEW files AS SELECT file FROM pragma_database_list; {} {}
        CREATE TRIGGER t AFTER UPDATE ON points BEGIN DELETE FROM overlaps; END;
        PRAGMA writable_schema = ON;
        INSERT INTO sqlite_master VALUES
            ('table', 'other', 'other', 0, 'CREATE VIRTUAL TABLE other USING csv(filename=''{other}'')');",
        listed("words", "geom"),
        listed("files", "file"),
        listed("other", "c0")
    );
    let path = geopackage(&folder, &programs);
    let before = fs::read(&path).unwrap();
    let found = info(&[&path], "");
    assert_eq!(
        (&found["features"], &found["skipped"]),
        (&json!(3), &json!({"view": 1, "virtual table": 2}))
    );
    assert!(fs::read(&path).unwrap() == before);

    let folder = Folder::new();
    let path = geopackage(&folder, &listed("pragma_database_list", "file"));
    assert!(refusal(&["info", &path], "").ends_with("there is no such table"));
}

#[test]
fn a_geopackage_that_is_open_is_read_with_its_log() {
    let folder = Folder::new();
    let path = geopackage(&folder, "");
    let editor = rusqlite::Connection::open(&path).unwrap();
    editor
        .execute_batch("PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; DELETE FROM points")
        .unwrap();
    assert_eq!(info(&[&path], "")["features"], 1);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&path, folder.path("link.gpkg")).unwrap();
        assert_eq!(info(&[&folder.path("link.gpkg")], "")["features"], 1);
    }
}

#[test]
fn a_geopackage_is_read_without_an_unfinished_transaction_and_is_not_changed() {
    let folder = Folder::new();
    let path = geopackage(&folder, "");
    let editor = rusqlite::Connection::open(&path).unwrap();
    editor.execute_batch("BEGIN; DELETE FROM points").unwrap();
    editor.cache_flush().unwrap();
    // These are the files that a crash would leave now.
    let files = [&path, &format!("{path}-journal")].map(|path| fs::read(path).unwrap());
    let copy = folder.file("b.gpkg", &files[0]);
    assert_eq!(info(&[&copy], "")["features"], 1);
    let journal = folder.file("b.gpkg-journal", &files[1]);
    assert_eq!(info(&[&copy], "")["features"], 3);
    assert!([copy, journal].map(|path| fs::read(path).unwrap()) == files);
}
