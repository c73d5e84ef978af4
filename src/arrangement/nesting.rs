//! The connected components, and what lies directly below each. That tells which face holds it.

use super::graph::Graph;
use super::ids::{NONE, VertexId};
use crate::pieces::point::LazyPoint;
use crate::pieces::{Heading, PieceId, Pieces};
use crate::planar::Aabb;
use crate::search::{Cancelled, Runner, Sweep};
use crate::util::union_find::UnionFind;
use std::cmp::Ordering;
use std::ops::Range;

/// Sweeping a piece costs about as much as comparing its box with this many points.
const POINTS_PER_PIECE: usize = 256;

/// A connected component, by its least point in the order by x, then y.
pub(super) struct Component {
    pub point: LazyPoint,
    /// The lowest piece that starts there.
    pub piece: PieceId,
    pub vertex: VertexId,
}

pub(super) fn components(graph: &Graph) -> Vec<Component> {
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
pub(super) fn pieces_below(
    pieces: &Pieces,
    components: &[Component],
    runner: &Runner,
) -> Result<Vec<(usize, Option<PieceId>)>, Cancelled> {
    if components.len() <= 1 {
        return Ok((0..components.len()).map(|index| (index, None)).collect());
    }
    let ids = candidates(pieces, components);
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

/// The pieces that have to be swept: at least those that hold a component's least point, or are
/// directly below one. Rounding is monotone, so rounded boxes and points can rule out the others.
fn candidates(pieces: &Pieces, components: &[Component]) -> Vec<PieceId> {
    let mut points: Vec<_> = components.iter().map(|least| least.point.rounded).collect();
    points.sort_unstable_by(|a, b| a.order(*b));
    let (xs, ys): (Vec<f64>, Vec<f64>) = points.iter().map(|point| (point.x, point.y)).unzip();
    // Each piece that is above or below any of the points, with the range of those.
    let (mut spans, mut range) = (Vec::<(PieceId, Range<usize>)>::new(), 0..0);
    for id in 0..pieces.len() {
        let Aabb { min, max } = pieces[id].bounds();
        range.start = partition_point_near(&xs, range.start, |x| x < min.x);
        range.end = partition_point_near(&xs, range.end, |x| x <= max.x);
        spans.extend((!range.is_empty()).then(|| (id, range.clone())));
    }
    if spans.iter().map(|(_, range)| range.len()).sum::<usize>() <= POINTS_PER_PIECE * spans.len() {
        // What is directly below a point is no lower than any piece that is surely below it.
        let mut floors = vec![f64::NEG_INFINITY; points.len()];
        for (id, range) in &spans {
            let Aabb { min, max } = pieces[*id].bounds();
            let points = xs[range.clone()].iter().zip(&ys[range.clone()]);
            for ((&x, &y), floor) in points.zip(&mut floors[range.clone()]) {
                let raises = (min.x < x) & (x < max.x) & (max.y < y) & (*floor < min.y);
                *floor = if raises { min.y } else { *floor };
            }
        }
        spans.retain(|(id, range)| {
            let Aabb { min, max } = pieces[*id].bounds();
            let gaps = floors[range.clone()].iter().zip(&ys[range.clone()]);
            gaps.fold(false, |reaches, (&floor, &y)| reaches | ((floor <= max.y) & (min.y <= y)))
        });
    }
    spans.into_iter().map(|(id, _)| id).collect()
}

/// [`slice::partition_point`], in time that grows with the distance from `hint`. The next piece of a
/// chain is beside the last one.
#[inline]
fn partition_point_near(values: &[f64], hint: usize, is_before: impl Fn(f64) -> bool) -> usize {
    let mut reach = 2;
    loop {
        let (low, high) = (hint.saturating_sub(reach), values.len().min(hint + reach));
        if (low == 0 || is_before(values[low]))
            && (high == values.len() || !is_before(values[high - 1]))
        {
            return low + values[low..high].partition_point(|&value| is_before(value));
        }
        reach *= 8;
    }
}
