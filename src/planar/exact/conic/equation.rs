//! Equations in a conic's parameter t, or in u = tan(t/2), in whichever arithmetic `N` is.

use crate::number::{Ring, Sign, Vec2, Vec3};
use crate::planar::{Axis, Map};

/// The line of the points whose offset from a circle's centre, dotted with `normal`, is `level`.
pub(super) struct CentredLine<N> {
    pub normal: Vec2<N>,
    pub square_normal: N,
    pub level: N,
}

impl<N: Ring> CentredLine<N> {
    /// The radical line of two circles, which holds their common points. `apart` leads from our centre
    /// to theirs, and the numbers are the squares of the radii. All its coefficients are zero if the circles are equal.
    #[inline(always)]
    pub fn radical(apart: &Vec2<N>, [ours, theirs]: [N; 2]) -> Self {
        let square = apart.dot(apart);
        Self {
            level: square.plus(&ours.minus(&theirs)),
            square_normal: twice(twice(square)),
            normal: Vec2 { x: twice(apart.x.clone()), y: twice(apart.y.clone()) },
        }
    }

    /// The line in (cos t, sin t, 1), for a circle whose points are at x·cos t + y·sin t from its centre.
    #[inline(always)]
    pub fn in_parameter(self, x: &Vec2<N>, y: &Vec2<N>) -> Vec3<N> {
        Vec3 { x: self.normal.dot(x), y: self.normal.dot(y), z: -self.level }
    }
}

// Below, `seen` takes the unit circle onto one conic, in the coordinates in which another is the unit
// circle. The first conic is outside the second where f(t) = |seen(cos t, sin t)|² - 1 is positive.

/// The quartic f·(1 + u²)², from the constant term up. Its leading coefficient is f(π). No u gives
/// t = π, so a root there shows as a drop in the degree.
#[inline(always)]
pub(crate) fn quartic<N: Ring>(seen: &Map<N>) -> [N; 5] {
    let (near, across, far) = (seen.offset.plus(&seen.x), &seen.y, seen.offset.minus(&seen.x));
    let one = seen.weight.times(&seen.weight);
    let middle = twice(across.dot(across)) + near.dot(&far).minus(&one);
    let [first, third] = [twice(twice(across.dot(&near))), twice(twice(across.dot(&far)))];
    [near.dot(&near).minus(&one), first, twice(middle), third, far.dot(&far) - one]
}

/// For two circles, f is zero on their radical line, given here in (cos t, sin t, 1).
#[inline(always)]
pub(crate) fn radical_line<N: Ring>(seen: &Map<N>) -> Vec3<N> {
    let Map { x, y, offset, weight } = seen;
    let apart = Vec2 { x: -offset.x.clone(), y: -offset.y.clone() };
    CentredLine::radical(&apart, [x.dot(x), weight.times(weight)]).in_parameter(x, y)
}

/// Whether a box around the first conic is surely all inside the second, or all outside it. `max`
/// gives the greater of two numbers.
///
/// This settles nearly all conics of very different sizes. Their quartic's complex roots are nearly
/// double, so filters are unsure of it, and its Sturm sequence is at its slowest.
pub(super) fn keeps_clear<N: Ring>(seen: &Map<N>, max: impl Fn(N, N) -> N) -> bool {
    let size =
        |vector: &Vec2<N>| vector.convert(|component| max(component.clone(), -component.clone()));
    let (offset, reach) = (size(&seen.offset), size(&seen.x).plus(&size(&seen.y)));
    let furthest = offset.plus(&reach);
    let nearest =
        offset.minus(&reach).convert(|component| max(component.clone(), N::from_f64(0.0)));
    let side =
        |corner: Vec2<N>| (corner.dot(&corner) - seen.weight.times(&seen.weight)).certain_sign();
    side(furthest) == Some(Sign::Negative) || side(nearest) == Some(Sign::Positive)
}

