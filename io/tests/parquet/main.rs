//! GeoParquet as other programs write it. `make.py` writes the samples.
#![cfg(feature = "all-formats")]

use toleft::Point;
use toleft_io::write::{Geometry, GeometryType, Schema};
use toleft_io::{Attribute, Crs, Dataset, ErrorKind, FieldType, Format, Note, Reader, Writer};

const DICTIONARIES: &[u8] = include_bytes!("dictionaries.parquet");
const DELTAS: &[u8] = include_bytes!("deltas.parquet");
const NATIVE: &[u8] = include_bytes!("native.parquet");

fn read(bytes: &[u8]) -> toleft_io::Result<Dataset> {
    Reader::new().attributes(true).geometries(true).bytes(bytes, Format::GeoParquet)
}

/// With `new` in place of the first `old`, which is as long.
fn replaced(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let start = bytes.windows(old.len()).position(|part| part == old.as_bytes()).unwrap();
    [&bytes[..start], new.as_bytes(), &bytes[start + old.len()..]].concat()
}

fn written(schema: Schema, rows: &[&[Attribute]]) -> (Vec<u8>, Vec<Note>) {
    let schema = schema.layer("wells", GeometryType::Point);
    let mut writer = Writer::new(Format::GeoParquet, Vec::new(), schema).unwrap();
    for row in rows {
        writer.feature(0, Geometry::Point(Point::new(0.1, 2.0)), row).unwrap();
    }
    let notes = writer.notes().iter().map(|(note, _)| note.clone()).collect();
    (writer.finish().unwrap(), notes)
}

#[test]
fn every_codec_encoding_and_type_gives_its_values() {
    for bytes in [DICTIONARIES, DELTAS] {
        let data = read(bytes).unwrap();
        assert_eq!((data.curves().len(), data.crs().unwrap().code()), (210, Some(("EPSG", 4326))));
        assert_eq!(data.remarks(), ["skipped: 1 column of lists or maps (tags)"]);
        for (i, feature) in (0i32..).zip(data.features()) {
            let mut expected = vec![
                ("flag", Attribute::Boolean(i % 2 == 0)),
                ("small", Attribute::Integer((7 - i).into())),
                ("large", Attribute::Integer((1 << 40) + i64::from(i % 9))),
                ("real", Attribute::Number(f64::from(i % 8) / 10.0)),
                ("text", format!("Rüdi {}", i / 50).into()),
                ("bytes", "FF".repeat(i as usize % 4).into()),
                ("price", Attribute::Number(f64::from(-(i % 5)) / 4.0)),
                ("day", format!("1969-12-0{}", 1 + i % 2).into()),
                ("clock", "01:02:03.004".into()),
                ("seen", format!("2024-02-29T23:59:0{}Z", i % 2).into()),
                ("owner.age", Attribute::Integer(-3)),
            ];
            expected.retain(|_| i % 3 != 2);
            expected.push(("__index_level_0__", Attribute::Integer((500 - 2 * i).into())));
            let found = feature.attributes().map(|(name, value)| (name, value.clone()));
            assert_eq!(found.collect::<Vec<_>>(), expected, "row {i}");
            let place = toleft::Shape::bounding_box(feature.curve()).map(|bounds| bounds.min());
            assert_eq!(place, (i % 3 != 2).then(|| Point::new((i % 4).into(), 1.0)));
        }
    }
}

#[test]
fn native_geometries_are_those_of_their_wkt() {
    for (number, line) in include_str!("native.txt").lines().enumerate() {
        let data = read(&replaced(NATIVE, "n\": \"g0", &format!("n\": \"g{number}"))).unwrap();
        let table = format!("id;wkt\n0;{}\n", line.replace(';', "\n0;"));
        let expected = Reader::new().geometries(true).bytes(table, Format::Csv).unwrap();
        let summary = |data: &Dataset| {
            format!(
                "{:?} {} {}",
                data.geometries(),
                data.kinds(),
                data.notes().count(&Note::ExtraCoordinates)
            )
        };
        assert_eq!(summary(&data), summary(&expected));
        assert!(data.crs().is_none() && data.skipped().iter().count() == 5);
    }
}

#[test]
fn a_damaged_file_is_read_or_refused_and_a_checksum_lets_no_change_through() {
    let whole = format!("{:?}", read(DICTIONARIES).unwrap().geometries());
    for bytes in [DICTIONARIES, DELTAS, NATIVE] {
        for place in (0..bytes.len()).step_by(13) {
            assert!(read(&bytes[..place]).is_err());
            let mut damaged = bytes.to_vec();
            damaged[place] ^= [0x01, 0x7F, 0x80, 0xFF][place % 4];
            match read(&damaged) {
                Err(error) => assert_eq!(error.file(), Some("<bytes>")),
                // The first pages are those of the geometry.
                Ok(data) if bytes == DICTIONARIES && place < 150 => {
                    assert_eq!(format!("{:?}", data.geometries()), whole)
                }
                Ok(_) => {}
            }
        }
    }
}

#[test]
fn a_small_file_may_not_stand_for_millions_of_rows() {
    let (bytes, _) = written(Schema::new(), &[&[]]);
    // The rows of the file and of its group are each a field of 64 bits that comes after a list.
    let (one, many) = (b"\x00\x16\x02\x19".as_slice(), b"\x16\x80\x80\x80\x80\x01".as_slice());
    let first = bytes.windows(4).position(|part| part == one).unwrap() + 1;
    let last = bytes.windows(3).rposition(|part| part == b"\x16\x02\x00").unwrap();
    let (rest, length) = bytes[last + 2..bytes.len() - 4].split_last_chunk().unwrap();
    let length = (u32::from_le_bytes(*length) + 8).to_le_bytes();
    let swollen = [&bytes[..first], many, &bytes[first + 2..last], many, rest, &length, b"PAR1"];
    assert_eq!(read(&swollen.concat()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_system_is_written_as_projjson_and_else_as_text_with_a_note() {
    let local = "LOCAL_CS[\"Site\",UNIT[\"metre\",1]]";
    for (crs, text, notes) in [
        (Crs::epsg(27700), "Geodetic latitude", vec![]),
        (None, "\"crs\":null", vec![]),
        (Crs::parse(local), "LOCAL_CS", vec![Note::CrsAsText]),
    ] {
        let (bytes, found) = written(Schema::new().crs(crs.clone()), &[]);
        assert!(String::from_utf8_lossy(&bytes).contains(text) && found == notes, "{text}");
        assert_eq!(
            read(&bytes).unwrap().crs().map(Crs::identifier),
            crs.as_ref().map(Crs::identifier)
        );
    }
}

#[test]
fn instants_go_to_utc_and_what_does_not_fit_is_noted() {
    let schema = Schema::new().field("geometry", FieldType::DateTime);
    let given = ["2024-01-01T00:30:00+01:00", "2024-01-01T00:00:00.0000015Z", "2023-02-29"];
    let rows = given.map(|text| [Attribute::from(text)]);
    let (bytes, notes) = written(schema, &rows.each_ref().map(|row| &row[..]));
    assert_eq!(notes, [Note::InstantCut, Note::ValueLeftOut]);
    let data = read(&bytes).unwrap();
    let found: Vec<_> = data.features().map(|row| row.attribute("geometry")?.text()).collect();
    assert_eq!(
        found,
        [Some("2023-12-31T23:30:00Z".into()), Some("2024-01-01T00:00:00.000001Z".into()), None]
    );
}
