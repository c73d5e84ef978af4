//! Exact questions about pieces and lazy points. Plain pieces and float points take a shortcut.

use super::point::{Altitude, LazyPoint, Recipe};
use super::{Heading, PairRef, PieceId, PieceRef, Pieces, Straight};
use crate::number::{Rung, Sign};
use crate::planar::{Axis, End, ExactPoint, FloatSegment};
use crate::point::{Point, float_order};
use std::borrow::Cow;
use std::cmp::Ordering;

impl Pieces {
    /// Constructs the exact point. For a point at y = ±∞, it gives a finite point with the same x.
    pub fn exact(&self, point: &LazyPoint) -> ExactPoint {
        let [a, b] = point.provenance.pieces;
        match point.provenance.recipe {
            Recipe::Float => ExactPoint::float(point.rounded),
            Recipe::Crossing => {
                ExactPoint::crossing_at(point.rounded, self.support_line(a), self.support_line(b))
            }
            Recipe::Root { index, .. } => self.root(a, b, index),
            Recipe::End(end) => self.exact_end(a, end).expect("the end is finite").into_owned(),
            Recipe::AtInfinity(_) => self.straight(a).linear().intercept(),
        }
    }

    /// An end of a piece, unless it is at infinity.
    #[inline]
    pub fn exact_end(&self, id: PieceId, end: End) -> Option<Cow<'_, ExactPoint>> {
        match self.view(id) {
            PieceRef::Straight(Straight::Plain(segment)) => {
                Some(Cow::Owned(ExactPoint::float(end.pick(segment.start, segment.end))))
            }
            PieceRef::Straight(Straight::General(linear)) => {
                end.pick(&linear.start, &linear.end).as_ref().map(Cow::Borrowed)
            }
            PieceRef::Straight(Straight::Mapped(image)) => {
                end.pick(&image.linear().start, &image.linear().end).as_ref().map(Cow::Borrowed)
            }
            PieceRef::Conic(arc) => Some(Cow::Borrowed(end.pick(&arc.start, &arc.end))),
        }
    }

    /// An end of the first piece of `pair`, unless it is at infinity. The second piece must hold it.
    pub fn end_point(&self, pair: [PieceId; 2], end: End) -> Option<LazyPoint> {
        let (rounded, is_float) = match self.view(pair[0]) {
            PieceRef::Straight(Straight::Mapped(image)) => {
                let corners = &self[pair[0]].corners;
                (end.pick(corners.start, corners.end), image.has_float_end(end))
            }
            _ => self.exact_end(pair[0], end).map(|point| (point.point(), point.is_float()))?,
        };
        Some(LazyPoint::new(rounded, pair, if is_float { Recipe::Float } else { Recipe::End(end) }))
    }

    /// The piece's start and end, where they are finite.
    #[inline(always)]
    pub fn finite_ends(&self, id: PieceId) -> [Option<LazyPoint>; 2] {
        let piece = &self[id];
        if piece.is_plain() {
            let at = |end| Some(LazyPoint::new(end, [id; 2], Recipe::Float));
            [at(piece.corners.start), at(piece.corners.end)]
        } else {
            [self.end_point([id; 2], End::Start), self.end_point([id; 2], End::End)]
        }
    }

    pub fn is_vertical(&self, id: PieceId) -> bool {
        match self.view(id) {
            PieceRef::Straight(straight) => straight.support_line().is_vertical(),
            PieceRef::Conic(_) => false,
        }
    }

    /// The exact order by x, then y.
    #[inline(always)]
    pub fn compare(&self, a: &LazyPoint, b: &LazyPoint) -> Ordering {
        if a.rounded.x != b.rounded.x || (a.is_float() && b.is_float()) {
            a.rounded.order(b.rounded)
        } else {
            self.compare_with_equal_rounded_x(a, b)
        }
    }

    fn compare_with_equal_rounded_x(&self, a: &LazyPoint, b: &LazyPoint) -> Ordering {
        let ([p, q], theirs) = (a.provenance.pieces, b.provenance.pieces);
        let same_pair =
            theirs == [p, q] || (a.provenance.recipe == Recipe::Crossing && theirs == [q, p]);
        if a.provenance.recipe == b.provenance.recipe && same_pair && !a.is_float() {
            return Ordering::Equal;
        }
        if let (Recipe::End(our_end), Recipe::End(their_end)) =
            (a.provenance.recipe, b.provenance.recipe)
            && let Some([ours, theirs]) = self.images_under_one_map(p, theirs[0])
            && ours.source(our_end) == theirs.source(their_end)
        {
            return Ordering::Equal;
        }
        let (ours, theirs) = (self.exact(a), self.exact(b));
        match (a.altitude(), b.altitude()) {
            (Altitude::Finite, Altitude::Finite) => ours.cmp(&theirs),
            (first, second) => ours.compare_along(&theirs, Axis::X).then(first.cmp(&second)),
        }
    }

    #[inline(always)]
    pub fn are_one_point(&self, a: &LazyPoint, b: &LazyPoint) -> bool {
        a.rounded == b.rounded && self.compare(a, b).is_eq()
    }

    /// Whether the point is strictly to the right of `x`, which may be -∞.
    #[inline(always)]
    pub fn is_right_of(&self, point: &LazyPoint, x: f64) -> bool {
        let order = match float_order(point.rounded.x, x) {
            Ordering::Equal if x == f64::NEG_INFINITY => Ordering::Greater,
            Ordering::Equal if !point.is_float() => {
                self.exact(point).compare_along(&ExactPoint::float(Point::new(x, 0.0)), Axis::X)
            }
            order => order,
        };
        order.is_gt()
    }

    /// Which piece is lower just to the right of `x`, which may be -∞.
    #[inline]
    pub fn order_right_of(&self, a: PieceId, b: PieceId, x: f64) -> Ordering {
        match self.view_pair(a, b) {
            PairRef::Straight([ours, theirs]) => {
                ours.support_line().order_right_of(&theirs.support_line(), x)
            }
            PairRef::Conic(pair) => pair.for_first(a, self.order_conics_right_of(&pair, x)),
        }
    }

    /// The counter-clockwise order of two pieces that leave a point with the same heading. They are
    /// equal if they coincide there.
    #[inline]
    pub fn order_around(
        &self,
        a: PieceId,
        b: PieceId,
        point: &LazyPoint,
        heading: Heading,
    ) -> Ordering {
        let (ours, theirs) = (&self[a], &self[b]);
        if ours.is_plain() && theirs.is_plain() {
            return theirs.corners.turn(&ours.corners).into();
        } else if let Some([ours, theirs]) = self.images_under_one_map(a, b) {
            return theirs.turn(ours).into();
        }
        match self.view_pair(a, b) {
            PairRef::Straight([ours, theirs]) => {
                theirs.support_line().turn(&ours.support_line()).into()
            }
            PairRef::Conic(pair) => {
                let exact = || self.exact(point);
                pair.for_first(a, self.order_conics_around(&pair, point.rounded, exact, heading))
            }
        }
    }

    /// Floats below and above every y that the piece has from `left` to `right`.
    #[inline]
    pub fn enclose_heights(&self, id: PieceId, left: f64, right: f64) -> [f64; 2] {
        let line = match self.view(id) {
            PieceRef::Straight(straight) => straight.support_line(),
            PieceRef::Conic(arc) => return self.enclose_arc_heights(id, arc, left, right),
        };
        let (FloatSegment { start, end }, bounds) = (self[id].corners, self[id].bounds());
        let from = if left <= start.x { [start.y; 2] } else { line.enclose_height(left) };
        let to = if right >= end.x { [end.y; 2] } else { line.enclose_height(right) };
        [from[0].min(to[0]).max(bounds.min.y), from[1].max(to[1]).min(bounds.max.y)]
    }

    /// Positive if `point` is above the piece, given that it is between the piece's ends.
    pub fn side_of_point(&self, id: PieceId, point: &ExactPoint) -> Sign {
        match self.view(id) {
            PieceRef::Straight(straight) => point.side_of(&straight.support_line()),
            PieceRef::Conic(arc) => arc.side(point),
        }
    }

    /// [`Self::side_of_point`] for a lazy point. `segment` is the piece's
    /// [plain segment](super::Piece::plain_segment), which the caller has at hand.
    #[inline(always)]
    pub fn side_of_lazy_point(
        &self,
        id: PieceId,
        segment: &FloatSegment,
        point: &LazyPoint,
    ) -> Sign {
        if !segment.start.x.is_nan() {
            if point.is_float() {
                return segment.side(point.rounded);
            }
            let filtered = ExactPoint::side_when_rounded(point.rounded, &segment.support_line());
            if let Some(side) = Rung::Float.tried(filtered) {
                return side;
            }
        }
        self.side_in_general(id, point)
    }

    fn side_in_general(&self, id: PieceId, point: &LazyPoint) -> Sign {
        let (bounds, rounded) = (self[id].bounds(), point.rounded);
        if point.provenance.pieces.contains(&id) {
            Sign::Zero
        } else if point.altitude() != Altitude::Finite {
            if self.is_vertical(id) {
                Sign::Zero
            } else {
                point.altitude().cmp(&Altitude::Finite).into()
            }
        } else if rounded.y < bounds.min.y || rounded.y > bounds.max.y {
            Sign::from(float_order(rounded.y, bounds.min.y))
        } else if let Recipe::End(end) = point.provenance.recipe
            && let Some([ours, theirs]) = self.images_under_one_map(id, point.provenance.pieces[0])
        {
            ours.side_of_image(theirs.source(end))
        } else {
            let filtered = self.view(id).side_when_rounded(rounded);
            filtered.unwrap_or_else(|| self.side_of_point(id, &self.exact(point)))
        }
    }
}

impl PieceRef<'_> {
    /// The side of the piece that every point which rounds to `rounded` is on, if the filter is sure.
    pub(super) fn side_when_rounded(self, rounded: Point) -> Option<Sign> {
        match self {
            Self::Straight(straight) => {
                ExactPoint::side_when_rounded(rounded, &straight.support_line())
            }
            Self::Conic(arc) => arc.side_when_rounded(rounded),
        }
    }
}
