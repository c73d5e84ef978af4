//! Ends that meet nothing, and how far they are from meeting something.

mod ends;
mod gaps;
mod near_misses;
mod suspects;

pub use near_misses::{NearMisses, near_misses, near_misses_between};

use super::contact::Component;
use super::neighbours::Neighbours;
use super::subdivision::Subdivision;
use super::tree::LegTree;
use crate::index::answer_all;
use crate::pieces::{PieceId, Pieces};
use crate::planar::Tolerance;
use crate::point::Point;
use crate::search::{Cancelled, Runner, Survey};
use ends::ChainEnd;
use gaps::Gaps;

pub(crate) struct Dangle {
    pub curve: usize,
    pub point: Point,
    /// The distance to the nearest curve, if there is one and it was measured.
    pub gap: Option<f64>,
}

/// The ends of a survey's chains that meet nothing.
pub(crate) struct Dangles<'a> {
    pieces: &'a Pieces,
    /// For the index of each end, whether it meets something.
    attached: Vec<bool>,
    within: Option<(Tolerance, &'a Subdivision, &'a LegTree<'a>)>,
}

impl<'a> Dangles<'a> {
    /// The ends that lie on nothing. The search alone decides which these are, and no distance does.
    pub fn exact(survey: &'a Survey) -> Self {
        Self { pieces: survey.pieces(), attached: ends::attached_exactly(survey), within: None }
    }

    /// The ends that are in none of the contacts of one layer at this tolerance.
    pub fn within(
        tolerance: Tolerance,
        components: &[Component<'_>],
        survey: &'a Survey,
        neighbours: &'a Neighbours<'a>,
        subdivision: &'a Subdivision,
    ) -> Self {
        let pieces = survey.pieces();
        let attached = ends::attached_by(components, subdivision, pieces);
        Self { pieces, attached, within: Some((tolerance, subdivision, &neighbours.tree)) }
    }

    fn among(
        &self,
        legs: impl Iterator<Item = PieceId>,
    ) -> impl Iterator<Item = (ChainEnd, Dangle)> {
        let ends = legs.flat_map(|leg| ChainEnd::all_of(self.pieces, leg));
        ends.filter(|end| !self.attached[end.index()]).filter_map(|end| {
            let (curve, point) = (self.pieces[end.leg].curve as usize, end.point(self.pieces)?);
            Some((end, Dangle { curve, point: point.rounded, gap: None }))
        })
    }

    /// The dangles, with no gaps.
    pub fn unmeasured(&self) -> impl Iterator<Item = Dangle> {
        self.among(self.pieces.legs_among(0..self.pieces.len())).map(|(_, dangle)| dangle)
    }

    /// The dangles with their gaps, in the order drawn. A gap beyond `reach` may be overstated, or missing.
    pub fn measured(&self, reach: f64, runner: &Runner) -> Result<Vec<Dangle>, Cancelled> {
        if self.unmeasured().next().is_none() {
            return Ok(Vec::new());
        }
        let own_tree;
        let (within, tree) = match self.within {
            Some((tolerance, subdivision, tree)) => (Some((tolerance, subdivision)), tree),
            None => {
                own_tree = LegTree::new(self.pieces, 0..self.pieces.len());
                (None, &own_tree)
            }
        };
        let gaps = Gaps::new(self.pieces, tree, within, reach);
        let loose: Vec<_> = self.among(tree.legs()).map(|(end, _)| end).collect();
        let measure = |&end: &ChainEnd| runner.check().ok().and_then(|()| gaps.gap(end));
        let mut by_index = vec![None; self.attached.len()];
        for (end, gap) in loose.iter().zip(runner.install(|| answer_all(&loose, measure))) {
            by_index[end.index()] = gap;
        }
        runner.check()?;
        let in_order = self.among(self.pieces.legs_among(0..self.pieces.len()));
        Ok(in_order.map(|(end, dangle)| Dangle { gap: by_index[end.index()], ..dangle }).collect())
    }
}
