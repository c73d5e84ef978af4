//! All intersections, and their rows as arrays.

use crate::arrays::{Column, ListArrays, Lists, Table, table};
use crate::exact::{ExactPoint, Stretch};
use crate::layer::{Content, Layer, with_curves};
use crate::options::checked_window;
use crate::work::{in_batches, interrupted, interruptibly};
use numpy::IntoPyArray;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use std::sync::Arc;
use toleft::{
    Aabb, Curve, CurveId, IntersectionPoint, Intersections, Kind, Overlap, Point, Search, Shape,
    Strategy,
};
use toleft_cli::Pairing;
use toleft_io::Reader;

#[pyfunction]
pub fn search(
    py: Python<'_>,
    layers: Vec<PyRef<'_, Layer>>,
    window: Option<[f64; 4]>,
    strategy: &str,
    threads: usize,
) -> PyResult<Found> {
    let strategy = match strategy {
        "auto" => Strategy::Auto,
        "sweep" => Strategy::Sweep,
        "index" => Strategy::Index,
        "brute" => Strategy::Brute,
        _ => return Err(PyValueError::new_err("a strategy is auto, sweep, index or brute")),
    };
    let window = checked_window(window)?;
    let layers: Vec<_> = layers.iter().map(|layer| Arc::clone(&layer.0)).collect();
    interruptibly(py, move |cancel| {
        let search = with_curves!(&*layers[0], |first| match layers.get(1) {
            Some(second) => with_curves!(&**second, |second| Search::between(first, second)),
            None => Search::within(first),
        });
        let search = search.strategy(strategy).threads(threads).cancel_with(cancel);
        let rows = window.into_iter().fold(search, Search::window).run().map_err(interrupted)?;
        Ok(Found { layers, window, rows })
    })
}

#[pyclass(frozen)]
pub struct Found {
    layers: Vec<Arc<Content>>,
    window: Option<Aabb>,
    rows: Intersections,
}

impl Found {
    fn for_each_point<T: Send>(
        &self,
        py: Python<'_>,
        of: impl Fn(IntersectionPoint<'_>) -> T + Send,
    ) -> Vec<T> {
        py.detach(|| self.rows.points().map(of).collect())
    }

    fn list_pairs(
        &self,
        py: Python<'_>,
        first: &[impl Shape],
        second: Option<&[impl Shape]>,
    ) -> PyResult<Vec<[i64; 4]>> {
        let (pairing, mut all) = (Pairing::new(first, second, self.window), Vec::new());
        let mut add = |row: usize, [a, b]: [CurveId; 2], code: u8| {
            all.push([row, a.index(), b.index(), code.into()].map(|number| number as i64));
        };
        let (count, mut points, mut overlaps) =
            (self.rows.points().len(), self.rows.points(), self.rows.overlaps());
        in_batches(py, count + overlaps.len(), |rows| {
            for row in rows {
                if let Some(point) = points.next() {
                    pairing.at(&point).into_iter().for_each(|it| add(row, it.0, kind_code(it.1)));
                } else if let Some(overlap) = overlaps.next() {
                    pairing.along(&overlap).into_iter().for_each(|it| add(row, it, OVERLAP_CODE));
                }
            }
            Ok(())
        })?;
        Ok(all)
    }
}

const OVERLAP_CODE: u8 = 4;

fn kind_code(kind: Kind) -> u8 {
    match kind {
        Kind::Cross => 0,
        Kind::Tangent => 1,
        Kind::Touch => 2,
        Kind::End => 3,
        _ => unreachable!("the enum is non-exhaustive, but is released with this crate"),
    }
}

/// For each row, its curves in one of the layers.
pub fn lists_in_layer(
    rows: impl Iterator<Item: Iterator<Item = CurveId>>,
    count: usize,
    is_second: bool,
) -> Lists {
    let layer = if is_second { toleft::Layer::Second } else { toleft::Layer::First };
    let mut lists = Lists::with_room(count);
    rows.for_each(|ids| lists.push(ids.filter(|id| id.layer() == layer).map(CurveId::index)));
    lists
}

#[pymethods]
impl Found {
    fn point_count(&self) -> usize {
        self.rows.points().len()
    }

    fn overlap_count(&self) -> usize {
        self.rows.overlaps().len()
    }

    fn points<'py>(&self, py: Python<'py>) -> Table<'py, f64> {
        table(py, self.for_each_point(py, |row| <[f64; 2]>::from(row.point())))
    }

    /// Indices into `toleft._jobs.results.KINDS`.
    fn kinds<'py>(&self, py: Python<'py>) -> Column<'py, u8> {
        self.for_each_point(py, |row| kind_code(row.kind())).into_pyarray(py)
    }

    /// For each pair of features that meet in a point or an overlap: the number of that row, the
    /// two features, and the code of their kind.
    fn pairs<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, i64>> {
        let pairs = with_curves!(&*self.layers[0], |first| match self.layers.get(1) {
            Some(second) =>
                with_curves!(&**second, |second| self.list_pairs(py, first, Some(second))),
            None => self.list_pairs(py, first, None::<&[Curve]>),
        });
        Ok(table(py, pairs?))
    }

    fn curves<'py>(&self, py: Python<'py>, is_second: bool) -> ListArrays<'py> {
        let rows = || self.rows.points().map(|row| row.curves());
        py.detach(|| lists_in_layer(rows(), self.point_count(), is_second)).into_arrays(py)
    }

    fn exact(&self, row: usize) -> PyResult<ExactPoint> {
        Ok(ExactPoint(self.rows.point(row).ok_or_else(no_such_row)?.exact()))
    }

    /// x, y, x2, y2, with NaN for a missing end.
    fn overlap_ends<'py>(&self, py: Python<'py>) -> Table<'py, f64> {
        let ends = |row: Overlap<'_>| {
            let missing = Point::new(f64::NAN, f64::NAN);
            let [start, end] = [row.start(), row.end()].map(|end| end.unwrap_or(missing));
            [start.x, start.y, end.x, end.y]
        };
        table(py, py.detach(|| self.rows.overlaps().map(ends).collect()))
    }

    fn overlap_curves<'py>(&self, py: Python<'py>, is_second: bool) -> ListArrays<'py> {
        let rows = || self.rows.overlaps().map(|row| row.curves());
        py.detach(|| lists_in_layer(rows(), self.overlap_count(), is_second)).into_arrays(py)
    }

    fn stretches(&self, py: Python<'_>) -> Vec<Stretch> {
        py.detach(|| self.rows.overlaps().map(|row| Stretch(row.exact())).collect())
    }

    /// As PNG.
    fn picture(this: Py<Self>, py: Python<'_>) -> PyResult<Vec<u8>> {
        interruptibly(py, move |_| {
            let this = this.get();
            let copy = |layer: &Arc<Content>| {
                layer.dataset().cloned().unwrap_or_else(|| {
                    let mut data = Reader::new().empty("curves");
                    layer.curves().into_owned().into_iter().for_each(|curve| data.add_curve(curve));
                    data
                })
            };
            let files: Vec<_> = this.layers.iter().map(copy).collect();
            Ok(toleft_cli::picture(&files, this.window, this.rows.points(), this.rows.overlaps())?)
        })
    }
}

fn no_such_row() -> PyErr {
    PyIndexError::new_err("there is no such row")
}
