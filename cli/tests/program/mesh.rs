use crate::{bounds, info, refusal};
use serde_json::json;

const STL: &str = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1000000.01 0 0\n\
    vertex 0 1 2\nendloop\nendfacet\nendsolid a\n";

#[test]
fn text_stl_is_read_in_double_precision() {
    assert_eq!(bounds(&["-"], STL), [0.0, 0.0, 1000000.01, 1.0]);
    assert_eq!(info(&["-"], STL.to_uppercase())["z_range"], json!([0.0, 2.0]));
    assert!(refusal(&["intersect", "-"], STL).contains("this is a mesh"));
}

#[test]
fn binary_stl_is_known_by_its_length() {
    let numbers =
        [0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 0.5, 0f32].map(f32::to_le_bytes);
    let bytes =
        [format!("{:80}", "solid").as_bytes(), &[1, 0, 0, 0], numbers.as_flattened(), &[0, 0]]
            .concat();
    assert_eq!(bounds(&["-"], &bytes), [0.0, 0.0, 3.0, 0.5]);
    assert!(refusal(&["info", "-"], &bytes[..120]).starts_with("<stdin>: byte 80: the count 1"));
}

#[test]
fn a_polygon_of_obj_is_a_fan() {
    let found =
        info(&["-"], "# square\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 2 0\nf 1/1 2/1/1 3//1 -1\nl 1 2");
    assert_eq!((&found["triangles"], &found["skipped"]), (&json!(2), &json!({"l": 1})));
    assert_eq!(found["bounds"], json!([0.0, 0.0, 1.0, 2.0]));
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    for (text, message) in [
        (&STL[..STL.len() - 11], "9:1: the file ends before endsolid"),
        (&STL.replace("vertex 0 0 0\n", ""), "6:1: a facet needs 3 vertices, but has 2"),
        ("v 0 0 nan", "1:7: \"nan\" is not a finite number"),
        ("v 0 0 0\nf 1 1 2", "2:7: \"2\" names none of the 1 vertices so far"),
    ] {
        assert_eq!(refusal(&["info", "-"], text), format!("<stdin>:{message}"));
    }
}
