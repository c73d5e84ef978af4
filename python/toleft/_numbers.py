"""Python's and NumPy's numbers as float64, unchanged or not at all."""

import math
import numbers
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import GeometryError

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Words: TypeAlias = NDArray[np.str_]
Vector: TypeAlias = tuple[float, ...]

LOCATIONS = np.array(["inside", "boundary", "outside"])

# Every integer of smaller size is a float.
_FIRST_GAP = 2.0**53


def floats(values: ArrayLike) -> Floats:
    """The same numbers, as aligned float64. It copies only if it must."""
    if isinstance(values, np.ma.MaskedArray):
        _refuse_first(np.ma.getmaskarray(values), values, "is masked")
    given = np.asarray(values)
    kind = given.dtype.kind
    if kind not in "fiubO":
        raise TypeError(f"coordinates must be real numbers, not {given.dtype}")
    if kind == "f" and not isinstance(values, np.ndarray) and (abs(given) >= _FIRST_GAP).any():
        # NumPy has already rounded any integer that stood among floats.
        given, kind = np.asarray(values, dtype=object), "O"
    if kind == "O":
        rounded = np.array([_nearest(value) for value in given.flat]).reshape(given.shape)
    else:
        with np.errstate(over="ignore", under="ignore"):
            rounded = np.require(given, np.float64, ["ALIGNED", "ENSUREARRAY"])
    if kind == "O" or given.itemsize > (8 if kind == "f" else 4):
        _refuse_first(_changed(given, rounded), given, "cannot be held exactly by a float64")
    # NumPy calls an empty array aligned wherever it points.
    return rounded if rounded.size else np.empty(rounded.shape)


def _nearest(value: object) -> float:
    if value is None:
        return math.nan
    if not isinstance(value, numbers.Real | Decimal):
        raise TypeError(f"coordinates must be real numbers, not {type(value).__name__}")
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


def vector(values: ArrayLike, width: int) -> list[float]:
    if isinstance(values, tuple | list) and [type(value) for value in values] == [float] * width:
        return list(values)
    converted = floats(values)
    if converted.shape != (width,):
        raise GeometryError(f"expected {width} numbers, but the shape is {converted.shape}")
    return [float(value) for value in converted]


def vectors(width: int, *each: ArrayLike) -> list[float]:
    """The numbers of several points or directions, in one list."""
    return [value for values in each for value in vector(values, width)]


def rows(values: ArrayLike, width: int) -> Floats:
    """An array of shape (n, width), all finite."""
    converted = floats(values)
    if converted.shape == (0,):
        return converted.reshape(0, width)
    if converted.shape[1:] != (width,):
        raise GeometryError(f"expected the shape (n, {width}), not {converted.shape}")
    _refuse_first(~np.isfinite(converted), converted, "is NaN or infinite")
    return converted


def broadcast(width: int, *each: ArrayLike) -> tuple[tuple[int, ...], list[Floats]]:
    """The common shape of arrays of points, without its last axis; and each as (n, width)."""
    arrays = [floats(values) for values in each]
    for array in arrays:
        if array.shape[-1:] != (width,):
            raise GeometryError(f"expected the shape (..., {width}), not {array.shape}")
    shape = np.broadcast_shapes(*(array.shape for array in arrays))
    return shape[:-1], [np.broadcast_to(array, shape).reshape(-1, width) for array in arrays]
