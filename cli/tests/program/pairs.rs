//! Rows that can be joined back to their features, from two layers or from a window.

use crate::{Folder, output_of, refusal, run};

/// Two roads cross where a third ends.
const ROADS: &str = "wkt,name,kind\n\"LINESTRING (0 0, 2 2)\",A,lane\n\
    \"LINESTRING (0 2, 2 0)\",B,lane\n\"LINESTRING (1 1, 1 3)\",C,path\n";

#[test]
fn each_pair_at_a_point_has_its_own_kind_and_the_attributes_of_both() {
    assert_eq!(
        output_of(&["intersect", "-", "--pairs"], ROADS),
        "kind,x,y,x2,y2,a,b,name_a,kind_a,name_b,kind_b\ncross,1,1,,,0,1,A,lane,B,lane\n\
         touch,1,1,,,0,2,A,lane,C,path\ntouch,1,1,,,1,2,B,lane,C,path\n"
    );
    assert_eq!(
        output_of(&["intersect", "-", "--pairs", "--kinds", "touch", "--count"], ROADS),
        "2\n"
    );
}

#[test]
fn features_that_run_through_a_point_together_are_no_pair_there() {
    let scene = "segment 0 0 4 0\nsegment 0 0 4 0\nsegment 1 -1 1 1\npolyline 9 0 11 2 11 0 9 2";
    assert_eq!(
        output_of(&["intersect", "-", "--pairs", "--kinds", "cross,touch,overlap"], scene),
        "kind,x,y,x2,y2,a,b\ncross,1,0,,,0,2\ncross,1,0,,,1,2\ncross,10,1,,,3,3\noverlap,0,0,4,0,0,1\n"
    );
}

#[test]
fn a_pair_of_two_files_has_a_feature_of_each() {
    let folder = Folder::new();
    let rivers = folder.file("rivers.csv", "wkt,name,gap\n\"LINESTRING (-1 1, 5 1)\",Avon,=1\n");
    let flags = ["intersect", "-", &rivers, "--pairs", "--id", "name", "--kinds", "touch"];
    assert_eq!(
        output_of(&flags, ROADS),
        "kind,x,y,x2,y2,a,b,name_a,source_kind,name_b,source_gap\n\
         touch,1,1,,,C,Avon,C,path,Avon,\"\"\"=1\"\"\"\n"
    );
    let near = output_of(&[&flags[..], &["--tolerance", "0.1"]].concat(), ROADS);
    assert!(near.contains("\ntouch,1,1,,,0,C,Avon,"), "{near}");
}

#[test]
fn two_layers_of_one_file_meet() {
    let folder = Folder::new();
    let path = folder.path("city.gpkg");
    output_of(&["node", "-", "--graph", "-o", &path], ROADS);
    let layers = ["--layer-a", "edges", "--layer-b", "nodes"];
    let rows = |files: &[&str]| {
        output_of(&[&["intersect", "--pairs", "--count"], files, &layers].concat(), "")
    };
    assert_eq!([rows(&[&path]), rows(&[&path, &path])], ["10\n"; 2]);
    assert_eq!(run(&[&["audit", &path][..], &layers].concat(), "").0, 0);
    assert!(
        refusal(&["intersect", &path, "--layer-b", "rivers"], "").contains("no layer \"rivers\"")
    );
}

#[test]
fn a_window_keeps_the_findings_that_reach_into_it_and_makes_no_new_ones() {
    let scene = "polyline 0 0 9 0 9 9 0 9 0 0\nsegment 1 0 8 0\nsegment 9 5 12 5";
    let check = |window: &str| {
        let (status, rows, _) =
            run(&["check", "-", "--rules", "dangles,duplicates", "--window", window], scene);
        (status, rows.lines().skip(1).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(check("-1,4,10,6"), (0, String::new()));
    assert_eq!(check("12,5,13,6"), (1, "dangles,dangle,12,5,,2".into()));
    assert_eq!(check("4,-1,5,1"), (1, "duplicates,duplicate,1,0,,0 1".into()));
}

#[test]
fn a_feature_that_meets_itself_is_a_pair_whatever_else_is_there() {
    let pairs = |scene: &str, kinds: &str| {
        let rows = output_of(&["intersect", "-", "--pairs", "--kinds", kinds], scene);
        rows.lines().skip(1).collect::<Vec<_>>().join(" ")
    };
    for (other, rows) in [
        ("segment 1 0.5 1 1.5", "cross,1,1,,,0,0 cross,1,1,,,0,1"),
        ("segment 1 1 1 1.5", "cross,1,1,,,0,0 touch,1,1,,,0,1"),
    ] {
        assert_eq!(pairs(&format!("polyline 0 0 2 2 2 0 0 2\n{other}"), "cross,touch"), rows);
    }
    assert_eq!(
        pairs("polyline 0 0 4 0 2 0\nsegment 1 0 3 0", "overlap"),
        "overlap,1,0,2,0,0,1 overlap,2,0,3,0,0,0 overlap,2,0,3,0,0,1 overlap,3,0,4,0,0,0"
    );
}

#[test]
fn a_file_that_lacks_the_field_of_the_labels_keeps_its_numbers() {
    let folder = Folder::new();
    let rivers = folder.file("rivers.csv", "wkt,depth\n\"LINESTRING (1 2, 5 2)\",3\n");
    for command in [&["intersect", "--pairs"][..], &["join"]] {
        let flags = ["-", &rivers, "--id", "name", "--format", "json"];
        let rows = output_of(&[command, &flags].concat(), ROADS);
        assert!(rows.contains("\"a\":\"C\",\"b\":0,"), "{rows}");
    }
}

#[test]
fn a_note_names_the_layer_if_both_sides_are_one_file() {
    let square = "0 LWPOLYLINE 8 PLATE 70 1 10 0 20 0 10 4 20 0 10 0 20 4";
    let plan = crate::dxf::drawing("", &format!("{square} 0 LINE 8 CUTS 10 1 20 1 11 2 21 1"));
    let folder = Folder::new();
    let path = folder.file("a.dxf", plan);
    let notes = run(&["overlay", &path, &path, "--layer-a", "PLATE", "--layer-b", "CUTS"], "").2;
    assert!(notes.contains("a.dxf (layer CUTS): note: open chains"), "{notes}");
    assert!(notes.contains("a.dxf (layer PLATE): note: features that give no row"), "{notes}");
}
