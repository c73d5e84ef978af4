//! Cuts curves into pieces.

use super::conic_cache::Cache;
use super::{Detail, Piece, PieceId, Pieces};
use crate::number::Sign;
use crate::planar::conic::MonotoneArc;
use crate::planar::{
    Axis, Chain, ExactPoint, FloatSegment, LinearPiece, Run, Shape, Subcurve, Support, Turn, View,
};
use crate::point::Point;
use crate::util::threads::Threads;

/// A thread cuts this many curves at a time.
const SHARE: usize = 4096;

impl Pieces {
    pub fn within(curves: &[impl Shape], threads: &Threads) -> Self {
        Self::of_layer(curves, threads).finished()
    }

    pub fn between(first: &[impl Shape], second: &[impl Shape], threads: &Threads) -> Self {
        let mut pieces = Self::of_layer(first, threads);
        pieces.second_layer = Some((pieces.len(), pieces.curves));
        pieces.append(Self::of_layer(second, threads), threads);
        pieces.finished()
    }

    pub fn finished(self) -> Self {
        assert!(self.all.len() < u32::MAX as usize, "fewer than 2^32 pieces");
        let cache = Cache::for_pairs(self.details.len().saturating_mul(self.all.len()));
        // If no curve has two pieces or none, a piece's number is its curve's, and need not be fetched.
        Self {
            cache,
            label_themselves: self.all.len() == self.curves as usize && !self.has_empty_curve,
            ..self
        }
    }

    fn of_layer<S: Shape>(curves: &[S], threads: &Threads) -> Self {
        let count = u32::try_from(curves.len()).expect("fewer than 2^32 curves");
        if curves.len() <= SHARE || !threads.are_several() {
            return Self::of_curves(curves);
        }
        let shares: Vec<_> = curves.chunks(SHARE).collect();
        let is_segment = |curve: &S| matches!(curve.view(), View::Segment(_));
        let are_segments = threads.map(shares.len(), |i| shares[i].iter().all(is_segment));
        if !are_segments.contains(&false) {
            let edge = |i: usize| {
                if let View::Segment(segment) = curves[i].view() {
                    segment.edge()
                } else {
                    FloatSegment::default()
                }
            };
            let all = threads.map(curves.len(), |i| Piece {
                corners: edge(i),
                curve: i as u32,
                marks: 0,
            });
            return Self { all, curves: count, ..Self::default() };
        }
        let (parts, mut pieces) =
            (threads.map(shares.len(), |i| Self::of_curves(shares[i])), Self::default());
        pieces.all.reserve(parts.iter().map(|part| part.all.len()).sum());
        pieces.details.reserve(parts.iter().map(|part| part.details.len()).sum());
        parts.into_iter().for_each(|part| pieces.append(part, threads));
        pieces
    }

    fn of_curves(curves: &[impl Shape]) -> Self {
        let mut pieces = Self { all: Vec::with_capacity(curves.len()), ..Self::default() };
        for curve in curves {
            match curve.view() {
                View::Segment(segment) => pieces.add_edge(segment.edge(), 0),
                View::Group([]) => pieces.has_empty_curve = true,
                other => pieces.add(other),
            }
            pieces.curves += 1;
        }
        pieces
    }

    fn append(&mut self, mut other: Self, threads: &Threads) {
        let (pieces, curves, details) = (self.len(), self.curves, self.details.len() as u32);
        self.curves = curves.checked_add(other.curves).expect("fewer than 2^32 curves");
        self.has_empty_curve |= other.has_empty_curve;
        for detail in &mut other.details {
            if let Detail::Curved { siblings, .. } = detail {
                *siblings = siblings.start + pieces..siblings.end + pieces;
            }
        }
        threads.append(&mut self.details, other.details);
        self.check_details();
        self.all.extend(other.all.iter().map(|piece| Piece {
            corners: piece.corners,
            curve: piece.curve + curves,
            marks: piece.marks + if piece.is_plain() { 0 } else { details << Piece::FLAG_BITS },
        }));
    }

    fn check_details(&self) {
        assert!(
            self.details.len() < 1 << (32 - Piece::FLAG_BITS),
            "fewer than 2^27 pieces that are not segments"
        );
    }

    fn add(&mut self, curve: View<'_>) {
        match curve {
            View::Segment(segment) => self.add_edge(segment.edge(), 0),
            View::Group(parts) => parts.iter().for_each(|part| self.add(part.view())),
            _ => curve.chains().for_each(|chain| self.add_chain(&chain)),
        }
    }

