use crate::{Folder, info, refusal, rows, run, utf16};

const CROSSING: &str = "cross,0.75,0.75,,,0 1\n";

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let clean = "x1,y1,x2,y2\n0,0,1.5,1.5\n0,1.5,1.5,0\n";
    for text in [
        clean.into(),
        clean.replace(',', "\t").replace('\n', "\r"),
        clean.replace(',', ";").replace('.', ","),
        clean.replace(',', " , ").to_uppercase(),
        clean.replace("1.5", "\"1,5\""),
        format!("\u{feff}Survey, 2020\n\n{}", clean.replace('\n', "\r\n,,,\r\n")),
        "id;WKT\n1;LINESTRING (0 0, 1.5 1.5)\n2;\"linestring(0 1.5,1.5 0)\"".into(),
        "geometry\nLINESTRING (0 0, 1.5 1.5)\n\"LINESTRING (0 1.5, 1.5 0)\"".into(),
    ] {
        assert_eq!(rows(&text), CROSSING, "{text}");
    }
    assert_eq!(rows(utf16(clean)), CROSSING);
}

#[test]
fn a_row_with_no_geometry_keeps_its_number() {
    let table = "id,geom\n1,\n2,POINT(1 2)\n3,0101000000000000000000F03F0000000000000040\n";
    assert_eq!(rows(table), "end,1,2,,,1 2\n");
    assert_eq!(info(&["-"], table)["kinds"], serde_json::json!({"null": 1, "Point": 2}));
}

#[test]
fn a_geometry_that_is_nan_is_skipped_and_named() {
    for name in ["geometry", "shape"] {
        let table = format!("id,{name}\n1,nan\n2,POINT(1 2)\n3,NaN\n4,POINT(1 2)\n");
        let (status, output, notes) = run(&["intersect", "-"], table);
        assert!(status == 0 && output.ends_with("\nend,1,2,,,1 3\n"), "{output}");
        assert!(notes.contains("(first at feature 0: it is NaN): 2"), "{notes}");
    }
}

#[test]
fn an_ambiguous_table_is_refused_with_the_cause() {
    let folder = Folder::new();
    for (text, message) in [
        ("x1,y1,x2,y2\n0,0,\"1,234\",1", "2:1: column \"x2\": the comma in \"1,234\" may mark"),
        (
            "x1;y1;x2;y2\n0,5;0;1;1\r\n\r\n1.234;0;1;1",
            "4:1: column \"x1\": \"1.234\" has another decimal",
        ),
        ("x1;y1;x2;y2\n1.234,5;0;1;1", "no mark between thousands"),
        ("x1,y1,x2,y2\n0,5,0,1,1", "2:1: this row has 5 cells, but the header has 4"),
        ("id,wkt\n1,POINT(1 2) x", "2:1: column \"wkt\": expected the end of the geometry"),
        ("0,0,1,1", "1:1: there is no header"),
    ] {
        let error = refusal(&["info", &folder.file("table.CSV", text)], "");
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_header_may_start_with_a_hash_or_follow_a_misleading_title() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lines.csv");
    for header in ["# x1,y1,x2,y2", "Survey,,,geometry\nx1,y1,x2,y2"] {
        std::fs::write(&path, format!("{header}\n0,0,2,2\n0,2,2,0\n")).unwrap();
        assert!(
            crate::output_of(&["intersect", path.to_str().unwrap()], "")
                .ends_with("cross,1,1,,,0 1\n")
        );
    }
}

#[test]
fn a_last_row_of_totals_is_left_out_with_a_note() {
    let segments = "id,x1,y1,x2,y2\na,0,0,1.5,1.5\nb,0,1.5,1.5,0\n";
    let geometries = "id;wkt\na;LINESTRING(0 0,1.5 1.5)\nb;LINESTRING(0 1.5,1.5 0)\n";
    for (table, totals) in [
        (segments, "Total,0,1.5,3,1.5\n"),
        (segments, "\n GRAND TOTAL: ,0,1.5,3,1.5\n,,,,\n"),
        (geometries, "Sum;\n"),
    ] {
        let (_, output, notes) = run(&["intersect", "-"], format!("{table}{totals}"));
        assert_eq!(output.split_once('\n').unwrap().1, CROSSING);
        assert_eq!(notes, "<stdin>: note: rows labelled as totals, left out: 1\n");
    }
    let folder = Folder::new();
    let points = folder.file("points.csv", "id,x,y\na,0.75,0.75\nTotal,0.75,0.75\n");
    let (status, _, notes) = run(&["audit", "-", "--against", &points], segments);
    assert!(status == 0 && notes.contains("totals, left out: 1"), "{notes}");
}

#[test]
fn a_feature_may_be_called_total() {
    let found = info(&["-"], "id,x1,y1,x2,y2\nTotal,0,0,1,1\nShell,0,1,1,0\n");
    assert_eq!(found["features"], 2);
    assert_eq!(found["notes"]["rows labelled as totals, read as data since more rows follow"], 1);
    assert_eq!(info(&["-"], "id,wkt\nTotal,POINT(1 2)\n")["features"], 1);
}

#[test]
fn the_geometry_is_in_the_columns_that_hold_it_whatever_they_are_called() {
    let [a, b] = ["\"LINESTRING (0 0, 1.5 1.5)\"", "\"LINESTRING (0 1.5, 1.5 0)\""];
    for text in [
        format!("id,st_astext\n1,{a}\n2,{b}\n"),
        format!("Roads\n\nshape;name\n{a};Point (north)\n{b};x\n"),
        format!("geometry,outline\nLine,{a}\nLine,{b}\n"),
        format!("\"\",\"g\"\n\"1\",{a}\n\"2\",{b}\n\"3\",NA\n"),
        "geometry,x1,y1,x2,y2\nLine,0,0,1.5,1.5\nLine,0,1.5,1.5,0\nNA,NA,NA,NA,NA\n".into(),
    ] {
        assert_eq!(rows(&text), CROSSING, "{text}");
    }
    let folder = Folder::new();
    let refused = |text: String| refusal(&["info", &folder.file("a.csv", text)], "");
    assert!(refused(format!("old,new\n{a},{b}\n")).contains("both \"old\" and \"new\" hold"));
    assert!(refused(format!("1,{a}\n2,{b}\n")).contains("there is no header"));
    let found = info(&["-"], "x1,y1,x2,y2\n0,NA,1,1\n");
    assert_eq!(found["skipped"], serde_json::json!({"faulty geometry": 1}));
}
