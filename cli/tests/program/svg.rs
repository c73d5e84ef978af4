use crate::{bounds, info, output_of, refusal, rows};
use serde_json::json;

fn drawing(body: &str) -> String {
    format!(
        r#"<!DOCTYPE svg><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">{body}</svg>"#
    )
}

#[test]
fn each_shape_has_its_box() {
    for (shape, expected) in [
        (r#"<rect x="10%" y="10%" width="1in" height="4" rx="3"/>"#, [20.0, 10.0, 116.0, 14.0]),
        (r#"<ellipse rx="2" ry="1" transform="translate(5) rotate(90)"/>"#, [4.0, -2.0, 6.0, 2.0]),
        (r#"<path d="M0 0a6 6 0 010 12"/>"#, [0.0, 0.0, 6.0, 12.0]),
        (r#"<path d="M0 0A1 2 0 0 0 4 0"/>"#, [0.0, 0.0, 4.0, 4.0]),
        (r#"<path d="m1 1h2v2zl-1-1M9 9"/>"#, [0.0, 0.0, 3.0, 3.0]),
        (r#"<path d="M0 0Q1 2 2 0T4 0"/>"#, [0.0, -1.0, 4.0, 1.0]),
        (r#"<polygon points="0,0 1,0 1,2" transform="skewX(45)"/>"#, [0.0, 0.0, 3.0, 2.0]),
        (
            r##"<symbol id="s" viewBox="0 0 1 1"><line x2="1" y2="1"/></symbol><use href="#s" width="4" height="2"/>"##,
            [1.0, 0.0, 3.0, 2.0],
        ),
    ] {
        assert_eq!(bounds(&["-"], drawing(shape)), expected, "{shape}");
    }
}

#[test]
fn an_elliptical_arc_keeps_its_ends_exactly() {
    let shapes = r#"<path d="M0.1 0.7A3 2 20 0 1 2.3 0.1"/><path d="M0.1 0.7V9M2.3 0.1V9"/>"#;
    assert_eq!(rows(drawing(shapes)), "end,0.1,0.7,,,0 1\nend,2.3,0.1,,,0 1\n");
}

#[test]
fn only_what_is_drawn_is_read() {
    let text = drawing(
        r##"<defs><circle id="c" r="1"/></defs><use id="left" href="#c"/><use id="right" href="#c" x="2"/>
        <text>a</text><g style="fill:red; display: none"><circle r="9"/></g><circle r="0"/><path d="M7 7q1 1 2 0"/>"##,
    );
    assert!(
        output_of(&["intersect", "-", "--id", "id"], &text)
            .ends_with("\ntangent,1,0,,,left/c right/c\n")
    );
    let found = info(&["-"], text);
    assert_eq!(found["skipped"], json!({"text": 1, "hidden element": 1, "element of no size": 1}));
    assert_eq!((&found["features"], &found["approximated"]), (&json!(3), &json!({"Bezier": 1})));
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    for (body, message) in [
        (r#"<path d="M0 0L1"/>"#, "2:1: path: "),
        (r#"<circle r="-1"/>"#, "2:1: circle: a radius"),
        ("<g>", "2:4: bad XML"),
    ] {
        let error = refusal(&["info", "-"], drawing(&format!("\n{body}")));
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn what_a_browser_would_draw_is_read_and_what_is_not_applied_is_noted() {
    let body =
        r##"<circle r="1" transform="none" style="transform:scale(2)"/><use href="#absent"/>"##;
    let (status, _, notes) = crate::run(&["intersect", "-"], drawing(body));
    assert!(
        status == 0 && notes.contains("transforms in styles") && notes.contains("not in the file")
    );
    assert!(refusal(&["info", "-"], drawing(body).replace("http:", "https:")).contains("xmlns"));
}
