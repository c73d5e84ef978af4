//! Float operations that also give what their rounding lost: `(rounded, lost)` sums to the exact
//! result. On overflow, one of the two is infinite or NaN.

#[inline(always)]
pub(crate) fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let b_part = sum - a;
    let a_part = sum - b_part;
    (sum, (a - a_part) + (b - b_part))
}

/// Exact unless the product is below 2^-969, where up to 2^-1075 more may be lost.
#[inline(always)]
pub(crate) fn two_product(a: f64, b: f64) -> (f64, f64) {
    let product = a * b;
    (product, a.mul_add(b, -product))
}
