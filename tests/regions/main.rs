//! Regions, their rounding, and the jobs on layers of features.

mod algebra;
mod drawings;
mod figures;
mod jobs;
mod offsets;
mod rounding;
#[path = "../support/mod.rs"]
mod support;
