use crate::{Folder, info, output_of, refusal, run};

const RAMP: &str = "sources,wkt\n,\"POLYGON Z ((0 0 1, 4 0 2, 0 3 5, 0 0 1))\"\n";

fn triangles(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    output_of(&[&["triangulate"], arguments].concat(), input)
}

fn little(numbers: &[f64]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

#[test]
fn lists_of_points_are_read_with_their_heights() {
    for list in [
        "0 0 1\n4 0 2\n0 3 5\n",
        "# survey\n0,0,1\n4,0,2\n0,3,5\n",
        "name;Z;y;x\na;1;0;0\nb;2,0;0;4\nc;5;3;0\n",
        "easting,northing,elevation\n0,0,1\n4,0,2\n0,3,5\n",
    ] {
        assert_eq!(triangles(&["-"], list), RAMP, "{list}");
    }
    let folder = Folder::new();
    let cloud = folder.file("cloud.xyz", "0 0 1 9 9\n4 0 2 9 9\n0 3 5 9 9\n");
    let (_, rows, notes) = run(&["triangulate", &cloud], "");
    assert!(rows == RAMP && notes.contains("values after x, y and z are ignored: 3"), "{notes}");
    let short = folder.file("short.xy", "0 0\n4 0\n7\n");
    assert!(
        refusal(&["triangulate", &short], "")
            .ends_with(":3:1: expected 2 cells, but this row has 1")
    );
    assert!(refusal(&["triangulate", "-"], "0 0\n4 nan\n").contains(":2:1: y: "));
}

#[test]
fn gis_files_keep_their_z_and_not_their_m() {
    let corners = little(&[0.0, 0.0, 1.0, 4.0, 0.0, 2.0, 0.0, 3.0, 5.0]);
    let wkb = |code: u32| [&[1][..], &code.to_le_bytes(), &3u32.to_le_bytes(), &corners].concat();
    for file in [
        b"MULTIPOINT Z (0 0 1, 4 0 2, 0 3 5)".to_vec(),
        b"LINESTRING ZM (0 0 1 9, 4 0 2 9, 0 3 5 9)".to_vec(),
        br#"{"type": "MultiPoint", "coordinates": [[0, 0, 1], [4, 0, 2], [0, 3, 5]]}"#.to_vec(),
        wkb(1002),
        wkb(0x8000_0002),
    ] {
        assert_eq!(triangles(&["-"], file), RAMP);
    }
    for file in [b"LINESTRING M (0 0 1, 4 0 2, 0 3 5)".to_vec(), wkb(2002)] {
        assert_eq!(triangles(&["-", "--format", "wkt"], file), "POLYGON ((0 0, 4 0, 0 3, 0 0))\n");
    }
}

#[test]
fn polygons_are_filled_and_hand_their_attributes_on() {
    let table = "name,wkt\nwest,\"POLYGON ((0 0, 1 0, 0 1, 0 0))\"\neast,\"POLYGON ((2 0, 3 0, 3 1, 2 0))\"\n";
    let columns = |arguments: &[&str]| {
        let rows = triangles(arguments, table);
        let rows = rows.lines().skip(1).map(|row| row.split('"').step_by(2).collect::<String>());
        let mut rows: Vec<_> = rows.collect();
        rows.sort();
        rows
    };
    assert_eq!(columns(&["-"]), ["0,,west", "1,,east"]);
    assert_eq!(columns(&["-", "--hull"]), [",,", ",,", "0,,west", "1,,east"]);
}

#[test]
fn every_format_can_be_read_again() {
    let folder = Folder::new();
    for format in ["csv", "wkt", "geojson", "gpkg"] {
        let path = folder.path(&format!("ramp.{format}"));
        triangles(&["-", "--output", &path], "0 0 1\n4 0 2\n0 3 5\n");
        assert!(triangles(&[&path], "").contains("0,\"POLYGON Z ((0 0 1, 4 0 2, 0 3 5, 0 0 1))\""));
    }
    for format in ["obj", "stl", "dxf", "scene"] {
        let path = folder.path(&format!("flat.{format}"));
        triangles(&["-", "--output", &path, "--plot", &folder.path("flat.svg")], "0 0\n4 0\n0 3\n");
        assert!(info(&[&path], "")["bounds"].to_string().contains("4.0,3.0"), "{format}");
    }
    let obj = triangles(&["-", "--format", "obj"], "0 0 1\n4 0 2\n0 3 0.1\n");
    assert_eq!(obj, "v 0 0 1\nv 0 3 0.1\nv 4 0 2\nf 1 3 2\n");
    let (_, _, notes) =
        run(&["triangulate", "-", "-o", &folder.path("a.stl")], "0 0 1\n4 0 2\n0 3 0.1\n");
    assert!(notes.contains("STL holds 32-bit floats"), "{notes}");
    assert!(refusal(&["node", "-", "--format", "obj"], "").contains("only triangulate writes"));
}

#[test]
fn refinement_counts_and_reports() {
    let wedge = "POLYGON ((0 0, 9 0, 9 1, 0 0))";
    let (_, count, notes) = run(
        &["triangulate", "-", "--min-angle", "25", "--max-area", "0.1", "--count", "--stats"],
        wedge,
    );
    assert!(count.trim().parse::<usize>().unwrap() >= 45);
    assert!(notes.contains("leaves unrefined") && notes.contains("\nseconds: "), "{notes}");
    assert!(notes.contains(&format!("\ntriangles: {count}")), "{notes}");
    assert!(refusal(&["triangulate", "-", "--min-angle", "31"], wedge).contains("from 0 to 30"));
    assert!(refusal(&["triangulate", "-", "--max-area", "1e-9"], wedge).contains("over 50000000"));
}

#[test]
fn what_gives_no_triangles_is_told() {
    let notes = |input| run(&["triangulate", "-"], input).2;
    assert!(notes("0 0\n1 1\n2 2\n").contains("there are no triangles"));
    assert!(notes("POLYGON ((0 0, 1 0, 0 1, 0 0)) POINT (5 5)").contains("outside the polygons"));
    assert!(refusal(&["triangulate", "-"], "circle 0 0 1\n").contains("feature 0 has an arc"));
    assert!(refusal(&["triangulate", "-"], "ray 0 0 1 1\n").contains("feature 0 is unbounded"));
    let disc = "CURVEPOLYGON (CIRCULARSTRING (1 0, -1 0, 1 0))";
    assert!(
        run(&["triangulate", "-", "--flatten", "1e-4", "--stats"], disc).2.contains("area: 3.141")
    );
}

#[test]
fn the_contours_of_a_drawing_are_filled_and_its_holes_are_not() {
    let hole = "polyline 1 1 2 1 1 2 1 1\n";
    let count = |gap: &str, flags: &[&str]| {
        let scene = format!("polyline 0 0 9 0 0 9\nsegment 0 9 0 {gap}\n{hole}");
        run(&[&["triangulate", "-", "--count"], flags].concat(), scene).1
    };
    assert_eq!(count("0", &[]), "6\n");
    assert_eq!(count("0", &["--hull"]), "7\n");
    assert_eq!(count("0.001", &[]), "1\n");
    assert_eq!(count("0.001", &["--tolerance", "0.01"]), "6\n");
}

#[test]
fn a_format_without_heights_says_so() {
    let (_, _, notes) = run(&["triangulate", "-", "--format", "dxf"], "0 0 1\n4 0 2\n0 3 5\n");
    assert!(notes.contains("heights are not written"), "{notes}");
}
