//! Finished points, stored flat.

use super::passes::Classifier;
use crate::pieces::kind::Kind;
use crate::pieces::point::{LazyPoint, Provenance};
use crate::pieces::{Goal, PieceId, Pieces};
use crate::planar::Aabb;
use crate::point::Point;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub point: Point,
    pub provenance: Provenance,
    pub kind: Kind,
    /// Where the row's curves start and end in [`Rows::curves`].
    pub curves: [u32; 2],
}

/// The points of one slab.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    pub points: Vec<Row>,
    pub curves: Vec<u32>,
}

/// Turns the pieces through a point into a row, if they meet there.
pub(crate) struct RowBuilder<'a> {
    pieces: &'a Pieces,
    area: Aabb,
    classifier: Classifier,
    pub rows: Rows,
}

impl<'a> RowBuilder<'a> {
    pub fn new(pieces: &'a Pieces, area: Aabb) -> Self {
        Self { pieces, area, classifier: Classifier::default(), rows: Rows::default() }
    }

    pub fn reserve(&mut self, points: usize) {
        self.rows.points.reserve(points);
        self.rows.curves.reserve(2 * points);
    }

    /// `members` are all the pieces that hold the point, ascending. The caller may pass a kind that it
    /// has already seen as `known`.
    #[inline(always)]
    pub fn add(&mut self, point: &LazyPoint, members: &[PieceId], known: Option<Kind>) {
        if !self.area.contains(point.rounded) {
            return;
        }
        let found = match self.pieces.goal {
            Goal::Intersections => self
                .classifier
                .classify(self.pieces, point, members, known)
                .map(|kind| (*point, kind)),
            // An arrangement has no use for the kind.
            Goal::Vertices => self.pieces.vertex_at(point, members).map(|point| (point, Kind::End)),
        };
        let Some((ref point, kind)) = found else { return };
        let curves = &mut self.rows.curves;
        let first = curves.len();
        let mut previous = None;
        for curve in members.iter().map(|&id| self.pieces.label(id)) {
            if previous.replace(curve) != Some(curve) {
                curves.push(curve);
            }
        }
        let end = u32::try_from(curves.len()).expect("fewer than 2^32 curves at a slab's points");
        let LazyPoint { rounded: point, provenance, .. } = *point;
        self.rows.points.push(Row { point, provenance, kind, curves: [first as u32, end] });
    }

    /// Puts rows that were added in exact order into the order of output. The two orders differ only
    /// among rows with one rounded x.
    pub fn finish_from_exact_order(mut self) -> Rows {
        for column in self.rows.points.chunk_by_mut(|a, b| a.point.x == b.point.x) {
            column.sort_by(|a, b| a.point.order(b.point));
        }
        self.rows
    }
}
