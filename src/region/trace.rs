//! From chosen faces and edges of an arrangement to contours. Every operation ends here.

use super::traced::{Head, Traced};
use crate::arrangement::{Arrangement, FaceId, HalfEdgeId, VertexId};
use crate::planar::{ContourKind, Outline};
use crate::util::lists::Lists;
use std::ops::Range;

/// Buffers start with room for this many items, so that a small call seldom has to grow one.
const FEW: usize = 32;

/// Collects the contours of all rows of a result, as half-edges.
///
/// Rows are only turned into [`Outline`]s once all are known, since a contour gets a vertex wherever
/// any contour has a corner on it. That is what lets neighbours stay neighbours when they are rounded.
pub(crate) struct Tracer<'a> {
    arrangement: &'a Arrangement,
    traced: Traced,
    /// By face, the number of the last area or part that it was in. Both count up from one.
    stamps: Vec<u32>,
    /// By half-edge, whether it is on the boundary of the current part, and in no ring yet.
    is_due: Vec<bool>,
    /// By vertex, where it was last put in `path`.
    depths: Vec<u32>,
    /// These are kept only for their memory.
    boundary: Vec<HalfEdgeId>,
    path: Vec<HalfEdgeId>,
    faces: Vec<FaceId>,
    rings: Lists<HalfEdgeId>,
}

impl<'a> Tracer<'a> {
    pub fn new(arrangement: &'a Arrangement) -> Self {
        let graph = &arrangement.graph;
        Self {
            arrangement,
            traced: Traced {
                contours: Lists::with_capacity(FEW, FEW),
                heads: Vec::new(),
                is_corner: vec![false; graph.vertex_count()],
                overlaps: vec![false],
            },
            stamps: vec![0; arrangement.face_count()],
            is_due: vec![false; 2 * graph.edge_count()],
            depths: vec![0; graph.vertex_count()],
            boundary: Vec::with_capacity(FEW),
            path: Vec::with_capacity(FEW),
            faces: Vec::new(),
            rings: Lists::with_capacity(FEW, FEW),
        }
    }

    /// The number of contours so far.
    pub fn len(&self) -> usize {
        self.traced.heads.len()
    }

    /// The half-edges of a contour.
    pub fn half_edges(&self, contour: usize) -> &[HalfEdgeId] {
        &self.traced.contours[contour]
    }

    /// Adds the boundary of some bounded faces, each given as the half-edge by which a
    /// [tour](Arrangement::tour) enters it, in the order of that tour. Gives the new contours.
    pub fn add_area(&mut self, faces: &[HalfEdgeId]) -> Range<usize> {
        let first = self.len();
        self.add_parts(faces, |_| false, |_| {});
        first..self.len()
    }

    /// As [`Self::add_area`], but the edges that `separates` picks keep faces apart. `added` is
    /// told the contours of each connected part: its shell, and then its holes.
    pub fn add_parts(
        &mut self,
        faces: &[HalfEdgeId],
        separates: impl Fn(HalfEdgeId) -> bool,
        mut added: impl FnMut(Range<usize>),
    ) {
        let (arrangement, area) = (self.arrangement, self.next_stamp(false));
        for &half in faces {
            let earlier =
                std::mem::replace(&mut self.stamps[arrangement.left_of(half) as usize], area);
            if earlier != 0 {
                (self.traced.overlaps[earlier as usize], self.traced.overlaps[area as usize]) =
                    (true, true);
            }
        }
        for &entrance in faces {
            if self.stamps[arrangement.left_of(entrance) as usize] == area {
                let first = self.len();
                self.flood(entrance, area, &separates);
                self.add_rings(entrance);
                added(first..self.len());
            }
        }
    }

    /// Adds a connected part whose boundary is known, and whether its area `overlaps` another. A tour
    /// first comes into it by `entrance`. Gives its shell and then its holes.
    pub fn add_bounded(
        &mut self,
        entrance: HalfEdgeId,
        boundary: &[HalfEdgeId],
        overlaps: bool,
    ) -> Range<usize> {
        let first = self.len();
        self.next_stamp(overlaps);
        boundary.clone_into(&mut self.boundary);
        boundary.iter().for_each(|half| self.is_due[half.index()] = true);
        self.add_rings(entrance);
        first..self.len()
    }

    /// Adds a line along consecutive half-edges, of which there is at least one.
    pub fn add_line(&mut self, half_edges: &[HalfEdgeId]) {
        let graph = &self.arrangement.graph;
        for half in [half_edges[0], half_edges[half_edges.len() - 1].twin()] {
            self.traced.is_corner[graph.origin(half) as usize] = true;
        }
        half_edges.windows(2).for_each(|pair| self.mark_corner(pair[0], pair[1]));
        self.mark_loops(half_edges);
        let start = graph.origin(half_edges[0]);
        self.traced.heads.push(Head { kind: ContourKind::Line, start, part: 0 });
        self.traced.contours.push(half_edges.iter().copied());
    }

