//! All curves as strands, and how those are chained.

pub(super) mod bezier;
pub(super) mod shape;

use crate::planar::Tolerance;
use crate::point::Point;
use crate::search::{Course, Leg, Survey};
use crate::topology::proximity::subdivision::bezier::Bow;
use crate::topology::proximity::subdivision::shape::{Strand, are_near};
use crate::topology::proximity::tree::Tree;
use std::ops::Range;

/// Where a conic bends more tightly than the tolerance, its bows are this flat, as a share of it.
pub(in crate::topology) const FLATNESS: f64 = 1.0 / 2048.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::topology) enum Role {
    End,
    Joint,
    /// Where an arc was divided into bows, or a ray reaches infinity.
    Neither,
}

/// A strand, and its place in its curve.
pub(in crate::topology) struct Link {
    pub strand: Strand,
    pub leg: usize,
    pub chain: usize,
    /// The curve runs from tip 1 to tip 0.
    pub is_reversed: bool,
    /// By tip.
    pub vertices: [u32; 2],
}

pub(in crate::topology) struct Chain {
    pub curve: usize,
    pub links: Range<usize>,
    pub is_closed: bool,
    /// It is a point, or all its tips are within the tolerance of its start.
    pub is_speck: bool,
}

pub(in crate::topology) struct Strands {
    /// In the order drawn.
    pub(in crate::topology) links: Vec<Link>,
    pub(in crate::topology) chains: Vec<Chain>,
    /// By vertex.
    pub(in crate::topology) roles: Vec<Role>,
    pub(in crate::topology) tree: Tree,
}

impl Strands {
    pub fn of(survey: &Survey, tolerance: Option<Tolerance>) -> Self {
        let mut strands = Self {
            links: Vec::new(),
            chains: Vec::new(),
            roles: Vec::new(),
            tree: Tree::default(),
        };
        let mut first = 0;
        for leg in survey.legs() {
            strands.add_leg(&leg, tolerance);
            if leg.is_last_in_chain {
                strands.finish_chain(
                    &leg,
                    std::mem::replace(&mut first, strands.links.len()),
                    tolerance,
                );
            }
        }
        let clearance = |link: usize| strands.links[link].strand.enclose_distance(Point::ORIGIN)[0];
        strands.tree = Tree::new(strands.links.iter().map(|link| link.strand.hull()), clearance);
        strands
    }

    /// Each strand adds the vertex where the curve enters it.
    fn add_leg(&mut self, leg: &Leg<'_>, tolerance: Option<Tolerance>) {
        let mut role =
            if matches!(leg.course, Course::Round(_, None)) { Role::Neither } else { Role::Joint };
        let mut add = |strand| {
            let (head, is_reversed) = (self.roles.len() as u32, leg.is_reversed);
            let vertices = if is_reversed { [head + 1, head] } else { [head, head + 1] };
            self.roles.push(std::mem::replace(&mut role, Role::Neither));
            self.links.push(Link {
                strand,
                leg: leg.number,
                chain: self.chains.len(),
                is_reversed,
                vertices,
            });
        };
        match &leg.course {
            Course::Edge(edge) => add(Strand::Edge(*edge)),
            Course::LinearPiece(span) => add(Strand::LinearPiece(Box::new((*span).clone()))),
            Course::Round(conic, ends) => {
                let will_do = |bow: &Bow| {
                    let is_gentle = |reach: f64| {
                        bow.bends_less_than(reach)
                            || bow.is_flat_within((FLATNESS * reach).max(5e-324))
                    };
                    bow.turns_by_a_quarter_at_most()
                        && tolerance.map(Tolerance::distance).is_none_or(is_gentle)
                };
                let mut bows = Bow::cover(conic, ends.as_ref(), will_do, usize::MAX)
                    .expect("there is no limit");
                if leg.is_reversed {
                    bows.reverse();
                }
                bows.into_iter().for_each(|bow| add(Strand::Bow(Box::new(bow))));
            }
        }
    }

    fn finish_chain(&mut self, leg: &Leg<'_>, first: usize, tolerance: Option<Tolerance>) {
        let links = first..self.links.len();
        let [head, tail] = self.extremities(&links);
        let start = self.links[first].vertices[head.1];
        let is_point = links.len() == 1
            && self.links[first]
                .strand
                .tip(0)
                .is_some_and(|tip| Some(tip) == self.links[first].strand.tip(1));
        if leg.closes_chain || is_point {
            self.links[tail.0].vertices[tail.1] = start;
        } else {
            self.roles.push(Role::Neither);
        }
        if !leg.closes_chain {
            for (link, end) in [head, tail] {
                let link = &self.links[link];
                self.roles[link.vertices[end] as usize] =
                    link.strand.tip(end).map_or(Role::Neither, |_| Role::End);
            }
        }
        let is_small = self.links[first].strand.tip(head.1).zip(tolerance).is_some_and(
            |(start, tolerance)| {
                let mut tips = self.links[first..]
                    .iter()
                    .map(|link| link.strand.tip(usize::from(!link.is_reversed)));
                tips.all(|tip| tip.is_some_and(|tip| are_near(&start, &tip, tolerance)))
            },
        );
        self.chains.push(Chain {
            curve: leg.curve,
            links,
            is_closed: leg.closes_chain,
            is_speck: is_point || is_small,
        });
    }

    /// The link and the tip where a chain starts, and those where it ends.
    pub(in crate::topology) fn extremities(&self, links: &Range<usize>) -> [(usize, usize); 2] {
        let (first, last) = (links.start, links.end - 1);
        [
            (first, usize::from(self.links[first].is_reversed)),
            (last, usize::from(!self.links[last].is_reversed)),
        ]
    }

    pub(in crate::topology) fn curve(&self, link: usize) -> usize {
        self.chains[self.links[link].chain].curve
    }

    pub(in crate::topology) fn links_of_leg(&self, leg: usize) -> Range<usize> {
        self.links.partition_point(|link| link.leg < leg)
            ..self.links.partition_point(|link| link.leg <= leg)
    }
}
