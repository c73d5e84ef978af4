"""The base classes that a shape of the plane shares with its counterpart in space."""

from __future__ import annotations

from numpy.typing import ArrayLike

from .._answers import Passage
from .._numbers import Vector
from .shape import Convex, HasClosestPoint
from .values import convex_handle, handle


class RoundShape(HasClosestPoint):
    """A shape that was given by a centre and a radius."""

    __slots__ = ()

    @property
    def centre(self) -> Vector:
        return self._handle.centre()

    @property
    def radius(self) -> float:
        return self._handle.radius()


class SegmentBase(Convex):
    """A segment."""

    __slots__ = ()

    @property
    def start(self) -> Vector:
        return self._handle.ends()[0]

    @property
    def end(self) -> Vector:
        return self._handle.ends()[1]


class RayOrLine(Convex):
    """A ray or a line."""

    __slots__ = ()

    @property
    def direction(self) -> Vector:
        """As given, or the rounded difference of the two points."""
        return self._handle.direction()


class RayBase(RayOrLine):
    """A ray."""

    __slots__ = ()

    @property
    def origin(self) -> Vector:
        return self._handle.origin()

    def cast(self, shape: Convex | ArrayLike) -> Passage | None:
        """The ray's way through a convex shape, or None if it misses."""
        return self._handle.cast(convex_handle(shape))


class ConvexHull(Convex):
    """A triangle, a convex polygon or a convex polyhedron: the convex hull of its corners."""

    __slots__ = ()

    @property
    def corners(self) -> tuple[Vector, ...]:
        return self._handle.corners()


class AabbBase(Convex):
    """A box with sides along the axes."""

    __slots__ = ()

    @property
    def min(self) -> Vector:
        return self._handle.min_and_max()[0]

    @property
    def max(self) -> Vector:
        return self._handle.min_and_max()[1]

    def interiors_intersect(self, other: AabbBase) -> bool:
        """Whether the open boxes meet: touching does not count."""
        return self._handle.interiors_intersect(handle(other))


class Hyperplane(Convex):
    """A line of the plane, or a plane. To its left, or above it, is positive."""

    __slots__ = ()

    def side(self, point: ArrayLike) -> int:
        """1, 0 or -1."""
        return self._handle.side(self._point(point))

    def height(self, point: ArrayLike) -> float:
        """The distance of `point`, with the sign of its side."""
        return self._handle.height(self._point(point))
