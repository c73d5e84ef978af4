"""What every curve can be asked: its legs, the places along it, and its offsets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from numpy.typing import ArrayLike

from .. import _native
from .._native import ExactPoint
from .._numbers import Vector, number, vector
from .leg import Leg, curve_of, exact_point
from .shape import Shape
from .values import handle, wrap

if TYPE_CHECKING:
    from .planar import Curve, CurveBase, PlanarShape, Polyline
    from .region import Region

Join: TypeAlias = Literal["round", "miter", "bevel"]
Cap: TypeAlias = Literal["round", "flat", "square"]
Side: TypeAlias = Literal["left", "right"]


class Parameter(NamedTuple):
    """A place along a curve: the index of a leg, and the `t` on that leg."""

    leg: int
    t: float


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
        return [Parameter(*at) for at in self._handle.parameters_of(exact_point(point))]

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
