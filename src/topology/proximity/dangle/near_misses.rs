//! The suggestion of a tolerance.

use super::{Gaps, exact_dangles};
use crate::index::BoxTree;
use crate::planar::{Aabb, Chain, End, Shape, SupportLine, Tolerance, View};
use crate::point::Point;
use crate::search::Runner;
use crate::topology::proximity::subdivision::Subdivision;
use std::collections::HashSet;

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

/// Lets curves of two types stand in one slice.
struct AnyShape<'a>(View<'a>);

impl Shape for AnyShape<'_> {
    fn view(&self) -> View<'_> {
        self.0
    }
}

/// With two layers, `second_layer` is the index of its first curve.
fn find(curves: &[impl Shape], second_layer: Option<usize>) -> Option<NearMisses> {
    let Aabb { min, max } = curves.iter().filter_map(Shape::bounding_box).reduce(Aabb::union)?;
    let unseen = (UNSEEN * max.x - UNSEEN * min.x).max(UNSEEN * max.y - UNSEEN * min.y);
    let ends = unshared_ends(curves);
    let suspects = curves_near_ends(curves, &ends, unseen);
    let runner = Runner { threads: 1, ..Runner::default() };
    let shapes: Vec<_> = suspects.iter().map(|&curve| &curves[curve]).collect();
    let survey = match second_layer {
        Some(start) => {
            let (first, second) = shapes.split_at(suspects.partition_point(|&curve| curve < start));
            runner.survey_between(first, second).ok()?
        }
        None => runner.survey(&shapes).ok()?,
    };
    let subdivision = Subdivision::of(&survey, None);

    // An end that a curve outside `suspects` shares would pass for a dangle among them.
    let is_unshared: HashSet<_> = ends.iter().map(|(end, _)| end.bits()).collect();
    let dangles = exact_dangles(&survey, &subdivision, unseen, &runner).ok()?.into_iter();
    let of_ends = dangles.filter(|end| is_unshared.contains(&end.point.bits())).map(|end| end.gap);
    let of_points = subdivision.chains.iter().filter(|chain| chain.is_tiny).map(|chain| {
        let point = subdivision.parts[chain.parts.start].tip(End::Start)?;
        let gaps =
            Gaps { survey: &survey, subdivision: &subdivision, tolerance: None, reach: unseen };
        gaps.gap(chain, End::Start, &point)
            .filter(|&gap| gap > 0.0 && is_unshared.contains(&point.point().bits()))
    });
    let gaps: Vec<_> = of_ends.chain(of_points).flatten().filter(|&gap| gap < unseen).collect();
    let widest = gaps.iter().copied().reduce(f64::max)?;
    // Twice the widest gap also joins two ends that each miss a third curve.
    let exponent = libm::log10(2.0 * widest).ceil().max(-307.0);
    let tolerance = Tolerance::new(format!("1e{exponent}").parse().ok()?).ok()?;
    Some(NearMisses { count: gaps.len(), widest, tolerance })
}

/// The lone points, and the ends that are not plainly another end as well. Each is rounded, and
/// comes with its curve.
fn unshared_ends(curves: &[impl Shape]) -> Vec<(Point, usize)> {
    let (mut float_ends, mut unshared) = (Vec::new(), Vec::new());
    for (curve, shape) in curves.iter().enumerate() {
        for chain in shape.view().chains() {
            let legs = [chain.leg(0), chain.leg(chain.leg_count() - 1)];
            if !chain.is_closed() {
                for end in legs[0].start.iter().chain(&legs[1].end) {
                    let list = if end.is_float() { &mut float_ends } else { &mut unshared };
                    list.push((end.point(), curve));
                }
            } else if chain.leg_count() == 1 && legs[0].conic().is_none() {
                unshared.extend(legs[0].start.iter().map(|point| (point.point(), curve)));
            }
        }
    }
    float_ends.sort_unstable_by_key(|(end, _)| end.bits());
    let groups = float_ends.chunk_by(|a, b| a.0 == b.0);
    unshared.extend(groups.filter(|equal| equal.len() == 1).flatten());
    unshared
}

/// The indices of the curves of the `ends` that may have a leg within `reach`, and of the
/// curves of those legs. In a map they are few, which spares a second search of all of it.
fn curves_near_ends(curves: &[impl Shape], ends: &[(Point, usize)], reach: f64) -> Vec<usize> {
    let around = |&(end, curve): &(Point, usize)| {
        let min = Point::new((end.x - reach).next_down(), (end.y - reach).next_down());
        let max = Point::new((end.x + reach).next_up(), (end.y + reach).next_up());
        (Aabb { min, max }, (end, curve))
    };
    if ends.is_empty() {
        return Vec::new();
    }
    let tree = BoxTree::<_>::new(ends.iter().filter(|(end, _)| end.is_finite()).map(around));
    let mut is_suspect = vec![false; curves.len()];
    for (curve, shape) in curves.iter().enumerate() {
        for chain in shape.view().chains() {
            // Other chains are rare in a map, and in a drawing most of them are suspects anyway.
            let Chain::Floats(points) = chain else { return (0..curves.len()).collect() };
            for (&from, &to) in points.iter().zip(&points[1..]).filter(|(from, to)| from != to) {
                tree.visit_meeting(Aabb::spanning(from, to), |(window, (end, other))| {
                    let is_own_end = *other == curve && [from, to].contains(end);
                    if !is_own_end && !SupportLine::Through(from, to).surely_misses(window) {
                        (is_suspect[curve], is_suspect[*other]) = (true, true);
                    }
                });
            }
        }
    }
    (0..curves.len()).filter(|&curve| is_suspect[curve]).collect()
}
