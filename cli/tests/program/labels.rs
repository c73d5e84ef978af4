//! Whatever a file calls its features, fields and layers stays text in every output.

use crate::{Folder, info, output_of, refusal, run};
use serde_json::{Value, json};
use std::fs;

const LABELS: [&str; 11] = [
    "=1+1",
    "\0=1+1",
    "\u{1} \u{7f}+A1",
    " @SUM(1)",
    "-2+3",
    "</script><script>alert(1)</script><!--",
    "'); DROP TABLE edges;--",
    "é, \"b\" \\U+0041 ^J &amp;",
    "x\nsegment 0 0 9 9\r0\nEOF",
    "\u{1b}[2J\u{7}\u{9b}0m\u{7f}",
    "a\0b\u{202e}c\u{2028}\u{ffff}",
];

/// One line, which has `label` as its name, and as the name of another field.
fn road(label: &str) -> String {
    let geometry = json!({"type": "LineString", "coordinates": [[0, 0], [2, 1]]});
    json!({"type": "Feature", "properties": {"name": label, label: 1}, "geometry": geometry})
        .to_string()
}

fn noded(label: &str, flags: &[&str]) -> String {
    output_of(&[&["node", "-", "--id", "name"], flags].concat(), road(label))
}

fn unquoted(text: &str) -> String {
    serde_json::from_str(text).unwrap()
}

fn is_formula(cell: &str) -> bool {
    cell.chars().find(char::is_ascii_graphic).is_some_and(|first| "=+-@".contains(first))
}

fn assert_printable(text: &str, lines: usize) {
    let is_risky = |c: char| c.is_control() || "\u{202e}\u{2028}\u{ffff}".contains(c);
    assert!(!text.split('\n').any(|line| line.contains(is_risky)), "{text:?}");
    assert_eq!(text.lines().count(), lines, "{text:?}");
}

#[test]
fn no_cell_of_a_csv_is_a_formula() {
    for label in LABELS {
        let text = noded(label, &[]);
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let rows: Vec<_> = reader.into_records().map(Result::unwrap).collect();
        assert!(!rows.iter().flatten().any(is_formula), "{text}");
        assert_eq!((rows.len(), unquoted(&rows[1][0])), (2, label.into()));
        let name = &rows[1][rows[0].iter().position(|column| column == "name").unwrap()];
        assert_eq!(
            if label.split(';').any(is_formula) { unquoted(name) } else { name.into() },
            label
        );
    }
}

#[test]
fn no_cell_is_a_formula_where_a_csv_is_split_at_semicolons_or_tabs() {
    for label in ["x;=1+1;", "x\t=1+1\t", "x; \"@A1\";", "x\n-1+1\n", "=1;+2;", "x;\0=1+1;"] {
        let text = noded(label, &[]);
        let cells = |delimiter: u8| {
            let mut builder = csv::ReaderBuilder::new();
            let reader = builder.has_headers(false).flexible(true).delimiter(delimiter);
            let rows = reader.from_reader(text.as_bytes()).into_records().map(Result::unwrap);
            rows.flat_map(|row| row.iter().map(String::from).collect::<Vec<_>>())
                .collect::<Vec<_>>()
        };
        assert!(!b";\t".map(cells).iter().flatten().any(|cell| is_formula(cell)), "{text}");
        let is_label = |cell: &&String| cell.starts_with('"') && unquoted(cell) == label;
        // In the list of sources and as a value, and perhaps as a column's name.
        assert!(cells(b',').iter().filter(is_label).count() >= 2, "{text}");
    }
    assert!(noded("a; b", &[]).contains(",a; b"));
}

#[test]
fn json_and_geojson_give_them_back() {
    for label in LABELS {
        let read = |format| serde_json::from_str::<Value>(&noded(label, &["--format", format]));
        let row = read("json").unwrap()["rows"][0].take();
        assert_eq!((&row["sources"], &row["name"]), (&json!([label]), &json!(label)));
        let properties = read("geojson").unwrap()["features"][0]["properties"].take();
        assert_eq!(unquoted(properties["sources"].as_str().unwrap()), label);
        assert_eq!(properties["name"], label);
    }
}

