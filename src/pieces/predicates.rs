//! Exact questions about pieces and sites. Plain pieces and float sites take the short way.

use super::point::{LazyPoint, Recipe};
use super::{Detail, PieceId, Pieces};
use crate::number::{Rung, Sign};
use crate::planar::{Axis, ExactPoint, FloatSegment, LinearPiece, Meet, SupportLine, crossing};
use crate::point::{Point, float_order};
use crate::search::strategy::sweep::{Entry, SweepTraits};
use std::borrow::Cow;
use std::cmp::Ordering;

impl Pieces {
    /// A straight piece, in its general form.
    pub fn as_span(&self, id: PieceId) -> Cow<'_, LinearPiece> {
        self.span(id).map_or_else(|| Cow::Owned(self[id].edge.span()), Cow::Borrowed)
    }

    /// The line of a straight piece that is not a point.
    #[inline(always)]
    pub fn support_line(&self, id: PieceId) -> SupportLine {
        self.span(id).map_or_else(|| self[id].edge.support_line(), |span| span.carrier.clone())
    }

    /// The site's point. For a floor or a ceiling, a point with its x.
    pub fn exact(&self, site: &LazyPoint) -> ExactPoint {
        let [a, b] = site.provenance.pieces;
        let end =
            |end: Option<Cow<'_, ExactPoint>>| end.expect("a site's end is finite").into_owned();
        match site.provenance.recipe {
            Recipe::Float => ExactPoint::float(site.point),
            Recipe::Crossing => {
                ExactPoint::crossing_at(site.point, self.support_line(a), self.support_line(b))
            }
            Recipe::Root { index, .. } => {
                self.cuts(a, b).expect("the pair has roots")[usize::from(index)].point.clone()
            }
            Recipe::Start => end(self.exact_end(a, 0)),
            Recipe::End => end(self.exact_end(a, 1)),
            Recipe::Floor | Recipe::Ceiling => self.as_span(a).intercept(),
        }
    }

    /// The piece's start (0) or end (1), if it is finite.
    #[inline]
    pub fn exact_end(&self, id: PieceId, end: usize) -> Option<Cow<'_, ExactPoint>> {
        let FloatSegment { start: first, end: last } = self[id].edge;
        match self.detail(id) {
            None => Some(Cow::Owned(ExactPoint::float([first, last][end]))),
            Some(Detail::Straight(span)) => {
                [&span.start, &span.end][end].as_ref().map(Cow::Borrowed)
            }
            Some(Detail::Curved { part, .. }) => Some(Cow::Borrowed([&part.start, &part.end][end])),
        }
    }

    /// The start (0) or end (1) of the first of `pair`, if it is finite. The second must hold it.
    pub fn site_at_end(&self, pair: [PieceId; 2], end: usize) -> Option<LazyPoint> {
        let point = self.exact_end(pair[0], end)?;
        let recipe =
            if point.is_float() { Recipe::Float } else { [Recipe::Start, Recipe::End][end] };
        Some(LazyPoint::new(point.point(), pair, recipe))
    }

    /// The piece's start and end, where they are finite.
    #[inline(always)]
    pub fn finite_ends(&self, id: PieceId) -> [Option<LazyPoint>; 2] {
        let piece = &self[id];
        if piece.is_plain() {
            let at = |end| Some(LazyPoint::new(end, [id; 2], Recipe::Float));
            [at(piece.edge.start), at(piece.edge.end)]
        } else {
            [self.site_at_end([id; 2], 0), self.site_at_end([id; 2], 1)]
        }
    }

    #[inline(always)]
    pub fn are_one_point(&self, a: &LazyPoint, b: &LazyPoint) -> bool {
        a.point == b.point && self.compare(a, b).is_eq()
    }

    /// The counter-clockwise order of two pieces that leave a site on the same side.
    #[inline]
    pub fn order_around(
        &self,
        a: PieceId,
        b: PieceId,
        site: &LazyPoint,
        leftward: bool,
    ) -> Ordering {
        let (ours, theirs) = (&self[a], &self[b]);
        if ours.is_plain() && theirs.is_plain() {
            Ordering::from(theirs.edge.turn(&ours.edge))
        } else if self.is_either_curved(a, b) {
            self.order_curved_around(a, b, site.point, || self.exact(site), leftward)
        } else {
            Ordering::from(self.support_line(b).turn(&self.support_line(a)))
        }
    }

    /// Floats below and above every y of the piece from `left` to `right`.
    #[inline]
    pub fn enclose_heights(&self, id: PieceId, left: f64, right: f64) -> [f64; 2] {
        if let Some(part) = self.part(id) {
            return self.enclose_curved_heights(id, part, left, right);
        }
        let (carrier, edge, bounds) = (self.support_line(id), self[id].edge, self[id].bounds());
        let from =
            if left <= edge.start.x { [edge.start.y; 2] } else { carrier.enclose_height(left) };
        let to = if right >= edge.end.x { [edge.end.y; 2] } else { carrier.enclose_height(right) };
        [from[0].min(to[0]).max(bounds.min.y), from[1].max(to[1]).min(bounds.max.y)]
    }

    fn compare_in_one_column(&self, a: &LazyPoint, b: &LazyPoint) -> Ordering {
        let ([p, q], theirs) = (a.provenance.pieces, b.provenance.pieces);
        let same_pair =
            theirs == [p, q] || (a.provenance.recipe == Recipe::Crossing && theirs == [q, p]);
        if a.provenance.recipe == b.provenance.recipe && same_pair && !a.is_float() {
            return Ordering::Equal;
        }
        let (ours, theirs) = (self.exact(a), self.exact(b));
        match (a.storey(), b.storey()) {
            (0, 0) => ours.cmp(&theirs),
            storeys => ours.compare_along(&theirs, Axis::X).then(storeys.0.cmp(&storeys.1)),
        }
    }

    /// Positive if the site is above the piece, whose [plain edge](super::pieces::Piece::plain_edge) is given.
    #[inline(always)]
    pub fn side_of_site(&self, id: PieceId, edge: &FloatSegment, site: &LazyPoint) -> Sign {
        if !edge.start.x.is_nan() {
            if site.is_float() {
                return edge.side(site.point);
            }
            if let Some(side) =
                Rung::Float.tried(ExactPoint::side_when_rounded(site.point, &edge.support_line()))
            {
                return side;
            }
        }
        self.side_in_general(id, site)
    }

    fn side_in_general(&self, id: PieceId, site: &LazyPoint) -> Sign {
        let bounds = self[id].bounds();
        if site.provenance.pieces.contains(&id) {
            Sign::Zero
        } else if site.storey() != 0 {
            if self.is_vertical(id) { Sign::Zero } else { site.storey().cmp(&0).into() }
        } else if site.point.y < bounds.min.y || site.point.y > bounds.max.y {
            Sign::from(float_order(site.point.y, bounds.min.y))
        } else {
            let rough = self.part(id).and_then(|part| part.side_when_rounded(site.point));
            rough.unwrap_or_else(|| self.side_of_point(id, &self.exact(site)))
        }
    }

    pub fn is_vertical(&self, id: PieceId) -> bool {
        self.part(id).is_none() && self.support_line(id).is_vertical()
    }

    fn next_meeting_in_general(
        &self,
        below: PieceId,
        above: PieceId,
        is_ahead: impl Fn(&LazyPoint) -> bool,
    ) -> Option<LazyPoint> {
        if self.is_either_curved(below, above) {
            let mut first: Option<LazyPoint> = None;
            self.visit_cuts(below, above, |site| {
                let is_inside = matches!(site.provenance.recipe, Recipe::Root { .. });
                if is_inside
                    && is_ahead(&site)
                    && first.is_none_or(|first| self.compare(&site, &first).is_lt())
                {
                    first = Some(site);
                }
            });
            return first;
        }
        let converge = self.support_line(below).turn(&self.support_line(above)) == Sign::Negative;
        let cross = converge && self.as_span(below).meet(&self.as_span(above)) == Meet::Crossing;
        cross.then(|| self.crossing_of_spans(below, above))
    }
}

