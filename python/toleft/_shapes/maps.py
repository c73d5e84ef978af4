"""Angles, and affine maps of the plane."""

from __future__ import annotations

from numpy.typing import ArrayLike

from .. import _native
from .._numbers import number, vector
from .values import Value, handle, wrap


class Angle(Value):
    """A counter-clockwise angle, held as a rotation that is exactly rigid.

    Quarter turns are exact. What is left is within 2**-51 radians, and the same on every platform.
    """

    __slots__ = ()

    @classmethod
    def degrees(cls, degrees: float) -> Angle:
        return wrap(cls, _native.Value.angle_in_degrees(number(degrees)))

    @classmethod
    def radians(cls, radians: float) -> Angle:
        return wrap(cls, _native.Value.angle_in_radians(number(radians)))


def angle_handle(angle: Angle) -> _native.Value:
    if not isinstance(angle, Angle):
        raise TypeError("an angle must be an Angle: use Angle.degrees or Angle.radians")
    return angle._handle


class Affine(Value):
    """An affine map of the plane that can be undone. Maps compose exactly."""

    __slots__ = ()

    def __init__(self, coefficients: ArrayLike) -> None:
        """Takes (x, y) to (a*x + c*y + e, b*x + d*y + f), given a, b, c, d, e, f as in SVG."""
        self._handle = _native.Value.affine(vector(coefficients, 6))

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
        return wrap(cls, _native.Value.affine_rotation(angle_handle(angle)))

    def then(self, following: Affine) -> Affine:
        return wrap(Affine, self._handle.then(handle(following)))

    def inverse(self) -> Affine:
        return wrap(Affine, self._handle.inverse())
