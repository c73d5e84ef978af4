//! Limits a search for contacts to the curves that can have one in a window.

use super::Contact;
use super::neighbours::distance_error;
use crate::convex::Convex;
use crate::planar::{Aabb, Segment, Shape, Tolerance, View};
use crate::search::{Cancelled, Runner, Survey};

/// Lets curves of two types stand in one slice, and lets one be left out without renumbering the rest.
#[derive(Clone, Copy)]
pub(super) struct AnyShape<'a>(pub View<'a>);

impl AnyShape<'_> {
    pub const NOTHING: Self = Self(View::Group(&[]));
}

impl Shape for AnyShape<'_> {
    fn view(&self) -> View<'_> {
        self.0
    }
}

/// The survey of `curves`, of which those from `second_layer` on are a layer of their own.
pub(super) fn survey(
    curves: &[impl Shape],
    second_layer: Option<usize>,
    runner: &Runner,
) -> Result<Survey, Cancelled> {
    match second_layer {
        Some(start) => runner.survey_between(&curves[..start], &curves[start..]),
        None => runner.survey(curves),
    }
}

/// A survey that gives the same contacts in `window` as that of all the curves.
pub(super) fn survey_near(
    window: Aabb,
    curves: &[AnyShape<'_>],
    second_layer: Option<usize>,
    tolerance: Tolerance,
    runner: &Runner,
) -> Result<Survey, Cancelled> {
    let survey_in = |area: Aabb| {
        let pick =
            |&curve| if may_reach(curve, area, tolerance) { curve } else { AnyShape::NOTHING };
        survey(&Vec::from_iter(curves.iter().map(pick)), second_layer, runner)
    };
    let near = survey_in(window)?;
    // The point of an overlap may be where a third curve meets it, anywhere along it.
    let overlapping = near.overlaps().flat_map(|overlap| overlap.curves());
    let boxes = overlapping.map(|curve| curves[curve].bounding_box().unwrap_or(Aabb::EVERYTHING));
    match boxes.reduce(Aabb::union) {
        Some(area) => survey_in(area.union(window)),
        None => Ok(near),
    }
}

/// Whether the convex hull of a curve may come within the tolerance of `area`. A contact's chord is
/// that near the hull of each of its curves.
fn may_reach(curve: AnyShape<'_>, area: Aabb, tolerance: Tolerance) -> bool {
    let Some(bounds) = curve.bounding_box() else { return true };
    let margin = 2.0 * tolerance.distance() + distance_error([bounds.min, bounds.max]);
    let area = area.widened(margin);
    bounds.meets(&area)
        && !matches!(curve.0, View::Segment(it) if it.float_segment().support_line().surely_misses(&area))
}

/// An overlap is known by its ends alone, so its chord is what is judged.
pub(super) fn reaches(contact: &Contact, window: &Aabb) -> bool {
    let chord = contact.far_point().and_then(|far| Segment::new(contact.point(), far).ok());
    chord.map_or(window.contains(contact.point()), |chord| chord.meets(window))
}
