//! Arithmetic on vectors, which are plain arrays: `[x, y]` or `[x, y, z]`.
//!
//! Every number is correctly rounded, and every test is exact. A result beyond the range of `f64`
//! is infinite. Where there is no answer, as for an input that is not finite, it is `None`.
//!
//! ```
//! use toleft::vector;
//! assert_eq!(vector::sum(&[1e100, 1.0, -1e100]), Some(1.0));
//! assert_eq!(vector::normalised([3e-200, 0.0, -4e-200]), Some([0.6, 0.0, -0.8]));
//! assert_eq!(vector::are_parallel([1.0, 3.0], [0.1, 0.3]), Some(false)); // 0.3 is not 3 × 0.1
//! ```

use crate::algebra::{Precise, Surd, construct};
use crate::number::{Ring, Sign, Vec3, sign_of};

/// `Some` if every number is finite.
fn finite(vectors: &[&[f64]]) -> Option<()> {
    vectors.iter().copied().flatten().all(|part| part.is_finite()).then_some(())
}

#[inline(always)]
fn total<N: Ring>(terms: impl Iterator<Item = N>) -> N {
    // Summing by blocks keeps the depth of the formula within what error bounds allow.
    let (mut total, mut block) = (N::from_f64(0.0), N::from_f64(0.0));
    for (i, term) in terms.enumerate() {
        block = block + term;
        if i % (1 << 20) == (1 << 20) - 1 {
            total = total + std::mem::replace(&mut block, N::from_f64(0.0));
        }
    }
    total + block
}

#[inline(always)]
fn exact_dot<N: Ring>(a: &[f64], b: &[f64]) -> N {
    total(a.iter().zip(b).map(|(&a, &b)| N::from_f64(a) * N::from_f64(b)))
}

#[inline(always)]
fn round<N: Precise>(value: N) -> Option<f64> {
    Surd::ratio(value, N::from_f64(1.0)).round()
}

#[inline(always)]
fn round_each<N: Precise, const D: usize>(part: impl Fn(usize) -> Surd<N>) -> Option<[f64; D]> {
    let mut rounded = [0.0; D];
    for (axis, value) in rounded.iter_mut().enumerate() {
        *value = part(axis).round()?;
    }
    Some(rounded)
}

fn is_zero(vector: &[f64]) -> bool {
    vector.iter().all(|&part| part == 0.0)
}

/// The sum of any number of terms, rounded once, in whatever order they come.
pub fn sum(terms: &[f64]) -> Option<f64> {
    finite(&[terms])?;
    Some(construct!(|N| round(total(terms.iter().map(|&term| N::from_f64(term))))))
}

/// The dot product of vectors of any length. `None` if their lengths differ.
pub fn dot(a: &[f64], b: &[f64]) -> Option<f64> {
    finite(&[a, b]).filter(|()| a.len() == b.len())?;
    Some(construct!(|N| round(exact_dot::<N>(a, b))))
}

/// The cross product.
pub fn cross(a: [f64; 3], b: [f64; 3]) -> Option<[f64; 3]> {
    torque([0.0; 3], a, b)
}

/// The cross product in the plane: positive if `b` points to the left of `a`.
pub fn perp_dot(a: [f64; 2], b: [f64; 2]) -> Option<f64> {
    dot(&a, &[b[1], -b[0]])
}

/// The torque about `pivot` of a force that acts at the point `at`: (at - pivot) × force. For the
/// plane, give z as 0 and read the z of the result.
pub fn torque(pivot: [f64; 3], at: [f64; 3], force: [f64; 3]) -> Option<[f64; 3]> {
    finite(&[&pivot, &at, &force])?;
    let torque = construct!(|N| {
        Vec3::<N>::between(pivot.into(), at.into())
            .cross(&Vec3::at(force.into()))
            .round_over(&N::from_f64(1.0))
    });
    Some(torque.into())
}

/// The length, with no overflow or underflow on the way.
pub fn length<const D: usize>(vector: [f64; D]) -> Option<f64> {
    finite(&[&vector])?;
    Some(construct!(|N| {
        let [whole, factor, weight] = [0.0, 1.0, 1.0].map(N::from_f64);
        Surd::new(whole, factor, exact_dot::<N>(&vector, &vector), weight).round()
    }))
}

