//! The jobs whose results are rows: overlay, dissolve, clip, split, polygonize, repair and offset.

use super::geometries::Geometries;
use super::offset::{OffsetStyle, side};
use super::operand::{self, Operand};
use super::options::{Precision, feature_error, fill_rule};
use crate::arrays::{Column, ListArrays, Lists, Table, table};
use crate::errors::{refused, refused_in};
use crate::options::chosen;
use crate::work::interruptibly;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::sync::Arc;
use toleft::internal::in_canonical_order;
use toleft::overlay::{self, Features, How};
use toleft::region::RegionError;
use toleft::topology::{Geometry, Grid};
use toleft::{CurveId, Error, Fill, Layer, Point};

/// One or two operands, with the options that every job takes.
#[pyclass(frozen)]
pub struct Job {
    operands: Vec<Arc<operand::Features>>,
    fill: Option<Fill>,
    precision: Precision,
    threads: usize,
}

#[derive(IntoPyObject)]
pub struct Rows<'py> {
    geometries: Geometries,
    sources: ListArrays<'py>,
    /// The row of the first operand that stands for each row, and that of the second; -1 for none.
    pairs: Table<'py, i64>,
    areas: Column<'py, f64>,
    /// NaN unless the job is an offset.
    distances: Column<'py, f64>,
    /// For each operand, the rows whose polygons are invalid.
    invalid: [Vec<usize>; 2],
    mended: usize,
    drift: f64,
    fallback: Option<f64>,
}

impl Rows<'_> {
    /// This is for the jobs that Dask divides into slabs, which must give the bytes of a single run.
    fn in_canonical_order(self) -> Self {
        let geometries = self.geometries.0.into_iter().map(in_canonical_order).collect();
        Self { geometries: Geometries(geometries), ..self }
    }
}

impl Job {
    /// `job` gets the first operand with the options, and the geometries of the last.
    pub(super) fn compute<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(Features<'_>, &[Geometry]) -> Result<T, RegionError> + Send + 'static,
    ) -> PyResult<T> {
        let (operands, Self { fill, precision, threads, .. }) = (self.operands.clone(), self);
        let (fill, precision, threads) = (*fill, *precision, *threads);
        let result = interruptibly(py, move |cancel| {
            let features = Features::new(operands[0].geometries());
            let features = fill.into_iter().fold(features, Features::fill);
            let features = precision.applied_to(features);
            let others = operands[operands.len() - 1].geometries();
            Ok(job(features.threads(threads).cancel_with(cancel), others))
        })?;
        result.map_err(|error| self.blame(error))
    }

