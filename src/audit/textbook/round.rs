//! The textbook's answer for a circle and a line, or for two circles, beside the exact one.

use super::Verdicts;
use super::formulas::Points;
use super::legs::{Round, Straight, is_point};
use crate::audit::measure::distance;
use crate::audit::report::Cause;
use crate::planar::conic::CommonPoints;

pub(super) fn compare_with_line(line: &Straight, round: &Round, verdicts: &mut Verdicts<'_>) {
    let exact = line.exact();
    let mut cuts = round.exact.common_points(&exact).unwrap_or_default();
    if is_point(&exact) {
        // The supporting line of a point may be tangent, but the point is not.
        cuts.iter_mut().for_each(|(_, multiplicity)| *multiplicity = 1);
    }
    compare(cuts, round.plain.meet_line(&line.plain), verdicts);
}

pub(super) fn compare_circles(a: &Round, b: &Round, verdicts: &mut Verdicts<'_>) {
    // Equal circles have equal rounded centres and radii, so the textbook is right about them.
    let Some(cuts) = a.exact.common_points(&b.exact) else { return };
    match a.plain.meet_circle(&b.plain) {
        Some(given) => compare(cuts, given, verdicts),
        None => {
            let point = cuts.first().map_or(a.plain.centre, |(point, _)| point.point());
            verdicts.wrong_at(point, Cause::Mistaken("two circles are", "one"));
        }
    }
}

/// Pairs the exact points with the given ones, the nearest first, and reports what is left of each.
fn compare(mut cuts: CommonPoints, mut given: Points, verdicts: &mut Verdicts<'_>) {
    let tangency = cuts.iter().find(|cut| cut.1 > 1).map(|(point, _)| point.point());
    loop {
        let pairs = (0..cuts.len()).flat_map(|i| (0..given.len()).map(move |j| (i, j)));
        let gap = |&(i, j): &(usize, usize)| distance(cuts[i].0.point(), given[j]);
        let Some((i, j)) = pairs.min_by(|a, b| gap(a).total_cmp(&gap(b))) else { break };
        verdicts.placed(cuts.remove(i).0.point(), given.remove(j));
    }
    for (point, multiplicity) in cuts {
        let what = if multiplicity > 1 { "tangency" } else { "point of a circle" };
        verdicts.wrong_at(point.point(), Cause::Lost(what));
    }
    for point in given {
        match tangency {
            Some(exact) => verdicts.doubled(exact, point),
            None => verdicts.phantom(point, "point of a circle"),
        }
    }
}
