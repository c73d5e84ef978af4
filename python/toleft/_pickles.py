"""How the native parts of results are pickled."""

from __future__ import annotations

import copyreg
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from . import _native

T = TypeVar("T")


class Kept(Generic[T]):
    """The value of a native call, whose structure is too entangled to store.

    A pickle holds the call instead. One input has one answer, so the call is simply made again,
    and only if something is asked that the result's own arrays do not tell.
    """

    def __init__(self, function: Callable[..., T], *arguments: Any) -> None:
        self._name, self._arguments = function.__name__, arguments
        self.__dict__["value"] = function(*arguments)

    @cached_property
    def value(self) -> T:
        function: Callable[..., T] = getattr(_native, self._name)
        return function(*self._arguments)

    def __getstate__(self) -> dict[str, Any]:
        return {"_name": self._name, "_arguments": self._arguments}


def with_arrays(result: object) -> dict[str, Any]:
    """The state of a result, once each of its cached properties has been made."""
    for name, member in vars(type(result)).items():
        if isinstance(member, cached_property):
            getattr(result, name)
    return vars(result)


def _restore(stored: bytes) -> object:
    return _native.restore(stored)


def _reduce(item: Any) -> tuple[Any, ...]:
    return _restore, (_native.store(item),)


def register() -> None:
    for kind in _native.ExactPoint, _native.Stretch, _native.Leg, _native.Geometries, _native.Layer:
        copyreg.pickle(kind, _reduce)
