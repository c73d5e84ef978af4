//! Words to numbers.

use crate::error::{Result, bail, quote};

/// The float nearest to a decimal number.
pub fn number(word: &str) -> Result<f64> {
    match fast_float2::parse::<f64, _>(word) {
        Ok(value) if value.is_finite() => Ok(value),
        Ok(_) if word.contains(|c: char| c.is_ascii_digit()) => {
            bail!("{} is beyond the range of a 64-bit float", quote(word))
        }
        Ok(_) => bail!("{} is not a finite number", quote(word)),
        Err(_) if word.contains(',') => bail!(
            "{} is not a number: use a point for decimals, and spaces between numbers",
            quote(word)
        ),
        Err(_) => bail!("{} is not a number", quote(word)),
    }
}

/// The value of a word that is NaN, an infinity, or beyond the range of a float.
pub fn not_finite(word: &str) -> Option<f64> {
    fast_float2::parse(word).ok().filter(|value: &f64| !value.is_finite())
}

/// The quick way to read a number. Where it fails, [`number`] says why.
#[inline]
pub fn plain_number(word: &[u8]) -> Option<f64> {
    fast_float2::parse(word).ok().filter(|value: &f64| value.is_finite())
}
