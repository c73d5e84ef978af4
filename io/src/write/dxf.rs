//! DXF R12, which every CAD program reads: markers on a layer for each kind, to lay over a drawing.

use super::features::{FeatureFormat, Geometry, Record};
use super::{Cell, Destination, Holds, Kind, Labels, Layout};
use crate::terminal::remark;
use crate::text::Number;
use std::io::{self, Write};
use toleft::Point;

/// The colour numbers of the layers, by the place of their kinds.
const COLOURS: [u8; 6] = [1, 6, 30, 5, 3, 4];

/// Points are shown as a cross in a circle.
const HEADER: &str =
    "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$PDMODE\n70\n35\n0\nENDSEC\n";

/// Extended data holds 255 bytes a string and 16 KB an entity, and a character may take 14.
const STRING_BYTES: usize = 240;
const STRING_OVERHEAD: usize = 4;
const MOST_BYTES: usize = 60 * (STRING_BYTES + STRING_OVERHEAD);

pub struct Dxf<'a> {
    layout: &'a Layout,
    labels: Labels<'a>,
    /// The rows whose extended data was too long.
    cut: usize,
}

fn layer(kind: &Kind) -> String {
    format!("TOLEFT_{}", kind.name.to_uppercase().replace([' ', '-'], "_"))
}

fn write_point(out: &mut Destination, point: Point) -> io::Result<()> {
    write!(out, "10\n{}\n20\n{}\n30\n0\n", Number(point.x), Number(point.y))
}

/// Adds `text` as ASCII strings, of which each continues the one before.
fn append(strings: &mut Vec<String>, text: &str) {
    strings.push(String::new());
    for unit in text.encode_utf16() {
        if strings[strings.len() - 1].len() >= STRING_BYTES {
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
}

impl<'a> Dxf<'a> {
    pub fn new(layout: &'a Layout, labels: Labels<'a>) -> Self {
        Self { layout, labels, cut: 0 }
    }

    /// The curves as they are, and other columns as `name=value`. The kind is the layer.
    fn write_extended_data(&mut self, out: &mut Destination, cells: &[Cell<'_>]) -> io::Result<()> {
        let mut strings = Vec::new();
        for (place, column) in self.layout.properties() {
            match (column.holds, cells[place].text(self.labels)) {
                (Holds::Kind, _) | (_, None) => {}
                (Holds::Curves, Some(text)) => append(&mut strings, &text),
                (_, Some(text)) => append(&mut strings, &format!("{}={text}", column.name)),
            }
        }
        let mut bytes = 0;
        let is_beyond = |string: &String| {
            bytes += string.len() + STRING_OVERHEAD;
            bytes > MOST_BYTES
        };
        if let Some(first_beyond) = strings.iter().position(is_beyond) {
            strings.splice(first_beyond.., ["...".into()]);
            self.cut += 1;
        }
        out.write_all(b"1001\nTOLEFT\n")?;
        strings.iter().try_for_each(|string| writeln!(out, "1000\n{string}"))
    }
}

impl FeatureFormat for Dxf<'_> {
    const UNBOUNDED: &'static str = "left out";
    const UNPLACED: &'static str = "marked at the origin";

    fn begin(&mut self, out: &mut Destination) -> io::Result<()> {
        write!(out, "{HEADER}0\nSECTION\n2\nTABLES\n")?;
        out.write_all(b"0\nTABLE\n2\nLTYPE\n70\n1\n0\nLTYPE\n2\nCONTINUOUS\n70\n0\n3\nSolid line\n72\n65\n73\n0\n40\n0\n0\nENDTAB\n")?;
        let kinds = self.layout.kinds.iter().filter(|kind| !kind.noun.is_empty());
        writeln!(out, "0\nTABLE\n2\nLAYER\n70\n{}", kinds.clone().count())?;
        for (kind, colour) in kinds.zip(COLOURS.into_iter().cycle()) {
            writeln!(out, "0\nLAYER\n2\n{}\n70\n0\n62\n{colour}\n6\nCONTINUOUS", layer(kind))?;
        }
        out.write_all(
            b"0\nENDTAB\n0\nTABLE\n2\nAPPID\n70\n1\n0\nAPPID\n2\nTOLEFT\n70\n0\n0\nENDTAB\n",
        )?;
        out.write_all(b"0\nENDSEC\n0\nSECTION\n2\nENTITIES\n")
    }

    fn feature(&mut self, out: &mut Destination, record: Record<'_>) -> io::Result<()> {
        let Record { kind, cells, geometry } = record;
        let layer = layer(kind);
        let start = |out: &mut Destination, entity: &str| writeln!(out, "0\n{entity}\n8\n{layer}");
        match geometry {
            Geometry::Point(point) => {
                start(out, "POINT")?;
                write_point(out, point)?;
                self.write_extended_data(out, cells)
            }
            Geometry::Line(points) => {
                start(out, "POLYLINE")?;
                out.write_all(b"66\n1\n10\n0\n20\n0\n30\n0\n")?;
                self.write_extended_data(out, cells)?;
                for &point in points {
                    start(out, "VERTEX")?;
                    write_point(out, point)?;
                }
                start(out, "SEQEND")
            }
            Geometry::Unbounded(_) => Ok(()),
            Geometry::Unplaced(_) => self
                .feature(out, Record { geometry: Geometry::Point(Point::new(0.0, 0.0)), ..record }),
        }
    }

    fn end(&mut self, out: &mut Destination) -> io::Result<()> {
        if self.cut > 0 {
            remark(format_args!(
                "note: rows whose columns are too long for DXF, cut: {}",
                self.cut
            ));
        }
        out.write_all(b"0\nENDSEC\n0\nEOF\n")
    }
}
