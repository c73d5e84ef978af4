//! Ends that meet nothing, and how far they are from meeting something.

mod attachment;
mod near_misses;

pub use near_misses::{NearMisses, near_misses, near_misses_between};

use super::contact::Component;
use super::subdivision::{ChainOfParts, Role, Subdivision};
use crate::index::answer_all;
use crate::number::{Ring, Sign, Vec2, Vec3, sign_of};
use crate::planar::{Aabb, End, ExactPoint, Tolerance};
use crate::point::Point;
use crate::search::{Cancelled, Runner, Survey};
use std::cell::Cell;
use std::collections::HashSet;

pub(crate) struct Dangle {
    pub curve: usize,
    pub point: Point,
    /// The distance to the nearest curve, if there is one.
    pub gap: Option<f64>,
}

/// The ends that lie on nothing. The search alone decides which these are, and no distance does. A
/// gap beyond `reach` may be overstated, or missing.
pub(crate) fn exact_dangles(
    survey: &Survey,
    subdivision: &Subdivision,
    reach: f64,
    runner: &Runner,
) -> Result<Vec<Dangle>, Cancelled> {
    let gaps = Gaps { survey, subdivision, tolerance: None, reach };
    gaps.dangles(&attachment::attached_exactly(survey, subdivision), runner)
}

/// The ends that are in none of the contacts at this tolerance.
pub(crate) fn dangles_within(
    tolerance: Tolerance,
    components: &[Component<'_>],
    survey: &Survey,
    subdivision: &Subdivision,
    runner: &Runner,
) -> Result<Vec<Dangle>, Cancelled> {
    let gaps = Gaps { survey, subdivision, tolerance: Some(tolerance), reach: f64::INFINITY };
    gaps.dangles(&attachment::attached_by(components, subdivision), runner)
}

/// Measures from ends to the nearest curve.
struct Gaps<'a> {
    survey: &'a Survey,
    subdivision: &'a Subdivision,
    tolerance: Option<Tolerance>,
    reach: f64,
}

impl Gaps<'_> {
    /// The ends whose vertices are not `attached`. A curve of zero length has no ends here.
    fn dangles(&self, attached: &HashSet<u32>, runner: &Runner) -> Result<Vec<Dangle>, Cancelled> {
        let Subdivision { chains, parts, .. } = self.subdivision;
        let is_loose = |&(chain, end): &(&ChainOfParts, End)| {
            let [vertex, opposite] =
                [end, end.other()].map(|end| parts[chain.part_at(end)].vertex(end));
            self.subdivision.role(vertex) == Role::End
                && vertex != opposite
                && !attached.contains(&vertex)
        };
        let ends = chains.iter().flat_map(|chain| End::BOTH.map(|end| (chain, end)));
        let loose: Vec<_> = ends.filter(is_loose).collect();
        let measure = |&(chain, end): &(&ChainOfParts, End)| {
            runner.check()?;
            let point = parts[chain.part_at(end)].tip(end).expect("an end is finite");
            Ok(Dangle {
                curve: chain.curve,
                point: point.point(),
                gap: self.gap(chain, end, &point),
            })
        };
        runner.install(|| answer_all(&loose, measure)).into_iter().collect()
    }

    /// The distance from `point`, an end of `chain`, to the nearest curve that is not tiny.
    fn gap(&self, chain: &ChainOfParts, end: End, point: &ExactPoint) -> Option<f64> {
        // The end's own chain counts only where it turns back. What it has within the tolerance is
        // the end's own neighbourhood, since the end is in no contact.
        let is_own_trail = |index: usize| {
            let part = &self.subdivision.parts[index];
            chain.parts.contains(&index)
                && (index == chain.part_at(end)
                    || part.shape.leads_away(part.oriented(end), point)
                    || self.tolerance.is_some_and(|near| part.shape.is_near(point, near)))
        };
        let least = Cell::new(None);
        let hull = point.point().is_finite().then(|| [point.point(); 3]);
        let is_useless = |bounds| least.get().is_some_and(|gap| is_no_nearer(point, bounds, gap));
        self.subdivision.tree.search(hull, self.reach, is_useless, |index| {
            let shape = &self.subdivision.parts[index].shape;
            let may_be_nearer = |gap| *shape.enclose_distance(point.point()).start() <= gap;
            let [own_leg, leg] =
                [chain.parts.start, index].map(|part| self.subdivision.parts[part].leg);
            if !self.subdivision.chain_of(index).is_tiny
                && self.survey.are_opposed(own_leg, leg)
                && least.get().is_none_or(may_be_nearer)
                && !is_own_trail(index)
            {
                let gap = shape.distance(point);
                least.update(|least| Some(least.map_or(gap, |least| gap.min(least))));
            }
            least.get().unwrap_or(self.reach).min(self.reach)
        });
        least.get()
    }
}

