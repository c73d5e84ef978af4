"""Python's and NumPy's numbers as float64, unchanged or not at all."""

from __future__ import annotations

import math
import numbers
import sys
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import GeometryError, NotRealError, naming

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Words: TypeAlias = NDArray[np.str_]
Vector: TypeAlias = tuple[float, ...]
Grid: TypeAlias = float | Fraction | str | None

LOCATIONS = np.array(["inside", "boundary", "outside"])

# Every integer of smaller size is a float.
_FIRST_GAP = 2.0**53

# No array has more.
_MOST_AXES = 64


def floats(values: ArrayLike, widths: tuple[int, ...] = ()) -> Floats:
    """The same numbers, as aligned float64. It copies only if it must.

    `widths` are those that the last axis may have. They only tell which ragged row to blame.
    """
    if hasattr(values, "columns"):
        if not hasattr(values, "geometry"):
            return _floats_of_table(values)
        values = cast(Any, values).geometry
    given = as_array(values, widths)
    if given.dtype == object and given.size and is_shapely(given.flat[0]):
        return _coordinates(given)
    if given.dtype.kind not in "fiubO" and isinstance(values, list | tuple):
        # One string makes strings of all, which hides its row.
        given = np.asarray(values, dtype=object)
    kind = given.dtype.kind
    if kind not in "fiubO":
        raise TypeError(f"coordinates must be real numbers, not {given.dtype}")
    if kind == "f" and not isinstance(values, np.ndarray) and (abs(given) >= _FIRST_GAP).any():
        # NumPy has already rounded any integer that stood among floats.
        given, kind = np.asarray(values, dtype=object), "O"
    if kind == "O":
        each = [_nearest(value, place) for place, value in np.ndenumerate(given)]
        rounded = np.array(each).reshape(given.shape)
    else:
        with np.errstate(over="ignore", under="ignore"):
            rounded = np.require(given, np.float64, ["ALIGNED", "ENSUREARRAY"])
    if kind == "O" or given.itemsize > (8 if kind == "f" else 4):
        _refuse_first(_changed(given, rounded), given, "cannot be held exactly by a float64")
    # NumPy calls an empty array aligned wherever it points.
    return rounded if rounded.size else np.empty(rounded.shape)


def is_shapely(item: object) -> bool:
    """Shapely is optional, and none of its geometries can exist before it is imported."""
    return "shapely" in sys.modules and isinstance(item, sys.modules["shapely"].Geometry)


def _coordinates(geometries: NDArray[Any]) -> Floats:
    """Those of each of an array of Shapely's points, or all those of one other geometry."""
    import shapely

    known = np.where(shapely.is_geometry(geometries), geometries, np.array(None))
    types = shapely.get_type_id(known)
    is_point = np.asarray((types == shapely.GeometryType.POINT) & ~shapely.is_empty(known))
    numbers: Floats = shapely.get_coordinates(known, include_z=bool(shapely.has_z(known).any()))
    if is_point.all():
        return numbers.reshape(*geometries.shape, -1)
    if not geometries.ndim:
        return numbers
    row = np.unravel_index(is_point.argmin(), is_point.shape)[0]
    raise GeometryError("expected a point that is not empty", int(row))


def _floats_of_table(table: Any) -> Floats:
    """Column by column, since a table rounds its integers when it merges them with floats."""
    if hasattr(table, "iloc"):
        # With a gap in it, even one column of integers would come as floats.
        columns = [it.astype(object) if it.hasnans else it for _, it in table.items()]
    else:
        columns = [table[name] for name in getattr(table, "column_names", table.columns)]
    converted = np.empty((len(table), len(columns)))
    for place, column in enumerate(columns):
        converted[:, place : place + 1] = floats(np.asarray(column)[:, None])
    return converted


def as_array(values: Any, widths: tuple[int, ...] = ()) -> NDArray[Any]:
    """`np.asarray`, but a mask is not dropped, and a ragged row is named."""
    is_list = isinstance(values, list | tuple)
    if isinstance(values, np.ma.MaskedArray):
        _refuse_first(np.ma.getmaskarray(values), values, "is masked")
    elif is_list and _has_masked(values):
        row = next(row for row, item in enumerate(values) if _has_masked([item]))
        is_row = isinstance(values[row], list | tuple) or values[row].ndim
        raise GeometryError("a number is masked", row if is_row else None)
    try:
        return np.asarray(values)
    except ValueError:
        if is_list:
            _refuse_ragged([shape_of(item) for item in values], widths)
        raise


