use crate::{Folder, output_of, refusal, run, utf16};

const HEADER: &str = "problem,x,y,given_x,given_y,ulps,curves,reason\n";
/// They cross at (0.5, 1) and (2.5, 1).
const SCENE: &str = "segment 0 1 4 1\nsegment 0.5 0 0.5 2\nsegment 2.5 0 2.5 2\n";

/// The exit status, and the rows without the header.
fn judge(points: impl AsRef<[u8]>, flags: &[&str]) -> (i32, String) {
    let folder = Folder::new();
    let scene = folder.file("a.scene", SCENE);
    let (status, rows, errors) =
        run(&[&["audit", &scene, "--against", "-"], flags].concat(), points);
    (status, rows.strip_prefix(HEADER).expect(&errors).into())
}

#[test]
fn our_own_output_is_clean_in_each_format() {
    let (folder, shapes) = (Folder::new(), "examples/data/shapes.scene");
    for name in ["ours.csv", "ours.geojson", "ours.wkt", "ours.gpkg"] {
        let ours = folder.path(name);
        output_of(&["intersect", shapes, "--output", &ours], "");
        assert_eq!(output_of(&["audit", shapes, "--against", &ours], ""), HEADER, "{name}");
    }
}

#[test]
fn each_problem_has_its_row() {
    let rows = "misplaced,0.5,1,0.5000000000000002,1,2,0 1,off by 2.2e-16\n\
        repeated,0.5,1,0.5,1.0000000000000009,4,0 1,given again\n\
        missed,2.5,1,,,,0 2,no point is given for this crossing\n\
        spurious,3,1,3,1,,,the nearest exact point is 5.0e-1 away\n\
        spurious,NaN,1,NaN,1,,,a coordinate is NaN\n";
    let points = "0.5 1.0000000000000009\n0.5000000000000002 1\n3 1\n-nan 1\n";
    assert_eq!(judge(points, &[]), (1, rows.into()));
    let wkt = format!("MULTIPOINT ({})", points.trim_end().replace('\n', ", "));
    assert_eq!(judge(wkt, &[]), (1, rows.into()));
}

#[test]
fn flags_say_what_is_good_enough() {
    let clean = (0, String::new());
    assert_eq!(
        judge("0.5 1\n0.5000000000000002 1\n2.5 1", &["--allow-repeats", "--ulps", "2"]),
        clean
    );
    assert_eq!(judge("", &["--kinds", "tangent"]), clean);
    assert!(judge("0.5 1\n2.501 1", &["--reach", "0.01"]).1.starts_with("misplaced,2.5,1,2.501,"));
}

#[test]
fn points_are_read_as_tools_write_them() {
    for points in [
        "0.5,1\r\n2.5,1\r\n",
        "# by hand\n  0.5   1\n\n  2.5   1\n# done",
        "My points\nid;Y;X\na;1;0,5\nb;1;2,5\n;;\n",
        "name\tlat\tlon\n\"a, b\"\t1\t0.5\nc\t1\t2.5",
        "id,x,y\n#1,0.5,1\n\"two\nlines\",2.5,1",
        "id,WKT\n1,POINT (0.5 1)\n2,POINT (2.5 1)",
        "MULTIPOINT (0.5 1, 2.5 1)",
        "POINT (0.5 1) LINESTRING (0.5 1, 2.5 1)",
        r#"{"type": "MultiPoint", "coordinates": [[0.5, 1], [2.5, 1]]}"#,
    ] {
        assert_eq!(judge(points, &[]), (0, String::new()), "{points}");
    }
    assert_eq!(judge(utf16("x,y\n0.5,1\n2.5,1"), &[]), (0, String::new()));
}

#[test]
fn bad_points_are_refused_with_their_place() {
    let folder = Folder::new();
    let scene = folder.file("a.scene", SCENE);
    for (points, message) in [
        ("x,y\n1,2\n3,four", "<stdin>:3:1: y: \"four\" is not a number"),
        ("1,2\n#DIV/0!,2", "<stdin>:2:1: x: \"#DIV/0!\" is not a number"),
        ("1 2\n1 2 3", "<stdin>:2:1: expected 2 cells, but this row has 3;"),
        ("x,y,name\n1,2,\"a\n3,4,b", "<stdin>:2:1: a quote is not closed"),
    ] {
        let refusal = refusal(&["audit", &scene, "--against", "-"], points);
        assert!(refusal.starts_with(message), "{refusal}");
    }
    let points = folder.file("theirs.csv", "1,2");
    assert!(refusal(&["audit", &scene, "--against", &points, "-o", &points], "").contains("input"));
}

#[test]
fn the_textbook_loses_a_tangency_and_has_no_formula_for_an_ellipse() {
    let scene = "circle 0 0 1\nline -0.3 1 1 1\nellipse 9 9 2 0 0.5";
    let (status, rows, notes) = run(&["audit", "-"], scene);
    assert_eq!((status, rows), (1, format!("{HEADER}missed,0,1,,,,0 1,this tangency is lost\n")));
    assert!(notes.contains("not judged in full") && notes.ends_with(": 1 (2)\n"), "{notes}");
    assert_eq!(output_of(&["audit", "-"], SCENE), HEADER);
}

#[test]
fn findings_go_to_any_format_and_to_a_plot() {
    let folder = Folder::new();
    let (scene, plot) = (folder.file("a.scene", SCENE), folder.path("plot.svg"));
    for format in ["json", "geojson", "gpkg", "dxf", "table"] {
        let out = folder.path(format);
        let flags = ["--against", "-", "--format", format, "-o", &out, "--plot", &plot];
        assert_eq!(run(&[&["audit", &scene], &flags[..]].concat(), "nan nan\n0.5 1").0, 1);
        for file in [&out, &plot] {
            assert!(
                String::from_utf8_lossy(&std::fs::read(file).unwrap())
                    .to_lowercase()
                    .contains("missed")
            );
        }
    }
}
