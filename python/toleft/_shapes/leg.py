"""The exact segments and arcs that curves and regions are made of."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from .. import _native
from .._native import ExactPoint
from .._numbers import Vector, number, vector
from .maps import Affine
from .values import Subcurve, handle, wrap

if TYPE_CHECKING:
    from .planar import Arc, CurveBase, Ellipse, PlanarShape


@dataclass(frozen=True)
class Fillet:
    """A rounded corner. The three curves follow one another, and share their ends bit for bit."""

    first: CurveBase
    arc: Arc
    second: CurveBase


class Leg(Subcurve):
    """An exact, directed segment or arc; or a whole ray, line, circle or ellipse.

    Its `t` runs from 0 to 1, in proportion to length on a segment and to the angle on an arc. On a
    ray it is the distance from the origin, and on a line from the point nearest to (0, 0).
    "Within rounding" means within 2**-44 times the leg's largest coordinate.
    """

    __slots__ = ("_handle",)
    _handle: _native.Leg

    def __init__(self) -> None:
        raise TypeError("use the legs() of a curve, or the contours() of a region")

    @classmethod
    def _of(cls, made: _native.Leg) -> Leg:
        leg = object.__new__(cls)
        leg._handle = made
        return leg

    @property
    def is_counter_clockwise(self) -> bool:
        return self._handle.is_counter_clockwise()

    @property
    def centre(self) -> ExactPoint | None:
        """None unless the leg is curved."""
        return self._handle.centre()

    @property
    def radius(self) -> float | None:
        """Correctly rounded; None unless the leg is circular."""
        return self._handle.radius()

    @property
    def angles(self) -> tuple[float, float] | None:
        """Those of the two ends of a curved leg, in radians."""
        return self._handle.angles()

    @property
    def sweep(self) -> float | None:
        """The angle that a curved leg sweeps, in radians: positive if it is counter-clockwise."""
        return self._handle.sweep()

    @property
    def bulge(self) -> float | None:
        """As in DXF: tan(sweep / 4) for a circular arc, 0 for a segment, and otherwise None."""
        return self._handle.bulge()

    @property
    def length(self) -> float:
        """Within rounding."""
        return self._handle.length()

    def ellipse(self) -> Ellipse | None:
        """The whole conic of a curved leg."""
        from .planar import Ellipse

        whole = self._handle.ellipse()
        return whole and wrap(Ellipse, whole)

    def point_at(self, t: float) -> ExactPoint | None:
        """A point exactly on the leg, within rounding of that at `t`; None if there is none."""
        return self._handle.point_at(number(t))

    def tangent_at(self, t: float) -> Vector | None:
        """A unit vector; None if the leg has no such `t`, or no length."""
        return self._handle.tangent_at(number(t))

    def parameter_of(self, point: ExactPoint | ArrayLike) -> float | None:
        """None unless the point is exactly on the leg."""
        return self._handle.parameter_of(exact_point(point))

    def closest_point(self, point: ArrayLike) -> ExactPoint:
        return self._handle.closest_point(vector(point, 2))

    def part(self, start: float, end: float) -> Leg | None:
        """It runs backwards if `end` is the less. None if a `t` is missing, or it has no length."""
        part = self._handle.part(number(start), number(end))
        return part and Leg._of(part)

    def reversed(self) -> Leg:
        return Leg._of(self._handle.reversed())

    def transformed(self, by: Affine) -> Leg:
        """The exact image."""
        return Leg._of(self._handle.transformed(handle(by)))

    def to_curve(self) -> CurveBase | None:
        """Exactly the same points; None if an end is irrational."""
        curve = self._handle.to_curve()
        return curve and curve_of(curve)

    def rounded(self) -> CurveBase:
        """As `Curve.rounded`."""
        return curve_of(self._handle.rounded())

    def extended_to(self, target: PlanarShape) -> Leg | None:
        """The leg, carried on past its end until it first meets `target`; None if it never does."""
        longer = self._handle.extended_to(handle(target))
        return longer and Leg._of(longer)

    def fillet(self, following: Leg, radius: float) -> Fillet:
        """Rounds the corner from this leg to the following one. Both are straight or circular.

        Their ends at the corner are trimmed or extended to meet the arc, so they need not touch.
        """
        from .planar import Arc

        if not isinstance(following, Leg):
            raise TypeError(f"expected a Leg, not {type(following).__name__}")
        first, arc, second = self._handle.fillet(following._handle, number(radius))
        return Fillet(curve_of(first), wrap(Arc, arc), curve_of(second))


def curve_of(made: _native.Value) -> CurveBase:
    # The shapes' module imports this one.
    from .planar import Curve, Polyline

    return wrap(Polyline, made) if made.kind() == "Polyline" else wrap(Curve, made)


def exact_point(point: ExactPoint | ArrayLike) -> ExactPoint:
    if isinstance(point, ExactPoint):
        return point
    return _native.Value.path_at(vector(point, 2)).exact_ends()[0]
