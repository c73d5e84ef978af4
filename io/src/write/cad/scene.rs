//! A scene: a line for each point, line and ring, with its feature's attributes in a comment.

use crate::data::Notes;
use crate::print::{printable, write_number};
use crate::write::encoder::{Encoder, Record};
use crate::write::parts::{Contour, Part, Step, is_bent, point_at};
use std::io::{self, Write};
use toleft::{Ellipse, Leg, Point};

/// A bulge fixes an arc poorly near a full turn, so one of a longer sweep, in radians, is halved.
const LONGEST_SWEEP: f64 = 5.5;

pub struct Scene;

/// Writes a keyword and its numbers, each followed by a space.
fn write_words(out: &mut impl Write, keyword: &str, numbers: &[f64]) -> io::Result<()> {
    write!(out, "{keyword} ")?;
    numbers.iter().try_for_each(|&number| write_number(out, number).and_then(|()| write!(out, " ")))
}

fn write_points(out: &mut impl Write, points: &[Point]) -> io::Result<()> {
    let numbers: Vec<_> = points.iter().flat_map(|point| [point.x, point.y]).collect();
    write_words(out, if points.len() == 2 { "segment" } else { "polyline" }, &numbers)
}

/// The centre, the major semi-axis and the ratio.
fn numbers_of(ellipse: &Ellipse) -> [f64; 5] {
    let (centre, [[x, y], _], [major, minor]) =
        (ellipse.centre().point(), ellipse.axes(), ellipse.radii());
    [centre.x, centre.y, x, y, minor / major]
}

fn write_contour(out: &mut impl Write, contour: &Contour<'_>) -> io::Result<()> {
    match contour {
        Contour::Straight(points) => write_points(out, points),
        Contour::Whole(conic) => {
            let numbers = numbers_of(&conic.ellipse().expect("a whole conic is curved"));
            match conic.radius() {
                Some(radius) => write_words(out, "circle", &[numbers[0], numbers[1], radius]),
                None => write_words(out, "ellipse", &numbers),
            }
        }
        Contour::Curved(start, steps) => {
            write_words(out, "path", &[start.x, start.y])?;
            steps.iter().try_for_each(|step| write_step(out, step))
        }
    }
}

fn write_step(out: &mut impl Write, Step { end, arc }: &Step) -> io::Result<()> {
    let Some(arc) = arc else { return write_words(out, "line", &[end.x, end.y]) };
    match arc.bulge() {
        Some(bulge) => write_words(out, "bulge", &[end.x, end.y, bulge]),
        None => write_elliptical(out, arc, *end),
    }
}

/// The vector across the chord is the one that puts the middle of the leg where the arc's is.
fn write_elliptical(out: &mut impl Write, arc: &Leg, end: Point) -> io::Result<()> {
    let sweep = arc.sweep().expect("an arc is curved");
    let count = (sweep.abs() / LONGEST_SWEEP).ceil();
    let (bulge, at) = (libm::tan(sweep / count / 4.0), |part: f64| point_at(arc, part / count));
    for part in (0..count as u8).map(f64::from) {
        let (from, middle) = (at(part), at(part + 0.5));
        let to = if part + 1.0 == count { end } else { at(part + 1.0) };
        if is_bent(from, middle, to, bulge) {
            let across =
                |from: f64, middle: f64, to: f64| ((from - middle) + (to - middle)) / bulge;
            let [u, v] = [across(from.x, middle.x, to.x), across(from.y, middle.y, to.y)];
            write_words(out, "elliptical-bulge", &[to.x, to.y, bulge, u, v])?;
        } else {
            write_words(out, "line", &[to.x, to.y])?;
        }
    }
    Ok(())
}

impl<W: Write> Encoder<W> for Scene {
    fn feature(&mut self, out: &mut W, record: Record<'_>, _: &mut Notes) -> io::Result<()> {
        let attributes = record.summary();
        // A line break would end the comment.
        let end_line = |out: &mut W| writeln!(out, "# {}", printable(&attributes));
        if record.parts.is_empty() {
            return end_line(out);
        }
        for part in record.parts {
            if let Part::Point(point) = *part {
                write_points(out, &[point; 2]).and_then(|()| end_line(out))?;
            }
            for contour in part.contours() {
                write_contour(out, contour).and_then(|()| end_line(out))?;
            }
        }
        Ok(())
    }
}
