//! The cells of an arrangement that make up each of its geometries, and the matrices that follow.

use super::matrix::{Census, Dimension, Matrix, Shared};
use crate::arrangement::{Arrangement, Cell, FaceId, HalfEdgeId, VertexId};
use crate::error::Error;
use crate::planar::Geometry;
use crate::point::Location::{self, Boundary, Inside, Outside};
use crate::region::{Fault, Fill, Input, Labelled, Reading, Role};
use crate::search::{Cancelled, Controls};
use crate::util::lists::Lists;

/// Cells are numbered through the vertices, then the edges, and then the faces.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbering {
    first_edge: usize,
    first_face: usize,
    count: usize,
}

impl Numbering {
    fn of(arrangement: &Arrangement) -> Self {
        let first_edge = arrangement.graph.vertex_count();
        let first_face = first_edge + arrangement.graph.edge_count();
        Self { first_edge, first_face, count: first_face + arrangement.face_count() }
    }

    pub fn number(self, cell: Cell<'_>) -> usize {
        match cell {
            Cell::Vertex(vertex) => vertex.index(),
            Cell::Edge(half) => self.edge(half.id),
            Cell::Face(face) => self.face(face.id),
        }
    }

    fn edge(self, half: HalfEdgeId) -> usize {
        self.first_edge + half.edge()
    }

    fn face(self, face: FaceId) -> usize {
        self.first_face + face as usize
    }

    #[inline]
    fn dimension(self, cell: usize) -> Dimension {
        let passed = usize::from(cell >= self.first_edge) + usize::from(cell >= self.first_face);
        Dimension::ALL[1 + passed]
    }
}

/// The arrangement of some geometries, each of which is an operand of its own.
pub(super) struct Cells {
    pub labelled: Labelled,
    pub numbering: Numbering,
    /// By geometry, the cells that are not in its exterior.
    members: Lists<(usize, Location)>,
    pub censuses: Vec<Census>,
}

/// Numbers the geometries from zero, in this order.
pub(super) fn read<'a>(
    geometries: impl IntoIterator<Item = &'a Geometry>,
    fill: Option<Fill>,
) -> Result<Input, Fault> {
    let mut input = Input::default();
    for (number, geometry) in geometries.into_iter().enumerate() {
        input.add_feature(geometry, [number; 2], Reading::Whole, fill)?;
    }
    Ok(input)
}

impl Cells {
    /// Of the `count` geometries that were [`read`] into `input`.
    pub fn of(input: Input, count: usize, controls: &mut Controls<'_>) -> Result<Self, Cancelled> {
        let labelled = Labelled::of(input, controls)?;
        let (arrangement, faces) = (&labelled.arrangement, labelled.faces_by_operand(count));
        let lines = (0..).zip(&labelled.sources).filter(|(_, source)| source.role == Role::Line);
        let lines = Lists::grouped(count, lines.map(|(curve, source)| (source.operand, curve)));

        let mut marker = Marker::new(arrangement);
        let (numbering, mut members) = (marker.numbering, Lists::default());
        let mut censuses = vec![Census::default(); count];
        for (geometry, census) in censuses.iter_mut().enumerate() {
            controls.runner.check()?;
            marker.mark_area(&faces[geometry]);
            marker.mark_lines(&lines[geometry]);
            members.push(marker.take());
            for &(cell, location) in &members[geometry] {
                census.add(location, numbering.dimension(cell));
            }
        }
        Ok(Self { labelled, numbering, members, censuses })
    }

    /// The same, for a call that has no options.
    pub fn of_few(geometries: &[&Geometry]) -> Result<Self, Error> {
        let input = read(geometries.iter().copied(), None)?;
        let cells = Self::of(input, geometries.len(), &mut Controls::default());
        Ok(cells.expect("no one else holds the switch"))
    }

    /// Where each cell is with respect to one geometry.
    pub fn locations(&self, geometry: usize) -> Vec<Location> {
        let mut locations = vec![Outside; self.numbering.count];
        self.members[geometry].iter().for_each(|&(cell, location)| locations[cell] = location);
        locations
    }

