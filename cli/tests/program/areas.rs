//! The commands that make areas.

use crate::{Folder, info, output_of, refusal, run};

const PARCELS: &str = r#"name,kind,wkt
west,farm,"POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))"
east,farm,"POLYGON ((4 0, 8 0, 8 4, 4 4, 4 0))"
far,wood,"POLYGON ((20 0, 21 0, 21 1, 20 1, 20 0))"
"#;
const ZONES: &str = "name,risk,wkt\nflood,3,\"POLYGON ((3 1, 10 1, 10 2, 3 2, 3 1))\"\n";

/// A square of loose segments with a round hole, which comes first.
const PLATE: &str =
    "circle 2 2 1\nsegment 0 0 4 0\nsegment 4 4 4 0\nsegment 4 4 0 4\nsegment 0 4 0 0\n";

/// The folder, and the paths of the parcels and the zones in it.
fn maps() -> (Folder, String, String) {
    let folder = Folder::new();
    let (parcels, zones) = (folder.file("parcels.csv", PARCELS), folder.file("zones.csv", ZONES));
    (folder, parcels, zones)
}

/// The lines of CSV with its quoted geometry cut out.
fn columns(arguments: &[&str], input: &str) -> Vec<String> {
    let output = output_of(arguments, input);
    output.lines().map(|line| line.split('"').step_by(2).collect()).collect()
}

fn statistic(arguments: &[&str], input: &str, name: &str) -> f64 {
    let (status, _, errors) = run(&[arguments, &["--stats"]].concat(), input);
    assert_eq!(status, 0, "{errors}");
    errors
        .lines()
        .find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")?.parse().ok())
        .unwrap()
}

#[test]
fn an_overlay_has_the_attributes_of_both_files() {
    let (_folder, parcels, zones) = maps();
    assert_eq!(
        columns(&["overlay", &parcels, &zones, "--how", "union"], ""),
        [
            "a,b,area,wkt,name_a,kind,name_b,risk",
            "0,0,1,,west,farm,flood,3",
            "1,0,4,,east,farm,flood,3",
            "0,,15,,west,farm,,",
            "1,,12,,east,farm,,",
            "2,,1,,far,wood,,",
            ",0,2,,,,flood,3",
        ]
    );
    let labelled = columns(&["overlay", &parcels, &zones, "--id", "name"], "");
    assert_eq!(labelled[1], "west,flood,1,,west,farm,flood,3");
}

#[test]
fn each_rule_gives_its_rows_and_merges_them() {
    let (_folder, parcels, zones) = maps();
    let rules =
        [("intersection", 2, 5), ("difference", 3, 28), ("xor", 4, 30), ("identity", 5, 33)];
    for (how, count, area) in rules {
        let with = |flag| columns(&["overlay", &parcels, &zones, "--how", how, flag], "");
        assert_eq!(with("--count"), [count.to_string()], "{how}");
        assert_eq!(with("--merge"), ["a,b,area,wkt".into(), format!(",,{area},")], "{how}");
    }
}

