//! Small files that stand for far too much are refused, with the place and the limit.

use crate::dxf::drawing;
use crate::gis::{flatgeobuf, geopackage, shapefile, zipped};
use crate::{Folder, info, refusal, run};
use serde_json::json;

/// `message` is what follows the file's name, with `…` for anything.
#[track_caller]
fn assert_file_is_refused(command: &str, path: &str, message: &str) {
    let error = refusal(&[command, path], "");
    let (start, end) = message.split_once('…').unwrap_or((message, ""));
    let rest = error.strip_prefix(&format!("{path}{start}"));
    assert!(rest.is_some_and(|rest| rest.contains(end)), "{error}");
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, message: &str) {
    assert_file_is_refused("info", &Folder::new().file(name, bytes), message);
}

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn patched(mut bytes: Vec<u8>, offset: usize, patch: &[u8]) -> Vec<u8> {
    bytes[offset..][..patch.len()].copy_from_slice(patch);
    bytes
}

/// `depth` blocks, each of which holds the one before it `copies` times.
fn nested_blocks(innermost: &str, depth: usize, copies: usize) -> String {
    let insert = |i: usize| format!("0 INSERT 2 B{i} 10 0 20 0 ");
    let block = |i: usize| format!("0 BLOCK 2 B{} {} 0 ENDBLK ", i + 1, insert(i).repeat(copies));
    let blocks = format!("0 BLOCK 2 B0 {innermost} 0 ENDBLK {}", each(depth - 1, block));
    drawing(&blocks, &insert(depth - 1))
}

/// The same for the element `g0`.
fn nested_uses(innermost: &str, depth: usize, copies: usize) -> String {
    let link = |i: usize| format!("<use href='#g{i}'/>");
    let groups = each(depth, |i| format!("<g id='g{}'>{}</g>", i + 1, link(i).repeat(copies)));
    format!("<svg><defs><g id='g0'>{innermost}</g>{groups}</defs>\n{}</svg>", link(depth))
}

/// A feature whose geometry holds the one inside it `copies` times, at each of `depth` levels.
fn nested_flatgeobuf(depth: usize, copies: usize) -> Vec<u8> {
    use flatgeobuf::{
        Feature, FeatureArgs, Geometry, GeometryArgs, GeometryType, Header, HeaderArgs,
    };
    let mut builder = flatbuffers::FlatBufferBuilder::new();
    let header = Header::create(&mut builder, &HeaderArgs::default());
    builder.finish_size_prefixed(header, None);
    let start = [b"fgb\x03fgb\0", builder.finished_data()].concat();
    builder.reset();
    let (xy, type_) = (Some(builder.create_vector(&[1.0, 2.0])), GeometryType::Point);
    let mut geometry =
        Geometry::create(&mut builder, &GeometryArgs { xy, type_, ..Default::default() });
    for _ in 0..depth {
        let parts = Some(builder.create_vector(&vec![geometry; copies]));
        let type_ = GeometryType::GeometryCollection;
        geometry =
            Geometry::create(&mut builder, &GeometryArgs { parts, type_, ..Default::default() });
    }
    let feature = FeatureArgs { geometry: Some(geometry), ..Default::default() };
    let feature = Feature::create(&mut builder, &feature);
    builder.finish_size_prefixed(feature, None);
    [&start, builder.finished_data()].concat()
}