    /// The matrix of each pair. A run of pairs with one first geometry pays for its cells only once.
    pub fn matrices(&self, pairs: &[[usize; 2]]) -> Vec<Matrix> {
        let mut locations = vec![Outside; self.numbering.count];
        let mut matrices = Vec::with_capacity(pairs.len());
        for run in pairs.chunk_by(|a, b| a[0] == b[0]) {
            let members = &self.members[run[0][0]];
            members.iter().for_each(|&(cell, location)| locations[cell] = location);
            for pair in run {
                let mut shared = Shared::default();
                for &(cell, location) in &self.members[pair[1]] {
                    shared.add([locations[cell], location], self.numbering.dimension(cell));
                }
                matrices.push(Matrix::counted(pair.map(|each| self.censuses[each]), shared));
            }
            members.iter().for_each(|&(cell, _)| locations[cell] = Outside);
        }
        matrices
    }
}

impl Matrix {
    /// Of any two geometries, straight or curved, valid or not.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::Endless`] for a ray or an unbounded line.
    pub fn of(first: &Geometry, second: &Geometry) -> Result<Self, Error> {
        Ok(Cells::of_few(&[first, second])?.matrices(&[[0, 1]])[0])
    }
}

/// Collects the cells of one geometry at a time. A cell keeps the first location that it is given.
struct Marker<'a> {
    arrangement: &'a Arrangement,
    numbering: Numbering,
    /// By face, the vertices inside it that have no edge.
    isolated: Lists<VertexId>,
    locations: Vec<Location>,
    marked: Vec<usize>,
}

impl<'a> Marker<'a> {
    fn new(arrangement: &'a Arrangement) -> Self {
        let (graph, numbering) = (&arrangement.graph, Numbering::of(arrangement));
        let vertices = 0..graph.vertex_count() as VertexId;
        let alone = vertices.filter(|&vertex| graph.leaving(vertex).next().is_none());
        let held: Vec<_> = alone
            .flat_map(|vertex| arrangement.faces_around(vertex).map(move |face| (face, vertex)))
            .collect();
        let isolated = Lists::grouped(arrangement.face_count(), held.iter().copied());
        let locations = vec![Outside; numbering.count];
        Self { arrangement, numbering, isolated, locations, marked: Vec::new() }
    }

    #[inline]
    fn mark(&mut self, cell: usize, location: Location) {
        if self.locations[cell] == Outside {
            self.locations[cell] = location;
            self.marked.push(cell);
        }
    }

    /// Marks an edge, and the vertex at which its half starts.
    #[inline]
    fn mark_half(&mut self, half: HalfEdgeId, location: Location) {
        self.mark(self.numbering.edge(half), location);
        self.mark(self.arrangement.graph.origin(half) as usize, location);
    }

    /// Each face is given as a half-edge that has it on the left.
    fn mark_area(&mut self, faces: &[HalfEdgeId]) {
        let (arrangement, numbering) = (self.arrangement, self.numbering);
        let faces = faces.iter().map(|&half| arrangement.left_of(half));
        for face in faces.clone() {
            self.mark(numbering.face(face), Inside);
            for index in self.isolated.range(face as usize) {
                self.mark(self.isolated.items()[index] as usize, Inside);
            }
        }
        // The boundary goes first, since an inner edge may end on it.
        let sides = || faces.clone().flat_map(|face| arrangement.boundary(face));
        for half in sides() {
            if self.locations[numbering.face(arrangement.left_of(half.twin()))] == Outside {
                self.mark_half(half, Boundary);
            }
        }
        sides().for_each(|half| self.mark_half(half, Inside));
    }

    /// Each curve is one line or one point.
    fn mark_lines(&mut self, curves: &[usize]) {
        let graph = &self.arrangement.graph;
        let half_edges =
            |curve| graph.traversals(curve).iter().flat_map(|each| graph.half_edges(each));
        let mut ends = Vec::new();
        for &curve in curves {
            ends.extend(half_edges(curve).next().map(|first| graph.origin(first)));
            ends.extend(half_edges(curve).last().map(|last| graph.origin(last.twin())));
        }
        ends.sort_unstable();
        for equal in ends.chunk_by(PartialEq::eq) {
            self.mark(equal[0] as usize, if equal.len() % 2 == 1 { Boundary } else { Inside });
        }
        for &curve in curves {
            half_edges(curve).for_each(|half| self.mark_half(half, Inside));
            let points = graph.traversals(curve).iter().filter_map(|each| graph.lone_vertex(each));
            points.for_each(|vertex| self.mark(vertex as usize, Inside));
        }
    }

    /// The marked cells. The marker is then ready for the next geometry.
    fn take(&mut self) -> impl Iterator<Item = (usize, Location)> {
        let locations = &mut self.locations;
        self.marked.drain(..).map(|cell| (cell, std::mem::replace(&mut locations[cell], Outside)))
    }
}
