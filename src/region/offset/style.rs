//! How an offset goes around corners and ends.

use crate::error::{Error, require, require_finite};
use crate::planar::Tolerance;

/// What fills the gap between the offsets of two legs at a convex corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Join {
    /// An arc about the corner.
    #[default]
    Round,
    /// The two tangents, as far as they meet or the [limit](OffsetStyle::miter_limit) lets them go.
    Miter,
    /// One segment.
    Bevel,
}

/// What closes the offset of an open line at each end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cap {
    /// A half circle. A point becomes a disc.
    #[default]
    Round,
    /// A segment through the end. A point gives nothing.
    Flat,
    /// Half a square. A point becomes a square along the axes.
    Square,
}

/// A side of a line, as seen by one who follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The inside of a ring that runs counter-clockwise.
    Left,
    /// Its outside.
    Right,
}

impl Side {
    pub(super) fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// The joins and caps of an [`Offset`](super::Offset), and how closely it follows an ellipse. By
/// default all are round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct OffsetStyle {
    pub(super) join: Join,
    pub(super) miter_limit: f64,
    pub(super) cap: Cap,
    pub(super) fit: Option<Tolerance>,
}

impl Default for OffsetStyle {
    fn default() -> Self {
        Self { join: Join::Round, miter_limit: 5.0, cap: Cap::Round, fit: None }
    }
}

impl OffsetStyle {
    /// The join at every convex corner.
    pub fn join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Cuts a [miter](Join::Miter) off at `limit` times the distance from its corner, but never
    /// nearer than a bevel would be. The default is 5.
    ///
    /// # Errors
    /// [`Error::NotFinite`] or [`Error::NotPositive`].
    pub fn miter_limit(self, limit: f64) -> Result<Self, Error> {
        require_finite(&[limit])?;
        require(limit > 0.0, Error::NotPositive).map(|()| Self { miter_limit: limit, ..self })
    }

    /// The cap at both ends of every open line.
    pub fn cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// The offset of an ellipse is no conic. It is given as circular arcs that keep within
    /// `tolerance` of it. The default is at most 2^-20 times its major radius.
    pub fn fit(self, tolerance: Tolerance) -> Self {
        Self { fit: Some(tolerance), ..self }
    }

    /// Whether the offset holds the round one, and has no miter so long that the rounding of its tip
    /// could mislead a probe.
    pub(super) fn can_be_pruned(&self) -> bool {
        let has_sound_miters = self.join == Join::Miter && (1.0..=8.0).contains(&self.miter_limit);
        (self.join == Join::Round || has_sound_miters) && self.cap != Cap::Flat
    }

    /// Whether the offset depends on nothing but each point's distance from the input.
    pub(crate) fn is_round(&self) -> bool {
        self.join == Join::Round && self.cap == Cap::Round
    }
}
