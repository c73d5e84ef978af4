//! The features `geo-types`, `mint` and `serde`.

mod conversions;
mod regions;
mod stored;
