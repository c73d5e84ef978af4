//! Triangle meshes, and batches of queries on them.

use crate::arrays::{Column, Floats, Table, finite_row, row, table};
use crate::errors::refused_row;
use crate::work::{each_row, in_batches, interruptibly};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::sync::Arc;
use toleft::internal::with_thread_limit;
use toleft::{Approach, Location, Point3, Ray3, Triangle3, TriangleMesh};

#[pyclass(frozen)]
pub struct Mesh(Arc<TriangleMesh>);

/// A place in `toleft._shapes.mesh.APPROACHES`.
pub fn approach_code(approach: Approach) -> u8 {
    match approach {
        Approach::Front => 1,
        Approach::Back => 2,
        Approach::Edgewise => 3,
    }
}

/// A place in `toleft._numbers.LOCATIONS`.
pub fn location_code(location: Location) -> u8 {
    match location {
        Location::Inside => 0,
        Location::Boundary => 1,
        Location::Outside => 2,
    }
}

/// The answer for each of `0..rows`, where `answer` shares a batch of queries among `threads`.
fn answer_batches<Query: Sync, Answer: Send>(
    py: Python<'_>,
    rows: usize,
    threads: usize,
    query: impl Fn(usize) -> PyResult<Query> + Sync,
    answer: impl Fn(&[Query]) -> Vec<Answer> + Sync,
) -> PyResult<Vec<Answer>> {
    let mut answers = Vec::new();
    in_batches(py, rows, |batch| {
        let queries = batch.map(&query).collect::<PyResult<Vec<_>>>()?;
        answers.extend(with_thread_limit(threads, || answer(&queries)));
        Ok(())
    })?;
    Ok(answers)
}

/// Origins, headings, and whether those are points or else directions.
type Rays<'py> = (Floats<'py>, Floats<'py>, bool);

fn cast<T: Send>(
    py: Python<'_>,
    (origins, headings, are_points): Rays<'_>,
    threads: usize,
    answer: impl Fn(&[Ray3]) -> Vec<T> + Sync,
) -> PyResult<Vec<T>> {
    let (origins, headings) = (origins.as_array(), headings.as_array());
    let ray = |place| {
        let (origin, heading) = (row::<3>(&origins, place), row::<3>(&headings, place));
        let ray =
            if are_points { Ray3::through(origin, heading) } else { Ray3::along(origin, heading) };
        ray.map_err(|cause| refused_row(place, cause))
    };
    answer_batches(py, origins.nrows(), threads, ray, answer)
}

fn probe<T: Send>(
    py: Python<'_>,
    points: Floats<'_>,
    threads: usize,
    answer: impl Fn(&[Point3]) -> Vec<T> + Sync,
) -> PyResult<Vec<T>> {
    let points = points.as_array();
    answer_batches(
        py,
        points.nrows(),
        threads,
        |place| finite_row::<3>(&points, place).map(Into::into),
        answer,
    )
}

#[pymethods]
impl Mesh {
    /// Each row holds the nine numbers of a triangle.
    #[new]
    fn new(py: Python<'_>, corners: Floats<'_>) -> PyResult<Self> {
        let corners = corners.as_array();
        let triangles = each_row(py, corners.nrows(), |place| {
            let numbers = row::<9>(&corners, place);
            let corners = numbers.as_chunks::<3>().0;
            Triangle3::new(corners[0], corners[1], corners[2])
                .map_err(|cause| refused_row(place, cause))
        })?;
        interruptibly(py, move |_| Ok(Self(Arc::new(TriangleMesh::new(triangles)))))
    }

    fn __len__(&self) -> usize {
        self.0.bvh().len()
    }

    fn corners<'py>(&self, py: Python<'py>) -> Table<'py, f64> {
        let triangles = (0..self.0.bvh().len()).filter_map(|index| self.0.bvh().get(index));
        table(py, triangles.flat_map(Triangle3::corners).map(<[f64; 3]>::from).collect())
    }

    /// The triangle; t, the point and the barycentric coordinates; and the approach.
    fn first_hit<'py>(
        &self,
        py: Python<'py>,
        rays: Rays<'py>,
        threads: usize,
    ) -> PyResult<(Column<'py, i64>, Table<'py, f64>, Column<'py, u8>)> {
        let describe = |hit: Option<(usize, toleft::TriangleHit)>| match hit {
            None => (-1, [f64::NAN; 7], 0),
            Some((triangle, hit)) => {
                let (Point3 { x, y, z }, [u, v, w]) = (hit.point(), hit.barycentric());
                (triangle as i64, [hit.t(), x, y, z, u, v, w], approach_code(hit.approach()))
            }
        };
        let hits = cast(py, rays, threads, |rays| {
            self.0.first_hit_each(rays).into_iter().map(describe).collect()
        })?;
        let (triangles, numbers, approaches): (Vec<_>, _, Vec<_>) = hits.into_iter().collect();
        Ok((triangles.into_pyarray(py), table(py, numbers), approaches.into_pyarray(py)))
    }

    fn any_hit<'py>(
        &self,
        py: Python<'py>,
        rays: Rays<'py>,
        threads: usize,
    ) -> PyResult<Column<'py, bool>> {
        Ok(cast(py, rays, threads, |rays| self.0.bvh().any_hit_each(rays))?.into_pyarray(py))
    }

    fn locate<'py>(
        &self,
        py: Python<'py>,
        points: Floats<'py>,
        threads: usize,
    ) -> PyResult<Column<'py, u8>> {
        let places = probe(py, points, threads, |points| self.0.locate_each(points))?;
        Ok(places.into_iter().map(location_code).collect::<Vec<_>>().into_pyarray(py))
    }

    fn closest_points<'py>(
        &self,
        py: Python<'py>,
        points: Floats<'py>,
        threads: usize,
    ) -> PyResult<(Column<'py, i64>, Table<'py, f64>)> {
        let nearest = probe(py, points, threads, |points| self.0.bvh().nearest_each(points))?;
        let describe = |nearest: Option<(usize, Point3)>| {
            nearest.map_or((-1, [f64::NAN; 3]), |(triangle, point)| (triangle as i64, point.into()))
        };
        let (triangles, points): (Vec<_>, _) = nearest.into_iter().map(describe).unzip();
        Ok((triangles.into_pyarray(py), table(py, points)))
    }

    /// With `other`, or else with itself.
    fn pairs<'py>(
        &self,
        py: Python<'py>,
        other: Option<&Self>,
        threads: usize,
    ) -> PyResult<Table<'py, i64>> {
        let (ours, theirs) = (Arc::clone(&self.0), other.map(|other| Arc::clone(&other.0)));
        let pairs = interruptibly(py, move |_| {
            Ok(with_thread_limit(threads, || {
                theirs.map_or_else(
                    || ours.self_intersections(),
                    |theirs| ours.intersections_with(&theirs),
                )
            }))
        })?;
        Ok(table(py, pairs.into_iter().map(|pair| pair.map(|index| index as i64)).collect()))
    }
}
