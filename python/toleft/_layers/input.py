"""Arrays, shapes, Shapely geometries and files, as the kernel's layers."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import GeometryError, naming, warn
from .._numbers import Floats, floats, is_shapely, shape_of
from .._numbers import rows as finite_rows
from .._shapes.planar import Segment
from .._shapes.values import RegionBase, Value
from .files import as_file, is_file, read, table_of_file
from .flat import are_shapely, flat_of
from .systems import common_crs, crs_of
from .tables import FrameTable, Table

# An array of segments, shapes or Shapely geometries, a GeoSeries or a GeoDataFrame, or a file.
Curves: TypeAlias = Any

END_COLUMNS = ["x1", "y1", "x2", "y2"]


@dataclass(frozen=True)
class Input:
    layer: _native.Layer
    crs: Any
    table: Table


def is_frame(source: Curves) -> bool:
    return hasattr(source, "columns") and hasattr(source, "geometry")


def is_points(a: Any) -> bool:
    if isinstance(a, list | tuple):
        return bool(a) and shape_of(a[0]) in [(2,), (3,)]
    return not hasattr(a, "geometry") and getattr(a, "shape", ())[1:] in [(2,), (3,)]


def load(
    source: Curves, argument: str, *, for_check: bool = False, tolerance: float | None = None
) -> Input:
    """With `for_check`, the layer keeps each geometry as written, and may be a mesh.

    A file's splines are flattened within `tolerance`, which is that of the work to come.
    """
    if is_file(source):
        layer = read(as_file(source), for_check=for_check, tolerance=tolerance)
        if layer.is_mesh() and not for_check:
            raise GeometryError(f"{as_file(source).path}: this is a mesh, not curves in the plane")
        return Input(layer, layer.crs(), table_of(source))
    refuse_lazy(source, argument)
    with naming(argument):
        layer = layer_of(items_of(source), argument, for_check=for_check)
    for note in layer.notes():
        warn(f"{argument}: {note}")
    return Input(layer, crs_of(source), table_of(source))


def load_layers(
    a: Curves, b: Curves | None, tolerance: float | None = None
) -> tuple[list[_native.Layer], list[Table], Any]:
    """One layer or two, their tables, and their reference system."""
    sources = {"a": a} if b is None else {"a": a, "b": b}
    inputs = [load(source, name, tolerance=tolerance) for name, source in sources.items()]
    crs = common_crs([it.crs for it in inputs])
    return [it.layer for it in inputs], [it.table for it in inputs], crs


def refuse_lazy(source: Curves, argument: str) -> None:
    if hasattr(source, "__dask_graph__"):
        raise TypeError(f"{argument} is a Dask collection: compute it, or use toleft.dask")


def table_of(source: Curves) -> Table:
    """The labels and attributes as they are now, whatever is later sorted or dropped in place."""
    if is_file(source):
        return table_of_file(as_file(source))
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(source, pandas.Series):
        return FrameTable(pandas.DataFrame(index=source.index), [])
    if not (pandas and isinstance(source, pandas.DataFrame)):
        return Table()
    frame = pandas.DataFrame.copy(source, deep=False)
    if (column := getattr(source, "geometry", None)) is None:
        return FrameTable(frame, END_COLUMNS)
    return FrameTable(frame, [column.name], column.name)


def layer_of(rows: NDArray[Any], name: str, *, for_check: bool = False) -> _native.Layer:
    """The layer of an array that `items_of` or `plain` gave."""
    if rows.ndim == 2:
        # An array that came over a network may be misaligned again.
        return _native.Layer.of_segments(floats(rows), for_check)
    if are_shapely(rows):
        return _native.Layer.of_flat(name, flat_of(rows), for_check)
    return _native.Layer.of_features(name, _features(rows).tolist(), for_check)


def plain(source: Curves) -> NDArray[Any]:
    """Floats of shape (n, 4); or n objects, each WKB, the handle of a shape, or None."""
    items = items_of(source)
    return _features(items) if items.ndim == 1 else items


def items_of(source: Curves) -> NDArray[Any]:
    """Floats of shape (n, 4), or n objects as they were given."""
    if hasattr(source, "columns"):
        source = _column_of_curves(source)
    if _is_feature(source):
        source = [source]
    elif isinstance(source, Iterable) and not hasattr(source, "__len__"):
        source = list(source)
    if isinstance(source, list | tuple):
        source = [None if _is_missing(item) else item for item in source]
        if not any(item is None or _is_feature(item) for item in source):
            return _segments(source)
        if not any(map(_is_feature, source)):
            source = _segments_with_gaps(source)
        return np.fromiter(source, object, len(source))
    items = np.asarray(source)
    if getattr(getattr(source, "dtype", None), "name", None) == "geometry":
        return items
    # A column that holds nothing but missing values has the dtype of floats.
    if items.ndim == 1 and items.dtype.kind == "f" and len(items) and np.isnan(items).all():
        return np.full(len(items), None)
    if items.dtype != object or items.ndim != 1:
        return _segments(source)
    if np.ma.is_masked(source):
        raise GeometryError("it is masked; None leaves a row out", int(source.mask.argmax()))
    if are_shapely(items):
        return items
    return np.where(np.fromiter(map(_is_missing, items), bool, len(items)), np.array(None), items)


def _is_missing(item: object) -> bool:
    """Whether this is what pandas puts in place of a geometry, as after a join."""
    if isinstance(item, float | np.floating):
        return math.isnan(item)
    return "pandas" in sys.modules and item is sys.modules["pandas"].NA


def _segments_with_gaps(source: Sequence[Any]) -> list[Segment | None]:
    """As shapes, since an array of floats has no way to leave a row out."""
    shapes = (shape_of(item) for item in source if item is not None)
    filler = np.zeros(next((it for it in shapes if it in [(4,), (2, 2)]), None) or (4,))
    ends = finite_rows(_segments([filler if item is None else item for item in source]), 4)
    pairs = zip(source, ends.tolist(), strict=True)
    return [None if item is None else Segment(it[:2], it[2:]) for item, it in pairs]


def _column_of_curves(table: Any) -> Any:
    if (column := getattr(table, "geometry", None)) is not None:
        return column
    if not set(END_COLUMNS) <= set(table.columns):
        raise GeometryError("a table needs a geometry, or the columns x1, y1, x2 and y2")
    return table[END_COLUMNS]


def _is_feature(item: object) -> bool:
    return isinstance(item, Value | RegionBase | bytes) or is_shapely(item)


def _segments(source: Any) -> Floats:
    ends = floats(source, (4, 2))
    if ends.shape[1:] not in [(4,), (2, 2)] and ends.shape != (0,):
        raise GeometryError(f"expected segments of shape (n, 4) or (n, 2, 2), not {ends.shape}")
    return ends.reshape(-1, 4)


def _features(items: NDArray[np.object_]) -> NDArray[np.object_]:
    features = np.empty(len(items), object)
    others = np.ones(len(items), bool)
    if shapely := sys.modules.get("shapely"):
        others = ~shapely.is_geometry(items)
        features[~others] = shapely.to_wkb(items[~others])
    for row in np.flatnonzero(others):
        item = items[row]
        if not (item is None or isinstance(item, Value | RegionBase | bytes)):
            raise GeometryError(f"expected a shape or a geometry, not {item!r:.60}", int(row))
        features[row] = item._handle if isinstance(item, Value | RegionBase) else item
    return features
