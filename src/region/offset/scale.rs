//! The unit of length in which an offset is drawn, and how its bound of 2^-40 units is spent.
//!
//! The unit is the power of two just below the largest coordinate plus the distance. So no square
//! overflows or underflows, and a computed point is off by a few times 2^-52. Each length here is
//! well above the errors that those before it allow. None of them decides where curves cross.

use crate::number::power_of_two;
use crate::point::Point;

/// Points of a raw contour that are this near are taken for one. It covers their rounding.
pub(super) const SAME: f64 = power_of_two(-48);

/// A leg of the input that is this short is left out, since its direction is mostly rounding.
pub(super) const SHORTEST: f64 = power_of_two(-46);

/// A face is probed this far from its boundary. One that is thinner counts as covered.
pub(super) const PROBE: f64 = power_of_two(-43);

/// A point that is nearer to the input than the distance less this is surely covered.
pub(super) const MARGIN: f64 = power_of_two(-42);

/// A leg or a gap of this size is a speck, and the distance grows by as much to cover it.
pub(super) const SPECK: f64 = power_of_two(-42);

/// For a distance up to this, the input itself keeps the bound.
pub(super) const NEGLIGIBLE: f64 = power_of_two(-41);

/// A power of two, so that scaling by it rounds nothing of any size that matters.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub unit: f64,
    pub inverse: f64,
}

impl Scale {
    /// The unit stays large enough for the lengths above to be normal floats.
    pub fn of(size: f64) -> Self {
        let exponent = libm::ilogb(size).clamp(-960, 1022);
        Self { unit: power_of_two(exponent), inverse: power_of_two(-exponent) }
    }
}

pub(super) fn scaled(point: Point, factor: f64) -> Point {
    Point::new(point.x * factor + 0.0, point.y * factor + 0.0)
}
