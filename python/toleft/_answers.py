"""What queries on two shapes give. Their numbers are correctly rounded unless they say less.

The native layer constructs these classes by name, in `python/src/value/answers.rs`.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

import numpy as np

from . import _native
from ._native import ExactPoint
from ._numbers import Floats, Vector
from ._shapes.values import Subcurve, wrap

if TYPE_CHECKING:
    from ._shapes.planar import Curve

Relation: TypeAlias = Literal["disjoint", "touching", "overlapping", "contains", "within", "equal"]
PlaneSide: TypeAlias = Literal[
    "above", "touching-above", "within", "crossing", "touching-below", "below"
]


@dataclass(frozen=True, repr=False)
class Stretch(Subcurve):
    """A part of a line or of a conic that shapes share. `==` compares sets of points.

    A straight one runs from its smaller end to its larger, and a curved one counter-clockwise.
    """

    _handle: _native.Stretch

    def to_curve(self) -> Curve:
        """Exactly the same points."""
        # The shapes' module imports this one.
        from ._shapes.planar import Curve

        return wrap(Curve, self._handle.to_curve())

    def flatten(self, steps_per_turn: int = 360) -> Floats | None:
        """Rounded points from the start to the end, for drawing; None if it is unbounded."""
        points = self._handle.flatten(steps_per_turn)
        return None if points is None else np.array(points)

    def __hash__(self) -> int:
        return hash((self.start, self.end))


@dataclass(frozen=True)
class ConicIntersection:
    """Up to four points, each with its multiplicity; or the stretches of one conic."""

    points: tuple[tuple[ExactPoint, int], ...]
    overlaps: tuple[Stretch, ...]


@dataclass(frozen=True)
class ConvexIntersection:
    """What two convex shapes share. A ray or a line has one point, and a unit direction."""

    kind: Literal["point", "segment", "ray", "line", "polygon", "plane", "polyhedron"]
    points: tuple[Vector, ...]
    direction: Vector | None


@dataclass(frozen=True)
class SphereIntersection:
    """What a sphere shares with another shape. A circle's one point is its centre."""

    kind: Literal["point", "points", "circle", "sphere"]
    points: tuple[Vector, ...]
    normal: Vector | None
    radius: float | None


@dataclass(frozen=True)
class Penetration:
    """The shortest move of the second shape that leaves the two only touching."""

    depth: float
    normal: Vector
    translation: Vector


@dataclass(frozen=True)
class Passage:
    """Where a ray enters a shape and leaves it, as the t of `origin + t * direction`."""

    entry: float
    entry_point: Vector
    exit: float
    exit_point: Vector | None


@dataclass(frozen=True)
class TriangleHit:
    """The first point of a ray on a triangle. `corner` is the one hit, or opposite the edge hit."""

    t: float
    point: Vector
    barycentric: Vector
    approach: Literal["front", "back", "edgewise"]
    part: Literal["face", "edge", "corner"]
    corner: int | None


@dataclass(frozen=True)
class Collision:
    """The gap or the depth of two filled ellipses, to within 2**-40 of their size.

    The relation is exact. Moving the second by `translation` leaves the interiors apart.
    """

    relation: Relation
    distance: float
    depth: float
    normals: tuple[Vector, Vector]
    points: tuple[Vector, Vector]
    translation: Vector
