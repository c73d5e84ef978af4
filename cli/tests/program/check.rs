use crate::dxf::drawing;
use crate::{Folder, refusal, run, start};
use serde_json::{Value, json};

const HEADER: &str = "rule,problem,x,y,z,features\n";
const BOW_TIE: &str = "POLYGON((0 0,2 2,2 0,0 2,0 0))";
const T_JUNCTION: &str = "segment 0 0 4 0\nsegment 2 0 2 3";

/// The CSV rows, without the header. The exit status must say whether there are any.
pub fn findings(flags: &[&str], input: impl AsRef<[u8]>) -> String {
    let (status, output, errors) = run(&[&["check", "-"], flags].concat(), input);
    let (_, rows) = output.split_once('\n').expect(&errors);
    assert_eq!(status, i32::from(!rows.is_empty()), "{errors}");
    rows.into()
}

fn problems(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    findings(flags, input).lines().map(|row| row.split(',').nth(1).unwrap().into()).collect()
}

fn written(format: &str, input: &str) -> String {
    run(&["check", "-", "--format", format], input).1
}

#[test]
fn the_rules_go_by_the_kind_of_file() {
    assert_eq!(written("csv", BOW_TIE), format!("{HEADER}valid,self-intersection,1,1,,0\n"));
    assert_eq!(findings(&[], "LINESTRING(0 0,4 0) LINESTRING(2 0,2 3)"), "");
    assert_eq!(problems(&[], T_JUNCTION), ["touch", "dangle", "dangle", "dangle"]);
    assert_eq!(problems(&[], "v 0 0 1\nv 1 0 1\nv 0 1 1\nf 1 2 3"), ["open-edge"; 3]);
}

#[test]
fn what_could_find_nothing_is_refused() {
    let mesh = "v 0 0 1\nv 1 0 1\nv 0 1 1\nf 1 2 3";
    assert!(refusal(&["check", "-", "--rules", "mesh,valid"], mesh).contains("the rule valid"));
    assert!(refusal(&["check", "-", "--rules", "mesh"], BOW_TIE).ends_with("this is WKT"));
    assert!(
        refusal(&["check", "-", "--tolerance", "1"], BOW_TIE).ends_with("the check is of valid")
    );
    assert!(refusal(&["check", "-", "--tolerance", "-1"], T_JUNCTION).contains("negative"));
}

#[test]
fn problems_can_be_chosen_among_those_of_the_rules() {
    assert_eq!(problems(&["--problems", "touch"], T_JUNCTION), ["touch"]);
    assert_eq!(problems(&["--rules", "contours", "--problems", "Branch"], T_JUNCTION), ["branch"]);
    assert_eq!(findings(&["--problems", "intersection"], "v 0 0 1\nv 1 0 1\nv 0 1 1\nf 1 2 3"), "");
    assert!(refusal(&["check", "-", "--problems", "dangle"], BOW_TIE).contains("dangles,contours"));
}

#[test]
fn a_drawing_does_not_pass_for_valid() {
    let bow_tie = "polyline 0 0 2 2 2 0 0 2 0 0";
    assert!(refusal(&["check", "-", "--rules", "valid"], bow_tie).ends_with("the rule contours"));
    assert_eq!(problems(&["--rules", "valid,contours"], bow_tie), ["branch"]);
}

#[test]
fn a_side_across_the_180th_meridian_gets_a_hint() {
    let notes = |input| run(&["check", "-"], input).2;
    assert!(notes("POLYGON((179 2,178 3,178 0,179 1,-179 2.5,179 2))").contains("180th"));
    assert_eq!(notes(BOW_TIE), "");
}

