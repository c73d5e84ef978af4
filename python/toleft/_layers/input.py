"""Arrays, shapes, Shapely geometries and files, as the kernel's layers."""

from __future__ import annotations

import math
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import GeometryError, ReadWarning, naming, warn
from .._numbers import Floats, floats, is_shapely, number, shape_of
from .._numbers import rows as finite_rows
from .._shapes.planar import Segment
from .._shapes.values import RegionBase, Value
from .flat import are_shapely, flat_of
from .tables import Columns, FileTable, FrameTable, Table

PathLike: TypeAlias = str | os.PathLike[str]

# An array of segments, shapes or Shapely geometries, a GeoSeries or a GeoDataFrame, or a file.
Curves: TypeAlias = Any

END_COLUMNS = ["x1", "y1", "x2", "y2"]


@dataclass(frozen=True)
class File:
    """A path, with how it is to be read. A bare path serves wherever the defaults do.

    `layers` names those to read, of a drawing, a GeoPackage or a zip; the default is all.
    `spline_tolerance` is how far a flattened spline may stray; the default is 1/10000 of its size,
    and within the tolerance of a check or a search. `visible` reads only what a drawing shows.
    `encoding`, such as "windows-1251", overrules the one that the file declares.
    """

    path: PathLike
    _: KW_ONLY
    layers: str | Sequence[str] = ()
    spline_tolerance: float | None = None
    visible: bool = False
    encoding: str | None = None


@dataclass(frozen=True)
class Input:
    layer: _native.Layer
    crs: Any
    table: Table


def is_file(source: Curves) -> bool:
    return isinstance(source, str | os.PathLike | File)


def is_frame(source: Curves) -> bool:
    return hasattr(source, "columns") and hasattr(source, "geometry")


def as_file(source: PathLike | File) -> File:
    return source if isinstance(source, File) else File(source)


def read(
    file: File,
    *,
    for_check: bool = False,
    tolerance: float | None = None,
    with_attributes: bool = False,
    with_sites: bool = False,
) -> _native.Layer:
    # This raises the OSError that Python's users expect.
    os.stat(file.path)
    if os.path.isdir(file.path) and os.path.normpath(file.path).lower().endswith("parquet"):
        raise GeometryError(
            f"{file.path}: read a folder of Parquet with geopandas.read_parquet, or give it to"
            " toleft.dask"
        )
    stray = None if file.spline_tolerance is None else number(file.spline_tolerance)
    if stray is not None and not 0 < stray < np.inf:
        raise GeometryError("spline_tolerance must be finite and above zero")
    layers = [file.layers] if isinstance(file.layers, str) else list(file.layers)
    # To the readers, a lone dash is standard input.
    path = os.path.join(".", "-") if os.fspath(file.path) == "-" else file.path
    layer = _native.Layer.read(
        path,
        layers,
        stray,
        bool(file.visible),
        file.encoding,
        tolerance,
        with_attributes,
        for_check,
        with_sites,
    )
    for note in layer.notes():
        warn(f"{file.path}: {note}")
    return layer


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
        file = replace(as_file(source), path=os.path.abspath(as_file(source).path))
        return FileTable(partial(_read_attributes, file, _version(file)))
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(source, pandas.Series):
        return FrameTable(pandas.DataFrame(index=source.index), [])
    if not (pandas and isinstance(source, pandas.DataFrame)):
        return Table()
    geometry = [source.geometry.name] if hasattr(source, "geometry") else END_COLUMNS
    return FrameTable(pandas.DataFrame.copy(source, deep=False), geometry)


def _version(file: File) -> tuple[int, int]:
    status = os.stat(file.path)
    return status.st_size, status.st_mtime_ns


def _read_attributes(file: File, version: tuple[int, int]) -> Columns:
    """A search leaves out a file's attributes, which most callers never ask for."""
    if _version(file) != version:
        raise GeometryError(f"{file.path}: it has changed since this result was made")
    with warnings.catch_warnings():
        # The first reading gave these.
        warnings.simplefilter("ignore", ReadWarning)
        return read(file, for_check=True, with_attributes=True).attributes()


def crs_of(source: Curves) -> Any:
    column = getattr(source, "geometry", source)
    if getattr(getattr(column, "dtype", None), "name", None) != "geometry":
        return None
    # The GeometryArray holds it, even inside a plain Series.
    return getattr(getattr(column, "array", column), "crs", None)


def common_crs(systems: Sequence[Any]) -> Any:
    """The first that is known. Nothing is reprojected, so a second that differs gets a warning."""
    known = [crs for crs in systems if crs is not None]
    if len(known) == 2 and not are_one_system(*known):
        warn(
            f"a is in {known[0]}, but b is in {known[1]}; nothing is reprojected, so the rows hold"
            " only if these are one system"
        )
    return known[0] if known else None


def are_one_system(ours: Any, theirs: Any) -> bool:
    if ours is theirs or ours is None or theirs is None:
        return ours is theirs
    try:
        import pyproj
    except ImportError:
        return bool(ours == theirs)
    try:
        first, second = (pyproj.CRS(it) for it in (ours, theirs))
        first, second = (it.sub_crs_list[0] if it.is_compound else it for it in (first, second))
        if first.equals(second, ignore_axis_order=True):
            return True
        # Esri's WKT has other names and axes than the system that it stands for.
        code = first.to_epsg()
        return code is not None and code == second.to_epsg()
    except pyproj.exceptions.CRSError:
        return bool(ours == theirs)


def layer_of(rows: NDArray[Any], name: str, *, for_check: bool = False) -> _native.Layer:
    """From what `items_of` or `plain` gives."""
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
    if hasattr(table, "geometry"):
        return table.geometry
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
