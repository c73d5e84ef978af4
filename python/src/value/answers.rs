//! The results of queries. They are made without the GIL, and then become the package's dataclasses.

use crate::exact::{self, ExactPoint};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple, PyType};
use toleft::{Approach, Point, Point3, Position, TrianglePart};

/// A point or a vector of either dimension. It reaches Python as a tuple.
#[derive(Clone, Copy, IntoPyObject)]
pub enum Vector {
    Planar(f64, f64),
    Spatial(f64, f64, f64),
}

impl From<[f64; 2]> for Vector {
    fn from([x, y]: [f64; 2]) -> Self {
        Self::Planar(x, y)
    }
}

impl From<[f64; 3]> for Vector {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self::Spatial(x, y, z)
    }
}

impl From<Point> for Vector {
    fn from(Point { x, y }: Point) -> Self {
        Self::Planar(x, y)
    }
}

impl From<Point3> for Vector {
    fn from(Point3 { x, y, z }: Point3) -> Self {
        Self::Spatial(x, y, z)
    }
}

pub fn two_vectors(both: [impl Into<Vector>; 2]) -> (Vector, Vector) {
    both.map(Into::into).into()
}

/// A list that reaches Python as a tuple, so that a result which holds it can be hashed.
pub struct Tuple<T>(Vec<T>);

impl<T> Tuple<T> {
    pub fn of(items: impl IntoIterator<Item: Into<T>>) -> Self {
        Self(items.into_iter().map(Into::into).collect())
    }
}

impl<'py, T: IntoPyObject<'py>> IntoPyObject<'py> for Tuple<T> {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0)
    }
}

/// Each struct reaches Python as the dataclass of `toleft._answers` that has its name and fields.
macro_rules! dataclasses {
    ($(struct $name:ident { $($field:ident: $type:ty,)+ })+) => {$(
        pub struct $name { $($field: $type),+ }

        impl<'py> IntoPyObject<'py> for $name {
            type Target = PyAny;
            type Output = Bound<'py, PyAny>;
            type Error = PyErr;

            fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
                static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
                let fields = PyDict::new(py);
                $(fields.set_item(stringify!($field), self.$field)?;)+
                CLASS.import(py, "toleft._answers", stringify!($name))?.call((), Some(&fields))
            }
        }
    )+};
}

dataclasses! {
    struct Stretch {
        _handle: exact::Stretch,
    }

    struct ConicIntersection {
        points: Tuple<(ExactPoint, u32)>,
        overlaps: Tuple<Stretch>,
    }

    struct ConvexIntersection {
        kind: &'static str,
        points: Tuple<Vector>,
        direction: Option<Vector>,
    }

    struct SphereIntersection {
        kind: &'static str,
        points: Tuple<Vector>,
        normal: Option<Vector>,
        radius: Option<f64>,
    }

    struct Penetration {
        depth: f64,
        normal: Vector,
        translation: Vector,
    }

    struct Passage {
        entry: f64,
        entry_point: Vector,
        exit: f64,
        exit_point: Option<Vector>,
    }

    struct TriangleHit {
        t: f64,
        point: Vector,
        barycentric: Vector,
        approach: &'static str,
        part: &'static str,
        corner: Option<usize>,
    }

    struct Collision {
        relation: &'static str,
        distance: f64,
        depth: f64,
        normals: (Vector, Vector),
        points: (Vector, Vector),
        translation: Vector,
    }
}

impl From<toleft::Stretch> for Stretch {
    fn from(stretch: toleft::Stretch) -> Self {
        Self { _handle: exact::Stretch(stretch) }
    }
}

impl ConicIntersection {
    pub fn unless_empty(common: &toleft::ConicIntersection) -> Option<Self> {
        let points = common.points().iter().cloned();
        (!common.is_empty()).then(|| Self {
            points: Tuple::of(
                points.map(|(point, multiplicity)| (ExactPoint(point), multiplicity)),
            ),
            overlaps: Tuple::of(common.overlaps().iter().cloned()),
        })
    }
}

impl ConvexIntersection {
    pub fn unless_empty<P>(common: toleft::ConvexIntersection<P>) -> Option<Self>
    where
        P: Position<Vector: Into<Vector>> + Into<Vector>,
    {
        use toleft::ConvexIntersection as Common;
        let (kind, points, direction) = match common {
            Common::None => return None,
            Common::Point(point) => ("point", vec![point], None),
            Common::Segment(ends) => ("segment", ends.into(), None),
            Common::Ray { origin, direction } => ("ray", vec![origin], Some(direction)),
            Common::Line { point, direction } => ("line", vec![point], Some(direction)),
            Common::Polygon(corners) => ("polygon", corners, None),
            Common::Plane => ("plane", Vec::new(), None),
            Common::Polyhedron(corners) => ("polyhedron", corners, None),
            _ => unreachable!("the enum is non-exhaustive, but is released with this crate"),
        };
        Some(Self { kind, points: Tuple::of(points), direction: direction.map(Into::into) })
    }
}

impl SphereIntersection {
    pub fn unless_empty(common: toleft::SphereIntersection) -> Option<Self> {
        use toleft::SphereIntersection as Common;
        let (kind, points, normal, radius) = match common {
            Common::None => return None,
            Common::Point(point) => ("point", vec![point], None, None),
            Common::Points(points) => ("points", points.into(), None, None),
            Common::Circle { centre, normal, radius } => {
                ("circle", vec![centre], Some(normal.into()), Some(radius))
            }
            Common::Sphere => ("sphere", Vec::new(), None, None),
            _ => unreachable!("the enum is non-exhaustive, but is released with this crate"),
        };
        Some(Self { kind, points: Tuple::of(points), normal, radius })
    }
}

impl<P: Position<Vector: Into<Vector>>> From<toleft::Penetration<P>> for Penetration {
    fn from(it: toleft::Penetration<P>) -> Self {
        Self { depth: it.depth(), normal: it.normal().into(), translation: it.translation().into() }
    }
}

impl<P: Copy + Into<Vector>> From<toleft::Passage<P>> for Passage {
    fn from(it: toleft::Passage<P>) -> Self {
        Self {
            entry: it.entry(),
            entry_point: it.entry_point().into(),
            exit: it.exit(),
            exit_point: it.exit_point().map(Into::into),
        }
    }
}

impl From<toleft::TriangleHit> for TriangleHit {
    fn from(it: toleft::TriangleHit) -> Self {
        let approach = match it.approach() {
            Approach::Front => "front",
            Approach::Back => "back",
            Approach::Edgewise => "edgewise",
        };
        let (part, corner) = match it.part() {
            TrianglePart::Face => ("face", None),
            TrianglePart::Edge(corner) => ("edge", Some(corner)),
            TrianglePart::Corner(corner) => ("corner", Some(corner)),
        };
        let (point, barycentric) = (it.point().into(), it.barycentric().into());
        Self { t: it.t(), point, barycentric, approach, part, corner }
    }
}

impl From<toleft::Collision> for Collision {
    fn from(it: toleft::Collision) -> Self {
        Self {
            relation: it.relation().name(),
            distance: it.distance(),
            depth: it.depth(),
            normals: two_vectors(it.normals()),
            points: two_vectors(it.points()),
            translation: it.translation().into(),
        }
    }
}
