//! What a sketcher does at the user's clicks: trim the overshoots, fillet a corner, and pick a region.
//! The region is then offset to the path of a cutter.

use std::error::Error;
use toleft::arrangement::Arrangement;
use toleft::overlay::Features;
use toleft::topology::Geometry;
use toleft::{Arc, Curve, Leg, Point, Region, Segment};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let drawn: [Curve; 4] = [
        Segment::new([0.0, 0.0], [14.0, 0.0])?.into(),
        Arc::through([8.0, -1.0], [13.0, 3.0], [8.0, 7.0])?.into(),
        Segment::new([14.0, 6.0], [0.0, 6.0])?.into(),
        Segment::new([0.0, 6.0], [0.0, 0.0])?.into(),
    ];

    // A trim removes the stretch under the click, up to the nearest crossings.
    let mut sketch = cut_at_crossings(&drawn)?;
    for click in [[13.5, 0.1], [13.5, 5.9], [8.5, -1.0], [8.5, 7.0]] {
        take_nearest(&mut sketch, click)?;
    }

    // A fillet runs from the end of one leg to the start of the next.
    let corner = Point::new(0.0, 6.0);
    let top = leaving(corner, &take_nearest(&mut sketch, [5.0, 6.1])?)?;
    let left = leaving(corner, &take_nearest(&mut sketch, [0.1, 3.0])?)?;
    let fillet = top.reversed().fillet(&left, 2.0)?;
    sketch.extend([fillet.first().clone(), fillet.arc().clone().into(), fillet.second().clone()]);

    // Every joint is closed bit for bit, so the face under the click needs no tolerance.
    let lines: Vec<Geometry> = sketch.into_iter().map(Geometry::from).collect();
    let picked = Features::new(&lines).polygonize_at([5.0, 3.0])?;
    let face = picked.rows().first().ok_or("the click is in no closed region")?;
    let part = Region::try_from(face.geometry())?;
    println!("the part has {} legs, and an area of {:.4}", part.legs().count(), part.area());

    println!("a cutter of radius 0.25 follows:");
    for leg in part.offset(0.25)?.legs() {
        let Point { x, y } = leg.end().ok_or("a whole circle has no end")?.point();
        match leg.radius() {
            Some(radius) => println!("  an arc of radius {radius:.4} to {x:.4} {y:.4}"),
            None => println!("  a line to {x:.4} {y:.4}"),
        }
    }
    Ok(())
}

/// The crossings are irrational. Each is rounded once, so the stretches that meet there still do.
fn cut_at_crossings(curves: &[Curve]) -> Result<Vec<Curve>> {
    let arrangement = Arrangement::new(curves)?;
    let edges = arrangement.half_edges().filter(|half| half.index() < half.twin().index());
    Ok(edges
        .flat_map(|edge| edge.legs())
        .map(|leg| leg.rounded())
        .collect::<std::result::Result<_, _>>()?)
}

fn take_nearest(sketch: &mut Vec<Curve>, [x, y]: [f64; 2]) -> Result<Curve> {
    let distances = sketch.iter().map(|curve| {
        curve.closest_point([x, y]).map_or(f64::INFINITY, |near| (near.x - x).hypot(near.y - y))
    });
    let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
    Ok(sketch.remove(nearest.ok_or("the sketch is empty")?.0))
}

/// The curve's leg, directed away from the corner at one of its ends.
fn leaving(corner: Point, curve: &Curve) -> Result<Leg> {
    let leg = curve.leg(0).ok_or("the curve has no leg")?;
    Ok(if leg.end().is_some_and(|end| end.point() == corner) { leg.reversed() } else { leg })
}
