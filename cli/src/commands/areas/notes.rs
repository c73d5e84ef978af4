//! The wording of the notes on what was not taken as it stood, or gave no row.

use super::operand::Operand;
use crate::text::{Number, counted};
use crate::write::{Feature, Labels};
use std::collections::BTreeMap;
use toleft::Point;
use toleft::overlay::Row;
use toleft::region::Mending;
use toleft::topology::{Geometry, Grid};
use toleft_io::Dataset;

/// A note names this many features or chains, and counts the rest.
const MOST_NAMED: usize = 5;

/// Such as `3 4` or `0 1 2 3 4 and 7 more`.
fn named(features: &[usize], data: &Dataset) -> String {
    let first: Vec<_> = features.iter().take(MOST_NAMED).copied().map(Feature::from).collect();
    let list = Labels::of(std::slice::from_ref(data)).list(&first);
    match features.len() - first.len() {
        0 => list,
        more => format!("{list} and {more} more"),
    }
}

/// Counts and names some features, if there are any.
fn counting(what: &str, features: impl Iterator<Item = usize>, data: &Dataset) -> Option<String> {
    let features: Vec<_> = features.collect();
    let noun = if features.len() == 1 { "feature" } else { "features" };
    (!features.is_empty())
        .then(|| format!("{what}: {} ({noun} {})", features.len(), named(&features, data)))
}

pub fn invalid(features: impl Iterator<Item = usize>, data: &Dataset) -> Option<String> {
    counting(
        "invalid polygons, read as all that their shells enclose less their holes",
        features,
        data,
    )
}

pub fn without_rows(features: impl Iterator<Item = usize>, data: &Dataset) -> Option<String> {
    counting("features that give no row", features, data)
}

/// The chains that stayed open, and what healing did.
pub fn of_operand(operand: &Operand, data: &Dataset) -> Vec<String> {
    match operand {
        Operand::AsRead => Vec::new(),
        Operand::Assembled(assembled) => {
            let chains = assembled.open_chains();
            let place = |point: Point| format!("{} {}", Number(point.x), Number(point.y));
            let first = chains.iter().take(MOST_NAMED).map(|chain| {
                let ([start, end], entities) = (chain.ends().map(place), chain.entities());
                format!("the chain of {} is open, from {start} to {end}", named(entities, data))
            });
            let total = (!chains.is_empty()).then(|| {
                format!(
                    "open chains, which bound no area: {}; --tolerance joins ends that all but \
                     meet, and polygonize takes curves that branch or cross",
                    chains.len()
                )
            });
            first.chain(total).collect()
        }
        Operand::Healed(healed, _) if healed.changes().len() + healed.unjoined().len() == 0 => {
            Vec::new()
        }
        Operand::Healed(healed, _) => vec![format!(
            "healing made {}, and left {} open",
            counted(healed.changes().len(), "change"),
            counted(healed.unjoined().len(), "gap")
        )],
    }
}

/// For each distance of an offset, how many fewer holes its rows have than their features. A cutter
/// would leave those holes out.
pub fn closed_holes(features: &[Geometry], rows: &[Row]) -> Vec<String> {
    let holes = |geometry: &Geometry| match geometry {
        Geometry::Polygons(polygons) => {
            Some(polygons.iter().flat_map(|rings| rings.iter().skip(1)).count())
        }
        _ => None,
    };
    // The bits of positive floats are in the order of their values.
    let mut closed = BTreeMap::<u64, usize>::new();
    for row in rows {
        let grown = row.distance().filter(|&distance| distance > 0.0);
        if let Some((distance, left)) = grown.zip(holes(row.geometry())) {
            let before: usize = row.sources().iter().filter_map(|&own| holes(&features[own])).sum();
            *closed.entry(distance.to_bits()).or_default() += before.saturating_sub(left);
        }
    }
    let note = |(bits, count)| {
        format!("holes that close at the distance {}: {count}", Number(f64::from_bits(bits)))
    };
    closed.into_iter().filter(|&(_, count)| count > 0).map(note).collect()
}

/// The note that mending fell back on a grid, unless one was `asked` for.
pub fn of_mending(mending: Mending, asked: Option<Grid>) -> Option<String> {
    let grid = mending.fallback().filter(|_| asked.is_none())?;
    Some(format!("note: mending place by place did not settle, so this is --grid {grid}"))
}
