//! Curves cut into pieces that run from left to right, in one flat array.

use crate::number::Sign;
use crate::planar::{Aabb, Edge, Polyline, Shape, Span, View};
use crate::point::Point;
use std::ops::Index;

/// A piece's place in [`Pieces`]. A chain's pieces are consecutive, in the order drawn.
pub(super) type PieceId = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// The piece itself if it is plain. Otherwise, the corners of its rounded bounding box.
    pub edge: Edge,
    /// Counts through the first layer and on into the second.
    pub curve: u32,
    /// The flags below; above them, zero for a plain piece, else one more than its span's place.
    marks: u32,
}

/// A piece has a head, where its curve enters it, and a tail. Flags say how those are joined.
impl Piece {
    /// The curve runs from the piece's end to its start.
    pub const REVERSED: u32 = 1;
    /// The head is the tail of the piece before.
    pub const FOLLOWS: u32 = 2;
    /// The tail is the head of the piece after.
    pub const CONTINUES: u32 = 4;
    /// The head is the tail of the chain's last piece.
    pub const OPENS_LOOP: u32 = 8;
    /// The tail is the head of the chain's first piece.
    pub const CLOSES_LOOP: u32 = 16;
    const FLAG_BITS: u32 = 5;

    #[inline(always)]
    pub fn has(&self, flag: u32) -> bool {
        self.marks & flag != 0
    }

    /// Whether this is a segment between two float points.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.marks >> Self::FLAG_BITS == 0
    }

    /// Holds every rounded point of the piece.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        Aabb::spanning(self.edge.start, self.edge.end)
    }
}

#[derive(Debug, Default)]
pub(super) struct Pieces {
    all: Vec<Piece>,
    spans: Vec<Span>,
    curves: u32,
    /// The first piece and the first curve of the second layer, if there is one.
    second_layer: Option<(PieceId, u32)>,
}

impl Index<PieceId> for Pieces {
    type Output = Piece;

    #[inline(always)]
    fn index(&self, id: PieceId) -> &Piece {
        &self.all[id as usize]
    }
}

impl Pieces {
    pub fn within(curves: &[impl Shape]) -> Self {
        let mut pieces = Self::default();
        pieces.add_layer(curves);
        pieces
    }

    pub fn between(first: &[impl Shape], second: &[impl Shape]) -> Self {
        let mut pieces = Self::within(first);
        pieces.second_layer = Some((pieces.len(), pieces.curves));
        pieces.add_layer(second);
        pieces
    }

    pub fn len(&self) -> u32 {
        self.all.len() as u32
    }

    #[inline(always)]
    pub fn has_two_layers(&self) -> bool {
        self.second_layer.is_some()
    }

    #[inline(always)]
    pub fn is_in_second_layer(&self, id: PieceId) -> bool {
        self.second_layer.is_some_and(|(first_piece, _)| id >= first_piece)
    }

    /// Whether the search is asked about this pair: always, or with two layers if one is of each.
    #[inline(always)]
    pub fn are_opposed(&self, a: PieceId, b: PieceId) -> bool {
        !self.has_two_layers() || self.is_in_second_layer(a) != self.is_in_second_layer(b)
    }

    /// Whether the search is asked about some pair among these ascending pieces.
    #[inline]
    pub fn hold_opposed_pair(&self, ids: &[PieceId]) -> bool {
        matches!(ids, [first, .., last] if self.are_opposed(*first, *last))
    }

    /// The number of the second layer's first curve, or one beyond all curves.
    #[inline]
    pub fn first_layer_curves(&self) -> u32 {
        self.second_layer.map_or(self.curves, |(_, first_curve)| first_curve)
    }

    /// The span of a piece that is not plain.
    #[inline(always)]
    pub fn span(&self, id: PieceId) -> Option<&Span> {
        let place = (self[id].marks >> Piece::FLAG_BITS).checked_sub(1)?;
        Some(&self.spans[place as usize])
    }

    fn add_layer(&mut self, curves: &[impl Shape]) {
        self.all.reserve(curves.len());
        for curve in curves {
            match curve.view() {
                View::Segment(segment) => self.add_edge(segment.edge(), 0),
                other => self.add(other),
            }
            self.curves = self.curves.checked_add(1).expect("fewer than 2^32 curves");
        }
        assert!(self.all.len() < u32::MAX as usize, "fewer than 2^32 pieces");
    }

    fn add(&mut self, curve: View<'_>) {
        match curve {
            View::Segment(segment) => self.add_edge(segment.edge(), 0),
            View::Ray(ray) => self.add_span(ray.span()),
            View::Line(line) => self.add_span(line.span()),
            View::Polyline(polyline) => self.add_polyline(polyline),
            View::Group(parts) => parts.iter().for_each(|part| self.add(part.view())),
        }
    }

    #[inline(always)]
    fn add_edge(&mut self, edge: Edge, marks: u32) {
        self.all.push(Piece { edge, curve: self.curves, marks });
    }

    fn add_span(&mut self, span: Span) {
        let [run, rise] = span.carrier.heading();
        let far = |heading: Sign, level: f64| match heading {
            Sign::Zero => level,
            _ => f64::from(heading as i8) * f64::INFINITY,
        };
        // An axis-parallel line is bounded across, by the point where it cuts the other axis.
        let level = if run * rise == Sign::Zero { span.intercept().point() } else { Point::ORIGIN };
        let corner = |end: &Option<_>, way: Sign| match end {
            Some(point) => crate::ExactPoint::point(point),
            None => Point::new(far(run * way, level.x), far(rise * way, level.y)),
        };
        let edge = Edge {
            start: corner(&span.start, Sign::Negative),
            end: corner(&span.end, Sign::Positive),
        };
        self.spans.push(span);
        assert!(self.spans.len() < 1 << (32 - Piece::FLAG_BITS), "fewer than 2^27 rays and lines");
        self.add_edge(edge, (self.spans.len() as u32) << Piece::FLAG_BITS);
    }

    fn add_polyline(&mut self, polyline: &Polyline) {
        let (first, points) = (self.all.len(), polyline.points());
        for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
            let reversed = if pair[1].precedes(pair[0]) { Piece::REVERSED } else { 0 };
            self.add_edge(Edge::between(pair[0], pair[1]), reversed);
        }
        if self.all.len() == first {
            self.add_edge(Edge::between(points[0], points[0]), 0);
        } else {
            self.join_from(first, polyline.is_closed());
        }
    }

    /// Makes a chain of the pieces from `first` on, of which there is at least one.
    fn join_from(&mut self, first: usize, closed: bool) {
        let chain = &mut self.all[first..];
        let last = chain.len() - 1;
        chain[1..].iter_mut().for_each(|piece| piece.marks |= Piece::FOLLOWS);
        chain[..last].iter_mut().for_each(|piece| piece.marks |= Piece::CONTINUES);
        if closed {
            chain[0].marks |= Piece::OPENS_LOOP;
            chain[last].marks |= Piece::CLOSES_LOOP;
        }
    }
}
