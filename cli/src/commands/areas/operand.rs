//! The features that the library is given for a file, and the file's own features behind each.

use toleft::overlay::{Assembled, Drawing};
use toleft::region::RegionError;
use toleft::topology::{Geometry, Heal, Healed, Tolerance};
use toleft_io::{Dataset, Family};

/// What a command takes from a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Taken {
    Areas,
    /// Its areas, lines and points.
    Everything,
    /// The same, with each open chain of a drawing as one line.
    Paths,
    /// Its lines and rings, which need enclose nothing.
    Curves,
}

pub enum Operand {
    AsRead,
    /// The shells of a drawing with their holes, and what is in no contour.
    Assembled(Assembled),
    /// A line for each healed curve.
    Healed(Healed, Vec<Geometry>),
}

impl Operand {
    /// For a file whose features are not each to be filled alone.
    pub fn of(
        data: &Dataset,
        taken: Taken,
        tolerance: Option<Tolerance>,
        threads: usize,
    ) -> Result<Self, RegionError> {
        let is_map = data.family() == Family::Gis;
        Ok(match (taken, tolerance) {
            (Taken::Curves, None) => Self::AsRead,
            (Taken::Curves, Some(tolerance)) => {
                let heal = Heal::of(data.curves(), tolerance).threads(threads);
                let healed = if is_map { heal.keep_apart() } else { heal }.run()?;
                let lines = healed.curves().iter().map(|line| line.curve().clone().into());
                let lines = lines.collect();
                Self::Healed(healed, lines)
            }
            _ if is_map => Self::AsRead,
            _ => {
                let layers = data.layer_numbers();
                let drawing = Drawing::new(data.curves()).layers(&layers).threads(threads);
                let drawing = if taken == Taken::Paths { drawing.whole_chains() } else { drawing };
                Self::Assembled(tolerance.into_iter().fold(drawing, Drawing::tolerance).assemble()?)
            }
        })
    }

    pub fn features<'a>(&'a self, data: &'a Dataset) -> &'a [Geometry] {
        match self {
            Self::AsRead => data.geometries(),
            Self::Assembled(assembled) => assembled.features(),
            Self::Healed(_, lines) => lines,
        }
    }

    /// The features of the file that one of these is made of. The first stands for it.
    pub fn origins<'a>(&'a self, feature: &'a usize) -> &'a [usize] {
        match self {
            Self::AsRead => std::slice::from_ref(feature),
            Self::Assembled(assembled) => assembled.entities(*feature),
            Self::Healed(healed, _) => healed.curves()[*feature].sources(),
        }
    }
}