#[test]
fn a_geopackage_gives_them_back() {
    let folder = Folder::new();
    for label in LABELS {
        noded(label, &["-o", &folder.path("a.gpkg")]);
        let database = rusqlite::Connection::open(folder.path("a.gpkg")).unwrap();
        let cell = |column: &str| {
            let query = format!("SELECT {column} FROM edges");
            database.query_row(&query, [], |row| row.get::<_, String>(0)).unwrap()
        };
        assert_eq!([unquoted(&cell("sources")), cell("name")], [label; 2]);
    }
}

#[test]
fn they_add_no_geometry_to_wkt_a_scene_or_dxf() {
    for label in LABELS {
        assert_eq!(noded(label, &["--format", "wkt"]), "LINESTRING (0 0, 2 1)\n");
        assert_printable(&noded(label, &["--format", "scene"]), 1);
        let dxf = noded(label, &["--format", "dxf"]);
        assert_printable(&dxf, noded("plain", &["--format", "dxf"]).lines().count());
        assert!(dxf.is_ascii() && !dxf.contains('^') && !dxf.contains("\\U+0041"), "{dxf}");
        assert_eq!(info(&["-"], dxf)["bounds"], json!([0.0, 0.0, 2.0, 1.0]));
    }
}

#[test]
fn tables_notes_and_errors_show_controls_as_escapes() {
    let folder = Folder::new();
    for label in LABELS {
        assert_printable(&noded(label, &["--format", "table"]), 4);
        let lines = output_of(&["info", "-"], road("plain")).lines().count();
        assert_printable(&output_of(&["info", "-"], road(label)), lines);
        let notes = run(&["node", "-", "--id", "name", "--grid", "100"], road(label)).2;
        assert_printable(&notes, notes.matches("<stdin>: note: ").count());
        assert_printable(&refusal(&["intersect", "-", "--id", "absent"], road(label)), 1);
        assert_printable(&refusal(&["info", &folder.path(&label.replace('\0', ""))], ""), 1);
        assert_printable(&refusal(&["eval"], label), 1);
    }
}

#[test]
fn a_page_has_them_only_as_data() {
    let folder = Folder::new();
    let page = |label| {
        noded(label, &["--plot", &folder.path("a.html")]);
        fs::read_to_string(folder.path("a.html")).unwrap()
    };
    let tags = page("plain").matches('<').count();
    for label in LABELS {
        let page = page(label);
        assert_eq!(page.matches('<').count(), tags);
        assert_eq!(crate::plot::scene_of(&page)["curves"][0][0], label);
    }
}

#[cfg(unix)]
#[test]
fn a_legend_has_them_only_as_text() {
    let folder = Folder::new();
    let elements = |name: &str| {
        let file = folder.file(&name.replace(['\0', '/'], ""), "segment 0 0 1 1");
        output_of(&["intersect", &file, "--plot", &folder.path("a.svg")], "");
        let svg = fs::read_to_string(folder.path("a.svg")).unwrap();
        roxmltree::Document::parse(&svg).unwrap().descendants().count()
    };
    assert_eq!(LABELS.map(elements), [elements("plain"); LABELS.len()]);
}

#[test]
fn binary_tables_give_them_back() {
    let folder = Folder::new();
    let features: Vec<_> = LABELS.map(road).into();
    for name in ["a.shp", "a.fgb", "a.parquet"] {
        let (status, _, notes) =
            run(&["repair", "-", "-o", &folder.path(name)], features.join("\n"));
        assert_eq!((status, notes.contains("with a NUL")), (0, name != "a.parquet"), "{notes}");
        let data = toleft_io::Reader::new().label_by("name").path(folder.path(name)).unwrap();
        for (feature, label) in data.features().zip(LABELS) {
            let padding: &[_] = if name == "a.shp" { &[' ', '\0'] } else { &[] };
            assert_eq!(feature.label(), Some(label.trim_matches(padding)), "{name}");
        }
        assert_eq!((data.curves().len(), data.fields().count()), (LABELS.len(), LABELS.len() + 3));
        assert_eq!(notes.contains("a space at either end"), name == "a.shp");
    }
}

#[test]
fn svg_has_them_only_as_text() {
    for label in LABELS {
        let svg = noded(label, &["--format", "svg"]);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let elements: Vec<_> = document.descendants().filter(|node| node.is_element()).collect();
        let is_xml = !label.contains(|c: char| c.is_control() && !c.is_ascii_whitespace());
        assert_eq!(elements.len(), 4, "{svg}");
        assert_eq!(elements[3].text().unwrap().contains(&format!("name={label}")), is_xml, "{svg}");
    }
}
