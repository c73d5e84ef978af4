"""The faults of a map, a drawing or a mesh."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._errors import naming, warn
from .._layers.files import is_file
from .._layers.flat import are_shapely
from .._layers.input import Curves, Input, items_of, load, refuse_lazy, table_of
from .._layers.operands import prepared
from .._layers.systems import crs_of
from .._layers.tables import Table, by_feature, geo_table
from .._layers.validity import for_validity
from .._lists import Lists, chained
from .._numbers import Floats, Words, floats, gap_area, number, shape_of, vector
from .._shapes.mesh import TriangleMesh
from .._shapes.region import Region, region_of
from .._shapes.values import RegionBase, Value

if TYPE_CHECKING:
    import geopandas

Rule: TypeAlias = Literal[
    "valid", "simple", "noded", "dangles", "duplicates", "mesh", "contours", "overlaps", "gaps"
]

_DRAWING_RULES = ["noded", "dangles", "duplicates"]
_TOLERANT_RULES = {*_DRAWING_RULES, "contours"}
_AREA_RULES = {"overlaps", "gaps"}


@dataclass(frozen=True, eq=False)
class Findings:
    """Every fault, sorted by rule, then by features, then by place. It is false if there is none.

    `points` has a z for a mesh. `gaps` is NaN but for dangles, and contacts within a tolerance.
    For the rules overlaps and gaps, `regions` are the faults exactly, `areas` their sizes, and
    `points` lie in them. Any other finding has None and NaN.
    """

    rules: Words
    problems: Words
    reasons: Words = field(repr=False)
    points: Floats
    features: Lists
    gaps: Floats = field(repr=False)
    areas: Floats = field(repr=False)
    regions: list[Region | None] = field(repr=False)
    _has_area_rule: bool = field(repr=False)
    _crs: Any = field(repr=False)
    _table: Table = field(repr=False)

    def __len__(self) -> int:
        return len(self.rules)

    def to_geopandas(self) -> geopandas.GeoDataFrame:
        """With the columns rule, problem, reason, features and gap.

        The rules overlaps and gaps add the column area, and their faults are polygons. A sliver
        that is thinner than floats can show stays a point.
        """
        import shapely

        columns = {"rule": self.rules, "problem": self.problems, "reason": self.reasons}
        with np.errstate(invalid="ignore"):
            points = shapely.points(self.points)
        for row, region in enumerate(self.regions):
            if region is not None and not (polygon := region.to_shapely()).is_empty:
                points[row] = polygon
        sizes = {"gap": self.gaps, **({"area": self.areas} if self._has_area_rule else {})}
        return geo_table({**columns, "features": self.features, **sizes}, points, self._crs)

    def joined(self) -> geopandas.GeoDataFrame:
        """A row for each fault and each of its features, with that feature's attributes.

        Its index is the labels of `a`, and `row` is the place in this result.
        """
        return by_feature(self.to_geopandas(), "features", self.features, self._table)


def check(
    a: Curves,
    rules: Rule | Iterable[Rule] | None = None,
    *,
    tolerance: float = 0.0,
    max_gap: float | None = None,
    window: ArrayLike | None = None,
    threads: int = 0,
) -> Findings:
    """Every fault of a map, a drawing or a mesh. A NaN or an infinity is a finding, not an error.

    `a` is what `intersections` takes; or a TriangleMesh, an (m, 3, 3) array or the path of a mesh.
    The default is "valid" for GIS files and Shapely, "mesh" for a mesh, and otherwise "noded",
    "dangles" and "duplicates". "contours" finds all that stops a drawing from being cut. Only those
    four take a `tolerance`. Shapes mixed with geometries have no default. To "valid", a LinearRing
    is a polygon, and a Polygon is its first ring with the rest as holes. It refuses toleft's other
    shapes, and drawings.

    "overlaps" and "gaps" judge the areas of all features together, as `overlay` reads them.
    `max_gap` leaves out the gaps whose area is not below it. `window` is xmin, ymin, xmax, ymax:
    all is checked, but only what reaches into that closed box is reported.
    """
    asked = None if rules is None else [rules] if isinstance(rules, str) else list(rules)
    if max_gap is not None and "gaps" not in (asked or ()):
        raise ValueError("only the rule gaps takes max_gap")
    with naming("window"):
        box = None if window is None else vector(window, 4)
    area = None if max_gap is None else gap_area(max_gap)
    options = _Options(number(tolerance) or None, area, box, threads)
    if _is_mesh(a):
        with naming("a"):
            triangles = a.corners if isinstance(a, TriangleMesh) else floats(a, (3,))
        return _check_mesh(triangles, asked, options)
    if asked and _AREA_RULES & set(asked):
        return _check_with_areas(list(a) if isinstance(a, Iterator) else a, asked, options)
    given = _load_for(a, asked, options.tolerance)
    if given.layer.is_mesh():
        return _check_mesh(given.layer.triangles(), asked, options)
    default = ["valid"] if given.layer.is_gis() else _DRAWING_RULES
    chosen = default if asked is None else asked
    # A check that could find nothing must not pass for a clean result.
    if not chosen or "mesh" in chosen:
        raise ValueError("curves in the plane need one or more rules, and not the rule mesh")
    if options.tolerance is not None and not set(chosen) & _TOLERANT_RULES:
        raise ValueError("only the rules noded, dangles, duplicates and contours take a tolerance")
    if is_file(a) and not given.layer.is_gis() and set(chosen) == {"valid"}:
        raise ValueError("a drawing has no polygons for the rule valid; use the rule contours")
    found = _native.check(_native.Operand.as_read(given.layer), chosen, vars(options))
    return _findings(found, 2, given.crs, given.table)


@dataclass(frozen=True)
class _Options:
    tolerance: float | None
    max_gap: float | None
    window: list[float] | None
    threads: int


def _check_with_areas(a: Curves, rules: Sequence[Any], options: _Options) -> Findings:
    """The other rules judge the curves as they were given, and so are a check of their own."""
    others = [rule for rule in rules if rule not in _AREA_RULES]
    is_tolerant = bool(set(others) & _TOLERANT_RULES)
    areas, crs, table = _areas_of(a, options, is_tolerant)
    if len(areas) and not areas.has_area():
        cause = "the rules overlaps and gaps judge areas, and a has none"
        if not others:
            raise ValueError(cause)
        warn(cause)
    exact = {**vars(options), "tolerance": None}
    found = _native.check(areas, [rule for rule in rules if rule in _AREA_RULES], exact)
    last = replace(_findings(found, 2, crs, table), _has_area_rule=True)
    if not others:
        return last
    tolerance = (options.tolerance or 0.0) if is_tolerant else 0.0
    first = check(a, others, tolerance=tolerance, window=options.window, threads=options.threads)
    # A number that is not finite is reported once, under the first rule.
    kept = np.flatnonzero(last.problems != "not-finite")
    arrays: dict[str, Any] = {
        name: np.concatenate([getattr(first, name), getattr(last, name)[kept]])
        for name in ["rules", "problems", "reasons", "points", "gaps", "areas"]
    }
    return replace(
        last,
        **arrays,
        features=chained(first.features, last.features._taken(kept)),
        regions=[*first.regions, *(last.regions[row] for row in kept)],
    )


def _areas_of(
    a: Curves, options: _Options, is_tolerant: bool
) -> tuple[_native.Operand, Any, Table]:
    """A map is taken as it is, so that a NaN in it is a finding. A drawing is assembled."""
    if is_file(a) or not any(isinstance(it, Value | RegionBase) for it in items_of(a).flat):
        given = load(a, "a", for_check=True, tolerance=options.tolerance)
        if given.layer.is_gis():
            if options.tolerance is not None and not is_tolerant:
                raise ValueError("a tolerance joins the contours of a drawing, and a is a map")
            return _native.Operand.as_read(given.layer), given.crs, given.table
    [operand] = prepared([(a, "areas")], None, options.tolerance, options.threads)
    return operand.features, operand.crs, operand.table


def _is_mesh(a: Curves) -> bool:
    if isinstance(a, list | tuple):
        return bool(a) and shape_of(a[0]) == (3, 3)
    return isinstance(a, TriangleMesh) or getattr(a, "shape", ())[1:] == (3, 3)


def _are_shapes(items: NDArray[Any]) -> set[bool]:
    """True if there are shapes of toleft, and False if there are geometries."""
    if are_shapely(items):
        return {False} if any(item is not None for item in items) else set()
    return {isinstance(item, Value) for item in items if item is not None}


def _load_for(a: Curves, rules: Sequence[str] | None, tolerance: float | None) -> Input:
    if is_file(a):
        return load(a, "a", for_check=True, tolerance=tolerance)
    refuse_lazy(a, "a")
    with naming("a"):
        items = items_of(a)
        if items.ndim == 1:
            are_shapes = _are_shapes(items)
            if rules is None and len(are_shapes) == 2:
                # An item that is neither deserves its own error.
                load(items, "a", for_check=True)
                raise ValueError("shapes and geometries have different defaults, so give rules")
            if (are_shapes == {False}) if rules is None else ("valid" in rules):
                items = for_validity(items)
    return Input(load(items, "a", for_check=True).layer, crs_of(a), table_of(a))


def _check_mesh(corners: Floats, rules: Iterable[str] | None, options: _Options) -> Findings:
    if (rules is not None and set(rules) != {"mesh"}) or options.tolerance is not None:
        raise ValueError("a mesh takes only the rule mesh, and no tolerance")
    found = _native.check_mesh(corners.reshape(-1, 9), options.window, options.threads)
    return _findings(found, 3, None, Table())


def _findings(found: _native._Findings, width: int, crs: Any, table: Table) -> Findings:
    words, numbers, features, regions = found
    rules, problems, reasons = np.array(words, str).reshape(-1, 3).T
    return Findings(
        rules=rules,
        problems=problems,
        reasons=reasons,
        points=numbers[:, :width],
        features=Lists(*features),
        gaps=numbers[:, 3],
        areas=numbers[:, 4],
        regions=[None if region is None else region_of(region) for region in regions],
        _has_area_rule=False,
        _crs=crs,
        _table=table,
    )
