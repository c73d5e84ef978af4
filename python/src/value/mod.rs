//! One handle for every shape, angle and map. The package's classes each wrap one.

mod answer;
mod common;
mod make;
mod parts;
mod queries;

use crate::arrays::{Column, Floats, finite_row};
use crate::errors::refused;
use crate::exact::ExactPoint;
use crate::mesh::location_code;
use crate::work::each_row;
use answer::Answer;
use numpy::IntoPyArray;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use toleft::{Convex, Curve, Point, Point3, Segment};

macro_rules! forms {
    (plane: $($flat:ident),+; space: $($solid:ident),+; others: $($other:ident),+) => {
        forms!(@all $($flat,)+ $($solid,)+ $($other),+);

        impl Form {
            fn convex_in_plane(&self) -> Option<&dyn Convex<Point = Point>> {
                match self { $(Self::$flat(shape) => Some(shape),)+ _ => None }
            }

            fn convex_in_space(&self) -> Option<&dyn Convex<Point = Point3>> {
                match self { $(Self::$solid(shape) => Some(shape),)+ _ => None }
            }
        }
    };
    (@all $($kind:ident),+) => {
        /// Its JSON is what a pickle holds, so the names stay.
        #[derive(Serialize, Deserialize)]
        pub enum Form { $($kind(toleft::$kind)),+ }

        impl Form {
            fn kind(&self) -> &'static str {
                match self { $(Self::$kind(_) => stringify!($kind)),+ }
            }
        }

        $(impl From<toleft::$kind> for Form {
            fn from(value: toleft::$kind) -> Self {
                Self::$kind(value)
            }
        })+
    };
}

forms! {
    plane: Point, Segment, Ray, Line, Triangle, ConvexPolygon, Aabb, Rectangle, Disc;
    space: Point3, Segment3, Ray3, Line3, Plane, Triangle3, Aabb3, Cuboid, ConvexPolyhedron, Ball;
    others: Polyline, Circle, Ellipse, Arc, Path, Curve, Polygon, Sphere, Angle, Affine
}

impl Form {
    /// A curve itself, or the boundary of a filled shape of the plane.
    pub fn outline(&self) -> Option<Curve> {
        Some(match self {
            Self::Point(point) => Segment::new(*point, *point).ok()?.into(),
            Self::Segment(it) => (*it).into(),
            Self::Ray(it) => (*it).into(),
            Self::Line(it) => (*it).into(),
            Self::Circle(it) => (*it).into(),
            Self::Polyline(it) => it.clone().into(),
            Self::Ellipse(it) => it.clone().into(),
            Self::Arc(it) => it.clone().into(),
            Self::Path(it) => it.clone().into(),
            Self::Curve(it) => it.clone(),
            Self::Triangle(it) => it.outline(),
            Self::ConvexPolygon(it) => it.outline(),
            Self::Aabb(it) => it.outline(),
            Self::Rectangle(it) => it.outline(),
            Self::Polygon(it) => it.outline(),
            Self::Disc(it) if it.radius() == 0.0 => return Self::Point(it.centre()).outline(),
            Self::Disc(it) => toleft::Circle::new(it.centre(), it.radius()).ok()?.into(),
            _ => return None,
        })
    }
}

fn undefined<'a>(query: &str, forms: impl IntoIterator<Item = &'a Form>) -> PyErr {
    let kinds: Vec<_> = forms.into_iter().map(Form::kind).collect();
    PyTypeError::new_err(format!("{query} is not defined for {}", kinds.join(" and ")))
}

#[pyclass(frozen)]
pub struct Value(pub Form);

#[pymethods]
impl Value {
    /// What the constructor or method with this name gives for these numbers and other values.
    #[new]
    fn new(name: &str, numbers: Vec<f64>, operands: Vec<PyRef<'_, Self>>) -> PyResult<Self> {
        let operands: Vec<_> = operands.iter().map(|value| &value.0).collect();
        let made = make::make(name, &numbers, &operands).map_err(refused)?;
        made.map(Self).ok_or_else(|| undefined(name, operands))
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        serde_json::from_str(text).map(Self).map_err(refused)
    }

    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(refused)
    }

    pub fn kind(&self) -> &'static str {
        self.0.kind()
    }

    /// The numbers of the property with this name; None where the kernel has none.
    fn numbers(&self, name: &str) -> PyResult<Option<Vec<f64>>> {
        parts::numbers(&self.0, name).ok_or_else(|| undefined(name, [&self.0]))
    }

    fn exact_point(&self, name: &str, angle: Option<&Self>) -> PyResult<ExactPoint> {
        let point = parts::exact_point(&self.0, name, angle.map(|angle| &angle.0));
        point.map(ExactPoint).ok_or_else(|| undefined(name, [&self.0]))
    }

    /// The answer to the query with this name, in plain tuples.
    fn ask(&self, py: Python<'_>, name: &str, other: &Self) -> PyResult<Answer> {
        let pair = [&self.0, &other.0];
        let answer = py.detach(|| queries::ask(name, pair));
        answer.ok_or_else(|| undefined(name, pair))
    }

    /// The name of the result's type, and its fields; or None if the two are apart.
    fn intersection(&self, py: Python<'_>, other: &Self) -> PyResult<Answer> {
        let pair = [&self.0, &other.0];
        py.detach(|| common::of(pair)).ok_or_else(|| undefined("intersection", pair))
    }

    #[staticmethod]
    fn intersection_of(planes: [PyRef<'_, Self>; 3]) -> PyResult<Answer> {
        match planes.each_ref().map(|plane| &plane.0) {
            [Form::Plane(a), Form::Plane(b), Form::Plane(c)] => {
                Ok(toleft::Plane::intersection_of([a, b, c]).into())
            }
            others => Err(undefined("intersection_of", others)),
        }
    }

    fn locate<'py>(&self, py: Python<'py>, points: Floats<'py>) -> PyResult<Column<'py, u8>> {
        let Form::Polygon(polygon) = &self.0 else { return Err(undefined("locate", [&self.0])) };
        let points = points.as_array();
        let locate = |place| Ok(location_code(polygon.locate(finite_row::<2>(&points, place)?)));
        Ok(each_row(py, points.nrows(), locate)?.into_pyarray(py))
    }
}
