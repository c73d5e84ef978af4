//! Square grids whose spacing is an exact ratio.

use crate::error::{Error, require, require_finite};
use crate::number::error_free::two_product;
use crate::number::{Dyadic, ROUNDOFF, Ring, Sign, TINY, Vec2, sign_of};
use crate::planar::ExactPoint;
use crate::point::Point;
use std::fmt;
use std::str::FromStr;

/// The largest power of ten that is a float.
const MOST_PLACES: u32 = 22;

/// A grid point, as multiples of the spacing. They are whole, and below 2^52.
pub(super) type Cell = [f64; 2];

/// The points (i·g, j·g), for an exact spacing g. A node is such a point rounded once, so on a
/// decimal grid it prints with that many places. Its cell reaches half a spacing each way, and
/// holds its left and lower sides.
///
/// ```
/// use toleft::topology::Grid;
/// assert_eq!("0.001".parse(), Grid::decimal(3));
/// assert_eq!("1/3".parse(), Grid::ratio(1.0, 3.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    numerator: f64,
    denominator: f64,
}

impl Grid {
    /// The spacing 10^-`places`. Beyond 22 places either way, it is the float nearest to that.
    ///
    /// # Errors
    /// As [`Self::ratio`], if that is beyond the range of `f64`.
    pub fn decimal(places: i32) -> Result<Self, Error> {
        format!("1e{}", -i64::from(places)).parse()
    }

    /// The spacing `numerator / denominator`, unrounded.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::NoDistance`], for either or for their rounded quotient.
    pub fn ratio(numerator: f64, denominator: f64) -> Result<Self, Error> {
        require(!(numerator <= 0.0 || denominator <= 0.0), Error::NoDistance)?;
        require_finite(&[numerator, denominator, numerator / denominator])?;
        require(numerator / denominator > 0.0, Error::NoDistance)
            .map(|()| Self { numerator, denominator })
    }

    /// The spacing, rounded.
    pub fn spacing(self) -> f64 {
        self.numerator / self.denominator
    }

    /// Four ulps of a coordinate. Then rounding moves a node by at most a quarter of a cell.
    pub(crate) fn finest_for(largest: f64) -> Self {
        let ulp = if largest == f64::MAX {
            largest - largest.next_down()
        } else {
            largest.next_up() - largest
        };
        Self { numerator: 4.0 * ulp, denominator: 1.0 }
    }

    fn compare(self, other: Self) -> Sign {
        let [ours, theirs] = [self, other].map(|grid| Point::new(grid.numerator, grid.denominator));
        sign_of!(|N| Vec2::<N>::of(ours).cross(&Vec2::of(theirs)))
    }

    pub(crate) fn is_finer_than(self, other: Self) -> bool {
        self.compare(other) == Sign::Negative
    }

    /// The node of the cell that holds a finite point.
    pub(crate) fn nearest_node(self, point: Point) -> Point {
        self.node(self.cell(&ExactPoint::float(point)))
    }

    /// The cell of a point that is rational.
    pub(super) fn cell(self, point: &ExactPoint) -> Cell {
        [0, 1].map(|axis| {
            let estimate = <[f64; 2]>::from(point.point())[axis] / self.spacing();
            // The point, the spacing and the quotient are each rounded once, which is 3u. The gap
            // below one half covers the rounding of this sum, and underflow.
            let is_clear =
                (estimate - estimate.round()).abs() + 4.0 * ROUNDOFF * estimate.abs() < 0.499;
            if is_clear && self.spacing() > TINY {
                estimate.round() + 0.0
            } else if point.is_float() && self.is_binary() {
                // The quotient is exact, unless it is too small to matter.
                estimate.floor() + f64::from(estimate - estimate.floor() >= 0.5)
            } else {
                self.index(point, axis)
            }
        })
    }

    /// Whether the spacing is a power of two, as that of the finest grids is.
    fn is_binary(self) -> bool {
        let fraction_bits = self.numerator.to_bits() & ((1 << (f64::MANTISSA_DIGITS - 1)) - 1);
        self.denominator == 1.0 && fraction_bits == 0
    }

