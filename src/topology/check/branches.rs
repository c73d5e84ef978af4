//! The places where more than two branches meet, so that a cutter would not know how to go on.
//!
//! A curve that is too small to be seen has no branches.

use super::{Finding, Problem, Rule};
use crate::search::{Incidence, Survey, UnionFind};
use crate::topology::proximity::{Component, ContactKind};
use crate::util::hash::WordMap;
use std::collections::BTreeMap;

pub(super) fn exact(survey: &Survey) -> Vec<Finding> {
    let mut findings = Vec::new();
    for meeting in survey.meetings() {
        let passes = meeting.passes().into_iter();
        let visible = passes.filter(|pass| !survey.pieces().is_point(pass.leg as u32));
        let branches = visible.map(|pass| if pass.incidence == Incidence::End { 1 } else { 2 });
        if branches.sum::<usize>() > 2 {
            let (point, curves) = (meeting.point(), meeting.curves());
            findings.push(Finding::new(Rule::Contours, Problem::Branch, point, curves));
        }
    }
    findings
}

/// Under a tolerance, the contacts that share an end are one place. It is a sound joint only if it is
/// a single contact of two ends.
pub(super) fn among(components: &[Component<'_>], survey: &Survey) -> Vec<Finding> {
    let is_point =
        |component: &&Component<'_>| !component.is_overlap && !component.has_tiny_chain();
    let components: Vec<_> = components.iter().filter(is_point).collect();
    let (mut sets, mut first_with_end) = (UnionFind::new(components.len()), WordMap::default());
    for (index, component) in (0..).zip(&components) {
        for end in component.ends() {
            sets.unite(index, *first_with_end.entry(end.vertex).or_insert(index));
        }
    }
    let mut places: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, component) in (0..).zip(components) {
        places.entry(sets.root(index)).or_default().push(component);
    }
    let finding = |place: Vec<&Component<'_>>| {
        let contacts: Vec<_> = place.iter().map(|component| component.contact(survey)).collect();
        let features = contacts.iter().flat_map(|contact| contact.curves()).map(|id| id.index());
        Finding::at_contact(Rule::Contours, Problem::Branch, &contacts[0]).with_features(features)
    };
    let is_joint =
        |place: &[&Component<'_>]| matches!(place, [only] if only.kind() == ContactKind::End);
    places.into_values().filter(|place| !is_joint(place)).map(finding).collect()
}