    fn run<'py>(
        &self,
        py: Python<'py>,
        job: impl FnOnce(Features<'_>, &[Geometry]) -> Result<overlay::Rows, RegionError>
        + Send
        + 'static,
    ) -> PyResult<Rows<'py>> {
        Ok(self.describe(py, self.compute(py, job)?))
    }

    /// The row of an operand that stands for one of its features.
    pub(super) fn row_of(&self, operand: usize, feature: usize) -> usize {
        self.operands[operand].origin(feature)
    }

    pub(super) fn rows_by_operand(&self, features: &[CurveId]) -> [Vec<usize>; 2] {
        let mut rows = [Vec::new(), Vec::new()];
        for (operand, row) in features.iter().map(|&feature| self.origin(feature)) {
            rows[operand].push(row);
        }
        rows
    }

    /// The place of a feature's operand, and the row of that operand which stands for the feature.
    fn origin(&self, feature: CurveId) -> (usize, usize) {
        let operand = usize::from(feature.layer() == Layer::Second);
        (operand, self.operands[operand].origin(feature.index()))
    }

    fn blame(&self, error: RegionError) -> PyErr {
        feature_error(error, |feature, cause| {
            let (operand, row) = self.origin(feature);
            refused_in(operand, row, cause)
        })
    }

    fn describe<'py>(&self, py: Python<'py>, result: overlay::Rows) -> Rows<'py> {
        let (rows, mending) = (result.rows(), result.mending());
        let (mut sources, mut pairs) = (Lists::with_room(rows.len()), Vec::new());
        for row in rows {
            let origins = row.sources().iter().flat_map(|it| self.operands[0].origins(it));
            let mut origins: Vec<_> = origins.copied().collect();
            let other = row.other().map(|it| self.operands[1].origin(it));
            pairs.push([origins.first().copied(), other].map(|it| it.map_or(-1, |it| it as i64)));
            origins.sort_unstable();
            origins.dedup();
            sources.push(origins);
        }
        let column =
            |of: fn(&overlay::Row) -> f64| rows.iter().map(of).collect::<Vec<_>>().into_pyarray(py);
        Rows {
            sources: sources.into_arrays(py),
            pairs: table(py, pairs),
            areas: column(overlay::Row::area),
            distances: column(|row| row.distance().unwrap_or(f64::NAN)),
            invalid: self.rows_by_operand(result.invalid()),
            mended: mending.places(),
            drift: mending.drift(),
            fallback: mending.fallback().map(Grid::spacing),
            geometries: Geometries(
                result.into_rows().into_iter().map(overlay::Row::into_geometry).collect(),
            ),
        }
    }
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        operands: Vec<PyRef<'_, Operand>>,
        fill: Option<&str>,
        grid: Option<&str>,
        flatten: Option<f64>,
        threads: usize,
    ) -> PyResult<Self> {
        Ok(Self {
            operands: operands.iter().map(|operand| Arc::clone(&operand.0)).collect(),
            fill: fill.map(fill_rule).transpose()?,
            precision: Precision::new(grid, flatten)?,
            threads,
        })
    }

    fn overlay<'py>(&self, py: Python<'py>, how: &str, merge: bool) -> PyResult<Rows<'py>> {
        let hows = [
            ("intersection", How::Intersection),
            ("difference", How::Difference),
            ("xor", How::Xor),
            ("symmetric_difference", How::Xor),
            ("identity", How::Identity),
            ("union", How::Union),
        ];
        let how = chosen("how", how, &hows)?;
        let job = move |a: Features<'_>, b: &[Geometry]| {
            if merge { a.overlay_merged(b, how) } else { a.overlay(b, how) }
        };
        self.run(py, job).map(Rows::in_canonical_order)
    }

    /// `keys` has a number for each row of the argument, or is empty if all are one group.
    fn dissolve<'py>(&self, py: Python<'py>, keys: Vec<i64>) -> PyResult<Rows<'py>> {
        let operand = Arc::clone(&self.operands[0]);
        self.run(py, move |a, _| a.dissolve_by(|feature| keys.get(operand.origin(feature))))
    }

    fn clip<'py>(&self, py: Python<'py>, outside: bool) -> PyResult<Rows<'py>> {
        self.run(py, move |a, mask| if outside { a.clip_outside(mask) } else { a.clip(mask) })
            .map(Rows::in_canonical_order)
    }

    fn split<'py>(&self, py: Python<'py>) -> PyResult<Rows<'py>> {
        self.run(py, |a, knives| a.split(knives))
    }

    fn polygonize<'py>(&self, py: Python<'py>, at: Option<[f64; 2]>) -> PyResult<Rows<'py>> {
        match at.map(Point::from) {
            None => self.run(py, |a, _| a.polygonize()),
            Some(point) if point.is_finite() => self.run(py, move |a, _| a.polygonize_at(point)),
            Some(_) => Err(refused(format!("at: {}", Error::NotFinite))),
        }
    }

    fn repair<'py>(&self, py: Python<'py>) -> PyResult<Rows<'py>> {
        self.run(py, |a, _| a.repair())
    }

    fn repair_coverage<'py>(&self, py: Python<'py>, max_gap: f64) -> PyResult<Rows<'py>> {
        self.run(py, move |a, _| a.repair_coverage(max_gap))
    }

    fn offset<'py>(
        &self,
        py: Python<'py>,
        distances: Vec<f64>,
        style: &OffsetStyle,
        merge: bool,
    ) -> PyResult<Rows<'py>> {
        let style = style.0;
        self.run(py, move |a, _| {
            if merge { a.offset_merged(&distances, style) } else { a.offset(&distances, style) }
        })
    }

    fn parallel<'py>(
        &self,
        py: Python<'py>,
        distances: Vec<f64>,
        style: &OffsetStyle,
        on: &str,
    ) -> PyResult<Rows<'py>> {
        let (style, side) = (style.0, side(on)?);
        self.run(py, move |a, _| a.parallel(&distances, side, style))
    }
}