/// The unit vector in the same direction. `None` for the zero vector.
pub fn normalised<const D: usize>(vector: [f64; D]) -> Option<[f64; D]> {
    finite(&[&vector]).filter(|()| !is_zero(&vector))?;
    Some(construct!(|N| {
        let square = exact_dot::<N>(&vector, &vector);
        round_each(|axis| Surd::over_root(N::from_f64(vector[axis]), &square))
    }))
}

/// The part of `vector` that is along `onto`. `None` if `onto` is zero.
pub fn projection<const D: usize>(vector: [f64; D], onto: [f64; D]) -> Option<[f64; D]> {
    combine(vector, onto, [0.0, 1.0])
}

/// The part of `vector` that is perpendicular to `from`. `None` if `from` is zero.
pub fn rejection<const D: usize>(vector: [f64; D], from: [f64; D]) -> Option<[f64; D]> {
    combine(vector, from, [1.0, -1.0])
}

/// Multiples of a vector and of its projection, added.
fn combine<const D: usize>(vector: [f64; D], axis: [f64; D], shares: [f64; 2]) -> Option<[f64; D]> {
    finite(&[&vector, &axis]).filter(|()| !is_zero(&axis))?;
    Some(construct!(|N| {
        let along = Surd::ratio(exact_dot::<N>(&vector, &axis), exact_dot(&axis, &axis));
        round_each(|i| {
            let [offset, scale, one] =
                [shares[0] * vector[i], shares[1] * axis[i], 1.0].map(N::from_f64);
            along.affine(&offset, &scale, &one)
        })
    }))
}

/// Whether one is a multiple of the other, as the zero vector is of any.
pub fn are_parallel<const D: usize>(a: [f64; D], b: [f64; D]) -> Option<bool> {
    finite(&[&a, &b])?;
    let minor = |i: usize, j: usize| sign_of!(|N| exact_dot::<N>(&[a[i], -a[j]], &[b[j], b[i]]));
    Some((0..D).all(|i| (0..i).all(|j| minor(i, j) == Sign::Zero)))
}

/// Whether the two point exactly opposite ways. The zero vector points no way.
pub fn are_opposite<const D: usize>(a: [f64; D], b: [f64; D]) -> Option<bool> {
    Some(are_parallel(a, b)? && ahead([0.0; D], a, b)? == Sign::Negative)
}

/// Whether the dot product is exactly zero.
pub fn are_perpendicular<const D: usize>(a: [f64; D], b: [f64; D]) -> Option<bool> {
    Some(ahead([0.0; D], a, b)? == Sign::Zero)
}

/// Positive if `target` is in front of an `eye` that looks along `forward`, negative if it is
/// behind, and zero if it is exactly abreast.
pub fn ahead<const D: usize>(eye: [f64; D], forward: [f64; D], target: [f64; D]) -> Option<Sign> {
    finite(&[&eye, &forward, &target])?;
    Some(sign_of!(|N| total(
        (0..D).map(|i| N::difference(target[i], eye[i]) * N::from_f64(forward[i]))
    )))
}

/// Unit vectors `[right, up, forward]` at right angles, with right = forward × up: a viewer's
/// own axes, of which `[right, up, -forward]` is right-handed. The frame's up
/// is as near to the given `up` as can be. If `forward` is parallel to that, the axis that it is
/// least along stands in for it. `None` if `forward` is zero.
pub fn frame(forward: [f64; 3], up: [f64; 3]) -> Option<[[f64; 3]; 3]> {
    let unit_forward = normalised(forward)?;
    let least = (0..3).min_by(|&i, &j| forward[i].abs().total_cmp(&forward[j].abs()))?;
    let up = if are_parallel(forward, up)? {
        std::array::from_fn(|i| f64::from(i == least))
    } else {
        up
    };
    let [right, up] = construct!(|N| {
        let forward = Vec3::<N>::at(forward.into());
        let right = forward.cross(&Vec3::at(up.into()));
        Some([right.round_unit()?, right.cross(&forward).round_unit()?])
    });
    Some([right.into(), up.into(), unit_forward])
}
