"""The classic predicates, exact for all finite coordinates.

Each argument is a point or an array of points, and they broadcast. Single points give a scalar.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._errors import unflattening
from .._native import Predicate
from .._numbers import broadcast


def _signs(predicate: Predicate, width: int, *points: ArrayLike) -> NDArray[np.int8]:
    shape, arrays = broadcast(width, *points)
    with unflattening(shape):
        return _native.signs(predicate, arrays).reshape(shape)[()]


def to_left(a: ArrayLike, b: ArrayLike, p: ArrayLike) -> NDArray[np.bool_]:
    """Whether `p` lies strictly to the left of the line from `a` to `b`."""
    return orient2d(a, b, p) > 0


def orient2d(a: ArrayLike, b: ArrayLike, c: ArrayLike) -> NDArray[np.int8]:
    """Which way the path through `a`, `b` and `c` turns: 1 left, 0 straight, -1 right."""
    return _signs(Predicate.ORIENT2D, 2, a, b, c)


def incircle(a: ArrayLike, b: ArrayLike, c: ArrayLike, d: ArrayLike) -> NDArray[np.int8]:
    """1 if `d` is inside the circle through `a`, `b` and `c`, 0 if on it, and -1 outside.

    That is for three points in counter-clockwise order. Clockwise, the sign is reversed.
    """
    return _signs(Predicate.INCIRCLE, 2, a, b, c, d)


def orient3d(a: ArrayLike, b: ArrayLike, c: ArrayLike, d: ArrayLike) -> NDArray[np.int8]:
    """1 if `d` is below the plane of `a`, `b` and `c`, 0 if in it, and -1 above.

    Above is the side from which those three appear counter-clockwise.
    """
    return _signs(Predicate.ORIENT3D, 3, a, b, c, d)


def insphere(
    a: ArrayLike, b: ArrayLike, c: ArrayLike, d: ArrayLike, e: ArrayLike
) -> NDArray[np.int8]:
    """1 if `e` is inside the sphere through the others, 0 if on it, and -1 outside.

    That is for four points whose `orient3d` is 1. If it is -1, the sign is reversed.
    """
    return _signs(Predicate.INSPHERE, 3, a, b, c, d, e)
