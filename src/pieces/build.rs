//! Splits curves into x-monotone pieces.

use super::conic_cache::Cache;
use super::{Detail, Piece, PieceId, Pieces};
use crate::number::Sign;
use crate::planar::conic::MonotoneArc;
use crate::planar::{
    Axis, Chain, ExactPoint, FloatSegment, LinearPiece, MappedPolyline, Run, Shape, Subcurve,
    Support, Turn, View,
};
use crate::point::Point;
use crate::util::threads::Threads;
use arrayvec::ArrayVec;

/// A thread splits this many curves at a time.
const CHUNK: usize = 4096;

impl Pieces {
    pub fn within(curves: &[impl Shape], threads: &Threads) -> Self {
        Self::of_layer(curves, threads).finished()
    }

    pub fn between(first: &[impl Shape], second: &[impl Shape], threads: &Threads) -> Self {
        let mut pieces = Self::of_layer(first, threads);
        pieces.second_layer = Some((pieces.len(), pieces.curves));
        if second.len() <= CHUNK || !threads.are_several() {
            let count = u32::try_from(first.len() + second.len());
            assert!(count.is_ok(), "fewer than 2^32 curves");
            pieces.add_curves(second);
        } else {
            pieces.append(Self::of_layer(second, threads), threads);
        }
        pieces.finished()
    }

    pub fn finished(self) -> Self {
        assert!(self.all.len() < u32::MAX as usize, "fewer than 2^32 pieces");
        let cache = Cache::for_pairs(self.details.len().saturating_mul(self.all.len()));
        // If each curve is exactly one piece, a piece's id is its curve's index.
        Self {
            cache,
            labels_are_piece_ids: self.all.len() == self.curves as usize && !self.has_empty_curve,
            ..self
        }
    }

    fn of_layer<S: Shape>(curves: &[S], threads: &Threads) -> Self {
        let count = u32::try_from(curves.len()).expect("fewer than 2^32 curves");
        if curves.len() <= CHUNK || !threads.are_several() {
            return Self::of_curves(curves);
        }
        let chunks: Vec<_> = curves.chunks(CHUNK).collect();
        let is_segment = |curve: &S| matches!(curve.view(), View::Segment(_));
        let are_segments = threads.map(chunks.len(), |i| chunks[i].iter().all(is_segment));
        if !are_segments.contains(&false) {
            let segment_at = |i: usize| {
                if let View::Segment(segment) = curves[i].view() {
                    segment.float_segment()
                } else {
                    FloatSegment::default()
                }
            };
            let all = threads.map(curves.len(), |i| Piece {
                corners: segment_at(i),
                curve: i as u32,
                marks: 0,
            });
            return Self { all, curves: count, ..Self::default() };
        }
        let (built, mut pieces) =
            (threads.map(chunks.len(), |i| Self::of_curves(chunks[i])), Self::default());
        pieces.all.reserve(built.iter().map(|chunk| chunk.all.len()).sum());
        pieces.details.reserve(built.iter().map(|chunk| chunk.details.len()).sum());
        built.into_iter().for_each(|chunk| pieces.append(chunk, threads));
        pieces
    }

    fn of_curves(curves: &[impl Shape]) -> Self {
        let mut pieces = Self::default();
        pieces.add_curves(curves);
        pieces
    }

    fn add_curves(&mut self, curves: &[impl Shape]) {
        self.all.reserve(curves.len());
        for curve in curves {
            match curve.view() {
                View::Segment(segment) => self.add_plain(segment.float_segment(), 0),
                other => {
                    let before = self.len();
                    self.add(other);
                    self.has_empty_curve |= self.len() == before;
                }
            }
            self.curves += 1;
        }
    }

