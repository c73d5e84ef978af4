"""What a search gives. Each array is made when it is first asked for."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _native
from .._answers import Stretch
from .._layers.tables import Table, by_pair
from .._lists import Lists, as_text
from .._native import ExactPoint
from .._numbers import Floats, Words
from .._pickles import Kept, with_arrays

if TYPE_CHECKING:
    import geopandas
    import pandas

KINDS = np.array(["cross", "tangent", "touch", "end"])


class Overlaps:
    """The stretches that two or more pieces cover, sorted by their rounded starts."""

    def __init__(self, found: _native.Found) -> None:
        self._found = found
        self._count = found.overlap_count()

    def __getstate__(self) -> dict[str, Any]:
        return {name: it for name, it in with_arrays(self).items() if name != "_found"}

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<Overlaps: {len(self)}>"

    @cached_property
    def ends(self) -> Floats:
        """Of shape (m, 4): x, y, x2, y2. An end at infinity is NaN, as are a whole conic's."""
        return self._found.overlap_ends()

    @cached_property
    def curves(self) -> Lists:
        """For each, the rows of `a` that cover it, ascending."""
        return Lists(*self._found.overlap_curves(False))

    @cached_property
    def curves_b(self) -> Lists:
        """For each, the rows of `b` that cover it, ascending."""
        return Lists(*self._found.overlap_curves(True))

    def exact(self, row: int) -> Stretch:
        return Stretch(self._stretches[row])

    @cached_property
    def _stretches(self) -> list[_native.Stretch]:
        return self._found.stretches()


class Intersections:
    """The points where curves meet, and the stretches that they share. It is false if none."""

    def __init__(self, search: Kept[_native.Found], tables: list[Table], crs: Any) -> None:
        self._search = search
        self._count = search.value.point_count()
        self._tables = tables
        self._crs = crs

    @classmethod
    def _between(cls, *shapes: _native.Value | _native.Region) -> Intersections:
        layers = [_native.Layer.of_features("shape", [shape], False) for shape in shapes]
        return cls(Kept(_native.search, layers, None, "auto", 1), [Table(), Table()], None)

    @property
    def _found(self) -> _native.Found:
        return self._search.value

    def __getstate__(self) -> dict[str, Any]:
        return with_arrays(self)

    def __bool__(self) -> bool:
        return bool(self._count or self.overlaps)

    def __repr__(self) -> str:
        return f"<Intersections points={self._count} overlaps={len(self.overlaps)}>"

    def _repr_png_(self) -> bytes:
        return self._found.picture()

    @cached_property
    def points(self) -> Floats:
        """Of shape (k, 2), correctly rounded, one for each exact point, sorted by x and then y."""
        return self._found.points()

    @cached_property
    def kinds(self) -> Words:
        """For each point: "cross", "tangent", "touch" or "end"."""
        return KINDS.take(self._found.kinds())

    @cached_property
    def curves(self) -> Lists:
        """For each point, the rows of `a` that hold it, ascending."""
        return Lists(*self._found.curves(False))

    @cached_property
    def curves_b(self) -> Lists:
        """For each point, the rows of `b` that hold it, ascending."""
        return Lists(*self._found.curves(True))

    @cached_property
    def overlaps(self) -> Overlaps:
        return Overlaps(self._found)

    def exact(self, row: int) -> ExactPoint:
        """The point that `points[row]` is the rounding of."""
        return self._found.exact(range(self._count)[row])

    def to_pandas(self) -> pandas.DataFrame:
        """The points and then the overlaps: kind, x, y, x2, y2, curves, and with `b`, curves_b.

        Lists of curves are text, with spaces between the numbers.
        """
        import pandas

        overlaps = self.overlaps
        places = np.vstack([np.hstack([self.points, self.points * np.nan]), overlaps.ends])
        table = pandas.DataFrame(places, columns=["x", "y", "x2", "y2"])
        table.insert(0, "kind", np.append(self.kinds, np.full(len(overlaps), "overlap")))
        for name in ["curves", "curves_b"][: len(self._tables)]:
            lists = as_text(getattr(self, name)) + as_text(getattr(overlaps, name))
            table[name] = pandas.Series(lists, dtype=str)
        return table

    def to_geopandas(self) -> geopandas.GeoDataFrame:
        """`to_pandas`, with a geometry for the coordinates, in the input's reference system.

        A curved overlap is flattened, at a degree a step. An unbounded one has no geometry.
        """
        import geopandas
        import shapely

        flattened = (self.overlaps.exact(row).flatten() for row in range(len(self.overlaps)))
        lines = [None if points is None else shapely.linestrings(points) for points in flattened]
        geometry = np.append(shapely.points(self.points), np.array(lines, object))
        table = self.to_pandas().drop(columns=["x", "y", "x2", "y2"])
        return geopandas.GeoDataFrame(table, geometry=geometry, crs=self._crs)

    def joined(self) -> geopandas.GeoDataFrame:
        """A row for each point or overlap and each pair of its features, with their attributes.

        Its index is the labels of `a`, and `row` is the place in `to_geopandas`. In one layer, `a`
        is the lower of a pair, and a curve that meets itself is both. The kind of a point is
        the one that it would have if the two features were alone.
        """
        pairs = self._found.pairs()
        joined = by_pair(self.to_geopandas(), pairs[:, :3], self._tables)
        joined["kind"] = np.append(KINDS, "overlap")[pairs[:, 3]]
        return joined.astype({"kind": str})
