"""The rows of a job on areas, and their table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._geometries import as_shapely, as_wkt, default_flatten, straight_as_shapely
from ._lists import Lists
from ._numbers import Floats, Integers
from ._operands import Operand
from ._planar import Curve
from ._tables import geo_table
from ._values import wrap

if TYPE_CHECKING:
    import geopandas

# What a row with several sources gets of an attribute: the value that all have, or the first's.
Shared: TypeAlias = Literal["null", "first"]


@dataclass(frozen=True)
class Recipe:
    """`run` does the job, with arcs flattened to a distance, or else as the user asked."""

    run: Callable[[float | None], _native._Rows]
    operands: Sequence[Operand]
    crs: Any
    columns: Sequence[str]
    shared: Shared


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
    _recipe: Recipe

    @classmethod
    def _of(cls, made: _native._Rows, recipe: Recipe) -> Rows:
        sources, others = Lists(*made["sources"]), made["pairs"][:, 1]
        numbers = made["areas"], made["distances"], made["mended"], made["drift"]
        return cls(sources, others, *numbers, made, recipe)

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
        """The program's columns, then the attributes. Arcs are flattened as in `to_shapely`."""
        import pandas

        # Flattening may leave nothing of a sliver, so the whole table is made of the new rows.
        recipe, distance = self._recipe, default_flatten(self._made["geometries"])
        made = self._made if distance is None else recipe.run(distance)
        sources, pairs = Lists(*made["sources"]), made["pairs"]
        known = {"sources": sources, "area": made["areas"], "distance": made["distances"]}
        for name, rows in zip("ab", pairs.T, strict=True):
            known[name] = pandas.arrays.IntegerArray(rows.copy(), rows < 0)
        if "b" in recipe.columns:
            sides = zip(recipe.operands, pairs.T, strict=True)
            attributes = [_taken(operand.attributes(), rows) for operand, rows in sides]
        else:
            own = recipe.operands[0].attributes()
            attributes = [inherited(own, sources, pairs[:, 0], recipe.shared)]
        columns = {name: known[name] for name in recipe.columns}
        return table_of(columns, attributes, straight_as_shapely(made["geometries"]), recipe.crs)

    def _flattened(self, distance: float) -> _native.Geometries:
        return self._recipe.run(distance)["geometries"]


def table_of(
    columns: dict[str, Any], attributes: Sequence[Any], geometry: Any, crs: Any
) -> geopandas.GeoDataFrame:
    """A name that is taken, or that both tables of attributes have, gets `_a` or `_b`."""
    columns = dict(columns)
    for table, suffix in zip(attributes, ["_a", "_b"], strict=False):
        elsewhere = {"geometry"}.union(*(it.columns for it in attributes if it is not table))
        for name, values in table.items():
            while name in columns or name in elsewhere:
                name = f"{name}{suffix}"
            columns[name] = values
    return geo_table(columns, geometry, crs)


def inherited(attributes: Any, sources: Lists, firsts: Integers, shared: Shared) -> Any:
    """For each row, the attributes of its first source; or only those that all its sources have."""
    taken = _taken(attributes, firsts)
    if shared == "first" or len(sources.values) == np.count_nonzero(firsts >= 0):
        return taken
    rows = sources.rows
    for place, (_, values) in enumerate(attributes.items()):
        codes = codes_of(values)
        agreed = firsts.copy()
        agreed[rows[codes[sources.values] != codes[firsts[rows]]]] = -1
        taken.isetitem(place, _taken(values.to_frame(), agreed).iloc[:, 0])
    return taken


def codes_of(values: Any) -> Integers:
    """A number for each value of a Series, which is the same just for those that are equal."""
    try:
        return np.asarray(values.factorize()[0])
    except TypeError:
        # Lists and dicts cannot be hashed.
        return np.asarray(values.map(repr).factorize()[0])


def _taken(attributes: Any, rows: Integers) -> Any:
    """These rows of a table, of which -1 is a row of missing values."""
    if (rows < 0).any():
        # NumPy's integers have no missing value, and as floats they would lose digits.
        attributes = attributes.copy()
        for place, (_, values) in enumerate(list(attributes.items())):
            if values.dtype.kind in "iub":
                attributes.isetitem(place, values.convert_dtypes())
    return attributes.reindex(rows).reset_index(drop=True)
