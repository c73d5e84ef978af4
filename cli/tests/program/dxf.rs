use crate::{Folder, bounds, info, notes, output_of, refusal, rows, utf16};
use serde_json::json;

/// A drawing, from codes and values with spaces between them.
pub fn drawing(blocks: &str, entities: &str) -> String {
    let words = format!(
        "0 SECTION 2 BLOCKS {blocks} 0 ENDSEC 0 SECTION 2 ENTITIES {entities} 0 ENDSEC 0 EOF"
    );
    words.split_whitespace().map(|word| format!("{word}\n")).collect()
}

const CROSS: &str = "0 LINE 10 0 20 0 11 2 21 2 0 LINE 10 0 20 2 11 2 21 0";

#[test]
fn each_kind_of_entity_has_its_box() {
    for (entity, expected) in [
        ("ARC 10 1 20 0 40 2 50 0 51 90", [1.0, 0.0, 3.0, 2.0]),
        ("ARC 10 1 20 0 40 2 50 0 51 90 230 -1", [-3.0, 0.0, -1.0, 2.0]),
        ("ARC 10 0 20 0 40 1 50 0 51 360", [-1.0, -1.0, 1.0, 1.0]),
        ("ELLIPSE 10 1 20 0 11 2 21 0 40 0.5 41 0 42 6.28318530718", [-1.0, -1.0, 3.0, 1.0]),
        (
            "ELLIPSE 10 1 20 0 11 2 21 0 40 0.5 41 0 42 1.5707963267948966 230 -1",
            [1.0, -1.0, 3.0, 0.0],
        ),
        ("LWPOLYLINE 70 1 10 0 20 0 10 2 20 0 42 1", [0.0, 0.0, 2.0, 1.0]),
        (
            "POLYLINE 0 VERTEX 10 0 20 0 42 1 0 VERTEX 10 9 20 9 70 16 0 VERTEX 10 2 20 0 0 SEQEND",
            [0.0, -1.0, 2.0, 0.0],
        ),
        ("LWPOLYLINE 38 5 10 1 20 0 10 2 20 7 210 1 220 0 230 0", [5.0, 1.0, 5.0, 2.0]),
    ] {
        assert_eq!(bounds(&["-"], drawing("", &format!("0 {entity}"))), expected, "{entity}");
    }
    let unbounded = drawing("", "0 XLINE 10 1 20 1e17 11 0 21 1 0 RAY 10 0 20 3 11 1 21 1");
    assert_eq!(rows(&unbounded), "cross,1,4,,,0 1\n");
    assert!(info(&["-"], unbounded)["bounds"].is_null());
}

#[test]
fn blocks_are_placed_exactly_and_named_by_their_path() {
    let blocks = "0 BLOCK 2 Ring 10 1 20 0 0 CIRCLE 5 C 8 0 10 1 20 0 40 1 0 ENDBLK
        0 BLOCK 2 Pair 0 INSERT 5 B 2 RING 10 0 20 0 41 -2 43 0 70 2 44 4 0 ENDBLK";
    let text =
        drawing(blocks, "0 INSERT 5 A 8 Pipes 2 pair 10 10 20 0 50 90 0 TEXT 8 Notes 0 LINE 67 1");
    assert!(
        output_of(&["intersect", "-", "--id", "handle"], &text)
            .ends_with("\ntangent,10,2,,,A/B[0:0]/C A/B[0:1]/C\n")
    );
    let found = info(&["-"], &text);
    assert_eq!(found["bounds"], json!([9.0, -2.0, 11.0, 6.0]));
    assert_eq!(found["layers"], json!({"Pipes": 2, "Notes": 0}));
    assert_eq!(found["skipped"], json!({"TEXT": 1, "paper space": 1}));
    assert!(rows(text.replace("50\n90", "50\n33.3")).starts_with("tangent,"));
}

#[test]
fn a_spline_is_within_the_tolerance() {
    // Each is 1 high: a quarter of the unit circle, two parabolas, and an arch through fit points.
    let circle = "71 2 40 0 40 0 40 0 40 1 40 1 40 1 41 1 41 0.7071067811865476 41 1
        10 0.8 20 0.6 10 0.2 20 1.4 10 -0.6 20 0.8";
    let parabolas =
        "71 2 40 0 40 0 40 0 40 1 40 3 40 3 40 3 10 -1 20 0 10 -0.5 20 1 10 1 20 1 10 2 20 -3";
    for spline in [circle, parabolas, "11 -1 21 0 11 0 21 1 11 1 21 0"] {
        for tolerance in [1e-2, 1e-7] {
            let text = drawing(
                &format!("0 BLOCK 2 B 0 SPLINE {spline} 0 ENDBLK"),
                "0 INSERT 2 B 10 0 20 0 42 100",
            );
            let found = info(&["-", "--spline-tolerance", &tolerance.to_string()], text);
            let miss = 100.0 - found["bounds"][3].as_f64().unwrap();
            assert!(miss.abs() <= tolerance, "{spline}: {miss}");
            assert_eq!(found["approximated"], json!({"SPLINE": 1}));
        }
    }
}

