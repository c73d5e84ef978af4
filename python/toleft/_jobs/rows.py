"""The rows of a job on areas, and their table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._layers.columns import codes_of
from .._layers.geometries import as_shapely, as_wkt, default_flatten, straight_as_shapely
from .._layers.tables import Table, by_feature, described, geo_table, joined_table, positions, taken
from .._lists import Lists
from .._numbers import Floats, Integers
from .._shapes.planar import Curve
from .._shapes.values import wrap

if TYPE_CHECKING:
    import geopandas

# What a row with several sources gets of an attribute: the value that all have, or the first's.
Shared: TypeAlias = Literal["null", "first"]

# What the rows of a job come from: one feature, a feature of each layer, or a group of features.
Origin: TypeAlias = Literal["feature", "pair", "group"]


@dataclass(frozen=True)
class Layout:
    """What the table of a job is made of, beside its rows."""

    tables: Sequence[Table]
    crs: Any
    origin: Origin
    columns: Sequence[str]
    shared: Shared = "null"
    # The columns and index levels that a dissolve grouped by.
    keys: Sequence[str] = ()


class Flattenings:
    """The job again, with arcs flattened. Areas must be flattened as they are rounded."""

    def __init__(self, made: _native._Rows, run: Callable[[float], _native._Rows]) -> None:
        self._geometries, self._run = made["geometries"], run
        self._known: dict[float, _native._Rows] = {}

    def within(self, distance: float) -> _native._Rows:
        if distance not in self._known:
            self._known[distance] = self._run(distance)
        return self._known[distance]

    def __getstate__(self) -> dict[str, Any]:
        """Only the default distances are ever asked for, so a pickle needs no input."""
        if "_run" in vars(self):
            for for_wkt in False, True:
                if (distance := self._geometries.default_flatten(for_wkt)) is not None:
                    self.within(distance)
        return {"_known": self._known}


@dataclass(frozen=True, eq=False, repr=False)
class Rows:
    """The result of a job on areas. What is empty has no row.

    `sources[i]` are the rows of `a` that row i comes from. In an overlay `others[i]` is its row of
    `b`, and otherwise -1. `areas` are those of the exact result. `distances` are NaN but in an
    offset. `mended` counts the places that needed more than rounding, and `drift` bounds how far
    rounding moved a boundary.
    """

    sources: Lists
    others: Integers
    areas: Floats
    distances: Floats
    mended: int
    drift: float
    _made: _native._Rows
    _flattenings: Flattenings
    _layout: Layout

    @classmethod
    def _of(cls, made: _native._Rows, flattenings: Flattenings, layout: Layout) -> Rows:
        sources, others = Lists(*made["sources"]), made["pairs"][:, 1]
        numbers = made["areas"], made["distances"], made["mended"], made["drift"]
        return cls(sources, others, *numbers, made, flattenings, layout)

    def __len__(self) -> int:
        return len(self.areas)

    def __repr__(self) -> str:
        return f"<Rows of {len(self)}, area={float(self.areas.sum())!r}>"

    def outlines(self) -> list[Curve]:
        """The rings, lines and points of each row as one curve, with its arcs."""
        return [wrap(Curve, curve) for curve in self._made["geometries"].outlines()]

    def to_wkt(self) -> list[str]:
        """Circular arcs are kept. Ellipses are flattened as in `to_shapely`."""
        return as_wkt(self._made["geometries"], self._flattened)

    def to_shapely(self) -> NDArray[Any]:
        """Valid geometries. If the job had no `flatten`, arcs get a default and a warning."""
        return as_shapely(self._made["geometries"], self._flattened)

    def to_geopandas(self) -> geopandas.GeoDataFrame:
        """The program's columns, the labels and the attributes. Arcs are as in `to_shapely`.

        Where each row comes from one feature, the index is that feature's label. Otherwise the
        labels are columns, which hold lists for rows that come from groups.
        """
        return table_of_rows(self._straight(), self._layout)

    def joined(self) -> geopandas.GeoDataFrame:
        """A row for each row and each of its sources, with that source's attributes.

        Its index is the labels of `a`, and `row` is the place in `to_geopandas`. The rows of an
        overlay are pairs already, so for those this is `to_geopandas`.
        """
        if self._layout.origin == "pair":
            return self.to_geopandas()
        made, layout = self._straight(), self._layout
        table = geo_table(
            _columns(made, layout), straight_as_shapely(made["geometries"]), layout.crs
        )
        return by_feature(table, "sources", Lists(*made["sources"]), layout.tables[0])

    def _straight(self) -> _native._Rows:
        """Flattening may leave nothing of a sliver, so a whole table is made of the new rows."""
        distance = default_flatten(self._made["geometries"])
        return self._made if distance is None else self._flattenings.within(distance)

    def _flattened(self, distance: float) -> _native.Geometries:
        return self._flattenings.within(distance)["geometries"]


def table_of_rows(made: _native._Rows, layout: Layout) -> geopandas.GeoDataFrame:
    """The rows must be straight."""
    columns, geometry = _columns(made, layout), straight_as_shapely(made["geometries"])
    features = list(zip(layout.tables, made["pairs"].T, strict=False))
    if layout.origin == "feature":
        return joined_table(columns, geometry, layout.crs, features[:1])
    if layout.origin == "pair":
        sides = [described(it, name, rows) for name, (it, rows) in zip("ab", features, strict=True)]
    else:
        sides = [_of_groups(*features[0], Lists(*made["sources"]), layout)]
    name = layout.tables[0].geometry_name
    return geo_table(columns, geometry, layout.crs, sides, geometry_name=name)


def _columns(made: _native._Rows, layout: Layout) -> dict[str, Any]:
    a, b = map(positions, made["pairs"].T)
    numbers = {"area": made["areas"], "distance": made["distances"]}
    known = {"sources": Lists(*made["sources"]), "a": a, "b": b, **numbers}
    return {name: known[name] for name in layout.columns}


def _of_groups(table: Table, firsts: Integers, sources: Lists, layout: Layout) -> Any:
    """For each row, lists of the labels of its sources, and the attributes that it inherits.

    A level that the rows are grouped by has one value in each row, and so needs no list.
    """
    import pandas

    bounds = list(pairwise(sources.offsets.tolist()))
    labels, attributes, columns = table.labels("a"), table.attributes(), []
    for name, level in taken(labels, sources.values).items():
        if name in layout.keys and name not in attributes:
            columns.append(taken(labels[[name]], firsts))
        else:
            flat = level.tolist()
            columns.append(pandas.Series([flat[i:j] for i, j in bounds], dtype=object, name=name))
    return pandas.concat([*columns, _inherited(attributes, sources, firsts, layout.shared)], axis=1)


def _inherited(attributes: Any, sources: Lists, firsts: Integers, shared: Shared) -> Any:
    """For each row, the attributes of its first source; or only those that all its sources have."""
    inherited = taken(attributes, firsts)
    if shared == "first" or len(sources.values) == np.count_nonzero(firsts >= 0):
        return inherited
    rows = sources.rows
    for place, (_, values) in enumerate(attributes.items()):
        codes = codes_of(values)
        agreed = firsts.copy()
        agreed[rows[codes[sources.values] != codes[firsts[rows]]]] = -1
        inherited.isetitem(place, taken(values.to_frame(), agreed).iloc[:, 0])
    return inherited
