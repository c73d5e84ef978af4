//! The rows of an overlay: what two features share, and what one layer has alone.

use super::features::Picked;
use super::rows::Label;
use crate::arrangement::{HalfEdgeId, Move};
use crate::region::{Boundaries, DEEPEST_FLOOD, Labelled, Tracer};
use crate::util::lists::Lists;
use std::collections::BTreeSet;

/// Which rows an [overlay](super::Features::overlay) gives. They are those of `geopandas.overlay`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum How {
    /// What a feature of each layer share.
    Intersection,
    /// Each feature of the first layer, less all of the second.
    Difference,
    /// Each feature of either layer, less all of the other.
    Xor,
    /// The rows of the intersection and of the difference.
    Identity,
    /// The rows of the intersection and of the xor.
    Union,
}

/// Which layers cover a face. Rows come in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Covered {
    Both,
    First,
    Second,
}

impl Covered {
    pub fn by(first: bool, second: bool) -> Option<Self> {
        match (first, second) {
            (true, true) => Some(Self::Both),
            (true, false) => Some(Self::First),
            (false, true) => Some(Self::Second),
            (false, false) => None,
        }
    }

    pub fn is_in(self, how: How) -> bool {
        match self {
            Self::Both => matches!(how, How::Intersection | How::Identity | How::Union),
            Self::First => how != How::Intersection,
            Self::Second => matches!(how, How::Xor | How::Union),
        }
    }
}

/// An arrangement whose operands are the features of two layers.
pub(super) struct Overlay<'a> {
    pub labelled: &'a Labelled,
    /// The number of features in each layer.
    pub counts: [usize; 2],
    pub how: How,
}

/// The row of one operand of each layer, or of one alone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(Covered, Option<u32>, Option<u32>);

impl Overlay<'_> {
    pub fn trace(&self, tracer: &mut Tracer<'_>) -> Picked {
        self.flood(tracer).unwrap_or_else(|| self.follow_boundaries(tracer))
    }

    /// Traces each row from its faces, unless features lie too deep for those to be listed.
    fn flood(&self, tracer: &mut Tracer<'_>) -> Option<Picked> {
        let [count, others] = self.counts;
        let (mut faces, mut layers, mut is_deep) = (Vec::new(), [Vec::new(), Vec::new()], false);
        self.labelled.visit_faces(|face, covering| {
            is_deep |= covering.len() > DEEPEST_FLOOD;
            layers.iter_mut().for_each(Vec::clear);
            for &feature in covering.iter().take_while(|_| !is_deep) {
                layers[usize::from(feature as usize >= count)].push(Some(feature));
            }
            let covered = Covered::by(!layers[0].is_empty(), !layers[1].is_empty());
            let Some(covered) = covered.filter(|covered| covered.is_in(self.how)) else { return };
            layers.iter_mut().filter(|layer| layer.is_empty()).for_each(|layer| layer.push(None));
            for &a in &layers[0] {
                // The rows of one list differ only in their feature of the second layer.
                let list = |b: Option<u32>| match covered {
                    Covered::Both => a.unwrap_or(0),
                    Covered::First => count as u32 + a.unwrap_or(0),
                    Covered::Second => count as u32 + b.unwrap_or(0),
                };
                faces.extend(layers[1].iter().map(|&b| (list(b), (b, face))));
            }
        });
        if is_deep {
            return None;
        }
        let mut lists = Lists::grouped(2 * count + others, faces.iter().copied());
        let (mut rows, mut entrances) = (Picked::with_capacity(faces.len()), Vec::new());
        for list in 0..lists.len() {
            lists[list].sort_by_key(|&(b, _)| b);
            for faces in lists[list].chunk_by(|a, b| a.0 == b.0) {
                let a = (list < 2 * count).then(|| (list % count) as u32);
                entrances.clear();
                entrances.extend(faces.iter().map(|&(_, face)| face));
                rows.push((self.label(a, faces[0].0), tracer.add_area(&entrances)));
            }
        }
        Some(rows)
    }

    /// Traces each row from its [boundary](Boundaries), in time that is in step with that boundary.
    fn follow_boundaries(&self, tracer: &mut Tracer<'_>) -> Picked {
        let (arrangement, mut sides) = (&self.labelled.arrangement, self.sides());
        sides.sort_unstable();
        let rows: Vec<_> = sides.chunk_by(|a, b| a.0 == b.0).collect();
        let numbered =
            (0..).zip(&rows).flat_map(|(row, own)| own.iter().map(move |it| (row, it.1)));
        let mut boundaries = Boundaries::new(arrangement, rows.len(), numbered.collect());
        let row = |(row, own): (usize, &[(Key, HalfEdgeId)])| {
            let (Key(_, a, b), first) = (own[0].0, tracer.len());
            boundaries.trace(&arrangement.graph, row, tracer, |_| {});
            (self.label(a, b), first..tracer.len())
        };
        rows.into_iter().enumerate().map(row).collect()
    }

    /// Each row with each half-edge that has it on the left and not on the right.
    fn sides(&self) -> Vec<(Key, HalfEdgeId)> {
        let (arrangement, borders) = (&self.labelled.arrangement, self.labelled.borders());
        // By layer, the operands that cover the left of a half-edge and not its right.
        let ending = |half: HalfEdgeId| {
            let all = &borders[half.index()];
            <[_; 2]>::from(all.split_at(all.partition_point(|&it| (it as usize) < self.counts[0])))
        };
        let (mut covers, mut sides) = ([BTreeSet::new(), BTreeSet::new()], Vec::new());
        for step in arrangement.tour() {
            let (Move::Enter(entrance) | Move::Return(entrance)) = step;
            for (layer, cover) in covers.iter_mut().enumerate() {
                ending(entrance.twin())[layer].iter().for_each(|operand| _ = cover.remove(operand));
                cover.extend(ending(entrance)[layer].iter().copied());
            }
            let covered = Covered::by(!covers[0].is_empty(), !covers[1].is_empty());
            let (Move::Enter(_), Some(covered)) = (step, covered.filter(|it| it.is_in(self.how)))
            else {
                continue;
            };
            for half in arrangement.boundary(arrangement.left_of(entrance)) {
                let (ends, starts) = (ending(half), ending(half.twin()));
                let mut add = |a, b| sides.push((Key(covered, a, b), half));
                if covered == Covered::Both {
                    for &a in ends[0] {
                        covers[1].iter().for_each(|&b| add(Some(a), Some(b)));
                    }
                    for &b in ends[1] {
                        let going_on =
                            covers[0].iter().filter(|a| ends[0].binary_search(a).is_err());
                        going_on.for_each(|&a| add(Some(a), Some(b)));
                    }
                } else {
                    // What one layer has alone ends with its feature, or where the other layer starts.
                    let own = usize::from(covered == Covered::Second);
                    let add =
                        |&it| if own == 0 { add(Some(it), None) } else { add(None, Some(it)) };
                    match starts[1 - own] {
                        [] => ends[own].iter().for_each(add),
                        _ => covers[own].iter().for_each(add),
                    }
                }
            }
        }
        sides
    }

    fn label(&self, a: Option<u32>, b: Option<u32>) -> Label {
        let sources = a.map(|a| a as usize).into_iter().collect();
        Label { sources, other: b.map(|b| b as usize - self.counts[0]), distance: None }
    }
}
