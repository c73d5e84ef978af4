"""The spatial join of two layers."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import naming
from .._layers.files import is_file
from .._layers.flat import are_shapely, lone_points
from .._layers.geometries import as_shapely
from .._layers.input import Curves, is_frame, is_points, items_of, refuse_lazy, table_of
from .._layers.operands import Operand, as_given, prepared
from .._layers.systems import common_crs, crs_of
from .._layers.tables import Table, joined_table, positions
from .._numbers import Integers, Words, rows

if TYPE_CHECKING:
    import geopandas

Predicate: TypeAlias = Literal[
    "intersects",
    "touches",
    "crosses",
    "overlaps",
    "equals",
    "contains",
    "contains_properly",
    "within",
    "covers",
    "covered_by",
]
How: TypeAlias = Literal["inner", "left"]


@dataclass(frozen=True, eq=False)
class Pairs:
    """The rows `a[i]` and `b[i]` of each pair of a join, sorted by a and then by b.

    In a left join, a row of `a` that has no partner is paired with -1.
    """

    a: Integers
    b: Integers
    _codes: NDArray[Any] = field(repr=False)
    _distinct: list[str | None] = field(repr=False)
    _is_left: bool = field(repr=False)
    _tables: list[Table] = field(repr=False)
    _crs: Any = field(repr=False)
    # The geometry of each row of a.
    _geometries: NDArray[Any] | _native.Geometries | None = field(default=None, repr=False)

    def __len__(self) -> int:
        return len(self.a)

    @property
    def matrices(self) -> Words:
        """The DE-9IM matrix of each pair, as nine characters; "" for a row with no partner."""
        return np.array([it or "" for it in self._distinct], "U9").take(self._codes)

    def to_geopandas(self) -> geopandas.GeoDataFrame:
        """As `geopandas.sjoin`: the geometry and the index of `a`, and the attributes of both.

        The first columns are a, b and matrix. Arcs are flattened, with a warning.
        """
        import shapely

        given = self._geometries
        if isinstance(given, _native.Geometries):
            # A join rounds nothing, so each feature can be flattened alone.
            return self._table(as_shapely(given, given.flattened_alone)[self.a])
        assert given is not None
        return self._table(shapely.points(given[self.a]) if given.ndim == 2 else given[self.a])

    def joined(self) -> geopandas.GeoDataFrame:
        """The rows of a join are pairs already, so this is `to_geopandas`."""
        return self.to_geopandas()

    def _table(self, geometry: Any) -> geopandas.GeoDataFrame:
        import pandas

        matrices = pandas.Series(self._distinct, dtype=str).where([*map(bool, self._distinct)])
        b = positions(self.b) if self._is_left else self.b
        columns = {"a": self.a, "b": b, "matrix": matrices.array.take(self._codes)}
        features = list(zip(self._tables, [self.a, self.b], strict=True))
        return joined_table(columns, geometry, self._crs, features, may_lack_b=self._is_left)

    def _where(self, kept: NDArray[Any]) -> Pairs:
        return replace(self, a=self.a[kept], b=self.b[kept], _codes=self._codes[kept])


def join(
    a: Curves,
    b: Curves,
    predicate: Predicate | str = "intersects",
    *,
    how: How = "inner",
    threads: int = 0,
) -> Any:
    """Each pair of a feature of `a` and one of `b` that meet, and of which the predicate holds.

    The predicate has its name in Shapely, or is a DE-9IM pattern such as "T*F**F***". With
    `how="left"`, a feature of `a` that has no partner keeps one row. Either layer may be an (n, 2)
    array of points. If `a` is a GeoDataFrame it gives one, and otherwise `Pairs`.

    The file of a drawing is assembled into areas, as in `overlay`. Curves in memory stay lines.
    """
    (first, geometries), (second, _) = _read(a, "a", threads), _read(b, "b", threads)
    pairs, invalid = join_operands(first, second, predicate, how, threads)
    for operand, its in zip([first, second], invalid, strict=True):
        operand.note_invalid(its)
    pairs = replace(
        pairs, _geometries=first.features.by_row() if geometries is None else geometries
    )
    return pairs.to_geopandas() if first.is_frame else pairs


def join_operands(
    a: Operand, b: Operand, predicate: str, how: How, threads: int
) -> tuple[Pairs, list[list[int]]]:
    """The pairs, which have no geometries yet; and for each operand, its invalid rows."""
    if how not in ("inner", "left"):
        raise ValueError(f"how is one of inner, left, not {how!r}")
    crs = common_crs([a.crs, b.crs])
    job = _native.Job([a.features, b.features], None, None, None, threads)
    found, matrices, invalid = job.join(predicate)
    (ours, theirs), codes, distinct = found.T.copy(), matrices["codes"], matrices["distinct"]
    if how == "left":
        alone = np.setdiff1d(a.features.rows(), ours)
        ours, theirs = np.append(ours, alone), np.append(theirs, np.full(len(alone), -1))
        codes = np.append(codes, np.full(len(alone), len(distinct)))
    pairs = Pairs(ours, theirs, codes, [*distinct, None], how == "left", [a.table, b.table], crs)
    # The features of a drawing are not in the order of the rows that stand for them.
    if how == "left" or a.is_drawing or b.is_drawing:
        pairs = pairs._where(np.lexsort([theirs, ours]))
    return pairs, invalid


def _read(source: Curves, argument: str, threads: int) -> tuple[Operand, NDArray[Any] | None]:
    """The operand, and the argument's own points or geometries if it has any, which keep a z."""
    if is_file(source):
        return prepared([(source, "everything")], None, None, threads)[0], None
    refuse_lazy(source, argument)
    with naming(argument):
        if is_points(source) and not hasattr(source, "columns"):
            given = rows(source, 2).copy()
            return Operand(argument, _native.Operand.of_points(given)), given
        items = items_of(source)
    geometries = items.copy() if are_shapely(items) else None
    # Points need none of the curves that other features are read into.
    points = None if geometries is None else lone_points(geometries)
    if points is None:
        operand = as_given(items, argument)
    else:
        operand = Operand(argument, _native.Operand.of_points(points))
    known = {"crs": crs_of(source), "table": table_of(source), "is_frame": is_frame(source)}
    return replace(operand, **known), geometries
