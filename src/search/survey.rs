//! A search that tells not just which curves meet, but where along them. Topology is built on it.

use super::classify::passes::{Classifier, Pass};
use super::nesting;
use super::options::Progress;
use super::results::{CurveId, IntersectionPoint, Intersections, Overlap, identify};
use super::run::Search;
use crate::pieces::kind::Kind;
use crate::pieces::legs::NumberedLeg;
use crate::pieces::point::LazyPoint;
use crate::pieces::{PieceId, PieceRef, Pieces};
use crate::planar::{ExactPoint, Shape, Stretch};
use crate::point::Point;
use crate::util::cancel::Cancelled;
use crate::util::runner::Runner;
use crate::util::threads::Threads;

impl Runner {
    pub fn survey(&self, curves: &[impl Shape]) -> Result<Survey, Cancelled> {
        self.survey_pieces(|threads| Pieces::within(curves, threads), |_| {})
    }

    pub fn survey_pieces(
        &self,
        build_pieces: impl Fn(&Threads) -> Pieces,
        watcher: impl FnMut(Progress),
    ) -> Result<Survey, Cancelled> {
        let search =
            Search::new(|threads| Pieces { labels_are_piece_ids: true, ..build_pieces(threads) });
        search
            .threads(self.threads)
            .cancel_with(&self.cancel)
            .on_progress(watcher)
            .run()
            .map(Survey)
    }

    /// Curves are numbered through the first layer and on into the second.
    pub fn survey_between(
        &self,
        first: &[impl Shape],
        second: &[impl Shape],
    ) -> Result<Survey, Cancelled> {
        self.survey_pieces(|threads| Pieces::between(first, second, threads), |_| {})
    }
}

pub(crate) struct Survey(Intersections);

/// A point where passes meet.
#[derive(Clone, Copy)]
pub(crate) struct Meeting<'a>(IntersectionPoint<'a>);

/// A stretch that legs share.
#[derive(Clone, Copy)]
pub(crate) struct LegOverlap<'a> {
    pieces: &'a Pieces,
    row: Overlap<'a>,
}

impl Survey {
    pub fn pieces(&self) -> &Pieces {
        &self.0.pieces
    }

    pub fn meetings(&self) -> impl Iterator<Item = Meeting<'_>> {
        self.0.points().map(Meeting)
    }

    pub fn overlaps(&self) -> impl Iterator<Item = LegOverlap<'_>> {
        self.0.overlaps().map(|row| LegOverlap { pieces: &self.0.pieces, row })
    }

    /// All legs, curve by curve, in the order drawn.
    pub fn legs(&self) -> impl Iterator<Item = NumberedLeg> {
        self.0.pieces.legs()
    }

    /// As [`nesting::enclosing_rings`].
    pub fn enclosing_rings(&self, wanted: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
        nesting::enclosing_rings(&self.0.pieces, wanted)
    }

    pub fn identify(&self, curve: usize) -> CurveId {
        identify(&self.0.pieces, &[curve as u32]).next().expect("one was given")
    }
}

fn curves_of(pieces: &Pieces, ids: &[u32]) -> Vec<usize> {
    let mut curves: Vec<_> = ids.iter().map(|&id| pieces[id].curve as usize).collect();
    curves.dedup();
    curves
}

impl Meeting<'_> {
    pub fn point(&self) -> Point {
        self.0.point()
    }

    pub fn exact(&self) -> ExactPoint {
        self.0.exact()
    }

    pub fn kind(&self) -> Kind {
        self.0.kind()
    }

    /// The curves that are here, ascending, each once.
    pub fn curves(&self) -> Vec<usize> {
        curves_of(self.0.pieces, self.0.labels())
    }

    pub fn lazy_point(&self) -> LazyPoint {
        self.0.lazy_point()
    }

    /// The pieces that are here, ascending.
    pub fn members(&self) -> &[PieceId] {
        self.0.labels()
    }

    /// Whether just two pieces are here, which cross away from their ends. Most meetings are like that.
    pub fn is_bare_crossing(&self) -> bool {
        self.lazy_point().is_crossing() && self.members().len() == 2
    }

    pub fn passes(&self) -> Vec<Pass> {
        Classifier::default().passes(self.0.pieces, &self.0.lazy_point(), self.0.labels(), false)
    }

    /// The passes, such that they can tell which of them cross.
    pub fn ranked_passes(&self) -> Vec<Pass> {
        let ranked = self.kind() == Kind::Cross;
        Classifier::default().passes(self.0.pieces, &self.0.lazy_point(), self.0.labels(), ranked)
    }
}

impl LegOverlap<'_> {
    /// The rounded ends. One that is at infinity, and both of a whole conic, are `None`.
    pub fn ends(&self) -> [Option<Point>; 2] {
        [self.row.start(), self.row.end()]
    }

    pub fn exact(&self) -> Stretch {
        self.row.exact()
    }

    /// A rounded point of the stretch: an end, if it has one.
    pub fn point(&self) -> Point {
        self.row.start().or(self.row.end()).unwrap_or_else(|| {
            let id = self.row.labels()[0];
            match self.pieces.view(id) {
                PieceRef::Straight(straight) => straight.linear().intercept().point(),
                PieceRef::Conic(arc) => arc.start.point(),
            }
        })
    }

    /// The curves that are here, ascending, each once.
    pub fn curves(&self) -> Vec<usize> {
        curves_of(self.pieces, self.row.labels())
    }

    pub fn legs(&self) -> impl Iterator<Item = usize> {
        self.row.labels().iter().map(|&id| id as usize)
    }
}