    /// ⌊x/g + ½⌋.
    fn index(self, point: &ExactPoint, axis: usize) -> f64 {
        let parts = point.rational_parts();
        let step = parts.z.times(&Dyadic::from_f64(self.numerator));
        let raised = parts[axis].times(&Dyadic::from_f64(self.denominator)) + step.shifted(-1);
        let towards_zero = raised.truncated_over(&step, 0);
        towards_zero.rounded() - f64::from(towards_zero.times(&step) > raised)
    }

    pub(super) fn node(self, cell: Cell) -> Point {
        Point::from(cell.map(|index| {
            match two_product(index, self.numerator) {
                (product, 0.0) if product.abs() > TINY || index == 0.0 => {
                    product / self.denominator
                }
                _ => {
                    let product = Dyadic::from_f64(index) * Dyadic::from_f64(self.numerator);
                    product.rounded_over(&Dyadic::from_f64(self.denominator))
                }
            }
            .clamp(f64::MIN, f64::MAX)
        }))
    }

    /// The side of the line from `from` to `to` that a cell's corner is on. `corner` is ±1 on each axis.
    pub(super) fn side(self, [from, to]: [Point; 2], cell: Cell, corner: [f64; 2]) -> Sign {
        let doubled = Point::new(2.0 * cell[0] + corner[0], 2.0 * cell[1] + corner[1]);
        sign_of!(|N| {
            let corner = Vec2::<N>::of(doubled).scaled(&N::from_f64(self.numerator));
            let start = Vec2::of(from).scaled(&N::from_f64(self.denominator).doubled());
            Vec2::between(from, to).cross(&corner.minus(&start))
        })
    }
}

/// Grids are equal if their spacings are.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.compare(*other) == Sign::Zero
    }
}

/// Reads `a/b`, or a decimal. One of up to 15 digits and 22 places is taken exactly, and any other
/// as the nearest float.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |text: &str| text.trim().parse::<f64>().map_err(|_| Error::NotANumber);
        if let Some((numerator, denominator)) = text.split_once('/') {
            return Self::ratio(number(numerator)?, number(denominator)?);
        }
        let nearest = Self::ratio(number(text)?, 1.0)?;
        let shortest = format!("{:e}", nearest.numerator);
        let (mantissa, exponent) = shortest.split_once('e').ok_or(Error::NotANumber)?;
        let digits = mantissa.replace('.', "");
        let places = digits.len() as f64 - 1.0 - number(exponent)?;
        if digits.len() > f64::DIGITS as usize || !(1.0..=f64::from(MOST_PLACES)).contains(&places)
        {
            return Ok(nearest);
        }
        Self::ratio(number(&digits)?, number(&format!("1e{places}"))?)
    }
}

/// Text that reads back as the same grid.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |value: f64| {
            if (1e-5..1e16).contains(&value) { value.to_string() } else { format!("{value:e}") }
        };
        let decimal = short(self.spacing());
        if decimal.parse() == Ok(*self) {
            f.pad(&decimal)
        } else {
            f.pad(&format!("{}/{}", short(self.numerator), short(self.denominator)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::Vec3;
    use crate::number::shares::exact;

    /// The three roundings are worst together where the point's mantissa is near 1, and the quotient's near 2.
    #[test]
    fn the_side_of_a_cell_is_found_on_the_finest_grids() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..4000 {
            let denominator = 1.0 + rng.f64();
            let grid = Grid::ratio((1.0 + rng.f64() / 8.0) * denominator, denominator).unwrap();
            let index = ((1.0 + rng.f64() / 64.0) * 2f64.powi(48) / grid.spacing()).ceil();
            let side = exact(index - 0.5) * exact(grid.numerator);
            let (x, y) = (side.clone(), side - Dyadic::power_of_two(-99));
            let point = ExactPoint::rational(Vec3 { x, y, z: exact(denominator) });
            assert_eq!(grid.cell(&point), [index, index - 1.0], "{grid:?}");
        }
    }
}
