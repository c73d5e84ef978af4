//! All curves, cut into short parts.
//!
//! A *part* is a straight leg, or a piece of an arc that bends so little that its points near any
//! given point are connected. Its two ends are its *tips*, which leaves the word *end* for the ends
//! of a chain. Consecutive parts share a numbered *vertex*.

mod bezier;
mod shape;

pub(crate) use bezier::{ConicBezier, heading};
pub(crate) use shape::{PartShape, ShapeRef, are_near, distance};

use super::tree::PartTree;
use crate::planar::{End, ExactPoint, FloatSegment, LinearPiece, Tolerance};
use crate::point::Point;
use crate::search::{NumberedLeg, Survey};
use std::ops::Range;

/// Where a conic's radius of curvature is below the tolerance, each of its parts keeps within this
/// fraction of the tolerance from its chord.
pub(super) const FLATNESS: f64 = 1.0 / 2048.0;

/// What a vertex is to its chain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    End,
    /// Two legs meet there.
    Joint,
    /// It was not drawn: an arc was divided there, or a ray reaches infinity.
    Auxiliary,
}

pub(crate) struct Part {
    pub shape: PartShape,
    /// The survey's number of its leg.
    pub leg: usize,
    pub chain: usize,
    /// The end of the shape at which the chain enters it.
    entry: End,
    /// In the direction of the chain.
    vertices: [u32; 2],
}

impl Part {
    /// The end of the shape that is this tip of the part. The same function converts back.
    pub fn oriented(&self, tip: End) -> End {
        tip.pick(self.entry, self.entry.other())
    }

    /// `None` at infinity.
    pub fn tip(&self, tip: End) -> Option<ExactPoint> {
        self.shape.end(self.oriented(tip))
    }

    pub fn vertex(&self, tip: End) -> u32 {
        tip.pick(self.vertices[0], self.vertices[1])
    }
}

pub(crate) struct ChainOfParts {
    pub curve: usize,
    pub parts: Range<usize>,
    pub is_closed: bool,
    /// Whether it is too small to be seen: a point, or within the tolerance of its start throughout.
    pub is_tiny: bool,
}

impl ChainOfParts {
    /// The first part or the last.
    pub fn part_at(&self, end: End) -> usize {
        end.pick(self.parts.start, self.parts.end - 1)
    }
}

pub(crate) struct Subdivision {
    /// Chain by chain, in the order drawn.
    pub parts: Vec<Part>,
    pub chains: Vec<ChainOfParts>,
    /// The role of each vertex.
    roles: Vec<Role>,
    pub(super) tree: PartTree,
}

impl Subdivision {
    /// Without a tolerance, arcs are only cut into quarters.
    pub fn of(survey: &Survey, tolerance: Option<Tolerance>) -> Self {
        let (mut parts, mut roles) = (Vec::new(), Vec::new());
        let mut chains: Vec<ChainOfParts> = Vec::new();
        for leg in survey.legs() {
            let entry = if leg.is_reversed { End::End } else { End::Start };
            let has_joint = !leg.subcurve.is_full_turn();
            for (index, shape) in shapes_along(&leg, tolerance).into_iter().enumerate() {
                let vertices = [0, 1].map(|step| roles.len() as u32 + step);
                roles.push(if index == 0 && has_joint { Role::Joint } else { Role::Auxiliary });
                parts.push(Part { shape, leg: leg.number, chain: chains.len(), entry, vertices });
            }
            if leg.is_last_in_chain {
                let range = chains.last().map_or(0, |chain| chain.parts.end)..parts.len();
                let own = &mut parts[range.clone()];
                finish_vertices(own, leg.closes_chain, &mut roles);
                let (is_closed, is_tiny) = (leg.closes_chain, is_tiny(own, tolerance));
                chains.push(ChainOfParts { curve: leg.curve, parts: range, is_closed, is_tiny });
            }
        }
        let tree = PartTree::new(parts.iter().map(|part| part.shape.hull()), |part| {
            *parts[part].shape.enclose_distance(Point::ORIGIN).start()
        });
        Self { parts, chains, roles, tree }
    }

    pub fn role(&self, vertex: u32) -> Role {
        self.roles[vertex as usize]
    }

    pub fn chain_of(&self, part: usize) -> &ChainOfParts {
        &self.chains[self.parts[part].chain]
    }

    pub fn parts_of_leg(&self, leg: usize) -> Range<usize> {
        self.parts.partition_point(|part| part.leg < leg)
            ..self.parts.partition_point(|part| part.leg <= leg)
    }

    pub fn chain_of_leg(&self, leg: usize) -> &ChainOfParts {
        self.chain_of(self.parts_of_leg(leg).start)
    }
}

/// The shapes of a leg's parts, in the order drawn.
fn shapes_along(leg: &NumberedLeg, tolerance: Option<Tolerance>) -> Vec<PartShape> {
    let subcurve = &leg.subcurve;
    let Some(conic) = subcurve.conic() else {
        if let Some([start, end]) =
            subcurve.ends().filter(|ends| ends.iter().all(|end| end.is_float()))
        {
            return vec![PartShape::Float(FloatSegment::between(start.point(), end.point()))];
        }
        let shape = |piece| PartShape::Linear(Box::new(with_rational_ends(&piece)));
        return Vec::from_iter(subcurve.linear_piece().map(shape));
    };
    let mut curves = ConicBezier::cover(conic, subcurve.ends(), |curve| {
        let is_gentle = |reach: f64| {
            curve.bends_less_than(reach) || curve.is_flat_within((FLATNESS * reach).max(5e-324))
        };
        curve.turns_by_a_quarter_at_most()
            && tolerance.map(Tolerance::distance).is_none_or(is_gentle)
    });
    if leg.is_reversed {
        curves.reverse();
    }
    curves.into_iter().map(|curve| PartShape::Bezier(Box::new(curve))).collect()
}

/// Distances are measured from rational points, so an irrational vertex of a region is rounded.
fn with_rational_ends(piece: &LinearPiece) -> LinearPiece {
    let rational = |end: &ExactPoint| match end.is_root() {
        true => end.point().checked().ok().map(ExactPoint::float),
        false => end.as_rational(),
    };
    let [start, end] = [&piece.start, &piece.end].map(|end| end.as_ref().and_then(rational));
    LinearPiece { start, end, ..piece.clone() }
}

/// Gives a chain its last vertex, and marks its ends. A closed chain or a point ends at its first.
fn finish_vertices(chain: &mut [Part], is_closed: bool, roles: &mut Vec<Role>) {
    let last = chain.len() - 1;
    if is_closed || is_point(chain) {
        chain[last].vertices[1] = chain[0].vertex(End::Start);
    } else {
        roles.push(Role::Auxiliary);
    }
    if !is_closed {
        for end in End::BOTH {
            let part = &chain[end.pick(0, last)];
            roles[part.vertex(end) as usize] = part.tip(end).map_or(Role::Auxiliary, |_| Role::End);
        }
    }
}

fn is_point(chain: &[Part]) -> bool {
    let [part] = chain else { return false };
    part.tip(End::Start).is_some_and(|start| Some(start) == part.tip(End::End))
}

fn is_tiny(chain: &[Part], tolerance: Option<Tolerance>) -> bool {
    let Some((start, tolerance)) = chain[0].tip(End::Start).zip(tolerance) else {
        return is_point(chain);
    };
    chain.iter().all(|part| part.tip(End::End).is_some_and(|tip| are_near(&start, &tip, tolerance)))
}
