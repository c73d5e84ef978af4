"""What a polygon has in common with another shape."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._planar import Curve
from ._region import region_of
from ._results import Intersections
from ._values import wrap

if TYPE_CHECKING:
    from ._shape import Common

_FILLED = {"Polygon", "Triangle", "ConvexPolygon", "Aabb", "Rectangle", "Disc"}


def common_with_polygon(ours: _native.Value, theirs: _native.Value) -> Common | None:
    """The common area, else the rounded part of a curve inside, else where the outlines meet."""
    polygon, other = (ours, theirs) if ours.kind() == "Polygon" else (theirs, ours)
    if not ours.intersects(theirs):
        return None
    if other.kind() == "Point":
        return other.legs()[0].ends()[0]
    if other.bounding_box() is None:
        raise TypeError(
            "a Polygon is not cut by an unbounded curve: ask its outline(), or split it"
        )
    area = _native.Region.enclosed_by(polygon, "even-odd")
    if other.kind() in _FILLED:
        operands = [area, _native.Region.enclosed_by(other, "even-odd")]
        if common := region_of(_native.Region.combine("intersection", operands, 0)):
            return common
    # A filled shape that is flat, or only touches, has no more in common than its outline has.
    curve, mask = (_native.Layer.of_features("shape", [it], True) for it in (other, None))
    features = [_native.Operand(curve, []), _native.Operand(mask, [(0, area)])]
    inside = _native.Job(features, None, None, None, 0).clip(False)["geometries"].outlines()
    return wrap(Curve, inside[0]) if inside else Intersections._between(ours, theirs)
