//! The smallest box of floats around a curve.

use crate::planar::exact::subcurve::float_box;
use crate::planar::{Aabb, Chain, Run, View};

/// `None` if the curve is unbounded, empty, or reaches beyond the range of `f64`.
pub(super) fn tight_box(curve: View<'_>) -> Option<Aabb> {
    let mut bounds: Option<Aabb> = None;
    for chain in curve.chains() {
        // The runs of an image would be kept, at five times the room of its sources.
        if let Chain::Path(path) = chain
            && let Some(image) = path.as_image()
        {
            bounds =
                image.points().map(|point| float_box(&point)).chain(bounds).reduce(Aabb::union);
            continue;
        }
        for run in chain.runs() {
            let around = match run {
                Run::Floats(points) => points
                    .iter()
                    .map(|&point| Aabb { min: point, max: point })
                    .reduce(Aabb::union)?,
                Run::Segment([start, end]) => float_box(start).union(float_box(end)),
                Run::Subcurve(subcurve) => subcurve.bounds()?,
            };
            bounds = Some(bounds.map_or(around, |bounds| bounds.union(around)));
        }
    }
    bounds.filter(|bounds| bounds.min.is_finite() && bounds.max.is_finite())
}
