//! Conversions for other crates, each behind the feature of its name.

#[cfg(feature = "geo-types")]
mod geo_types;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "serde")]
mod serde;
