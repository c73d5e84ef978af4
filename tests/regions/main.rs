//! Regions, their rounding, and the jobs on layers of features.

mod algebra;
mod coverage;
mod drawings;
mod figures;
mod jobs;
mod matrix_oracle;
mod offsets;
mod relations;
mod rounding;
#[path = "../support/mod.rs"]
mod support;
mod work;
