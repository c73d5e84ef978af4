"""The shapes of the plane. Each keeps the numbers that it was given."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from ._answers import Collision, Relation
from ._errors import naming, unflattening
from ._families import Casting, Cornered, Directed, Dividing, Ended, Round, Upright
from ._maps import Affine, Angle, checked_angle
from ._native import ExactPoint
from ._numbers import LOCATIONS, Floats, Words, broadcast, number, rows, vector, vectors
from ._shape import Convex, Measured, Shape
from ._values import build, handle, wrap, wrap_any


class Planar(Shape):
    __slots__ = ()
    _width = 2

    @property
    def bounding_box(self) -> Aabb | None:
        """The smallest box of floats around the shape; None if there is none."""
        corners = self._points("bounding_box", 2)
        return Aabb(*corners) if corners else None


class Drawn(Planar):
    """A curve."""

    __slots__ = ()

    def transformed(self, by: Affine) -> Drawn:
        """The exact image. A conic's is an Ellipse, an Arc's an Arc, and a Path's a Path."""
        image: Drawn = wrap_any(build("transformed", [], self, by))
        return image


class Filled(Planar):
    """An area. A search takes its outline."""

    __slots__ = ()

    def outline(self) -> Curve:
        return Curve.group([self])


class Related(Planar):
    __slots__ = ()

    def relate(self, other: Related) -> Relation:
        """How this filled shape lies to the other. One of them must be a circle or an ellipse."""
        relation: Relation = self._ask("relate", other)
        return relation


class Conic(Drawn, Related, Measured):
    """A curve to `intersects` and to a search; an area to `contains`, `relate` and `collision`."""

    __slots__ = ()

    def contains(self, point: ArrayLike) -> bool:
        return bool(self._ask_at("contains", point))

    def collision(self, other: Conic) -> Collision:
        return Collision(*self._ask("collision", other))

    def arc(self, start: Angle, end: Angle) -> Arc:
        """The arc on which the parameter rises from `start` to `end`, by less than a turn."""
        return wrap(Arc, build("arc", [], self, checked_angle(start), checked_angle(end)))


class Curve(Drawn):
    """A group of curves, or an exact image of one."""

    __slots__ = ()

    @classmethod
    def group(cls, parts: Iterable[Planar]) -> Curve:
        """Several curves under one number. Where two of them meet, the curve meets itself."""
        return wrap(cls, build("Curve.group", [], *parts))


class Segment(Drawn, Ended):
    """The points between two ends, which may be equal."""

    __slots__ = ()


class Ray(Drawn, Casting):
    """Half of a line, with its origin."""

    __slots__ = ()


class Line(Drawn, Directed, Dividing):
    """A line, unbounded both ways."""

    __slots__ = ()

    @classmethod
    def implicit(cls, a: float, b: float, c: float) -> Line:
        """The line a*x + b*y = c."""
        return wrap(cls, build("Line.implicit", vector([a, b, c], 3)))

    @property
    def origin(self) -> ExactPoint:
        """The first point that was given, or where the line cuts an axis."""
        return self._handle.exact_point("origin", None)


class Polyline(Drawn):
    """Segments joined end to end. If the last point is the first, it is closed and has no ends."""

    __slots__ = ()

    def __init__(self, points: ArrayLike) -> None:
        self._handle = build("Polyline", rows(points, 2).ravel().tolist())

    @property
    def points(self) -> Floats:
        return np.array(self._numbers("points")).reshape(-1, 2)

    @property
    def is_closed(self) -> bool:
        return any(self._numbers("is_closed"))


class Circle(Conic, Round):
    """A circle, whose radius is above zero."""

    __slots__ = ()

    def disc(self) -> Disc:
        return Disc(self.centre, self.radius)


class Ellipse(Conic):
    """The points centre + a*cos(t) + b*sin(t)."""

    __slots__ = ()

    @classmethod
    def from_axis(cls, centre: ArrayLike, axis: ArrayLike, ratio: float) -> Ellipse:
        """The semi-axis a is `axis`, and b is `ratio` times that, turned a quarter to the left."""
        return wrap(cls, build("Ellipse.from_axis", [*vectors(2, centre, axis), number(ratio)]))

    @classmethod
    def from_radii(cls, centre: ArrayLike, radii: ArrayLike, angle: Angle) -> Ellipse:
        """The semi-axes have these lengths, and a is at `angle` from the x axis."""
        numbers = vectors(2, centre, radii)
        return wrap(cls, build("Ellipse.from_radii", numbers, checked_angle(angle)))

    @property
    def centre(self) -> ExactPoint:
        return self._handle.exact_point("centre", None)

    def point_at(self, angle: Angle) -> ExactPoint:
        """The point whose t is `angle`. It is exactly on the ellipse."""
        return self._handle.exact_point("point_at", handle(checked_angle(angle)))


