//! The last step: half-edges form cycles, and cycles form faces.
//!
//! Each connected component has one cycle that runs around its outside. That cycle is a hole of
//! the face directly below the component's least point. Every other cycle is the outer boundary of
//! a face of its own. No area is computed to tell them apart.

use super::graph::Graph;
use super::ids::{FaceId, HalfEdgeId, NONE, UNBOUNDED, VertexId};
use crate::pieces::point::LazyPoint;
use crate::pieces::{Heading, PieceId, Pieces};
use crate::search::{Cancelled, Runner, Sweep};
use crate::util::lists::Lists;
use crate::util::union_find::UnionFind;
use std::cmp::Ordering;

#[derive(Debug)]
pub(super) struct Faces {
    /// By half-edge, the face on its left.
    pub left: Vec<FaceId>,
    /// By face, a half-edge of each cycle of its boundary. A bounded face's outer cycle is first.
    pub cycles: Lists<HalfEdgeId>,
    /// The vertices that have no edge, ascending, each with the face that it lies in.
    pub isolated: Vec<(VertexId, FaceId)>,
}

/// A connected component, by its least point in the order by x, then y.
struct Component {
    point: LazyPoint,
    /// The lowest piece that starts there.
    piece: PieceId,
    vertex: VertexId,
}

impl Faces {
    pub fn of(graph: &Graph, runner: &Runner) -> Result<Self, Cancelled> {
        let (mut cycle_of, mut firsts) = (vec![NONE; graph.edges.next.len()], Vec::new());
        for first in (0..cycle_of.len()).map(HalfEdgeId::at) {
            if cycle_of[first.index()] == NONE {
                graph.cycle(first).for_each(|half| cycle_of[half.index()] = firsts.len() as u32);
                firsts.push(first);
            }
        }
        let components = components(graph);
        // The half-edge of each component's outside, unless it is a lone point.
        let outsides: Vec<_> = (components.iter())
            .map(|&Component { piece, point, .. }| {
                (!graph.pieces.is_point(piece)).then(|| graph.rightward_along(piece, &point).twin())
            })
            .collect();
        let cycle = |half: HalfEdgeId| cycle_of[half.index()] as usize;

        let (mut face_of, mut faces) = (vec![NONE; firsts.len()], 1);
        outsides.iter().flatten().for_each(|&half| face_of[cycle(half)] = UNBOUNDED);
        let mut cycles = Vec::with_capacity(firsts.len());
        for (face, &first) in face_of.iter_mut().zip(&firsts).filter(|(face, _)| **face == NONE) {
            (*face, faces) = (faces, faces + 1);
            cycles.push((*face, first));
        }

        // What is below a component starts further left, so its face is known by then.
        let mut isolated = Vec::new();
        for (index, below) in pieces_below(&graph.pieces, &components, runner)? {
            let Component { point, vertex, .. } = &components[index];
            let above = |piece| face_of[cycle(graph.rightward_along(piece, point))];
            let face = below.map_or(UNBOUNDED, above);
            match outsides[index] {
                Some(half) => {
                    face_of[cycle(half)] = face;
                    cycles.push((face, half));
                }
                None => isolated.push((*vertex, face)),
            }
        }
        isolated.sort_unstable();
        cycle_of.iter_mut().for_each(|cycle| *cycle = face_of[*cycle as usize]);
        let cycles = Lists::grouped(faces as usize, cycles.iter().copied());
        Ok(Self { left: cycle_of, cycles, isolated })
    }
}

fn components(graph: &Graph) -> Vec<Component> {
    let (pieces, noded) = (&graph.pieces, &graph.noded);
    let mut connected = UnionFind::new(noded.vertices.len());
    for portion in noded.portions.items() {
        connected.unite(portion.vertices[0], portion.vertices[1]);
    }
    let left_end = |id| pieces.finite_ends(id)[0].expect("the piece is bounded");
    let (mut components, mut by_root) = (Vec::new(), vec![NONE; noded.vertices.len()]);
    for (chain, &vertex) in noded.starts.iter().enumerate() {
        let (ids, index) =
            (graph.chains.pieces(chain), &mut by_root[connected.root(vertex) as usize]);
        if *index == NONE {
            *index = components.len() as u32;
            components.push(Component { point: left_end(ids.start), piece: ids.start, vertex });
        }
        let least = &mut components[*index as usize];
        for piece in ids {
            if pieces[piece].corners.start.x > least.point.rounded.x || piece == least.piece {
                continue;
            }
            let point = left_end(piece);
            let order = pieces.compare(&point, &least.point).then_with(|| {
                match [piece, least.piece].map(|id| pieces.is_point(id)) {
                    [false, false] => {
                        pieces.order_around(piece, least.piece, &point, Heading::Rightward)
                    }
                    [ours, theirs] => ours.cmp(&theirs),
                }
            });
            if order == Ordering::Less {
                *least = Component { point, piece, vertex };
            }
        }
    }
    components
}

/// The index of each component, from left to right, with the piece directly below its least point.
fn pieces_below(
    pieces: &Pieces,
    components: &[Component],
    runner: &Runner,
) -> Result<Vec<(usize, Option<PieceId>)>, Cancelled> {
    if components.len() <= 1 {
        return Ok((0..components.len()).map(|index| (index, None)).collect());
    }
    let mut columns: Vec<f64> = components.iter().map(|least| least.point.rounded.x).collect();
    columns.sort_unstable_by(f64::total_cmp);
    // Only the pieces above or below such a point need to be swept. The next piece of a chain is
    // mostly between the same two of them.
    let mut next = 0;
    let mut reaches_a_column = |&id: &PieceId| {
        let bounds = pieces[id].bounds();
        let is_passed = |column: &f64| *column < bounds.min.x;
        if columns.get(next).is_some_and(is_passed) || !columns[..next].last().is_none_or(is_passed)
        {
            next = columns.partition_point(is_passed);
        }
        columns.get(next).is_some_and(|&column| column <= bounds.max.x)
    };
    let ids: Vec<_> = (0..pieces.len()).filter(&mut reaches_a_column).collect();

    let mut starting = vec![NONE; pieces.all.len()];
    (0..).zip(components).for_each(|(index, least)| starting[least.piece as usize] = index);
    let mut found = Vec::with_capacity(components.len());
    let mut sweep = Sweep::new(pieces, &ids, f64::NEG_INFINITY, f64::INFINITY);
    while let Some(event) = sweep.next_event().filter(|_| found.len() < components.len()) {
        runner.check()?;
        let (_, members) = sweep.handle(event);
        let mut indices =
            members.iter().map(|&id| std::mem::replace(&mut starting[id as usize], NONE));
        if let Some(index) = indices.find(|&index| index != NONE) {
            found.push((index as usize, sweep.below_event()));
        }
    }
    Ok(found)
}
