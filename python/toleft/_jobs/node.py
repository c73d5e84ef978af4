"""Lines, split wherever they meet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._layers.columns import columns_named, group_numbers
from .._layers.input import Curves, load
from .._layers.tables import Table, geo_table, joined_table
from .._lists import Lists
from .._numbers import Floats, Grid, Integers, grid_spacing, number

if TYPE_CHECKING:
    import geopandas


@dataclass(frozen=True, eq=False)
class Network:
    """Edges that, taken exactly, meet only at their ends, unless they are on different levels.

    Edge i is `points[offsets[i]:offsets[i + 1]]`, and `sources[i]` are the curves along it. Each
    segment that became a point is listed by its curve and its place. `drift` is the farthest that
    a vertex moved. `grid` is the spacing that was asked for, or that floats alone needed.

    As a graph, edge i runs from node `ends[i, 0]` to node `ends[i, 1]`, and `reversed[i]` are the
    sources that run against it. `nodes` are points, and `degrees` count the ends of edges at each.
    """

    points: Floats = field(repr=False)
    offsets: Integers = field(repr=False)
    sources: Lists
    reversed: Lists = field(repr=False)
    ends: Integers = field(repr=False)
    nodes: Floats = field(repr=False)
    degrees: Integers = field(repr=False)
    collapsed_curves: Integers
    collapsed_points: Floats = field(repr=False)
    drift: float
    grid: float | None
    _crs: Any = field(repr=False)
    _table: Table = field(repr=False)

    def __len__(self) -> int:
        return len(self.sources)

    @property
    def edges(self) -> list[Floats]:
        points = self.points
        return [points[first:end] for first, end in pairwise(self.offsets.tolist())]

    def to_geopandas(self) -> geopandas.GeoDataFrame:
        """A line for each edge, with the column sources."""
        return geo_table({"sources": self.sources}, self._lines(), self._crs)

    def graph(self) -> tuple[geopandas.GeoDataFrame, geopandas.GeoDataFrame]:
        """The nodes, with node and degree; and the edges, with sources, from, to and reversed."""
        import shapely

        numbers = {"node": np.arange(len(self.nodes)), "degree": self.degrees}
        columns = {"sources": self.sources, **self._end_columns(), "reversed": self.reversed}
        edges = geo_table(columns, self._lines(), self._crs)
        return geo_table(numbers, shapely.points(self.nodes), self._crs), edges

    def joined(self) -> geopandas.GeoDataFrame:
        """A row for each edge and each of its sources, with that source's attributes.

        Its index is the labels of `a`, and `row` is the edge. `from` and `to` are its nodes, and
        `reversed` tells whether this source runs against it.
        """
        rows, sources, against = self.sources.rows, self.sources.values, self.reversed
        count = sources.max(initial=0) + 1
        is_reversed = np.isin(rows * count + sources, against.rows * count + against.values)
        ends = {name: nodes[rows] for name, nodes in self._end_columns().items()}
        columns = {"row": rows, **ends, "reversed": is_reversed, "a": sources}
        return joined_table(columns, self._lines()[rows], self._crs, [(self._table, sources)])

    def _end_columns(self) -> dict[str, Integers]:
        return {"from": self.ends[:, 0], "to": self.ends[:, 1]}

    def _lines(self) -> NDArray[Any]:
        import shapely

        edge_of_point = np.repeat(np.arange(len(self)), np.diff(self.offsets))
        lines = shapely.linestrings(self.points, indices=edge_of_point) if self else []
        return np.asarray(lines, object)


def node(
    a: Curves,
    *,
    level: str | Sequence[str] = (),
    grid: Grid = None,
    flatten: float | None = None,
    threads: int = 0,
) -> Network:
    """Splits lines wherever they meet. It always ends, and checks its own result exactly.

    With `grid`, every vertex is snapped to it. A float is taken as it prints, so 0.001 is exactly
    a thousandth. Arcs are refused unless `flatten` says how far their chords may stray.

    `level` names columns, such as "bridge". Lines that differ in those are on different levels, and
    meet only at vertices that they share. No value, zero and "no" are one level, the ground.
    """
    spacing = grid_spacing(grid)
    given = load(a, "a")
    names = [level] if isinstance(level, str) else list(level)
    levels = group_numbers([_level_names(it) for it in columns_named(given.table, names, "a")])
    distance = None if flatten is None else number(flatten)
    it = _native.node(given.layer, levels, spacing, distance, threads)
    return Network(
        points=it["points"],
        offsets=it["offsets"],
        sources=Lists(*it["sources"]),
        reversed=Lists(*it["reversed"]),
        ends=it["ends"],
        nodes=it["nodes"],
        degrees=it["degrees"],
        collapsed_curves=it["collapsed_curves"],
        collapsed_points=it["collapsed_points"],
        drift=it["drift"],
        grid=it["grid"],
        _crs=given.crs,
        _table=given.table,
    )


def _level_names(column: Any) -> Any:
    """A Series with one text for all the ways in which a level may be written."""
    import pandas

    values = column.astype(object)
    return pandas.Series(_native.level_names([str(it) for it in values.where(values.notna(), "")]))
