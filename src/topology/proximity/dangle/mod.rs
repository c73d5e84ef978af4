//! Ends that meet nothing, and how far they are from meeting something.

pub(super) mod attachment;

use crate::index::answer_all;
use crate::number::{Ring, Sign, Vec2, Vec3, sign_of};
use crate::planar::Tolerance;
use crate::planar::{Aabb, ExactPoint, Shape};
use crate::point::Point;
use crate::search::{Cancelled, Place, Runner, Survey};
use crate::topology::proximity::subdivision::{Role, Strands};
use std::cell::Cell;

/// A gap this small a share of the drawing cannot be seen, and so was hardly meant.
const UNSEEN: f64 = 1e-6;

pub(in crate::topology) struct Dangle {
    pub curve: usize,
    pub point: Point,
    pub gap: Option<f64>,
}

impl Strands {
    pub fn exact_dangles(
        survey: &Survey,
        reach: f64,
        runner: &Runner,
    ) -> Result<Vec<Dangle>, Cancelled> {
        let strands = Self::of(survey, None);
        let mut loose = vec![true; strands.roles.len()];
        for meeting in survey.meetings() {
            let chain_of =
                |leg| &strands.chains[strands.links[strands.links_of_leg(leg).start].chain];
            // A point cannot be seen in a drawing, and leads nowhere.
            let (mut passes, point) = (meeting.passes(), Some(meeting.exact()));
            passes.retain(|pass| !chain_of(pass.leg).is_speck);
            for pass in passes.iter().filter(|pass| passes.len() > 1 && pass.place == Place::End) {
                let chain = chain_of(pass.leg);
                for (link, end) in strands.extremities(&chain.links) {
                    let link = &strands.links[link];
                    loose[link.vertices[end] as usize] &= link.strand.tip(end) != point;
                }
            }
        }
        strands.dangles(loose, reach, runner)
    }

    /// The ends that are `loose`, which is by vertex. A curve that is a point has none. A gap
    /// beyond `reach` may be overstated, or missing.
    pub fn dangles(
        &self,
        loose: Vec<bool>,
        reach: f64,
        runner: &Runner,
    ) -> Result<Vec<Dangle>, Cancelled> {
        let mut ends = Vec::new();
        for chain in &self.chains {
            for (side, (link, end)) in self.extremities(&chain.links).into_iter().enumerate() {
                let vertices = self.links[link].vertices;
                let vertex = vertices[end] as usize;
                if loose[vertex] && self.roles[vertex] == Role::End && vertices[0] != vertices[1] {
                    ends.extend(self.links[link].strand.tip(end).map(|point| (link, side, point)));
                }
            }
        }
        let measure = |(link, side, point): &(usize, usize, ExactPoint)| {
            runner.check()?;
            Ok(Dangle {
                curve: self.curve(*link),
                point: point.point(),
                gap: self.gap(*link, *side, point, reach),
            })
        };
        let dangles = runner.install(|| answer_all(&ends, measure)).into_iter();
        // A line that turns straight back has no contact with itself, but its end is on it.
        dangles.filter(|dangle| !matches!(dangle, Ok(Dangle { gap: Some(0.0), .. }))).collect()
    }

    /// The distance from the start (0) or the end (1) of the chain of `link` to the nearest curve.
    /// Its own chain counts only where that comes closer again.
    fn gap(&self, link: usize, side: usize, point: &ExactPoint, reach: f64) -> Option<f64> {
        let least = Cell::new(None);
        let hull = point.point().is_finite().then(|| [point.point(); 3]);
        let is_useless = |bounds| least.get().is_some_and(|gap| is_no_nearer(point, bounds, gap));
        self.tree.search_except(hull, reach, is_useless, |place| {
            let other = &self.links[place];
            let leads_away = other.chain == self.links[link].chain
                && (place == link
                    || other.strand.nearest_tip(point)
                        == Some(side ^ usize::from(other.is_reversed)));
            let may_be_nearer = |gap| other.strand.enclose_distance(point.point())[0] <= gap;
            if !leads_away
                && !self.chains[other.chain].is_speck
                && least.get().is_none_or(may_be_nearer)
            {
                let gap = other.strand.distance(point);
                least.update(|least| Some(least.map_or(gap, |least| gap.min(least))));
            }
            least.get().unwrap_or(reach).min(reach)
        });
        least.get()
    }
}

