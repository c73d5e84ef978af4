"""The queries that all shapes answer, and all convex ones."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, TypeAlias

from numpy.typing import ArrayLike

from . import _native
from ._answers import (
    ConicIntersection,
    ConvexIntersection,
    Penetration,
    SphereIntersection,
    Stretch,
)
from ._native import ExactPoint
from ._numbers import Vector
from ._results import Intersections
from ._values import Value, handle, point_handle

if TYPE_CHECKING:
    from ._planar import Curve
    from ._region import Region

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


class Shape(Value):
    """Any shape. Each is closed: it holds its boundary. A point is any two or three numbers."""

    __slots__ = ()
    _dimension: ClassVar[int]

    def intersects(self, other: Shape | ArrayLike) -> bool:
        """Whether the two have a point in common. Here a circle or an ellipse is a curve."""
        return self._handle.intersects(handle(other))

    def intersection(self, other: Shape | ArrayLike) -> Common | None:
        """What the two have in common, or None. Its type follows from their kinds."""
        theirs = handle(other)
        if "Polygon" in (self._handle.kind(), theirs.kind()):
            # That module needs all the shapes.
            from ._polygon import common_with_polygon

            return common_with_polygon(self._handle, theirs)
        if self._handle.needs_search(theirs):
            return Intersections._between(self._handle, theirs) or None
        return self._handle.intersection(theirs)

    def _point(self, point: ArrayLike) -> _native.Value:
        return point_handle(point, self._dimension)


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
        return self._handle.distance(handle(other))

    def closest_points(self, other: Convex | ArrayLike) -> tuple[Vector, Vector]:
        """A point of each, as near as can be. If they meet, a common point twice."""
        return self._handle.closest_points(handle(other))

    def penetration(self, other: Convex | ArrayLike) -> Penetration | None:
        """None if they are apart."""
        return self._handle.penetration(handle(other))
