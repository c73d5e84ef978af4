//! Mends only the rows around the places where [clearance](super::clearance) is in doubt.
//!
//! A *suspect* is a row whose box meets such a place, and a *witness* is any other row whose box
//! meets a suspect's. Every fault lies in the box of a suspect, so the suspects and the witnesses are
//! mended together. If no witness changes, the repair has stayed where all rows took part in it.

use super::Measured;
use crate::index::BoxTree;
use crate::planar::Aabb;

/// Boxes are widened by this many times the drift of rounding, to hold the sides that mending bends.
const REACH: f64 = 64.0;

pub(super) struct Neighbourhood {
    /// The suspects and the witnesses, ascending.
    pub rows: Vec<usize>,
    is_suspect: Vec<bool>,
    reach: f64,
}

impl Neighbourhood {
    /// `None` if it is most of the rows, which may then as well all be mended.
    pub fn of(doubts: &[Aabb], rows: &[Measured], drift: f64) -> Option<Self> {
        let reach = REACH * drift;
        let boxes: Vec<_> = rows.iter().map(|row| bounds(row, reach)).collect();
        let meeting = |windows: Vec<Aabb>| -> Vec<bool> {
            let tree = BoxTree::<_>::new(windows.into_iter().map(|window| (window, ())));
            boxes.iter().map(|bounds| bounds.is_some_and(|it| tree.any_meeting(it))).collect()
        };
        let is_suspect = meeting(doubts.to_vec());
        let suspects = boxes.iter().zip(&is_suspect).filter(|&(_, &is_suspect)| is_suspect);
        let is_near = meeting(suspects.filter_map(|(&bounds, _)| bounds).collect());
        let near: Vec<_> = (0..rows.len()).filter(|&row| is_near[row]).collect();
        (2 * near.len() <= rows.len()).then_some(Self { rows: near, is_suspect, reach })
    }

    /// Whether mending, which made `mended` of [`Self::rows`] and moved sides by `drift`, kept to the
    /// boxes of the suspects.
    pub fn contains(&self, all: &[Measured], mended: &[Measured], drift: f64) -> bool {
        let is_kept =
            |(&row, after): (&usize, _)| self.is_suspect[row] || sides(&all[row]) == sides(after);
        drift <= self.reach && self.rows.iter().zip(mended).all(is_kept)
    }
}

fn bounds(row: &Measured, reach: f64) -> Option<Aabb> {
    Some(row.geometry.as_ref()?.extent().ok()??.bounds.widened(reach))
}

/// The sides of a row, in an order that does not depend on where its rings start.
pub(super) fn sides(row: &Measured) -> Vec<[[u64; 2]; 2]> {
    let mut sides = Vec::new();
    if let Some(geometry) = &row.geometry {
        geometry.visit_raw_points(&mut |points| {
            sides.extend(points.windows(2).map(|side| [side[0].bits(), side[1].bits()]))
        });
    }
    sides.sort_unstable();
    sides
}
