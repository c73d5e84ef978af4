//! Exact questions about pieces and sites. Plain pieces and float sites take the short way.

use super::findings::Findings;
use super::pieces::{Piece, PieceId, Pieces};
use super::site::{Recipe, Site};
use super::sweep::Geometry;
use crate::number::Sign;
use crate::planar::{Axis, Carrier, ExactPoint, Meet, Span, Tip, crossing};
use crate::point::{Point, float_order};
use std::borrow::Cow;
use std::cmp::Ordering;

impl Pieces {
    pub fn as_span(&self, id: PieceId) -> Cow<'_, Span> {
        self.span(id).map_or_else(|| Cow::Owned(self[id].edge.span()), Cow::Borrowed)
    }

    /// The line of a piece that is not a point.
    #[inline(always)]
    pub fn carrier(&self, id: PieceId) -> Carrier {
        self.span(id).map_or_else(|| self[id].edge.carrier(), |span| span.carrier.clone())
    }

    /// The site's point. For a floor or a ceiling, a point with its x.
    pub fn exact(&self, site: &Site) -> ExactPoint {
        let [a, b] = site.origin.pieces;
        let end = |end: &Option<ExactPoint>| end.clone().expect("a site's end is finite");
        match site.origin.recipe {
            Recipe::Float => ExactPoint::float(site.point),
            Recipe::Crossing => {
                ExactPoint::crossing_at(site.point, self.carrier(a), self.carrier(b))
            }
            Recipe::Start => end(&self.as_span(a).start),
            Recipe::End => end(&self.as_span(a).end),
            Recipe::Floor | Recipe::Ceiling => self.as_span(a).intercept(),
        }
    }

    /// The piece's start and end, where they are finite.
    #[inline(always)]
    pub fn finite_ends(&self, id: PieceId) -> [Option<Site>; 2] {
        let Some(span) = self.span(id) else {
            let edge = self[id].edge;
            return [edge.start, edge.end].map(|end| Some(Site::new(end, [id; 2], Recipe::Float)));
        };
        [(&span.start, Recipe::Start), (&span.end, Recipe::End)].map(|(end, recipe)| {
            let end = end.as_ref()?;
            let recipe = if end.is_float() { Recipe::Float } else { recipe };
            Some(Site::new(end.point(), [id; 2], recipe))
        })
    }

    #[inline(always)]
    pub fn are_one_point(&self, a: &Site, b: &Site) -> bool {
        a.point == b.point && self.compare(a, b).is_eq()
    }

    /// Records every point where two pieces meet, the ends of an overlap included.
    #[inline]
    pub fn meet(&self, a: PieceId, b: PieceId, findings: &mut Findings) {
        let (ours, theirs) = (&self[a], &self[b]);
        if !(ours.is_plain() && theirs.is_plain()) {
            return self.meet_spans(a, b, findings);
        }
        match ours.edge.meet(&theirs.edge) {
            Meet::Apart => {}
            Meet::Crossing => {
                let point = crossing::rounded(&ours.edge, &theirs.edge);
                findings.add(Site::new(point, [a, b], Recipe::Crossing));
            }
            // A joint alone is no meeting, and any third piece there will find both of these.
            Meet::At(_) if a.abs_diff(b) == 1 && self[a.min(b)].has(Piece::CONTINUES) => {}
            Meet::At(point) => findings.add(Site::new(point, [a, b], Recipe::Float)),
            Meet::Overlap(from, to) => {
                findings.add(Site::new(from, [a, b], Recipe::Float));
                findings.add(Site::new(to, [a, b], Recipe::Float));
                findings.links.push([a, b]);
            }
        }
    }

    fn meet_spans(&self, a: PieceId, b: PieceId, findings: &mut Findings) {
        let mut add_tip = |tip| {
            let (pair, end) = match tip {
                Tip::OurStart => ([a, b], 0),
                Tip::OurEnd => ([a, b], 1),
                Tip::TheirStart => ([b, a], 0),
                Tip::TheirEnd => ([b, a], 1),
            };
            if let Some(site) = self.finite_ends(pair[0])[end] {
                findings.add(Site::new(site.point, pair, site.origin.recipe));
            }
        };
        match self.as_span(a).meet(&self.as_span(b)) {
            Meet::Apart => {}
            Meet::Crossing => findings.add(self.crossing_of_spans(a, b)),
            Meet::At(tip) => add_tip(tip),
            Meet::Overlap(from, to) => {
                add_tip(from);
                add_tip(to);
                findings.links.push([a, b]);
            }
        }
    }

    fn crossing_of_spans(&self, a: PieceId, b: PieceId) -> Site {
        let point = ExactPoint::crossing(self.carrier(a), self.carrier(b)).point();
        Site::new(point, [a, b], Recipe::Crossing)
    }

    /// The counter-clockwise order of two pieces that leave a common point on the same side.
    #[inline]
    pub fn order_around(&self, a: PieceId, b: PieceId) -> Ordering {
        let (ours, theirs) = (&self[a], &self[b]);
        if ours.is_plain() && theirs.is_plain() && ours.edge == theirs.edge {
            return Ordering::Equal;
        }
        Ordering::from(self.carrier(a).turn(&self.carrier(b))).reverse()
    }

    /// Floats below and above every y of the piece from `left` to `right`.
    #[inline]
    pub fn enclose_heights(&self, id: PieceId, left: f64, right: f64) -> [f64; 2] {
        let (carrier, edge, bounds) = (self.carrier(id), self[id].edge, self[id].bounds());
        let from =
            if left <= edge.start.x { [edge.start.y; 2] } else { carrier.enclose_height(left) };
        let to = if right >= edge.end.x { [edge.end.y; 2] } else { carrier.enclose_height(right) };
        [from[0].min(to[0]).max(bounds.min.y), from[1].max(to[1]).min(bounds.max.y)]
    }

    fn compare_in_one_column(&self, a: &Site, b: &Site) -> Ordering {
        let ([p, q], theirs) = (a.origin.pieces, b.origin.pieces);
        let same_pair = theirs == [p, q] || (a.is_crossing() && theirs == [q, p]);
        if a.origin.recipe == b.origin.recipe && same_pair && !a.is_float() {
            return Ordering::Equal;
        }
        let (ours, theirs) = (self.exact(a), self.exact(b));
        ours.compare_along(&theirs, Axis::X).then_with(|| match (a.storey(), b.storey()) {
            (0, 0) => ours.compare_along(&theirs, Axis::Y),
            (ours, theirs) => ours.cmp(&theirs),
        })
    }

    fn side_in_general(&self, id: PieceId, site: &Site) -> Sign {
        let carrier = self.carrier(id);
        if site.origin.pieces.contains(&id) || (site.storey() != 0 && carrier.is_vertical()) {
            Sign::Zero
        } else if site.storey() != 0 {
            site.storey().cmp(&0).into()
        } else {
            self.exact(site).side_of(&carrier)
        }
    }
}

