use crate::check::findings;
use crate::dxf::drawing;
use crate::{Folder, output_of, run};

/// A corner that misses, a crossing, and a line that all but lies on another.
const SCENE: &str =
    "segment 0 0 8 0\nsegment 8 0.125 8 8\nsegment 7 4 9 4\nsegment 1 -0.125 3 -0.125";

fn contacts(flags: &[&str]) -> String {
    output_of(&[&["intersect", "-", "--tolerance", "0.25"], flags].concat(), SCENE)
}

#[test]
fn contacts_have_a_gap_and_zero_is_exact() {
    assert_eq!(
        contacts(&[]),
        "kind,x,y,x2,y2,curves,gap\nend,8,0,,,0 1,0.125\ncross,8,4,,,1 2,0\noverlap,1,-0.125,3,-0.125,0 3,0.125\n"
    );
    assert_eq!(
        output_of(&["intersect", "-", "--tolerance", "0"], SCENE),
        output_of(&["intersect", "-"], SCENE)
    );
}

#[test]
fn contacts_are_filtered_counted_and_plotted() {
    assert_eq!(contacts(&["--count"]), "2\n");
    assert!(contacts(&["--kinds", "cross"]).ends_with("gap\ncross,8,4,,,1 2,0\n"));
    assert!(
        contacts(&["--window", "2,-1,2.5,1"])
            .ends_with("gap\noverlap,1,-0.125,3,-0.125,0 3,0.125\n")
    );
    let folder = Folder::new();
    assert!(
        contacts(&[&folder.file("b.scene", "segment -4 0 -0.125 0")])
            .ends_with("gap\nend,0,0,,,a:0 b:0,0.125\n")
    );
    contacts(&["--plot", &folder.path("a.svg"), "-o", &folder.path("a.gpkg")]);
    let svg = std::fs::read_to_string(folder.path("a.svg")).unwrap();
    assert!([">1 cross<", ">1 end<", ">1 overlap<"].iter().all(|entry| svg.contains(entry)));
}

#[test]
fn a_drawing_with_near_misses_gets_a_suggestion_that_closes_them() {
    let triangle = drawing(
        "",
        "0 LINE 10 0 20 0 11 9 21 0 0 LINE 10 9 20 3e-9 11 9 21 9 0 LINE 10 9 20 9 11 0 21 0",
    );
    for command in ["intersect", "check"] {
        assert!(run(&[command, "-"], &triangle).2.ends_with("give --tolerance 1e-8\n"));
        assert_eq!(run(&[command, "-", "--tolerance", "0"], &triangle).2, "");
    }
    assert_eq!(findings(&[], &triangle).lines().count(), 2);
    assert_eq!(findings(&["--tolerance", "1e-8"], &triangle), "");
}

#[test]
fn a_map_gets_a_suggestion_for_an_end_or_a_point_that_misses() {
    let notes =
        |other: &str| run(&["intersect", "-"], format!("LINESTRING(0 0,2.1 1.2) {other}")).2;
    assert!(notes("POINT(0.7 0.4)").contains("give --tolerance"));
    assert!(notes("LINESTRING(0.7 0.40000001,0 5)").ends_with("give --tolerance 1e-7\n"));
    assert_eq!(notes("LINESTRING(0 0,0 5) POINT(0 5) POINT(0 1) POINT(1 1)"), "");
    // Between two files, a miss within one of them does not matter.
    let folder = Folder::new();
    let (gappy, far) =
        ("LINESTRING(0 0,2.1 1.2) POINT(0.7 0.4)", folder.file("a.wkt", "LINESTRING(0 1,1 2)"));
    assert_eq!(run(&["intersect", "-", &far], gappy).2, "");
    assert!(run(&["intersect", "-", &far], "POINT(0.1 1.1)").2.contains("give --tolerance"));
}

#[test]
fn a_tolerance_wider_than_a_layer_in_degrees_is_refused() {
    let street = r#"{"type":"LineString","coordinates":[[24.9,60.1],[24.91,60.11]]}"#;
    for command in [&["intersect"][..], &["check", "--rules", "dangles"], &["heal"]] {
        let refused = crate::refusal(&[command, &["-", "--tolerance", "0.5"]].concat(), street);
        assert!(refused.contains("degrees"), "{refused}");
    }
    output_of(&["intersect", "-", "--tolerance", "1e-5"], street);
}
