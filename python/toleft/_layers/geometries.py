"""Results in floats, as Shapely geometries and as WKT."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import warn

# Gives the same result again, with chords that stray at most this far in place of its arcs.
Flattener = Callable[[float], _native.Geometries]


def default_flatten(geometries: _native.Geometries, *, for_wkt: bool = False) -> float | None:
    """The distance to flatten to, with a warning; None if there is nothing to flatten."""
    distance = geometries.default_flatten(for_wkt)
    if distance is not None:
        lack = "WKT has no ellipses" if for_wkt else "Shapely has no arcs"
        warn(f"{lack}, so arcs became chords within {distance:g}; flatten sets that distance")
    return distance


def as_wkt(geometries: _native.Geometries, flattened: Flattener) -> list[str]:
    distance = default_flatten(geometries, for_wkt=True)
    return (geometries if distance is None else flattened(distance)).wkt()


def as_shapely(geometries: _native.Geometries, flattened: Flattener) -> NDArray[Any]:
    distance = default_flatten(geometries)
    return straight_as_shapely(geometries if distance is None else flattened(distance))


def straight_as_shapely(geometries: _native.Geometries) -> NDArray[Any]:
    import shapely

    return np.asarray(shapely.from_wkb(np.array(geometries.wkb(), object)))
