//! Affine maps with rational coefficients.

mod lazy;

pub(crate) use lazy::LazyMap;

use super::Angle;
use crate::error::{Error, require, require_finite};
use crate::number::{Dyadic, Ring, Sign, Vec2, Vec3, sign_of};
use crate::point::Point;
use std::sync::Arc as Shared;

/// Takes (u, v) to `(u·x + v·y + offset) / weight`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Map<N> {
    pub x: Vec2<N>,
    pub y: Vec2<N>,
    pub offset: Vec2<N>,
    pub weight: N,
}

impl<N: Ring> Map<N> {
    /// Stretches by `sizes` along the axes, turns by `angle`, and moves to `centre`.
    #[inline(always)]
    pub fn placing(centre: Point, sizes: [f64; 2], angle: Angle) -> Self {
        let Vec3 { x, y, z: weight } = angle.on_circle::<N>();
        let along = Vec2 { x, y };
        Self {
            x: along.scaled(&N::from_f64(sizes[0])),
            y: along.perpendicular().scaled(&N::from_f64(sizes[1])),
            offset: Vec2::of(centre).scaled(&weight),
            weight,
        }
    }

    #[inline(always)]
    pub fn determinant(&self) -> N {
        self.x.cross(&self.y)
    }

    #[inline(always)]
    pub fn turn(&self, vector: &Vec2<N>) -> Vec2<N> {
        self.x.scaled(&vector.x).plus(&self.y.scaled(&vector.y))
    }

    #[inline(always)]
    pub fn apply(&self, point: &Vec3<N>) -> Vec3<N> {
        let moved = self.offset.scaled(&point.z);
        let Vec2 { x, y } = self.x.scaled(&point.x).plus(&self.y.scaled(&point.y)).plus(&moved);
        Vec3 { x, y, z: self.weight.times(&point.z) }
    }

    /// This map, and then `outer`.
    #[inline(always)]
    pub fn then(&self, outer: &Self) -> Self {
        Self {
            x: outer.turn(&self.x),
            y: outer.turn(&self.y),
            offset: outer.turn(&self.offset).plus(&outer.offset.scaled(&self.weight)),
            weight: self.weight.times(&outer.weight),
        }
    }

    #[inline(always)]
    pub fn inverse(&self) -> Self {
        let Self { x, y, offset, weight } = self;
        Self {
            x: Vec2 { x: y.y.clone(), y: -x.y.clone() }.scaled(weight),
            y: Vec2 { x: -y.x.clone(), y: x.x.clone() }.scaled(weight),
            offset: Vec2 { x: y.cross(offset), y: offset.cross(x) },
            weight: self.determinant(),
        }
    }

    /// The coefficients of the line that this map takes onto `line`.
    #[inline(always)]
    pub fn pull_back(&self, line: &Vec3<N>) -> Vec3<N> {
        let normal = Vec2 { x: line.x.clone(), y: line.y.clone() };
        let z = normal.dot(&self.offset) + line.z.times(&self.weight);
        Vec3 { x: normal.dot(&self.x), y: normal.dot(&self.y), z }
    }

    #[inline(always)]
    fn convert<M>(&self, convert: impl Fn(&N) -> M) -> Map<M> {
        let [x, y, offset] = [&self.x, &self.y, &self.offset].map(|v| v.convert(&convert));
        Map { x, y, offset, weight: convert(&self.weight) }
    }
}

impl Map<Dyadic> {
    pub fn lift<N: Ring>(&self) -> Map<N> {
        self.convert(N::from_dyadic)
    }

    /// The same map, with a weight between a half and one, so that its terms suit floats.
    pub fn normalised(&self) -> Self {
        let scale = Dyadic::from(self.weight.sign() as i64).shifted(-self.weight.magnitude());
        self.convert(|term| term.times(&scale))
    }

    /// Whether it takes circles to circles.
    pub fn keeps_angles(&self) -> bool {
        self.x.dot(&self.y).is_zero() && self.x.dot(&self.x) == self.y.dot(&self.y)
    }

    pub fn mirrors(&self) -> bool {
        self.determinant().sign() == Sign::Negative
    }
}

/// An affine map of the plane that can be undone. Maps compose exactly, and the image of a shape
/// is exact: nothing is rounded.
///
/// ```
/// use toleft::{Affine, Angle, Circle, Ellipse, Relate, Relation};
/// let circle = Circle::new([0.0, 0.0], 1.0)?;
/// let turn = Angle::degrees(30.0)?;
/// let map = Affine::scaling(3.0, 0.1)?.then(&Affine::rotation(turn));
/// let ellipse = Ellipse::from_radii([0.0, 0.0], [3.0, 0.1], turn)?;
/// assert_eq!(Ellipse::from(circle).transformed(&map).relate(&ellipse), Relation::Equal);
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Affine(pub(crate) Shared<LazyMap>);

impl Affine {
    /// The map must be invertible, with a positive weight.
    pub(crate) fn of(map: Map<Dyadic>) -> Self {
        Self(Shared::new(LazyMap::of_rationals(map)))
    }

    /// Takes (x, y) to (a·x + c·y + e, b·x + d·y + f), given `[a, b, c, d, e, f]` as in SVG.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::Singular`] if the map flattens the plane.
    pub fn new(coefficients: [f64; 6]) -> Result<Self, Error> {
        require_finite(&coefficients)?;
        let columns @ [x, y, _] =
            [0, 2, 4].map(|i| Point::new(coefficients[i], coefficients[i + 1]));
        require(sign_of!(|N| Vec2::<N>::of(x).cross(&Vec2::of(y))) != Sign::Zero, Error::Singular)?;
        Ok(Self(Shared::new(LazyMap::of_floats(columns))))
    }

    /// Moves by a vector.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn translation(vector: impl Into<[f64; 2]>) -> Result<Self, Error> {
        let [x, y] = vector.into();
        Self::new([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// Stretches along the axes. A negative factor mirrors.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::Singular`] if a factor is zero.
    pub fn scaling(x: f64, y: f64) -> Result<Self, Error> {
        Self::new([x, 0.0, 0.0, y, 0.0, 0.0])
    }

    /// Turns about the origin.
    pub fn rotation(angle: Angle) -> Self {
        Self::of(Map::placing(Point::ORIGIN, [1.0; 2], angle))
    }

    /// This map, and then `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self(Shared::new(self.0.followed_by(&next.0)))
    }

    /// The map that undoes this one.
    pub fn inverse(&self) -> Self {
        Self::of(self.0.inverse().normalised())
    }
}
