"""Curves taken apart into legs, the places along them, and what a sketcher makes of them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from numpy.typing import ArrayLike

from .. import _native
from .._native import ExactPoint
from .._numbers import Vector, number, vector
from .maps import Affine
from .shape import Shape
from .values import handle, wrap

if TYPE_CHECKING:
    from .planar import Arc, Curve, CurveBase, Ellipse, PlanarShape, Polyline
    from .region import Region

Join: TypeAlias = Literal["round", "miter", "bevel"]
Cap: TypeAlias = Literal["round", "flat", "square"]
Side: TypeAlias = Literal["left", "right"]


class Parameter(NamedTuple):
    """A place along a curve: the index of a leg, and the `t` on that leg."""

    leg: int
    t: float


@dataclass(frozen=True)
class Fillet:
    """A rounded corner. The three curves follow one another, and share their ends bit for bit."""

    first: CurveBase
    arc: Arc
    second: CurveBase


class Leg:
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

    def __repr__(self) -> str:
        return f"<{'curved' if self.is_curved else 'straight'} Leg {self.start} {self.end}>"

    @property
    def start(self) -> ExactPoint | None:
        """None if the leg comes from infinity or is a whole conic."""
        return self._handle.ends()[0]

    @property
    def end(self) -> ExactPoint | None:
        """None if the leg goes on for ever or is a whole conic."""
        return self._handle.ends()[1]

    @property
    def is_curved(self) -> bool:
        return self._handle.is_curved()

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
        return self._handle.parameter_of(_exact(point))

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


class HasLegs(Shape):
    """What every curve of the plane can be asked. A place on it is a `Parameter`, or `(leg, t)`."""

    __slots__ = ()

    @property
    def length(self) -> float:
        return self._handle.length()

    @property
    def is_closed(self) -> bool:
        """Whether every part ends exactly where it starts."""
        return self._handle.is_closed()

    def legs(self) -> list[Leg]:
        """The segments and arcs, in the order drawn."""
        return [Leg._of(leg) for leg in self._handle.legs()]

    def parts(self) -> list[CurveBase]:
        """The parts of a group. Any other curve has one."""
        return [curve_of(part) for part in self._handle.parts()]

    def point_at(self, at: tuple[int, float]) -> ExactPoint | None:
        """As `Leg.point_at`."""
        leg = self._handle.leg(at[0]) if at[0] >= 0 else None
        return leg and leg.point_at(number(at[1]))

    def tangent_at(self, at: tuple[int, float]) -> Vector | None:
        """As `Leg.tangent_at`."""
        leg = self._handle.leg(at[0]) if at[0] >= 0 else None
        return leg and leg.tangent_at(number(at[1]))

    def parameters_of(self, point: ExactPoint | ArrayLike) -> list[Parameter]:
        """Each place where the curve passes exactly through `point`. A joint is on two legs."""
        return [Parameter(*at) for at in self._handle.parameters_of(_exact(point))]

    def closest_point(self, point: ArrayLike) -> Vector:
        """The nearest point of the curve, correctly rounded."""
        return self._handle.closest_point(self._point(point))

    def closest_parameter(self, point: ArrayLike) -> Parameter | None:
        """None if the curve has no parts."""
        at = self._handle.closest_parameter(vector(point, 2))
        return at and Parameter(*at)

    def part(self, start: tuple[int, float], end: tuple[int, float]) -> CurveBase | None:
        """The exact part between two places; None if one is missing, or the part has no length.

        If `end` comes first, a closed curve is followed past its start, and an open one backwards.
        """
        if min(start[0], end[0]) < 0:
            return None
        part = self._handle.part((start[0], number(start[1])), (end[0], number(end[1])))
        return part and curve_of(part)

    def reversed(self) -> CurveBase:
        """From the end to the start. A ray and a whole conic stay as they are; a leg need not."""
        return curve_of(self._handle.reversed_curve())

    def rounded(self) -> CurveBase:
        """The curve in floats. No point moves by over 2**-40 times its leg's largest coordinate."""
        return curve_of(self._handle.rounded())

    def fit_arcs(self, tolerance: float) -> CurveBase:
        """The rounded curve, with circular arcs within `tolerance` in place of elliptical ones."""
        return curve_of(self._handle.fit_arcs(number(tolerance)))

    def flatten(self, tolerance: float) -> list[Polyline]:
        """A polyline for each part, whose chords keep within `tolerance` of the curve."""
        from .planar import Polyline

        return [wrap(Polyline, line) for line in self._handle.flatten(number(tolerance))]

    def extended_to(self, target: PlanarShape) -> CurveBase | None:
        """The curve with its last leg extended. It is rounded if the new end is irrational."""
        longer = self._handle.extended_to(handle(target))
        return longer and curve_of(longer)

    def offset(
        self,
        distance: float,
        *,
        join: Join = "round",
        miter_limit: float = 5.0,
        cap: Cap = "round",
        fit: float | None = None,
    ) -> Region:
        """The points within `distance` of the curve, even if it is closed. See `toleft.offset`."""
        from .region import region_of

        style = offset_style(join, miter_limit, cap, fit)
        return region_of(style.around(self._handle, number(distance)))

    def parallel(
        self,
        distance: float,
        side: Side,
        *,
        join: Join = "round",
        miter_limit: float = 5.0,
        fit: float | None = None,
    ) -> Curve:
        """The curve at `distance` on one side. It breaks off where the curve nears itself."""
        from .planar import Curve

        style = offset_style(join, miter_limit, "round", fit)
        return wrap(Curve, style.parallel(self._handle, number(distance), side))


def offset_style(
    join: Join, miter_limit: float, cap: Cap, fit: float | None
) -> _native.OffsetStyle:
    return _native.OffsetStyle(join, number(miter_limit), cap, None if fit is None else number(fit))


def curve_of(made: _native.Value) -> CurveBase:
    # The shapes' module imports this one.
    from .planar import Curve, Polyline

    return wrap(Polyline, made) if made.kind() == "Polyline" else wrap(Curve, made)


def _exact(point: ExactPoint | ArrayLike) -> ExactPoint:
    if isinstance(point, ExactPoint):
        return point
    return _native.Value.path_at(vector(point, 2)).exact_ends()[0]
