//! The rules `overlaps` and `gaps`, and `repair --coverage`.

use crate::{Folder, info, output_of, refusal, run};

const PARCELS: &str = "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))
POLYGON ((10 0, 20 0, 20 10, 10 10, 11 5, 10 0))
POLYGON ((2 2, 4 2, 4 4, 2 4, 2 2))
";
const CHECK: [&str; 4] = ["check", "-", "--rules", "overlaps,gaps"];

#[test]
fn a_fault_has_a_point_inside_and_its_area_comes_last() {
    let (status, rows, _) = run(&CHECK, PARCELS);
    let expected = "rule,problem,x,y,z,features,area\noverlaps,shared-area,3,3,,0 2,4\n";
    assert_eq!((status, rows), (1, format!("{expected}gaps,gap,10.5,5,,0 1,5\n")));
    assert_eq!(run(&[&CHECK[..], &["--max-gap", "5"]].concat(), PARCELS).1, expected);
    for window in ["2.1,2.1,2.2,2.2", "4,0,5,9", "0,0,5,5"] {
        assert_eq!(run(&[&CHECK[..], &["--window", window]].concat(), PARCELS).1, expected);
    }
}

#[test]
fn formats_with_geometry_get_the_faults_as_polygons() {
    let folder = Folder::new();
    for (name, features) in
        [("f.geojson", 2), ("f.shp", 2), ("f.fgb", 2), ("f.gpkg", 4), ("f.dxf", 2)]
    {
        let path = folder.path(name);
        assert_eq!(run(&[&CHECK[..], &["-o", &path]].concat(), PARCELS).0, 1);
        let written = info(&[&path], "");
        assert_eq!(written["bounds"], serde_json::json!([2.0, 0.0, 11.0, 10.0]), "{name}");
        assert_eq!(written["features"], features, "{name}");
    }
}

#[test]
fn a_repaired_coverage_passes() {
    let (_, clean, notes) = run(&["repair", "-", "--coverage", "--max-gap", "6"], PARCELS);
    assert!(notes.contains("features that give no row: 1 (feature 2)"), "{notes}");
    assert_eq!(output_of(&CHECK, clean).lines().count(), 1);
    assert_eq!(
        run(&CHECK, output_of(&["repair", "-", "--coverage"], PARCELS)).1.lines().count(),
        2
    );
}

#[test]
fn the_parts_of_a_drawing_may_overlap_too() {
    let (status, rows, _) = run(&CHECK, "segment 7 7 8 8\ncircle 0 0 1\ncircle 1 0 1\n");
    assert!(status == 1 && rows.contains(",1 2,1.228369698608"), "{rows}");
}

#[test]
fn an_invalid_polygon_is_noted_and_a_flat_layer_has_no_heights() {
    let (folder, bow_tie) = (Folder::new(), "POLYGON ((0 0, 2 2, 2 0, 0 2, 0 0))");
    assert!(run(&CHECK, bow_tie).2.contains("invalid polygons"));
    let path = folder.path("f.gpkg");
    run(&[&CHECK[..], &["-o", &path]].concat(), PARCELS);
    let (database, query) =
        (rusqlite::Connection::open(path).unwrap(), "SELECT max(z) FROM gpkg_geometry_columns");
    assert_eq!(database.query_row(query, [], |row| row.get(0)), Ok(0));
}

#[test]
fn a_check_that_could_find_nothing_is_refused() {
    assert!(refusal(&CHECK, "LINESTRING (0 0, 1 1)").contains("judge areas, and this has none"));
    assert!(refusal(&["check", "-", "--max-gap", "1"], PARCELS).contains("is for the rule gaps"));
}