class Open(Drawn):
    """A curve whose ends need not be floats."""

    __slots__ = ()

    @property
    def start(self) -> ExactPoint:
        return self._handle.exact_point("start", None)

    @property
    def end(self) -> ExactPoint:
        return self._handle.exact_point("end", None)


class Arc(Open):
    """A part of a circle or of an ellipse. `Circle.arc` and `Ellipse.arc` make them too."""

    __slots__ = ()

    @classmethod
    def through(cls, start: ArrayLike, middle: ArrayLike, end: ArrayLike) -> Arc:
        return wrap(cls, build("Arc.through", vectors(2, start, middle, end)))

    @classmethod
    def from_bulge(cls, start: ArrayLike, end: ArrayLike, bulge: float) -> Arc:
        """The bulge, as in DXF, is tan(sweep / 4), and positive for counter-clockwise."""
        return wrap(cls, build("Arc.from_bulge", [*vectors(2, start, end), number(bulge)]))

    @property
    def is_counter_clockwise(self) -> bool:
        return any(self._numbers("is_counter_clockwise"))

    def ellipse(self) -> Ellipse:
        """The whole conic."""
        return wrap(Ellipse, build("ellipse", [], self))

    def reversed(self) -> Arc:
        return wrap(Arc, build("reversed", [], self))


class Path(Open):
    """Segments and arcs joined end to end. Each step gives a longer copy."""

    __slots__ = ()

    def __init__(self, start: ArrayLike | Arc) -> None:
        """A path that is, so far, one point or one arc."""
        if isinstance(start, Arc):
            self._handle = build("Path", [], start)
        else:
            self._handle = build("Path", vector(start, 2))

    def line_to(self, end: ArrayLike) -> Path:
        return wrap(Path, build("line_to", vector(end, 2), self))

    def arc_to(self, middle: ArrayLike, end: ArrayLike) -> Path:
        return wrap(Path, build("arc_to", vectors(2, middle, end), self))

    def bulge_to(self, end: ArrayLike, bulge: float) -> Path:
        return wrap(Path, build("bulge_to", [*vector(end, 2), number(bulge)], self))

    def follow(self, arc: Arc) -> Path:
        """Goes straight to the start of `arc`, unless it is there, and then along it."""
        return wrap(Path, build("follow", [], self, arc))

    def close(self) -> Path:
        return wrap(Path, build("close", [], self))

    @property
    def is_closed(self) -> bool:
        return any(self._numbers("is_closed"))


class Triangle(Filled, Cornered):
    """A filled triangle. Its corners may be on one line."""

    __slots__ = ()

    def __init__(self, a: ArrayLike, b: ArrayLike, c: ArrayLike) -> None:
        self._handle = build("Triangle", vectors(2, a, b, c))

    @property
    def signed_area(self) -> float:
        """Negative if the corners run clockwise."""
        return self._numbers("signed_area")[0]


class ConvexPolygon(Filled, Cornered):
    """A filled convex polygon, with an area above zero. Its corners run counter-clockwise."""

    __slots__ = ()

    @classmethod
    def hull(cls, points: ArrayLike) -> ConvexPolygon:
        return wrap(cls, build("ConvexPolygon.hull", rows(points, 2).ravel().tolist()))


class Aabb(Filled, Related, Upright):
    """A filled box with sides along the axes."""

    __slots__ = ()


class Rectangle(Filled, Related, Convex):
    """A filled rectangle that reaches `half_sizes` each way from its centre, turned by `angle`."""

    __slots__ = ()

    def __init__(self, centre: ArrayLike, half_sizes: ArrayLike, angle: Angle) -> None:
        self._handle = build("Rectangle", vectors(2, centre, half_sizes), checked_angle(angle))


class Disc(Filled, Round, Convex):
    """A filled circle. With a radius of zero, it is a point."""

    __slots__ = ()


class Polygon(Filled):
    """The points that an odd number of rings enclose, and the rings. They need not be closed."""

    __slots__ = ()

    def __init__(self, rings: Iterable[ArrayLike]) -> None:
        checked = []
        for place, ring in enumerate(rings):
            with naming(f"ring {place}"):
                checked.append(Polyline(ring))
        self._handle = build("Polygon", [], *checked)

    def contains(self, point: ArrayLike) -> bool:
        return bool(self._ask_at("contains", point))

    def locate(self, points: ArrayLike) -> Words:
        """For a point, or each of an array: "inside", "boundary" or "outside"."""
        shape, [flat] = broadcast(2, points)
        with unflattening(shape):
            return LOCATIONS[self._handle.locate(flat).reshape(shape)]
