"""Where curves come within a tolerance of each other."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _native
from .._layers.input import Curves, load_layers
from .._layers.tables import Table, by_pair, geo_table, pairs_among
from .._lists import Lists
from .._numbers import Floats, Words, number

if TYPE_CHECKING:
    import geopandas


@dataclass(frozen=True, eq=False)
class Contacts:
    """Sorted by x and then y, with overlaps last. It is false if there is none.

    `far_points` is NaN but for an overlap. `gaps` is the distance from a point to the other curve.
    An overlap with no two ends, such as of whole circles or of lines, has no far point either.
    """

    kinds: Words
    points: Floats
    far_points: Floats = field(repr=False)
    gaps: Floats
    curves: Lists
    curves_b: Lists = field(repr=False)
    _crs: Any = field(repr=False)
    _tables: list[Table] = field(repr=False)

    def __len__(self) -> int:
        return len(self.kinds)

    def to_geopandas(self) -> geopandas.GeoDataFrame:
        """With the columns kind, curves, gap, and with `b`, curves_b.

        An overlap is its chord, or its point if it has no far point.
        """
        import shapely

        geometry = shapely.points(self.points)
        is_line = ~np.isnan(self.far_points[:, 0])
        geometry[is_line] = shapely.linestrings(
            np.stack([self.points, self.far_points], 1)[is_line]
        )
        second = {"curves_b": self.curves_b} if len(self._tables) == 2 else {}
        columns = {"kind": self.kinds, "curves": self.curves, **second, "gap": self.gaps}
        return geo_table(columns, geometry, self._crs)

    def joined(self) -> geopandas.GeoDataFrame:
        """A row for each contact and pair of features, with the attributes of both.

        Its index is the labels of `a`, and `row` is the place in this result.
        """
        pairs = pairs_among([self.curves, self.curves_b][: len(self._tables)])
        return by_pair(self.to_geopandas(), pairs, self._tables)


def contacts(a: Curves, b: Curves | None = None, *, tolerance: float, threads: int = 0) -> Contacts:
    """`intersections` for inexact drawings: one row for each place where two curves come within
    `tolerance` of each other. No geometry moves.

    An overlap may have no far point, as when whole circles or lines coincide.
    """
    layers, tables, crs = load_layers(a, b, number(tolerance))
    kinds, numbers, [ours, theirs] = _native.contacts(layers, number(tolerance), threads)
    places = numbers[:, :2], numbers[:, 2:4], numbers[:, 4]
    return Contacts(np.array(kinds, str), *places, Lists(*ours), Lists(*theirs), crs, tables)
