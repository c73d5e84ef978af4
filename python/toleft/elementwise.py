"""Boolean operations and predicates on pairs of geometries, with Shapely's names.

Each argument is one of Shapely's geometries, a shape, a region or None; or an array of them, and
the two broadcast. A GeoSeries or a GeoDataFrame gives a series with its index. A filled shape is
an area, and any other is a line, even a circle. With None, a predicate is false.

`threads`, of which 0 is one a core, never changes an answer.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from . import _native
from ._errors import GeometryError
from ._layers.broadcast import broadcast_geometries
from ._layers.geometries import as_shapely
from ._layers.input import Curves
from ._numbers import Grid, grid_spacing, number
from ._shapes.region import Operation

__all__ = [
    "contains",
    "contains_properly",
    "covered_by",
    "covers",
    "crosses",
    "difference",
    "disjoint",
    "equals",
    "intersection",
    "intersects",
    "overlaps",
    "relate",
    "relate_pattern",
    "symmetric_difference",
    "touches",
    "union",
    "within",
]


def intersection(
    a: Curves, b: Curves, *, grid: Grid = None, flatten: float | None = None, threads: int = 0
) -> Any:
    """The part of one that is in the other, which must be an area. It keeps its dimension.

    So what only touches gives an empty geometry. Each result is valid, and is rounded alone.
    `grid` and `flatten` are as in `toleft.overlay`.
    """
    return _combine("intersection", a, b, grid, flatten, threads)


def difference(
    a: Curves, b: Curves, *, grid: Grid = None, flatten: float | None = None, threads: int = 0
) -> Any:
    """The part of `a` that is not in the area of `b`. See `intersection`."""
    return _combine("difference", a, b, grid, flatten, threads)


def union(
    a: Curves, b: Curves, *, grid: Grid = None, flatten: float | None = None, threads: int = 0
) -> Any:
    """What either area covers. See `intersection`."""
    return _combine("union", a, b, grid, flatten, threads)


def symmetric_difference(
    a: Curves, b: Curves, *, grid: Grid = None, flatten: float | None = None, threads: int = 0
) -> Any:
    """What just one of the two areas covers. See `intersection`."""
    return _combine("xor", a, b, grid, flatten, threads)


def relate(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """The DE-9IM matrix, as nine characters. Lines have a boundary by the Mod-2 rule."""
    given = broadcast_geometries(a, b)
    matrices = _native.relate_pairs(given.features, given.pairs, threads)
    return given.result(np.array(matrices["distinct"], object)[matrices["codes"]], None)


def relate_pattern(a: Curves, b: Curves, pattern: str, *, threads: int = 0) -> Any:
    """Whether the matrix fits nine characters of T, F, 0, 1, 2 and *."""
    return _holds(pattern, a, b, threads)


def intersects(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """Whether the two share a point."""
    return _holds("intersects", a, b, threads)


def disjoint(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """Whether the two share no point."""
    return _holds("disjoint", a, b, threads)


def touches(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """Whether the two share a point, but their interiors do not."""
    return _holds("touches", a, b, threads)


def crosses(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """Whether their interiors meet, and one of lower dimension leaves the other; or lines cross."""
    return _holds("crosses", a, b, threads)


def overlaps(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """Whether the two have one dimension, share a set of it, and neither covers the other."""
    return _holds("overlaps", a, b, threads)


def equals(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """Whether the two are the same set of points."""
    return _holds("equals", a, b, threads)


def contains(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """Whether `a` covers `b`, and their interiors meet."""
    return _holds("contains", a, b, threads)


def contains_properly(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """Whether `b` is in the interior of `a`."""
    return _holds("contains_properly", a, b, threads)


def within(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """Whether `b` contains `a`."""
    return _holds("within", a, b, threads)


def covers(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """Whether `b` has a point, and `a` has all of them."""
    return _holds("covers", a, b, threads)


def covered_by(a: Curves, b: Curves, *, threads: int = 0) -> Any:
    """Whether `b` covers `a`."""
    return _holds("covered_by", a, b, threads)


def _holds(predicate: str, a: Curves, b: Curves, threads: int) -> Any:
    given = broadcast_geometries(a, b)
    answers = _native.holds_for_pairs(predicate, given.features, given.pairs, threads)
    return given.result(answers, False)


def _combine(
    operation: Operation, a: Curves, b: Curves, grid: Grid, flatten: float | None, threads: int
) -> Any:
    given, spacing = broadcast_geometries(a, b), grid_spacing(grid)

    def attempt(distance: float | None) -> tuple[_native.Geometries, list[list[int]]]:
        try:
            return _native.combine_pairs(
                operation, given.features, given.pairs, spacing, distance, threads
            )
        except GeometryError as error:
            if error.argument is not None or error.row is None:
                raise
            raise GeometryError(error.cause, given.row_of(error.row)) from None

    made, invalid = attempt(None if flatten is None else number(flatten))
    for operand, rows in zip(given.operands, invalid, strict=True):
        operand.note_invalid(rows)
    geometries = given.filled(as_shapely(made, lambda distance: attempt(distance)[0]), None)
    if given.index is None:
        return geometries[()]
    import geopandas

    return geopandas.GeoSeries(geometries, given.index, crs=given.crs)
