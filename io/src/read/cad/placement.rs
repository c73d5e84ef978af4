//! Where a block or a group stands in the drawing.

use toleft::{Affine, Angle, Curve, Error};

/// The exact composition of the affine maps above an entity. Most entities are under no map, and
/// need no exact arithmetic.
#[derive(Clone)]
pub struct Placement {
    map: Option<Affine>,
    /// No length grows by more than this factor.
    pub max_scale: f64,
    /// How many maps were composed.
    pub maps: usize,
}

impl Placement {
    pub const IDENTITY: Self = Self { map: None, max_scale: 1.0, maps: 0 };

    /// Composes an inner map, with the coefficients of [`Affine::new`], which acts before this one.
    pub fn mapped(&self, coefficients: [f64; 6]) -> Result<Self, Error> {
        if coefficients == [1.0, 0.0, 0.0, 1.0, 0.0, 0.0] {
            return Ok(self.clone());
        }
        let [a, b, c, d, ..] = coefficients;
        // This is the largest singular value of the linear part.
        let max_scale = libm::hypot(a + d, b - c).midpoint(libm::hypot(a - d, b + c));
        self.after(|| Affine::new(coefficients), max_scale)
    }

    pub fn moved(&self, x: f64, y: f64) -> Result<Self, Error> {
        self.mapped([1.0, 0.0, 0.0, 1.0, x, y])
    }

    pub fn scaled(&self, x: f64, y: f64) -> Result<Self, Error> {
        self.mapped([x, 0.0, 0.0, y, 0.0, 0.0])
    }

    pub fn turned(&self, degrees: f64) -> Result<Self, Error> {
        let angle = Angle::degrees(degrees)?;
        if angle == Angle::ZERO {
            return Ok(self.clone());
        }
        self.after(|| Ok(Affine::rotation(angle)), 1.0)
    }

    pub fn place(&self, curve: Curve) -> Curve {
        match &self.map {
            Some(map) => curve.transformed(map),
            None => curve,
        }
    }

    fn after(
        &self,
        inner: impl FnOnce() -> Result<Affine, Error>,
        max_scale: f64,
    ) -> Result<Self, Error> {
        let map = Some(match &self.map {
            Some(outer) => inner()?.then(outer),
            None => inner()?,
        });
        Ok(Self { map, max_scale: self.max_scale * max_scale, maps: self.maps + 1 })
    }
}
