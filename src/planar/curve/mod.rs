//! One type for every curve, and the trait that lets a slice of any one kind stand in for it.

pub(crate) mod along;
mod boundaries;
mod bounds;
pub(crate) mod chains;
mod closest;
pub(crate) mod draw;
pub(crate) mod leg;
pub(crate) mod outline;
mod rounded;
mod transform;

use super::{
    Aabb, Arc, Circle, Ellipse, ExactPoint, Line, Path, Polyline, Ray, Segment, Subcurve, Support,
};

/// Any curve, so that a slice may mix kinds. Make one with `from` or `into`.
///
/// ```
/// use toleft::{Curve, Line, Segment};
/// let curves: [Curve; 2] =
///     [Segment::new([0.0, 0.0], [2.0, 2.0])?.into(), Line::implicit(1.0, 0.0, 1.0)?.into()];
/// assert_eq!(toleft::intersections(&curves).points().len(), 1);
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Curve(CurveKind);

/// Rare kinds are boxed, so that a segment is not padded to their size.
#[derive(Clone, Debug)]
enum CurveKind {
    Segment(Segment),
    Ray(Box<Ray>),
    Line(Box<Line>),
    Polyline(Polyline),
    Unbounded(Box<Unbounded>),
    Circle(Circle),
    Ellipse(Ellipse),
    Arc(Arc),
    Path(Box<Path>),
    Group(Box<[Curve]>),
}

/// A line, or a ray that runs from its origin, whose numbers need not be floats.
#[derive(Clone, Debug)]
pub struct Unbounded(pub(crate) Subcurve);

impl Unbounded {
    /// Where a ray starts, or where a line cuts an axis.
    pub(crate) fn origin(&self) -> ExactPoint {
        let intercept = || self.0.linear_piece().expect("a conic is bounded").intercept();
        self.0.start.clone().unwrap_or_else(intercept)
    }
}

const _: () = assert!(size_of::<Curve>() <= 40);

impl Curve {
    /// Several curves under one number, such as the rings of a polygon. The parts are not joined:
    /// where two of them meet, the curve meets itself. With no parts, it meets nothing.
    pub fn group<C: Into<Self>>(parts: impl IntoIterator<Item = C>) -> Self {
        let mut parts = parts.into_iter().map(Into::into).peekable();
        let first = match parts.next() {
            Some(only) if parts.peek().is_none() => return only,
            first => first,
        };
        let mut flat = Vec::new();
        for part in first.into_iter().chain(parts) {
            match part {
                Self(CurveKind::Group(inner)) => flat.extend(inner),
                single => flat.push(single),
            }
        }
        match <[Self; 1]>::try_from(flat) {
            Ok([single]) => single,
            Err(flat) => Self(CurveKind::Group(flat.into())),
        }
    }

    /// The curve of a chain of legs whose ends are rational, and not roots.
    pub(crate) fn of_legs(legs: impl IntoIterator<Item = Subcurve>) -> Self {
        let mut legs = legs.into_iter().peekable();
        let Some(first) = legs.next() else { return Self(CurveKind::Group([].into())) };
        match (&first.support, first.ends()) {
            (Support::Line(_), None) if first.end.is_some() => Unbounded(first.reversed()).into(),
            (Support::Line(_), None) => Unbounded(first).into(),
            (Support::Conic { conic, .. }, _) if first.is_full_turn() => {
                Ellipse(conic.clone()).into()
            }
            (Support::Conic { .. }, _) if legs.peek().is_none() => Arc::of(first).into(),
            _ => Path::of_legs(first, legs).into(),
        }
    }
}

/// A borrowed curve, as an enum that can be matched on. To walk its legs, see [`View::chains`].
#[derive(Clone, Copy)]
pub enum View<'a> {
    Segment(&'a Segment),
    Ray(&'a Ray),
    Line(&'a Line),
    Polyline(&'a Polyline),
    Unbounded(&'a Unbounded),
    Circle(&'a Circle),
    Ellipse(&'a Ellipse),
    Arc(&'a Arc),
    Path(&'a Path),
    Group(&'a [Curve]),
    Outline(&'a outline::Outline),
}

/// A curve of any kind: a [`Curve`], or anything that converts to one.
///
/// Only this crate can implement it.
pub trait Shape: Sync {
    #[doc(hidden)]
    fn view(&self) -> View<'_>;

    /// The smallest box of floats that holds the curve. `None` if the curve is unbounded, has no
    /// parts, or reaches beyond the range of `f64`.
    fn bounding_box(&self) -> Option<Aabb> {
        super::curve::bounds::tight_box(self.view())
    }
}

impl<S: Shape> Shape for &S {
    #[inline]
    fn view(&self) -> View<'_> {
        S::view(self)
    }
}

macro_rules! kinds_of_curve {
    ($($kind:ident),+) => {
        impl Shape for Curve {
            #[inline]
            fn view(&self) -> View<'_> {
                match &self.0 {
                    $(CurveKind::$kind(shape) => View::$kind(shape),)+
                    CurveKind::Group(parts) => View::Group(parts),
                }
            }
        }

        $(
            impl Shape for $kind {
                #[inline]
                fn view(&self) -> View<'_> {
                    View::$kind(self)
                }
            }

            impl From<$kind> for Curve {
                #[inline]
                fn from(shape: $kind) -> Self {
                    Self(CurveKind::$kind(shape.into()))
                }
            }
        )+
    };
}

kinds_of_curve!(Segment, Ray, Line, Polyline, Unbounded, Circle, Ellipse, Arc, Path);
