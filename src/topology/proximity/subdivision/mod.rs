//! Curves, cut into short parts.
//!
//! A *part* is a straight leg, or a piece of an arc that bends so little that its points near any
//! given point are connected. Its two ends are its *tips*, which leaves the word *end* for the ends
//! of a chain. Consecutive parts share a numbered *vertex*.

mod bezier;
mod shape;

pub(crate) use bezier::{ConicBezier, heading};
pub(crate) use shape::{PartShape, ShapeRef, are_near, distance};

use crate::pieces::{Piece, PieceId, Pieces};
use crate::planar::{End, ExactPoint, FloatSegment, LinearPiece, Tolerance};
use crate::search::{Cancelled, Runner, Survey};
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
    /// For each piece of the survey, the number of parts of the legs before it; and then that of all parts.
    parts_before: Vec<u32>,
}

impl Subdivision {
    /// The subdivision of the chains whose pieces are `wanted`.
    pub fn of(
        survey: &Survey,
        tolerance: Tolerance,
        wanted: impl Fn(&Range<PieceId>) -> bool,
        runner: &Runner,
    ) -> Result<Self, Cancelled> {
        let (pieces, mut parts, mut roles) = (survey.pieces(), Vec::new(), Vec::new());
        let (mut chains, mut parts_before) = (Vec::new(), Vec::with_capacity(pieces.all.len() + 1));
        for ids in pieces.chains().filter(wanted) {
            let first_part = parts.len();
            for leg in pieces.legs_among(ids.clone()) {
                runner.check()?;
                parts_before.resize(leg as usize + 1, parts.len() as u32);
                let (entry, has_joint) = (pieces.entry(leg), pieces.leg_ends(leg).is_some());
                for (index, shape) in
                    shapes_along(pieces, leg, Some(tolerance)).into_iter().enumerate()
                {
                    let vertices = [0, 1].map(|step| roles.len() as u32 + step);
                    roles.push(if index == 0 && has_joint { Role::Joint } else { Role::Auxiliary });
                    parts.push(Part {
                        shape,
                        leg: leg as usize,
                        chain: chains.len(),
                        entry,
                        vertices,
                    });
                }
            }
            let (last, own) = (&pieces[ids.end - 1], &mut parts[first_part..]);
            let (curve, is_closed) = (last.curve as usize, last.has(Piece::CLOSES_LOOP));
            finish_vertices(own, is_closed, &mut roles);
            let is_tiny = is_tiny(own, tolerance);
            chains.push(ChainOfParts { curve, parts: first_part..parts.len(), is_closed, is_tiny });
        }
        parts_before.resize(pieces.all.len() + 1, parts.len() as u32);
        Ok(Self { parts, chains, roles, parts_before })
    }

    pub fn role(&self, vertex: u32) -> Role {
        self.roles[vertex as usize]
    }

    pub fn chain_of(&self, part: usize) -> &ChainOfParts {
        &self.chains[self.parts[part].chain]
    }

    /// It is empty for a leg that was not wanted.
    pub fn parts_of_leg(&self, leg: usize) -> Range<usize> {
        self.parts_before[leg] as usize..self.parts_before[leg + 1] as usize
    }

    /// Whether the chain of a leg was wanted, and is tiny.
    pub fn is_tiny(&self, leg: usize) -> bool {
        self.parts_of_leg(leg).next().is_some_and(|part| self.chain_of(part).is_tiny)
    }
}

/// The shapes of a leg's parts, in the order drawn. Without a tolerance, arcs are only cut into quarters.
pub(super) fn shapes_along(
    pieces: &Pieces,
    leg: PieceId,
    tolerance: Option<Tolerance>,
) -> Vec<PartShape> {
    if pieces[leg].is_plain() {
        return vec![PartShape::Float(pieces[leg].corners)];
    }
    let leg = pieces.leg(leg);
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

fn is_tiny(chain: &[Part], tolerance: Tolerance) -> bool {
    let Some(start) = chain[0].tip(End::Start) else { return false };
    chain.iter().all(|part| part.tip(End::End).is_some_and(|tip| are_near(&start, &tip, tolerance)))
}
