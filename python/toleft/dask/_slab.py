"""The search of one slab, and its rows as tables."""

from __future__ import annotations

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas
import pyarrow
import pyarrow.compute

from .. import _native
from .._errors import GeometryError
from .._jobs.results import KINDS
from .._layers.input import layer_of
from .._numbers import Floats, Integers
from ._part import Part


@dataclass(frozen=True)
class Stretches:
    """The overlaps that start in a slab."""

    ends: Floats
    # For each layer.
    curves: list[pyarrow.Array]

    def __sizeof__(self) -> int:
        return self.ends.nbytes + sum(int(lists.nbytes) for lists in self.curves)


def search_slab(first: float, end: float, *parts: Part) -> tuple[pandas.DataFrame, Stretches]:
    """The rows whose first x is at least `first` and below `end`."""
    most = sys.float_info.max
    left, right = max(first, -most), math.nextafter(end, -math.inf)
    # Only a cut at the least float leaves a slab with no floats. No curve is sent to it.
    window = [left, -most, max(left, right), most]
    # Dask gives each task one thread.
    found = _native.search([layer_of(part.rows, "") for part in parts], window, "auto", 1)
    layers = [(bool(layer), part.ids) for layer, part in enumerate(parts)]

    points = found.points()
    kinds = pyarrow.array(KINDS.tolist()).take(found.kinds())
    missing = np.full(len(points), np.nan)
    curves = [_text(*found.curves(is_second), ids) for is_second, ids in layers]
    table = _table(kinds, [points[:, 0], points[:, 1], missing, missing], curves)

    has_geometries = any(part.rows.ndim == 1 for part in parts)
    if has_geometries and any(stretch.is_curved() for stretch in found.stretches()):
        raise GeometryError("some curves share an arc, which only toleft.intersections reports")
    ends = found.overlap_ends()
    is_ours = ends[:, 0] >= first
    curves = [_text(*found.overlap_curves(is_second), ids) for is_second, ids in layers]
    # Older versions of pyarrow take only its own arrays as masks.
    mask = pyarrow.array(is_ours)
    return table, Stretches(ends[is_ours], [lists.filter(mask) for lists in curves])


def overlap_table(stretches: Stretches) -> pandas.DataFrame:
    kinds = pyarrow.repeat("overlap", len(stretches.ends))
    return _table(kinds, list(stretches.ends.T), stretches.curves)


def empty_table(layers: int) -> pandas.DataFrame:
    none = np.empty(0, np.int64)
    lists = _text(np.zeros(1, np.int64), none, none)
    return overlap_table(Stretches(np.empty((0, 4)), [lists] * layers))


def with_geometry(table: pandas.DataFrame, crs: Any) -> pandas.DataFrame:
    """A GeoDataFrame, with a geometry in place of the coordinates. Overlaps are straight."""
    import geopandas
    import shapely

    ends = table[["x", "y", "x2", "y2"]].to_numpy()
    geometry, is_line = shapely.points(ends[:, :2]), ~np.isnan(ends[:, 2])
    geometry[is_line] = shapely.linestrings(ends[is_line].reshape(-1, 2, 2))
    table = table.drop(columns=["x", "y", "x2", "y2"])
    return geopandas.GeoDataFrame(table, geometry=geometry, crs=crs)


def _text(offsets: Integers, places: Integers, ids: Integers) -> pyarrow.Array:
    """The rows of the whole input, with spaces between, as `to_pandas` has them."""
    words = pyarrow.array(ids[places]).cast(pyarrow.large_string())
    lists = pyarrow.LargeListArray.from_arrays(offsets, words)
    return pyarrow.compute.binary_join(lists, pyarrow.scalar(" ", pyarrow.large_string()))


def _table(
    kinds: pyarrow.Array, places: Sequence[Floats], curves: Sequence[pyarrow.Array]
) -> pandas.DataFrame:
    # As in a single run, `str` is whichever dtype this pandas has for text.
    columns = {"kind": kinds.to_pandas().astype(str)}
    columns.update(zip(["x", "y", "x2", "y2"], places, strict=True))
    lists = [it.to_pandas().astype(str) for it in curves]
    columns.update(zip(["curves", "curves_b"], lists, strict=False))
    return pandas.DataFrame(columns)
