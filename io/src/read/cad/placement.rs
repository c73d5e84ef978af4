//! Where a block or a group stands in the drawing.

use toleft::{Affine, Angle, Curve, Error};

/// Maps compose exactly. Most entities have none, and are spared the exact arithmetic.
#[derive(Clone)]
pub struct Placement {
    map: Option<Affine>,
    /// If not, only the stretch is kept.
    is_exact: bool,
    /// No length grows by more than this factor.
    pub stretch: f64,
    /// How many maps were composed.
    pub maps: usize,
}

impl Placement {
    pub const IDENTITY: Self = Self { map: None, is_exact: true, stretch: 1.0, maps: 0 };

    /// Measures the stretch of maps, far sooner than composing them would. It places nothing.
    pub const GAUGE: Self = Self { map: None, is_exact: false, stretch: 1.0, maps: 0 };

    /// The placement of what is mapped as in [`Affine::new`], and then placed by this.
    pub fn mapped(&self, coefficients: [f64; 6]) -> Result<Self, Error> {
        if coefficients == [1.0, 0.0, 0.0, 1.0, 0.0, 0.0] {
            return Ok(self.clone());
        }
        let [a, b, c, d, ..] = coefficients;
        let stretch = libm::hypot(a + d, b - c).midpoint(libm::hypot(a - d, b + c));
        self.after(|| Affine::new(coefficients), stretch)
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
        stretch: f64,
    ) -> Result<Self, Error> {
        let map = match &self.map {
            Some(outer) => Some(inner()?.then(outer)),
            None => self.is_exact.then(inner).transpose()?,
        };
        Ok(Self { map, stretch: self.stretch * stretch, maps: self.maps + 1, ..*self })
    }
}
