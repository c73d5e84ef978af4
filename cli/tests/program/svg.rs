use crate::{bounds, info, notes, output_of, refusal, rows};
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
fn bad_xml_is_refused_and_one_bad_element_is_named() {
    assert!(refusal(&["info", "-"], drawing("\n<g>")).contains("2:4: bad XML"));
    for (body, what, cause, right) in [
        ("<circle r='-1'/>", "circle", "a radius", 1.0),
        ("<g transform='spin(3)'><line x2='9'/></g>", "g", "transform", 1.0),
        ("<line x2='9em'/>", "line", "x2 depends on a font", 1.0),
        ("<use/>", "use", "it has no href", 1.0),
        ("<path d='M0 0H5L9'/>", "end of path", "unexpected end", 5.0),
        ("<polyline points='0,0 5,0 9'/>", "end of polyline", "its last point has no y", 5.0),
    ] {
        let text = drawing(&format!("\n{body}<line x2='1'/>"));
        let expected = format!("faulty {what}, left out (first at line 2, column 1: {cause}");
        assert!(notes(&["-"], &text).starts_with(&expected), "{}", notes(&["-"], &text));
        assert_eq!(bounds(&["-"], text), [0.0, 0.0, right, 0.0], "{body}");
    }
}

#[test]
fn the_cascade_decides_what_is_hidden() {
    for (sheet, group, line, is_shown) in [
        (".a{display:none}", "class='b a'", "", false),
        ("/* } */ .x,g>#l{font:1px/2 a;DISPLAY:None}", "", "id='l'", false),
        ("<![CDATA[g line{visibility:collapse}]]>", "", "", false),
        (".a line{display:none}", "", "class='a'", true),
        ("#l{display:inline}.a{display:none}", "", "id='l' class='a'", true),
        (".a{display:none}.b{display:inline}", "", "class='b a'", true),
        (".a{display:inline}", "", "class='a' display='none'", true),
        (".a{display:none}", "", "class='a' style='display:inline'", true),
        (".a{display:none!important}", "", "class='a' style='display:inline'", false),
        ("", "visibility='hidden'", "visibility='inherit'", false),
        ("", "visibility='hidden'", "visibility='visible'", true),
    ] {
        let body =
            format!("<defs><style>{sheet}</style></defs><g {group}><line x2='1' {line}/></g>");
        let found = info(&["-"], drawing(&body));
        let skipped = if is_shown { json!({}) } else { json!({"hidden element": 1}) };
        assert_eq!(found["features"], usize::from(is_shown), "{body}");
        assert_eq!((&found["skipped"], &found["notes"]), (&skipped, &json!({})), "{body}");
    }
}

#[test]
fn a_style_that_is_not_honoured_is_noted() {
    for (sheet, note) in [
        ("line{transform:translate(9px,0)}", "transforms in styles"),
        ("line{clip-path:url(#c)}", "clipping paths"),
        ("@media print{line{display:none}}", "style rules"),
        ("line:not(.a){display:none}", "style rules"),
        ("@import url(other.css);", "style rules"),
        ("line{fill:none}", "no fill and no stroke"),
        ("line{opacity:0}", "transparent"),
    ] {
        let text = drawing(&format!("<style>{sheet}</style><line x2='1'/>"));
        assert!(notes(&["-"], &text).contains(note), "{sheet}");
    }
    let text = drawing("<g fill='none'><circle r='9'/><circle r='1' stroke='red'/></g>");
    assert_eq!(bounds(&["-", "--visible"], text), [-1.0, -1.0, 1.0, 1.0]);
}

#[test]
fn a_style_sheet_may_not_ask_for_endless_work() {
    let (selector, groups) = ("g ".repeat(30), "<g>".repeat(60) + &"</g>".repeat(60));
    let text = drawing(&format!("<style>a {selector}{{display:none}}</style>{groups}"));
    assert!(refusal(&["info", "-"], text).contains("matching the style sheets may take"));
}

#[test]
fn a_sublayer_is_a_part_of_its_layer_and_millimetres_are_told() {
    let text = "<svg xmlns:i='http://www.inkscape.org/namespaces/inkscape'
        width='8mm' height='4mm' viewBox='0 0 8 4'><line x2='9'/>
        <g i:groupmode='layer' i:label='Cut'><g i:groupmode='layer' i:label='Holes'><line x2='1'/></g>
        <g i:groupmode='layer' i:label='Rim'><line x2='2'/></g></g></svg>";
    for (layer, right) in [("cut", 2.0), ("Holes", 1.0), ("0", 9.0)] {
        assert_eq!(bounds(&["-", "--layer", layer], text)[2], right);
    }
    assert_eq!(info(&["-"], text)["units"], "millimetres");
    assert!(info(&["-"], text.replace("8mm", "16mm"))["units"].is_null());
}

#[test]
fn relative_coordinates_give_the_floats_that_absolute_ones_do() {
    let curves = |shape: String| {
        let data = toleft_io::Reader::new().bytes(drawing(&shape), toleft_io::Format::Svg);
        format!("{:?}", data.unwrap().curves())
    };
    // All sums are taken in whole thousandths.
    let pair = |[x, y]: [i64; 2]| format!("{x}e-3,{y}e-3 ");
    let (mut relative, mut absolute, mut at) = (String::new(), String::new(), [0, 0]);
    for (step, command) in (1..200).zip("mlcqlsl".chars().cycle()) {
        let (start, pairs) = (
            at,
            match command {
                'c' => 3,
                'q' | 's' => 2,
                _ => 1,
            },
        );
        relative.push(command);
        absolute.push(command.to_ascii_uppercase());
        for index in 0..pairs {
            let by = [7919, 104_729].map(|prime| (3 * step + index) * prime % 20_011 - 10_000);
            at = [start[0] + by[0], start[1] + by[1]];
            relative += &pair(by);
            absolute += &pair(at);
        }
    }
    assert!(curves(format!("<path d='{relative}'/>")) == curves(format!("<path d='{absolute}'/>")));
    for shape in ["<rect x='.1' y='.1' width='.2' height='.7'/>", "<path d='m.1.1h5zh.2v.7'/>"] {
        let line = "<line x1='.3' y1='.8' x2='.3' y2='9'/>";
        assert!(rows(drawing(&format!("{shape}{line}"))).contains(",0.3,0.8,,,0 1\n"), "{shape}");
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
