"""What the rule "valid" needs of features in memory: a ring must reach it as a polygon."""

from __future__ import annotations

import struct
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import GeometryError
from .._shapes.planar import Polygon
from .._shapes.values import Value
from .flat import are_shapely

_LITTLE_ENDIAN, _WKB_POLYGON = 1, 3
_SHAPELY_RING, _SHAPELY_COLLECTION = 2, 7


def for_validity(items: NDArray[np.object_]) -> NDArray[np.object_]:
    """The kernel takes a shape as its outline and a LinearRing as a line, and both would pass."""
    judged, suspects = items.copy(), np.arange(len(items))
    if are_shapely(items):
        types = sys.modules["shapely"].get_type_id(items)
        suspects = suspects[(types == _SHAPELY_RING) | (types == _SHAPELY_COLLECTION)]
    for row in suspects.tolist():
        item = items[row]
        if isinstance(item, Polygon):
            judged[row] = polygon_as_wkb(item)
        elif isinstance(item, Value):
            name = type(item).__name__
            raise GeometryError(f'the rule "valid" cannot judge this {name}: use "simple"', row)
        elif shapely := sys.modules.get("shapely"):
            judged[row] = _rings_filled(item, shapely)
    return judged


def _rings_filled(item: Any, shapely: Any) -> Any:
    if isinstance(item, shapely.LinearRing):
        return shapely.polygons(item)
    if isinstance(item, shapely.GeometryCollection) and not item.is_empty:
        return shapely.geometrycollections([_rings_filled(it, shapely) for it in item.geoms])
    return item


def polygon_as_wkb(polygon: Polygon) -> bytes:
    rings = polygon._handle.rings()
    parts = [struct.pack("<BII", _LITTLE_ENDIAN, _WKB_POLYGON, len(rings))]
    for ring in rings:
        parts += [struct.pack("<I", len(ring)), ring.astype("<f8").tobytes()]
    return b"".join(parts)
