//! Points from and to `mint`. Directions are arrays, which `mint` converts itself.

use crate::{Point, Point3};

macro_rules! both_ways {
    ($ours:ident, $theirs:ident { $($axis:ident),+ }) => {
        impl<T: Into<f64>> From<mint::$theirs<T>> for $ours {
            #[inline]
            fn from(point: mint::$theirs<T>) -> Self {
                Self { $($axis: point.$axis.into()),+ }
            }
        }

        impl From<$ours> for mint::$theirs<f64> {
            #[inline]
            fn from(point: $ours) -> Self {
                Self { $($axis: point.$axis),+ }
            }
        }
    };
}

both_ways!(Point, Point2 { x, y });
both_ways!(Point3, Point3 { x, y, z });
// Some libraries, such as glam, hold positions in vectors.
both_ways!(Point, Vector2 { x, y });
both_ways!(Point3, Vector3 { x, y, z });

impl mint::IntoMint for Point {
    type MintType = mint::Point2<f64>;
}

impl mint::IntoMint for Point3 {
    type MintType = mint::Point3<f64>;
}
