"""The shapes of space. Each keeps the numbers that it was given."""

from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from .. import _native
from .._answers import ConvexIntersection, PlaneSide, TriangleHit
from .._numbers import Integers, Vector, number, rows, vector
from .families import AabbBase, ConvexHull, Hyperplane, RayBase, RayOrLine, RoundShape, SegmentBase
from .shape import Convex, Shape
from .values import handle, wrap

if TYPE_CHECKING:
    from typing_extensions import Self


class SpatialShape(Shape):
    """A shape of space."""

    __slots__ = ()
    _dimension = 3

    @property
    def bounding_box(self) -> Aabb3 | None:
        """A box of floats around the shape, with a few roundings to spare at most; or None."""
        corners = self._handle.bounding_box()
        return Aabb3(*corners) if corners else None


class Segment3(SpatialShape, SegmentBase):
    """The points between two ends, which may be equal."""

    __slots__ = ()

    def __init__(self, start: ArrayLike, end: ArrayLike) -> None:
        self._handle = _native.Value.segment3(vector(start, 3), vector(end, 3))


class Ray3(SpatialShape, RayBase):
    """The points origin + t * direction, for t from 0 up."""

    __slots__ = ()

    @classmethod
    def along(cls, origin: ArrayLike, direction: ArrayLike) -> Self:
        return wrap(cls, _native.Value.ray3_along(vector(origin, 3), vector(direction, 3)))

    @classmethod
    def through(cls, origin: ArrayLike, point: ArrayLike) -> Self:
        return wrap(cls, _native.Value.ray3_through(vector(origin, 3), vector(point, 3)))


class Line3(SpatialShape, RayOrLine):
    """The points origin + t * direction, for every t."""

    __slots__ = ()

    @classmethod
    def along(cls, origin: ArrayLike, direction: ArrayLike) -> Self:
        return wrap(cls, _native.Value.line3_along(vector(origin, 3), vector(direction, 3)))

    @classmethod
    def through(cls, origin: ArrayLike, point: ArrayLike) -> Self:
        return wrap(cls, _native.Value.line3_through(vector(origin, 3), vector(point, 3)))

    @property
    def origin(self) -> Vector:
        return self._handle.origin()


class Plane(SpatialShape, Hyperplane):
    """A plane. The side that its normal points to is above it."""

    __slots__ = ()

    @classmethod
    def through(cls, a: ArrayLike, b: ArrayLike, c: ArrayLike) -> Plane:
        """The points appear counter-clockwise from above."""
        return wrap(cls, _native.Value.plane_through(vector(a, 3), vector(b, 3), vector(c, 3)))

    @classmethod
    def with_normal(cls, point: ArrayLike, normal: ArrayLike) -> Plane:
        return wrap(cls, _native.Value.plane_with_normal(vector(point, 3), vector(normal, 3)))

    @classmethod
    def implicit(cls, a: float, b: float, c: float, d: float) -> Plane:
        """The plane a*x + b*y + c*z = d."""
        return wrap(cls, _native.Value.plane_implicit(*vector([a, b, c, d], 4)))

    @staticmethod
    def intersection_of(a: Plane, b: Plane, c: Plane) -> ConvexIntersection | None:
        """What three planes have in common: a point, a line, a plane, or None."""
        return _native.Value.intersection_of_planes(handle(a), handle(b), handle(c))

    @property
    def normal(self) -> Vector:
        """Of unit length."""
        return self._handle.plane_normal()

    def side_of(self, shape: Convex | ArrayLike) -> PlaneSide:
        return self._handle.side_of(handle(shape))


class Triangle3(SpatialShape, ConvexHull):
    """A filled triangle. From its front, the corners appear counter-clockwise."""

    __slots__ = ()

    def __init__(self, a: ArrayLike, b: ArrayLike, c: ArrayLike) -> None:
        self._handle = _native.Value.triangle3(vector(a, 3), vector(b, 3), vector(c, 3))

    @property
    def area(self) -> float:
        return self._handle.area()

    @property
    def is_degenerate(self) -> bool:
        """Whether the corners are exactly on one line."""
        return self._handle.is_degenerate()

    @property
    def normal(self) -> Vector | None:
        """The unit vector out of the front; None if the triangle is degenerate."""
        return self._handle.triangle_normal()

    def hit(self, ray: Ray3) -> TriangleHit | None:
        """Where `ray` first meets the triangle, or None."""
        return self._handle.hit(handle(ray))


class Aabb3(SpatialShape, AabbBase):
    """A filled box with sides along the axes."""

    __slots__ = ()

    def __init__(self, min: ArrayLike, max: ArrayLike) -> None:
        self._handle = _native.Value.aabb3(vector(min, 3), vector(max, 3))


class Cuboid(SpatialShape, Convex):
    """A filled box, turned about its centre by a quaternion (x, y, z, w) of any length."""

    __slots__ = ()

    def __init__(self, centre: ArrayLike, half_sizes: ArrayLike, rotation: ArrayLike) -> None:
        numbers = vector(centre, 3), vector(half_sizes, 3), vector(rotation, 4)
        self._handle = _native.Value.cuboid(*numbers)

    @property
    def centre(self) -> Vector:
        return self._handle.centre()

    @property
    def half_sizes(self) -> Vector:
        return self._handle.half_sizes()

    @property
    def rotation(self) -> Vector:
        return self._handle.rotation()


class ConvexPolyhedron(SpatialShape, ConvexHull):
    """A filled convex polyhedron, with a volume above zero."""

    __slots__ = ()

    @classmethod
    def hull(cls, points: ArrayLike) -> ConvexPolyhedron:
        return wrap(cls, _native.Value.convex_polyhedron(rows(points, 3)))

    @property
    def triangles(self) -> Integers:
        """The surface, as indices into `corners`, counter-clockwise from outside."""
        return self._handle.triangles()


class Ball(SpatialShape, RoundShape, Convex):
    """A filled sphere. With a radius of zero, it is a point."""

    __slots__ = ()

    def __init__(self, centre: ArrayLike, radius: float) -> None:
        self._handle = _native.Value.ball(vector(centre, 3), number(radius))


class Sphere(SpatialShape, RoundShape):
    """The surface of a ball."""

    __slots__ = ()

    def __init__(self, centre: ArrayLike, radius: float) -> None:
        self._handle = _native.Value.sphere(vector(centre, 3), number(radius))

    @property
    def bounding_box(self) -> Aabb3 | None:
        """That of its ball."""
        return self.ball().bounding_box

    def ball(self) -> Ball:
        return Ball(self.centre, self.radius)
