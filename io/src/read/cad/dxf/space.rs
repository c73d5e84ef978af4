//! From an entity's own coordinates to the plan: the drawing as seen from above.

use super::records::Record;
use crate::error::{Result, ensure};
use crate::read::cad::placement::Placement;
use toleft::{Curve, Error, Point};

pub type Vector = [f64; 3];

const UP: Vector = [0.0, 0.0, 1.0];
const AXES: [Vector; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], UP];

pub fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub fn unit(vector: Vector) -> Vector {
    let length = libm::hypot(libm::hypot(vector[0], vector[1]), vector[2]);
    vector.map(|term| term / length)
}

/// The normal of an entity's plane.
pub fn extrusion(entity: &Record<'_>) -> Result<Vector> {
    let normal = entity.point_or(210, UP)?;
    ensure!(normal != [0.0; 3], "its extrusion vector is zero");
    Ok(normal)
}

pub fn is_upright(normal: Vector) -> bool {
    normal[..2] == [0.0; 2]
}

/// A coordinate system inside the drawing, as a map to world coordinates.
///
/// While every plane on the way is level, z plays no part and the map is exact. The axes of a
/// tilted plane are irrational, so from there on the map is rounded.
#[derive(Clone)]
pub struct Space {
    exact: Option<Placement>,
    axes: [Vector; 3],
    origin: Vector,
}

impl Space {
    pub const WORLD: Self = Self { exact: Some(Placement::IDENTITY), axes: AXES, origin: [0.0; 3] };

    pub fn is_tilted(&self) -> bool {
        self.exact.is_none()
    }

    pub fn max_scale(&self) -> f64 {
        self.exact.as_ref().map_or(1.0, |placement| placement.max_scale)
    }

    fn turn(&self, [x, y, z]: Vector) -> Vector {
        std::array::from_fn(|i| self.axes[0][i] * x + self.axes[1][i] * y + self.axes[2][i] * z)
    }

    fn locate(&self, point: Vector) -> Vector {
        let turned = self.turn(point);
        std::array::from_fn(|i| self.origin[i] + turned[i])
    }

    /// The space with these axes and this origin in ours, rounded.
    pub fn tilted(&self, axes: [Vector; 3], origin: Vector) -> Self {
        Self { exact: None, axes: axes.map(|axis| self.turn(axis)), origin: self.locate(origin) }
    }

    fn level(
        &self,
        axes: [Vector; 3],
        origin: Vector,
        exactly: impl FnOnce(&Placement) -> Result<Placement, Error>,
    ) -> Result<Self, Error> {
        Ok(Self {
            exact: self.exact.as_ref().map(exactly).transpose()?,
            ..self.tilted(axes, origin)
        })
    }

    pub fn moved(&self, by: Vector) -> Result<Self, Error> {
        self.level(AXES, by, |placement| placement.moved(by[0], by[1]))
    }

    pub fn scaled(&self, [x, y, z]: Vector) -> Result<Self, Error> {
        self.level([[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]], [0.0; 3], |placement| {
            placement.scaled(x, y)
        })
    }

    pub fn turned(&self, degrees: f64) -> Result<Self, Error> {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        self.level([[cos, sin, 0.0], [-sin, cos, 0.0], UP], [0.0; 3], |placement| {
            placement.turned(degrees)
        })
    }

    /// The entity's object coordinate system (OCS), by the arbitrary axis algorithm of the DXF
    /// reference.
    pub fn of_entity(&self, entity: &Record<'_>) -> Result<Self> {
        let normal = extrusion(entity)?;
        if is_upright(normal) {
            let way = normal[2].signum();
            return Ok(self.scaled([way, 1.0, way])?);
        }
        let normal = unit(normal);
        let is_steep = normal[0].abs() < 1.0 / 64.0 && normal[1].abs() < 1.0 / 64.0;
        let x = unit(cross(if is_steep { AXES[1] } else { UP }, normal));
        Ok(self.tilted([x, cross(normal, x), normal], [0.0; 3]))
    }

    /// Drops z. A tilted space is applied here, in floats; a level one is applied later, exactly,
    /// by [`Self::place_projected`].
    pub fn project(&self, point: Vector) -> Point {
        let [x, y, _] = if self.is_tilted() { self.locate(point) } else { point };
        Point::new(x, y)
    }

    pub fn project_direction(&self, direction: Vector) -> [f64; 2] {
        let [x, y, _] = if self.is_tilted() { self.turn(direction) } else { direction };
        [x, y]
    }

    pub fn place_projected(&self, curve: Curve) -> Curve {
        self.exact.as_ref().unwrap_or(&Placement::IDENTITY).place(curve)
    }

    /// Places a curve that lies at the height `z`. Fails as singular if its plane is seen edge-on.
    pub fn place_level(&self, curve: Curve, z: f64) -> Result<Curve, Error> {
        if !self.is_tilted() {
            return Ok(self.place_projected(curve));
        }
        let ([x, y, _], origin) = (self.axes, self.locate([0.0, 0.0, z]));
        Ok(Placement::IDENTITY.mapped([x[0], x[1], y[0], y[1], origin[0], origin[1]])?.place(curve))
    }
}
