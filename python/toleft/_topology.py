"""Checking and mending how curves connect."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from . import _native
from ._errors import naming
from ._input import Curves, Input, common_crs, crs_of, is_file, items_of, load, refuse_lazy
from ._lists import Lists, as_text
from ._mesh import TriangleMesh
from ._numbers import Floats, Integers, Words, floats, number, shape_of
from ._validity import for_validity
from ._values import Value

if TYPE_CHECKING:
    import geopandas

Rule: TypeAlias = Literal["valid", "simple", "noded", "dangles", "duplicates", "mesh"]

_NETWORK_RULES = ["noded", "dangles", "duplicates"]


def _geo_table(columns: dict[str, Any], geometry: Any, crs: Any) -> geopandas.GeoDataFrame:
    import geopandas

    plain = {name: as_text(it) if isinstance(it, Lists) else it for name, it in columns.items()}
    return geopandas.GeoDataFrame(plain, geometry=geometry, crs=crs)


@dataclass(frozen=True, eq=False)
class Findings:
    """Every fault, sorted by rule, then by features, then by place. It is false if there is none.

    `points` has a z for a mesh. `gaps` is NaN but for dangles, and contacts within a tolerance.
    """

    rules: Words
    problems: Words
    reasons: Words = field(repr=False)
    points: Floats
    features: Lists
    gaps: Floats = field(repr=False)
    _crs: Any = field(repr=False)

    def __len__(self) -> int:
        return len(self.rules)

    def to_geopandas(self) -> geopandas.GeoDataFrame:
        """With the columns rule, problem, reason, features and gap."""
        import shapely

        columns = {"rule": self.rules, "problem": self.problems, "reason": self.reasons}
        with np.errstate(invalid="ignore"):
            points = shapely.points(self.points)
        return _geo_table(
            {**columns, "features": self.features, "gap": self.gaps}, points, self._crs
        )


def check(
    a: Curves,
    rules: Rule | Iterable[Rule] | None = None,
    *,
    tolerance: float = 0.0,
    threads: int = 0,
) -> Findings:
    """Every fault of a map, a drawing or a mesh. A NaN or an infinity is a finding, not an error.

    `a` is what `intersections` takes; or a TriangleMesh, an (m, 3, 3) array or the path of a mesh.
    The default is "valid" for GIS files and Shapely, "mesh" for a mesh, and otherwise "noded",
    "dangles" and "duplicates". Only those three take a `tolerance`. Shapes mixed with geometries
    have no default. To "valid", a LinearRing is a polygon, and a Polygon is its first ring with the
    rest as holes. It refuses toleft's other shapes.
    """
    asked = None if rules is None else [rules] if isinstance(rules, str) else list(rules)
    distance = number(tolerance) or None
    if _is_mesh(a):
        with naming("a"):
            triangles = a.corners if isinstance(a, TriangleMesh) else floats(a, (3,))
        return _check_mesh(triangles, asked, distance, threads)
    given = _load_for(a, asked)
    if given.layer.is_mesh():
        return _check_mesh(given.layer.triangles(), asked, distance, threads)
    default = ["valid"] if given.layer.is_gis() else _NETWORK_RULES
    chosen = default if asked is None else asked
    # A check that could find nothing must not pass for a clean result.
    if not chosen or "mesh" in chosen:
        raise ValueError("curves in the plane need one or more rules, and not the rule mesh")
    if distance is not None and not set(chosen) & set(_NETWORK_RULES):
        raise ValueError("only the rules noded, dangles and duplicates take a tolerance")
    return _findings(_native.check(given.layer, chosen, distance, threads), 2, given.crs)


def _is_mesh(a: Curves) -> bool:
    if isinstance(a, list | tuple):
        return bool(a) and shape_of(a[0]) == (3, 3)
    return isinstance(a, TriangleMesh) or getattr(a, "shape", ())[1:] == (3, 3)


def _load_for(a: Curves, rules: Sequence[str] | None) -> Input:
    if is_file(a):
        return load(a, "a", for_check=True)
    refuse_lazy(a, "a")
    with naming("a"):
        items = items_of(a)
        if items.ndim == 1:
            are_shapes = {isinstance(item, Value) for item in items if item is not None}
            if rules is None and len(are_shapes) == 2:
                # An item that is neither deserves its own error.
                load(items, "a", for_check=True)
                raise ValueError("shapes and geometries have different defaults, so give rules")
            if (are_shapes == {False}) if rules is None else ("valid" in rules):
                items = for_validity(items)
    return Input(load(items, "a", for_check=True).layer, crs_of(a))


def _check_mesh(
    corners: Floats, rules: Iterable[str] | None, tolerance: float | None, threads: int
) -> Findings:
    if (rules is not None and set(rules) != {"mesh"}) or tolerance is not None:
        raise ValueError("a mesh takes only the rule mesh, and no tolerance")
    return _findings(_native.check_mesh(corners.reshape(-1, 9), threads), 3, None)


def _findings(found: _native._Findings, width: int, crs: Any) -> Findings:
    words, numbers, features = found
    rules, problems, reasons = np.array(words, str).reshape(-1, 3).T
    points, gaps = numbers[:, :width], numbers[:, 3]
    return Findings(rules, problems, reasons, points, Lists(*features), gaps, crs)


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
    _has_two_layers: bool = field(repr=False)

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
        second = {"curves_b": self.curves_b} if self._has_two_layers else {}
        columns = {"kind": self.kinds, "curves": self.curves, **second, "gap": self.gaps}
        return _geo_table(columns, geometry, self._crs)


def contacts(a: Curves, b: Curves | None = None, *, tolerance: float, threads: int = 0) -> Contacts:
    """`intersections` for inexact drawings: one row for each place where two curves come within
    `tolerance` of each other. No geometry moves.

    An overlap may have no far point, as when whole circles or lines coincide.
    """
    inputs = [load(a, "a")] if b is None else [load(a, "a"), load(b, "b")]
    crs = common_crs([it.crs for it in inputs])
    layers = [it.layer for it in inputs]
    kinds, numbers, [ours, theirs] = _native.contacts(layers, number(tolerance), threads)
    places = numbers[:, :2], numbers[:, 2:4], numbers[:, 4]
    return Contacts(np.array(kinds, str), *places, Lists(*ours), Lists(*theirs), crs, b is not None)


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
        return _geo_table({"sources": self.sources}, lines, self._crs)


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
    if isinstance(grid, Fraction):
        with naming("grid"):
            floats([grid.numerator, grid.denominator])
    spacing = None if grid is None else str(grid)
    given = load(a, "a")
    it = _native.node(given.layer, spacing, None if flatten is None else number(flatten), threads)
    return Network(**{**it, "sources": Lists(*it["sources"])}, _crs=given.crs)
