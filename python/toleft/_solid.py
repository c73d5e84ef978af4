"""The shapes of space. Each keeps the numbers that it was given."""

from __future__ import annotations

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._answers import ConvexIntersection, Passage, TriangleHit
from ._numbers import Integers, Vector, number, rows, vector, vectors
from ._shape import Convex, Cornered, Directed, Dividing, Ended, Round, Shape, Upright
from ._values import build, handle, wrap

PlaneSide: TypeAlias = Literal[
    "above", "touching_above", "within", "crossing", "touching_below", "below"
]


class Solid(Shape):
    __slots__ = ()
    _width = 3


class Segment3(Solid, Ended):
    """The points between two ends, which may be equal."""

    __slots__ = ()

    def __init__(self, start: ArrayLike, end: ArrayLike) -> None:
        self._handle = build("Segment3", vectors(3, start, end))


class Ray3(Solid, Directed):
    """The points origin + t * direction, for t from 0 up."""

    __slots__ = ()

    @classmethod
    def through(cls, origin: ArrayLike, point: ArrayLike) -> Ray3:
        return wrap(cls, build("Ray3.through", vectors(3, origin, point)))

    @classmethod
    def along(cls, origin: ArrayLike, direction: ArrayLike) -> Ray3:
        return wrap(cls, build("Ray3.along", vectors(3, origin, direction)))

    @property
    def origin(self) -> Vector:
        return self._numbers("origin")

    def cast(self, shape: Convex | ArrayLike) -> Passage | None:
        """The ray's way through a convex shape, or None if it misses."""
        fields = self._ask("cast", shape)
        return None if fields is None else Passage(*fields)


class Line3(Solid, Directed):
    """The points origin + t * direction, for every t."""

    __slots__ = ()

    @classmethod
    def through(cls, origin: ArrayLike, point: ArrayLike) -> Line3:
        return wrap(cls, build("Line3.through", vectors(3, origin, point)))

    @classmethod
    def along(cls, origin: ArrayLike, direction: ArrayLike) -> Line3:
        return wrap(cls, build("Line3.along", vectors(3, origin, direction)))

    @property
    def origin(self) -> Vector:
        return self._numbers("origin")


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

    def __init__(self, min: ArrayLike, max: ArrayLike) -> None:
        self._handle = build("Aabb3", vectors(3, min, max))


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

    def __init__(self, centre: ArrayLike, radius: float) -> None:
        self._handle = build("Ball", [*vector(centre, 3), number(radius)])


class Sphere(Solid, Round):
    """The surface of a ball."""

    __slots__ = ()

    def __init__(self, centre: ArrayLike, radius: float) -> None:
        self._handle = build("Sphere", [*vector(centre, 3), number(radius)])

    def ball(self) -> Ball:
        return Ball(self.centre, self.radius)
