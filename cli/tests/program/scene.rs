use crate::{refusal, rows, utf16};

const SCENE: &str = "# two diagonals\nsegment 0 0 2 2\n\nsegment 0 2 2 0\n";

#[test]
fn a_scene_reads_alike_however_it_was_saved() {
    let latin1 = [b"# d\xe9j\xe0 vu\n", SCENE.as_bytes()].concat();
    let texts = [
        SCENE.replace('\n', "\r\n"),
        SCENE.replace('\n', "\r"),
        SCENE.replace(' ', " \t\u{a0}"),
        SCENE.replace(" 0", " -.0").replace(" 2", " +2."),
        SCENE.to_uppercase(),
        format!("\u{feff}{}", SCENE.trim_end()),
    ];
    for saved in texts.into_iter().map(String::into_bytes).chain([utf16(SCENE), latin1]) {
        assert_eq!(rows(saved), "cross,1,1,,,0 1\n");
    }
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    for (line, message) in [
        ("segment 0 0 1", "14: segment needs 4 numbers here, but has 3"),
        ("polyline 0 0 1 1 2 # end", "19: polyline needs 6 numbers here, but has 5"),
        ("ray 0 0 1 1 1", "13: unexpected \"1\": ray takes 4 numbers"),
        ("\u{a0}line 1 1 1 1", "2: a ray or line needs a direction"),
        ("segment 0 nan 1 1", "11: \"nan\" is not a finite number"),
        ("segment 0 1e999 1 1", "11: \"1e999\" is beyond the range"),
        ("segment 0,5 1 1 1", "9: \"0,5\" is not a number: use a point for decimals"),
        ("circle 0 0 -1", "1: a radius, an axis"),
        ("path 0 0 line 1 0 arc 2 0 3 0", "19: an arc must be curved"),
        ("transform 1 1 1 1 0 0 circle 0 0 1", "1: a map must not flatten the plane"),
        ("spiral 0 0", "1: unknown curve \"spiral\"; expected segment, "),
    ] {
        let error = refusal(&["intersect", "-"], format!("{SCENE}{line}"));
        assert!(error.starts_with(&format!("<stdin>:5:{message}")), "{error}");
    }
}

#[test]
fn every_way_to_write_a_quarter_circle_gives_the_same_one() {
    for line in [
        "arc 5 0 3 4 0 5",
        "arc-angles 0 0 5 0 90",
        "elliptical-arc 0 0 0 5 1 -90 0",
        "transform -1 0 0 1 0 0 transform 5 0 0 5 0 0 arc-angles 0 0 1 90 180",
        "path 0 5 arc 4 3 5 0",
        "path 5 0 arc-angles 0 0 5 0 90",
    ] {
        let expected = "touch,0,5,,,0 1\ntouch,5,0,,,0 1\noverlap,5,0,0,5,0 1\n";
        assert_eq!(rows(format!("ellipse-radii 0 0 5 5 33\n{line}")), expected, "{line}");
    }
}

#[test]
fn a_closed_path_has_no_ends() {
    let scene =
        "path 0 0 line 2 0 bulge 2 2 1 close\nline 0 0 0 1\nbulge 3 0 3 2 -1\nellipse 4 1 1 0 0.25";
    assert_eq!(
        rows(scene),
        "tangent,0,0,,,0 1\ncross,2.5,0.13397459621556135,,,0 2\n\
        cross,2.5,1.8660254037844386,,,0 2\ntangent,3,1,,,0 3\n"
    );
}

/// From <https://github.com/davideberly/GeometricTools/issues/94> comes the fault: a tangent line
/// gave 0, 1 or 2 points, depending on where it started.
#[test]
fn a_tangent_is_one_point_wherever_the_line_starts() {
    for start in ["-1 7", "7 1", "-3997 3004", "2.875 4.09375"] {
        assert_eq!(rows(format!("circle 0 0 5\nline {start} 11 -2")), "tangent,3,4,,,0 1\n");
    }
}
