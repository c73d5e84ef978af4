//! Contours that have been traced, and their geometry.

use crate::arrangement::{Departure, Graph, HalfEdgeId, VertexId};
use crate::pieces::point::LazyPoint;
use crate::planar::{ContourKind, Outline};
use crate::util::lists::Lists;
use std::ops::Range;

/// The contours of all rows of a result, as half-edges.
pub(crate) struct Traced {
    pub(super) contours: Lists<HalfEdgeId>,
    pub(super) heads: Vec<Head>,
    /// By vertex, whether some contour ends there, or goes from one leg to another.
    pub(super) is_corner: Vec<bool>,
    /// By the number of an area or a part, whether it has a face in common with another.
    pub(super) overlaps: Vec<bool>,
}

/// What is known of a contour besides its half-edges.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub(super) kind: ContourKind,
    pub(super) start: VertexId,
    /// The number of the part that it bounds; zero for a line or a point.
    pub(super) part: u32,
}

impl Traced {
    /// Whether the area that some contours bound has a face in common with another area.
    pub fn overlaps(&self, contours: Range<usize>) -> bool {
        self.heads[contours].iter().any(|head| self.overlaps[head.part as usize])
    }

    /// The exact geometry of some contours.
    pub fn outline(&self, graph: &Graph, contours: Range<usize>) -> Outline {
        // Most rows are small, and a million of them should hold no spare memory.
        let edges: usize = contours.clone().map(|contour| self.contours[contour].len()).sum();
        let mut outline = Outline::with_capacity(contours.len(), edges + contours.len());
        for contour in contours {
            let (Head { kind, start, .. }, half_edges) =
                (self.heads[contour], &self.contours[contour]);
            let mut corners = half_edges.iter().flat_map(|&half| {
                let is_passed = !self.is_corner[graph.origin(half) as usize];
                graph.departures(half).skip(usize::from(is_passed))
            });
            match (kind, corners.next()) {
                (ContourKind::Point, _) => outline.start_at(graph.point(start).rounded),
                (_, Some(first)) => {
                    outline.start_at(first.point.rounded);
                    let last = corners.fold(first, |from, to| {
                        add_leg(graph, &mut outline, &from, &to.point);
                        to
                    });
                    let end = match kind {
                        ContourKind::Line => {
                            graph.point(graph.origin(half_edges[half_edges.len() - 1].twin()))
                        }
                        _ => &first.point,
                    };
                    add_leg(graph, &mut outline, &last, end);
                }
                // Only a whole conic can close with no corner.
                (_, None) => {
                    let from = graph.departures(half_edges[0]).next().expect("it has an origin");
                    outline.start_at(from.point.rounded);
                    outline.follow(graph.subcurve(&from, None));
                }
            }
            outline.finish(kind);
        }
        outline
    }
}

#[inline]
fn add_leg(graph: &Graph, outline: &mut Outline, from: &Departure, to: &LazyPoint) {
    if from.point.is_float() && to.is_float() && graph.pieces.view(from.piece).as_arc().is_none() {
        outline.line_to(to.rounded);
    } else {
        outline.follow(graph.subcurve(from, Some(to)));
    }
}
