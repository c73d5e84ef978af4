use crate::check::findings;
use crate::dxf::drawing;
use crate::{Folder, gis, output_of, refusal, run};
use serde_json::{Value, json};
use std::fs;

const ALMOST_CONCURRENT: &str =
    "segment 0 0 1 1\nsegment 0 1 0.5 0\nsegment 0 0.33333333333333337 1 0.3333333333333332";

fn properties(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    let text = output_of(&[&["node", "--format", "geojson"], arguments].concat(), input);
    let collection: Value = serde_json::from_str(&text).unwrap();
    collection["features"]
        .as_array()
        .unwrap()
        .iter()
        .map(|edge| edge["properties"].clone())
        .collect()
}

fn lines(features: &[(Value, Value)]) -> String {
    let feature = |(properties, line): &(Value, Value)| {
        json!({"type": "Feature", "properties": properties, "geometry": {"type": "LineString", "coordinates": line}}).to_string()
    };
    features.iter().map(feature).collect()
}

#[test]
fn every_format_reads_back_noded_and_a_second_run_changes_nothing() {
    let folder = Folder::new();
    for grid in [&[][..], &["--grid", "0.01"]] {
        let edges = |file: &str, input: &str| {
            output_of(&[&["node", file, "--format", "wkt"], grid].concat(), input)
        };
        let expected = edges("-", ALMOST_CONCURRENT);
        assert!(expected.lines().count() >= 6);
        for name in ["a.csv", "a.geojson", "a.wkt", "a.gpkg", "a.dxf", "a.scene"] {
            let path = folder.path(name);
            output_of(&[&["node", "-", "-o", &path], grid].concat(), ALMOST_CONCURRENT);
            assert_eq!(findings(&["--rules", "noded"], fs::read(&path).unwrap()), "", "{name}");
            assert_eq!(edges(&path, ""), expected, "{name}");
        }
    }
}

