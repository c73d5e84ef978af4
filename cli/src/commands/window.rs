//! `--window`, and the rows that reach into one.

use anyhow::Result;
use toleft::topology::Finding;
use toleft::{Aabb, Convex, Location, Region, Search, Segment, Shape};

pub fn parse(text: &str) -> Result<Aabb> {
    let [xmin, ymin, xmax, ymax] = crate::read::numbers(text)?;
    Ok(Aabb::new([xmin, ymin], [xmax, ymax])?)
}

/// A finding with no finite place may be anywhere, so it is in every window.
pub fn has_finding(window: &Aabb, finding: &Finding) -> bool {
    let steps = finding.stretch().flat_map(|points| points.windows(2));
    let mut steps = steps.filter_map(|step| Segment::new(step[0], step[1]).ok());
    let point = finding.point();
    !point.is_finite()
        || window.contains(point)
        || steps.any(|step| step.meets(window))
        || finding.region().is_some_and(|region| is_entered(window, region))
}

/// Whether a region holds a corner of the window, or has a boundary that meets the window's.
fn is_entered(window: &Aabb, region: &Region) -> bool {
    let (regions, frame) = (std::slice::from_ref(region), [window.outline()]);
    region.bounding_box().is_some_and(|bounds| bounds.meets(window))
        && (region.locate(window.min()) != Location::Outside
            || Search::between(regions, &frame).run().is_ok_and(|found| found.points().len() > 0))
}
