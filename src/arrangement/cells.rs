//! The public view of an arrangement: handles to its vertices, half-edges and faces.

use super::ids::{FaceId, HalfEdgeId, UNBOUNDED, VertexId};
use super::subdivision::Arrangement;
use crate::pieces::point::{LazyPoint, Recipe};
use crate::pieces::{PieceTree, Sighting};
use crate::planar::{ExactPoint, Leg};
use crate::point::Point;
use std::fmt;
use std::hash::{Hash, Hasher};

/// The part of an arrangement that holds a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell<'a> {
    /// The point is this vertex.
    Vertex(Vertex<'a>),
    /// The point is inside the edge of which this is a half.
    Edge(HalfEdge<'a>),
    /// The point is on no curve.
    Face(Face<'a>),
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident($id:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            pub(crate) arrangement: &'a Arrangement,
            pub(crate) id: $id,
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.arrangement, other.arrangement) && self.id == other.id
            }
        }

        impl Eq for $name<'_> {}

        impl Hash for $name<'_> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.index().hash(state);
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.index()).finish()
            }
        }
    };
}

handle! {
    /// A point where curves meet or end.
    Vertex(VertexId)
}

handle! {
    /// An edge, taken in one direction.
    HalfEdge(HalfEdgeId)
}

handle! {
    /// A connected part of what the curves leave of the plane.
    Face(FaceId)
}

impl Arrangement {
    /// All vertices, by index.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex<'_>> + Clone {
        (0..self.graph.vertex_count() as VertexId).map(|id| Vertex { arrangement: self, id })
    }

    /// All half-edges, by index. Twins are side by side.
    pub fn half_edges(&self) -> impl ExactSizeIterator<Item = HalfEdge<'_>> + Clone {
        (0..2 * self.graph.edge_count()).map(|index| self.half_edge(HalfEdgeId::at(index)))
    }

    /// All faces, by index. The first is the unbounded one.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = Face<'_>> + Clone {
        (0..self.face_count() as FaceId).map(|id| Face { arrangement: self, id })
    }

    /// The vertex, edge or face that holds `point`; `None` if the point is not finite. The first
    /// call builds a tree of boxes.
    pub fn locate(&self, point: impl Into<Point>) -> Option<Cell<'_>> {
        let (point, graph) = (point.into().checked().ok()?, &self.graph);
        let tree = self.tree.get_or_init(|| PieceTree::new(&graph.pieces));
        let (face, vertex) = (
            |id| Cell::Face(Face { arrangement: self, id }),
            |id| Cell::Vertex(Vertex { arrangement: self, id }),
        );
        let lazy = LazyPoint::new(point, [0; 2], Recipe::Float);
        Some(match tree.look_down(&graph.pieces, point) {
            Sighting::Nothing => face(UNBOUNDED),
            Sighting::Above(piece) => face(self.left_of(graph.rightward_along(piece, &lazy))),
            Sighting::On(piece) if graph.pieces.is_point(piece) => {
                vertex(graph.noded.starts[graph.pieces[piece].curve as usize])
            }
            Sighting::On(piece) => {
                let half = graph.rightward_along(piece, &lazy);
                let mut ends = [half, half.twin()].into_iter().map(|half| graph.origin(half));
                let end = ends.find(|&end| graph.pieces.are_one_point(graph.point(end), &lazy));
                end.map_or(Cell::Edge(self.half_edge(half)), vertex)
            }
        })
    }

    fn half_edge(&self, id: HalfEdgeId) -> HalfEdge<'_> {
        HalfEdge { arrangement: self, id }
    }
}

impl<'a> Vertex<'a> {
    /// Its index among [`Arrangement::vertices`].
    pub fn index(self) -> usize {
        self.id as usize
    }

    /// The point, correctly rounded.
    pub fn point(self) -> Point {
        self.arrangement.graph.point(self.id).rounded
    }

    /// The exact point.
    pub fn exact(self) -> ExactPoint {
        let graph = &self.arrangement.graph;
        graph.pieces.exact(graph.point(self.id))
    }

    /// The half-edges that start here, clockwise. A curve that is a lone point has none.
    pub fn leaving(self) -> impl Iterator<Item = HalfEdge<'a>> + Clone {
        self.arrangement.graph.leaving(self.id).map(|id| self.arrangement.half_edge(id))
    }
}

impl<'a> HalfEdge<'a> {
    /// Its index among [`Arrangement::half_edges`]. Half of that numbers its edge.
    pub fn index(self) -> usize {
        self.id.index()
    }

    /// The same edge, in the other direction.
    pub fn twin(self) -> Self {
        self.arrangement.half_edge(self.id.twin())
    }

    /// The half-edge that follows this one around its face.
    pub fn next(self) -> Self {
        self.arrangement.half_edge(self.arrangement.graph.next(self.id))
    }

    /// This half-edge and those that follow it, once around.
    pub fn cycle(self) -> impl Iterator<Item = Self> + Clone {
        self.arrangement.graph.cycle(self.id).map(|id| self.arrangement.half_edge(id))
    }

    /// Where it starts. It ends at the origin of its twin.
    pub fn origin(self) -> Vertex<'a> {
        Vertex { arrangement: self.arrangement, id: self.arrangement.graph.origin(self.id) }
    }

    /// The face on its left.
    pub fn face(self) -> Face<'a> {
        Face { arrangement: self.arrangement, id: self.arrangement.left_of(self.id) }
    }

    /// The indices of the curves that run along it either way, ascending, each once.
    pub fn sources(self) -> Vec<usize> {
        let sources = self.arrangement.graph.sources(self.id);
        let mut curves: Vec<_> = sources.map(|(curve, _)| curve as usize).collect();
        curves.sort_unstable();
        curves.dedup();
        curves
    }

    /// Its exact segments and arcs, in order.
    pub fn legs(self) -> impl Iterator<Item = Leg> + 'a {
        let graph = &self.arrangement.graph;
        let target = graph.point(graph.origin(self.id.twin()));
        let mut departures = graph.departures(self.id).peekable();
        std::iter::from_fn(move || {
            let from = departures.next()?;
            let end = departures.peek().map_or(target, |next| &next.point);
            Some(Leg(graph.subcurve(&from, Some(end))))
        })
    }
}

impl<'a> Face<'a> {
    /// Its index among [`Arrangement::faces`].
    pub fn index(self) -> usize {
        self.id as usize
    }

    /// A half-edge of the cycle that runs counter-clockwise around it; `None` for the unbounded face.
    pub fn outer_boundary(self) -> Option<HalfEdge<'a>> {
        self.cycles().next().filter(|_| self.id != UNBOUNDED)
    }

    /// A half-edge of each cycle that runs clockwise around connected curves inside it.
    pub fn holes(self) -> impl ExactSizeIterator<Item = HalfEdge<'a>> + Clone {
        self.cycles().skip(usize::from(self.id != UNBOUNDED))
    }

    /// The first half-edge of each.
    fn cycles(self) -> impl ExactSizeIterator<Item = HalfEdge<'a>> + Clone {
        let (arrangement, faces) = (self.arrangement, &self.arrangement.faces);
        let cycles = faces.cycles[self.index()].iter();
        cycles.map(move |&[start, _]| arrangement.half_edge(faces.sides[start as usize]))
    }
}
