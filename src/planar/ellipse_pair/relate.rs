//! How two filled shapes lie with respect to each other.

use crate::algebra::Polynomial;
use crate::number::{Interval, Ring, Sign, Vec2, climb};
use crate::planar::conic::{Conic, count_crossings, equation};
use crate::planar::{Aabb, Circle, Ellipse, Map, Rectangle};
use crate::simd::fused;
use std::fmt;

/// How one filled shape lies with respect to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// They have no point in common.
    Disjoint,
    /// They touch from outside: only their boundaries meet.
    Touching,
    /// Each has points inside the other, and points outside it.
    Overlapping,
    /// The first holds all of the second, which may touch its boundary.
    Contains,
    /// The second holds all of the first, which may touch its boundary.
    Within,
    /// They are the same set of points.
    Equal,
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Relation {
    /// The relation of the second shape to the first.
    pub fn converse(self) -> Self {
        match self {
            Self::Contains => Self::Within,
            Self::Within => Self::Contains,
            symmetric => symmetric,
        }
    }

    /// The name of the variant, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Disjoint => "disjoint",
            Self::Touching => "touching",
            Self::Overlapping => "overlapping",
            Self::Contains => "contains",
            Self::Within => "within",
            Self::Equal => "equal",
        }
    }

    /// The relation of shapes whose boundaries are apart if `gap` is positive, and touch if zero.
    fn by_gap(gap: Sign) -> Self {
        match gap {
            Sign::Positive => Self::Disjoint,
            Sign::Zero => Self::Touching,
            Sign::Negative => Self::Overlapping,
        }
    }
}

/// The exact [`Relation`] of two filled shapes: a [`Circle`] or an [`Ellipse`] with another, with a
/// [`Rectangle`] or with an [`Aabb`].
///
/// ```
/// use toleft::{Aabb, Ellipse, Relate, Relation};
/// let ellipse = Ellipse::from_axis([0.0, 0.0], [2.0, 0.0], 0.5)?;
/// assert_eq!(ellipse.relate(&Aabb::new([-2.0, -1.0], [2.0, 1.0])?), Relation::Within);
/// assert_eq!(ellipse.relate(&Aabb::new([2.0, 0.0], [3.0, 1.0])?), Relation::Touching);
/// # Ok::<(), toleft::Error>(())
/// ```
pub trait Relate<Other> {
    /// How `self` lies with respect to `other`.
    fn relate(&self, other: &Other) -> Relation;
}

impl Relate<Circle> for Circle {
    fn relate(&self, other: &Self) -> Relation {
        let gap = self.clearance(other.centre(), other.radius());
        if self == other {
            Relation::Equal
        } else if gap != Sign::Negative
            || self.clearance(other.centre(), -other.radius()) == Sign::Positive
        {
            Relation::by_gap(gap)
        } else if self.radius() > other.radius() {
            Relation::Contains
        } else {
            Relation::Within
        }
    }
}

impl Relate<Ellipse> for Ellipse {
    fn relate(&self, other: &Self) -> Relation {
        let filtered = fused(
            #[inline(always)]
            || relate_in_floats(&self.0, &other.0),
        );
        filtered.unwrap_or_else(|| relate_exactly(&self.0, &other.0))
    }
}

#[inline(always)]
fn relate_in_floats(ours: &Conic, theirs: &Conic) -> Option<Relation> {
    let seen = ours.floats().seen_from::<Interval>(theirs.floats());
    if count_crossings(ours.floats(), theirs.floats(), &seen)? > 0 {
        return Some(Relation::Overlapping);
    }
    relate_uncrossed(&seen, Sign::Positive)
}

#[cold]
fn relate_exactly(ours: &Conic, theirs: &Conic) -> Relation {
    let seen = ours.frame().then(theirs.inverse());
    let quartic = Polynomial::new(equation::quartic(&seen));
    let (Some(degree), Some(roots)) = (quartic.degree(), quartic.real_roots()) else {
        return Relation::Equal;
    };
    if roots.iter().any(|(_, multiplicity)| multiplicity % 2 == 1) {
        return Relation::Overlapping;
    }
    let gap = if roots.is_empty() && degree == 4 { Sign::Positive } else { Sign::Zero };
    relate_uncrossed(&seen, gap).expect("exact arithmetic is never unsure")
}

