//! A figure as SVG, with true arcs.

use super::figure::{CHARACTER_WIDTH, Figure};
use super::style::{INK, hex};
use super::tracer::{ArcStep, Step};
use std::fmt;
use std::io::{self, Write};

/// A monospaced character is about this many ems wide.
const PITCH: f64 = 0.6;

/// Two numbers, to a hundredth of a pixel.
struct Pair([f64; 2]);

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.0.map(|value| (value * 100.0).round() / 100.0 + 0.0);
        write!(f, "{x} {y}")
    }
}

pub fn write(figure: &Figure, out: &mut impl Write) -> io::Result<()> {
    let [width, height] = figure.size;
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>"
    )?;
    for mark in &figure.marks {
        let colour = hex(mark.colour);
        for batch in mark.batches() {
            match mark.width {
                Some(width) => write!(
                    out,
                    "<path fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width:.2}\" d=\""
                ),
                None => write!(out, "<path fill=\"{colour}\" d=\""),
            }?;
            batch.iter().try_for_each(|step| write_step(step, out))?;
            writeln!(out, "\"/>")?;
        }
    }
    writeln!(
        out,
        "<g font-family=\"monospace\" font-size=\"{:.1}\" fill=\"{}\">",
        CHARACTER_WIDTH / PITCH,
        hex(INK)
    )?;
    for ([x, y], text) in &figure.texts {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        writeln!(out, "<text x=\"{x}\" y=\"{}\">{text}</text>", y + 4.0)?;
    }
    writeln!(out, "</g>\n</svg>")
}

fn write_step(step: &Step, out: &mut impl Write) -> io::Result<()> {
    match step {
        Step::Move(pixel) => write!(out, "M{}", Pair(*pixel)),
        Step::Line(pixel) => write!(out, "L{}", Pair(*pixel)),
        Step::Close => write!(out, "Z"),
        Step::Arc(arc) => {
            // The map from the unit circle is a turn plus a mirror. Their sum and difference are the radii.
            let ArcStep { end, axes: [a, b], .. } = **arc;
            let (turn, mirror) = ([a[0] + b[1], a[1] - b[0]], [a[0] - b[1], a[1] + b[0]]);
            let [turning, mirroring] = [turn, mirror].map(|[x, y]| libm::hypot(x, y) / 2.0);
            let radii = [turning + mirroring, (turning - mirroring).abs()];
            let tilt = libm::atan2(turn[1], turn[0])
                .midpoint(libm::atan2(mirror[1], mirror[0]))
                .to_degrees();
            write!(
                out,
                "A{} {tilt:.4} 0 {} {}",
                Pair(radii),
                u8::from(turning > mirroring),
                Pair(end)
            )
        }
    }
}
