//! The image of any curve under an affine map.

use crate::planar::{Affine, Chain, Curve, MappedPolyline, Path, Shape};

impl Curve {
    /// The exact image under `map`. Its points need not be floats.
    pub fn transformed(&self, map: &Affine) -> Self {
        Self::group(self.view().chains().map(|chain| match chain {
            Chain::Floats(points) => Path::of_image(MappedPolyline::new(points, &map.0)).into(),
            Chain::Path(path) => path.transformed(map).into(),
            Chain::Subcurves(_) | Chain::Contour(_) => {
                Self::of_legs(chain.legs().map(|leg| leg.transformed(map)))
            }
        }))
    }
}
