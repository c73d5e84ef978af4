//! `--tolerance`, the hint that a file needs one, and the refusal of one in the wrong unit.

use crate::terminal::remark;
use crate::text::{Number, counted};
use anyhow::{Result, ensure};
use std::str::FromStr;
use toleft::topology::{NearMisses, Tolerance, near_misses, near_misses_between};
use toleft_io::internal::number;
use toleft_io::{Crs, Dataset, Family};

/// Along a meridian.
const METRES_PER_DEGREE: f64 = 111_000.0;

/// In a larger map, looking for near misses would add seconds to every run.
const MOST_FEATURES_FOR_A_HINT: usize = 100_000;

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

/// A distance that must be above zero.
pub fn positive(text: &str) -> Result<Tolerance> {
    Ok(Tolerance::new(crate::read::above_zero(text)?)?)
}

/// Refuses a tolerance that is wider than files in degrees. It was meant in metres, and would bring
/// every curve into contact with every other.
pub fn admit(tolerance: Tolerance, files: &[Dataset]) -> Result<()> {
    let Some(file) = files.iter().find(|file| file.crs().is_some_and(Crs::is_geographic)) else {
        return Ok(());
    };
    let corners =
        files.iter().flat_map(Dataset::boxes).flat_map(|bounds| [bounds.min(), bounds.max()]);
    let (mut low, mut high) = ([f64::MAX; 2], [f64::MIN; 2]);
    for corner in corners {
        low = [low[0].min(corner.x), low[1].min(corner.y)];
        high = [high[0].max(corner.x), high[1].max(corner.y)];
    }
    let width = (high[0] - low[0]).max(high[1] - low[1]);
    let is_on_globe = low[1] >= -91.0 && high[1] <= 91.0;
    let distance = tolerance.distance();
    ensure!(
        !(is_on_globe && 0.0 < width && width < distance),
        "{}: the coordinates are in degrees, and --tolerance {} is wider than the whole layer, which \
         spans {width:.1e}; as metres it would be about {:.1e} degrees",
        file.name(),
        Number(distance),
        distance / METRES_PER_DEGREE
    );
    Ok(())
}

/// Says so if the drawings and maps among `files` have ends that all but meet something.
pub fn suggest(files: &[Dataset]) {
    let looked_at = files.iter().filter(|file| match file.family() {
        Family::Gis => file.curves().len() <= MOST_FEATURES_FOR_A_HINT,
        family => family == Family::Drawing,
    });
    let found = match looked_at.clone().collect::<Vec<_>>()[..] {
        [only] => near_misses(only.curves()),
        [first, second] => near_misses_between(first.curves(), second.curves()),
        _ => None,
    };
    if let Some(NearMisses { count, widest, tolerance, .. }) = found {
        let names: Vec<_> = looked_at.map(|file| file.name()).collect();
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
