//! The rules `overlaps` and `gaps`, which judge the areas of all features together.

use super::finding::{Finding, Problem, Rule};
use crate::arrangement::HalfEdgeId;
use crate::planar::Geometry;
use crate::point::Point;
use crate::region::{Input, Labelled, Patches, Reading, Region, Tracer};
use crate::search::{Cancelled, Controls, Runner};

pub(super) const RULES: [Rule; 2] = [Rule::Overlaps, Rule::Gaps];

/// `features` are the finite ones, each after its index.
pub(super) fn check<'a>(
    features: impl Iterator<Item = (usize, &'a Geometry)>,
    rules: &[Rule],
    max_gap: Option<f64>,
    controls: &mut Controls<'_>,
) -> Result<Vec<Finding>, Cancelled> {
    let (mut input, mut findings) = (Input::default(), Vec::new());
    for (index, feature) in features {
        if feature.extent().is_ok() || Region::try_from(feature).is_ok() {
            let added = input.add_feature(feature, [index; 2], Reading::Areas, None);
            added.ok().expect("its area is bounded");
        } else {
            let rule = RULES.into_iter().find(|rule| rules.contains(rule));
            let far = Point::new(f64::INFINITY, f64::INFINITY);
            findings
                .extend(rule.map(|rule| Finding::new(rule, Problem::NotFinite, far, vec![index])));
        }
    }
    let labelled = Labelled::of(input, controls)?;
    let (patches, runner) = (Patches::of(&labelled), &controls.runner);
    if rules.contains(&Rule::Overlaps) {
        find_overlaps(&labelled, &patches, runner, &mut findings)?;
    }
    if rules.contains(&Rule::Gaps) {
        for (gap, region) in patches.gaps(max_gap) {
            runner.check()?;
            let neighbours =
                patches.border(gap).flat_map(|(half, _)| patches.ending_at(half.twin()));
            findings.push(at_region(Rule::Gaps, Problem::Gap, region, neighbours));
        }
    }
    Ok(findings)
}

/// A finding for each connected part of what two features share. A crowded area is one finding
/// and not one for each pair, so that ten thousand equal polygons do not give fifty million.
fn find_overlaps(
    labelled: &Labelled,
    patches: &Patches<'_>,
    runner: &Runner,
    findings: &mut Vec<Finding>,
) -> Result<(), Cancelled> {
    let (mut pairs, mut shared) = (Vec::new(), patches.crowds());
    for &face in &patches.tour {
        let cover = patches.cover(patches.left_of(face)).unwrap_or_default();
        for (index, &first) in cover.iter().enumerate() {
            pairs.extend(cover[index + 1..].iter().map(|&second| ([first, second], face)));
        }
    }
    pairs.sort_by_key(|&(pair, _)| pair);
    let faces_of = |run: &[(_, HalfEdgeId)]| run.iter().map(|&(_, face)| face).collect();
    shared.extend(pairs.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0.to_vec(), faces_of(run))));

    let mut tracer = Tracer::new(&labelled.arrangement);
    for (features, faces) in shared {
        runner.check()?;
        let mut parts = Vec::new();
        tracer.add_parts(&faces, |_| false, |part| parts.push(part));
        let regions = parts.into_iter().map(|part| Region::bounded_by(tracer.outline(part)));
        findings.extend(
            regions.map(|it| at_region(Rule::Overlaps, Problem::SharedArea, it, features.iter())),
        );
    }
    Ok(())
}

/// A sliver may hold no float, and is then reported at a corner.
fn at_region<'a>(
    rule: Rule,
    problem: Problem,
    region: Region,
    features: impl Iterator<Item = &'a u32>,
) -> Finding {
    // Finding the point builds an index in the region, which a copy keeps out of the finding.
    let copy = Region::bounded_by(region.outline().clone());
    let point = copy.interior_point().unwrap_or(region.outline().points()[0]);
    Finding::new(rule, problem, point, Vec::new())
        .with_features(features.map(|&feature| feature as usize))
        .with_region(region)
}
