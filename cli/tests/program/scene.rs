use crate::{refusal, rows};

const SCENE: &str = "# two diagonals\nsegment 0 0 2 2\n\nsegment 0 2 2 0\n";

#[test]
fn a_scene_reads_alike_however_it_was_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{SCENE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"# d\xe9j\xe0 vu\n", SCENE.as_bytes()].concat();
    let texts = [
        SCENE.replace('\n', "\r\n"),
        SCENE.replace('\n', "\r"),
        SCENE.replace(' ', " \t\u{a0}"),
        SCENE.replace(" 0", " -.0").replace(" 2", " +2."),
        SCENE.to_uppercase(),
        format!("\u{feff}{}", SCENE.trim_end()),
    ];
    for saved in texts.into_iter().map(String::into_bytes).chain([utf16, latin1]) {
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
        ("spiral 0 0", "1: unknown curve \"spiral\"; expected segment, "),
    ] {
        let error = refusal(&["intersect", "-"], format!("{SCENE}{line}"));
        assert!(error.starts_with(&format!("<stdin>:5:{message}")), "{error}");
    }
}
