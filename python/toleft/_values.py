"""What shapes, angles and maps have in common."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from numpy.typing import ArrayLike

from . import _native
from ._numbers import Vector, floats, vector

V = TypeVar("V", bound="Value")


class Value:
    """An immutable value of the kernel. `==` compares the numbers that two were given."""

    __slots__ = ("_handle",)
    _handle: _native.Value
    # What the kernel calls it. A user's subclass keeps its parent's.
    _kind: ClassVar[str]
    _classes: ClassVar[dict[str, type[Value]]] = {}

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith("toleft._"):
            cls._kind = cls.__name__
            Value._classes[cls._kind] = cls

    def __init__(self, *_: object) -> None:
        members = (member for base in type(self).__mro__ for member in vars(base).items())
        makers = [name for name, it in members if isinstance(it, classmethod) and name[0] != "_"]
        ways = " or ".join(f"{type(self).__name__}.{name}" for name in makers)
        raise TypeError(f"use {ways or 'one of its subclasses'}")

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
