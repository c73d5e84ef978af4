//! Plain floats propose the real roots of a quartic. Nothing here is trusted: a bad proposal
//! fails its certificate, and costs only time.

use arrayvec::ArrayVec;

/// The real roots, by Ferrari's method and then Newton's. The terms run from the constant one up.
#[inline(always)]
pub(super) fn quartic_roots(terms: [f64; 5]) -> ArrayVec<f64, 4> {
    let scale = terms[4].recip();
    let [e, d, c, b, _] = terms.map(|term| term * scale);
    // With u = y - shift, the quartic is y⁴ + p·y² + q·y + r.
    let shift = b / 4.0;
    let p = c - 6.0 * shift * shift;
    let q = d - shift * (2.0 * c - 8.0 * shift * shift);
    let r = e - shift * (d - shift * (c - 3.0 * shift * shift));
    // It factors as (y² + s·y + m)(y² - s·y + n), where s² is a root of the resolvent.
    let square = largest_cubic_root(2.0 * p, p * p - 4.0 * r, -q * q).max(0.0);
    let (s, sum) = (square.sqrt(), p + square);
    let gap_squared = sum * sum - 4.0 * r;
    let gap = if gap_squared > square * square { gap_squared.sqrt().copysign(q) } else { q / s };

    let mut roots = ArrayVec::new();
    for (slope, twice_constant) in [(s, sum - gap), (-s, sum + gap)] {
        let discriminant = square - 2.0 * twice_constant;
        if discriminant > 0.0 {
            let reach = discriminant.sqrt();
            roots.extend([-reach, reach].map(|side| (side - slope) / 2.0 - shift));
        }
    }
    for u in &mut roots {
        let value = (((*u + b) * *u + c) * *u + d) * *u + e;
        *u -= value / (((4.0 * *u + 3.0 * b) * *u + 2.0 * c) * *u + d);
    }
    roots
}

/// The largest real root of z³ + a·z² + b·z + c.
#[inline(always)]
fn largest_cubic_root(a: f64, b: f64, c: f64) -> f64 {
    let shift = a / 3.0;
    let (q, r) = (shift * shift - b / 3.0, shift * (shift * shift - b / 2.0) + c / 2.0);
    let discriminant = r * r - q * q * q;
    let depressed = if discriminant < 0.0 {
        let size = q.sqrt();
        2.0 * size * ((-r / (q * size)).clamp(-1.0, 1.0).acos() / 3.0).cos()
    } else {
        let first = -(r.abs() + discriminant.sqrt()).cbrt().copysign(r);
        if first == 0.0 { 0.0 } else { first + q / first }
    };
    depressed - shift
}
