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

#[test]
fn a_backslash_continues_a_statement_of_obj_but_not_a_comment() {
    let text = "# C:\\\nv 0 0 0\nv 1 \\\n 0 0\nv 0 2 0\nf 1\\\n2 \\ \n3\n";
    for text in [text.into(), text.replace('\n', "\r\n")] {
        assert_eq!(bounds(&["-"], &text), [0.0, 0.0, 1.0, 2.0]);
        assert!(refusal(&["info", "-"], text.replace('3', "4")).starts_with("<stdin>:8:1:"));
    }
}

#[test]
fn the_triangles_of_a_concave_face_fill_it_and_turn_its_way() {
    let ell = [[2, 0], [2, 1], [1, 1], [1, 2], [0, 2], [0, 1], [0, 0]];
    let keyhole = [[0, 0], [3, 0], [3, 3], [0, 3], [0, 0], [1, 1], [1, 2], [2, 2], [2, 1], [1, 1]];
    for (ring, area) in [(&ell[..], 3.0), (&keyhole[..], 8.0)] {
        for (first, way) in (0..ring.len()).flat_map(|first| [(first, 1.0), (first, -1.0)]) {
            let mut corners: Vec<_> = (1..=ring.len()).map(|corner| corner.to_string()).collect();
            corners.rotate_left(first);
            if way < 0.0 {
                corners.reverse();
            }
            let vertices: String = ring.iter().map(|[y, z]| format!("v 7 {y} {z}\n")).collect();
            let text = format!("{vertices}f {}\n", corners.join(" "));
            let data = toleft_io::Reader::new().bytes(&*text, toleft_io::Format::Obj).unwrap();
            let signed_area = |[a, b, c]: &[[f64; 3]; 3]| {
                way * ((b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])) / 2.0
            };
            let areas: Vec<_> = data.triangles().unwrap().iter().map(signed_area).collect();
            assert!(areas.iter().all(|&area| area > 0.0), "{text}");
            assert_eq!((areas.len(), areas.iter().sum()), (ring.len() - 2, area), "{text}");
        }
    }
}
