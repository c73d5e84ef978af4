"""What shapes, angles and maps have in common."""

from __future__ import annotations

from typing import TypeVar

from numpy.typing import ArrayLike

from .. import _native
from .._numbers import floats, is_shapely, vector
from .conversions import convex_shape_of_geometry, shape_of_geometry

V = TypeVar("V", bound="Value")


class Value:
    """An immutable value of the kernel. `==` compares the numbers that two were given."""

    __slots__ = ("_handle",)
    _handle: _native.Value

    def __init__(self, *_: object) -> None:
        members = (member for base in type(self).__mro__ for member in vars(base).items())
        makers = [name for name, it in members if isinstance(it, classmethod) and name[0] != "_"]
        ways = " or ".join(f"{type(self).__name__}.{name}" for name in makers)
        raise TypeError(f"use {ways or 'one of its subclasses'}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self._handle == other._handle

    def __hash__(self) -> int:
        return hash(self._handle)

    def __repr__(self) -> str:
        return repr(self._handle)

    def __getstate__(self) -> str:
        return self._handle.to_json()

    def __setstate__(self, state: str) -> None:
        self._handle = _native.Value.from_json(state)


class RegionBase:
    """What the modules that `Region` imports know it by."""

    __slots__ = ("_handle",)
    _handle: _native.Region


class Subcurve:
    """A part of a line or of a conic, with exact ends: a `Leg` or a `Stretch`."""

    __slots__ = ()
    _handle: _native.Leg | _native.Stretch

    def __repr__(self) -> str:
        form = "curved" if self.is_curved else "straight"
        return f"<{form} {type(self).__name__} {self.start} {self.end}>"

    @property
    def start(self) -> _native.ExactPoint | None:
        """None if it comes from infinity or is a whole conic."""
        return self._handle.ends()[0]

    @property
    def end(self) -> _native.ExactPoint | None:
        """None if it goes on for ever or is a whole conic."""
        return self._handle.ends()[1]

    @property
    def is_curved(self) -> bool:
        return self._handle.is_curved()


def handle(value: Value | RegionBase | ArrayLike) -> _native.Value:
    """The native handle of a value, or of a point of either dimension."""
    if isinstance(value, Value):
        return value._handle
    if isinstance(value, RegionBase):
        raise TypeError("a shape is not compared with a Region: make it one, with Region(shape)")
    if is_shapely(value):
        return shape_of_geometry(value)
    point = floats(value)
    return point_handle(point, 3 if point.shape == (3,) else 2)


def convex_handle(value: Value | ArrayLike) -> _native.Value:
    """As `handle`, for a query that takes only convex shapes."""
    return convex_shape_of_geometry(value) if is_shapely(value) else handle(value)


def point_handle(point: ArrayLike, dimension: int) -> _native.Value:
    make = _native.Value.point3 if dimension == 3 else _native.Value.point
    return make(vector(point, dimension))


def wrap(cls: type[V], made: _native.Value) -> V:
    value = object.__new__(cls)
    value._handle = made
    return value
