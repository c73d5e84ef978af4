//! The image of any curve under an affine map.

use crate::planar::{Affine, Chain, Curve, ExactPoint, Path, Shape};
use crate::point::Point;

impl Curve {
    /// The exact image under `map`. Its points need not be floats.
    pub fn transformed(&self, map: &Affine) -> Self {
        let image = |&point: &Point| ExactPoint::float(point).transformed(&map.0);
        Self::group(self.view().chains().map(|chain| match chain {
            Chain::Floats(points) => {
                Path::through(image(&points[0]), points[1..].iter().map(image)).into()
            }
            Chain::Path(path) => path.transformed(map).into(),
            Chain::Subcurves(_) | Chain::Contour(_) => {
                Self::of_legs(chain.legs().map(|leg| leg.transformed(map)))
            }
        }))
    }
}
