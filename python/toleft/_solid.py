"""The shapes of space. Each keeps the numbers that it was given."""

from __future__ import annotations

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._answers import ConvexIntersection, TriangleHit
from ._families import Aimed, Casting, Cornered, Dividing, Ended, Round, Upright
from ._numbers import Integers, Vector, rows, vector, vectors
from ._shape import Convex, Shape
from ._values import build, handle, wrap

PlaneSide: TypeAlias = Literal[
    "above", "touching-above", "within", "crossing", "touching-below", "below"
]


class Solid(Shape):
    __slots__ = ()
    _width = 3

    @property
    def bounding_box(self) -> Aabb3 | None:
        """A box of floats around the shape, with a few roundings to spare at most; or None."""
        corners = self._points("bounding_box", 3)
        return Aabb3(*corners) if corners else None


class Segment3(Solid, Ended):
    """The points between two ends, which may be equal."""

    __slots__ = ()


class Ray3(Solid, Casting):
    """The points origin + t * direction, for t from 0 up."""

    __slots__ = ()


class Line3(Solid, Aimed):
    """The points origin + t * direction, for every t."""

    __slots__ = ()


class Plane(Solid, Dividing):
    """A plane. The side that its normal points to is above it."""

    __slots__ = ()

    @classmethod
    def through(cls, a: ArrayLike, b: ArrayLike, c: ArrayLike) -> Plane:
        """The points appear counter-clockwise from above."""
        return wrap(cls, build("Plane.through", vectors(3, a, b, c)))

    @classmethod
    def with_normal(cls, point: ArrayLike, normal: ArrayLike) -> Plane:
        return wrap(cls, build("Plane.with_normal", vectors(3, point, normal)))

    @classmethod
    def implicit(cls, a: float, b: float, c: float, d: float) -> Plane:
        """The plane a*x + b*y + c*z = d."""
        return wrap(cls, build("Plane.implicit", vector([a, b, c, d], 4)))

    @staticmethod
    def intersection_of(a: Plane, b: Plane, c: Plane) -> ConvexIntersection | None:
        """What three planes have in common: a point, a line, a plane, or None."""
        common = _native.Value.intersection_of([handle(a), handle(b), handle(c)])
        return None if common is None else ConvexIntersection(*common[1])

    @property
    def normal(self) -> Vector:
        """Of unit length."""
        return self._numbers("normal")

    def side_of(self, shape: Convex | ArrayLike) -> PlaneSide:
        side: PlaneSide = self._ask("side_of", shape)
        return side


class Triangle3(Solid, Cornered):
    """A filled triangle. From its front, the corners appear counter-clockwise."""

    __slots__ = ()

    def __init__(self, a: ArrayLike, b: ArrayLike, c: ArrayLike) -> None:
        self._handle = build("Triangle3", vectors(3, a, b, c))

    @property
    def area(self) -> float:
        return self._numbers("area")[0]

    @property
    def is_degenerate(self) -> bool:
        """Whether the corners are exactly on one line."""
        return any(self._numbers("is_degenerate"))

    @property
    def normal(self) -> Vector | None:
        """The unit vector out of the front; None if the triangle is degenerate."""
        return self._numbers("normal") or None

    def hit(self, ray: Ray3) -> TriangleHit | None:
        """Where `ray` first meets the triangle, or None."""
        fields = self._ask("hit", ray)
        return None if fields is None else TriangleHit(*fields)


class Aabb3(Solid, Upright):
    """A filled box with sides along the axes."""

    __slots__ = ()


class Cuboid(Solid, Convex):
    """A filled box, turned about its centre by a quaternion (x, y, z, w) of any length."""

    __slots__ = ()

    def __init__(self, centre: ArrayLike, half_sizes: ArrayLike, rotation: ArrayLike) -> None:
        self._handle = build("Cuboid", vectors(3, centre, half_sizes) + vector(rotation, 4))

    @property
    def centre(self) -> Vector:
        return self._numbers("centre")

    @property
    def half_sizes(self) -> Vector:
        return self._numbers("half_sizes")

    @property
    def rotation(self) -> Vector:
        return self._numbers("rotation")


class ConvexPolyhedron(Solid, Cornered):
    """A filled convex polyhedron, with a volume above zero."""

    __slots__ = ()

    @classmethod
    def hull(cls, points: ArrayLike) -> ConvexPolyhedron:
        return wrap(cls, build("ConvexPolyhedron.hull", rows(points, 3).ravel().tolist()))

    @property
    def triangles(self) -> Integers:
        """The surface, as places in `corners`, counter-clockwise from outside."""
        return np.array(self._points("triangles", 3), np.int64)


class Ball(Solid, Round, Convex):
    """A filled sphere. With a radius of zero, it is a point."""

    __slots__ = ()


class Sphere(Solid, Round):
    """The surface of a ball."""

    __slots__ = ()

    @property
    def bounding_box(self) -> Aabb3 | None:
        """That of its ball."""
        return self.ball().bounding_box

    def ball(self) -> Ball:
        return Ball(self.centre, self.radius)
