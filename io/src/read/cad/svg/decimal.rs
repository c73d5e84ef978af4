//! Sums of coordinates, taken as the decimals that the file has and rounded once.
//!
//! In floats, 0.1 + 0.2 misses a vertex at 0.3, and a closed outline in relative commands misses
//! its own start.

use num_bigint::BigInt;
use std::ops::Add;

/// `digits` times ten to the power `exponent`.
#[derive(Clone)]
pub struct Decimal {
    digits: BigInt,
    exponent: i32,
}

impl Decimal {
    /// The shortest decimal that reads as this float. That is the number as it was written, if it
    /// had at most 15 digits or was printed from a float. `None` unless it is finite.
    pub fn of(value: f64) -> Option<Self> {
        let text = format!("{value:e}");
        let (mantissa, exponent) = text.split_once('e')?;
        let decimals = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        Some(Self {
            digits: mantissa.replace('.', "").parse::<i64>().ok()?.into(),
            exponent: exponent.parse::<i32>().ok()? - decimals as i32,
        })
    }

    /// The nearest float.
    pub fn rounded(&self) -> f64 {
        format!("{}e{}", self.digits, self.exponent).parse().unwrap_or(f64::NAN)
    }
}

impl Add for Decimal {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (fine, coarse) =
            if self.exponent < other.exponent { (self, other) } else { (other, self) };
        let scale = BigInt::from(10).pow(coarse.exponent.abs_diff(fine.exponent));
        Self { digits: fine.digits + coarse.digits * scale, ..fine }
    }
}

/// The float nearest to the sum of these numbers as decimals. NaN if one is not finite.
pub fn sum<const COUNT: usize>(terms: [f64; COUNT]) -> f64 {
    let sum = terms.into_iter().map(Decimal::of).reduce(|sum, term| Some(sum? + term?));
    sum.flatten().map_or(f64::NAN, |sum| sum.rounded())
}

/// A coordinate of a path's current point.
#[derive(Clone, Default)]
pub struct Coordinate {
    pub value: f64,
    /// What `value` was rounded from, if it is a sum.
    sum: Option<Decimal>,
}

impl Coordinate {
    pub fn absolute(value: f64) -> Self {
        Self { value, sum: None }
    }

    pub fn moved(&self, by: f64) -> Self {
        let start = self.sum.clone().or_else(|| Decimal::of(self.value));
        let sum = start.zip(Decimal::of(by)).map(|(start, by)| start + by);
        Self { value: sum.as_ref().map_or(f64::NAN, Decimal::rounded), sum }
    }
}
