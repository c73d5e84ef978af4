//! DXF 2000, the oldest version with ellipses and units. Each line or ring is one entity, with its
//! feature's attributes as extended data.

mod frame;
mod text;

use crate::data::{Note, Notes};
use crate::print::Number;
use crate::write::encoder::{Encoder, Record};
use crate::write::parts::{Contour, Part, Step};
use crate::write::schema::Schema;
use frame::MODEL_SPACE;
use std::f64::consts::TAU;
use std::io::{self, Write};
use toleft::{Leg, Point};

pub struct Dxf {
    /// The layers' names, escaped.
    layers: Vec<String>,
    next_handle: u64,
}

impl Dxf {
    pub fn begin(out: &mut impl Write, schema: &Schema) -> io::Result<Self> {
        let layers: Vec<_> = schema.layers.iter().map(|(name, _)| text::escaped(name)).collect();
        Ok(Self { next_handle: frame::begin(out, &layers, schema.units)?, layers })
    }
}

/// Writes the entities of one feature.
struct Entities<'a, W> {
    out: &'a mut W,
    layer: &'a str,
    next_handle: &'a mut u64,
    extended_data: String,
}

impl<W: Write> Entities<'_, W> {
    fn start(&mut self, entity: &str, class: &str) -> io::Result<()> {
        let (layer, handle) = (self.layer, *self.next_handle);
        *self.next_handle += 1;
        writeln!(self.out, "0\n{entity}\n5\n{handle:X}\n330\n{MODEL_SPACE}")?;
        writeln!(self.out, "100\nAcDbEntity\n8\n{layer}\n100\n{class}")
    }

    fn numbers<const N: usize>(&mut self, groups: [(u8, f64); N]) -> io::Result<()> {
        groups.into_iter().try_for_each(|(code, x)| writeln!(self.out, "{code}\n{}", Number(x)))
    }

    fn end(&mut self) -> io::Result<()> {
        self.out.write_all(self.extended_data.as_bytes())
    }

    fn point(&mut self, Point { x, y }: Point) -> io::Result<()> {
        self.start("POINT", "AcDbPoint")?;
        self.numbers([(10, x), (20, y), (30, 0.0)])?;
        self.end()
    }

    fn contour(&mut self, contour: &Contour<'_>) -> io::Result<()> {
        match contour {
            Contour::Straight(points) => {
                self.polyline(points.iter().map(|&point| (point, 0.0)).collect())
            }
            Contour::Curved(start, steps) => {
                let points = [*start].into_iter().chain(steps.iter().map(|step| step.end));
                let bulge = |step: &Step| step.arc.as_ref().and_then(Leg::bulge).unwrap_or(0.0);
                self.polyline(points.zip(steps.iter().map(bulge).chain([0.0])).collect())
            }
            Contour::Whole(conic) => self.conic(conic),
        }?;
        self.end()
    }

    /// Each vertex has the bulge of the leg that leaves it. A closed polyline has a flag in place of
    /// its last vertex, so that a cutter sees one contour and no leg of zero length.
    fn polyline(&mut self, mut vertices: Vec<(Point, f64)>) -> io::Result<()> {
        let is_closed = matches!(vertices[..], [(first, _), _, .., (last, _)] if first == last);
        vertices.truncate(vertices.len() - usize::from(is_closed));
        self.start("LWPOLYLINE", "AcDbPolyline")?;
        writeln!(self.out, "90\n{}\n70\n{}", vertices.len(), u8::from(is_closed))?;
        for (Point { x, y }, bulge) in vertices {
            self.numbers([(10, x), (20, y)])?;
            if bulge != 0.0 {
                self.numbers([(42, bulge)])?;
            }
        }
        Ok(())
    }

    fn conic(&mut self, conic: &Leg) -> io::Result<()> {
        let ellipse = conic.ellipse().expect("a whole conic is curved");
        let (Point { x, y }, [major, minor]) = (ellipse.centre().point(), ellipse.radii());
        if ellipse.is_circle() {
            self.start("CIRCLE", "AcDbCircle")?;
            return self.numbers([(10, x), (20, y), (30, 0.0), (40, major)]);
        }
        let [[along_x, along_y], _] = ellipse.axes();
        self.start("ELLIPSE", "AcDbEllipse")?;
        self.numbers([(10, x), (20, y), (30, 0.0), (11, along_x), (21, along_y), (31, 0.0)])?;
        self.numbers([(40, minor / major), (41, 0.0), (42, TAU)])
    }
}

impl<W: Write> Encoder<W> for Dxf {
    fn feature(&mut self, out: &mut W, record: Record<'_>, notes: &mut Notes) -> io::Result<()> {
        if record.parts.is_empty() {
            notes.add(Note::NoGeometry, 1);
            return Ok(());
        }
        let (layer, next_handle) = (self.layers[record.layer].as_str(), &mut self.next_handle);
        let extended_data = text::extended_data(record, notes);
        let mut entities = Entities { out, layer, next_handle, extended_data };
        record.parts.iter().try_for_each(|part| match part {
            Part::Point(point) => entities.point(*point),
            _ => part.contours().iter().try_for_each(|contour| entities.contour(contour)),
        })
    }

    fn end(&mut self, out: &mut W, _: &Schema) -> io::Result<()> {
        frame::end(out)
    }
}
