//! Links the strokes of a drawing wherever just two ends meet.

use super::{OpenChain, in_order};
use crate::planar::{Chain, Curve, End, ExactPoint, Geometry, Polyline, Shape};
use crate::point::Point;
use std::iter::successors;

/// One bounded chain of legs, with the entities that it comes from. The first tells its layer.
pub(super) struct Stroke {
    pub curve: Curve,
    pub entities: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Joined {
    pub contours: Vec<Stroke>,
    pub open_chains: Vec<OpenChain>,
    /// The strokes of the open chains, and those that are points.
    pub loose: Vec<Stroke>,
}

/// What becomes of an open chain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum OpenAs {
    Entities,
    Chains,
}

/// One end of a stroke, which is given by its index.
type StrokeEnd = (usize, End);

impl Stroke {
    fn chain(&self) -> Chain<'_> {
        self.curve.view().chains().next().expect("a stroke is one chain")
    }

    /// An end of a stroke that is open.
    fn end(&self, end: End) -> ExactPoint {
        let chain = self.chain();
        let leg = chain.leg(end.pick(0, chain.leg_count() - 1));
        end.pick(leg.start, leg.end).expect("a stroke is bounded")
    }

    fn as_point(&self) -> Option<Point> {
        let chain = self.chain();
        let start = chain.leg(0).start?.point();
        chain.legs().all(|leg| leg.is_point()).then_some(start)
    }

    pub fn into_feature(self) -> (Vec<usize>, Geometry) {
        let point = self.as_point().map(|point| Geometry::Points(vec![point]));
        (in_order(self.entities), point.unwrap_or_else(|| self.curve.into()))
    }
}

/// Contours and open chains keep the order of their first strokes.
pub(super) fn join(strokes: Vec<Stroke>, open_as: OpenAs) -> Joined {
    let (closed, open): (Vec<_>, Vec<_>) =
        strokes.into_iter().partition(|stroke| stroke.curve.is_closed());
    let (mut loose, mut contours): (Vec<_>, Vec<_>) =
        closed.into_iter().partition(|stroke| stroke.as_point().is_some());
    let (partners, mut open_chains) = (partners(&open), Vec::new());
    let (mut is_taken, mut is_loose) = (vec![false; open.len()], vec![false; open.len()]);
    for first in 0..open.len() {
        if is_taken[first] {
            continue;
        }
        // The strokes from the first onwards, each with the end at which it is entered.
        let walk = |entry: End| -> Vec<StrokeEnd> {
            let next = |&(stroke, entry): &StrokeEnd| {
                partners[stroke][entry.other() as usize].filter(|&(next, _)| next != first)
            };
            successors(Some((first, entry)), next).collect()
        };
        let mut links = walk(End::Start);
        let (last, entry) = links[links.len() - 1];
        let ends = partners[last][entry.other() as usize].is_none().then(|| {
            let before = walk(End::End).into_iter().skip(1).rev();
            links.splice(..0, before.map(|(stroke, entry)| (stroke, entry.other())));
            [links[0], (last, entry.other())].map(|(stroke, end)| open[stroke].end(end).point())
        });
        let is_whole = ends.is_none() || (open_as == OpenAs::Chains && links.len() > 1);
        let mut entities = vec![open[first].entities[0]];
        for &(stroke, _) in &links {
            (is_taken[stroke], is_loose[stroke]) = (true, !is_whole);
            entities.extend(&open[stroke].entities);
        }
        let entities = in_order(entities);
        match ends {
            Some(ends) => {
                if is_whole {
                    let curve = curve_along(&open, &links);
                    loose.push(Stroke { curve, entities: entities.clone() });
                }
                open_chains.push(OpenChain { ends, entities });
            }
            None => contours.push(Stroke { curve: curve_along(&open, &links), entities }),
        }
    }
    loose.extend(open.into_iter().zip(is_loose).filter_map(|(stroke, is)| is.then_some(stroke)));
    contours.sort_by_key(|contour| contour.entities[0]);
    Joined { contours, open_chains, loose }
}

/// For each end of each stroke, the one other end that is at the same point.
fn partners(strokes: &[Stroke]) -> Vec<[Option<StrokeEnd>; 2]> {
    let ends_of = |stroke: usize| End::BOTH.map(|end| (strokes[stroke].end(end), (stroke, end)));
    let mut ends: Vec<_> = (0..strokes.len()).flat_map(ends_of).collect();
    ends.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let mut partners = vec![[None; 2]; strokes.len()];
    for meeting in ends.chunk_by(|a, b| a.0 == b.0) {
        if let &[(_, a), (_, b)] = meeting {
            partners[a.0][a.1 as usize] = Some(b);
            partners[b.0][b.1 as usize] = Some(a);
        }
    }
    partners
}

/// The one curve through strokes that are each entered at the given end.
fn curve_along(strokes: &[Stroke], links: &[StrokeEnd]) -> Curve {
    let mut legs = Vec::new();
    for &(stroke, entry) in links {
        let chain = strokes[stroke].chain();
        match entry {
            End::Start => legs.extend(chain.legs()),
            End::End => legs.extend((0..chain.leg_count()).rev().map(|i| chain.leg(i).reversed())),
        }
    }
    if links.iter().all(|&(stroke, _)| matches!(strokes[stroke].chain(), Chain::Floats(_))) {
        let vertices = legs[0].start.iter().chain(legs.iter().flat_map(|leg| &leg.end));
        return Polyline::new(vertices.map(ExactPoint::point)).expect("they are finite").into();
    }
    Curve::of_legs(legs)
}
