//! Finds what rounding leaves where the distance is just that at which something should vanish.
//!
//! An arc of that radius leaves a tiny leg, and a neck of twice that width leaves a sliver or a
//! whisker. Each puts a point of the boundary next to a leg that it does not belong to.

use super::floats::{Fit, FloatCurves};
use super::nearest::SpanTree;
use super::scale::{SPECK, Scale};
use crate::planar::{Outline, View, between, largest};
use crate::region::error::RegionError;

pub(super) fn has_specks(result: &Outline, scale: Scale) -> Result<bool, RegionError> {
    let curves = FloatCurves::of(View::Outline(result), Fit::DEFAULT)?.scaled(scale.inverse);
    if curves.chains.iter().flatten().any(|leg| largest(between(leg.start, leg.end)) <= SPECK)
        || curves.circles.iter().any(|circle| circle.radius.abs() <= SPECK)
    {
        return Ok(true);
    }
    let tree = SpanTree::new(&[&curves]);
    Ok(tree.spans.iter().enumerate().any(|(index, span)| {
        let [start, end] = span.ends;
        let is_elsewhere = |other: usize| !tree.spans[other].ends.contains(&start);
        (start != end && tree.has_within(start, SPECK, is_elsewhere))
            || tree.has_within(span.sample().0, SPECK, |other| other != index)
    }))
}
