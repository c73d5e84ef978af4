//! From bytes to text: encodings, gzip, and binary files that are not read.

use crate::dxf::drawing;
use crate::gis::shapefile;
use crate::{Folder, info, notes, output_of, refusal, rows, utf16};
use serde_json::json;
use std::io::Write;

/// "Набережная" in Windows-1251.
const EMBANKMENT: &[u8] = b"\xcd\xe0\xe1\xe5\xf0\xe5\xe6\xed\xe0\xff";

/// The text with `name` in place of each `~`.
fn with(text: &str, name: &[u8]) -> Vec<u8> {
    text.split('~').map(str::as_bytes).collect::<Vec<_>>().join(name)
}

fn labels(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let output = output_of(&[&["intersect"], arguments].concat(), input);
    output.trim_end().rsplit(',').next().unwrap().into()
}

const TABLE: &str = "id,x1,y1,x2,y2\n~,0,0,2,2\nb,0,2,2,0\n";
const SVG: &str = "<svg><path id='~' d='M0 0 2 2'/><path id='b' d='M0 2 2 0'/></svg>";

#[test]
fn text_that_names_no_encoding_is_guessed_with_a_note_unless_the_user_names_one() {
    let dxf = drawing("", "0 LINE 8 ~ 10 0 20 0 11 2 21 2 0 LINE 8 b 10 0 20 2 11 2 21 0");
    for (text, field) in [(TABLE, "id"), (SVG, "id"), (&dxf, "layer")] {
        for (name, encoding, expected) in [
            (EMBANKMENT, "windows-1251", "Набережная b"),
            (b"Gr\xf6\xdfenstra\xdfe", "windows-1252", "Größenstraße b"),
            (b"\xd812", "windows-1252", "Ø12 b"),
        ] {
            let bytes = with(text, name);
            assert_eq!(labels(&["-", "--id", field], &bytes), expected);
            assert!(notes(&["-"], &bytes).contains(&format!("read as {encoding} by a guess")));
        }
        let (bytes, dos) = (with(text, b"R\x81di"), ["-", "--id", field, "--encoding", "cp850"]);
        assert_eq!((labels(&dos, &bytes), notes(&dos, &bytes)), ("Rüdi b".into(), String::new()));
        assert_eq!(labels(&dos, utf16(&text.replace('~', "Ж"))), "Ж b");
        assert_eq!(labels(&dos[..3], &utf16(&text.replace('~', "Ж"))[2..]), "Ж b");
        assert!(notes(&["-", "--encoding", "utf-8"], &bytes).contains("U+FFFD"));
    }
    assert!(refusal(&["info", "-", "--encoding", "runes"], "").contains("windows-1251"));
}

#[test]
fn utf8_under_the_name_of_a_code_page_is_noted() {
    let svg = r#"<?xml version="1.0" encoding="ISO-8859-1"?><svg><path id="ä" d="M0 0H1"/></svg>"#;
    assert!(notes(&["-"], svg).contains("look like UTF-8"));
    assert!(!notes(&["-", "--encoding", "utf-8"], svg).contains("look like UTF-8"));
}

#[test]
fn the_encoding_that_xml_declares_holds() {
    for (declared, name, expected) in [
        ("KOI8-R", &b"\xf6"[..], "Ж b"),
        ("iso-8859-2", b"\xa3", "Ł b"),
        // .NET writes this declaration into text that is then saved as UTF-8.
        ("utf-16", "Ж".as_bytes(), "Ж b"),
    ] {
        let bytes = with(&format!("<?xml version='1.0' encoding='{declared}'?>{SVG}"), name);
        assert_eq!(labels(&["-", "--id", "id"], &bytes), expected);
        assert_eq!(notes(&["-"], &bytes), "");
    }
}

