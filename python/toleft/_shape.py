"""The queries that all shapes answer, and all convex ones."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from numpy.typing import ArrayLike

from ._answers import (
    ConicIntersection,
    ConvexIntersection,
    Penetration,
    SphereIntersection,
    Stretch,
)
from ._native import ExactPoint
from ._numbers import Vector, vector
from ._results import Intersections
from ._values import Value, handle

if TYPE_CHECKING:
    Common: TypeAlias = (
        ExactPoint
        | Stretch
        | ConicIntersection
        | ConvexIntersection
        | SphereIntersection
        | Penetration
        | Intersections
    )


class Shape(Value):
    """Any shape. Each is closed: it holds its boundary. A point is any two or three numbers."""

    __slots__ = ()
    _width: ClassVar[int]

    def intersects(self, other: Shape | ArrayLike) -> bool:
        """Whether the two have a point in common. Here a circle or an ellipse is a curve."""
        return bool(self._ask("intersects", other))

    def intersection(self, other: Shape | ArrayLike) -> Common | None:
        """What the two have in common, or None. Its type follows from their kinds."""
        theirs = handle(other)
        name, fields = self._handle.intersection(theirs) or (None, ())
        match name, fields:
            case "ExactPoint", [ExactPoint() as point]:
                return point
            case "Stretch", [stretch]:
                return Stretch(stretch)
            case "ConicIntersection", [points, overlaps]:
                return ConicIntersection(points, tuple(map(Stretch, overlaps)))
            case "ConvexIntersection", _:
                return ConvexIntersection(*fields)
            case "SphereIntersection", _:
                return SphereIntersection(*fields)
            case "Penetration", _:
                return Penetration(*fields)
            case "Intersections", _:
                return Intersections._between(self._handle, theirs) or None
        return None

    def _ask_at(self, name: str, point: ArrayLike) -> Any:
        return self._ask(name, vector(point, self._width))


class Measured(Shape):
    """A shape that has a closest point."""

    __slots__ = ()

    def closest_point(self, point: ArrayLike) -> Vector:
        """Of a filled shape, `point` itself if it is inside. Else a point of the boundary."""
        return tuple(self._ask_at("closest_point", point))

    def signed_distance(self, point: ArrayLike) -> float:
        """The distance from outside; or from inside, minus the distance to the boundary."""
        return float(self._ask_at("signed_distance", point))


class Convex(Measured):
    """A filled convex shape. Any two of the plane, or any two of space, answer these."""

    __slots__ = ()

    def contains(self, point: ArrayLike) -> bool:
        return bool(self._ask_at("contains", point))

    def distance(self, other: Convex | ArrayLike) -> float:
        """The width of the gap: zero if they meet."""
        return float(self._ask("distance", other))

    def closest_points(self, other: Convex | ArrayLike) -> tuple[Vector, Vector]:
        """A point of each, as near as can be. If they meet, a common point twice."""
        ours, theirs = self._ask("closest_points", other)
        return ours, theirs

    def penetration(self, other: Convex | ArrayLike) -> Penetration | None:
        """None if they are apart."""
        fields = self._ask("penetration", other)
        return None if fields is None else Penetration(*fields)
