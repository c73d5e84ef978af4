//! What is asked of each triangle, and what that is likely to cost.

use super::frame::{Figure, Frame, THINNEST, distance, products};
use crate::delaunay::mesh::{FREE, HalfEdge, Mesh};
use crate::delaunay::{Delaunay, DelaunayError};
use crate::number::{Ring, Sign, Vec2, power_of_two, sign_of};
use crate::point::Point;
use crate::predicates::formulas::orient2d;

/// Refinement leaves triangles of about two thirds of the greatest area, on average.
const TRIANGLES_PER_AREA: f64 = 1.5;

/// A new vertex goes only this fraction of the way that it could, so that rounding leaves its triangle good.
const SHORT_OF_LIMIT: f64 = 0.95;

#[derive(Clone, Copy)]
pub(in crate::delaunay) struct Quality {
    /// The tangent of the least angle, rounded up.
    slope: Option<f64>,
    max_area: Option<f64>,
}

impl Quality {
    /// `None` if nothing is asked.
    pub fn new(degrees: Option<f64>, max_area: Option<f64>) -> Result<Option<Self>, DelaunayError> {
        if degrees.is_some_and(|angle| !(0.0..=Delaunay::GREATEST_MIN_ANGLE).contains(&angle)) {
            return Err(DelaunayError::AngleOutOfRange);
        }
        if max_area.is_some_and(|area| !(area > 0.0 && area.is_finite())) {
            return Err(DelaunayError::AreaOutOfRange);
        }
        // The conversion and the tangent lose a few ulps between them, and the factor adds 16.
        let tangent = |degrees: f64| libm::tan(degrees.to_radians()) * (1.0 + power_of_two(-48));
        let slope = degrees.map(tangent).filter(|&slope| slope > 0.0);
        Ok((slope.is_some() || max_area.is_some()).then_some(Self { slope, max_area }))
    }

    pub(super) fn is_met_by(self, corners: [Point; 3]) -> bool {
        !self.is_skinny(corners) && !self.is_large(corners)
    }

    pub(super) fn is_skinny(self, [a, b, c]: [Point; 3]) -> bool {
        let Some(slope) = self.slope else { return false };
        [[a, b, c], [b, c, a], [c, a, b]].into_iter().any(|[apex, right, left]| {
            let spare = sign_of!(|N| {
                let (right, left) = (Vec2::<N>::between(apex, right), Vec2::between(apex, left));
                right.cross(&left) - right.dot(&left) * N::from_f64(slope)
            });
            spare == Sign::Negative
        })
    }

    pub(super) fn is_large(self, corners: [Point; 3]) -> bool {
        self.max_area.is_some_and(|area| {
            sign_of!(|N| orient2d::<N>(corners) - N::from_f64(area).doubled()) == Sign::Positive
        })
    }

    /// How far from a triangle's shortest side, in its lengths, a new vertex may go. For a skinny
    /// triangle it is just near enough to make a good triangle with that side.
    pub(super) fn reach(self, corners: [Point; 3]) -> f64 {
        match self.slope {
            // The cotangent of half an angle is (1 + √(1 + t²))/t, where t is the angle's tangent.
            Some(slope) if self.is_skinny(corners) => {
                0.5 * SHORT_OF_LIMIT * (1.0 + (1.0 + slope * slope).sqrt()) / slope
            }
            _ => f64::INFINITY,
        }
    }

    /// About how many triangles this one will become, for its area or for lying in a narrow channel.
    pub(super) fn forecast(self, mesh: &Mesh, triangle: u32) -> f64 {
        let for_area = self.max_area.map_or(0.0, |max_area| {
            let figure = Figure::of(mesh, triangle);
            let ratio = figure.frame.unit / max_area.sqrt();
            if figure.is_too_thin() { 0.0 } else { figure.area() * ratio * ratio }
        });
        let for_angle = self.slope.map_or(0.0, |slope| {
            let banks = HalfEdge::sides_of(triangle).into_iter().filter(|&e| mesh.mark(e) != FREE);
            // A good triangle that stands on one bank has a base of at most 2/slope widths.
            banks.map(|bank| channel_length(mesh, bank) * slope / 2.0).sum()
        });
        (TRIANGLES_PER_AREA * for_area).max(for_angle)
    }
}

/// The length of the channel between `bank` and a constraint that faces it, in widths of that channel.
/// Only a constraint of a neighbouring triangle that ends at the apex over `bank` is seen.
fn channel_length(mesh: &Mesh, bank: HalfEdge) -> f64 {
    let [a, b, apex] = mesh.points_from(bank);
    let (ahead, behind) = (mesh.twin(bank.next()), mesh.twin(bank.previous()));
    let opposites = [(ahead, ahead.previous()), (behind, behind.next())].into_iter();
    let lengths = opposites
        .filter(|&(diagonal, opposite)| mesh.mark(diagonal) == FREE && mesh.mark(opposite) != FREE)
        .map(|(diagonal, _)| {
            let (_, [a, b, c, d]) = Frame::around([a, b, apex, mesh.point(mesh.apex(diagonal))]);
            let length = distance(a, b);
            let [c, d] = [c, d].map(|point| products(a, b, point));
            let beside = (c.0.max(d.0) / length).min(length) - (c.0.min(d.0) / length).max(0.0);
            let width = c.1.abs().max(d.1.abs()) / length;
            if width > 2.0 * THINNEST && beside > 0.0 { beside / width } else { 0.0 }
        });
    lengths.sum()
}
