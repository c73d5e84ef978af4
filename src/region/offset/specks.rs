//! Finds what rounding leaves where the distance is just that at which something should vanish.
//!
//! An arc of that radius leaves a tiny leg, and a neck of twice that width leaves a sliver or a
//! whisker. Each puts a point of the boundary next to a leg that it does not belong to.

use super::floats::{Fit, FloatCurves};
use super::nearest::SpanTree;
use super::scale::{SPECK, Scale};
use super::span::Span;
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
    let probes = |span: &Span| [span.ends[0], span.sample().0];
    // A leg's start is rightly on the legs that end there, and its middle on itself alone.
    let is_elsewhere = |index: usize, other: usize, point| match tree.spans[index].ends {
        [start, end] if point == start => start != end && !tree.spans[other].ends.contains(&start),
        _ => other != index,
    };
    Ok(tree.has_within(SPECK, probes, is_elsewhere))
}
