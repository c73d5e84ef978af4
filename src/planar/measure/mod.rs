//! Measures of a subcurve in floats: angles, length, area, parameters and closest points.

mod closest;
mod float_arc;
mod length;
mod parameter;
mod principal_axes;
mod unit_ends;
mod vector;

pub(crate) use closest::Closest;
pub(crate) use float_arc::{FloatArc, HalfSweep};
pub(crate) use principal_axes::PrincipalAxes;
pub(crate) use unit_ends::unit_ends;
pub(crate) use vector::{
    apart, between, cross, dot, largest, norm, rounded_direction, rounded_over, unit,
};
