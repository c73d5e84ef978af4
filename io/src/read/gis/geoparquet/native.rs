//! GeoArrow's encodings, in which a geometry is nested lists of x and y.

use crate::data::Dataset;
use crate::error::{Context, Error, ErrorKind, Result, ensure, quote};
use crate::read::gis::geometry::{Geometry, Type};
use crate::read::parquet::{Column, Entry, Physical, double};
use std::iter::Peekable;
use toleft::Point;

/// In the order of their codes in WKB, each with the number of lists around a position.
const ENCODINGS: [(&str, usize); 6] = [
    ("point", 0),
    ("linestring", 1),
    ("polygon", 2),
    ("multipoint", 1),
    ("multilinestring", 2),
    ("multipolygon", 3),
];

/// The code of an encoding's type, and the places of x, y and any z within the column `name`.
pub fn columns(encoding: &str, name: &str, all: &[Column]) -> Result<(u32, Vec<usize>)> {
    let known = ENCODINGS.iter().zip(1..).find(|((own, _), _)| own.eq_ignore_ascii_case(encoding));
    let Some((&(_, depth), code)) = known else {
        let cause = format!("geometries in the encoding {} are not read", quote(encoding));
        return Err(Error::new(ErrorKind::Unsupported, cause));
    };
    let [x, y, z] = ["x", "y", "z"].map(|axis| {
        all.iter().position(|column| {
            let is_named = column.root_name() == name
                && column.path.names.last().is_some_and(|last| last == axis);
            is_named && column.physical == Physical::Double && column.path.lists.len() == depth
        })
    });
    let (x, y) =
        x.zip(y).with_context(|| format!("{} lacks the x and y of a {encoding}", quote(name)))?;
    Ok((code, [x, y].into_iter().chain(z).collect()))
}

/// Takes the entries of one row from each of the `axes`. `x` is the column of the first.
pub fn next<'a>(
    code: u32,
    x: &Column,
    axes: &mut [Peekable<impl Iterator<Item = Entry<'a>>>],
    data: &mut Dataset,
) -> Result<Option<Geometry>> {
    let (lists, mut geometry, mut is_first) = (&x.path.lists, Geometry::coded(code)?, true);
    while let Some(entry) = axes[0].next_if(|entry| is_first || entry.repetition > 0) {
        let mut position = [entry.value.map(double), None, None];
        for (axis, entries) in axes.iter_mut().enumerate().skip(1) {
            let beside = entries.next().filter(|beside| beside.repetition == entry.repetition);
            position[axis] =
                beside.context("its x and y are in different lists")?.value.map(double);
        }
        // One level below its first item, the outermost list is there and is empty.
        let least = lists.first().map_or(x.path.max_definition, |level| level - 1);
        if std::mem::take(&mut is_first) && entry.definition < least {
            return Ok(None);
        }
        let depth = lists.iter().take_while(|&&level| level <= entry.definition).count();
        let part = innermost(&mut geometry, entry.repetition.into(), depth)?;
        if depth == lists.len() {
            let [x, y] = [0, 1].map(|axis| position[axis].unwrap_or(f64::NAN));
            // This is how an empty point is written.
            if !(part.kind == Type::Point && x.is_nan() && y.is_nan()) {
                part.points.push(Point::new(x, y));
                position[2].into_iter().for_each(|z| data.add_height(Point::new(x, y), Some(z)));
            }
        }
    }
    Ok(Some(geometry))
}

/// The part that an entry's position belongs to. The entry adds an item to each list from the
/// one at `repetition`, counted from 1, down to the one at `depth`.
fn innermost(
    mut geometry: &mut Geometry,
    repetition: usize,
    depth: usize,
) -> Result<&mut Geometry> {
    ensure!(repetition <= depth, "a list goes on that is not there");
    for level in 1..=depth {
        let code = match geometry.kind {
            Type::Collection(code) => code,
            Type::Polygon => 2,
            _ => break,
        };
        if level >= repetition {
            geometry.parts.push(Geometry::coded(code)?);
        }
        geometry = geometry.parts.last_mut().context("a list goes on that is not there")?;
    }
    Ok(geometry)
}
