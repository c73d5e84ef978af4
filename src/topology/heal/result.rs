//! What healing gives.

use crate::planar::Curve;
use crate::point::Point;
use std::collections::BTreeSet;
use std::fmt;

/// The result of [`Heal`](super::Heal).
#[derive(Clone, Debug, Default)]
pub struct Healed {
    pub(super) curves: Vec<HealedCurve>,
    pub(super) changes: Vec<Change>,
    pub(super) unjoined: Vec<Change>,
}

impl Healed {
    /// The lines and contours, in the order of their [main sources](HealedCurve::main_source).
    pub fn curves(&self) -> &[HealedCurve] {
        &self.curves
    }

    /// Every change, sorted by kind, then by sources, then by point.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The gaps within the tolerance that are left open, since closing one would have moved a point
    /// too far. Each has the kind [`ChangeKind::Unjoined`].
    pub fn unjoined(&self) -> &[Change] {
        &self.unjoined
    }

    pub(super) fn sorted(mut self) -> Self {
        self.curves.sort_by_key(|curve| curve.main_source);
        for changes in [&mut self.changes, &mut self.unjoined] {
            changes.sort_by(|a, b| {
                (a.kind, &a.sources).cmp(&(b.kind, &b.sources)).then(a.point.order(b.point))
            });
        }
        self.unjoined.dedup();
        self
    }
}

/// A mended line or contour.
#[derive(Clone, Debug)]
pub struct HealedCurve {
    pub(super) curve: Curve,
    pub(super) main_source: usize,
    pub(super) sources: Vec<usize>,
    pub(super) is_closed: bool,
}

impl HealedCurve {
    /// One chain of legs, whose vertices are floats.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// The input curves that it is made of, with those that duplicated a part of it. They are
    /// ascending, and each comes once.
    pub fn sources(&self) -> &[usize] {
        &self.sources
    }

    /// The first input curve that it has a leg of. It has that curve's layer and direction.
    pub fn main_source(&self) -> usize {
        self.main_source
    }

    /// Whether it ends exactly where it starts.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }
}

/// What a [`Change`] did, and what its size measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// A vertex was moved onto another, over this distance.
    Joined,
    /// A vertex was put on a curve, or the curve was bent to it, over this distance.
    Attached,
    /// A leg of this length was drawn twice, and is kept once.
    Duplicate,
    /// A leg or a path of this length was smaller than the tolerance, and is gone.
    Removed,
    /// A gap of this width is left open.
    Unjoined,
}

impl ChangeKind {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Joined => "joined",
            Self::Attached => "attached",
            Self::Duplicate => "duplicate",
            Self::Removed => "removed",
            Self::Unjoined => "unjoined",
        }
    }
}

impl fmt::Display for ChangeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One thing that healing did, or could not do.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    kind: ChangeKind,
    point: Point,
    size: f64,
    sources: Vec<usize>,
}

impl Change {
    pub(super) fn new(
        kind: ChangeKind,
        point: Point,
        size: f64,
        sources: impl IntoIterator<Item = usize>,
    ) -> Self {
        Self { kind, point, size, sources: ascending(sources) }
    }

    /// What was done.
    pub fn kind(&self) -> ChangeKind {
        self.kind
    }

    /// The new vertex, or a point of what was dropped or left open.
    pub fn point(&self) -> Point {
        self.point
    }

    /// A distance or a length, as [`ChangeKind`] says.
    pub fn size(&self) -> f64 {
        self.size
    }

    /// The input curves concerned, ascending, each once.
    pub fn sources(&self) -> &[usize] {
        &self.sources
    }
}

pub(super) fn ascending(numbers: impl IntoIterator<Item = usize>) -> Vec<usize> {
    numbers.into_iter().collect::<BTreeSet<_>>().into_iter().collect()
}