/// Whether every distance from `point` into a box rounds to `gap` or more.
///
/// Seen from far enough away, a whole cluster of curves is at one rounded distance. The tree's bounds
/// are rounded down and never rule out such a tie, so each curve would be measured without this test.
fn is_no_nearer(point: &ExactPoint, Aabb { min, max }: Aabb, gap: f64) -> bool {
    let at = point.point();
    let corner = Point::new(at.x.clamp(min.x, max.x), at.y.clamp(min.y, max.y));
    if corner == at || !(at.is_finite() && gap.is_finite()) {
        return false;
    }
    let excess = sign_of!(|N| {
        let Vec3 { x, y, z } = point.homogeneous::<N>();
        let [x, y] = [(x, at.x, corner.x), (y, at.y, corner.y)].map(|(exact, rounded, side)| {
            if rounded == side { N::from_f64(0.0) } else { exact - N::from_f64(side).times(&z) }
        });
        let (away, twice_tie) = (Vec2 { x, y }, N::difference(gap, -gap.next_down()).times(&z));
        away.dot(&away).doubled().doubled() - twice_tie.times(&twice_tie)
    });
    excess == Sign::Positive
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::{Rung, power_of_two};
    use crate::planar::{Arc, Curve, Segment};

    /// Segments, or else arcs, around the origin. Each is larger than those before it.
    fn all_sizes(count: i32, are_arcs: bool) -> Vec<Curve> {
        let mut rng = fastrand::Rng::with_seed(3);
        let curve = |i: i32| {
            let size = power_of_two(2000 * i / count - 1000);
            let [a, b, c] = [(); 3].map(|()| [(); 2].map(|()| (rng.f64() - 0.5) * size));
            if are_arcs {
                Arc::through(a, b, c).unwrap().into()
            } else {
                Segment::new(a, b).unwrap().into()
            }
        };
        (0..count).map(curve).collect()
    }

    fn subdivide(curves: &[Curve]) -> (Survey, Subdivision) {
        let survey = Runner::default().survey(curves).unwrap();
        let subdivision = Subdivision::of(&survey, None);
        (survey, subdivision)
    }

    /// The first end of each curve, and its gap. They are measured on this thread, where work is counted.
    fn gaps<'a>(
        survey: &'a Survey,
        subdivision: &'a Subdivision,
    ) -> impl Iterator<Item = (usize, ExactPoint, Option<f64>)> {
        let gaps = Gaps { survey, subdivision, tolerance: None, reach: f64::INFINITY };
        subdivision.chains.iter().map(move |chain| {
            let point = subdivision.parts[chain.parts.start].tip(End::Start).unwrap();
            let gap = gaps.gap(chain, End::Start, &point);
            (chain.curve, point, gap)
        })
    }

    #[test]
    fn a_gap_is_the_least_distance_at_any_size() {
        for curves in [all_sizes(60, false), all_sizes(1500, false), all_sizes(30, true)] {
            let (survey, subdivision) = subdivide(&curves);
            for (curve, point, gap) in gaps(&survey, &subdivision).step_by(curves.len() / 30) {
                let distances = subdivision.parts.iter().map(|part| {
                    (subdivision.chains[part.chain].curve, part.shape.distance(&point))
                });
                // An arc of over half a turn comes back towards its own end.
                let counted =
                    distances.filter(|&(other, distance)| other != curve || Some(distance) == gap);
                assert_eq!(gap, counted.map(|(_, distance)| distance).reduce(f64::min));
            }
        }
    }

    #[test]
    fn a_crowd_at_one_rounded_distance_is_not_measured_one_by_one() {
        let (survey, subdivision) = subdivide(&all_sizes(400, false));
        Rung::take_counts();
        let ends = gaps(&survey, &subdivision).count() as u64;
        let each = Rung::take_counts().iter().sum::<u64>() / ends;
        // To measure to each curve would take more evaluations than there are curves.
        assert!((1..150).contains(&each), "{each}");
    }

    #[test]
    fn a_search_among_all_sizes_passes_over_the_larger_curves() {
        for curves in [all_sizes(2000, false), all_sizes(600, true)] {
            let ((_, subdivision), opened) = (subdivide(&curves), Cell::new(0));
            let count = |_| {
                opened.update(|opened| opened + 1);
                false
            };
            for part in &subdivision.parts {
                let tip = part.tip(End::Start).unwrap().point();
                subdivision.tree.search(Some([tip; 3]), 0.0, count, |_| 0.0);
            }
            let each = opened.get() / subdivision.parts.len();
            assert!((1..35).contains(&each), "{each}");
        }
    }
}