#[test]
fn nesting_is_read_up_to_its_limit_and_refused_beyond() {
    type Nest = fn(usize) -> Vec<u8>;
    let json: Nest = |depth| {
        let [open, close] = ["[", "]"].map(|mark| mark.repeat(depth - 1));
        format!(r#"{{"type":"Point","coordinates":[1,2],"crs":{open}{close}}}"#).into()
    };
    let wkt: Nest = |depth| {
        let [open, close] = ["GEOMETRYCOLLECTION(", ")"].map(|mark| mark.repeat(depth - 1));
        format!("{open}POINT(1 2){close}").into()
    };
    let wkb: Nest = |depth| {
        [[1, 7, 0, 0, 0, 1, 0, 0, 0].repeat(depth - 1), vec![1, 2, 0, 0, 0, 0, 0, 0, 0]].concat()
    };
    let xml: Nest = |depth| {
        let [open, close] = ["<g>", "</g>"].map(|mark| mark.repeat(depth - 2));
        format!("<svg>{open}<circle r='1'/>{close}</svg>").into()
    };
    let uses: Nest = |depth| nested_uses("<circle r='1'/>", depth, 1).into();
    let blocks: Nest = |depth| nested_blocks("0 CIRCLE 10 0 20 0 40 1", depth, 1).into();
    let scene: Nest =
        |depth| format!("{}circle 0 0 1\n", "transform 2 0 0 1 0 0 ".repeat(depth)).into();
    for (name, nest, most, message) in [
        ("a.json", json, 127, ":1:…JSON may nest at most 127 deep"),
        ("a.wkt", wkt, 64, ":1:1217: geometries may nest at most 64 deep"),
        ("a.wkb", wkb, 64, ": byte 576: geometries may nest at most 64 deep"),
        (
            "a.fgb",
            |depth| nested_flatgeobuf(depth, 1),
            62,
            ": byte …this feature nests over 64 deep",
        ),
        ("a.svg", xml, 64, ":1:195: …elements may nest at most 64 deep"),
        ("a.svg", uses, 30, ":1:…elements may nest at most 64 deep"),
        ("a.dxf", blocks, 64, ":…INSERT: blocks may nest at most 64 deep"),
        ("a.scene", scene, 64, ":1:1409: a curve may have at most 64 transforms"),
    ] {
        assert_eq!(info(&[&Folder::new().file(name, nest(most))], "")["features"], 1, "{name}");
        assert_refused(name, nest(most + 1), message);
        assert_refused(name, nest(5000), message);
    }
}

#[test]
fn what_refers_to_itself_is_refused() {
    let ring = "0 BLOCK 2 A 0 INSERT 2 B 0 ENDBLK 0 BLOCK 2 B 0 INSERT 2 a 0 ENDBLK";
    assert_refused(
        "a.dxf",
        drawing(ring, "0 INSERT 2 A"),
        ":20:1: INSERT: block \"a\" holds itself",
    );
    assert_refused(
        "a.svg",
        "<svg><g id='g'><use href='#g'/></g></svg>",
        ":1:16: use: a use refers to itself",
    );
    assert_refused(
        "a.svg",
        "<svg><use id='u' href='#u'/></svg>",
        ":1:6: use: a use refers to itself",
    );
    assert_refused(
        "a.svg",
        "<!DOCTYPE svg [<!ENTITY a '&a;'>]><svg>&a;</svg>",
        ":1:…entity reference loop",
    );
}

const TOO_MANY_BLOCKS: &str =
    ":…INSERT: blocks may expand to at most 5000000 entities and vertices";

#[test]
fn blocks_may_not_expand_without_bound() {
    let line = "0 LINE 10 0 20 0 11 1 21 1";
    let spline = "0 SPLINE 11 0 21 0 11 1 21 9 11 2 21 0";
    let long_number = format!("{line}.{}", "0".repeat(100_000));
    let many_groups = format!("{line} {}", "1000 a ".repeat(20_000));
    // The last three are few enough to pass, if they were plain lines.
    for (innermost, depth) in
        [(line, 60), ("", 60), (spline, 22), (&long_number, 17), (&many_groups, 17)]
    {
        assert_refused("a.dxf", nested_blocks(innermost, depth, 2), TOO_MANY_BLOCKS);
    }
    for (innermost, count) in [(line, "30000"), ("", "30000"), (line, "1e300")] {
        let array = format!("0 INSERT 2 B 10 0 20 0 70 {count} 71 {count} 44 1 45 1");
        let block = format!("0 BLOCK 2 B {innermost} 0 ENDBLK");
        assert_refused("a.dxf", drawing(&block, &array), TOO_MANY_BLOCKS);
    }
}

#[test]
fn a_reference_that_is_not_finite_is_a_finding_and_is_not_expanded() {
    let array = "0 INSERT 2 B 10 0 20 0 70 1e9 71 1e9 44 1 45 1 39 nan";
    let (status, output, _) = run(&["check", "-"], drawing("0 BLOCK 2 B 0 ENDBLK", array));
    assert!(status == 1 && output.contains("NaN"), "{output}");
}

#[test]
fn use_may_not_expand_without_bound() {
    let long_style = format!("<circle r='1' style='{}'/>", "a:b;".repeat(25_000));
    let titles = "<desc/>".repeat(30_000);
    let curves = "<path d='M0 0Q1 9 2 0T4 0T6 0'/>";
    for (innermost, depth) in
        [("<circle r='1'/>", 28), ("", 28), (curves, 20), (&long_style, 16), (&titles, 16)]
    {
        let message = ":2:1: use: use may expand to at most 5000000 elements and vertices";
        assert_refused("a.svg", nested_uses(innermost, depth, 2), message);
    }
}

#[test]
fn what_each_copy_carries_is_limited() {
    let (name, too_long) = ("a".repeat(5000), ":…may have at most 4096 bytes");
    let block = "0 BLOCK 2 B 0 CIRCLE 10 0 20 0 40 1 0 ENDBLK";
    assert_refused("a.dxf", drawing(block, &format!("0 INSERT 2 B 8 {name} 10 0 20 0")), too_long);
    let handle = drawing(block, &format!("0 INSERT 2 B 5 {name} 10 0 20 0"));
    assert!(refusal(&["info", "-", "--id", "handle"], handle).ends_with("at most 4096 bytes"));
    assert_refused(
        "a.svg",
        format!("<svg><g id='g'/><use id='{name}' href='#g'/></svg>"),
        too_long,
    );
    let transforms = format!("<svg><g transform='{}'/></svg>", "rotate(1)".repeat(10_000));
    assert_refused("a.svg", transforms, ":1:6: g: a shape may be under at most 256 transforms");
}

#[test]
fn a_spline_may_not_ask_for_endless_work() {
    let spline = |groups: &str| drawing("", &format!("0 SPLINE {groups} 10 0 20 0 10 1 20 1"));
    for (groups, cause) in [
        ("71 2000000000", "a spline's degree must be from 1 to 25"),
        ("71 1 72 2000000000 40 0", "2 control points and 1 knots"),
    ] {
        assert!(crate::notes(&["-"], spline(groups)).contains(cause), "{groups}");
    }
    let huge = "<svg><path d='M-1e308 0Q0 1e308 1e308 0'/></svg>";
    assert_refused("a.svg", huge, ":1:6: path: this curve's size is beyond the range");
    let error = refusal(
        &["info", "-", "--spline-tolerance", "1e-300"],
        "<svg><path d='M0 0Q1 1 2 0'/></svg>",
    );
    assert!(error.ends_with("give a larger --spline-tolerance"), "{error}");
}

#[test]
fn xml_may_not_expand_without_bound() {
    let drawing =
        |entities: &str, body: &str| format!("<!DOCTYPE svg [{entities}]>\n<svg>{body}</svg>");
    let honest = drawing("<!ENTITY r '2'><!ENTITY c '<circle r=\"&r;\"/>'>", &"&c;".repeat(100));
    assert_eq!(info(&["-"], honest)["features"], 100);

    let tenfold = each(9, |i| format!("<!ENTITY e{} '{}'>", i + 1, format!("&e{i};").repeat(10)));
    let long = format!("<!ENTITY e '{}'>", "<g/>".repeat(10_000));
    let many = each(10_000, |i| format!("<!ENTITY e{i} ''>"));
    for (entities, body) in [
        (format!("<!ENTITY e0 'ha'>{tenfold}"), "&e9;".into()),
        (long.clone(), "&e;".repeat(10_000)),
        (format!("<!-- <!ENTITY e ''> -->{long}<!ENTITY e ''>"), "&e;".repeat(10_000)),
        (many, "&e9999;".repeat(30_000)),
    ] {
        assert_refused(
            "a.svg",
            drawing(&entities, &body),
            ":…entities may expand to at most 16 MiB",
        );
    }
    let attributes = format!("<g {}/>", each(30_000, |i| format!("a{i}='>' ")));
    assert_refused(
        "a.svg",
        drawing("", &attributes),
        ":2:7: an element may have at most 1000 attributes",
    );
    let prefixes = each(30_000, |i| format!("<g xmlns:p{i}='u'>"));
    assert_refused("a.svg", drawing("", &prefixes), ":2:…at most 256 prefixes");
}

#[test]
fn a_count_is_believed_only_if_the_file_is_long_enough() {
    let (most, too_many) =
        ([0xFF, 0xFF, 0xFF, 0x7F], "…the count 2147483647 is more than there is data for");
    assert_refused("a.stl", patched(vec![0; 134], 80, &most), &format!(": byte 80: {too_many}"));
    for kind in [2, 3, 7] {
        assert_refused(
            "a.wkb",
            [&[1, kind, 0, 0, 0][..], &most].concat(),
            &format!(": byte 5: {too_many}"),
        );
    }
    let [(_, shapes), (_, table), ..] = shapefile();
    for (offset, message) in
        [(24, ": byte 24: cut short: the header promises"), (104, ": byte 108: cut short")]
    {
        assert_refused("a.shp", patched(shapes.clone(), offset, &most), message);
    }
    for offset in [144, 148] {
        let notes = crate::notes(&["-"], patched(shapes.clone(), offset, &most));
        assert!(notes.contains(too_many.trim_start_matches('…')), "{notes}");
    }
    for (name, bytes, message) in [
        ("a.dbf", patched(table.clone(), 4, &most), "byte 4: the table has 2147483647 rows"),
        ("a.dbf", patched(table, 8, &most), "byte 32: cut short"),
    ] {
        let folder = Folder::new();
        let companion = folder.file(name, bytes);
        let error = refusal(&["info", &folder.file("a.shp", &shapes)], "");
        assert!(error.starts_with(&format!("{companion}: {message}")), "{error}");
    }
    assert_refused(
        "a.fgb",
        patched(flatgeobuf().unwrap(), 8, &most),
        &format!(": byte 8: {too_many}"),
    );
    let features = flatgeobuf().unwrap();
    let count = features.windows(8).position(|bytes| bytes == 2u64.to_le_bytes()).unwrap();
    assert_refused(
        "a.fgb",
        patched(features, count, &most),
        ": byte …the header counts 2147483647 features",
    );
    let pages = patched(std::fs::read(geopackage(&Folder::new(), "")).unwrap(), 28, &most);
    assert_refused("a.gpkg", pages, ": byte 28: cut short: the header promises");
    let folder = Folder::new();
    let path =
        geopackage(&folder, "UPDATE points SET geom = x'47500001000000000102000000FFFFFF7F'");
    assert!(crate::notes(&[&path], "").contains(too_many.trim_start_matches('…')));
    assert_refused("a.txt", "1e18 0 0 0\n0 0 1 1\n", ":1:1: the file has fewer shapes");
}

#[test]
fn shared_bytes_may_not_stand_for_endless_data() {
    assert_refused("a.fgb", nested_flatgeobuf(60, 2), ": byte …stands for over 16 times its size");

    let folder = Folder::new();
    let default = format!(
        "CREATE TABLE t (id); INSERT INTO gpkg_geometry_columns VALUES ('t', 'g', 'POINT', -1, 0, 0);
        WITH RECURSIVE r(n) AS (VALUES (1) UNION SELECT n + 1 FROM r LIMIT 5000) INSERT INTO t SELECT n FROM r;
        ALTER TABLE t ADD g DEFAULT x'4750000100000000010200000000040000{}'",
        "00".repeat(16 << 10)
    );
    let message = ": table \"t\": row …the rows stand for over 16 times the file's size";
    assert_file_is_refused("info", &geopackage(&folder, &default), message);

    let [(_, shapes), ..] = shapefile();
    let header = patched(vec![0; 100], 24, &450u32.to_be_bytes());
    folder.file("a.shx", [header, [0, 0, 0, 50, 0, 0, 0, 40].repeat(100)].concat());
    let message = ": byte 100: the index lists more records than the file holds";
    assert_file_is_refused("info", &folder.file("a.shp", shapes), message);
}

#[test]
fn a_geopackage_computes_nothing() {
    let folder = Folder::new();
    let column = "ALTER TABLE points ADD huge AS (printf('%.*c', 900000000, 'x'));";
    let path = geopackage(&folder, column);
    assert_eq!(info(&[&path], "")["skipped"], json!({"computed column": 1}));
    let folder = Folder::new();
    let path = geopackage(
        &folder,
        &format!(
            "{column} UPDATE gpkg_geometry_columns SET column_name = 'huge' WHERE table_name = 'points'"
        ),
    );
    assert_file_is_refused("info", &path, ": table \"points\": there is no stored column \"huge\"");
}

#[test]
fn a_zip_may_not_unpack_without_bound() {
    let bytes = zipped([("a.shp", vec![0; 100_000])]);
    // The size is judged before anything is unpacked, so the directory need only claim it.
    let size = bytes.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    let claiming = |claim: u32| patched(bytes.clone(), size, &claim.to_le_bytes());
    let message = "/a.shp: an archive of this size may unpack to at most 64 MiB";
    assert_refused("a.zip", claiming((64 << 20) + 1), message);
    assert_refused("a.zip", claiming(100), "/a.shp: …size");
}

#[test]
fn a_line_may_not_be_endless() {
    let folder = Folder::new();
    let path = folder.path("a.scene");
    std::fs::File::create(&path).unwrap().set_len(129 << 20).unwrap();
    assert_file_is_refused("info", &path, ":1:1: a line may have at most 128 MiB");
    let header = format!("wkt{}\n", ",".repeat(1 << 20));
    assert_refused("a.csv", header, ":1:1: there is no header, or it is longer than 1 MiB");
}

#[test]
fn what_is_not_drawn_or_is_flattened_coarsely_is_not_held_against_a_drawing() {
    let folder = Folder::new();
    let vast = nested_uses("<circle r='1'/>", 25, 2).replace("\n<use", "\n<use display='none'");
    assert_eq!(info(&[&folder.file("a.svg", vast)], "")["skipped"]["hidden element"], 1);

    // At the default tolerance these would be millions of segments.
    let wave = format!("<path d='M0 0{}'/>", "c0 9 1 9 1 0".repeat(8));
    let spline =
        format!("0 SPLINE {}", each(40, |i| format!("11 {} 21 {} ", i % 2 * 30, i / 2 % 2 * 30)));
    for path in [
        folder.file("b.svg", nested_uses(&wave, 4, 10)),
        folder.file("b.dxf", nested_blocks(&spline, 5, 10)),
    ] {
        assert_eq!(info(&[&path, "--spline-tolerance", "99"], "")["features"], 10_000);
    }
}

#[test]
fn a_tolerance_is_held_against_the_size_at_which_splines_are_drawn() {
    let arches = format!("<path d='M0 0q1 1 2 0{}'/>", "t2 0".repeat(999));
    let spline = format!("0 SPLINE {}", each(1000, |i| format!("11 {i} 21 {} ", i % 2)));
    let drawings = |scale: f64| {
        let block = format!("0 BLOCK 2 B {spline} 0 ENDBLK");
        let (fitted, view) = (format!("width='{scale}' height='{scale}'"), "viewBox='0 0 1 1'");
        let svg = [
            format!("<g transform='scale({scale})'>{arches}</g>"),
            format!("<svg {fitted} {view}>{arches}</svg>"),
            format!("<symbol id='s' {view}>{arches}</symbol><use href='#s' {fitted}/>"),
            format!("<svg {fitted}><symbol id='s' {view}>{arches}</symbol><use href='#s'/></svg>"),
            format!("<svg {fitted}><svg width='100%' height='100%' {view}>{arches}</svg></svg>"),
            format!(
                "<defs><g id='g' transform='scale({scale})'>{arches}</g></defs><use href='#g'/>"
            ),
        ];
        let dxf = drawing(&block, &format!("0 INSERT 2 B 10 0 20 0 41 {scale} 42 -{scale}"));
        svg.map(|body| format!("<svg>{body}</svg>")).into_iter().chain([dxf])
    };
    let arguments = ["info", "-", "--spline-tolerance", "1e-14"];
    for text in drawings(2.0) {
        let error = refusal(&arguments, text);
        assert!(error.ends_with("too many segments: give a larger --spline-tolerance"), "{error}");
    }
    for text in drawings(1e-13) {
        assert_eq!(info(&arguments[1..], text)["features"], 1);
    }
}

#[test]
fn copies_may_not_repeat_long_labels_without_bound() {
    let (folder, long) = (Folder::new(), "a".repeat(100_000));
    let svg = folder.file("a.svg", nested_uses(&format!("<line x2='1' id='{long}'/>"), 11, 2));
    let line = format!("0 LINE 5 {long} 10 0 20 0 11 1 21 1");
    for (path, field) in
        [(svg, "id"), (folder.file("a.dxf", nested_blocks(&line, 12, 2)), "handle")]
    {
        assert!(refusal(&["info", &path, "--id", field], "").contains("labels may take at most"));
        assert_eq!(info(&[&path], "")["features"], 2048);
    }
}

#[test]
fn a_flattening_that_is_too_fine_is_refused_before_any_row() {
    let folder = crate::Folder::new();
    let path = folder.file("a.scene", "segment 7 7 9 9\narc 0 0 1 1 2 0\ncircle 1 0 3\n");
    let alone = ["heal --tolerance 0.1", "node", "triangulate", "offset --distance 1", "repair"];
    let both = ["overlay", "join", "clip", "split"].map(|command| vec![command, &path]);
    let alone = alone.into_iter().chain(["dissolve", "polygonize"]);
    for mut arguments in alone.map(|command| command.split(' ').collect()).chain(both) {
        arguments.extend([&path, "--flatten", "1e-300", "--format", "wkt"]);
        let message = refusal(&arguments, "");
        let is_clear = message.starts_with(&path) && message.ends_with("a larger distance");
        assert!(is_clear, "{arguments:?}: {message}");
    }
}