#[test]
fn a_shared_edge_loses_no_attribute_unless_that_is_asked() {
    let roads = lines(&[
        (json!({"name": "A", "lanes": 2, "lit": true}), json!([[0, 0], [2, 0]])),
        (json!({"name": "B", "lanes": 2, "width": 0.5}), json!([[1, 0], [3, 0]])),
    ]);
    let edges = properties(&["-", "--id", "name"], &roads);
    assert_eq!(
        edges[0],
        json!({"sources": "A", "name": "A", "lanes": 2, "lit": true, "width": null})
    );
    assert_eq!(
        edges[1],
        json!({"sources": "A B", "name": r#"["A","B"]"#, "lanes": 2, "lit": "[true,null]", "width": "[null,0.5]"})
    );
    assert_eq!(properties(&["-", "--shared", "first"], &roads)[1]["name"], "A");
    assert!(run(&["node", "-", "--shared", "first"], &roads).2.contains("those of the first: 1"));
}

#[test]
fn attributes_stay_text_and_keep_their_types() {
    let attributes =
        json!({"=a": "=1+1", "b\");--": "x\nsegment 0 0 1 1", "FID": -3, "order": 0.1});
    let (road, folder) = (lines(&[(attributes, json!([[0, 0], [2, 0]]))]), Folder::new());
    let (_, csv, notes) = run(&["node", "-"], &road);
    let rows: Vec<_> = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(csv.as_bytes())
        .into_records()
        .flatten()
        .collect();
    assert_eq!(
        rows[0],
        vec!["sources", "wkt", "\"=a\"", "source_FID", r#""b\")\u003b--""#, "order"]
    );
    assert_eq!(
        rows[1],
        vec!["0", "LINESTRING (0 0, 2 0)", "\"=1+1\"", "-3", "x\nsegment 0 0 1 1", "0.1"]
    );
    assert!(notes.contains("\"FID\" is written as \"source_FID\""));
    assert_eq!(output_of(&["node", "-", "--format", "scene"], &road).lines().count(), 1);
    output_of(&["node", "-", "-o", &folder.path("a.gpkg")], &road);
    assert_eq!(
        properties(&[&folder.path("a.gpkg")], "")[0],
        json!({"sources": "0", "source_fid": 1, "source_sources": "0", "=a": "=1+1", "source_source_FID": -3, "b\");--": "x\nsegment 0 0 1 1", "order": 0.1})
    );
}

#[test]
fn tables_and_drawings_pass_on_their_fields() {
    assert_eq!(
        properties(&["-"], "a,x1,y1,x2,y2,a,\n007,0,0,1,1,b,"),
        [json!({"sources": "0", "a": "007", "a_2": "b"})]
    );
    let dxf = drawing(
        "0 BLOCK 2 B 0 LINE 5 3F 10 0 20 0 11 1 21 1 0 ENDBLK",
        "0 INSERT 5 2A 8 WALL 2 B 10 0 20 0",
    );
    assert_eq!(
        properties(&["-"], dxf),
        [json!({"sources": "0", "handle": "2A/3F", "layer": "WALL"})]
    );
    let folder = Folder::new();
    gis::shapefile().into_iter().for_each(|(name, bytes)| drop(folder.file(name, bytes)));
    assert_eq!(properties(&[&folder.path("a.SHP")], "")[0], json!({"sources": "0", "NAME": "Дон"}));
}

#[test]
fn drift_and_collapsed_edges_are_reported() {
    let (status, _, notes) = run(
        &["node", "-", "--grid", "1", "--id", "name"],
        "name,x1,y1,x2,y2\nlong,0,0,5,0.25\nshort,9,9,9.125,9\n",
    );
    assert_eq!(status, 0);
    assert_eq!(
        notes,
        "<stdin>: note: an edge of feature short collapsed to the point 9 9\n<stdin>: note: the largest drift is 0.25\n"
    );
}

#[test]
fn a_point_is_not_called_an_edge() {
    let features = "POINT (1 2)\nMULTIPOINT (3 4, 5 6)
        GEOMETRYCOLLECTION (POINT (9 9), LINESTRING (9 9, 9.125 9))";
    assert_eq!(
        run(&["node", "-", "--grid", "1"], features).2,
        "<stdin>: note: an edge of feature 2 collapsed to the point 9 9\n\
         <stdin>: note: a point gives no edge; the features with points are 0 1 2\n\
         <stdin>: note: the largest drift is 0.125\n"
    );
}

#[test]
fn what_cannot_be_noded_is_refused_and_leaves_no_file() {
    let folder = Folder::new();
    let refused = |flags: &[&str], input: &str| {
        refusal(&[&["node", "-", "-o", &folder.path("a.csv")], flags].concat(), input)
    };
    assert!(refused(&[], "segment 0 0 1 1\ncircle 0 0 1").contains("feature 1 has an arc"));
    assert!(refused(&[], "ray 0 0 1 1").contains("feature 0 is unbounded"));
    assert!(refused(&["--grid", "1e-12"], "segment 0 0 1e9 1").contains("too fine"));
    assert!(refused(&[], "v 0 0 0").contains("mesh"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
    assert_eq!(
        properties(&["-", "--flatten", "0.01"], "segment -2 0.3 2 0.3\ncircle 0 0 1")
            .iter()
            .filter(|edge| edge["sources"] == "0")
            .count(),
        3
    );
}

const STREETS: &str = "wkt,name,layer,from\n\"LINESTRING (0 0, 4 0, 8 0)\",road,,x\n\
    \"LINESTRING (8 0, 6 0)\",back,0,x\n\"LINESTRING (2 -1, 2 1, 4 0)\",bridge,1,x\n";

#[test]
fn a_graph_names_nodes_and_directions_and_a_bridge_makes_no_junction() {
    let folder = Folder::new();
    let nodes = folder.path("nodes.csv");
    let flags = ["node", "-", "--level", "LAYER", "--id", "name", "--shared", "first"];
    assert_eq!(
        output_of(&[&flags[..], &["--nodes", &nodes]].concat(), STREETS),
        "sources,from,to,reversed,wkt,name,layer,source_from\n\
         road,0,1,,\"LINESTRING (0 0, 4 0)\",road,,x\n\
         road,1,2,,\"LINESTRING (4 0, 6 0)\",road,,x\n\
         road back,2,3,back,\"LINESTRING (6 0, 8 0)\",road,,x\n\
         bridge,4,1,,\"LINESTRING (2 -1, 2 1, 4 0)\",bridge,1,x\n"
    );
    assert_eq!(
        fs::read_to_string(nodes).unwrap(),
        "node,degree,x,y\n0,1,0,0\n1,3,4,0\n2,2,6,0\n3,1,8,0\n4,1,2,-1\n"
    );
    assert_eq!(properties(&["-", "--graph"], STREETS).len(), 6);
    assert!(refusal(&["node", "-", "--level", "z"], STREETS).contains("there is no field \"z\""));
}

#[test]
fn a_graph_in_a_geopackage_has_a_layer_of_nodes() {
    let folder = Folder::new();
    let path = folder.path("graph.gpkg");
    output_of(&["node", "-", "--graph", "-o", &path], STREETS);
    let database = rusqlite::Connection::open(&path).unwrap();
    let text = |query: &str| database.query_row(query, [], |row| row.get::<_, String>(0)).unwrap();
    let columns =
        |table| text(&format!("SELECT group_concat(name) FROM pragma_table_info('{table}')"));
    assert_eq!(columns("nodes"), "fid,geom,node,degree");
    assert_eq!(columns("edges"), "fid,geom,sources,from,to,reversed,name,layer,source_from");
    let counted = "SELECT group_concat((SELECT sum((\"from\" = node) + (\"to\" = node)) FROM edges)) FROM nodes";
    assert_eq!(text(counted), "1,4,3,2,1,1");
    assert_eq!(text("SELECT group_concat(degree) FROM nodes"), "1,4,3,2,1,1");
}
