//! The options that a file is read with.

use crate::data::Encoding;

/// What a reader is asked to read, and to keep beside the curves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    /// Empty for all layers.
    pub layers: Vec<String>,
    pub label_field: Option<String>,
    pub spline_tolerance: Option<f64>,
    /// The tolerance of the search or the check that the curves are read for.
    pub tolerance: Option<f64>,
    pub encoding: Option<Encoding>,
    pub is_visible_only: bool,
    pub keeps_geometries: bool,
    pub keeps_attributes: bool,
    pub keeps_sites: bool,
    pub allows_not_finite: bool,
}

/// The names of layers and fields match in any letter case.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}