    /// Gives a second corner to each loop within a line. Its arcs would otherwise merge into a full
    /// turn, which has no ends by which to join the rest.
    fn mark_loops(&mut self, half_edges: &[HalfEdgeId]) {
        let (graph, is_corner) = (&self.arrangement.graph, &mut self.traced.is_corner);
        let mut first = 0;
        for (last, half) in half_edges.iter().enumerate() {
            let end = graph.origin(half.twin());
            if is_corner[end as usize] {
                let is_whole_line = first == 0 && last + 1 == half_edges.len();
                if end == graph.origin(half_edges[first]) && !is_whole_line {
                    is_corner[graph.origin(*half) as usize] = true;
                }
                first = last + 1;
            }
        }
    }

    pub fn add_point(&mut self, vertex: VertexId) {
        self.traced.heads.push(Head { kind: ContourKind::Point, start: vertex, part: 0 });
        self.traced.contours.push([]);
    }

    fn next_stamp(&mut self, overlaps: bool) -> u32 {
        self.traced.overlaps.push(overlaps);
        u32::try_from(self.traced.overlaps.len() - 1).expect("fewer than 2^32 parts")
    }

    /// Finds the faces of `area` that are connected to the one at `entrance`, and lists the
    /// half-edges that have one of them on the left and none on the right.
    fn flood(&mut self, entrance: HalfEdgeId, area: u32, separates: impl Fn(HalfEdgeId) -> bool) {
        let (arrangement, part) =
            (self.arrangement, self.next_stamp(self.traced.overlaps[area as usize]));
        let beyond = |half: HalfEdgeId| arrangement.left_of(half.twin()) as usize;
        self.boundary.clear();
        self.faces.push(arrangement.left_of(entrance));
        self.stamps[arrangement.left_of(entrance) as usize] = part;
        while let Some(face) = self.faces.pop() {
            arrangement.boundary(face).for_each(|half| {
                let stamp = &mut self.stamps[beyond(half)];
                if *stamp == area && !separates(half) {
                    *stamp = part;
                    self.faces.push(beyond(half) as u32);
                } else if *stamp != part {
                    self.boundary.push(half);
                }
            });
        }
        // A separating edge bounds nothing if the flood found a way around it.
        self.boundary.retain(|&half| self.stamps[beyond(half)] != part);
        self.boundary.iter().for_each(|half| self.is_due[half.index()] = true);
    }

    /// Joins the boundary of a part into simple rings, as OGC's rules want them.
    ///
    /// The tour first came into the part from outside its shell, so the ring that has `entrance` is
    /// the shell, and the others are holes.
    fn add_rings(&mut self, entrance: HalfEdgeId) {
        let mut rings = std::mem::take(&mut self.rings);
        rings.clear();
        self.walk(entrance, &mut rings);
        for index in 0..self.boundary.len() {
            if self.is_due[self.boundary[index].index()] {
                self.walk(self.boundary[index], &mut rings);
            }
        }
        let is_shell = |ring: &&[HalfEdgeId]| ring[0] == entrance;
        rings.iter().filter(is_shell).for_each(|ring| self.add_ring(ContourKind::Shell, ring));
        let holes = rings.iter().filter(|ring| !is_shell(ring));
        holes.for_each(|ring| self.add_ring(ContourKind::Hole, ring));
        self.rings = rings;
    }

    /// Follows the part's boundary from `first` until it is back. Whenever it returns to a vertex,
    /// the loop since then is a ring.
    fn walk(&mut self, first: HalfEdgeId, rings: &mut Lists<HalfEdgeId>) {
        let (graph, path, mut half) = (&self.arrangement.graph, &mut self.path, first);
        loop {
            let vertex = graph.origin(half);
            let depth = self.depths[vertex as usize] as usize;
            if path.get(depth).is_some_and(|&earlier| graph.origin(earlier) == vertex) {
                rings.push(path.drain(depth..));
            }
            self.depths[vertex as usize] = path.len() as u32;
            path.push(half);
            // The way on is the first boundary half-edge clockwise, past any edges inside the part.
            half = graph.next(half);
            while !self.is_due[half.index()] {
                half = graph.next(half.twin());
            }
            self.is_due[half.index()] = false;
            if half == first {
                return rings.push(path.drain(..));
            }
        }
    }

    fn add_ring(&mut self, kind: ContourKind, ring: &[HalfEdgeId]) {
        let before = ring.last().into_iter().chain(ring);
        before.zip(ring).for_each(|(&arriving, &leaving)| self.mark_corner(arriving, leaving));
        let (start, part) =
            (self.arrangement.graph.origin(ring[0]), self.traced.overlaps.len() as u32 - 1);
        self.traced.heads.push(Head { kind, start, part });
        self.traced.contours.push(ring.iter().copied());
    }

    #[inline]
    fn mark_corner(&mut self, arriving: HalfEdgeId, leaving: HalfEdgeId) {
        let graph = &self.arrangement.graph;
        let is_corner = &mut self.traced.is_corner[graph.origin(leaving) as usize];
        *is_corner = *is_corner
            || leaving == arriving.twin()
            || !(graph.pieces)
                .have_one_support(graph.first_piece(arriving.twin()), graph.first_piece(leaving));
    }

    /// The exact geometry of some contours.
    pub fn outline(&self, contours: Range<usize>) -> Outline {
        self.traced.outline(&self.arrangement.graph, contours)
    }

    /// The contours, without the memory that it took to trace them.
    pub fn finish(self) -> Traced {
        self.traced
    }
}
