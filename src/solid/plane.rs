//! Planes.

use super::normal;
use crate::algebra::{Surd, construct};
use crate::error::{Error, require, require_finite};
use crate::number::{Ring, Sign, Vec3, sign_of};
use crate::point::Point3;

/// A plane. The side that its normal points to is *above* it.
///
/// `==` compares the numbers that two planes were given, not their sets of points.
///
/// ```
/// let floor = toleft::Plane::with_normal([0.0, 0.0, 1.0], [0.0, 0.0, 7.0])?;
/// assert_eq!(floor.height([5.0, 5.0, -2.0]), Some(-3.0));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub(crate) form: PlaneKind,
    /// An axis along which the normal is not zero.
    pub(crate) pierced_axis: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlaneKind {
    Through([Point3; 3]),
    Normal { point: Point3, normal: Point3 },
    Implicit { normal: Point3, level: f64 },
}

impl Plane {
    /// The plane through three points, which appear counter-clockwise from above.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::NoNormal`] if the points are on one line.
    pub fn through(
        a: impl Into<Point3>,
        b: impl Into<Point3>,
        c: impl Into<Point3>,
    ) -> Result<Self, Error> {
        Self::new(PlaneKind::Through([
            a.into().checked()?,
            b.into().checked()?,
            c.into().checked()?,
        ]))
    }

    /// The plane through `point` that is perpendicular to `normal`, which may have any length.
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::NoNormal`] if the normal is zero.
    pub fn with_normal(
        point: impl Into<Point3>,
        normal: impl Into<[f64; 3]>,
    ) -> Result<Self, Error> {
        let normal = Point3::from(normal.into()).checked()?;
        Self::new(PlaneKind::Normal { point: point.into().checked()?, normal })
    }

    /// The plane `a·x + b·y + c·z = d`, whose normal is (a, b, c).
    ///
    /// # Errors
    /// [`Error::NotFinite`], or [`Error::NoNormal`] if the normal is zero.
    pub fn implicit(a: f64, b: f64, c: f64, d: f64) -> Result<Self, Error> {
        require_finite(&[a, b, c, d])?;
        Self::new(PlaneKind::Implicit { normal: Point3::new(a, b, c), level: d })
    }

    fn new(form: PlaneKind) -> Result<Self, Error> {
        let plane = Self { form, pierced_axis: 0 };
        let pierced =
            (0..3).find(|&axis| sign_of!(|N| plane.exact_normal::<N>()[axis]) != Sign::Zero);
        require(pierced.is_some(), Error::NoNormal)?;
        Ok(Self { form, pierced_axis: pierced.unwrap_or(0) })
    }

    /// The unit normal, correctly rounded.
    pub fn normal(&self) -> [f64; 3] {
        construct!(|N| self.exact_normal::<N>().round_unit()).into()
    }

    /// Positive if `point` is above the plane, and zero if in it. `None` if it is not finite.
    pub fn side(&self, point: impl Into<Point3>) -> Option<Sign> {
        let point = point.into().checked().ok()?;
        Some(sign_of!(|N| self.elevation::<N>(point)))
    }

    /// Whether both points are strictly above the plane, or both strictly below it.
    pub fn has_on_one_side(&self, a: impl Into<Point3>, b: impl Into<Point3>) -> bool {
        self.side(a).zip(self.side(b)).is_some_and(|(a, b)| a * b == Sign::Positive)
    }

    /// The signed distance of `point` above the plane, correctly rounded. `None` if it is not finite.
    pub fn height(&self, point: impl Into<Point3>) -> Option<f64> {
        let point = point.into().checked().ok()?;
        Some(construct!(|N| {
            let normal = self.exact_normal::<N>();
            Surd::over_root(self.elevation(point), &normal.dot(&normal)).round()
        }))
    }

    #[inline(always)]
    pub(crate) fn exact_normal<N: Ring>(&self) -> Vec3<N> {
        match self.form {
            PlaneKind::Through(points) => normal(points),
            PlaneKind::Normal { normal, .. } | PlaneKind::Implicit { normal, .. } => {
                Vec3::at(normal)
            }
        }
    }

    /// The height of a point, times the length of the normal.
    #[inline(always)]
    pub(crate) fn elevation<N: Ring>(&self, point: Point3) -> N {
        let normal = self.exact_normal::<N>();
        match self.form {
            PlaneKind::Through([anchor, ..]) | PlaneKind::Normal { point: anchor, .. } => {
                normal.dot(&Vec3::between(anchor, point))
            }
            PlaneKind::Implicit { level, .. } => normal.dot(&Vec3::at(point)) - N::from_f64(level),
        }
    }

    /// A point of the plane, and the positive weight that it is over, if that is not one.
    pub(crate) fn anchor<N: Ring>(&self) -> (Vec3<N>, Option<N>) {
        match self.form {
            PlaneKind::Through([point, ..]) | PlaneKind::Normal { point, .. } => {
                (Vec3::at(point), None)
            }
            PlaneKind::Implicit { normal, level } => {
                let normal = Vec3::<N>::at(normal);
                (normal.scaled(&N::from_f64(level)), Some(normal.dot(&normal)))
            }
        }
    }
}