    /// A conic's split at its extremes is a joint like any other, and so is never reported.
    pub fn add_chain(&mut self, chain: &Chain<'_>) {
        let first = self.all.len();
        for run in chain.runs() {
            match run {
                Run::Floats(points) if points.iter().all(|&point| point == points[0]) => {
                    return self.add_edge(FloatSegment::between(points[0], points[0]), 0);
                }
                Run::Segment([from, to]) if from == to => return self.add_straight_leg(from, to),
                Run::Floats(points) => self.add_floats(points),
                Run::Segment([from, to]) => self.add_straight_leg(from, to),
                Run::Subcurve(leg) => self.add_subcurve(leg),
            }
        }
        self.join_from(first, chain.is_closed());
    }

    #[inline(always)]
    fn add_edge(&mut self, edge: FloatSegment, marks: u32) {
        self.all.push(Piece { corners: edge, curve: self.curves, marks });
    }

    fn add_detail(&mut self, corners: FloatSegment, detail: Detail, flags: u32) {
        self.details.push(detail);
        self.check_details();
        self.add_edge(corners, (self.details.len() as u32) << Piece::FLAG_BITS | flags);
    }

    fn add_span(&mut self, span: LinearPiece, flags: u32) {
        let [run, rise] = span.carrier.heading();
        let far = |heading: Sign, level: f64| match heading {
            Sign::Zero => level,
            _ => f64::from(heading as i8) * f64::INFINITY,
        };
        // An axis-parallel line is bounded across, by the point where it cuts the other axis.
        let level = if run * rise == Sign::Zero { span.intercept().point() } else { Point::ORIGIN };
        let corner = |end: &Option<ExactPoint>, way: Sign| match end {
            Some(point) => point.point(),
            None => Point::new(far(run * way, level.x), far(rise * way, level.y)),
        };
        let (start, end) = (corner(&span.start, Sign::Negative), corner(&span.end, Sign::Positive));
        self.add_detail(FloatSegment { start, end }, Detail::Straight(span), flags);
    }

    fn add_floats(&mut self, points: &[Point]) {
        for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
            // A ring as it was written may have negative zeros.
            let [from, to] =
                [pair[0], pair[1]].map(|point| Point::new(point.x + 0.0, point.y + 0.0));
            self.add_edge(FloatSegment::between(from, to), reversed_if(pair[1].precedes(pair[0])));
        }
    }

    fn add_straight_leg(&mut self, from: &ExactPoint, to: &ExactPoint) {
        if from.is_float() && to.is_float() {
            self.add_edge(FloatSegment::between(from.point(), to.point()), reversed_if(to < from));
        } else {
            self.add_span(LinearPiece::between(from, to), reversed_if(to < from));
        }
    }

    fn add_subcurve(&mut self, leg: &Subcurve) {
        match (&leg.support, leg.ends()) {
            (Support::Conic { turn, .. }, _) => {
                self.add_parts(leg.monotone_arcs(), *turn == Turn::CounterClockwise)
            }
            (_, Some([from, to])) if from.is_float() && to.is_float() => {
                self.add_straight_leg(from, to)
            }
            // A ray or a line counts as drawn from left to right.
            (Support::Line(line), ends) => self.add_span(
                LinearPiece::new(line.clone(), leg.start.clone(), leg.end.clone()),
                reversed_if(ends.is_some_and(|[from, to]| to < from)),
            ),
        }
    }

    fn add_parts(&mut self, parts: Vec<MonotoneArc>, counter_clockwise: bool) {
        let siblings = self.len()..self.len().saturating_add(parts.len() as PieceId);
        let apexes = parts[0].conic.rounded_extremes(Axis::Y);
        for part in parts {
            let is_upper = part.half == Sign::Positive;
            let (start, end, apex) =
                (part.start.point(), part.end.point(), apexes[usize::from(is_upper)]);
            let apex_y = if start.x <= apex.x && apex.x <= end.x { apex.y } else { start.y };
            let corners = FloatSegment {
                start: Point::new(start.x, start.y.min(end.y).min(apex_y)),
                end: Point::new(end.x, start.y.max(end.y).max(apex_y)),
            };
            let detail = Detail::Curved { arc: part, siblings: siblings.clone() };
            self.add_detail(corners, detail, reversed_if(is_upper == counter_clockwise));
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

fn reversed_if(condition: bool) -> u32 {
    if condition { Piece::REVERSED } else { 0 }
}
