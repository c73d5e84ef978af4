//! The rules that judge all curves together: noded, dangles and duplicates.

use super::{Finding, Problem, Rule};
use crate::bulk::{Cancelled, Forest, Kind, Place, Runner, Survey};
use crate::planar::Curve;
use crate::point::Point;
use crate::topology::proximity::{Contact, ContactKind, Strands, Tolerance};
use std::collections::HashMap;

pub(super) const RULES: [Rule; 3] = [Rule::Noded, Rule::Dangles, Rule::Duplicates];

pub(super) fn check(
    curves: &[Curve],
    rules: &[Rule],
    tolerance: Option<Tolerance>,
    runner: &Runner,
) -> Result<Vec<Finding>, Cancelled> {
    let survey = runner.survey(curves)?;
    let wants_dangles = rules.contains(&Rule::Dangles);
    let (mut findings, dangles) = match tolerance {
        Some(tolerance) => {
            let strands = Strands::of(&survey, Some(tolerance));
            let (contacts, loose) = strands.contacts(&survey, tolerance, runner)?;
            let dangles = if wants_dangles {
                strands.dangles(loose, f64::INFINITY, runner)?
            } else {
                Vec::new()
            };
            (contacts.iter().flat_map(judge_contact).collect(), dangles)
        }
        None if wants_dangles => {
            (judge_exactly(&survey), Strands::exact_dangles(&survey, f64::INFINITY, runner)?)
        }
        None => (judge_exactly(&survey), Vec::new()),
    };
    findings.extend(dangles.into_iter().map(|dangle| {
        Finding::new(Rule::Dangles, Problem::Dangle, dangle.point, vec![dangle.curve])
            .with_gap(dangle.gap)
    }));
    findings.retain(|finding| rules.contains(&finding.rule()));
    Ok(findings)
}

/// An overlap breaks two rules.
const OVERLAP: [(Rule, Problem); 2] =
    [(Rule::Noded, Problem::Overlap), (Rule::Duplicates, Problem::Duplicate)];

fn judge_exactly(survey: &Survey) -> Vec<Finding> {
    let mut findings = Vec::new();
    for meeting in survey.meetings().filter(|meeting| meeting.kind() != Kind::End) {
        if meeting.passes().iter().any(|pass| pass.place == Place::Inside) {
            let problem =
                if meeting.kind() == Kind::Cross { Problem::Crossing } else { Problem::Touch };
            findings.push(Finding::new(Rule::Noded, problem, meeting.point(), meeting.curves()));
        }
    }
    for (point, curves) in joined_overlaps(survey) {
        findings.extend(
            OVERLAP.map(|(rule, problem)| Finding::new(rule, problem, point, curves.clone())),
        );
    }
    findings
}

fn judge_contact(contact: &Contact) -> impl Iterator<Item = Finding> {
    let broken: &[_] = match contact.kind() {
        ContactKind::Overlap => &OVERLAP,
        _ if contact.is_at_vertices() => &[],
        ContactKind::Cross => &[(Rule::Noded, Problem::Crossing)],
        _ => &[(Rule::Noded, Problem::Touch)],
    };
    broken.iter().map(|&(rule, problem)| {
        let features = contact.curves().map(|curve| curve.index()).collect();
        Finding::new(rule, problem, contact.point(), features).with_gap(Some(contact.gap()))
    })
}

/// A point and the curves of each run of overlaps that continue one another with the same curves.
pub(super) fn joined_overlaps(survey: &Survey) -> Vec<(Point, Vec<usize>)> {
    let overlaps: Vec<_> = survey.overlaps().map(|overlap| (overlap, overlap.curves())).collect();
    let (mut runs, mut first_at) = (Forest::new(overlaps.len()), HashMap::new());
    for (place, (overlap, curves)) in (0..).zip(&overlaps) {
        for end in overlap.ends().into_iter().flatten() {
            runs.unite(place, *first_at.entry((end.bits(), curves)).or_insert(place));
        }
    }
    let leaders = (0..).zip(overlaps).filter(|(place, _)| runs.root(*place) == *place);
    leaders.map(|(_, (overlap, curves))| (overlap.point(), curves)).collect()
}