def shape_of(item: Any) -> tuple[int, ...] | None:
    """None if it is ragged."""
    try:
        return tuple(np.shape(item))
    except ValueError:
        return None


def _has_masked(level: Any) -> bool:
    for _ in range(_MOST_AXES):
        # Long lists have few types, so this is faster than asking each item.
        types = set(map(type, level))
        may_have = any(issubclass(it, np.ma.MaskedArray) for it in types)
        if may_have and any(map(np.ma.is_masked, level)):
            return True
        if not any(issubclass(it, list | tuple) for it in types):
            break
        level = [inner for item in level if isinstance(item, list | tuple) for inner in item]
    return False


def _refuse_ragged(shapes: list[tuple[int, ...] | None], widths: tuple[int, ...]) -> None:
    fitting = (shape for shape in shapes if shape and shape[-1] in widths)
    usual = next(fitting, shapes[0])
    for row, shape in enumerate(shapes):
        if shape is None:
            raise GeometryError("its parts differ in shape", row) from None
        if shape != usual:
            raise GeometryError(f"its shape is {shape}, but another's is {usual}", row) from None


def _nearest(value: object, place: tuple[int, ...]) -> float:
    if not isinstance(value, numbers.Real | Decimal):
        if value is None or value is getattr(sys.modules.get("pandas"), "NA", None):
            return math.nan
        cause = f"coordinates must be real numbers, not {type(value).__name__}"
        raise NotRealError(cause, place[0] if len(place) > 1 else None)
    try:
        return float(value)
    except OverflowError:
        return math.inf


def _changed(given: NDArray[Any], rounded: Floats) -> NDArray[np.bool_]:
    changed = np.zeros(given.shape, bool)
    suspects = ~np.isnan(rounded) if given.dtype.kind in "fO" else abs(rounded) >= _FIRST_GAP
    if given.dtype.kind == "f":
        changed[suspects] = given[suspects] != rounded[suspects]
    else:
        # Python compares an integer with a float exactly. NumPy rounds the integer first.
        plain = [int(it) if isinstance(it, np.integer) else it for it in given[suspects].tolist()]
        changed[suspects] = [a != b for a, b in zip(plain, rounded[suspects].tolist(), strict=True)]
    return changed


def _refuse_first(bad: NDArray[np.bool_], given: NDArray[Any], cause: str) -> None:
    if bad.any():
        place = np.unravel_index(bad.argmax(), bad.shape)
        value = given[place]
        is_short = isinstance(value, int | np.integer) and int(value).bit_length() <= 128
        row = int(place[0]) if bad.ndim > 1 else None
        raise GeometryError(f"{value if is_short else 'a number'} {cause}", row)


def number(value: float) -> float:
    if type(value) is float:
        return value
    converted = floats(value)
    if converted.ndim:
        raise TypeError(f"expected one number, but the shape is {converted.shape}")
    return float(converted)


def grid_spacing(grid: Grid) -> str | None:
    if isinstance(grid, Fraction):
        with naming("grid"):
            floats([grid.numerator, grid.denominator])
    return None if grid is None else str(grid)


def gap_area(max_gap: float) -> float:
    if not (area := number(max_gap)) >= 0:
        raise GeometryError("max_gap is an area, so it must not be below zero")
    return area


def vector(values: ArrayLike, width: int) -> list[float]:
    if isinstance(values, tuple | list) and [type(value) for value in values] == [float] * width:
        return list(values)
    converted = floats(values)
    if converted.shape != (width,):
        raise GeometryError(f"expected {width} numbers, but the shape is {converted.shape}")
    return [float(value) for value in converted]


def rows(values: ArrayLike, width: int) -> Floats:
    """An array of shape (n, width), all finite."""
    converted = floats(values, (width,))
    if converted.shape == (0,):
        return converted.reshape(0, width)
    if converted.shape[1:] != (width,):
        raise GeometryError(f"expected the shape (n, {width}), not {converted.shape}")
    _refuse_first(~np.isfinite(converted), converted, "is NaN or infinite")
    return converted


def broadcast(width: int, *each: ArrayLike) -> tuple[tuple[int, ...], list[Floats]]:
    """The common shape of arrays of points, without its last axis; and each as (n, width)."""
    arrays = [floats(values, (width,)) for values in each]
    for array in arrays:
        if array.shape[-1:] != (width,):
            raise GeometryError(f"expected the shape (..., {width}), not {array.shape}")
    shape = np.broadcast_shapes(*(array.shape for array in arrays))
    return shape[:-1], [np.broadcast_to(array, shape).reshape(-1, width) for array in arrays]
