//! The suggestion of a tolerance.

use super::ends::ChainEnd;
use super::suspects::Suspects;
use super::{Dangles, Gaps, LegTree};
use crate::pieces::{Piece, PieceId, Pieces};
use crate::planar::{Aabb, End, Shape, Tolerance};
use crate::search::Runner;
use crate::topology::proximity::window::{AnyShape, survey};
use crate::util::threads::Threads;

/// A gap below this fraction of the drawing's size cannot be seen, and so was hardly meant.
const UNSEEN: f64 = 1e-6;

/// Ends and lone points that miss a curve by less than a millionth of the drawing's size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearMisses {
    /// How many there are.
    pub count: usize,
    /// The widest of their gaps.
    pub widest: f64,
    /// A round number that closes them all.
    pub tolerance: Tolerance,
}

/// Tells whether a drawing needs a tolerance to be read as it was meant, and suggests one. It runs
/// on one thread.
///
/// ```
/// use toleft::{Segment, topology};
///
/// let corner = [Segment::new([0.0, 0.0], [9.0, 0.0])?, Segment::new([9.0, 3e-9], [9.0, 9.0])?];
/// assert_eq!(topology::near_misses(&corner).unwrap().tolerance.distance(), 1e-8);
/// # Ok::<(), toleft::Error>(())
/// ```
pub fn near_misses(curves: &[impl Shape]) -> Option<NearMisses> {
    find(curves, None)
}

/// As [`near_misses`], but only of an end in one layer and a curve in the other.
pub fn near_misses_between(first: &[impl Shape], second: &[impl Shape]) -> Option<NearMisses> {
    let views = first.iter().map(Shape::view).chain(second.iter().map(Shape::view));
    let both: Vec<_> = views.map(AnyShape).collect();
    find(&both, Some(first.len()))
}

/// With two layers, `second_layer` is the index of its first curve.
fn find(curves: &[impl Shape], second_layer: Option<usize>) -> Option<NearMisses> {
    let mut chains = curves.iter().flat_map(|curve| curve.view().chains());
    if chains.all(|chain| chain.is_closed() && !chain.is_point()) {
        return None;
    }
    let all = Pieces::within(curves, &Threads::new(1));
    let boxes = all.all.iter().map(Piece::bounds);
    let Aabb { min, max } =
        boxes.filter(|it| it.min.is_finite() && it.max.is_finite()).reduce(Aabb::union)?;
    let unseen = (UNSEEN * max.x - UNSEEN * min.x).max(UNSEEN * max.y - UNSEEN * min.y);

    // The suspects are few, which spares a second search of all the curves.
    let suspects = Suspects::find(&all, unseen);
    let shapes: Vec<_> = suspects.curves.iter().map(|&curve| &curves[curve]).collect();
    let second_layer = second_layer.map(|start| suspects.curves.partition_point(|&it| it < start));
    let runner = Runner { threads: 1, ..Runner::default() };
    let survey = survey(&shapes, second_layer, &runner).ok()?;

    let dangles = Dangles::exact(&survey).measured(unseen, &runner).ok()?.into_iter();
    let of_ends = dangles.filter(|end| suspects.has_end(end.point)).filter_map(|end| end.gap);
    let pieces = survey.pieces();
    let is_lone_point =
        |&id: &PieceId| pieces.is_point(id) && suspects.has_end(pieces[id].corners.start);
    let of_points =
        gaps_of_points(pieces, (0..pieces.len()).filter(is_lone_point).collect(), unseen);
    let gaps: Vec<_> = of_ends.chain(of_points).filter(|&gap| gap < unseen).collect();
    let widest = gaps.iter().copied().reduce(f64::max)?;
    // Twice the widest gap also joins two ends that each miss a third curve.
    let exponent = libm::log10(2.0 * widest).ceil().max(-307.0);
    let tolerance = Tolerance::new(format!("1e{exponent}").parse().ok()?).ok()?;
    Some(NearMisses { count: gaps.len(), widest, tolerance })
}

/// The gaps of those `points` that lie on no curve.
fn gaps_of_points(pieces: &Pieces, points: Vec<PieceId>, reach: f64) -> Vec<f64> {
    if points.is_empty() {
        return Vec::new();
    }
    let tree = LegTree::new(pieces, 0..pieces.len());
    let gaps = Gaps::new(pieces, &tree, None, reach);
    let measured = points.into_iter().filter_map(|leg| gaps.gap(ChainEnd { leg, end: End::Start }));
    measured.filter(|&gap| gap > 0.0).collect()
}