impl SweepTraits for Pieces {
    #[inline(always)]
    fn ends(&self, &Entry { piece: id, sketch, .. }: &Entry) -> [Option<LazyPoint>; 2] {
        if !sketch.start.x.is_nan() {
            return [sketch.start, sketch.end]
                .map(|end| Some(LazyPoint::new(end, [id; 2], Recipe::Float)));
        }
        let [start, end] = self.finite_ends(id);
        if self.span(id).is_some_and(|span| span.carrier.is_vertical()) {
            let edge = self[id].edge;
            let floor = LazyPoint::new(edge.start, [id; 2], Recipe::Floor);
            return [
                start.or(Some(floor)),
                end.or(Some(LazyPoint::new(edge.end, [id; 2], Recipe::Ceiling))),
            ];
        }
        [start, end]
    }

    #[inline(always)]
    fn compare(&self, a: &LazyPoint, b: &LazyPoint) -> Ordering {
        if a.point.x != b.point.x || (a.is_float() && b.is_float()) {
            a.point.order(b.point)
        } else {
            self.compare_in_one_column(a, b)
        }
    }

    #[inline(always)]
    fn is_right_of(&self, site: &LazyPoint, x: f64) -> bool {
        let order = match float_order(site.point.x, x) {
            Ordering::Equal if x == f64::NEG_INFINITY => Ordering::Greater,
            Ordering::Equal if !site.is_float() => {
                self.exact(site).compare_along(&ExactPoint::float(Point::new(x, 0.0)), Axis::X)
            }
            order => order,
        };
        order.is_gt()
    }

