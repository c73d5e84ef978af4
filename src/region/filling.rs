//! Making a region, with options.

use super::error::RegionError;
use super::label::Input;
use super::rules::Fill;
use super::set::Region;
use crate::planar::{Geometry, Shape, View};
use crate::search::{Controls, Layer, search_controls};
use std::fmt;

/// Makes a [`Region`] of a curve or of features, with a choice of threads, progress and cancelling.
/// For no options, there are [`Region::new`] and [`Region::from_features`].
///
/// ```
/// use toleft::region::Filling;
/// use toleft::{Fill, Polyline};
///
/// let bow_tie = Polyline::new([[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]])?;
/// let region = Filling::of(&bow_tie, Fill::NonZero).threads(1).run()?;
/// assert_eq!((region.parts().count(), region.area()), (2, 2.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a region is not made until this is run"]
pub struct Filling<'a> {
    boundary: Boundary<'a>,
    controls: Controls<'a>,
}

enum Boundary<'a> {
    Curve(View<'a>, Fill),
    Features(&'a [Geometry]),
}

impl<'a> Filling<'a> {
    /// As [`Region::new`]. Errors call the curve feature 0.
    pub fn of(curve: &'a impl Shape, fill: Fill) -> Self {
        Self { boundary: Boundary::Curve(curve.view(), fill), controls: Controls::default() }
    }

    /// As [`Region::from_features`].
    pub fn of_features(features: &'a [Geometry]) -> Self {
        Self { boundary: Boundary::Features(features), controls: Controls::default() }
    }

    search_controls!('a);

    /// The exact area.
    ///
    /// # Errors
    /// [`RegionError::NotFinite`], [`RegionError::Unbounded`] or [`RegionError::Cancelled`].
    pub fn run(mut self) -> Result<Region, RegionError> {
        let mut input = Input::default();
        let added = match self.boundary {
            Boundary::Curve(curve, fill) => input.add_rings(curve, fill).map_err(|it| (it, 0)),
            Boundary::Features(features) => input.add_united(features, 0, |_| 0, None),
        };
        added.map_err(|(fault, index)| fault.blame(Layer::First, index))?;
        let region = Region::of_faces(input, |covering| !covering.is_empty(), &mut self.controls)?;
        self.controls.report(1.0);
        Ok(region)
    }
}

impl fmt::Debug for Filling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filling").field("controls", &self.controls).finish_non_exhaustive()
    }
}

impl Region {
    /// The union of the [areas of features](crate::overlay#the-area-of-a-feature), such as a layer of
    /// a map or an [assembled drawing](crate::overlay::Drawing). Their lines and points have none.
    ///
    /// # Errors
    /// [`RegionError::NotFinite`] or [`RegionError::Unbounded`], which name the feature.
    pub fn from_features(features: &[Geometry]) -> Result<Self, RegionError> {
        Filling::of_features(features).run()
    }
}