#[test]
fn a_drawing_reads_alike_however_it_was_saved() {
    let text = drawing("", CROSS);
    let binary = |code_bytes: usize| {
        let (mut bytes, lines) =
            (b"AutoCAD Binary DXF\r\n\x1a\0".to_vec(), text.lines().collect::<Vec<_>>());
        for tag in lines.chunks(2) {
            bytes.extend(&tag[0].parse::<u16>().unwrap().to_le_bytes()[..code_bytes]);
            bytes.extend(
                tag[1].parse::<f64>().map_or(format!("{}\0", tag[1]).into_bytes(), |value| {
                    value.to_le_bytes().into()
                }),
            );
        }
        bytes
    };
    let texts =
        [text.replace('\n', " \r\n"), text.to_lowercase(), format!("\u{feff}999\nnote\n{text}")];
    for saved in
        texts.map(String::into_bytes).into_iter().chain([utf16(&text), binary(1), binary(2)])
    {
        assert_eq!(rows(saved), "cross,1,1,,,0 1\n");
    }
}

#[test]
fn layers_are_named_in_the_code_page() {
    let header = "0\nSECTION\n2\nHEADER\n9\n$DWGCODEPAGE\n3\nANSI_1251\n0\nENDSEC\n";
    let text = format!("{header}{}", drawing("", "0 CIRCLE 8 ~\\U+20AC 10 0 20 0 40 1"));
    let bytes: Vec<_> = text.bytes().map(|byte| if byte == b'~' { 0xC4 } else { byte }).collect();
    assert_eq!(info(&["-"], bytes)["layers"], json!({"Д€": 1}));
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    for (text, message) in [
        (
            drawing("", "0 LINE 10 0 20 0 11 1 21 1,5"),
            "12:1: LINE: group 21: \"1,5\" is not a number",
        ),
        (
            drawing("0 BLOCK 2 B 0 CIRCLE 10 0 20 0 40 x 0 ENDBLK", "0 INSERT 2 B 10 0 20 0"),
            "10:1: CIRCLE: group 40: \"x\" is not a number",
        ),
        (drawing("", CROSS).replace("0\nENDSEC\n0\nEOF\n", ""), "22:1: cut short"),
    ] {
        let error = refusal(&["info", "-"], text);
        assert!(error.starts_with(&format!("<stdin>:{message}")), "{error}");
    }
    assert!(
        refusal(&["info", &Folder::new().file("a.dxf", b"AC1032\0\0\0\0\0")], "")
            .contains("save the drawing as DXF")
    );
}

#[test]
fn a_full_turn_is_whole_however_it_was_rounded() {
    for round in [
        "ARC 40 2 50 45.1 51 405.1",
        "ARC 40 2 50 0.4 51 360.4",
        "ELLIPSE 11 2 21 0 40 0.5 41 0 42 6.283185",
    ] {
        let entities = format!("0 {round} 10 0 20 0 0 LINE 10 -9 20 0 11 9 21 0");
        assert_eq!(rows(drawing("", &entities)), "cross,-2,0,,,0 1\ncross,2,0,,,0 1\n", "{round}");
    }
}

#[test]
fn a_hidden_reference_is_noted_and_an_unended_section_hides_nothing() {
    let text = drawing(&format!("0 BLOCK 2 B {CROSS} 0 ENDBLK"), "0 INSERT 2 B 10 0 20 0 60 1");
    let (_, output, notes) = crate::run(&["intersect", "-"], text.replacen("0\nENDSEC\n", "", 1));
    assert!(output.ends_with("cross,1,1,,,0 1\n") && notes.trim_end().ends_with(": 2"), "{notes}");
}