#[test]
fn csv_has_gaps_and_reasons_on_request_and_other_formats_always() {
    let csv = |flags: &[&str]| {
        run(&[&["check", "-", "--rules", "dangles"], flags].concat(), T_JUNCTION).1
    };
    assert!(csv(&["--tolerance", "0"]).starts_with(HEADER));
    assert!(
        csv(&["--tolerance", "0.5"])
            .starts_with("rule,problem,x,y,z,features,gap\ndangles,dangle,0,0,,0,2\n")
    );
    assert!(
        csv(&["--explain"])
            .contains("features,gap,reason\ndangles,dangle,0,0,,0,2,the end meets nothing\n")
    );
    let dangle = json!({"rule": "dangles", "problem": "dangle", "features": "0", "gap": 2.0, "reason": "the end meets nothing"});
    let collection: Value = serde_json::from_str(&written("geojson", T_JUNCTION)).unwrap();
    assert_eq!(collection["features"][1]["properties"], dangle);
    for format in ["json", "dxf", "scene", "table"] {
        assert!(written(format, T_JUNCTION).contains("the end meets nothing"), "{format}");
    }
    let folder = Folder::new();
    run(&["check", "-", "-o", &folder.path("a.gpkg")], T_JUNCTION);
    let database = rusqlite::Connection::open(folder.path("a.gpkg")).unwrap();
    let widest =
        database.query_row("SELECT max(gap) FROM findings", [], |row| row.get::<_, f64>(0));
    assert_eq!(widest.unwrap(), 3.0);
}

