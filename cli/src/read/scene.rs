//! The `.scene` format: one curve a line.

use super::{Source, Words};
use anyhow::Result;
use toleft::{Curve, Line, Polyline, Ray, Segment};

pub fn read(source: Source) -> Result<Vec<Curve>> {
    let mut curves = Vec::new();
    source.for_each_line(|mut words| {
        curves.push(curve(&mut words)?);
        words.finish()
    })?;
    Ok(curves)
}

fn curve(words: &mut Words<'_>) -> Result<Curve> {
    let kind = words.keyword("curve", &["segment", "ray", "line", "polyline"])?;
    let [a, b] = words.points::<2, 2>()?;
    let curve = match kind {
        "segment" => Segment::new(a, b).map(Curve::from),
        "ray" => Ray::through(a, b).map(Curve::from),
        "line" => Line::through(a, b).map(Curve::from),
        _ => {
            let mut points = vec![a, b];
            while !words.is_finished() {
                points.extend(words.points::<1, 2>()?);
            }
            Polyline::new(points).map(Curve::from)
        }
    };
    words.accept(curve)
}
