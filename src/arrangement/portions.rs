//! The second step: the search finds the vertices, and the chains are cut at them.

use super::chains::Chains;
use super::ids::{NONE, VertexId};
use crate::pieces::point::{LazyPoint, Recipe};
use crate::pieces::{Piece, PieceId, Pieces};
use crate::planar::End;
use crate::point::float_order;
use crate::search::{Cancelled, Controls};
use crate::util::lists::Lists;

/// Up to this many vertices fit in the processor's cache, in whatever order.
const FEW_VERTICES: usize = 1 << 12;

/// The part of a chain from one vertex to the next. It may have any number of joints.
#[derive(Clone, Copy, Debug)]
pub(super) struct Portion {
    pub chain: u32,
    /// The piece on which it starts, and the one on which it ends.
    pub pieces: [PieceId; 2],
    pub vertices: [VertexId; 2],
}

#[derive(Debug, Default)]
pub(super) struct Noded {
    /// The points where pieces meet; then the other ends of chains.
    pub vertices: Vec<LazyPoint>,
    /// By chain, in the order drawn. A chain that is a point has none.
    pub portions: Lists<Portion>,
    /// The vertex at which each chain starts.
    pub starts: Vec<VertexId>,
}

impl Noded {
    pub fn of(
        pieces: &Pieces,
        chains: &Chains,
        controls: &mut Controls<'_>,
    ) -> Result<Self, Cancelled> {
        let (mut vertices, mut incidences) = (Vec::with_capacity(24), Vec::with_capacity(48));
        controls.visit_vertices(pieces, |point, members| {
            let vertex = VertexId::try_from(vertices.len()).expect("fewer than 2^32 vertices");
            incidences.extend(members.iter().map(|&piece| (piece, vertex)));
            vertices.push(point);
        })?;
        let mut stops = Lists::grouped(pieces.all.len(), incidences.iter().copied());
        drop(incidences);
        if vertices.len() > FEW_VERTICES {
            vertices = renumbered(&vertices, stops.items_mut(), chains.len());
        }

        let mut portions = Lists::with_capacity(chains.len(), stops.items().len() + chains.len());
        let mut splitter = Splitter { pieces, stops, vertices };
        let (mut starts, mut buffer) = (Vec::with_capacity(chains.len()), Vec::with_capacity(32));
        for chain in 0..chains.len() {
            controls.runner.check()?;
            starts.push(splitter.cut(chain as u32, chains.pieces(chain), &mut buffer));
            portions.push(buffer.drain(..));
        }
        assert!(portions.items().len() < 1 << 31, "fewer than 2^31 edges");
        Ok(Self { vertices: splitter.vertices, portions, starts })
    }
}

/// Numbers the vertices in the order in which `stops` first names them. The search gives them from
/// left to right, which puts neighbours far apart in memory, and every later step follows the chains.
fn renumbered(vertices: &[LazyPoint], stops: &mut [VertexId], spare: usize) -> Vec<LazyPoint> {
    let (mut numbers, mut order) = (vec![NONE; vertices.len()], vec![0; vertices.len() + 1]);
    let mut count = 0;
    // Neither loop has a branch, so each fetches from many places at once.
    for stop in stops {
        let number = &mut numbers[*stop as usize];
        order[count as usize] = *stop;
        *number = count.min(*number);
        count += VertexId::from(*number == count);
        *stop = *number;
    }
    let mut ordered = Vec::with_capacity(vertices.len() + spare);
    ordered.extend(order[..vertices.len()].iter().map(|&vertex| vertices[vertex as usize]));
    ordered
}

struct Splitter<'a> {
    pieces: &'a Pieces,
    /// The vertices on each piece, its ends included.
    stops: Lists<VertexId>,
    vertices: Vec<LazyPoint>,
}

impl Splitter<'_> {
    /// Lists the portions of a chain, and gives the vertex at which it starts.
    fn cut(
        &mut self,
        chain: u32,
        ids: std::ops::Range<PieceId>,
        portions: &mut Vec<Portion>,
    ) -> VertexId {
        let (pieces, last) = (self.pieces, ids.end - 1);
        self.sort_stops(ids.start);
        let head = end_as_drawn(pieces, ids.start, End::Start);
        let first_stop = self.stops[ids.start as usize].first().copied();
        let start = first_stop.filter(|&stop| self.is_at(stop, &head));
        let start = start.unwrap_or_else(|| self.add_vertex(head));
        if pieces.is_point(ids.start) {
            return start;
        }

        // The portion under way starts at this vertex, on this piece.
        let (mut from, mut first) = (start, ids.start);
        for id in ids.clone() {
            if self.stops[id as usize].is_empty() {
                continue;
            } else if id != ids.start {
                self.sort_stops(id);
            }
            let stops = &self.stops[id as usize];
            let starts_at_head = first == id && stops[0] == from;
            for &to in &stops[usize::from(starts_at_head)..] {
                portions.push(Portion { chain, pieces: [first, id], vertices: [from, to] });
                (from, first) = (to, id);
            }
            if self.is_at(stops[stops.len() - 1], &end_as_drawn(pieces, id, End::End)) {
                first = id + 1;
            }
        }
        if first <= last {
            let to = match pieces[last].has(Piece::CLOSES_LOOP) {
                true => start,
                false => self.add_vertex(end_as_drawn(pieces, last, End::End)),
            };
            portions.push(Portion { chain, pieces: [first, last], vertices: [from, to] });
        }
        start
    }

    /// Puts the vertices on a piece in the order in which its chain passes them.
    ///
    /// They come ordered by their rounded points. Rounding is monotone, so only those that share
    /// a rounded x can be out of order.
    #[inline]
    fn sort_stops(&mut self, id: PieceId) {
        let (pieces, piece, stops) = (self.pieces, &self.pieces[id], &mut self.stops[id as usize]);
        let at = |vertex: &VertexId| &self.vertices[*vertex as usize];
        if stops.len() < 2 {
            return;
        }
        let columns = stops.chunk_by_mut(|a, b| at(a).rounded.x == at(b).rounded.x);
        for column in columns.filter(|column| column.len() > 1) {
            column.sort_by(|a, b| {
                let (a, b) = (at(a), at(b));
                if !piece.is_plain() || a.rounded.y == b.rounded.y {
                    pieces.compare(a, b)
                } else if piece.corners.start.y < piece.corners.end.y {
                    float_order(a.rounded.y, b.rounded.y)
                } else {
                    float_order(b.rounded.y, a.rounded.y)
                }
            });
        }
        if piece.has(Piece::REVERSED) {
            stops.reverse();
        }
    }

    #[inline]
    fn is_at(&self, vertex: VertexId, point: &LazyPoint) -> bool {
        self.pieces.are_one_point(&self.vertices[vertex as usize], point)
    }

    fn add_vertex(&mut self, point: LazyPoint) -> VertexId {
        self.vertices.push(point);
        VertexId::try_from(self.vertices.len() - 1).expect("fewer than 2^32 vertices")
    }
}

/// Where its chain enters a bounded piece, or where it leaves.
#[inline(always)]
pub(super) fn end_as_drawn(pieces: &Pieces, id: PieceId, end: End) -> LazyPoint {
    let piece = &pieces[id];
    let is_right = piece.has(Piece::REVERSED) != (end == End::End);
    if piece.is_plain() {
        let ends = [&piece.corners.start, &piece.corners.end];
        return LazyPoint::new(*ends[usize::from(is_right)], [id; 2], Recipe::Float);
    }
    let end = if is_right { End::End } else { End::Start };
    pieces.end_point([id; 2], end).expect("the piece is bounded")
}
