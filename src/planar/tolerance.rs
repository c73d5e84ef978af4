//! The one distance that a user may choose to overlook.

use crate::error::{Error, require, require_finite};

/// A distance above zero, up to which two points count as near.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Tolerance(f64);

impl Tolerance {
    /// The tolerance of this distance.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::NoDistance`].
    pub fn new(distance: f64) -> Result<Self, Error> {
        require_finite(&[distance])?;
        require(distance > 0.0, Error::NoDistance).map(|()| Self(distance))
    }

    /// The distance.
    pub fn distance(self) -> f64 {
        self.0
    }
}
