"""The labels and attributes of an argument's rows, and the tables that join results to them.

Pandas and GeoPandas are imported only when a table is asked for.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .._lists import Lists, as_text
from .._numbers import Integers

if TYPE_CHECKING:
    import geopandas

# The name and the values of each attribute of a file.
Columns: TypeAlias = list[tuple[str, list[object]]]


class Table:
    """What an argument has beside its geometry. An array or a list has nothing."""

    # What a table with its attributes calls the geometry column.
    geometry_name: Any = "geometry"

    def index(self) -> Any:
        """The labels of its rows; None if they have only positions."""
        return None

    def attributes(self) -> Any:
        """A DataFrame whose index is the positions. With no columns, it may have no rows."""
        import pandas

        return pandas.DataFrame()

    def labels(self, argument: str) -> Any:
        """A column for each level of the index. One with no name is named after the argument."""
        import pandas

        if (index := self.index()) is None:
            return pandas.DataFrame()
        numbers = [""] if index.nlevels == 1 else range(index.nlevels)
        named = zip(index.names, numbers, strict=True)
        names = [f"index_{argument}{number}" if it is None else it for it, number in named]
        return index.to_frame(index=False, name=list(range(index.nlevels))).set_axis(names, axis=1)


@dataclass(frozen=True, eq=False)
class FrameTable(Table):
    """The table of a DataFrame, less the columns that hold its geometry."""

    frame: Any
    geometry: list[Any]
    geometry_name: Any = "geometry"

    def index(self) -> Any:
        return self.frame.index

    def attributes(self) -> Any:
        import pandas

        return pandas.DataFrame(self.frame).drop(columns=self.geometry).reset_index(drop=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return FrameTable, (self.attributes().set_axis(self.index()), [], self.geometry_name)


@dataclass(frozen=True, eq=False)
class FileTable(Table):
    """The table of a file. Making Python's objects is slow, so `read` is called only on demand."""

    read: Callable[[], Columns]

    def attributes(self) -> Any:
        import pandas

        return pandas.DataFrame({name: pandas.array(values) for name, values in self.read()})


class LayerTable(FileTable):
    """A file's table whose attributes are in its layer, and which a pickle must therefore copy."""

    def __reduce__(self) -> tuple[Any, ...]:
        return FileTable, (partial(list, self.read()),)


def taken(table: Any, rows: Integers, may_lack: bool = False) -> Any:
    """These rows of a DataFrame, by position, of which -1 is a row of missing values.

    With `may_lack`, the dtypes can hold those whether or not there are any.
    """
    import pandas

    if table.columns.empty:
        return pandas.DataFrame(index=range(len(rows)))
    if not may_lack and (rows >= 0).all():
        # A copy gathers the columns of one dtype, which pandas would otherwise do to the result.
        table = table.copy() if len(table) < len(rows) else table
        return table.take(rows).reset_index(drop=True)
    # NumPy's integers have no missing value, and as floats they would lose digits.
    table = table.copy()
    for place, (_, values) in enumerate(list(table.items())):
        if values.dtype.kind in "iub":
            table.isetitem(place, values.convert_dtypes())
    return table.reindex(rows).reset_index(drop=True)


def positions(rows: Integers) -> Any:
    """A column in which -1 is missing."""
    import pandas

    return pandas.arrays.IntegerArray(np.array(rows, np.int64), rows < 0)


def described(table: Table, argument: str, rows: Integers, may_lack: bool = False) -> Any:
    """The labels, and then the attributes, of these rows of an argument."""
    import pandas

    parts = [taken(part, rows, may_lack) for part in (table.labels(argument), table.attributes())]
    return pandas.concat(parts, axis=1)


def _folded(name: object) -> str:
    """A GeoPackage or a Shapefile takes names that differ only in letter case for one."""
    return str(name).casefold()


def _renamed(names: Iterable[Any], suffix: str, *taken: set[str]) -> list[Any]:
    """Each name that is taken gets suffixes until it is new. No other name changes its meaning."""
    names, clashing = list(names), set[str]().union(*taken)
    occupied, seen = clashing | {_folded(name) for name in names}, set()
    for place, name in enumerate(names):
        if name is not None and (_folded(name) in clashing or name in seen):
            while _folded(names[place]) in occupied:
                names[place] = f"{names[place]}{suffix}"
            occupied.add(_folded(names[place]))
        seen.add(name)
    return names


