use crate::{Folder, info, output_of, refusal, rows, run};

fn collection(geometries: &[&str]) -> String {
    let feature = |geometry| {
        format!(r#"{{"type":"Feature","properties":{{"type":1}},"geometry":{geometry}}}"#)
    };
    let features: Vec<_> = geometries.iter().map(feature).collect();
    format!(r#"{{"features":[{}],"type":"FeatureCollection"}}"#, features.join(",\n"))
}

#[test]
fn a_feature_is_one_curve_whatever_its_parts() {
    let text = collection(&[
        "null",
        r#"{"type":"MultiPolygon","coordinates":[[[[0,0],[4,0],[4,4],[0,0]],[[2,1],[3,1],[3,2],[2,1]]]]}"#,
        r#"{"type":"LineString","coordinates":[]}"#,
        r#"{"type":"GeometryCollection","geometries":[{"coordinates":[[3,1.5],[9,9]],"type":"MultiPoint"},
            {"type":"MultiLineString","coordinates":[[[1,-1],[1,-1],[1,0.5]]]}]}"#,
    ]);
    assert_eq!(rows(text), "cross,1,0,,,1 3\ntouch,3,1.5,,,1 3\n");
}

#[test]
fn numbers_are_read_to_the_nearest_float() {
    let point = r#"{"type":"Point","coordinates":[23.097382246067582,9007199254740993]}"#;
    assert_eq!(rows([point, point].join("\n")), "end,23.097382246067582,9007199254740992,,,0 1\n");
}

