//! DXF R12, which every CAD program reads: markers on a layer for each kind, to lay over a drawing.

use super::Destination;
use super::features::{FeatureFormat, Geometry};
use super::text::Number;
use std::io::{self, Write};
use toleft::Point;

/// Each kind's layer, after `TOLEFT_`, and its colour number.
const LAYERS: [(&str, u8); 5] =
    [("CROSS", 1), ("TANGENT", 6), ("TOUCH", 30), ("END", 5), ("OVERLAP", 3)];

/// Points are shown as a cross in a circle.
const HEADER: &str =
    "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$PDMODE\n70\n35\n0\nENDSEC\n";

/// Extended data holds 255 bytes a string and 16 KB an entity, and a character may take 14.
const STRING_BYTES: usize = 240;
const MOST_STRINGS: usize = 60;

pub struct Dxf;

fn write_point(out: &mut Destination, point: Point) -> io::Result<()> {
    write!(out, "10\n{}\n20\n{}\n30\n0\n", Number(point.x), Number(point.y))
}

/// The curves, as extended data that continues from one string to the next.
fn write_curves(out: &mut Destination, curves: &str) -> io::Result<()> {
    let mut strings = vec![String::new()];
    for unit in curves.encode_utf16() {
        if strings[strings.len() - 1].len() >= STRING_BYTES {
            if strings.len() == MOST_STRINGS {
                strings.push("...".into());
                break;
            }
            strings.push(String::new());
        }
        let last = strings.len() - 1;
        match u8::try_from(unit) {
            // A caret and a backslash start escapes of their own.
            Ok(byte @ b' '..=b'~') if byte != b'^' && byte != b'\\' => {
                strings[last].push(byte.into())
            }
            _ => strings[last] += &format!("\\U+{unit:04X}"),
        }
    }
    out.write_all(b"1001\nTOLEFT\n")?;
    strings.iter().try_for_each(|string| writeln!(out, "1000\n{string}"))
}

impl FeatureFormat for Dxf {
    const UNBOUNDED: &'static str = "left out";

    fn begin(&mut self, out: &mut Destination) -> io::Result<()> {
        write!(out, "{HEADER}0\nSECTION\n2\nTABLES\n")?;
        out.write_all(b"0\nTABLE\n2\nLTYPE\n70\n1\n0\nLTYPE\n2\nCONTINUOUS\n70\n0\n3\nSolid line\n72\n65\n73\n0\n40\n0\n0\nENDTAB\n")?;
        writeln!(out, "0\nTABLE\n2\nLAYER\n70\n{}", LAYERS.len())?;
        for (kind, colour) in LAYERS {
            writeln!(out, "0\nLAYER\n2\nTOLEFT_{kind}\n70\n0\n62\n{colour}\n6\nCONTINUOUS")?;
        }
        out.write_all(
            b"0\nENDTAB\n0\nTABLE\n2\nAPPID\n70\n1\n0\nAPPID\n2\nTOLEFT\n70\n0\n0\nENDTAB\n",
        )?;
        out.write_all(b"0\nENDSEC\n0\nSECTION\n2\nENTITIES\n")
    }

    fn feature(
        &mut self,
        out: &mut Destination,
        kind: &str,
        curves: &str,
        geometry: Geometry<'_>,
    ) -> io::Result<()> {
        let layer = kind.to_uppercase();
        let start =
            |out: &mut Destination, entity: &str| writeln!(out, "0\n{entity}\n8\nTOLEFT_{layer}");
        match geometry {
            Geometry::Point(point) => {
                start(out, "POINT")?;
                write_point(out, point)?;
                write_curves(out, curves)
            }
            Geometry::Line(points) => {
                start(out, "POLYLINE")?;
                out.write_all(b"66\n1\n10\n0\n20\n0\n30\n0\n")?;
                write_curves(out, curves)?;
                for &point in points {
                    start(out, "VERTEX")?;
                    write_point(out, point)?;
                }
                start(out, "SEQEND")
            }
            Geometry::Unbounded(_) => Ok(()),
        }
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        out.write_all(b"0\nENDSEC\n0\nEOF\n")
    }
}
