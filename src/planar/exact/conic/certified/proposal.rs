//! From enclosed roots to rounded points.
//!
//! A root may be exactly a float, as a shared end is. An enclosure cannot prove that, and if a
//! coordinate is zero it cannot even round it. So the float in the enclosure is tested exactly against
//! both curves. The number of roots is certain, so if the resulting points differ, they are the roots.

use crate::number::{DoubleDouble, Rung, Vec2};
use crate::point::Point;
use arrayvec::ArrayVec;

/// Rounded points, each with whether it is exact.
pub(super) type Points = ArrayVec<(Point, bool), 4>;

pub(super) type Proposals<P = Proposal> = ArrayVec<P, 4>;

#[derive(Clone, Copy)]
pub(super) enum Proposal {
    Exact(Point),
    Rounded(Point),
    /// The rounded root, which may well be the root itself.
    RoundedOrExact(Point),
    /// A float that may be the root. If it is not, nothing is known of the rounded root.
    Guess(Point),
}

/// What is kept of a root that a closed form has enclosed.
pub(super) trait Enclosed: Sized {
    fn enclosed(root: Vec2<DoubleDouble>) -> Option<Self>;
}

impl Enclosed for Vec2<DoubleDouble> {
    fn enclosed(root: Self) -> Option<Self> {
        Some(root)
    }
}

impl Enclosed for Proposal {
    #[inline(always)]
    fn enclosed(Vec2 { x, y }: Vec2<DoubleDouble>) -> Option<Self> {
        let rounded = Rung::Wide.tried(x.rounded().zip(y.rounded())).map(Point::from);
        if !(x.may_be_float() & y.may_be_float()) {
            return rounded.map(Self::Rounded);
        }
        match rounded {
            Some(point) if x.as_float().and(y.as_float()).is_some() => Some(Self::Exact(point)),
            Some(point) => Some(Self::RoundedOrExact(point)),
            None => Some(Point::new(simplest(x), simplest(y)))
                .filter(|point| point.is_finite())
                .map(Self::Guess),
        }
    }
}

/// The likeliest exact value: zero if the enclosure contains zero, and otherwise its middle.
fn simplest(enclosure: DoubleDouble) -> f64 {
    let ([high, _], error) = enclosure.parts();
    if high.abs() <= error { 0.0 } else { high }
}

/// The points, sorted. Gives `None` if one cannot be confirmed, or two round to the same floats.
#[inline(always)]
pub(super) fn confirm(proposals: Proposals, is_root: impl Fn(Point) -> bool) -> Option<Points> {
    let mut points = Points::new();
    for proposal in proposals {
        points.push(match proposal {
            Proposal::Exact(point) => (point, true),
            Proposal::Rounded(point) => (point, false),
            Proposal::RoundedOrExact(point) => (point, is_root(point)),
            Proposal::Guess(point) => is_root(point).then_some((point, true))?,
        });
    }
    points.sort_unstable_by(|a, b| a.0.order(b.0));
    points.windows(2).all(|pair| pair[0].0 != pair[1].0).then_some(points)
}