    fn append(&mut self, mut other: Self, threads: &Threads) {
        let (pieces, curves, details) = (self.len(), self.curves, self.details.len() as u32);
        self.curves = curves.checked_add(other.curves).expect("fewer than 2^32 curves");
        self.has_empty_curve |= other.has_empty_curve;
        self.has_arcs |= other.has_arcs;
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
            View::Segment(segment) => self.add_plain(segment.float_segment(), 0),
            View::Group(parts) => parts.iter().for_each(|part| self.add(part.view())),
            _ => curve.chains().for_each(|chain| self.add_chain(&chain)),
        }
    }

    /// A conic's split at its extremes is a joint like any other, and so is never reported.
    pub fn add_chain(&mut self, chain: &Chain<'_>) {
        let first = self.all.len();
        if let Chain::Path(path) = chain
            && let Some(image) = path.as_image().filter(|image| !image.is_point())
        {
            self.add_image(image);
            return self.join_from(first, image.is_closed());
        }
        for run in chain.runs() {
            match run {
                Run::Floats(points) if points.iter().all(|&point| point == points[0]) => {
                    return self.add_plain(FloatSegment::between(points[0], points[0]), 0);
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
    fn add_plain(&mut self, corners: FloatSegment, marks: u32) {
        self.all.push(Piece { corners, curve: self.curves, marks });
    }

    fn add_detail(&mut self, corners: FloatSegment, detail: Detail, flags: u32) {
        self.has_arcs |= matches!(detail, Detail::Curved { .. });
        self.details.push(detail);
        self.check_details();
        self.add_plain(corners, (self.details.len() as u32) << Piece::FLAG_BITS | flags);
    }

    fn add_linear(&mut self, linear: LinearPiece, flags: u32) {
        let corners = match (&linear.start, &linear.end) {
            (Some(start), Some(end)) => FloatSegment { start: start.point(), end: end.point() },
            _ => unbounded_corners(&linear),
        };
        self.add_detail(corners, Detail::Straight(Box::new(linear)), flags);
    }

    fn add_floats(&mut self, points: &[Point]) {
        self.all.reserve(points.len() - 1);
        for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
            // Indexing takes no branch, which a winding line would mispredict. A ring as it was written
            // may have negative zeros.
            let is_reversed = pair[1].precedes(pair[0]);
            let end = |second: bool| pair[usize::from(second)];
            let [start, end] = [end(is_reversed), end(!is_reversed)];
            let corners = FloatSegment {
                start: Point::new(start.x + 0.0, start.y + 0.0),
                end: Point::new(end.x + 0.0, end.y + 0.0),
            };
            self.add_plain(corners, reversed_if(is_reversed));
        }
    }

    fn add_image(&mut self, image: &MappedPolyline) {
        image.visit_legs(|leg| match (leg.exact, reversed_if(leg.is_reversed)) {
            (Some(exact), flags) => self.add_detail(leg.rounded, Detail::Mapped(exact), flags),
            (None, flags) => self.add_plain(leg.rounded, flags),
        });
    }

    fn add_straight_leg(&mut self, from: &ExactPoint, to: &ExactPoint) {
        if from.is_float() && to.is_float() {
            self.add_plain(FloatSegment::between(from.point(), to.point()), reversed_if(to < from));
        } else {
            self.add_linear(LinearPiece::between(from, to), reversed_if(to < from));
        }
    }

    fn add_subcurve(&mut self, leg: &Subcurve) {
        match (&leg.support, leg.ends()) {
            (Support::Conic { turn, .. }, _) => self.add_arcs(leg.monotone_arcs(), *turn),
            (Support::Line(_), Some([from, to])) if from.is_float() && to.is_float() => {
                self.add_straight_leg(from, to)
            }
            // A ray or a line counts as drawn from left to right.
            (Support::Line(line), ends) => self.add_linear(
                LinearPiece::new(line.clone(), leg.start.clone(), leg.end.clone()),
                reversed_if(ends.is_some_and(|[from, to]| to < from)),
            ),
        }
    }

    fn add_arcs(&mut self, arcs: ArrayVec<MonotoneArc, 3>, turn: Turn) {
        let counter_clockwise = turn == Turn::CounterClockwise;
        let siblings = self.len()..self.len().saturating_add(arcs.len() as PieceId);
        let apexes = arcs[0].conic.rounded_extremes(Axis::Y);
        for arc in arcs {
            let is_upper = arc.half == Sign::Positive;
            let (start, end, apex) =
                (arc.start.point(), arc.end.point(), apexes[usize::from(is_upper)]);
            let apex_y = if start.x <= apex.x && apex.x <= end.x { apex.y } else { start.y };
            let corners = FloatSegment {
                start: Point::new(start.x, start.y.min(end.y).min(apex_y)),
                end: Point::new(end.x, start.y.max(end.y).max(apex_y)),
            };
            let detail = Detail::Curved { arc: Box::new(arc), siblings: siblings.clone() };
            self.add_detail(corners, detail, reversed_if(is_upper == counter_clockwise));
        }
    }

    /// Makes a chain of the pieces from `first` on, of which there is at least one.
    fn join_from(&mut self, first: usize, closed: bool) {
        let chain = &mut self.all[first..];
        let last = chain.len() - 1;
        chain.iter_mut().for_each(|piece| piece.marks |= Piece::FOLLOWS | Piece::CONTINUES);
        chain[0].marks &= !Piece::FOLLOWS;
        chain[last].marks &= !Piece::CONTINUES;
        if closed {
            chain[0].marks |= Piece::OPENS_LOOP;
            chain[last].marks |= Piece::CLOSES_LOOP;
        }
    }
}

/// [`Piece::corners`] for a ray or a line.
fn unbounded_corners(linear: &LinearPiece) -> FloatSegment {
    let [run, rise] = linear.support.heading();
    let far = |heading: Sign, level: f64| match heading {
        Sign::Zero => level,
        _ => f64::from(heading as i8) * f64::INFINITY,
    };
    // A horizontal or vertical line has one finite coordinate, which its intercept gives.
    let level = if run * rise == Sign::Zero { linear.intercept().point() } else { Point::ORIGIN };
    let corner = |end: &Option<ExactPoint>, way: Sign| match end {
        Some(point) => point.point(),
        None => Point::new(far(run * way, level.x), far(rise * way, level.y)),
    };
    let (start, end) = (corner(&linear.start, Sign::Negative), corner(&linear.end, Sign::Positive));
    FloatSegment { start, end }
}

fn reversed_if(condition: bool) -> u32 {
    if condition { Piece::REVERSED } else { 0 }
}
