//! Angles, as rotations with rational sine and cosine.

use crate::error::{Error, require_finite};
use crate::number::{Ring, Vec3};
use std::f64::consts::FRAC_PI_2;

/// A counter-clockwise angle, held as a rotation that is exactly rigid.
///
/// Whole quarter turns are taken out exactly, where `FRAC_PI_2` counts as one. What is left, θ,
/// becomes the rotation whose tan(θ/2) is a float, which is within 2^-51 radians of θ and the
/// same on every platform. So a radius stays exactly as given, and 90° is exactly a right angle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angle {
    pub(crate) quarter_turns: u8,
    pub(crate) half_tangent: f64,
}

impl Angle {
    /// No rotation.
    pub const ZERO: Self = Self { quarter_turns: 0, half_tangent: 0.0 };

    /// An angle in degrees.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn degrees(degrees: f64) -> Result<Self, Error> {
        Self::reduce(degrees, 90.0)
    }

    /// An angle in radians.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn radians(radians: f64) -> Result<Self, Error> {
        Self::reduce(radians, FRAC_PI_2)
    }

    fn reduce(angle: f64, quarter: f64) -> Result<Self, Error> {
        require_finite(&[angle])?;
        let (mut rest, mut quarters) = libm::remquo(angle, quarter);
        // An odd eighth of a turn must have one form, so that opposite angles are exactly so.
        if rest == -quarter / 2.0 {
            (rest, quarters) = (-rest, quarters - 1);
        }
        let half_tangent = libm::tan(rest * (FRAC_PI_2 / quarter / 2.0)) + 0.0;
        Ok(Self { quarter_turns: quarters.rem_euclid(4) as u8, half_tangent })
    }

    /// The point of the unit circle at this angle, with a positive weight.
    #[inline(always)]
    pub(crate) fn on_circle<N: Ring>(self) -> Vec3<N> {
        let (one, t) = (N::from_f64(1.0), N::from_f64(self.half_tangent));
        let (cos, sin) = (one.minus(&t.times(&t)), t.plus(&t));
        let (x, y) = match self.quarter_turns {
            0 => (cos, sin),
            1 => (-sin, cos),
            2 => (-cos, -sin),
            _ => (sin, -cos),
        };
        Vec3 { x, y, z: one + t.times(&t) }
    }
}
