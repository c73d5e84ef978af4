//! The filled shapes as regions.

use super::rules::Fill;
use super::set::Region;
use crate::error::Error;
use crate::planar::{Aabb, Circle, ConvexPolygon, Disc, Ellipse, Polygon, Rectangle, Triangle};

macro_rules! from_corners {
    ($($shape:ty),+) => {$(
        impl From<$shape> for Region {
            fn from(shape: $shape) -> Self {
                Self::new(&shape.outline(), Fill::EvenOdd).expect("its corners are floats")
            }
        }
    )+};
}

from_corners!(Aabb, Triangle, ConvexPolygon, Polygon, &ConvexPolygon, &Polygon);

macro_rules! from_sizes {
    ($($shape:ty, |$it:ident| $region:expr;)+) => {$(
        /// It fails as [`Region::new`] does, if the shape leaves the range of `f64`.
        impl TryFrom<$shape> for Region {
            type Error = Error;

            fn try_from($it: $shape) -> Result<Self, Error> {
                $region
            }
        }
    )+};
}

from_sizes! {
    Rectangle, |rectangle| Self::new(&rectangle.outline(), Fill::NonZero);
    Circle, |circle| Self::new(&circle, Fill::NonZero);
    Ellipse, |ellipse| Self::new(&ellipse, Fill::NonZero);
    Disc, |disc| Circle::new(disc.centre(), disc.radius()).map_or(Ok(Self::default()), Self::try_from);
}
