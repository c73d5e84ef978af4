"""What like shapes of the plane and of space share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from ._answers import Passage
from ._numbers import Vector, number, vector, vectors
from ._shape import Convex, Measured
from ._values import build, wrap

if TYPE_CHECKING:
    from typing_extensions import Self


class Round(Measured):
    """A shape that was given by a centre and a radius."""

    __slots__ = ()

    def __init__(self, centre: ArrayLike, radius: float) -> None:
        self._handle = build(self._kind, [*vector(centre, self._width), number(radius)])

    @property
    def centre(self) -> Vector:
        return self._numbers("centre")

    @property
    def radius(self) -> float:
        return self._numbers("radius")[0]


class Ended(Convex):
    """A segment."""

    __slots__ = ()

    def __init__(self, start: ArrayLike, end: ArrayLike) -> None:
        self._handle = build(self._kind, vectors(self._width, start, end))

    @property
    def start(self) -> Vector:
        return self._points("points", self._width)[0]

    @property
    def end(self) -> Vector:
        return self._points("points", self._width)[1]


class Directed(Convex):
    """A ray or a line."""

    __slots__ = ()

    @classmethod
    def through(cls, origin: ArrayLike, point: ArrayLike) -> Self:
        return wrap(cls, build(f"{cls._kind}.through", vectors(cls._width, origin, point)))

    @property
    def direction(self) -> Vector:
        """As given, or the rounded difference of the two points."""
        return self._numbers("direction")


class Aimed(Directed):
    """One that keeps its origin as floats."""

    __slots__ = ()

    @classmethod
    def along(cls, origin: ArrayLike, direction: ArrayLike) -> Self:
        return wrap(cls, build(f"{cls._kind}.along", vectors(cls._width, origin, direction)))

    @property
    def origin(self) -> Vector:
        return self._numbers("origin")


class Casting(Aimed):
    """A ray."""

    __slots__ = ()

    def cast(self, shape: Convex | ArrayLike) -> Passage | None:
        """The ray's way through a convex shape, or None if it misses."""
        fields = self._ask("cast", shape)
        return None if fields is None else Passage(*fields)


class Cornered(Convex):
    """The hull of its corners."""

    __slots__ = ()

    @property
    def corners(self) -> tuple[Vector, ...]:
        return self._points("points", self._width)


class Upright(Convex):
    """A box with sides along the axes."""

    __slots__ = ()

    def __init__(self, min: ArrayLike, max: ArrayLike) -> None:
        self._handle = build(self._kind, vectors(self._width, min, max))

    @property
    def min(self) -> Vector:
        return self._points("points", self._width)[0]

    @property
    def max(self) -> Vector:
        return self._points("points", self._width)[1]

    def interiors_intersect(self, other: Upright) -> bool:
        """Whether the open boxes meet: touching does not count."""
        return bool(self._ask("interiors_intersect", other))


class Dividing(Convex):
    """A line of the plane, or a plane. To its left, or above it, is positive."""

    __slots__ = ()

    def side(self, point: ArrayLike) -> int:
        """1, 0 or -1."""
        return int(self._ask_at("side", point))

    def height(self, point: ArrayLike) -> float:
        """The distance of `point`, with the sign of its side."""
        return float(self._ask_at("height", point))
