//! The four determinants, in whichever arithmetic `N` is. Each subtracts its last point from the
//! others first, so that the error bounds shrink with the distances between them.

use crate::number::{Ring, Vec2, Vec3};
use crate::point::{Point, Point3};

/// Twice the signed area of the triangle.
#[inline(always)]
pub(crate) fn orient2d<N: Ring>([a, b, c]: [Point; 3]) -> N {
    Vec2::<N>::between(c, a).cross(&Vec2::between(c, b))
}

#[inline(always)]
pub(crate) fn incircle<N: Ring>([a, b, c, d]: [Point; 4]) -> N {
    let (a, b, c) = (Vec2::<N>::between(d, a), Vec2::between(d, b), Vec2::between(d, c));
    a.dot(&a) * b.cross(&c) + b.dot(&b) * c.cross(&a) + c.dot(&c) * a.cross(&b)
}

/// Six times the signed volume of the tetrahedron.
#[inline(always)]
pub(super) fn orient3d<N: Ring>([a, b, c, d]: [Point3; 4]) -> N {
    Vec3::<N>::between(d, a).dot(&Vec3::between(d, b).cross(&Vec3::between(d, c)))
}

#[inline(always)]
pub(super) fn insphere<N: Ring>([a, b, c, d, e]: [Point3; 5]) -> N {
    let (a, b) = (Vec3::<N>::between(e, a), Vec3::between(e, b));
    let (c, d) = (Vec3::<N>::between(e, c), Vec3::between(e, d));
    let (ab, cd) = (a.cross(&b), c.cross(&d));
    (d.dot(&d) * ab.dot(&c) - c.dot(&c) * ab.dot(&d))
        + (b.dot(&b) * cd.dot(&a) - a.dot(&a) * cd.dot(&b))
}
