use crate::{Folder, bounds, info, output_of, refusal, start};
use serde_json::{Value, json};
use std::fs;

fn plot(name: &str, flags: &[&str], input: &str) -> Vec<u8> {
    let folder = Folder::new();
    let (path, rows) = (folder.path(name), folder.path("rows.csv"));
    output_of(&[&["intersect", "-", "--plot", &path, "-o", &rows], flags].concat(), input);
    fs::read(path).unwrap()
}

fn text_of(name: &str, flags: &[&str], input: &str) -> String {
    String::from_utf8(plot(name, flags, input)).unwrap()
}

/// The paths of the first layer, as a drawing of their own.
fn curves_of(svg: &str) -> String {
    let path = svg.lines().find(|line| line.contains("stroke=\"#1f6fb4\"")).unwrap();
    format!("<svg>{path}</svg>")
}

#[test]
fn arcs_are_true_and_in_place_at_survey_coordinates() {
    let scene = "transform -1 0 0 1 500000 6000000 elliptical-arc 0 0 0.003 0.004 0.5 10 300";
    let drawn = curves_of(&text_of("a.svg", &[], scene));
    assert!(drawn.contains('A') && !drawn.contains('L'), "{drawn}");
    let ([left, bottom, right, top], [x1, y1, x2, y2]) =
        (bounds(&["-"], scene), bounds(&["-"], drawn));
    let width = 846.0 * (right - left) / (top - bottom);
    for (found, expected) in
        [(y1, 27.0), (y2, 873.0), (x1, 600.0 - width / 2.0), (x2, 600.0 + width / 2.0)]
    {
        assert!((found - expected).abs() < 0.1, "{found} {expected}");
    }
}

#[test]
fn rays_lines_and_huge_circles_are_clipped_to_the_window() {
    for (scene, expected) in [
        ("line 0 1 1 1", [0.0, 500.0, 1200.0, 500.0]),
        ("transform -1 0 0 1 0 0 ray -3 1 -3 2", [300.0, 0.0, 300.0, 500.0]),
        ("circle 6 -999999999 1e9", [0.0, 500.0, 1200.0, 500.0]),
    ] {
        assert_eq!(
            bounds(&["-"], curves_of(&text_of("a.svg", &["--window", "0,0,12,6"], scene))),
            expected,
            "{scene}"
        );
    }
}

#[test]
fn a_png_has_a_marker_at_the_crossing() {
    let bytes = plot("a.PNG", &["--window", "0,0,12,6"], "line 0 1 1 1\nline 3 0 3 1");
    let image = tiny_skia::Pixmap::decode_png(&bytes).unwrap();
    let colour =
        |x, y| image.pixel(x, y).map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).unwrap();
    assert_eq!([colour(301, 501), colour(310, 510)], [[0xd6, 0x27, 0x28], [0xff; 3]]);
    assert_ne!(colour(900, 500), [0xff; 3]);
}

pub fn scene_of(page: &str) -> Value {
    let (_, rest) = page.split_once("type=\"application/json\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_page_holds_the_sweep_of_a_small_scene() {
    let steps =
        scene_of(&text_of("a.html", &[], "segment 0 0 2 2\nsegment 0 2 2 0"))["steps"].take();
    assert_eq!(
        steps[1],
        json!({"point": [0.0, 2.0], "curves": [1], "status": [0, 1], "meetings": [[1.0, 1.0]]})
    );
    assert_eq!(
        steps[2],
        json!({"point": [1.0, 1.0], "curves": [0, 1], "status": [1, 0], "meetings": []})
    );
    let large: String = (0..600).map(|i| format!("segment {i} 0 {i} 1\n")).collect();
    assert_eq!(scene_of(&text_of("a.html", &[], &large))["steps"], json!([]));
}

#[test]
fn names_stay_text() {
    let layer = |name: &str| format!("<g i:groupmode='layer' i:label='{name}'><circle r='1'/></g>");
    let layers = ["&lt;/script>&lt;rect/>&amp;", "b"].map(layer).concat();
    let drawing =
        format!("<svg xmlns:i='http://www.inkscape.org/namespaces/inkscape'>{layers}</svg>");
    assert_eq!(
        scene_of(&text_of("a.html", &[], &drawing))["layers"][0]["name"],
        "</script><rect/>&"
    );
    assert_eq!(info(&["-"], plot("a.svg", &[], &drawing))["kinds"]["rect"], 1);
}

#[test]
fn a_plot_replaces_neither_an_input_nor_the_output() {
    let folder = Folder::new();
    let (input, output) = (folder.file("a.svg", "<svg/>"), folder.path("b.svg"));
    assert!(
        refusal(&["intersect", &input, "--plot", &input], "").ends_with("would replace an input")
    );
    assert!(
        refusal(&["intersect", &input, "--count", "-o", &output, "--plot", &output], "")
            .ends_with("would replace the output")
    );
    assert!(
        refusal(&["intersect", &input, "--plot", &folder.path("b.pdf")], "")
            .ends_with(".svg, .png or .html")
    );
    refusal(&["intersect", "-", "--plot", &output], "circle 0 0");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_does_not_cost_the_plot() {
    let folder = Folder::new();
    let lines: String = (0..150).map(|i| format!("line {i} 0 0 {}\n", 150 - i)).collect();
    let mut child = start(&["intersect", "-", "--plot", &folder.path("a.svg")], lines);
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert!(fs::read_to_string(folder.path("a.svg")).unwrap().ends_with("</svg>\n"));
}

fn svg_of(arguments: &[&str], input: &str) -> String {
    let folder = Folder::new();
    crate::run(&[arguments, &["-", "--plot", &folder.path("a.svg")]].concat(), input);
    std::fs::read_to_string(folder.path("a.svg")).unwrap()
}

#[test]
fn a_problem_keeps_its_marker_and_a_duplicate_is_drawn_along_its_length() {
    let fills = |svg: &str| -> Vec<String> {
        svg.split("<path fill=\"#").skip(1).map(|rest| rest[..6].into()).collect()
    };
    let dangles = fills(&svg_of(&["check"], "segment 0 0 4 0"));
    let mixed = svg_of(&["check"], "segment 0 0 4 0\nsegment 1 0 2 0\nsegment 3 -1 3 1");
    // The legend, which is drawn last, ends with the dangle and the duplicate.
    assert_eq!(fills(&mixed).iter().nth_back(1), dangles.last());
    assert!(mixed.contains(">1 drawn twice<"));
}

#[test]
fn a_degree_of_longitude_is_narrowed_by_its_latitude() {
    let svg = svg_of(&["intersect"], r#"{"type":"LineString","coordinates":[[0,59.5],[1,60.5]]}"#);
    // The line is 846 pixels high, and at 60 degrees half as wide.
    assert!(svg.contains("M388.5 873L811.5 27"), "{svg}");
}
