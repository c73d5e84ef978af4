"""The queries that all shapes answer, and all convex ones."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from numpy.typing import ArrayLike

from .. import _native
from .._answers import (
    ConicIntersection,
    ConvexIntersection,
    Penetration,
    SphereIntersection,
    Stretch,
)
from .._jobs.results import Intersections
from .._native import ExactPoint
from .._numbers import Vector, is_shapely
from .conversions import is_collection, members_of, without_z
from .values import RegionBase, Value, convex_handle, handle, point_handle

if TYPE_CHECKING:
    from .planar import Curve
    from .region import Region

    Common: TypeAlias = (
        ExactPoint
        | Stretch
        | ConicIntersection
        | ConvexIntersection
        | SphereIntersection
        | Penetration
        | Intersections
        | Region
        | Curve
    )

FILLED_KINDS = {"Polygon", "Triangle", "ConvexPolygon", "Aabb", "Rectangle", "Disc"}
_CHAIN_KINDS = {"Polyline", "Path", "Curve"}


def _filled_first(*pair: _native.Value) -> tuple[_native.Value, _native.Value] | None:
    """A polygon and any shape, or a filled shape and a curve of many legs; else None."""
    for first, second in pair, pair[::-1]:
        kinds = first.kind(), second.kind()
        if kinds[0] == "Polygon" or (kinds[0] in FILLED_KINDS and kinds[1] in _CHAIN_KINDS):
            return first, second
    return None


class Shape(Value):
    """Any shape. Each is closed: it holds its boundary. A point is any two or three numbers.

    Wherever a query takes a shape or a point, it takes one of Shapely's too.
    """

    __slots__ = ()
    _dimension: ClassVar[int]

    def intersects(self, other: Shape | Region | ArrayLike) -> bool:
        """Whether the two have a point in common. Here a circle or an ellipse is a curve."""
        # That module needs all the shapes.
        from . import polygon

        if isinstance(other, RegionBase) and self._handle.kind() == "Polygon":
            return polygon.meets_region(self._handle, other._handle)
        if is_collection(other):
            return any(map(self.intersects, members_of(other)))
        theirs = handle(self._in_own_space(other))
        pair = _filled_first(self._handle, theirs)
        return polygon.meets_filled(*pair) if pair else self._handle.intersects(theirs)

    def intersection(self, other: Shape | Region | ArrayLike) -> Common | None:
        """What the two have in common, or None. Its type follows from their kinds."""
        from . import polygon

        if isinstance(other, RegionBase) and self._handle.kind() == "Polygon":
            return polygon.common_with_region(self._handle, other._handle)
        theirs = handle(self._in_own_space(other))
        if pair := _filled_first(self._handle, theirs):
            if not polygon.meets_filled(*pair):
                return None
            common = polygon.common_with_filled(*pair)
            return Intersections._between(self._handle, theirs) if common is None else common
        if self._handle.needs_search(theirs):
            return Intersections._between(self._handle, theirs) or None
        return self._handle.intersection(theirs)

    def _point(self, point: ArrayLike) -> _native.Value:
        return point_handle(self._in_own_space(point), self._dimension)

    def _in_own_space(self, other: Any) -> Any:
        """For a shape of the plane, Shapely's point loses its z, as its lines and polygons do."""
        return without_z(other) if self._dimension == 2 and is_shapely(other) else other


class HasClosestPoint(Shape):
    """A shape that has a closest point."""

    __slots__ = ()

    def closest_point(self, point: ArrayLike) -> Vector:
        """Of a filled shape, `point` itself if it is inside. Else a point of the boundary."""
        return self._handle.closest_point(self._point(point))

    def signed_distance(self, point: ArrayLike) -> float:
        """The distance from outside; or from inside, minus the distance to the boundary."""
        return self._handle.signed_distance(self._point(point))


class Convex(HasClosestPoint):
    """A filled convex shape. Any two of the plane, or any two of space, answer these."""

    __slots__ = ()

    def contains(self, point: ArrayLike) -> bool:
        return self._handle.contains(self._point(point))

    def distance(self, other: Convex | ArrayLike) -> float:
        """The width of the gap: zero if they meet."""
        return self._handle.distance(convex_handle(other))

    def closest_points(self, other: Convex | ArrayLike) -> tuple[Vector, Vector]:
        """A point of each, as near as can be. If they meet, a common point twice."""
        return self._handle.closest_points(convex_handle(other))

    def penetration(self, other: Convex | ArrayLike) -> Penetration | None:
        """None if they are apart."""
        return self._handle.penetration(convex_handle(other))