#[test]
fn the_code_page_of_a_shapefile_is_that_of_its_cpg_or_else_of_its_table() {
    let [(_, shapes), (_, mut table), ..] = shapefile();
    table.truncate(table.len() - 8);
    table.extend(b" \x9b\x9d\x86 b  ");
    for (driver, code_page, expected) in [
        (0x02, None, "øØå b"),
        (0x64, None, "ŤŁć b"),
        (0x65, None, "ЫЭЖ b"),
        (0x65, Some("OEM 850"), "øØå b"),
    ] {
        let folder = Folder::new();
        table[29] = driver;
        folder.file("a.dbf", &table);
        if let Some(name) = code_page {
            folder.file("a.cpg", name);
        }
        let path = folder.file("a.shp", &shapes);
        assert_eq!(labels(&[&path, "--id", "name"], ""), expected);
        assert_eq!(labels(&[&path, "--id", "name", "--encoding", "866"], ""), "ЫЭЖ b");
    }
}

#[test]
fn a_table_in_the_code_page_of_its_system_is_taken_for_western_or_for_utf8() {
    let (folder, [(_, shapes), (_, mut table), ..]) = (Folder::new(), shapefile());
    table.truncate(table.len() - 8);
    // The driver, and the widths of a row and of its field.
    (table[29], table[10], table[48]) = (0x57, 8, 7);
    for name in [&b"Ari\xe8ge "[..], "Ariège".as_bytes()] {
        folder.file("a.dbf", [&table, &b" "[..], name, b" b      "].concat());
        assert_eq!(labels(&[&folder.file("a.shp", &shapes), "--id", "name"], ""), "Ariège b");
    }
}

#[test]
fn names_in_dxf_are_decoded_before_their_case_is_folded() {
    let file = |code_page: &str, names: [&[u8]; 3]| {
        let header = format!("0\nSECTION\n2\nHEADER\n9\n$DWGCODEPAGE\n3\n{code_page}\n0\nENDSEC\n");
        let blocks = "0 BLOCK 2 ~ 0 CIRCLE 10 0 20 0 40 1 0 ENDBLK 0 BLOCK 2 ~ 0 ENDBLK";
        let text = header + &drawing(blocks, "0 INSERT 2 ~ 10 0 20 0");
        let parts = text.split('~').zip(names.into_iter().chain([&[][..]]));
        parts.flat_map(|(text, name)| [text.as_bytes(), name].concat()).collect::<Vec<_>>()
    };
    // These are two characters, though their second bytes look like N and n.
    assert_eq!(info(&["-"], file("ANSI_932", [b"\x83N", b"\x83n", b"\x83N"]))["features"], 1);
    assert_eq!(info(&["-"], file("ANSI_1251", [b"\xc6", b"b", b"\xe6"]))["features"], 1);
}

fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn gzip_is_unpacked_within_a_limit() {
    let folder = Folder::new();
    assert_eq!(rows(gzipped(TABLE)), "cross,1,1,,,0 1\n");
    assert_eq!(info(&[&folder.file("a.svgz", gzipped(SVG))], "")["features"], 2);
    // The extension before `.gz` names the format, and the members of a file are joined.
    let path = folder.file("a.CSV.gz", [gzipped("#x1,y1,x2,y2\n"), gzipped("0,0,1,2\n")].concat());
    assert_eq!(info(&[&path], "")["bounds"], json!([0.0, 0.0, 1.0, 2.0]));
    assert!(refusal(&["info", "-"], &gzipped(TABLE)[..30]).contains("damaged or cut short"));
    let bomb = folder.file("a.gz", gzipped(vec![b' '; 1 << 20]).repeat(65));
    assert!(refusal(&["info", &bomb], "").contains("at most 64 MiB"));
}

#[test]
fn a_binary_file_that_is_not_read_is_named_and_not_quoted() {
    let folder = Folder::new();
    for (name, bytes, message) in [
        ("a.pdf", &b"%PDF-1.7\n%\xe2\xe3"[..], "this is a PDF file, and that format is not read"),
        ("a.svg", b"\x89PNG\r\n\x1a\n\0\0", "this is a PNG file, and that format is not read"),
        ("a.dgn", b"\x08\x09\xfe\x02\0\0", "this is a binary file, in a format that is not read"),
        ("a.csv", b"PK\x03\x04\x14\0", "this is a binary zip file, though its extension says CSV"),
        ("a.dbf", b"\x03\x7e\x0c", "this is a part of a Shapefile: give the .shp"),
    ] {
        let path = folder.file(name, bytes);
        assert_eq!(refusal(&["info", &path], ""), format!("{path}: {message}"));
    }
}
