//! Shapely's geometries as flat arrays, which cross several times faster than WKB.

use crate::arrays::Floats;
use numpy::PyReadonlyArray1;
use numpy::ndarray::ArrayView1;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use std::ops::Range;
use toleft::Point;
use toleft::topology::{Chain, Geometry};

/// The fields of `toleft._layers.flat.Flat`, which describes them.
#[derive(FromPyObject)]
pub struct Flat<'py> {
    kinds: PyReadonlyArray1<'py, i8>,
    parts: PyReadonlyArray1<'py, i64>,
    chains: PyReadonlyArray1<'py, i64>,
    points: PyReadonlyArray1<'py, i64>,
    coordinates: Floats<'py>,
    wkb: Vec<PyBackedBytes>,
}

/// The same arrays, in a form that can be read without the GIL.
pub struct FlatView<'a> {
    kinds: ArrayView1<'a, i8>,
    offsets: [ArrayView1<'a, i64>; 3],
    coordinates: &'a [[f64; 2]],
    wkb: &'a [PyBackedBytes],
    /// The rows that `wkb` is of, ascending.
    wkb_rows: Vec<usize>,
}

pub enum FlatRow<'a> {
    Missing,
    Geometry(Geometry),
    Wkb(&'a [u8]),
}

const POINTS: i8 = 0;
const LINES: i8 = 1;
const POLYGONS: i8 = 2;
const WKB: i8 = 3;

impl Flat<'_> {
    pub fn view(&self) -> PyResult<FlatView<'_>> {
        let kinds = self.kinds.as_array();
        Ok(FlatView {
            kinds,
            offsets: [&self.parts, &self.chains, &self.points].map(|it| it.as_array()),
            coordinates: self.coordinates.as_slice()?.as_chunks().0,
            wkb: &self.wkb,
            wkb_rows: (0..kinds.len()).filter(|&row| kinds[row] == WKB).collect(),
        })
    }
}

impl FlatView<'_> {
    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn row(&self, index: usize) -> FlatRow<'_> {
        let range = |level: usize, item: usize| -> Range<usize> {
            self.offsets[level][item] as usize..self.offsets[level][item + 1] as usize
        };
        let points = |chain| self.coordinates[range(2, chain)].iter().map(|&it| Point::from(it));
        let chains = |part| range(1, part).map(|chain| Chain::from_iter(points(chain)));
        let parts = range(0, index);
        FlatRow::Geometry(match self.kinds[index] {
            POINTS => {
                // GEOS may hold an empty point as two NaNs, as WKB does.
                let all = parts.flat_map(|part| range(1, part)).flat_map(points);
                Geometry::Points(all.filter(|it| !(it.x.is_nan() && it.y.is_nan())).collect())
            }
            LINES => Geometry::Lines(parts.flat_map(chains).collect()),
            POLYGONS => Geometry::Polygons(parts.map(|part| chains(part).collect()).collect()),
            WKB => return FlatRow::Wkb(&self.wkb[self.wkb_rows.partition_point(|&it| it < index)]),
            _ => return FlatRow::Missing,
        })
    }
}
