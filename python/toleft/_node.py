"""Lines, split wherever they meet."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._errors import naming
from ._input import (
    Curves,
    load,
)
from ._lists import Lists
from ._numbers import Floats, Integers, floats, number
from ._tables import geo_table

if TYPE_CHECKING:
    import geopandas


@dataclass(frozen=True, eq=False)
class Network:
    """Edges that, taken exactly, meet only at their ends.

    Edge i is `points[offsets[i]:offsets[i + 1]]`, and `sources[i]` are the curves along it. Each
    segment that became a point is listed by its curve and its place. `drift` is the farthest that
    a vertex moved. `grid` is the spacing that was asked for, or that floats alone needed.
    """

    points: Floats = field(repr=False)
    offsets: Integers = field(repr=False)
    sources: Lists
    collapsed_curves: Integers
    collapsed_points: Floats = field(repr=False)
    drift: float
    grid: float | None
    _crs: Any = field(repr=False)

    def __len__(self) -> int:
        return len(self.sources)

    @property
    def edges(self) -> list[Floats]:
        return np.split(self.points, self.offsets[1:])[:-1]

    def to_geopandas(self) -> geopandas.GeoDataFrame:
        """A line for each edge, with the column sources."""
        import shapely

        edge_of_point = np.repeat(np.arange(len(self)), np.diff(self.offsets))
        lines = shapely.linestrings(self.points, indices=edge_of_point) if self else []
        return geo_table({"sources": self.sources}, lines, self._crs)


def grid_spacing(grid: float | Fraction | str | None) -> str | None:
    if isinstance(grid, Fraction):
        with naming("grid"):
            floats([grid.numerator, grid.denominator])
    return None if grid is None else str(grid)


def node(
    a: Curves,
    *,
    grid: float | Fraction | str | None = None,
    flatten: float | None = None,
    threads: int = 0,
) -> Network:
    """Splits lines wherever they meet. It always ends, and checks its own result exactly.

    With `grid`, every vertex is snapped to it. A float is taken as it prints, so 0.001 is exactly
    a thousandth. Arcs are refused unless `flatten` says how far their chords may stray.
    """
    spacing = grid_spacing(grid)
    given = load(a, "a")
    it = _native.node(given.layer, spacing, None if flatten is None else number(flatten), threads)
    return Network(
        points=it["points"],
        offsets=it["offsets"],
        sources=Lists(*it["sources"]),
        collapsed_curves=it["collapsed_curves"],
        collapsed_points=it["collapsed_points"],
        drift=it["drift"],
        grid=it["grid"],
        _crs=given.crs,
    )
