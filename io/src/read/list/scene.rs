//! The `.scene` format: one curve a line.

use crate::data::Dataset;
use crate::error::{Result, limit};
use crate::input::{LineReader, Words};
use crate::read::elliptical;
use toleft::{Affine, Angle, Arc, Circle, Curve, Ellipse, Line, Path, Polyline, Ray, Segment};

const KINDS: [&str; 13] = [
    "segment",
    "ray",
    "line",
    "polyline",
    "circle",
    "arc",
    "bulge",
    "arc-angles",
    "ellipse",
    "ellipse-radii",
    "elliptical-arc",
    "path",
    "transform",
];

const LEGS: [&str; 7] =
    ["line", "arc", "bulge", "arc-angles", "elliptical-arc", "elliptical-bulge", "close"];

/// Each transform lengthens the exact coordinates, so their count is limited.
const MAX_TRANSFORMS: usize = 64;

pub fn read(lines: LineReader, data: &mut Dataset) -> Result<()> {
    let mut last = None;
    data.notes =
        lines.visit_lines(|mut words| add(curve(&mut words, &mut last), &mut words, data))?;
    Ok(())
}

/// Adds the curve that was read from a line. Any further word on that line is an error.
pub fn add(curve: Result<Curve>, words: &mut Words<'_>, data: &mut Dataset) -> Result<()> {
    match words.not_finite.filter(|_| data.allows_not_finite()) {
        Some(point) => data.add_not_finite(point),
        None => data.add_curve(curve.and_then(|curve| words.finish().map(|()| curve))?),
    }
    Ok(())
}

/// The transforms at the start of a line. Lines that start alike, as those of one block do, share one
/// map, which saves reading and storing it for each.
struct Transforms {
    words: String,
    count: usize,
    map: Affine,
}

fn curve(words: &mut Words<'_>, last: &mut Option<Transforms>) -> Result<Curve> {
    last.take_if(|last| !words.skip_start(&last.words));
    for count in last.as_ref().map_or(0, |last| last.count)..=MAX_TRANSFORMS {
        let kind = words.keyword("curve", &KINDS)?;
        if kind != "transform" {
            let curve = untransformed(words, kind)?;
            return Ok(if let Some(last) = last { curve.transformed(&last.map) } else { curve });
        }
        let map = words.numbers().map(Affine::new)?;
        let map = words.accept(map)?;
        let map = if let Some(outer) = last { map.then(&outer.map) } else { map };
        *last = Some(Transforms { words: words.read_so_far().to_owned(), count: count + 1, map });
    }
    Err(words.error_at_keyword(limit!("a curve may have at most {MAX_TRANSFORMS} transforms")))
}

/// The numbers of a curve of any kind but `transform`.
pub fn untransformed(words: &mut Words<'_>, kind: &str) -> Result<Curve> {
    let curve = match kind {
        "ellipse" | "ellipse-radii" => return ellipse(words, kind).map(Curve::from),
        "arc-angles" | "elliptical-arc" => return arc_by_angles(words, kind).map(Curve::from),
        "path" => return path(words).map(Curve::from),
        "circle" => {
            words.numbers().map(|[x, y, radius]| Circle::new([x, y], radius).map(Curve::from))
        }
        "arc" => words.points::<3, 2>().map(|[a, b, c]| Arc::through(a, b, c).map(Curve::from)),
        "bulge" => words.numbers().map(|[x1, y1, x2, y2, bulge]| {
            Arc::from_bulge([x1, y1], [x2, y2], bulge).map(Curve::from)
        }),
        "segment" => words.points::<2, 2>().map(|[a, b]| Segment::new(a, b).map(Curve::from)),
        "ray" => words.points::<2, 2>().map(|[a, b]| Ray::through(a, b).map(Curve::from)),
        "line" => words.points::<2, 2>().map(|[a, b]| Line::through(a, b).map(Curve::from)),
        _ => {
            let mut points = words.points::<2, 2>()?.to_vec();
            while !words.is_finished() {
                points.push(words.numbers()?);
            }
            Ok(Polyline::new(points).map(Curve::from))
        }
    }?;
    words.accept(curve)
}

/// The numbers of a `circle`, an `ellipse` or an `ellipse-radii`.
pub fn ellipse(words: &mut Words<'_>, kind: &str) -> Result<Ellipse> {
    let ellipse = match kind {
        "circle" => {
            words.numbers().map(|[x, y, radius]| Circle::new([x, y], radius).map(Ellipse::from))
        }
        "ellipse" => {
            words.numbers().map(|[x, y, ax, ay, ratio]| Ellipse::from_axis([x, y], [ax, ay], ratio))
        }
        _ => words.numbers().map(|[x, y, rx, ry, angle]| {
            Ellipse::from_radii([x, y], [rx, ry], Angle::degrees(angle)?)
        }),
    }?;
    words.accept(ellipse)
}

fn arc_by_angles(words: &mut Words<'_>, kind: &str) -> Result<Arc> {
    let whole = ellipse(words, if kind == "arc-angles" { "circle" } else { "ellipse" })?;
    let arc = words
        .numbers()
        .map(|[start, end]| whole.arc(Angle::degrees(start)?, Angle::degrees(end)?))?;
    words.accept(arc)
}

fn path(words: &mut Words<'_>) -> Result<Path> {
    let start = words.numbers::<2>().map(Path::new)?;
    let mut path = words.accept(start)?;
    while !words.is_finished() {
        let longer = match words.keyword("leg", &LEGS)? {
            "line" => words.numbers::<2>().map(|end| path.line_to(end))?,
            "arc" => words.points::<2, 2>().map(|[middle, end]| path.arc_to(middle, end))?,
            "bulge" => words.numbers().map(|[x, y, bulge]| path.bulge_to([x, y], bulge))?,
            "elliptical-bulge" => words.numbers().map(|[x, y, bulge, u, v]| {
                elliptical::bulge_to(path, [x, y].into(), bulge, [u, v])
            })?,
            "close" => Ok(path.close()),
            kind => Ok(path.follow(arc_by_angles(words, kind)?)),
        };
        path = words.accept(longer)?;
    }
    Ok(path)
}