impl Geometry for Pieces {
    #[inline(always)]
    fn ends(&self, id: PieceId) -> [Option<Site>; 2] {
        let [start, end] = self.finite_ends(id);
        if self.span(id).is_some_and(|span| span.carrier.is_vertical()) {
            let edge = self[id].edge;
            let floor = Site::new(edge.start, [id; 2], Recipe::Floor);
            return [
                start.or(Some(floor)),
                end.or(Some(Site::new(edge.end, [id; 2], Recipe::Ceiling))),
            ];
        }
        [start, end]
    }

    #[inline(always)]
    fn compare(&self, a: &Site, b: &Site) -> Ordering {
        if a.point.x != b.point.x || (a.is_float() && b.is_float()) {
            a.point.order(b.point)
        } else {
            self.compare_in_one_column(a, b)
        }
    }

    #[inline(always)]
    fn is_right_of(&self, site: &Site, x: f64) -> bool {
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
    fn side(&self, id: PieceId, site: &Site) -> Sign {
        let piece = &self[id];
        if piece.is_plain() {
            if site.is_float() {
                return piece.edge.side(site.point);
            }
            if let Some(side) = ExactPoint::side_when_rounded(site.point, &piece.edge.carrier()) {
                return side;
            }
        }
        self.side_in_general(id, site)
    }

    #[inline]
    fn order_right_of(&self, a: PieceId, b: PieceId, x: f64) -> Ordering {
        self.carrier(a).order_right_of(&self.carrier(b), x)
    }

    #[inline]
    fn order_after(&self, a: PieceId, b: PieceId, _: &Site) -> Ordering {
        self.order_around(a, b)
    }

    #[inline]
    fn next_meeting(&self, below: PieceId, above: PieceId) -> Option<Site> {
        let (lower, upper) = (&self[below], &self[above]);
        if !(lower.is_plain() && upper.is_plain()) {
            let converge = self.order_around(below, above).is_gt();
            let cross =
                converge && self.as_span(below).meet(&self.as_span(above)) == Meet::Crossing;
            return cross.then(|| self.crossing_of_spans(below, above));
        }
        // They cross if the one that ends first has changed sides by then.
        let (lower, upper) = (&lower.edge, &upper.edge);
        let cross = if lower.end.precedes(upper.end) {
            upper.side(lower.end) == Sign::Positive
        } else {
            lower.side(upper.end) == Sign::Negative
        };
        cross.then(|| Site::new(crossing::rounded(lower, upper), [below, above], Recipe::Crossing))
    }
}
