//! A forecast of what part of a drawing expands to, and the limits that it is held to.

use super::flattener::check_segments;
use anyhow::{Result, ensure};

/// The most entities and vertices that blocks or `use` may add to a drawing. An exactly placed arc
/// takes over 2 KB. A fuzzer would spend all its time on large arrays.
#[allow(unexpected_cfgs, reason = "cargo fuzz sets it")]
const MOST_COPIES: usize = if cfg!(fuzzing) { 1000 } else { 5_000_000 };

/// A copy is read again, so this many bytes of its other data count as a vertex.
pub const BYTES_PER_VERTEX: usize = 256;

#[derive(Clone, Copy, Default)]
pub struct Size {
    /// Entities, and the vertices that they are written with.
    pub count: usize,
    /// The segments of splines, which depend on how large they are drawn.
    pub segments: f64,
}

impl Size {
    pub fn of(count: usize) -> Self {
        Self { count, segments: 0.0 }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            count: self.count.saturating_add(other.count),
            segments: self.segments + other.segments,
        }
    }

    pub fn times(self, copies: usize) -> Self {
        Self { count: self.count.saturating_mul(copies), ..self.refined(copies as f64) }
    }

    /// Drawn `stretch` times as large, to the same tolerance.
    pub fn enlarged(self, stretch: f64) -> Self {
        self.refined(stretch.sqrt())
    }

    /// With `factor` times the segments. None stay none, even by an infinite factor.
    fn refined(self, factor: f64) -> Self {
        Self { segments: (self.segments * factor).max(0.0), ..self }
    }

    /// Whether copies of this size are too many, however small they are drawn.
    pub fn is_hopeless(self) -> bool {
        self.count > MOST_COPIES
    }
}

/// The sizes of a whole drawing so far.
#[derive(Default)]
pub struct Totals {
    copies: Size,
    segments: f64,
}

impl Totals {
    pub fn add_original(&mut self, size: Size) -> Result<()> {
        self.segments += size.segments;
        check_segments(self.segments as usize)
    }

    /// `cause` is what makes the copies, and `things` what they are of.
    pub fn add_copies(&mut self, size: Size, cause: &str, things: &str) -> Result<()> {
        self.copies = self.copies.plus(size);
        let remedy = if self.copies.is_hopeless() {
            ""
        } else {
            "; a spline counts as its segments: give a larger --spline-tolerance"
        };
        ensure!(
            self.copies.count.saturating_add(self.copies.segments as usize) <= MOST_COPIES,
            "{cause} may expand to at most {MOST_COPIES} {things} and vertices{remedy}"
        );
        self.add_original(size)
    }
}
