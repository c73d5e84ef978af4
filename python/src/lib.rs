//! `toleft._native`: what the Python package in `../toleft` calls.
//!
//! Nothing here is public. The package checks and converts arguments first, so arrays arrive as
//! aligned `f64` or `i64` of the right shape. `../toleft/_native.pyi` gives the signatures.

mod areas;
mod arrays;
mod errors;
mod exact;
mod flat;
mod jobs;
mod layer;
mod leg;
mod mesh;
mod options;
mod predicates;
mod stored;
mod value;
mod work;

use pyo3::prelude::*;
use std::ffi::OsString;

/// Runs the `toleft` program, and gives its exit status.
#[pyfunction]
fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| toleft_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        areas::{
            Geometries, Job, OffsetStyle, Operand, Region, combine_pairs, heal, holds_for_pairs,
            relate_pairs,
        },
        exact::{ExactPoint, Stretch},
        jobs::checks::{check, check_mesh},
        jobs::noding::{level_names, node},
        jobs::proximity::contacts,
        jobs::search::{Found, search},
        jobs::triangulation::{Triangles, triangulate},
        layer::Layer,
        leg::Leg,
        mesh::Mesh,
        predicates::{Predicate, signs},
        run_program,
        stored::{restore, store},
        value::Value,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
