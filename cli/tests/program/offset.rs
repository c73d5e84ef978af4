//! `toleft offset`.

use crate::{output_of, refusal, run};

const PLATE: &str = "POLYGON ((0 0, 8 0, 8 3, 0 3, 0 0))";
const BEND: &str = "LINESTRING (0 0, 4 0, 4 3)";

fn arguments(flags: &str) -> Vec<&str> {
    ["offset", "-"].into_iter().chain(flags.split(' ')).collect()
}

/// The CSV rows, without the header and the geometry.
fn rows(flags: &str, input: &str) -> Vec<String> {
    let output = output_of(&arguments(flags), input);
    output.lines().skip(1).map(|line| line.split('"').step_by(2).collect()).collect()
}

#[test]
fn each_distance_gives_a_row_unless_it_is_empty() {
    assert_eq!(
        rows("--distance -1,1,-1.5,0 --join miter", PLATE),
        ["0,-1,6,", "0,1,50,", "0,0,24,"]
    );
    let both = format!("{PLATE}\n{BEND}");
    assert_eq!(
        rows("--distance 1,-1 --join miter --cap flat --merge", &both),
        ["0 1,1,50,", "0,-1,6,"]
    );
    assert_eq!(output_of(&["buffer", "-", "--distance", "1", "--count"], &both), "2\n");
}

#[test]
fn joins_caps_and_sides_are_chosen() {
    assert_eq!(rows("--distance 1 --join bevel --cap square", BEND), ["0,1,17.5,"]);
    assert_eq!(rows("--distance 1 --join miter --miter-limit 0.5 --cap flat", BEND), ["0,1,13.5,"]);
    let kerb = output_of(&arguments("--distance 1 --side left"), BEND);
    assert!(kerb.ends_with("0,1,0,\"LINESTRING (0 1, 3 1, 3 3)\"\n"), "{kerb}");
}

#[test]
fn round_corners_are_arcs_where_the_format_has_them() {
    assert_eq!(output_of(&arguments("--distance 1"), PLATE).matches("CIRCULARSTRING").count(), 4);
    let (status, output, errors) = run(&arguments("--distance 1 --format geojson"), PLATE);
    assert!(status == 0 && output.contains("Polygon") && errors.contains("--flatten"), "{errors}");
    // An ellipse gives circular arcs, which WKT has.
    let arcs = |flags| output_of(&arguments(flags), "ellipse 0 0 2 0 0.5").matches(',').count();
    assert!(arcs("--distance 1 --fit 0.01") * 4 < arcs("--distance 1"));
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    for (flags, cause) in [
        ("--distance 1,x", "--distance"),
        ("--distance nan", "--distance"),
        ("--distance 1 --miter-limit 2", "needs --join miter"),
        ("--distance 1 --join miter --miter-limit -2", "above zero"),
        ("--distance 1 --side left --merge", "--merge"),
        ("--distance 1 --grid 0.1", "--flatten"),
    ] {
        assert!(refusal(&arguments(flags), PLATE).contains(cause), "{flags}");
    }
}

#[test]
fn an_open_chain_of_a_drawing_is_offset_as_one_line() {
    let scene = "segment 5 0 10 0\nsegment 10 10 10 0\nsegment 5 0 0 0\n";
    let output = output_of(&arguments("--distance 1 --side left --format wkt"), scene);
    assert!(output.contains("(0 1, 5 1, 9 1, 9 10)"), "{output}");
}

#[test]
fn a_line_on_another_layer_neither_opens_a_contour_nor_takes_it_over() {
    let sides = ["0 20 0 11 9 21 0", "9 20 0 11 9 21 9", "9 20 9 11 0 21 9", "0 20 9 11 0 21 0"];
    let square = sides.map(|side| format!("0 LINE 8 CUT 10 {side}")).join(" ");
    for end in ["11 9 21 9", "11 9 21 0"] {
        let text = crate::dxf::drawing("", &format!("0 LINE 8 AUX 10 0 20 0 {end} {square}"));
        let output = output_of(&arguments("--distance -1 --tolerance 0.01 --format dxf"), text);
        assert!(output.contains("POLYLINE") && !output.contains("AUX"), "{output}");
    }
}

#[test]
fn holes_of_a_drawing_that_close_are_counted() {
    let plate = "circle 0 0 9\ncircle -4 0 1\ncircle 4 0 2\n";
    let notes = crate::run(&["offset", "-", "--distance", "-1,0.5,1,3"], plate).2;
    let closed: Vec<_> = notes.lines().filter_map(|note| note.split_once("close at ")).collect();
    assert_eq!(
        closed.iter().map(|it| it.1).collect::<Vec<_>>(),
        ["the distance 1: 1", "the distance 3: 2"]
    );
}
