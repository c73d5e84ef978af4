//! The textbook's answer for a circle and a line, or for two circles, beside the exact one.

use super::Verdicts;
use super::formulas::Points;
use super::pieces::{Round, Straight};
use crate::audit::measure::distance;
use crate::audit::report::Cause;
use crate::planar::ExactPoint;
use crate::planar::conic::{Cuts, Cutter};

pub(super) fn compare_with_line(line: &Straight, round: &Round, verdicts: &mut Verdicts<'_>) {
    let exact = line.exact();
    let span = exact.span();
    let mut cuts = round.circle.0.cut(&Cutter::Line(span.carrier.clone())).unwrap_or_default();
    cuts.retain(|(point, _)| span.reaches(point) && holds(round, point));
    if exact.carrier.is_none() {
        // The line that carries a point may be tangent, but the point is not.
        cuts.iter_mut().for_each(|(_, multiplicity)| *multiplicity = 1);
    }
    compare(cuts, round.plain.meet_line(&line.plain), verdicts);
}

pub(super) fn compare_circles(a: &Round, b: &Round, verdicts: &mut Verdicts<'_>) {
    let cuts = a.circle.0.cut(&Cutter::Conic(b.circle.0.clone()));
    // One circle has one rounded centre and radius, so the textbook is right about it.
    let Some(mut cuts) = cuts else { return };
    cuts.retain(|(point, _)| holds(a, point) && holds(b, point));
    match a.plain.meet_circle(&b.plain) {
        Some(given) => compare(cuts, given, verdicts),
        None => {
            let place = cuts.first().map_or(a.plain.centre, |(point, _)| point.point());
            verdicts.wrong_at(place, Cause::Mistaken("two circles are", "one"));
        }
    }
}

fn holds(round: &Round, point: &ExactPoint) -> bool {
    round.arc.as_ref().is_none_or(|arc| arc.subcurve().holds(point))
}

/// Pairs the nearest points first.
fn compare(mut cuts: Cuts, mut given: Points, verdicts: &mut Verdicts<'_>) {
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
