"""The shapes of the plane. Each keeps the numbers that it was given."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, overload

from numpy.typing import ArrayLike

from .. import _native
from .._answers import Collision, Relation
from .._errors import naming, unflattening
from .._native import ExactPoint
from .._numbers import LOCATIONS, Floats, Vector, Words, broadcast, is_shapely, number, rows, vector
from .along import HasLegs
from .conversions import rings_of
from .families import AabbBase, ConvexHull, Hyperplane, RayBase, RayOrLine, RoundShape, SegmentBase
from .maps import Affine, Angle, angle_handle
from .shape import Convex, HasClosestPoint, Shape
from .values import handle, wrap

if TYPE_CHECKING:
    from typing_extensions import Self


class PlanarShape(Shape):
    """A shape of the plane."""

    __slots__ = ()
    _dimension = 2

    @property
    def bounding_box(self) -> Aabb | None:
        """The smallest box of floats around the shape; None if there is none."""
        corners = self._handle.bounding_box()
        return Aabb(*corners) if corners else None


class CurveBase(PlanarShape, HasLegs):
    """A curve."""

    __slots__ = ()

    def transformed(self, by: Affine) -> CurveBase:
        """The exact image."""
        return wrap(Curve, self._handle.transformed(handle(by)))


class FilledShape(PlanarShape):
    """An area. A search takes its outline."""

    __slots__ = ()

    def outline(self) -> Curve:
        return Curve.group([self])


class Relatable(PlanarShape):
    """A conic, a box or a rectangle, which `relate` compares as filled shapes."""

    __slots__ = ()

    def relate(self, other: Relatable) -> Relation:
        """How this filled shape lies to the other. One of them must be a circle or an ellipse."""
        return self._handle.relate(handle(other))


class Conic(CurveBase, Relatable, HasClosestPoint):
    """A curve to `intersects` and to a search; an area to `contains`, `relate` and `collision`."""

    __slots__ = ()

    def contains(self, point: ArrayLike) -> bool:
        return self._handle.contains(self._point(point))

    def collision(self, other: Conic) -> Collision:
        return self._handle.collision(handle(other))

    def transformed(self, by: Affine) -> Ellipse:
        """The exact image."""
        return wrap(Ellipse, self._handle.transformed(handle(by)))

    def arc(self, start: Angle, end: Angle) -> Arc:
        """The arc on which the parameter rises from `start` to `end`, by less than a turn."""
        return wrap(Arc, self._handle.arc(angle_handle(start), angle_handle(end)))

    def tangents_from(self, point: ArrayLike) -> list[ExactPoint]:
        """Where lines from `point` touch it: two points from outside, and none from inside."""
        return self._handle.tangents_from(vector(point, 2))


class Curve(CurveBase):
    """A group of curves, or an exact image of one."""

    __slots__ = ()

    @classmethod
    def group(cls, parts: Iterable[PlanarShape]) -> Curve:
        """Several curves under one number. Where two of them meet, the curve meets itself."""
        return wrap(cls, _native.Value.group([handle(part) for part in parts]))


class Segment(CurveBase, SegmentBase):
    """The points between two ends, which may be equal."""

    __slots__ = ()

    def __init__(self, start: ArrayLike, end: ArrayLike) -> None:
        self._handle = _native.Value.segment(vector(start, 2), vector(end, 2))


class Ray(CurveBase, RayBase):
    """Half of a line, with its origin."""

    __slots__ = ()

    @classmethod
    def along(cls, origin: ArrayLike, direction: ArrayLike) -> Self:
        return wrap(cls, _native.Value.ray_along(vector(origin, 2), vector(direction, 2)))

    @classmethod
    def through(cls, origin: ArrayLike, point: ArrayLike) -> Self:
        return wrap(cls, _native.Value.ray_through(vector(origin, 2), vector(point, 2)))


class Line(CurveBase, RayOrLine, Hyperplane):
    """A line, unbounded both ways."""

    __slots__ = ()

    @classmethod
    def through(cls, origin: ArrayLike, point: ArrayLike) -> Self:
        return wrap(cls, _native.Value.line_through(vector(origin, 2), vector(point, 2)))

    @classmethod
    def implicit(cls, a: float, b: float, c: float) -> Line:
        """The line a*x + b*y = c."""
        return wrap(cls, _native.Value.line_implicit(*vector([a, b, c], 3)))

    @property
    def origin(self) -> ExactPoint:
        """The first point that was given, or where the line cuts an axis."""
        return self._handle.exact_origin()


class Polyline(CurveBase):
    """Segments joined end to end. If the last point is the first, it is closed and has no ends."""

    __slots__ = ()

    def __init__(self, points: ArrayLike) -> None:
        self._handle = _native.Value.polyline(rows(points, 2))

    @property
    def points(self) -> Floats:
        return self._handle.points()


class Circle(Conic, RoundShape):
    """A circle, whose radius is above zero."""

    __slots__ = ()

    def __init__(self, centre: ArrayLike, radius: float) -> None:
        self._handle = _native.Value.circle(vector(centre, 2), number(radius))

    def disc(self) -> Disc:
        return Disc(self.centre, self.radius)

    def common_tangents(self, other: Circle) -> list[tuple[ExactPoint, ExactPoint]]:
        """Up to four lines that touch both circles, as a point on each. Outer ones are first."""
        return self._handle.common_tangents(handle(other))


class Ellipse(Conic):
    """The points centre + a*cos(t) + b*sin(t)."""

    __slots__ = ()

    @classmethod
    def from_axis(cls, centre: ArrayLike, axis: ArrayLike, ratio: float) -> Ellipse:
        """The semi-axis a is `axis`, and b is `ratio` times that, turned a quarter to the left."""
        made = _native.Value.ellipse_from_axis(vector(centre, 2), vector(axis, 2), number(ratio))
        return wrap(cls, made)

    @classmethod
    def from_radii(cls, centre: ArrayLike, radii: ArrayLike, angle: Angle) -> Ellipse:
        """The semi-axes have these lengths, and a is at `angle` from the x axis."""
        numbers = vector(centre, 2), vector(radii, 2)
        return wrap(cls, _native.Value.ellipse_from_radii(*numbers, angle_handle(angle)))

    @property
    def centre(self) -> ExactPoint:
        return self._handle.exact_centre()

    @property
    def is_circle(self) -> bool:
        return self._handle.is_circle()

    @property
    def radii(self) -> Vector:
        """The major radius and the minor one."""
        return self._handle.radii()

    @property
    def axes(self) -> tuple[Vector, Vector]:
        """The major semi-axis and the minor one, as vectors from the centre."""
        return self._handle.axes()

    @overload
    def point_at(self, angle: Angle) -> ExactPoint: ...

    @overload
    def point_at(self, angle: tuple[int, float]) -> ExactPoint | None: ...

    def point_at(self, angle: Angle | tuple[int, float]) -> ExactPoint | None:
        """The point whose t is `angle`, exactly on the ellipse. It takes a `Parameter` too."""
        if isinstance(angle, tuple):
            return super().point_at(angle)
        return self._handle.point_at(angle_handle(angle))


class ArcOrPath(CurveBase):
    """A curve whose ends need not be floats."""

    __slots__ = ()

    @property
    def start(self) -> ExactPoint:
        return self._handle.exact_ends()[0]

    @property
    def end(self) -> ExactPoint:
        return self._handle.exact_ends()[1]


class Arc(ArcOrPath):
    """A part of a circle or of an ellipse. `Circle.arc` and `Ellipse.arc` make them too."""

    __slots__ = ()

    @classmethod
    def through(cls, start: ArrayLike, middle: ArrayLike, end: ArrayLike) -> Arc:
        points = vector(start, 2), vector(middle, 2), vector(end, 2)
        return wrap(cls, _native.Value.arc_through(*points))

    @classmethod
    def from_bulge(cls, start: ArrayLike, end: ArrayLike, bulge: float) -> Arc:
        """The bulge, as in DXF, is tan(sweep / 4), and positive for counter-clockwise."""
        made = _native.Value.arc_from_bulge(vector(start, 2), vector(end, 2), number(bulge))
        return wrap(cls, made)

    @property
    def is_counter_clockwise(self) -> bool:
        return self._handle.is_counter_clockwise()

    def ellipse(self) -> Ellipse:
        """The whole conic."""
        return wrap(Ellipse, self._handle.ellipse())

    def reversed(self) -> Arc:
        return wrap(Arc, self._handle.reversed())

    def transformed(self, by: Affine) -> Arc:
        """The exact image."""
        return wrap(Arc, self._handle.transformed(handle(by)))


class Path(ArcOrPath):
    """Segments and arcs joined end to end. Each step gives a new path, in constant time."""

    __slots__ = ()

    def __init__(self, start: ArrayLike | Arc) -> None:
        """A path that is, so far, one point or one arc."""
        if isinstance(start, Arc):
            self._handle = _native.Value.path_along(start._handle)
        else:
            self._handle = _native.Value.path_at(vector(start, 2))

    def line_to(self, end: ArrayLike) -> Path:
        return wrap(Path, self._handle.line_to(vector(end, 2)))

    def arc_to(self, middle: ArrayLike, end: ArrayLike) -> Path:
        return wrap(Path, self._handle.arc_to(vector(middle, 2), vector(end, 2)))

    def bulge_to(self, end: ArrayLike, bulge: float) -> Path:
        return wrap(Path, self._handle.bulge_to(vector(end, 2), number(bulge)))

    def follow(self, arc: Arc) -> Path:
        """Goes straight to the start of `arc`, unless it is there, and then along it."""
        return wrap(Path, self._handle.follow(handle(arc)))

    def close(self) -> Path:
        return wrap(Path, self._handle.close())

    def transformed(self, by: Affine) -> Path:
        """The exact image."""
        return wrap(Path, self._handle.transformed(handle(by)))


class Triangle(FilledShape, ConvexHull):
    """A filled triangle. Its corners may be on one line."""

    __slots__ = ()

    def __init__(self, a: ArrayLike, b: ArrayLike, c: ArrayLike) -> None:
        self._handle = _native.Value.triangle(vector(a, 2), vector(b, 2), vector(c, 2))

    @property
    def signed_area(self) -> float:
        """Negative if the corners run clockwise."""
        return self._handle.signed_area()


class ConvexPolygon(FilledShape, ConvexHull):
    """A filled convex polygon, with an area above zero. Its corners run counter-clockwise."""

    __slots__ = ()

    @classmethod
    def hull(cls, points: ArrayLike) -> ConvexPolygon:
        return wrap(cls, _native.Value.convex_polygon(rows(points, 2)))


class Aabb(FilledShape, Relatable, AabbBase):
    """A filled box with sides along the axes."""

    __slots__ = ()

    def __init__(self, min: ArrayLike, max: ArrayLike) -> None:
        self._handle = _native.Value.aabb(vector(min, 2), vector(max, 2))


class Rectangle(FilledShape, Relatable, Convex):
    """A filled rectangle that reaches `half_sizes` each way from its centre, turned by `angle`."""

    __slots__ = ()

    def __init__(self, centre: ArrayLike, half_sizes: ArrayLike, angle: Angle) -> None:
        numbers = vector(centre, 2), vector(half_sizes, 2)
        self._handle = _native.Value.rectangle(*numbers, angle_handle(angle))


class Disc(FilledShape, RoundShape, Convex):
    """A filled circle. With a radius of zero, it is a point."""

    __slots__ = ()

    def __init__(self, centre: ArrayLike, radius: float) -> None:
        self._handle = _native.Value.disc(vector(centre, 2), number(radius))


class Polygon(FilledShape):
    """The points that an odd number of rings enclose, and the rings. They need not be closed."""

    __slots__ = ()

    def __init__(self, rings: Iterable[ArrayLike]) -> None:
        checked = []
        for place, ring in enumerate(rings_of(rings) if is_shapely(rings) else rings):
            with naming(f"ring {place}"):
                checked.append(Polyline(ring)._handle)
        self._handle = _native.Value.polygon(checked)

    def rings(self) -> list[Polyline]:
        """As given, each with its first point once more at its end."""
        return [Polyline(points) for points in self._handle.rings()]

    def closest_point(self, point: ArrayLike) -> Vector:
        """`point` itself if it is inside. Else the nearest point of the rings."""
        return self._handle.closest_point(self._point(point))

    def contains(self, point: ArrayLike) -> bool:
        return self._handle.contains(self._point(point))

    def locate(self, points: ArrayLike) -> Words:
        """For a point, or each of an array: "inside", "boundary" or "outside"."""
        shape, [flat] = broadcast(2, points)
        with unflattening(shape):
            return LOCATIONS[self._handle.locate(flat).reshape(shape)]
