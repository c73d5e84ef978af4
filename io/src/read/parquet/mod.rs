//! Apache Parquet, as far as it takes to read whole columns.
//!
//! The `parquet` crate is not used, because it panics on some damaged files and allocates whatever
//! a count asks for. The codecs are all from crates.

mod codecs;
mod encodings;
mod footer;
mod pages;
mod thrift;
mod types;

pub use encodings::Budget;
pub use footer::{Column, Footer};
pub use pages::{Entries, Entry};
pub use types::{Logical, Physical, attribute, double, field_type};
