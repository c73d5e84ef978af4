use crate::{refusal, rows};

#[test]
fn the_format_is_told_by_its_content() {
    let text = "// one of each\n\n1 1 1 1\n0 0 1 0\n0 0 0 1\n5 0 5 1\n// the circle\n0 0 5";
    assert_eq!(rows(text), "end,0,0,,,0 1\ncross,0,5,,,1 3\ntangent,5,0,,,2 3\n");
}

#[test]
fn the_counts_must_match_the_shapes() {
    for (text, message) in [
        ("//\n2 0 0 0\n0 0 1 1", "2:1: the file has fewer shapes than this line counts"),
        ("0 0 0 1\n0 0 1\n0 0 2", "3:1: the file has more shapes than its first line counts"),
        ("0 0 0 1\n0 0 1 1", "2:7: unexpected \"1\": circle takes 3 numbers"),
        ("0.5 0 1 1", "1:1: a Crossroad file starts with four counts, which are whole numbers"),
        ("// nothing", "1:1: a Crossroad file needs a line of four counts"),
    ] {
        assert_eq!(refusal(&["intersect", "-"], text), format!("<stdin>:{message}"));
    }
}
