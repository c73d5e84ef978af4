use crate::{output_of, refusal, run, start};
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