#[test]
fn one_bad_entity_is_skipped_and_named() {
    for (entity, cause) in [
        ("CIRCLE 10 0 20 0", "group 40 is missing"),
        ("ARC 10 0 20 0 40 -1 50 0 51 90", "a radius"),
        ("INSERT 2 Gone 10 0 20 0", "there is no block \"Gone\""),
        ("SPLINE 71 1 40 0 10 0 20 0 10 1 20 1", "2 control points and 1 knots"),
    ] {
        let (kind, entities) = (entity.split(' ').next().unwrap(), format!("0 {entity} {CROSS}"));
        let block = format!("0 BLOCK 2 B {entities} 0 ENDBLK");
        for (text, line) in
            [(drawing("", &entities), 12), (drawing(&block, "0 INSERT 2 B 10 0 20 0"), 10)]
        {
            assert_eq!(rows(&text), "cross,1,1,,,0 1\n");
            let expected = format!("faulty {kind}, left out (first at line {line}: {cause}");
            assert!(notes(&["-"], &text).starts_with(&expected), "{}", notes(&["-"], &text));
        }
        assert_eq!(crate::run(&["check", "-"], drawing("", &format!("0 {entity}"))).0, 1);
    }
}

/// A drawing with one more section, of codes and values with spaces between them.
fn with_section(section: &str, drawing: String) -> String {
    format!("0 SECTION 2 {section} 0 ENDSEC ").replace(' ', "\n") + &drawing
}

#[test]
fn visible_reads_what_cad_shows() {
    let layers = "TABLES 0 LAYER 2 Off 62 -7 0 LAYER 2 Frozen 70 1";
    let block = "0 BLOCK 2 B 0 CIRCLE 8 0 10 0 20 0 40 1 0 CIRCLE 8 On 10 0 20 0 40 2 0 ENDBLK";
    for (groups, shown) in [("8 On", 2), ("8 off", 1), ("8 Frozen", 0), ("8 On 60 1", 0)] {
        let text =
            with_section(layers, drawing(block, &format!("0 INSERT 2 B 10 0 20 0 {groups}")));
        assert_eq!(info(&["-"], &text)["features"], 2);
        assert_eq!(info(&["-", "--visible"], &text)["features"], shown, "{groups}");
    }
}

#[test]
fn a_clipped_reference_is_noted_and_units_are_told() {
    let text = drawing("0 BLOCK 2 B 0 ENDBLK", "0 INSERT 360 A1 2 B 10 0 20 0");
    for (is_on, expected) in [(1, "references that XCLIP clips, read whole: 1\n"), (0, "")] {
        let objects = format!(
            "OBJECTS 0 DICTIONARY 5 A1 3 ACAD_FILTER 360 A2 0 DICTIONARY 5 A2 3 SPATIAL 360 A3 \
             0 SPATIAL_FILTER 5 A3 71 {is_on}"
        );
        assert_eq!(notes(&["-"], with_section(&objects, text.clone())), expected);
    }
    assert_eq!(info(&["-"], with_section("HEADER 9 $INSUNITS 70 1", text))["units"], "inches");
}

#[test]
fn splines_are_flattened_well_within_the_tolerance_of_a_search() {
    // One parabola, whole and with a knot at a third of its length.
    let whole = "71 2 40 0 40 0 40 0 40 3 40 3 40 3 10 0 20 0 10 3 20 6 10 6 20 0";
    let split = "71 2 40 0 40 0 40 0 40 1 40 3 40 3 40 3 10 0 20 0 10 1 20 2 10 4 20 4 10 6 20 0";
    let text = drawing("", &format!("0 SPLINE {whole} 0 SPLINE {split}"));
    let output = output_of(&["intersect", "-", "--tolerance", "1e-4"], &text);
    let kinds: Vec<_> = output.lines().skip(1).filter_map(|row| row.split(',').next()).collect();
    assert!(kinds.contains(&"overlap") && !kinds.contains(&"cross"), "{output}");

    let (status, _, errors) = crate::run(&["intersect", "-", "--tolerance", "1e-14"], &text);
    assert!(status == 0 && errors.contains("flattened to 1/10000 of their size: 2"), "{errors}");
}

/// A reader holds only the start of a long entity, and parses a block's numbers only once.
#[test]
fn a_long_polyline_is_read_whole_in_each_copy_with_the_groups_after_its_vertices() {
    let vertices = |start: &str| -> String {
        (0..600).map(|x| format!("{start} 10 {x} 20 0 42 {} ", u8::from(x == 598))).collect()
    };
    for polyline in [
        format!("0 LWPOLYLINE {} 230 -1", vertices("")),
        format!("0 POLYLINE 230 -1 {} 0 SEQEND", vertices("0 VERTEX")),
    ] {
        let block = format!("0 BLOCK 2 B {polyline} 0 ENDBLK");
        let copies = drawing(&block, "0 INSERT 2 B 10 0 20 0 71 3 45 -10");
        assert_eq!(bounds(&["-"], copies), [-599.0, -20.5, 0.0, 0.0]);
        let faulty = drawing("", &polyline.replace("10 590", "10 nan"));
        assert!(crate::run(&["check", "-"], faulty).1.contains("NaN,0"));
    }
}
