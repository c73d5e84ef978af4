//! From exact numbers to the nearest floats.

use super::{Dyadic, Ring, Sign};

/// The weight of a subnormal's last bit.
const LEAST_EXPONENT: i64 = -1074;

impl Dyadic {
    /// The midpoint of two floats, where rounding passes from one to the next. An infinity counts as 2^1024.
    pub fn halfway(a: f64, b: f64) -> Self {
        let beyond = |value: f64| Self::from_f64(value.signum()).shifted(1024);
        let [a, b] = [a, b]
            .map(|value| if value.is_finite() { Self::from_f64(value) } else { beyond(value) });
        (a + b).shifted(-1)
    }

    /// The nearest float, as [`Self::rounded_over`] gives for a divisor of one, but with no division.
    pub fn rounded(&self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        let (is_negative, excess) =
            (self.sign() == Sign::Negative, self.mantissa.bits() as i64 - 63);
        let bits = match u64::try_from(excess) {
            Ok(dropped) => {
                // A shift rounds down, which takes a negative number away from zero. The bits that are
                // dropped matter only in breaking a tie, for which the last bit will do.
                let is_inexact = self.mantissa.trailing_zeros() < dropped;
                ((&self.mantissa >> dropped).low_word() - u64::from(is_negative && is_inexact))
                    | u64::from(is_inexact)
            }
            Err(_) => self.mantissa.low_word() << -excess,
        };
        let size = round_scaled(bits, self.exponent + excess);
        if is_negative { 0.0 - size } else { size }
    }

    /// `self / divisor` rounded to the nearest float, ties to even. Beyond the range of `f64` it
    /// is infinite, and it is never a negative zero. The divisor must not be zero.
    pub fn rounded_over(&self, divisor: &Self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        // Scale so that the quotient has 62 or 63 bits.
        let shift = 62 + divisor.mantissa.bits() as i64 - self.mantissa.bits() as i64;
        let (quotient, remainder) = self.divide(divisor, shift);
        // A remainder matters only in breaking a tie, for which the last bit will do.
        let bits = quotient.low_word() | u64::from(!remainder.is_zero());
        let size = round_scaled(bits, self.exponent - divisor.exponent - shift);
        if quotient.sign() == Sign::Negative { 0.0 - size } else { size }
    }
}

/// The float nearest to `bits · 2^exponent`, where `bits` has 55 to 63 bits.
fn round_scaled(bits: u64, exponent: i64) -> f64 {
    let length = i64::from(u64::BITS - bits.leading_zeros());
    let last_place = (exponent + length - 53).max(LEAST_EXPONENT);
    let dropped = last_place - exponent;
    if dropped > 63 {
        return 0.0;
    }
    let (kept, rest, half) = (bits >> dropped, bits & ((1 << dropped) - 1), 1 << (dropped - 1));
    let mantissa = kept + u64::from(rest > half || (rest == half && kept & 1 == 1));
    // The mantissa's leading bit, and any carry, add themselves to the exponent field.
    let field = (last_place - LEAST_EXPONENT).min(2047) as u64;
    f64::from_bits(((field << 52) + mantissa).min(f64::INFINITY.to_bits()))
}
