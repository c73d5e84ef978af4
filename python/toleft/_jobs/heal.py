"""Gaps closed, duplicates dropped, and legs joined into contours."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import warn
from .._layers.geometries import as_shapely
from .._layers.input import Curves
from .._layers.operands import as_given
from .._layers.tables import Table, by_feature, geo_table, joined_table
from .._lists import Lists
from .._numbers import Floats, Integers, Words, number
from .._shapes.planar import Curve
from .._shapes.values import wrap

if TYPE_CHECKING:
    import geopandas


@dataclass(frozen=True, eq=False)
class Changes:
    """What healing did: "joined", "attached", "duplicate" or "removed".

    A gap that could not be closed without moving a point too far is "unjoined". A size is the
    distance moved, the length dropped or the width of the gap.
    """

    kinds: Words
    points: Floats = field(repr=False)
    sizes: Floats
    sources: Lists

    def __len__(self) -> int:
        return len(self.kinds)


@dataclass(frozen=True, eq=False)
class Healed:
    """Mended lines and contours. `sources[i]` are the rows that curve i is made of."""

    sources: Lists
    closed: NDArray[np.bool_]
    changes: Changes
    _geometries: _native.Geometries = field(repr=False)
    _main_sources: Integers = field(repr=False)
    _crs: Any = field(repr=False)
    _table: Table = field(repr=False)

    def __len__(self) -> int:
        return len(self.closed)

    def curves(self) -> list[Curve]:
        """With their arcs."""
        return [wrap(Curve, curve) for curve in self._geometries.outlines()]

    def to_geopandas(self, *, flatten: float | None = None) -> geopandas.GeoDataFrame:
        """The columns sources and closed, then the attributes of each curve's main source.

        That source's label is its index. With no `flatten`, arcs get a default and a warning.
        """
        features = [(self._table, self._main_sources)]
        return joined_table(self._columns(), self._lines(flatten), self._crs, features)

    def joined(self, *, flatten: float | None = None) -> geopandas.GeoDataFrame:
        """A row for each curve and each of its sources, with that source's attributes.

        Its index is the labels of `a`, and `row` is the place in this result.
        """
        table = geo_table(self._columns(), self._lines(flatten), self._crs)
        return by_feature(table, "sources", self.sources, self._table)

    def _columns(self) -> dict[str, Any]:
        return {"sources": self.sources, "closed": self.closed}

    def _lines(self, flatten: float | None) -> NDArray[Any]:
        lines = self._geometries
        lines = lines if flatten is None else lines.flattened_lines(number(flatten))
        return as_shapely(lines, lines.flattened_lines)


def heal(a: Curves, *, tolerance: float, threads: int = 0) -> Any:
    """Closes the gaps of at most `tolerance`, and drops what is drawn twice or is smaller than it.

    No point moves by more than `tolerance`, and arcs stay arcs. The curves of a drawing are joined
    into the longest paths within each layer, and the features of a map stay apart. If `a` is a
    GeoDataFrame it gives one, and otherwise `Healed`.
    """
    distance = number(tolerance)
    operand = as_given(a, "a", distance)
    made = _native.heal(operand.features, distance, threads)
    kinds, numbers, concerned = made["changes"]
    if unjoined := kinds.count("unjoined"):
        warn(f"{operand.name}: gaps left open, since a point would have moved too far: {unjoined}")
    changes = Changes(np.array(kinds, str), numbers[:, :2], numbers[:, 2], Lists(*concerned))
    public = Lists(*made["sources"]), made["closed"], changes
    healed = Healed(*public, made["geometries"], made["main_sources"], operand.crs, operand.table)
    return healed.to_geopandas() if operand.is_frame else healed
