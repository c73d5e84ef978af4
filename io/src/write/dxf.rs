//! DXF R12, which every CAD program reads: points and polylines, with attributes as extended data.

use super::encoder::{Encoder, Geometry, Record};
use super::schema::Schema;
use crate::data::{Note, Notes};
use crate::print::Number;
use std::io::{self, Write};
use toleft::Point;

/// The colour numbers of the layers, which take them in turn.
const COLOURS: [u8; 6] = [1, 6, 30, 5, 3, 4];

/// Points are shown as a cross in a circle.
const HEADER: &str =
    "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$PDMODE\n70\n35\n0\nENDSEC\n";

/// Extended data holds 255 bytes a string and 16 KB an entity, and a character may take 14.
const STRING_BYTES: usize = 240;
const STRING_OVERHEAD: usize = 4;
const MAX_BYTES: usize = 60 * (STRING_BYTES + STRING_OVERHEAD);

pub struct Dxf {
    /// The layers' names, escaped.
    layers: Vec<String>,
}

fn write_point(out: &mut impl Write, point: Point) -> io::Result<()> {
    write!(out, "10\n{}\n20\n{}\n30\n0\n", Number(point.x), Number(point.y))
}

/// Appends one UTF-16 code unit as ASCII.
fn push_escaped(text: &mut String, unit: u16) {
    match u8::try_from(unit) {
        // A caret and a backslash start escapes of their own.
        Ok(byte @ b' '..=b'~') if byte != b'^' && byte != b'\\' => text.push(byte.into()),
        _ => *text += &format!("\\U+{unit:04X}"),
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    text.encode_utf16().for_each(|unit| push_escaped(&mut escaped, unit));
    escaped
}

/// Adds `text` as ASCII strings, of which each continues the one before.
fn append(strings: &mut Vec<String>, text: &str) {
    let mut last = String::new();
    for unit in text.encode_utf16() {
        if last.len() >= STRING_BYTES {
            strings.push(std::mem::take(&mut last));
        }
        push_escaped(&mut last, unit);
    }
    strings.push(last);
}

fn write_extended_data(
    out: &mut impl Write,
    record: Record<'_>,
    notes: &mut Notes,
) -> io::Result<()> {
    let mut strings = Vec::new();
    for (name, text) in record.texts() {
        match name {
            "" => append(&mut strings, &text),
            _ => append(&mut strings, &format!("{name}={text}")),
        }
    }
    let mut bytes = 0;
    let is_beyond = |string: &String| {
        bytes += string.len() + STRING_OVERHEAD;
        bytes > MAX_BYTES
    };
    if let Some(first_beyond) = strings.iter().position(is_beyond) {
        strings.splice(first_beyond.., ["...".into()]);
        notes.add(Note::AttributesCut, 1);
    }
    out.write_all(b"1001\nTOLEFT\n")?;
    strings.iter().try_for_each(|string| writeln!(out, "1000\n{string}"))
}

impl Dxf {
    pub fn begin(out: &mut impl Write, schema: &Schema) -> io::Result<Self> {
        write!(out, "{HEADER}0\nSECTION\n2\nTABLES\n")?;
        out.write_all(b"0\nTABLE\n2\nLTYPE\n70\n1\n0\nLTYPE\n2\nCONTINUOUS\n70\n0\n3\nSolid line\n72\n65\n73\n0\n40\n0\n0\nENDTAB\n")?;
        let layers: Vec<_> = schema.layers.iter().map(|(name, _)| escaped(name)).collect();
        writeln!(out, "0\nTABLE\n2\nLAYER\n70\n{}", layers.len())?;
        for (layer, colour) in layers.iter().zip(COLOURS.into_iter().cycle()) {
            writeln!(out, "0\nLAYER\n2\n{layer}\n70\n0\n62\n{colour}\n6\nCONTINUOUS")?;
        }
        out.write_all(
            b"0\nENDTAB\n0\nTABLE\n2\nAPPID\n70\n1\n0\nAPPID\n2\nTOLEFT\n70\n0\n0\nENDTAB\n",
        )?;
        out.write_all(b"0\nENDSEC\n0\nSECTION\n2\nENTITIES\n")?;
        Ok(Self { layers })
    }
}

impl<W: Write> Encoder<W> for Dxf {
    fn feature(&mut self, out: &mut W, record: Record<'_>, notes: &mut Notes) -> io::Result<()> {
        let layer = &self.layers[record.layer];
        let start = |out: &mut W, entity: &str| writeln!(out, "0\n{entity}\n8\n{layer}");
        match record.geometry {
            Geometry::Point(point) => {
                start(out, "POINT")?;
                write_point(out, point)?;
                write_extended_data(out, record, notes)
            }
            Geometry::Line(points) => {
                start(out, "POLYLINE")?;
                out.write_all(b"66\n1\n10\n0\n20\n0\n30\n0\n")?;
                write_extended_data(out, record, notes)?;
                for &point in points {
                    start(out, "VERTEX")?;
                    write_point(out, point)?;
                }
                start(out, "SEQEND")
            }
            Geometry::Null | Geometry::Unbounded(_) => {
                notes.add(Note::NoGeometry, 1);
                Ok(())
            }
        }
    }

    fn end(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b"0\nENDSEC\n0\nEOF\n")
    }
}
