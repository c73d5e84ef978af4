//! What Simple Features calls simple.

use super::overlaps::{exact_ends, joined_overlaps};
use super::{Chain, Faults, Geometry, Problem};
use crate::planar::Curve;
use crate::search::{Cancelled, Kind, Meeting, Runner, Survey};

pub(super) fn check(
    geometry: &Geometry,
    runner: &Runner,
    faults: &mut Faults,
) -> Result<(), Cancelled> {
    let mut check_lines = |curves: Vec<Curve>| {
        let survey = runner.survey(&curves)?;
        report_meetings(&survey, |meeting| meeting.kind() != Kind::End, faults);
        Ok(())
    };
    let has_length = |chain: &&Chain| !chain.is_point();
    match geometry {
        Geometry::Points(points) => {
            let mut points: Vec<_> = points.iter().flat_map(|point| point.checked()).collect();
            points.sort_unstable_by(|a, b| a.order(*b));
            let repeated = points.chunk_by(|a, b| a == b).filter(|equal| equal.len() > 1);
            faults.extend(repeated.map(|equal| (Problem::RepeatedPoint, equal[0])));
            Ok(())
        }
        Geometry::Lines(lines) => {
            check_lines(lines.iter().filter(has_length).filter_map(Chain::line).collect())
        }
        Geometry::Ring(ring) => check_lines(ring.ring().into_iter().collect()),
        // Each ring is judged alone: how they lie to one another is a matter of validity.
        Geometry::Polygons(polygons) => polygons
            .iter()
            .flatten()
            .filter_map(Chain::ring)
            .try_for_each(|ring| check_lines(vec![ring])),
        Geometry::Collection(members) => {
            members.iter().try_for_each(|member| check(member, runner, faults))
        }
    }
}

/// Reports the overlaps of one feature, its crossings, and those touches that `is_fault`. A touch
/// at the end of an overlap is part of that overlap.
pub(super) fn report_meetings(
    survey: &Survey,
    mut is_fault: impl FnMut(&Meeting<'_>) -> bool,
    faults: &mut Faults,
) {
    faults.extend(joined_overlaps(survey).iter().map(|run| (Problem::SelfOverlap, run.point())));
    let mut overlap_ends: Vec<_> = survey.overlaps().flat_map(exact_ends).collect();
    overlap_ends.sort_unstable();
    for meeting in survey.meetings().filter(|meeting| is_fault(meeting)) {
        if meeting.kind() == Kind::Cross {
            faults.push((Problem::SelfIntersection, meeting.point()));
        } else if overlap_ends.binary_search(&meeting.exact()).is_err() {
            faults.push((Problem::SelfTouch, meeting.point()));
        }
    }
}
