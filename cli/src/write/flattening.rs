//! The distance to which areas are flattened, if the user gives none and the format lacks their arcs.

use toleft::{Curve, Leg};
use toleft_io::write::Arcs;

/// The share of the typical arc's size. It gives a circle some 200 to 500 chords.
const SHARE: f64 = 1e-4;

/// The least share of the largest arc's size, which keeps that arc below 100,000 chords.
const LEAST_SHARE: f64 = 1e-8;

/// The power of ten at or below 1/10,000 of the median size of the arcs that would be flattened.
/// `None` if there are none.
pub fn default_distance<'a>(
    arcs: Arcs,
    curves: impl IntoIterator<Item = &'a Curve>,
) -> Option<f64> {
    if matches!(arcs, Arcs::All | Arcs::CircularAndWholeEllipses) {
        return None;
    }
    let lacking = curves.into_iter().flat_map(Curve::legs).filter(|leg| arcs.flattens(leg));
    let mut sizes: Vec<_> = lacking.filter_map(|leg| size(&leg)).collect();
    sizes.sort_by(f64::total_cmp);
    let distance = (sizes.last()? * LEAST_SHARE).max(sizes[sizes.len() / 2] * SHARE);
    // Going through decimal text gives the very float that a user would get by typing the distance.
    let scientific = format!("{:e}", distance.clamp(f64::MIN_POSITIVE, f64::MAX));
    format!("1e{}", scientific.split_once('e')?.1).parse().ok()
}

/// The longer side of the box.
fn size(leg: &Leg) -> Option<f64> {
    let (min, max) = leg.bounding_box().map(|bounds| (bounds.min(), bounds.max()))?;
    Some((max.x - min.x).max(max.y - min.y))
}
