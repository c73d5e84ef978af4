use crate::{Folder, info, output_of, refusal};

const SAMPLE: &str = "io/tests/parquet/deltas.parquet";

#[test]
fn rows_go_through_geoparquet_unchanged() {
    let folder = Folder::new();
    let [through, direct] = ["a.parquet", "a.geojson"].map(|name| {
        let path = folder.path(name);
        output_of(&["repair", SAMPLE, "--id", "text", "-o", &path], "");
        output_of(&["repair", &path, "--format", "json"], "")
    });
    assert!(through.contains("\"seen\":\"2024-02-29T23:59:01Z\""), "{through}");
    assert_eq!(through, direct);
    let piped = std::fs::read(folder.path("a.parquet")).unwrap();
    assert_eq!(info(&["-"], &piped)["format"], "GeoParquet");
    assert!(refusal(&["info", "-"], &piped[..piped.len() - 1]).contains("cut short"));
}
