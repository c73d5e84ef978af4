//! From an exact subcurve to curves of floats: its rounded form, its chords, and arcs that fit it.
//!
//! Each is worked out counter-clockwise, so that a subcurve and its reverse give the same points.

mod bezier;
mod biarc;
mod flatten;
mod round;

pub(crate) use bezier::{ControlTriangle, offset};
pub(crate) use flatten::MOST_LEGS;
pub(crate) use round::LONGEST_SWEEP;

use super::conic::{Conic, ConicDef};
use super::{ExactPoint, Subcurve, Support, Turn};
use crate::point::Point;

impl Subcurve {
    /// The leg between two different float points with this bulge, which is straight if it is zero.
    pub fn bulging(ends: [Point; 2], bulge: f64) -> Self {
        let [start, end] = ends.map(ExactPoint::float);
        if bulge == 0.0 {
            return Self::segment(start, end);
        }
        let conic = Conic::new(ConicDef::Bulge { ends, bulge });
        let turn = Turn::counter_clockwise_if(bulge > 0.0);
        Self::new(Support::Conic { conic, turn }, Some(start), Some(end))
    }

    /// The reverse of a rounded leg. One with a bulge is still given by its own ends and bulge.
    fn reversed_as_given(&self) -> Self {
        match self.conic().map(|conic| &conic.form) {
            Some(&ConicDef::Bulge { ends: [start, end], bulge }) => {
                Self::bulging([end, start], -bulge)
            }
            _ => self.reversed(),
        }
    }

    /// The legs that `replace` gives for the counter-clockwise arc, run in this arc's direction.
    fn replaced_counter_clockwise<E>(
        &self,
        replace: impl FnOnce(&Self) -> Result<Vec<Self>, E>,
    ) -> Result<Vec<Self>, E> {
        if self.turn() != Some(Turn::Clockwise) {
            return replace(self);
        }
        Ok(replace(&self.reversed())?.iter().rev().map(Self::reversed_as_given).collect())
    }
}
