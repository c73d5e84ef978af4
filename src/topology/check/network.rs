//! The rules that judge all curves together: noded, dangles and duplicates.

use super::{Finding, Problem, Rule};
use crate::convex::Convex;
use crate::planar::{Curve, Tolerance};
use crate::point::Point;
use crate::search::{Cancelled, Kind, Place, Runner, Shared, Survey, UnionFind};
use crate::topology::proximity::{Contact, ContactKind, Strands};
use std::collections::{HashMap, HashSet};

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
            let mut findings: Vec<_> = contacts.iter().flat_map(judge_contact).collect();
            add_retraces(&survey, tolerance, &mut findings);
            (findings, dangles)
        }
        None => {
            let wants_meetings = rules.contains(&Rule::Noded) || rules.contains(&Rule::Duplicates);
            let dangles = if wants_dangles {
                Strands::exact_dangles(&survey, f64::INFINITY, runner)?
            } else {
                Vec::new()
            };
            (if wants_meetings { judge_exactly(&survey) } else { Vec::new() }, dangles)
        }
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
    for (point, curves) in joined_overlaps(survey.overlaps()) {
        findings.extend(
            OVERLAP.map(|(rule, problem)| Finding::new(rule, problem, point, curves.clone())),
        );
    }
    findings
}

/// A line that turns straight back has no contact with itself, yet draws a stretch twice.
fn add_retraces(survey: &Survey, tolerance: Tolerance, findings: &mut Vec<Finding>) {
    let overlaps = findings.iter().filter(|finding| finding.problem() == Problem::Overlap);
    let known: HashSet<_> = overlaps.map(|finding| finding.features().to_vec()).collect();
    let is_retrace = |overlap: &Shared<'_>| {
        let is_short =
            matches!(overlap.ends(), [Some(a), Some(b)] if a.distance(&b) <= tolerance.distance());
        overlap.curves().len() == 1 && !is_short && !known.contains(&overlap.curves())
    };
    for (point, curves) in joined_overlaps(survey.overlaps().filter(is_retrace)) {
        let finding = |(rule, problem)| Finding::new(rule, problem, point, curves.clone());
        findings.extend(OVERLAP.map(|broken| finding(broken).with_gap(Some(0.0))));
    }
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
pub(super) fn joined_overlaps<'a>(
    overlaps: impl Iterator<Item = Shared<'a>>,
) -> Vec<(Point, Vec<usize>)> {
    let overlaps: Vec<_> = overlaps.map(|overlap| (overlap, overlap.curves())).collect();
    let (mut runs, mut first_at) = (UnionFind::new(overlaps.len()), HashMap::new());
    for (place, (overlap, curves)) in (0..).zip(&overlaps) {
        for end in overlap.ends().into_iter().flatten() {
            runs.unite(place, *first_at.entry((end.bits(), curves)).or_insert(place));
        }
    }
    let leaders = (0..).zip(overlaps).filter(|(place, _)| runs.root(*place) == *place);
    leaders.map(|(_, (overlap, curves))| (overlap.point(), curves)).collect()
}
