//! The rules `overlaps` and `gaps`, which judge the areas of all features together.

use super::finding::{Finding, Problem, Rule};
use crate::arrangement::HalfEdgeId;
use crate::planar::Geometry;
use crate::point::Point;
use crate::region::{Input, Labelled, Patches, Reading, Region, Tracer};
use crate::search::{Cancelled, Controls, Runner};

pub(super) const RULES: [Rule; 2] = [Rule::Overlaps, Rule::Gaps];

/// Where more features than this cover a place, it is one finding and not one for each pair. So a
/// polygon that is there ten thousand times does not give fifty million findings.
const MOST_PAIRED: usize = 16;

/// `features` are the finite ones, each after its index.
pub(super) fn check<'a>(
    features: impl Iterator<Item = (usize, &'a Geometry)>,
    rules: &[Rule],
    max_gap: Option<f64>,
    runner: &Runner,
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
    let mut controls = Controls::default();
    controls.runner = runner.clone();
    let labelled = Labelled::of(input, &mut controls)?;
    let patches = Patches::of(&labelled);
    if rules.contains(&Rule::Overlaps) {
        find_overlaps(&labelled, &patches, runner, &mut findings)?;
    }
    if rules.contains(&Rule::Gaps) {
        for (gap, region) in patches.gaps(max_gap) {
            runner.check()?;
            let neighbours = patches.border(gap).flat_map(|(_, other)| patches.cover(other));
            findings.push(at_region(Rule::Gaps, Problem::Gap, region, neighbours));
        }
    }
    Ok(findings)
}

/// A finding for each connected part of what two features share.
fn find_overlaps(
    labelled: &Labelled,
    patches: &Patches<'_>,
    runner: &Runner,
    findings: &mut Vec<Finding>,
) -> Result<(), Cancelled> {
    let (mut pairs, mut crowds) = (Vec::new(), Vec::new());
    for &face in &patches.tour {
        let cover = patches.cover(patches.left_of(face));
        if cover.len() > MOST_PAIRED {
            crowds.push((cover, face));
            continue;
        }
        for (index, &first) in cover.iter().enumerate() {
            pairs.extend(cover[index + 1..].iter().map(|&second| ([first, second], face)));
        }
    }
    let mut shared: Vec<(&[u32], HalfEdgeId)> = crowds;
    shared.extend(pairs.iter().map(|(pair, face)| (&pair[..], *face)));
    shared.sort_by_key(|&(features, _)| features);

    let mut tracer = Tracer::new(&labelled.arrangement);
    for faces in shared.chunk_by(|a, b| a.0 == b.0) {
        runner.check()?;
        let (entrances, mut parts): (Vec<_>, _) =
            (faces.iter().map(|each| each.1).collect(), Vec::new());
        tracer.add_parts(&entrances, |_| false, |part| parts.push(part));
        let regions = parts.into_iter().map(|part| Region::bounded_by(tracer.outline(part)));
        findings.extend(regions.map(|region| {
            at_region(Rule::Overlaps, Problem::SharedArea, region, faces[0].0.iter())
        }));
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
    // The copy takes the index of this one search away with it.
    let copy = Region::bounded_by(region.outline().clone());
    let point = copy.interior_point().unwrap_or(region.outline().points()[0]);
    Finding::new(rule, problem, point, Vec::new())
        .with_features(features.map(|&feature| feature as usize))
        .with_region(region)
}
