"""What shapes, angles and maps have in common; and those last two."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from numpy.typing import ArrayLike

from . import _native
from ._numbers import Vector, floats, number, vector

V = TypeVar("V", bound="Value")


class Value:
    """An immutable value of the kernel. `==` compares the numbers that two were given."""

    __slots__ = ("_handle",)
    _handle: _native.Value
    _classes: ClassVar[dict[str, type[Value]]] = {}

    def __init_subclass__(cls) -> None:
        Value._classes.setdefault(cls.__name__, cls)

    def __init__(self, *_: object) -> None:
        makers = [name for name, it in vars(type(self)).items() if isinstance(it, classmethod)]
        raise TypeError(f"use {' or '.join(f'{type(self).__name__}.{it}' for it in makers)}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self._handle.to_json() == other._handle.to_json()

    def __hash__(self) -> int:
        return hash(self._handle.to_json())

    def __repr__(self) -> str:
        kind, form = self._handle.to_json()[2:-1].split('":', 1)
        return f"<{kind} {form if len(form) <= 200 else form[:200] + '...'}>"

    def __getstate__(self) -> str:
        return self._handle.to_json()

    def __setstate__(self, state: str) -> None:
        self._handle = _native.Value.from_json(state)

    def _numbers(self, name: str) -> Vector:
        return tuple(self._handle.numbers(name) or ())

    def _points(self, name: str, width: int) -> tuple[Vector, ...]:
        flat = self._numbers(name)
        return tuple(flat[first : first + width] for first in range(0, len(flat), width))

    def _ask(self, name: str, other: Value | ArrayLike) -> Any:
        return self._handle.ask(name, handle(other))


def handle(value: Value | ArrayLike) -> _native.Value:
    """Of a value, or of a point of either dimension."""
    if isinstance(value, Value):
        return value._handle
    point = floats(value)
    return _native.Value("Point", vector(point, 3 if point.shape == (3,) else 2), [])


def build(name: str, numbers: Sequence[float], *operands: Value | ArrayLike) -> _native.Value:
    return _native.Value(name, numbers, [handle(operand) for operand in operands])


def wrap(cls: type[V], made: _native.Value) -> V:
    value = object.__new__(cls)
    value._handle = made
    return value


def wrap_any(made: _native.Value) -> Any:
    """In the class of its own kind."""
    return wrap(Value._classes[made.kind()], made)


class Angle(Value):
    """A counter-clockwise angle, held as a rotation that is exactly rigid.

    Quarter turns are exact. What is left is within 2**-51 radians, and the same on every platform.
    """

    __slots__ = ()

    @classmethod
    def degrees(cls, degrees: float) -> Angle:
        return wrap(cls, build("Angle.degrees", [number(degrees)]))

    @classmethod
    def radians(cls, radians: float) -> Angle:
        return wrap(cls, build("Angle.radians", [number(radians)]))


def checked_angle(angle: Angle) -> Angle:
    if not isinstance(angle, Angle):
        raise TypeError("an angle must be an Angle: use Angle.degrees or Angle.radians")
    return angle


class Affine(Value):
    """An affine map of the plane that can be undone. Maps compose exactly."""

    __slots__ = ()

    def __init__(self, coefficients: ArrayLike) -> None:
        """Takes (x, y) to (a*x + c*y + e, b*x + d*y + f), given a, b, c, d, e, f as in SVG."""
        self._handle = build("Affine", vector(coefficients, 6))

    @classmethod
    def translation(cls, by: ArrayLike) -> Affine:
        return cls([1.0, 0.0, 0.0, 1.0, *vector(by, 2)])

    @classmethod
    def scaling(cls, x: float, y: float) -> Affine:
        """Stretches along the axes. A negative factor mirrors."""
        return cls([x, 0.0, 0.0, y, 0.0, 0.0])

    @classmethod
    def rotation(cls, angle: Angle) -> Affine:
        """Turns about the origin."""
        return wrap(cls, build("Affine.rotation", [], checked_angle(angle)))

    def then(self, following: Affine) -> Affine:
        return wrap(Affine, build("then", [], self, following))

    def inverse(self) -> Affine:
        return wrap(Affine, build("inverse", [], self))