    #[inline(always)]
    fn sketch(&self, id: PieceId) -> FloatSegment {
        self[id].plain_edge()
    }

    #[inline(always)]
    fn side(&self, entry: &Entry, site: &LazyPoint) -> Sign {
        self.side_of_site(entry.piece, &entry.sketch, site)
    }

    #[inline]
    fn order_right_of(&self, a: PieceId, b: PieceId, x: f64) -> Ordering {
        if self.is_either_curved(a, b) {
            self.order_curved_right_of(a, b, x)
        } else {
            self.support_line(a).order_right_of(&self.support_line(b), x)
        }
    }

    #[inline]
    fn order_after(&self, a: PieceId, b: PieceId, site: &LazyPoint) -> Ordering {
        self.order_around(a, b, site, false)
    }

    #[inline(always)]
    fn may_meet_twice(&self, a: &Entry, b: &Entry) -> bool {
        (a.sketch.start.x.is_nan() | b.sketch.start.x.is_nan())
            && self.is_either_curved(a.piece, b.piece)
    }

    #[inline]
    fn next_meeting(
        &self,
        below: &Entry,
        above: &Entry,
        is_ahead: impl Fn(&LazyPoint) -> bool,
    ) -> Option<LazyPoint> {
        let ([lower, upper], [below, above]) =
            ([&below.sketch, &above.sketch], [below.piece, above.piece]);
        if lower.start.x.is_nan() | upper.start.x.is_nan() {
            return self.next_meeting_in_general(below, above, is_ahead);
        }
        // They cross if the one that ends first has changed sides by then.
        let choices = [(upper, lower.end, Sign::Positive), (lower, upper.end, Sign::Negative)];
        let (line, end, wrong_side) = choices[usize::from(!lower.end.precedes(upper.end))];
        let cross = line.side(end) == wrong_side;
        cross.then(|| {
            LazyPoint::new(crossing::rounded(lower, upper), [below, above], Recipe::Crossing)
        })
    }
}