/// Whether every distance from `point` into a box rounds to `gap` or more. From far enough away, all
/// of a crowd is at one rounded distance, which only an exact test can pass over.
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

/// Ends that miss a curve by less than a millionth of the drawing's size.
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
    let runner = Runner { threads: 1, ..Runner::default() };
    let survey = runner.survey(curves).ok()?;
    let Aabb { min, max } = survey.finite_bounds()?;
    let unseen = (UNSEEN * max.x - UNSEEN * min.x).max(UNSEEN * max.y - UNSEEN * min.y);
    let dangles = Strands::exact_dangles(&survey, unseen, &runner).ok()?;
    let gaps: Vec<_> =
        dangles.iter().filter_map(|dangle| dangle.gap).filter(|&gap| gap < unseen).collect();
    let widest = gaps.iter().copied().reduce(f64::max)?;
    // Twice the widest gap also joins two ends that each miss a third curve.
    let exponent = libm::log10(2.0 * widest).ceil().max(-307.0);
    let tolerance = Tolerance::new(format!("1e{exponent}").parse().ok()?).ok()?;
    Some(NearMisses { count: gaps.len(), widest, tolerance })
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

    fn strands_of(curves: &[Curve]) -> Strands {
        Strands::of(&Runner::default().survey(curves).unwrap(), None)
    }

    /// The first end of each curve, and its gap. They are measured on this thread, where work is counted.
    fn gaps(strands: &Strands) -> impl Iterator<Item = (usize, ExactPoint, Option<f64>)> {
        strands.chains.iter().map(|chain| {
            let (link, end) = strands.extremities(&chain.links)[0];
            let point = strands.links[link].strand.tip(end).unwrap();
            let gap = strands.gap(link, 0, &point, f64::INFINITY);
            (chain.curve, point, gap)
        })
    }

    #[test]
    fn a_gap_is_the_least_distance_at_any_size() {
        for curves in [all_sizes(60, false), all_sizes(1500, false), all_sizes(30, true)] {
            let strands = strands_of(&curves);
            for (curve, point, gap) in gaps(&strands).step_by(curves.len() / 30) {
                let distances = strands
                    .links
                    .iter()
                    .map(|link| (strands.chains[link.chain].curve, link.strand.distance(&point)));
                // An arc of over half a turn comes back towards its own end.
                let counted =
                    distances.filter(|&(other, distance)| other != curve || Some(distance) == gap);
                assert_eq!(gap, counted.map(|(_, distance)| distance).reduce(f64::min));
            }
        }
    }

    #[test]
    fn a_crowd_at_one_rounded_distance_is_not_measured_one_by_one() {
        let strands = strands_of(&all_sizes(400, false));
        Rung::take_counts();
        let ends = gaps(&strands).count() as u64;
        let each = Rung::take_counts().iter().sum::<u64>() / ends;
        // One by one, it is over 300.
        assert!((1..150).contains(&each), "{each}");
    }

    #[test]
    fn a_search_among_all_sizes_passes_over_the_larger_curves() {
        for curves in [all_sizes(2000, false), all_sizes(600, true)] {
            let (strands, opened) = (strands_of(&curves), Cell::new(0));
            let count = |_| {
                opened.update(|opened| opened + 1);
                false
            };
            for link in &strands.links {
                let tip = link.strand.tip(0).unwrap().point();
                strands.tree.search_except(Some([tip; 3]), 0.0, count, |_| 0.0);
            }
            let each = opened.get() / strands.links.len();
            // By boxes and strips alone, it is over 70.
            assert!((1..35).contains(&each), "{each}");
        }
    }
}