#[test]
fn geometries_are_judged_as_they_were_written() {
    let square = "((0 0,1 0,1 1,0 1,0 0))";
    let two = format!("{square}, POLYGON{square}");
    for (text, expected) in [
        ("POLYGON((0 0,1 0,1 1,0 1))", &["open-ring"][..]),
        (r#"{"type":"Polygon","coordinates":[[[0,0],[1,0],[1,1],[0,1]]]}"#, &["open-ring"]),
        ("LINESTRING(0 0,2 2,2 0,0 2,0 0)", &[]),
        ("LINEARRING(0 0,2 2,2 0,0 2,0 0)", &["self-intersection"]),
        ("LINESTRING(0 0)", &["too-few-points"]),
        (&format!("GEOMETRYCOLLECTION(POLYGON{two})"), &[]),
        ("TIN(((0 0,1 0,0 1,0 0)),((1 0,1 1,0 1,1 0)))", &[]),
        ("MULTIPOLYGON(((0 0,9 0,0 9,0 0)),((1 1,2 1,1 2,1 1)))", &["nested-shells"]),
        ("CURVEPOLYGON(CIRCULARSTRING(-5 0,5 0,-5 0),(0 0,4 2,4 -2,0 0))", &[]),
        ("CURVEPOLYGON(CIRCULARSTRING(-5 0,5 0,-5 0),(4 4,5 4,4 5,4 4))", &["hole-outside"]),
    ] {
        assert_eq!(problems(&[], text), expected, "{text}");
    }
}

#[test]
fn a_number_that_is_not_finite_is_a_finding_in_every_format() {
    let wkb = [&[1][..], &[2, 0, 0, 0, 1, 0, 0, 0], &f64::NAN.to_le_bytes(), &3f64.to_le_bytes()]
        .concat();
    let stl = "solid\nfacet\nouter loop\nvertex 0 0 0\nvertex nan 3 0\nvertex 1 1 1\nendloop\nendfacet\nendsolid";
    let insert = drawing("0 BLOCK 2 B 0 ENDBLK", "0 INSERT 2 B 10 nan 20 3");
    for input in [
        &b"LINESTRING(0 0,NaN 3)"[..],
        b"CIRCULARSTRING(0 0,NaN 3,1 1)",
        br#"{"type":"Feature","properties":{"a\"":"NaN"},"geometry":{"type":"LineString","coordinates":[[0,0,NaN],[NaN,3]]}}"#,
        b"x1,y1,x2,y2\n0,0,nan,3",
        b"segment 0 0 nan 3",
        b"1 0 0 0\n0 0 nan 3",
        b"v 0 0 0\nv nan 3 0\nv 1 1 1\nf 1 2 3",
        stl.as_bytes(),
        drawing("", "0 LINE 10 0 20 0 11 nan 21 3").as_bytes(),
        insert.as_bytes(),
        &wkb,
    ] {
        let (rows, text) = (findings(&[], input), String::from_utf8_lossy(input));
        assert!(rows.contains(",not-finite,NaN,3,") && rows.lines().count() == 1, "{text}: {rows}");
        assert_eq!(run(&["info", "-"], input).0, 2, "{text}");
    }
    let overflow = r#"{"type":"MultiPoint","coordinates":[[1,1e999],[-Infinity,2]]}"#;
    assert_eq!(findings(&[], overflow), "valid,not-finite,-inf,2,,0\nvalid,not-finite,1,inf,,0\n");
    assert_eq!(
        findings(&["--rules", "noded"], "segment 0 inf 1 1\nline 0 0 1 1\nline 0 1 1 0"),
        "noded,not-finite,0,inf,,0\nnoded,crossing,0.5,0.5,,1 2\n"
    );
}

#[test]
fn a_finding_with_no_place_is_still_written() {
    for format in ["json", "geojson", "dxf", "scene", "table"] {
        assert!(written(format, "POINT(NaN 3)").contains("a coordinate is NaN"), "{format}");
    }
    assert_eq!(written("wkt", "POINT(NaN 3)"), "GEOMETRYCOLLECTION EMPTY\n");
}

/// One polygon of these squares, each `[left, bottom, side]`. A negative side runs counter-clockwise.
fn shapefile_of(squares: &[[f64; 3]]) -> Vec<u8> {
    let count = squares.len() as u32;
    let mut record = 5u32.to_le_bytes().to_vec();
    record.resize(36, 0);
    let counts = [count, 5 * count].into_iter().chain((0..count).map(|ring| 5 * ring));
    record.extend(counts.flat_map(u32::to_le_bytes));
    for &[x, y, side] in squares {
        let mut corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
        if side < 0.0 {
            corners.reverse();
        }
        let numbers =
            corners.into_iter().flat_map(|[u, v]| [x + u * side.abs(), y + v * side.abs()]);
        record.extend(numbers.flat_map(f64::to_le_bytes));
    }
    let words = record.len() as u32 / 2;
    let mut file = [9994, 0, 0, 0, 0, 0, 54 + words].map(u32::to_be_bytes).concat();
    file.resize(100, 0);
    [file, [1, words].map(u32::to_be_bytes).concat(), record].concat()
}

#[test]
fn the_rings_of_a_shapefile_are_sorted_into_shells_and_holes() {
    // A pond on an island in a lake, in an order that tells nothing, and a hole with no shell.
    let nested =
        [[4.0, 4.0, -1.0], [3.0, 3.0, 3.0], [0.0, 0.0, 9.0], [1.0, 1.0, -7.0], [20.0, 0.0, -1.0]];
    assert_eq!(findings(&[], shapefile_of(&nested)), "");
    assert_eq!(problems(&[], shapefile_of(&[[0.0, 0.0, 9.0], [1.0, 1.0, 1.0]])), ["nested-shells"]);
    assert_eq!(
        problems(&[], shapefile_of(&[[0.0, 0.0, 9.0], [1.0, 1.0, -7.0], [2.0, 2.0, -1.0]])),
        ["nested-holes"]
    );
}

#[test]
fn a_closed_pipe_does_not_hide_the_status() {
    let lines: String = (0..150).map(|i| format!("line {i} 0 0 {}\n", 150 - i)).collect();
    let mut child = start(&["check", "-"], lines);
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
}

#[test]
fn a_mesh_is_plotted_from_above_with_its_findings() {
    let folder = Folder::new();
    findings(&["--plot", &folder.path("a.svg")], "v 0 0 1\nv 1 0 1\nv 0 1 1\nf 1 2 3");
    let svg = std::fs::read_to_string(folder.path("a.svg")).unwrap();
    assert!(
        svg.contains(">3 open-edge<") && svg.contains("M177 873L1023 873L177 27L177 873"),
        "{svg}"
    );
}
