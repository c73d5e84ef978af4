//! SVG's arc between two points. Its ends are kept exactly, so its radii may move by a rounding.

use crate::read::elliptical::{box_frame, bulge_to};
use toleft::{Angle, Arc, Circle, Error, Path, Point};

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
        bulge_to(path, end, self.bulge(libm::hypot(u, v)), across)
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
