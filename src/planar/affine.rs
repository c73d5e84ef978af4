//! Affine maps with rational coefficients.

use super::Angle;

use crate::error::{Error, require, require_finite};
use crate::number::{DoubleDouble, Dyadic, Ring, Sign, Vec2, Vec3, sign_of};
use crate::point::Point;
use std::ops::Deref;
use std::sync::{Arc as Shared, OnceLock};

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

    pub fn mirrors(&self) -> bool {
        self.determinant().sign() == Sign::Negative
    }
}

/// An invertible map with a positive weight. It dereferences to its exact form, and makes that
/// or its enclosure in double-doubles only when first asked.
#[derive(Debug)]
pub(crate) enum LazyMap {
    /// The images of the two unit vectors, and the offset.
    Floats { columns: [Point; 3], exact: OnceLock<Box<Map<Dyadic>>> },
    /// The enclosure has the weight divided out.
    Rational { exact: Box<Map<Dyadic>>, enclosure: OnceLock<Box<[Vec2<DoubleDouble>; 3]>> },
}

impl LazyMap {
    pub fn of_floats(columns: [Point; 3]) -> Self {
        Self::Floats { columns, exact: OnceLock::new() }
    }

    pub fn of_rationals(map: Map<Dyadic>) -> Self {
        Self::Rational { exact: Box::new(map), enclosure: OnceLock::new() }
    }

    #[inline(always)]
    pub fn enclose_image(&self, point: Point) -> Vec2<DoubleDouble> {
        let [x, y, offset] = match self {
            Self::Floats { columns, .. } => columns.map(Vec2::of),
            Self::Rational { exact, enclosure } => **enclosure.get_or_init(|| enclose(exact)),
        };
        Vec2 {
            x: x.x.times_float(point.x) + y.x.times_float(point.y) + offset.x,
            y: x.y.times_float(point.x) + y.y.times_float(point.y) + offset.y,
        }
    }

    /// Whether the two are one map, as far as that takes no arithmetic to see.
    pub fn is_written_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Floats { columns: ours, .. }, Self::Floats { columns: theirs, .. }) => {
                ours == theirs
            }
            _ => std::ptr::eq(self, other),
        }
    }
}

#[cold]
fn enclose(map: &Map<Dyadic>) -> Box<[Vec2<DoubleDouble>; 3]> {
    let Map { x, y, offset, weight } = map.normalised().lift::<DoubleDouble>();
    Box::new([x, y, offset].map(|column| column.convert(|term| term.over(weight))))
}

impl Deref for LazyMap {
    type Target = Map<Dyadic>;

    fn deref(&self) -> &Map<Dyadic> {
        match self {
            Self::Floats { columns, exact } => exact.get_or_init(|| {
                let [x, y, offset] = columns.map(Vec2::of);
                Box::new(Map { x, y, offset, weight: Dyadic::from(1) })
            }),
            Self::Rational { exact, .. } => exact,
        }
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
        Self::of(self.0.then(&next.0))
    }

    /// The map that undoes this one.
    pub fn inverse(&self) -> Self {
        Self::of(self.0.inverse().normalised())
    }
}
