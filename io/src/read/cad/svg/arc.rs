//! SVG's arc between two points. Its ends are kept exactly, so its radii may move by a rounding.

use toleft::{Affine, Angle, Arc, Circle, Error, Path, Point};

pub struct ArcTo {
    pub radii: [f64; 2],
    pub degrees: f64,
    pub is_large: bool,
    pub is_positive: bool,
    pub end: Point,
}

impl ArcTo {
    pub fn extend(&self, path: Path) -> Result<Path, Error> {
        let (start, end, [rx, ry]) = (path.end().point(), self.end, self.radii.map(f64::abs));
        if start == end || rx == 0.0 || ry == 0.0 {
            return path.line_to(end);
        }
        let (dx, dy) = (end.x - start.x, end.y - start.y);
        if rx == ry {
            return path.bulge_to(end, self.bulge(libm::hypot(dx, dy) / rx));
        }
        // The chord, where the ellipse is the unit circle; and the image of its perpendicular.
        let (sin, cos) = libm::sincos(self.degrees.to_radians());
        let (u, v) = ((cos * dx + sin * dy) / rx, (cos * dy - sin * dx) / ry);
        let across = [-cos * rx * v - sin * ry * u, cos * ry * u - sin * rx * v];
        let unit_arc = Arc::from_bulge([0.0, 0.0], [1.0, 0.0], self.bulge(libm::hypot(u, v)))?;
        Ok(path.follow(unit_arc.transformed(&chord_frame(start, end, across)?)))
    }

    /// For a chord of this many radii. Radii that are too short grow until they reach.
    fn bulge(&self, chord: f64) -> f64 {
        let sin = (chord / 2.0).min(1.0);
        let small = sin / (1.0 + ((1.0 - sin) * (1.0 + sin)).sqrt());
        let size = if self.is_large { 1.0 / small } else { small };
        if self.is_positive { size } else { -size }
    }
}

/// The quarter of an upright ellipse that rounds `corner`, exactly tangent to both of its sides.
/// It runs from the side at `corner.x` to the side at `corner.y`.
pub fn fillet(centre: Point, corner: Point) -> Result<Arc, Error> {
    let quarter = Circle::new([0.0, 0.0], 1.0)?.arc(Angle::ZERO, Angle::degrees(90.0)?)?;
    Ok(quarter.transformed(&box_frame(centre, corner)?))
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
fn box_frame(start: Point, end: Point) -> Result<Affine, Error> {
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