/// The relation of an ellipse, `seen`, to the unit disc, given that their boundaries do not cross.
#[inline(always)]
fn relate_uncrossed<N: Ring>(seen: &Map<N>, gap: Sign) -> Option<Relation> {
    if equation::mean(seen).certain_sign()? == Sign::Negative {
        return Some(Relation::Within);
    }
    // Our boundary stays out of the disc, so we hold all of the disc or none of its inside.
    let centre = Vec2 { x: seen.y.cross(&seen.offset), y: seen.offset.cross(&seen.x) };
    let area = seen.determinant();
    let holds_centre = (centre.dot(&centre) - area.times(&area)).certain_sign()? == Sign::Negative;
    Some(if holds_centre { Relation::Contains } else { Relation::by_gap(gap) })
}

impl Relate<Rectangle> for Ellipse {
    fn relate(&self, rectangle: &Rectangle) -> Relation {
        if is_separated_by_a_side(&self.0.floats().frame(), &rectangle.frame()) {
            return Relation::Disjoint;
        }
        climb!(|N| relate_disc_to(&rectangle.frame::<N>().then(&self.0.form.frame().inverse())))
    }
}

/// Whether an axis of the rectangle surely separates it from the ellipse, whose weight is one.
fn is_separated_by_a_side(ellipse: &Map<Interval>, rectangle: &Map<Interval>) -> bool {
    let offset = ellipse.offset.scaled(&rectangle.weight).minus(&rectangle.offset);
    [&rectangle.x, &rectangle.y].into_iter().any(|axis| {
        let reach =
            Vec2 { x: axis.dot(&ellipse.x), y: axis.dot(&ellipse.y) }.scaled(&rectangle.weight);
        let along = axis.dot(&offset);
        let gap = if along.value < 0.0 { -along } else { along } - axis.dot(axis);
        [gap, gap * gap - reach.dot(&reach)]
            .iter()
            .all(|excess| excess.certain_sign() == Some(Sign::Positive))
    })
}

/// The relation of the unit disc to a parallelogram: the image of the square under `seen`.
#[inline(always)]
fn relate_disc_to<N: Ring>(seen: &Map<N>) -> Option<Relation> {
    let (right, left) = (seen.offset.plus(&seen.x), seen.offset.minus(&seen.x));
    let corners =
        [right.minus(&seen.y), right.plus(&seen.y), left.plus(&seen.y), left.minus(&seen.y)];
    let one = seen.weight.times(&seen.weight);
    let (mut nearest, mut farthest, mut turns) = (Sign::Positive, Sign::Negative, 0);
    for (i, from) in corners.iter().enumerate() {
        let to = &corners[(i + 1) % 4];
        let (side, area) = (to.minus(from), from.cross(to));
        let corner_gap = from.dot(from).minus(&one).certain_sign()?;
        (nearest, farthest) = (nearest.min(corner_gap), farthest.max(corner_gap));
        if from.dot(&side).certain_sign()? * to.dot(&side).certain_sign()? == Sign::Negative {
            nearest =
                nearest.min((area.times(&area) - side.dot(&side).times(&one)).certain_sign()?);
        }
        turns += area.certain_sign()? as i8;
    }
    Some(match (turns.abs() == 4, nearest) {
        _ if farthest != Sign::Positive => Relation::Contains,
        (true, Sign::Positive | Sign::Zero) => Relation::Within,
        (_, gap) => Relation::by_gap(gap),
    })
}

macro_rules! relate_by {
    ($($first:ty, $second:ty: |$a:ident, $b:ident| $relation:expr;)+) => {
        $(impl Relate<$second> for $first {
            fn relate(&self, $b: &$second) -> Relation {
                let $a = self;
                $relation
            }
        })+
    };
}

relate_by! {
    Circle, Ellipse: |a, b| Ellipse::from(*a).relate(b);
    Circle, Rectangle: |a, b| Ellipse::from(*a).relate(b);
    Circle, Aabb: |a, b| Ellipse::from(*a).relate(b);
    Ellipse, Circle: |a, b| b.relate(a).converse();
    Ellipse, Aabb: |a, b| a.relate(&Rectangle::from(*b));
    Rectangle, Circle: |a, b| b.relate(a).converse();
    Rectangle, Ellipse: |a, b| b.relate(a).converse();
    Aabb, Circle: |a, b| b.relate(a).converse();
    Aabb, Ellipse: |a, b| b.relate(a).converse();
}
