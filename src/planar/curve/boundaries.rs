//! The boundaries of the filled shapes, as curves.

use crate::number::Vec3;
use crate::planar::shape::polygon::ring;
use crate::planar::{Aabb, ConvexPolygon, Curve, ExactPoint, Path, Polygon, Rectangle, Triangle};

impl Aabb {
    /// The boundary, as a curve.
    pub fn outline(&self) -> Curve {
        ring(&self.corners()).into()
    }
}

impl Triangle {
    /// The boundary, as a curve.
    pub fn outline(&self) -> Curve {
        ring(&self.corners()).into()
    }
}

impl ConvexPolygon {
    /// The boundary, as a curve.
    pub fn outline(&self) -> Curve {
        ring(self.corners()).into()
    }
}

impl Polygon {
    /// The rings, as one curve.
    pub fn outline(&self) -> Curve {
        Curve::group(self.rings().iter().cloned())
    }
}

impl Rectangle {
    /// The boundary, exactly, as a curve.
    pub fn outline(&self) -> Curve {
        let frame = self.frame();
        let corner = |[x, y]: [f64; 2]| ExactPoint::rational(frame.apply(&Vec3::of(x, y, 1.0)));
        Path::through(corner([-1.0; 2]), [[1.0, -1.0], [1.0; 2], [-1.0, 1.0]].map(corner))
            .close()
            .into()
    }
}
