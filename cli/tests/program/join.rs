//! `toleft join`, and the note by which `intersect` points to it.

use crate::{Folder, info, output_of, refusal, run};

const WELLS: &str = "name,wkt\nold,POINT (1 1)\nnew,POINT (4 2)\ndry,POINT (9 9)\n";
const FIELDS: &str = r#"name,crop,wkt
west,rye,"POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))"
east,oats,"POLYGON ((4 0, 8 0, 8 4, 4 4, 4 0))"
"#;

#[test]
fn a_row_has_the_matrix_and_the_attributes_of_both() {
    let folder = Folder::new();
    let (wells, fields) = (folder.file("wells.csv", WELLS), folder.file("fields.csv", FIELDS));
    let (_, rows, notes) = run(&["join", &wells, &fields], "");
    let expected = "a,b,matrix,name_a,name_b,crop\n0,0,0FFFFF212,old,west,rye\n\
                    1,0,F0FFFF212,new,west,rye\n1,1,F0FFFF212,new,east,oats\n";
    assert_eq!(rows, expected);
    assert!(notes.contains("features that give no row: 1 (feature 2)"), "{notes}");
    for predicate in ["contains", "T*****FF*"] {
        let rows =
            output_of(&["join", &fields, &wells, "--predicate", predicate, "--id", "name"], "");
        assert_eq!(rows.lines().skip(1).collect::<Vec<_>>(), ["west,old,0F2FF1FF2,west,rye,old"]);
    }

    let layer = folder.path("joined.gpkg");
    output_of(&["join", &wells, &fields, "-o", &layer], "");
    assert_eq!(info(&[&layer], "")["bounds"], serde_json::json!([1.0, 1.0, 4.0, 2.0]));
}

#[test]
fn a_predicate_that_no_pair_could_have_is_refused() {
    for (predicate, cause) in
        [("disjoint", "no row"), ("FF*FF**1*", "no row"), ("near", "covered_by")]
    {
        assert!(refusal(&["join", "a.csv", "b.csv", "--predicate", predicate], "").contains(cause));
    }
}

#[test]
fn the_contours_of_a_drawing_are_areas() {
    let folder = Folder::new();
    let washer = folder.file("washer.scene", "circle 0 0 1\ncircle 0 0 5\n");
    let pins = folder.file("pins.wkt", "POINT (0 0)\nPOINT (3 4)\nPOINT (2 2)\n");
    assert_eq!(
        output_of(&["join", &pins, &washer], ""),
        "a,b,matrix\n1,1,F0FFFF212\n2,1,0FFFFF212\n"
    );
}

#[test]
fn a_flattened_geometry_stays_valid() {
    let folder = Folder::new();
    let pin = folder.file("pin.wkt", "POINT (5 5)");
    let disc = "CURVEPOLYGON (CIRCULARSTRING (-5 5, 15 5, -5 5), (11 11, 12 11, 12 12, 11 11))";
    let written = output_of(&["join", "-", &pin, "--flatten", "5", "--format", "geojson"], disc);
    assert!(written.contains("Polygon") && run(&["check", "-"], &written).0 == 0, "{written}");
}

#[test]
fn intersect_tells_of_a_feature_inside_another_when_nothing_meets() {
    let folder = Folder::new();
    let fields = folder.file("fields.csv", FIELDS);
    let notes = |shape: &str| run(&["intersect", &fields, "-"], shape).2;
    assert!(notes("LINESTRING (5 1, 6 2)").contains("feature b:0 lies inside feature a:1"));
    assert!(
        notes("POLYGON ((-9 -9, 30 -9, -9 30, -9 -9))").contains("a:0 lies inside feature b:0")
    );
    assert_eq!(notes("LINESTRING (9 1, 10 2)") + &notes("LINESTRING (3 1, 6 2)"), "");
}
