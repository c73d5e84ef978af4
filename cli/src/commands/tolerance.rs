//! `--tolerance`, and the hint that a drawing needs it.

use crate::terminal::remark;
use crate::text::{Number, counted};
use anyhow::{Result, ensure};
use std::str::FromStr;
use toleft::topology::{NearMisses, Tolerance, near_misses};
use toleft_io::internal::number;
use toleft_io::{Dataset, Family};

/// `None` for zero, which asks for the exact meaning.
#[derive(Clone, Copy)]
pub struct Distance(pub Option<Tolerance>);

impl FromStr for Distance {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let distance = not_negative(text)?;
        Ok(Self((distance > 0.0).then(|| Tolerance::new(distance)).transpose()?))
    }
}

pub fn not_negative(text: &str) -> Result<f64> {
    let distance = number(text)?;
    ensure!(distance >= 0.0, "it must not be negative");
    Ok(distance)
}

/// Says so if the drawings among `files` have ends that all but meet something.
pub fn suggest(files: &[Dataset]) {
    let drawings = files.iter().filter(|file| file.family() == Family::Drawing);
    let curves: Vec<_> = drawings.clone().flat_map(|file| file.curves()).collect();
    if let Some(NearMisses { count, widest, tolerance, .. }) = near_misses(&curves) {
        let names: Vec<_> = drawings.map(|file| file.name()).collect();
        remark(format_args!(
            "{}: note: this is the exact answer, and {} all but meet{} a curve, missing it by at \
             most {widest:.1e}; to take such misses as joints, give --tolerance {}",
            names.join(" and "),
            counted(count, "end"),
            if count == 1 { "s" } else { "" },
            Number(tolerance.distance())
        ));
    }
}
