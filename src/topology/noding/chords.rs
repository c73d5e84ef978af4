//! The input of noding as chains of floats.

use super::NodingError;
use crate::error::Error;
use crate::planar::{ExactPoint, Run, Shape, Subcurve, Tolerance, Turn};
use crate::point::Point;
use crate::snap::Lines;
use std::collections::BTreeMap;

pub(super) const MOST_CHORDS: usize = 1 << 16;

/// The lines of each level that has a curve.
pub(super) fn lines_of(
    curves: &[impl Shape],
    levels: &[usize],
    flatten: Option<Tolerance>,
) -> Result<Vec<Lines>, NodingError> {
    let mut by_level = BTreeMap::<usize, Lines>::new();
    let mut reader = Reader { points: Vec::new(), flatten, curve: 0 };
    for (index, curve) in curves.iter().enumerate() {
        let lines = by_level.entry(levels.get(index).copied().unwrap_or(0)).or_default();
        reader.curve = index;
        for chain in curve.view().chains() {
            reader.points.clear();
            chain.runs().try_for_each(|run| reader.add(run))?;
            lines.add(index, &reader.points);
        }
    }
    Ok(by_level.into_values().collect())
}

struct Reader {
    /// The chain that is being read.
    points: Vec<Point>,
    flatten: Option<Tolerance>,
    curve: usize,
}

impl Reader {
    fn add(&mut self, run: Run<'_>) -> Result<(), NodingError> {
        match run {
            Run::Floats(points) => self.points.extend(points),
            Run::Segment(ends) => ends.into_iter().try_for_each(|end| self.add_exact(end))?,
            Run::Subcurve(leg) => self.add_chords(leg)?,
        }
        Ok(())
    }

    fn add_exact(&mut self, point: &ExactPoint) -> Result<(), NodingError> {
        self.points.push(point.point().checked().map_err(|_| NodingError::Unbounded(self.curve))?);
        Ok(())
    }

    fn add_chords(&mut self, leg: &Subcurve) -> Result<(), NodingError> {
        if leg.conic().is_none() {
            let ends = leg.ends().ok_or(NodingError::Unbounded(self.curve))?;
            return ends.into_iter().try_for_each(|end| self.add_exact(end));
        }
        let reach = self.flatten.ok_or(NodingError::Curved(self.curve))?.distance();
        let mut points = leg.chord_points(reach, MOST_CHORDS).map_err(|error| match error {
            Error::TooManyLegs => NodingError::TooManyChords(self.curve),
            _ => NodingError::Unbounded(self.curve),
        })?;
        if leg.turn() == Some(Turn::Clockwise) {
            points.reverse();
        }
        self.points.extend(points);
        Ok(())
    }
}
