//! Elliptical arcs whose ends are exactly two given points.

use toleft::{Affine, Arc, Error, Path, Point};

/// Extends a path by the image of the circular arc with this bulge from (0, 0) to (1, 0). The map
/// takes that chord to the one from the path's end to `end`, and the vector (0, 1) to `across`.
pub fn bulge_to(path: Path, end: Point, bulge: f64, across: [f64; 2]) -> Result<Path, Error> {
    let frame = chord_frame(path.end().point(), end, across)?;
    Ok(path.follow(Arc::from_bulge([0.0, 0.0], [1.0, 0.0], bulge)?.transformed(&frame)))
}

/// Takes (0, 0) exactly to `start`, (1, 0) exactly to `end`, and the vector (0, 1) to `across`.
fn chord_frame(start: Point, end: Point, across: [f64; 2]) -> Result<Affine, Error> {
    // Along each axis: the chord's length in the box's unit, and that unit.
    let along = |length: f64| if length == 0.0 { (0.0, 1.0) } else { (1.0, length) };
    let ((x, x_unit), (y, y_unit)) = (along(end.x - start.x), along(end.y - start.y));
    let in_units = Affine::new([x, y, across[0] / x_unit, across[1] / y_unit, 0.0, 0.0])?;
    Ok(in_units.then(&box_frame(start, end)?))
}

/// Takes the unit square exactly onto the box from `start` to `end`. A side of no length becomes 1.
pub fn box_frame(start: Point, end: Point) -> Result<Affine, Error> {
    let swap = Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0])?;
    let along_y = swap.then(&scaling_by_difference(start.y, end.y)?).then(&swap);
    Ok(scaling_by_difference(start.x, end.x)?.then(&along_y).then(&Affine::translation(start)?))
}

/// Multiplies x by `to - from`, unless that is zero. It need not be a float, so it is left to a
/// product of maps.
fn scaling_by_difference(from: f64, to: f64) -> Result<Affine, Error> {
    if from == to {
        return Affine::scaling(1.0, 1.0);
    }
    let linear = |[a, b, c, d]: [f64; 4]| Affine::new([a, b, c, d, 0.0, 0.0]);
    Ok(linear([1.0, -1.0, 0.0, 1.0])?
        .then(&linear([to, 1.0, from, 1.0])?)
        .then(&linear([1.0, 0.0, -from, 1.0])?))
}
