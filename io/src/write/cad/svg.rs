//! SVG with the coordinates as they are: a path for each feature, in a group for each layer. The
//! view must be given first, so the paths wait in memory until the end.

use crate::data::{Note, Notes, Units};
use crate::print::{Number, printable};
use crate::write::encoder::{Encoder, Record};
use crate::write::extent::Extent;
use crate::write::parts::{Contour, Part, Step, invalid, point_at};
use crate::write::schema::Schema;
use std::io::{self, Write};
use toleft::{Leg, Point};

/// An arc is given by its ends and its radii, which fix the centre poorly near a half turn. So an
/// arc of a longer sweep than this, in radians, is written in parts.
const LONGEST_SWEEP: f64 = 2.0;

/// The width of a stroke, as a share of the drawing's longer side.
const STROKE_SHARE: f64 = 1e-3;

const NAMESPACES: &str = "xmlns=\"http://www.w3.org/2000/svg\" \
                          xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\"";

pub struct Svg {
    /// The elements of each layer.
    layers: Vec<Vec<u8>>,
    extent: Option<Extent>,
}

impl Svg {
    pub fn begin(schema: &Schema) -> Self {
        Self { layers: vec![Vec::new(); schema.layers.len()], extent: None }
    }
}

/// Text for an element or an attribute. XML has no way to write most control characters, so those
/// get JSON's escapes.
fn escaped(text: &str) -> String {
    let entities = [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('"', "&quot;"),
        ('\t', "&#9;"),
        ('\n', "&#10;"),
        ('\r', "&#13;"),
    ];
    let replace = |text: String, (mark, entity)| text.replace(mark, entity);
    printable(&entities.into_iter().fold(text.into(), replace)).into()
}

fn write_command(out: &mut Vec<u8>, command: &str, Point { x, y }: Point) -> io::Result<()> {
    write!(out, "{command}{} {}", Number(x), Number(y))
}

fn write_arc(out: &mut Vec<u8>, arc: &Leg, end: Point) -> io::Result<()> {
    let (ellipse, sweep) = arc.ellipse().zip(arc.sweep()).expect("an arc is curved");
    let ([major, minor], [[x, y], _]) = (ellipse.radii().map(Number), ellipse.axes());
    let degrees = if ellipse.is_circle() { 0.0 } else { libm::atan2(y, x).to_degrees() };
    let command = format!("A{major} {minor} {} 0 {} ", Number(degrees), u8::from(sweep > 0.0));
    let parts = (sweep.abs() / LONGEST_SWEEP).ceil() as u32;
    for part in 1..parts {
        write_command(out, &command, point_at(arc, f64::from(part) / f64::from(parts)))?;
    }
    write_command(out, &command, end)
}

fn write_contour(out: &mut Vec<u8>, contour: &Contour<'_>) -> io::Result<()> {
    let is_closed = match contour {
        Contour::Straight(points) => {
            write_command(out, "M", points[0])?;
            points[1..].iter().try_for_each(|&point| write_command(out, "L", point))?;
            points.first() == points.last()
        }
        Contour::Curved(start, steps) => {
            write_command(out, "M", *start)?;
            steps.iter().try_for_each(|Step { end, arc }| match arc {
                Some(arc) => write_arc(out, arc, *end),
                None => write_command(out, "L", *end),
            })?;
            steps.last().is_some_and(|last| last.end == *start)
        }
        Contour::Whole(conic) => {
            let start = point_at(conic, 0.0);
            write_command(out, "M", start)?;
            write_arc(out, conic, start).map(|()| true)?
        }
    };
    out.write_all(if is_closed { b"Z" } else { b"" })
}

fn write_path(out: &mut Vec<u8>, parts: &[&Part<'_>], style: &str, title: &str) -> io::Result<()> {
    if parts.is_empty() {
        return Ok(());
    }
    write!(out, "<path{style} d=\"")?;
    for part in parts {
        if let Part::Point(point) = part {
            // A round cap makes a dot of a line that has no length.
            ["M", "L"].iter().try_for_each(|command| write_command(out, command, *point))?;
        }
        part.contours().iter().try_for_each(|contour| write_contour(out, contour))?;
    }
    writeln!(out, "\"><title>{title}</title></path>")
}

/// The unit as SVG names it, with how many of those it is.
fn unit_of(units: Units) -> Option<(f64, &'static str)> {
    Some(match units.name() {
        "inches" => (1.0, "in"),
        "feet" => (12.0, "in"),
        "millimetres" => (1.0, "mm"),
        "centimetres" => (1.0, "cm"),
        "metres" => (100.0, "cm"),
        _ => return None,
    })
}

impl<W: Write> Encoder<W> for Svg {
    fn feature(&mut self, _: &mut W, record: Record<'_>, notes: &mut Notes) -> io::Result<()> {
        notes.add(Note::NoGeometry, usize::from(record.parts.is_empty()));
        Extent::include(&mut self.extent, record.parts);
        let (out, title) = (&mut self.layers[record.layer], escaped(&record.summary()));
        let (areas, others): (Vec<_>, Vec<_>) =
            record.parts.iter().partition(|part| matches!(part, Part::Polygon(_)));
        write_path(out, &areas, " fill=\"#ccc\" fill-rule=\"evenodd\"", &title)?;
        write_path(out, &others, "", &title)
    }

    fn end(&mut self, out: &mut W, schema: &Schema) -> io::Result<()> {
        let Extent { min, max } = self.extent.unwrap_or(Extent::at(Point::new(0.0, 0.0)));
        let sides = [max.x - min.x, max.y - min.y];
        let stroke = Some(sides[0].max(sides[1]) * STROKE_SHARE).filter(|&stroke| stroke > 0.0);
        let stroke = stroke.unwrap_or(1.0);
        let [width, height] = sides.map(|side| side + 2.0 * stroke);
        if !(width + height).is_finite() {
            return Err(invalid("the drawing is too large for SVG's view"));
        }
        let (top, flip) =
            if schema.is_y_down { (min.y, "") } else { (-max.y, " transform=\"scale(1 -1)\"") };
        let view = [min.x - stroke, top - stroke, width, height].map(|x| Number(x).to_string());
        write!(out, "<svg {NAMESPACES} viewBox=\"{}\"", view.join(" "))?;
        if let Some((count, unit)) = schema.units.and_then(unit_of) {
            let [width, height] = [width, height].map(|side| Number(side * count));
            write!(out, " width=\"{width}{unit}\" height=\"{height}{unit}\"")?;
        }
        let pen =
            "fill=\"none\" stroke=\"#000\" stroke-linecap=\"round\" stroke-linejoin=\"round\"";
        writeln!(out, " {pen} stroke-width=\"{}\">", Number(stroke))?;
        for ((name, _), elements) in schema.layers.iter().zip(&self.layers) {
            if !elements.is_empty() {
                let name = escaped(name);
                writeln!(out, "<g inkscape:groupmode=\"layer\" inkscape:label=\"{name}\"{flip}>")?;
                out.write_all(elements).and_then(|()| writeln!(out, "</g>"))?;
            }
        }
        writeln!(out, "</svg>")
    }
}
