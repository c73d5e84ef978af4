"""The faults of a map, a drawing or a mesh."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from . import _native
from ._errors import naming
from ._input import (
    Curves,
    Input,
    crs_of,
    is_file,
    items_of,
    load,
    refuse_lazy,
)
from ._lists import Lists
from ._mesh import TriangleMesh
from ._numbers import Floats, Words, floats, number, shape_of
from ._tables import geo_table
from ._validity import for_validity
from ._values import Value

if TYPE_CHECKING:
    import geopandas

Rule: TypeAlias = Literal["valid", "simple", "noded", "dangles", "duplicates", "mesh", "contours"]

_DRAWING_RULES = ["noded", "dangles", "duplicates"]
_TOLERANT_RULES = {*_DRAWING_RULES, "contours"}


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
        return geo_table(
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
    "dangles" and "duplicates". "contours" finds all that stops a drawing from being cut. Only those
    four take a `tolerance`. Shapes mixed with geometries have no default. To "valid", a LinearRing
    is a polygon, and a Polygon is its first ring with the rest as holes. It refuses toleft's other
    shapes, and drawings.
    """
    asked = None if rules is None else [rules] if isinstance(rules, str) else list(rules)
    distance = number(tolerance) or None
    if _is_mesh(a):
        with naming("a"):
            triangles = a.corners if isinstance(a, TriangleMesh) else floats(a, (3,))
        return _check_mesh(triangles, asked, distance, threads)
    given = _load_for(a, asked, distance)
    if given.layer.is_mesh():
        return _check_mesh(given.layer.triangles(), asked, distance, threads)
    default = ["valid"] if given.layer.is_gis() else _DRAWING_RULES
    chosen = default if asked is None else asked
    # A check that could find nothing must not pass for a clean result.
    if not chosen or "mesh" in chosen:
        raise ValueError("curves in the plane need one or more rules, and not the rule mesh")
    if distance is not None and not set(chosen) & _TOLERANT_RULES:
        raise ValueError("only the rules noded, dangles, duplicates and contours take a tolerance")
    if is_file(a) and not given.layer.is_gis() and set(chosen) == {"valid"}:
        raise ValueError("a drawing has no polygons for the rule valid; use the rule contours")
    return _findings(_native.check(given.layer, chosen, distance, threads), 2, given.crs)


def _is_mesh(a: Curves) -> bool:
    if isinstance(a, list | tuple):
        return bool(a) and shape_of(a[0]) == (3, 3)
    return isinstance(a, TriangleMesh) or getattr(a, "shape", ())[1:] == (3, 3)


def _load_for(a: Curves, rules: Sequence[str] | None, tolerance: float | None) -> Input:
    if is_file(a):
        return load(a, "a", for_check=True, tolerance=tolerance)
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
