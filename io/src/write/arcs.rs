//! Which arcs a format has, and what stands in for the others.

use super::extent::Extent;
use crate::data::Format;
use toleft::Leg;

/// Unless a distance is given, chords keep within this share of an arc's size.
const CHORD_SHARE: f64 = 1e-4;

/// Circular arcs keep within this share of the size of the elliptical arc that they stand for.
const FIT_SHARE: f64 = 1e-5;

/// No tolerance is below this share of the largest coordinate, where rounding would swamp it.
const ROUNDING_SHARE: f64 = 1e-12;

/// The kinds of arc that a format has.
///
/// A [`Writer`](super::Writer) replaces the others by itself, with a note. It takes each arc alone,
/// so the chords of a polygon may cross where its arcs did not. A caller that needs valid polygons
/// asks [`flattens`](Self::flattens) first, and flattens the whole region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arcs {
    /// None. Every arc becomes chords.
    None,
    /// Circles and circular arcs. Ellipses and their arcs become chords.
    Circular,
    /// Those, and whole ellipses. An elliptical arc is fitted with circular ones.
    CircularAndWholeEllipses,
    /// Circular and elliptical arcs.
    All,
}

impl Arcs {
    /// The arcs that are written in `format`.
    pub fn of(format: Format) -> Self {
        match format {
            Format::Scene | Format::Svg => Self::All,
            Format::Dxf => Self::CircularAndWholeEllipses,
            Format::Wkt | Format::Wkb | Format::Csv | Format::GeoPackage | Format::FlatGeobuf => {
                Self::Circular
            }
            _ => Self::None,
        }
    }

    /// Whether the leg would be written as chords.
    pub fn flattens(self, leg: &Leg) -> bool {
        match self {
            Self::None => leg.is_curved(),
            Self::Circular => is_elliptical(leg),
            Self::CircularAndWholeEllipses | Self::All => false,
        }
    }

    /// Whether the leg would be fitted with circular arcs.
    pub(super) fn fits(self, leg: &Leg) -> bool {
        self == Self::CircularAndWholeEllipses && is_elliptical(leg) && leg.start().is_some()
    }
}

fn is_elliptical(leg: &Leg) -> bool {
    leg.ellipse().is_some_and(|ellipse| !ellipse.is_circle())
}

pub(super) fn chord_tolerance(leg: &Leg) -> f64 {
    share_of_size(leg, CHORD_SHARE)
}

pub(super) fn fit_tolerance(leg: &Leg) -> f64 {
    share_of_size(leg, FIT_SHARE)
}

/// The size of a leg is the longer side of its box, which is the same for its reverse.
fn share_of_size(leg: &Leg, share: f64) -> f64 {
    let Some(Extent { min, max }) = Extent::of_leg(leg) else { return f64::MAX };
    let size = (max.x * share - min.x * share).max(max.y * share - min.y * share);
    let largest = [min.x, min.y, max.x, max.y].into_iter().map(f64::abs).fold(0.0, f64::max);
    size.max(largest * ROUNDING_SHARE).max(f64::MIN_POSITIVE)
}
