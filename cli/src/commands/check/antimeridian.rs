//! The hint that a finding may come from a side that was meant to cross the 180th meridian.

use crate::terminal::remark;
use crate::text::counted;
use crate::write::Labels;
use std::collections::BTreeSet;
use toleft::topology::Finding;
use toleft::{Curve, Leg, Shape};
use toleft_io::{Crs, Dataset, Family};

pub fn hint(findings: &[Finding], files: &[Dataset; 1]) {
    let [data] = files;
    if data.family() != Family::Gis || !data.crs().is_none_or(Crs::is_geographic) {
        return;
    }
    let faulty: BTreeSet<_> = findings.iter().flat_map(Finding::features).copied().collect();
    let wrapped: Vec<_> =
        faulty.into_iter().filter(|&index| data.curves().get(index).is_some_and(wraps)).collect();
    if let Some(&first) = wrapped.first() {
        remark(format_args!(
            "{}: note: in {} with findings, first in {}, a side spans more than 180 in x; if that is \
             longitude, the side is taken the long way round, so split it at the 180th meridian",
            data.name(),
            counted(wrapped.len(), "feature"),
            Labels::of(files).list(&[first.into()])
        ));
    }
}

/// Whether the curve fits the globe, and has a side that goes more than half-way round it. A side
/// from one edge of the map to the other is meant so, as in Antarctica.
fn wraps(curve: &Curve) -> bool {
    let fits = |corner: toleft::Point| corner.x.abs() <= 181.0 && corner.y.abs() <= 91.0;
    let is_long = |leg: Leg| {
        let span = leg.start().zip(leg.end()).map(|(a, b)| (a.point().x - b.point().x).abs());
        span.is_some_and(|span| 180.0 < span && span < 360.0)
    };
    curve.bounding_box().is_some_and(|bounds| fits(bounds.min()) && fits(bounds.max()))
        && curve.legs().any(is_long)
}
