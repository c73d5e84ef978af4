//! The one or two files of curves that a command works on.

use crate::write::Labels;
use anyhow::{Result, anyhow, ensure};
use toleft::Search;
use toleft_io::{Dataset, Family};

/// The [`fault`] of a feature that `--flatten` is too fine for.
pub const TOO_MANY_CHORDS: &str = "needs too many segments: give --flatten a larger distance";

/// An error such as `plan.dxf: feature 3 is unbounded`.
pub fn fault(data: &Dataset, feature: usize, cause: &str) -> anyhow::Error {
    let label = Labels::of(std::slice::from_ref(data)).list(&[feature.into()]);
    anyhow!("{}: feature {label} {cause}", data.name())
}

/// Refuses a mesh, and tells of whatever was not read as written.
pub fn admit(layers: &[Dataset], command: &str) -> Result<()> {
    for layer in layers {
        ensure!(
            layer.family() != Family::Mesh,
            "{}: this is a mesh, and {command} takes curves in the plane",
            layer.name()
        );
        crate::read::print_notes(layer);
    }
    Ok(())
}

pub fn search(layers: &[Dataset]) -> Search<'_> {
    match layers {
        [first, second] => Search::between(first.curves(), second.curves()),
        _ => Search::within(layers[0].curves()),
    }
}

pub fn curve_count(layers: &[Dataset]) -> usize {
    layers.iter().map(|layer| layer.curves().len()).sum()
}
