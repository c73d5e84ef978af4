use crate::{Folder, info, output_of, refusal, run, start};
use serde_json::{Value, json};
use std::fs;

fn features(scene: &str, kinds: &str) -> Value {
    let text = output_of(&["intersect", "-", "--format", "geojson", "--kinds", kinds], scene);
    serde_json::from_str::<Value>(&text).unwrap()["features"].take()
}

#[test]
fn a_shared_border_is_one_line() {
    let scene = "polyline 0 0 2 1 1 2 3 3 4 0\npolyline 0 5 3 3 1 2 2 1 0 1";
    assert_eq!(
        features(scene, "overlap"),
        json!([{
            "type": "Feature",
            "properties": {"kind": "overlap", "curves": "0 1"},
            "geometry": {"type": "LineString", "coordinates": [[2, 1], [1, 2], [3, 3]]},
        }])
    );
    let ring = features(&"polyline 0 0 1 0 0 1 0 0\n".repeat(2), "overlap");
    assert_eq!(ring[0]["geometry"]["coordinates"], json!([[0, 0], [1, 0], [0, 1], [0, 0]]));
}

#[test]
fn a_row_that_reaches_infinity_is_kept_without_a_geometry() {
    let rows = features("ray 1 0 2 0\nline 0 0 1 0", "touch,overlap");
    assert_eq!(rows[0]["geometry"], json!({"type": "Point", "coordinates": [1, 0]}));
    assert_eq!(
        rows[1]["properties"],
        json!({"kind": "overlap", "curves": "0 1", "x": "1", "y": "0"})
    );
    assert_eq!(rows[1]["geometry"], Value::Null);
}

#[test]
fn a_file_is_written_whole_or_not_at_all_and_never_over_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.GeoJSON");
    let name = path.to_str().unwrap();
    assert_eq!(run(&["intersect", "-", "--output", name], "line 0 0 1 1\nline 0 1 1 0").0, 0);
    let written = fs::read_to_string(&path).unwrap();
    assert!(written.contains("[0.5,0.5]"));
    refusal(&["intersect", "-", "--output", name], "line 0 0 1");
    assert!(
        refusal(&["intersect", name, "--output", name], "").ends_with("would replace an input")
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), written);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let lines: String = (0..600).map(|i| format!("line {i} 0 0 {}\n", 600 - i)).collect();
    let mut child = start(&["intersect", "-"], lines);
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_curved_overlap_follows_its_curve() {
    let ring =
        features("circle 0 0 2\ncircle 0 0 2", "overlap")[0]["geometry"]["coordinates"].take();
    let points: Vec<[f64; 2]> = serde_json::from_value(ring).unwrap();
    assert_eq!((points.len(), points[0], points[360]), (361, [2.0, 0.0], [2.0, 0.0]));
    assert!(points.iter().all(|[x, y]| (x.hypot(*y) - 2.0).abs() < 1e-15));
}

#[cfg(unix)]
#[test]
fn files_behind_the_standard_streams_are_not_replaced() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "line 0 0 1 1\n").unwrap();
    let command = |output: &std::path::Path| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_toleft"));
        command.args(["intersect", "-", "--count", "--output"]).arg(output);
        command
    };
    let onto_input = command(file.path()).stdin(file.reopen().unwrap()).output().unwrap();
    assert_eq!(onto_input.status.code(), Some(2));
    let appending = fs::OpenOptions::new().append(true).open(&file).unwrap();
    assert!(command("/dev/stdout".as_ref()).stdout(appending).output().unwrap().status.success());
    assert_eq!(fs::read_to_string(&file).unwrap(), "line 0 0 1 1\n0\n");
}

const DIGITS: &str = "SRID=27700;LINESTRING(1e-15 -1,1e-15 9)\nLINESTRING(0 0.30000000000000004,1 0.30000000000000004)
    LINESTRING(1e-15 5,1e-15 7e21)";

#[test]
fn what_is_written_reads_back_with_every_digit_and_its_system() {
    let folder = Folder::new();
    for name in ["out.geojson", "out.wkt", "out.gpkg"] {
        let path = folder.path(name);
        output_of(&["intersect", "-", "-o", &path], DIGITS);
        let found = info(&[&path], "");
        assert_eq!(
            (&found["features"], &found["crs"]),
            (&json!(4), &json!("EPSG:27700")),
            "{name}"
        );
        assert_eq!(found["bounds"], json!([1e-15, 0.30000000000000004, 1e-15, 9.0]), "{name}");
    }
}

#[test]
fn dxf_has_a_layer_for_each_kind() {
    let text = output_of(&["intersect", "-", "--format", "dxf"], DIGITS);
    assert!(text.contains("8\nTOLEFT_CROSS\n100\nAcDbPoint\n10\n1e-15\n20\n0.30000000000000004\n30\n0\n1001\nTOLEFT\n1000\n0 1\n"));
    let found = info(&["-", "--layer", "toleft_overlap"], text);
    assert_eq!(found["bounds"], json!([1e-15, 5.0, 1e-15, 9.0]));
}

#[test]
fn json_has_the_rows_of_the_csv() {
    let text = output_of(&["intersect", "-", "--format", "json"], "ray 1 0 2 0\nline 0 0 1 0");
    let rows = json!([
        {"kind": "touch", "x": 1, "y": 0, "curves": ["0", "1"]},
        {"kind": "overlap", "x": 1, "y": 0, "x2": null, "y2": null, "curves": ["0", "1"]},
    ]);
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), json!({"crs": null, "rows": rows}));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(output_of(&["completions", shell], "").contains("spline-tolerance"));
    }
}

#[test]
fn a_database_with_a_live_log_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.gpkg");
    fs::write(&path, "old").unwrap();
    fs::write(folder.path().join("out.gpkg-wal"), "").unwrap();
    assert!(
        refusal(&["intersect", "-", "-o", path.to_str().unwrap()], "").contains("database open")
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}
