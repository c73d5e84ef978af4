//! CSV and other delimited text, as a table of features or of points.

mod decimals;
pub mod features;
pub mod header;
pub mod points;
mod rows;
pub mod sites;