/// Twice the mean of f. If f never changes sign, this has its sign.
#[inline(always)]
pub(crate) fn mean<N: Ring>(seen: &Map<N>) -> N {
    let Map { x, y, offset, weight } = seen;
    twice(offset.dot(offset) - weight.times(weight)) + x.dot(x) + y.dot(y)
}

/// Whether f surely keeps its sign because its mean exceeds the amplitudes of its two harmonics.
///
/// This settles nearly concentric conics of nearly one shape. Their f is nearly constant, so their
/// quartic has nearly double roots at ±i, and no filter is sure of its discriminant.
#[inline(always)]
pub(super) fn is_nested<N: Ring>(seen: &Map<N>) -> bool {
    let Map { x, y, offset, .. } = seen;
    // These are twice the coefficients of cos t and sin t, and of cos 2t and sin 2t.
    let first = Vec2 { x: twice(twice(offset.dot(x))), y: twice(twice(offset.dot(y))) };
    let second = Vec2 { x: x.dot(x) - y.dot(y), y: twice(x.dot(y)) };
    let mean = mean(seen);
    (mean.times(&mean) - twice(first.dot(&first) + second.dot(&second))).certain_sign()
        == Some(Sign::Positive)
}

/// Whether the line from centre to centre is surely a separating axis: with s = |offset|² and t
/// the square of the conic's reach along `offset`, whether √s + √t < s. The weight must be one.
#[inline(always)]
pub(crate) fn is_separated<N: Ring>(seen: &Map<N>) -> bool {
    let reach = Vec2 { x: seen.offset.dot(&seen.x), y: seen.offset.dot(&seen.y) };
    let (s, t) = (seen.offset.dot(&seen.offset), reach.dot(&reach));
    let excess = s.times(&s) - s.plus(&t);
    let is_positive = |value: &N| value.certain_sign() == Some(Sign::Positive);
    is_positive(&excess) && is_positive(&(excess.times(&excess) - twice(twice(s * t))))
}

/// The line in (cos t, sin t, 1) on which a conic's coordinate along `axis` is stationary.
#[inline(always)]
pub(crate) fn stationary_line<N: Ring>(frame: &Map<N>, axis: Axis) -> Vec3<N> {
    let component = |vector: &Vec2<N>| axis.pick(&vector.x, &vector.y).clone();
    Vec3 { x: component(&frame.y), y: -component(&frame.x), z: N::from_f64(0.0) }
}

/// The number of real roots, one at infinity included, if it is certain that all are simple.
///
/// These are the signs that lead a quartic's Sturm sequence, in closed form.
#[inline(always)]
pub(crate) fn count_simple_roots<N: Ring>([e, d, c, b, a]: &[N; 5]) -> Option<usize> {
    let by = |factor: f64, value: &N| value.times(&N::from_f64(factor));
    let (ae, bd, cc, bb) = (a.times(e), b.times(d), c.times(c), b.times(b));
    let i = by(12.0, &ae) - by(3.0, &bd) + cc.clone();
    let j = (by(72.0, &ae) + by(9.0, &bd) - twice(cc)).times(c)
        - by(27.0, &(a.times(d).times(d) + bb.times(e)));
    match (twice(twice(i.times(&i).times(&i))) - j.times(&j)).certain_sign()? {
        Sign::Negative => return Some(2),
        Sign::Zero => return None,
        Sign::Positive => {}
    }
    // With a positive discriminant, the roots are all real or all complex.
    let spread = by(3.0, &bb) - by(8.0, &a.times(c));
    let second = spread.times(&spread) - by(16.0, &a.times(a).times(&i));
    match [spread.certain_sign(), second.certain_sign()] {
        [Some(Sign::Positive), Some(Sign::Positive)] => Some(4),
        signs if signs.contains(&Some(Sign::Negative)) => Some(0),
        _ => None,
    }
}

#[inline(always)]
fn twice<N: Ring>(value: N) -> N {
    value.doubled()
}
