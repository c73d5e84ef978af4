//! How exact points compare.

use super::{Construction, ExactPoint};
use crate::algebra::Surd;
use crate::number::{Dyadic, Fixed, Ring, Rung, Vec3, climb, scale_to_whole};
use crate::planar::{Axis, SupportLine};
use crate::point::{Point, float_order};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc as Shared;

impl ExactPoint {
    /// Whether the form shows, with no arithmetic, that rounding left this coordinate unchanged.
    fn is_float_along(&self, axis: Axis) -> bool {
        let fixes_it = |line: &SupportLine| matches!(line, SupportLine::Through(p, q) if axis.pick(p.x == q.x, p.y == q.y));
        match &self.form {
            Construction::Float => true,
            Construction::Crossing(lines) => lines.iter().any(fixes_it),
            Construction::Rational(_) | Construction::Mapped(..) => false,
            Construction::Root(root) => root.line().is_some_and(fixes_it),
        }
    }

    /// Whether two points that round alike are known to be one, without comparing coordinates.
    fn is_evidently(&self, other: &Self) -> bool {
        match (&self.form, &other.form) {
            (Construction::Root(ours), Construction::Root(theirs))
                if Shared::ptr_eq(ours, theirs) =>
            {
                true
            }
            (Construction::Rational(ours), Construction::Rational(theirs)) => {
                Shared::ptr_eq(ours, theirs)
            }
            (Construction::Mapped(ours, _), Construction::Mapped(theirs, _)) => {
                ours.is_evidently(theirs)
            }
            (Construction::Crossing([a, b]), Construction::Crossing([c, d])) => {
                (a.is_evidently(c) && b.is_evidently(d)) || (a.is_evidently(d) && b.is_evidently(c))
            }
            (Construction::Crossing(lines), Construction::Mapped(..)) => {
                lines.iter().all(|line| other.is_evidently_on(line))
            }
            (Construction::Mapped(..), Construction::Crossing(_)) => other.is_evidently(self),
            (Construction::Root(root), _) => {
                !self.surely_differs(other) && root.is_shown_to_be(other)
            }
            (_, Construction::Root(root)) => {
                !self.surely_differs(other) && root.is_shown_to_be(self)
            }
            _ => false,
        }
    }

    fn surely_differs(&self, other: &Self) -> bool {
        [Axis::X, Axis::Y]
            .into_iter()
            .any(|axis| self.filtered_order(other, axis).is_some_and(Ordering::is_ne))
    }

    /// The order of two coordinates, if the points' enclosures show it.
    fn filtered_order(&self, other: &Self, axis: Axis) -> Option<Ordering> {
        let (ours, theirs) = (self.enclosure()?, other.enclosure()?);
        let gap = axis.pick(ours.x, ours.y) - axis.pick(theirs.x, theirs.y);
        Rung::Wide.tried(gap.certain_sign()).map(Ordering::from)
    }

    /// A coordinate, if it has no more than one square root.
    fn surd(&self, axis: Axis) -> Option<Cow<'_, Surd<Dyadic>>> {
        let Some(root) = self.as_root() else {
            let Vec3 { x, y, z } = self.rational_parts();
            return Some(Cow::Owned(Surd::ratio(axis.pick(x, y), z)));
        };
        root.surds(self.rounded).map(|[x, y]| Cow::Borrowed(axis.pick(x, y)))
    }

    /// The order of a search's rows: by the rounded points, and exactly where those are equal.
    pub(crate) fn row_order(&self, other: &Self) -> Ordering {
        self.rounded.order(other.rounded).then_with(|| self.cmp(other))
    }

    /// A number strictly between this point's x and that of `other`, which must differ.
    pub(crate) fn x_towards(&self, other: &Self) -> Dyadic {
        let (ours, theirs) = (self.rounded.x, other.rounded.x);
        let middle = ours.midpoint(theirs);
        if ours.min(theirs) < middle && middle < ours.max(theirs) {
            return Dyadic::from_f64(middle);
        }
        let (ours, theirs) = (self.solution(), other.solution());
        let mut precisions = (7..).map(|doublings| 1 << doublings);
        precisions
            .find_map(|bits| ours.separate(&theirs, Axis::X, bits))
            .expect("the search is endless")
    }

    pub(crate) fn compare_along(&self, other: &Self, axis: Axis) -> Ordering {
        // Rounding is monotone, so coordinates that round apart are in that order.
        let [ours, theirs] = [self.rounded, other.rounded].map(|p| axis.pick(p.x, p.y));
        if ours != theirs || (self.is_float_along(axis) && other.is_float_along(axis)) {
            return float_order(ours, theirs);
        }
        if self.is_root() || other.is_root() {
            let in_closed_form = || Some(self.surd(axis)?.cmp(&other.surd(axis)?));
            let filtered = self.filtered_order(other, axis).or_else(in_closed_form);
            return filtered
                .unwrap_or_else(|| self.solution().compare_along(&other.solution(), axis));
        }
        climb!(|N| order_along(&self.homogeneous::<N>(), &other.homogeneous(), axis))
    }

    /// The order of two crossings of segments, if their ends are of like size. Its degree is five,
    /// which soon leaves the range of floats, and it is mostly asked of ties, which floats cannot prove.
    /// The formula has 16 products, where [`Fixed`] has room for 512.
    fn order_in_machine_integers(&self, other: &Self) -> Option<Ordering> {
        let ends = |point: &Self| match point.form {
            Construction::Crossing([SupportLine::Through(a, b), SupportLine::Through(c, d)]) => {
                Some([a, b, c, d].map(<[f64; 2]>::from))
            }
            _ => None,
        };
        let mut ends = [ends(self)?, ends(other)?];
        if !scale_to_whole(ends.as_flattened_mut().as_flattened_mut()) {
            return None;
        }
        let [p, q] = ends.map(|ends| {
            let [a, b, c, d] = ends.map(Point::from);
            let [first, second] = [SupportLine::Through(a, b), SupportLine::Through(c, d)];
            first.coefficients::<Fixed<5>>().cross(&second.coefficients())
        });
        Rung::Wide.tried(match order_along(&p, &q, Axis::X)? {
            Ordering::Equal => order_along(&p, &q, Axis::Y),
            order => Some(order),
        })
    }
}

/// The order of two homogeneous points, whose weights may have either sign.
#[inline(always)]
fn order_along<N: Ring>(p: &Vec3<N>, q: &Vec3<N>, axis: Axis) -> Option<Ordering> {
    let gap = axis.pick(&p.x, &p.y).times(&q.z) - axis.pick(&q.x, &q.y).times(&p.z);
    Some((gap.certain_sign()? * p.z.certain_sign()? * q.z.certain_sign()?).into())
}

impl Ord for ExactPoint {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.rounded.x != other.rounded.x {
            return float_order(self.rounded.x, other.rounded.x);
        } else if self.rounded == other.rounded && self.is_evidently(other) {
            return Ordering::Equal;
        }
        // Crossings on verticals are told apart by their rounded y, with no arithmetic.
        let have_same_x = self.is_float_along(Axis::X) && other.is_float_along(Axis::X);
        (!have_same_x).then(|| self.order_in_machine_integers(other)).flatten().unwrap_or_else(
            || self.compare_along(other, Axis::X).then_with(|| self.compare_along(other, Axis::Y)),
        )
    }
}

impl PartialOrd for ExactPoint {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ExactPoint {
    fn eq(&self, other: &Self) -> bool {
        self.rounded == other.rounded && self.cmp(other).is_eq()
    }
}

impl Eq for ExactPoint {}
