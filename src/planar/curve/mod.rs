//! One type for every curve, and the trait that lets a slice of any one kind stand in for it.

mod bounds;
pub(crate) mod draw;
mod transform;

use super::{Aabb, Arc, Circle, Ellipse, Line, LinearPiece, Path, Polyline, Ray, Segment};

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
pub struct Curve(Form);

/// Rare kinds are boxed, so that a segment is not padded to their size.
#[derive(Clone, Debug)]
enum Form {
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

/// A ray or a line whose numbers need not be floats.
#[derive(Clone, Debug)]
pub struct Unbounded(pub(crate) LinearPiece);

const _: () = assert!(size_of::<Curve>() <= 40);

impl Curve {
    /// Several curves under one number, such as the rings of a polygon. The parts are not joined:
    /// where two of them meet, the curve meets itself. With no parts, it meets nothing.
    pub fn group<C: Into<Self>>(parts: impl IntoIterator<Item = C>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part.into() {
                Self(Form::Group(inner)) => flat.extend(inner),
                single => flat.push(single),
            }
        }
        match <[Self; 1]>::try_from(flat) {
            Ok([single]) => single,
            Err(flat) => Self(Form::Group(flat.into())),
        }
    }
}

/// A curve, borrowed, with its kind laid open.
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
                    $(Form::$kind(shape) => View::$kind(shape),)+
                    Form::Group(parts) => View::Group(parts),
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
                    Self(Form::$kind(shape.into()))
                }
            }
        )+
    };
}

kinds_of_curve!(Segment, Ray, Line, Polyline, Unbounded, Circle, Ellipse, Arc, Path);