#[test]
fn dissolving_keeps_the_attributes_that_agree() {
    let (_folder, parcels, _) = maps();
    let rows =
        |flags: &[&str]| columns(&[&["dissolve", &parcels], flags].concat(), "").split_off(1);
    assert_eq!(rows(&[]), ["0 1 2,33,,,"]);
    assert_eq!(rows(&["--by", "KIND"]), ["0 1,32,,,farm", "2,1,,far,wood"]);
    assert_eq!(rows(&["--by", "kind", "--shared", "first"])[0], "0 1,32,,west,farm");
    assert_eq!(rows(&["--by", "kind", "--by", "name"]).len(), 3);
    let error = refusal(&["dissolve", &parcels, "--by", "owner"], "");
    assert!(
        error.ends_with(r#"there is no field "owner"; the fields are: "name", "kind""#),
        "{error}"
    );
}

#[test]
fn clipping_keeps_dimension_and_direction() {
    let (_folder, _, zones) = maps();
    let input = "LINESTRING (5 3, 5 0)\nPOINT (3 1)\nPOINT (0 0)\n";
    let (_, inside, notes) = run(&["clip", "-", &zones], input);
    assert_eq!(
        inside.replace('"', ""),
        "sources,area,wkt\n0,0,LINESTRING (5 2, 5 1)\n1,0,POINT (3 1)\n"
    );
    assert_eq!(notes, "<stdin>: note: features that give no row: 1 (feature 2)\n");
    let outside = output_of(&["clip", "-", &zones, "--outside", "--format", "wkt"], input);
    assert_eq!(outside, "MULTILINESTRING ((5 3, 5 2), (5 1, 5 0))\nPOINT (0 0)\n");
}

#[test]
fn an_endless_line_may_split_but_bounds_no_area() {
    let (_folder, parcels, _) = maps();
    let line = "circle 50 50 1\nline 0 1 1 1\n";
    let rows = columns(&["split", &parcels, "-"], line);
    let mut areas: Vec<_> = rows[1..].iter().map(|row| row.split(",,").next().unwrap()).collect();
    areas.sort_unstable();
    assert_eq!(areas, ["0,12", "0,4", "1,12", "1,4", "2,1"]);
    let error = refusal(&["clip", &parcels, "-"], line);
    assert!(error.starts_with("<stdin>: feature 1 is unbounded"), "{error}");
}

#[test]
fn a_number_that_is_not_finite_is_blamed_on_its_feature() {
    let map = "POINT (0 0)\nPOLYGON ((0 0, 1 NaN, 1 1, 0 0))\n";
    for command in [&["repair", "-"][..], &["polygonize", "-", "--tolerance", "1"]] {
        let expected = "<stdin>: feature 1 has a coordinate that is NaN or infinite";
        assert_eq!(refusal(command, map), expected);
    }
    let error = refusal(&["dissolve", "-"], "circle 0 0 1\nsegment 0 0 nan 1\n");
    assert!(error.starts_with("<stdin>: feature 1 has"), "{error}");
}

#[test]
fn faces_are_found_among_lines_that_are_not_noded() {
    let lines =
        "LINESTRING (-1 0, 5 0, 4 2, -1 2)\nLINESTRING (0 -1, 0 3)\nLINESTRING (1 -1, 1 1.999)\n";
    let rows =
        |flags: &[&str]| columns(&[&["polygonize", "-"], flags].concat(), lines).split_off(1);
    assert_eq!(rows(&[]), ["0 1,9,"]);
    assert_eq!(rows(&["--tolerance", "0.01", "--at", "0.5,1"]), ["0 1 2,2,"]);
    let (_, output, notes) = run(&["polygonize", "-", "--at", "-3,1", "--count"], lines);
    assert_eq!((&*output, &*notes), ("0\n", "note: the result is empty, so there is no row\n"));
}

#[test]
fn repair_counts_invalid_features_and_follows_the_fill_rule() {
    let bow = "POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))\n";
    let notes = run(&["repair", "-"], bow).2;
    assert!(
        notes.starts_with("<stdin>: note: invalid polygons")
            && notes.ends_with(": 1 (feature 0)\n")
    );
    assert_eq!(statistic(&["repair", "-"], bow, "area"), 8.0);
    assert_eq!(statistic(&["repair", "-", "--fill", "positive"], bow, "area"), 4.0);
    assert_eq!(run(&["check", "-"], output_of(&["repair", "-"], bow)).0, 0);
}

#[test]
fn a_drawing_is_assembled_and_its_open_chains_are_noted() {
    let rows = columns(&["repair", "-"], PLATE);
    assert_eq!(rows[1..], [format!("1 0 2 3 4,{},", 16.0 - std::f64::consts::PI)]);
    assert_eq!(columns(&["repair", "-", "--fill", "nonzero", "--count"], PLATE), ["5"]);

    let gaping = PLATE.replace("0 4 0 0", "0 4 0 0.001");
    let notes = run(&["dissolve", "-"], &gaping).2;
    assert!(notes.contains("the chain of 1 2 3 4 is open, from 0 0 to 0 0.001\n"), "{notes}");
    assert_eq!(statistic(&["dissolve", "-"], &gaping, "area"), std::f64::consts::PI);
    let healed = statistic(&["dissolve", "-", "--tolerance", "0.01"], &gaping, "area");
    assert!((healed - 16.0 + std::f64::consts::PI).abs() < 0.01, "{healed}");
    assert!(
        refusal(&["dissolve", "-", "--tolerance", "1"], "POINT (0 0)").contains("this is a map")
    );
}

#[test]
fn arcs_stay_arcs_unless_the_format_or_a_grid_has_none() {
    assert!(output_of(&["dissolve", "-"], PLATE).contains("CIRCULARSTRING"));
    let (_, flattened, notes) = run(&["dissolve", "-", "--format", "geojson"], PLATE);
    assert_eq!(notes, "note: the format has no arcs, so this is --flatten 0.0001\n");
    assert_eq!(run(&["check", "-"], flattened).0, 0);

    assert!(refusal(&["dissolve", "-", "--grid", "0.5"], PLATE).contains("give --flatten"));
    let snapped = ["dissolve", "-", "--grid", "1", "--flatten", "0.1"];
    assert!(!output_of(&[&snapped[..], &["--format", "wkt"]].concat(), PLATE).contains('.'));
    assert!(statistic(&snapped, PLATE, "drift") > 0.1);
}

#[test]
fn two_layers_of_one_drawing_give_a_drawing_with_its_layer_and_units() {
    let (folder, file) = (Folder::new(), "examples/data/plate.dxf");
    let cut = ["overlay", file, file, "--how", "difference", "--layer-a", "plate"];
    for merge in [&[][..], &["--merge"]] {
        let path = folder.path("cut.dxf");
        let arguments = [&cut[..], &["--layer-b", "CUTS", "--output", &path], merge].concat();
        let area = statistic(&arguments, "", "area");
        let after = info(&[&path], "");
        assert!(after["layers"]["PLATE"].as_u64() > Some(0), "{after}");
        assert_eq!(after["units"], "millimetres");
        assert!((statistic(&["dissolve", &path], "", "area") - area).abs() < 1e-9);
    }
    assert!(
        refusal(&[&cut[..], &["--layer-b", "none"]].concat(), "").contains("there is no layer")
    );
}

#[test]
fn two_reference_systems_get_a_warning_and_the_first_is_kept() {
    let folder = Folder::new();
    let square = "POLYGON ((0 0, 1 0, 1 1, 0 1, 0 0))";
    let (first, out) =
        (folder.file("a.wkt", format!("SRID=3067;{square}")), folder.path("out.gpkg"));
    let notes = run(&["clip", &first, "-", "--output", &out], format!("SRID=4326;{square}")).2;
    assert!(notes.starts_with("warning: "), "{notes}");
    assert_eq!(info(&[&out], "")["crs"], info(&[&first], "")["crs"]);
}

#[test]
fn a_plot_fills_areas_and_leaves_their_holes() {
    let folder = Folder::new();
    output_of(&["dissolve", "-", "--plot", &folder.path("plate.png")], PLATE);
    let image = tiny_skia::Pixmap::load_png(folder.path("plate.png")).unwrap();
    let blue = |x, y| image.pixel(x, y).unwrap().blue();
    // The view is 1200 by 900 pixels: beside the plate, on it, and in its hole.
    assert_eq!([blue(20, 450), blue(250, 450), blue(600, 450)], [0xff, 0x8e, 0xff]);
}