#[test]
fn whatever_is_ignored_or_repaired_is_noted() {
    let text = collection(&[
        r#"{"type":"Polygon","coordinates":[[[0,0,7],[2,0,7],[2,2,7]]]}"#,
        r#"{"type":"LineString","coordinates":[[1,1]]}"#,
    ]);
    let (status, output, notes) = run(&["intersect", "-"], text);
    assert!(status == 0 && output.ends_with("\ntouch,1,1,,,0 1\n"));
    let counts: Vec<_> = notes.lines().map(|note| note.rsplit(": ").next().unwrap()).collect();
    assert_eq!(counts, ["1", "1", "3"], "{notes}");
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    for (geometry, cause) in [
        (r#"{"type":"Point","coordinates":[1,1e999]}"#, "number out of range"),
        (r#"{"type":"Circle","coordinates":[1,2]}"#, "\"Circle\" is not a GeoJSON type"),
        (r#"{"type":"Point","coordinates":[1,2],"coordinates":[3,4]}"#, "given twice"),
        (r#"{"type":"Feature","geometry":null}"#, "expected a geometry, but this is a Feature"),
    ] {
        let error = refusal(&["intersect", "-"], collection(&["null", geometry]));
        assert!(error.starts_with("<stdin>:2:") && error.contains(cause), "{error}");
    }
    assert_eq!(
        refusal(&["intersect", "-"], r#"{"é":1 2}"#),
        "<stdin>:1:8: bad JSON: expected `,` or `}`"
    );
}

#[test]
fn faulty_coordinates_cost_only_their_own_feature() {
    let point = r#"{"type":"Point","coordinates":[1,2]}"#;
    let partly =
        format!(r#"{{"type":"GeometryCollection","geometries":[{point},{{"type":"Point"}}]}}"#);
    for (geometry, cause) in [
        (r#"{"type":"Point","coordinates":[1]}"#, "the form [x, y]"),
        (r#"{"type":"Point","coordinates":[1,"2"]}"#, "the form [x, y]"),
        (r#"{"type":"Point","coordinates":[1,2,{"z":[3]}]}"#, "the form [x, y]"),
        (r#"{"type":"LineString","coordinates":[[1,2],[3]]}"#, "the form [[x, y], ...]"),
        (r#"{"type":"Polygon","coordinates":[[1,2],[3,4]]}"#, "the form [[[x, y], ...], ...]"),
        (&partly, "this Point has no \"coordinates\""),
    ] {
        let text = collection(&[point, geometry, point]);
        let (status, output, notes) = run(&["intersect", "-"], &text);
        assert!(status == 0 && output.ends_with("\nend,1,2,,,0 2\n"), "{output}");
        assert!(notes.contains("first at feature 1: ") && notes.contains(cause), "{notes}");
        assert_eq!(run(&["check", "-"], &text).0, 1);
    }
}

#[test]
fn a_number_of_any_length_may_be_a_finding() {
    let point = format!(r#"{{"type":"Point","coordinates":[1,{}]}}"#, "9".repeat(70_000));
    let (status, output, _) = run(&["check", "-"], point);
    assert!(status == 1 && output.contains(",1,inf,"), "{output}");
}

#[test]
fn a_fault_after_the_first_text_is_not_lost() {
    let point = r#"{"type":"Point","coordinates":[1,2]}"#;
    for (rest, message) in
        [("{}", "3:2: in the object"), ("]", "3:1: bad JSON"), ("nul", "3:3: the file ends")]
    {
        let error = refusal(&["info", "-"], format!("{point}\n{point}\n{rest}"));
        assert!(error.starts_with(&format!("<stdin>:{message}")), "{error}");
    }
}

#[test]
fn a_file_cut_short_is_refused() {
    let text = collection(&[r#"{"type":"LineString","coordinates":[[0,0],[1,1]]}"#]);
    for length in (1..text.len()).step_by(7) {
        assert!(
            refusal(&["intersect", "-"], &text[..length])
                .ends_with("the file ends before its JSON does")
        );
    }
}

#[test]
fn curves_are_labelled_by_a_property_or_by_their_id() {
    let feature = |members: &str| {
        format!(
            "\x1e{{\"type\":\"Feature\",{members},\"geometry\":{{\"type\":\"Point\",\"coordinates\":[1,2]}}}}\n"
        )
    };
    let text = [r#""id":7,"properties":{"Name":"A1"}"#, r#""id":"x","properties":null"#]
        .map(feature)
        .concat();
    assert!(output_of(&["intersect", "-", "--id", "name"], &text).ends_with(",A1 #1\n"));
    assert!(output_of(&["intersect", "-", "--id", "id"], &text).ends_with(",7 x\n"));
    assert_eq!(
        refusal(&["intersect", "-", "--id", "nmae"], &text),
        r#"<stdin>: there is no field "nmae"; the fields are: "Name", "id""#
    );
}

#[test]
fn layers_in_different_systems_get_a_warning() {
    let degrees = Folder::new();
    let degrees = degrees.file("a.json", r#"{"type":"Point","coordinates":[1,2]}"#);
    let grid = r#"{"type":"Point","coordinates":[1,2],"crs":{"properties":{"name":"urn:ogc:def:crs:EPSG::27700"}}}"#;
    let (status, _, warning) = run(&["intersect", "-", &degrees], grid);
    assert!(
        status == 0
            && warning.starts_with("warning: <stdin> is in EPSG:27700, but")
            && warning.contains("EPSG:4326")
    );
    assert_eq!(run(&["intersect", "-", &degrees], "SRID=4326;POINT(1 2)").2, "");
    assert!(info(&["-"], r#"{"type":"Point","coordinates":[1,200]}"#)["crs"].is_null());
}

#[test]
fn a_null_position_is_a_finding_or_else_its_feature_is_skipped() {
    for coordinates in ["[[0,0],[null,null]]", "[[0,0],[1,null]]", "[null,[0,0]]", "null"] {
        let line = format!(r#"{{"type":"LineString","coordinates":{coordinates}}}"#);
        let text = collection(&[r#"{"type":"Point","coordinates":[1,2]}"#, &line]);
        assert_eq!(
            crate::notes(&["-"], &text),
            "faulty geometry, left out (first at feature 1: a coordinate is null): 1\n"
        );
        let (status, output, _) = crate::run(&["check", "-"], &text);
        assert!(status == 1 && output.contains("not-finite"), "{coordinates}: {output}");
    }
}

#[test]
fn the_place_of_json_fg_stands_in_for_a_null_geometry() {
    let feature = |geometry: &str, place: &str| {
        let members =
            format!(r#""geometry":{geometry},"place":{place},"coordRefSys":"[EPSG:27700]""#);
        let found = info(&["-"], format!(r#"{{"type":"Feature",{members}}}"#));
        format!("{} {}", found["bounds"][0], found["crs"])
    };
    let [near, far] = [1, 500].map(|x| format!(r#"{{"type":"Point","coordinates":[{x},2]}}"#));
    assert_eq!(feature("null", &far), "500.0 \"EPSG:27700\"");
    assert_eq!(feature(&near, &far), "1.0 \"EPSG:4326\"");
    assert_eq!(feature(&near, "\"Paris\""), "1.0 \"EPSG:4326\"");
}
