"""What a filled shape has in common with another shape, where the kernel has no closed form."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .. import _native
from .._jobs.results import Intersections
from .._numbers import LOCATIONS
from .planar import Curve
from .region import Region, region_of
from .shape import FILLED_KINDS
from .values import wrap

if TYPE_CHECKING:
    from .shape import Common


def meets_filled(filled: _native.Value, other: _native.Value) -> bool:
    if filled.kind() == "Polygon":
        return filled.intersects(other)
    # A curve that keeps off the outline is wholly inside or wholly outside.
    if _native.Value.group([filled]).intersects(other):
        return True
    return any(it.bounding_box() and _clipped(it, filled) for it in other.parts())


def common_with_filled(filled: _native.Value, other: _native.Value) -> Common | None:
    """The common area, else the rounded part of a curve inside. None if there is neither."""
    if other.kind() == "Point":
        return other.legs()[0].ends()[0]
    if other.bounding_box() is None:
        raise TypeError(
            f"a {filled.kind()} is not cut by an unbounded curve: ask its outline(), or split it"
        )
    if other.kind() in FILLED_KINDS:
        operands = [_native.Region.enclosed_by(it, "even-odd", 0) for it in (filled, other)]
        if common := region_of(_native.Region.combine("intersection", operands, 0)):
            return common
    # A filled shape that is flat, or only touches, has no more in common than its outline has.
    inside = _clipped(other, filled)
    return wrap(Curve, inside[0]) if inside else None


def _clipped(curve: _native.Value, filled: _native.Value) -> list[_native.Value]:
    area = _native.Region.enclosed_by(filled, "even-odd", 0)
    ours, mask = (_native.Layer.of_features("shape", [it], True) for it in (curve, None))
    features = [_native.Operand(ours, []), _native.Operand(mask, [(0, area)])]
    return _native.Job(features, None, None, None, 0).clip(False)["geometries"].outlines()


def meets_region(polygon: _native.Value, region: _native.Region) -> bool:
    """A ring that is flat has no area, so one that keeps off the boundary is told by a corner."""
    corners = np.array([ring[0] for ring in polygon.rings()]).reshape(-1, 2)
    is_held = (LOCATIONS[region.locate(corners)] != "outside").any()
    return bool(is_held or common_with_region(polygon, region))


def common_with_region(
    polygon: _native.Value, region: _native.Region
) -> Region | Intersections | None:
    """The common area, else where the boundaries meet."""
    operands = [_native.Region.enclosed_by(polygon, "even-odd", 0), region]
    common = region_of(_native.Region.combine("intersection", operands, 0))
    return common or Intersections._between(polygon, region) or None