def geo_table(
    columns: dict[str, Any],
    geometry: Any,
    crs: Any,
    sides: Sequence[Any] = (),
    index: Any = None,
    geometry_name: Any = "geometry",
) -> geopandas.GeoDataFrame:
    """A result's own columns, and then those of `sides`, which are DataFrames from a and from b.

    A name that is taken by a column or by the index, or that both sides have, gets `_a` or `_b`.
    """
    import geopandas
    import pandas

    # With no dtype, pandas would take an empty list of texts for floats.
    plain = {
        name: pandas.Series(as_text(it), dtype=str) if isinstance(it, Lists) else it
        for name, it in columns.items()
    }
    parts, used = [pandas.DataFrame(plain)], {_folded(name) for name in plain}
    if _folded(geometry_name) in used:
        geometry_name = "geometry"
    used.add(_folded(geometry_name))
    if index is not None:
        index = index.set_names(_renamed(index.names, "_a", used))
        used |= {_folded(name) for name in index.names if name is not None}
    for side, suffix in zip(sides, ["_a", "_b"], strict=False):
        elsewhere = {_folded(name) for it in sides if it is not side for name in it.columns}
        names = _renamed(side.columns, suffix, used, elsewhere)
        used |= {_folded(name) for name in names}
        parts += [side.set_axis(names, axis=1)] if names else []
    # Given anything but a GeometryArray, GeoPandas would look at each geometry again.
    geometry = geopandas.array.GeometryArray(np.asarray(geometry, object), crs=crs)
    parts.append(pandas.DataFrame({geometry_name: geometry}))
    # GeoPandas finds the usual name by itself, and if it is told the name it copies every column.
    active = None if geometry_name == "geometry" else geometry_name
    table = geopandas.GeoDataFrame(pandas.concat(parts, axis=1), geometry=active, copy=False)
    if index is not None:
        table.index = index
    return table


def joined_table(
    columns: dict[str, Any],
    geometry: Any,
    crs: Any,
    features: Sequence[tuple[Table, Integers]],
    may_lack_b: bool = False,
) -> geopandas.GeoDataFrame:
    """As `geopandas.sjoin` gives it: each row has one feature of a, and perhaps one of b.

    The index is the labels of a. The labels of b are columns, since a table has only one index.
    """
    (first, rows), *others = features
    sides = [
        taken(first.attributes(), rows),
        *(described(it, "b", its, may_lack_b) for it, its in others),
    ]
    index = None if (labels := first.index()) is None else labels.take(rows)
    return geo_table(columns, geometry, crs, sides, index, first.geometry_name)


def exploded(
    table: geopandas.GeoDataFrame, rows: Integers, features: Sequence[tuple[Table, Integers]]
) -> geopandas.GeoDataFrame:
    """These rows of a result's table, each joined to the features that stand beside it."""
    own = {name: it.array.take(rows) for name, it in table.items()}
    geometry = own.pop("geometry")
    places = {name: its for name, (_, its) in zip("ab", features, strict=False)}
    return joined_table({"row": rows, **own, **places}, geometry, table.crs, features)


def by_feature(table: geopandas.GeoDataFrame, column: str, lists: Lists, a: Table) -> Any:
    """A row for each of the features that `column` lists as text."""
    return exploded(table.drop(columns=column), lists.rows, [(a, lists.values)])


def pairs_among(lists: Sequence[Lists]) -> Integers:
    """The row, a and b of each pair of features, given their lists in one layer or in two."""
    return np.column_stack(lists[0]._pairs() if len(lists) == 1 else lists[0]._pairs_with(lists[1]))


def by_pair(table: geopandas.GeoDataFrame, pairs: Integers, tables: Sequence[Table]) -> Any:
    """A row for each of `pairs`, in place of the columns that list curves as text."""
    rows, *pair = pairs.T
    own = table.drop(columns=["curves", "curves_b"], errors="ignore")
    return exploded(own, rows, list(zip([tables[0], tables[-1]], pair, strict=True)))
