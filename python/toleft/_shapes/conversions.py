"""Shapely's geometries as the kernel's shapes, so that they go wherever a shape does."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from .. import _native
from .._errors import GeometryError, warn
from .._numbers import Floats, is_shapely, rows


def shape_of_geometry(geometry: Any) -> _native.Value:
    """A point, a segment, a polyline, a polygon, or a group of curves. An empty one is a group."""
    import shapely

    if geometry.is_empty:
        return _native.Value.group([])
    if isinstance(geometry, shapely.Point):
        [point] = geometry.coords
        return _native.Value.point3(point[:3]) if geometry.has_z else _native.Value.point(point[:2])
    geometry = without_z(geometry)
    if isinstance(geometry, shapely.LineString):
        points = _points(geometry)
        if len(points) == 2:
            return _native.Value.segment(*points.tolist())
        return _native.Value.polyline(points)
    parts = members_of(geometry)
    are_areas = {isinstance(part, shapely.Polygon) for part in parts}
    if are_areas == {False}:
        return _native.Value.group([shape_of_geometry(part) for part in parts])
    # A shape's rings are filled by the even-odd rule, so its polygons must not overlap.
    if are_areas == {True} and (len(parts) == 1 or isinstance(geometry, shapely.MultiPolygon)):
        return _native.Value.polygon([_native.Value.polyline(it) for it in rings_of(geometry)])
    raise TypeError("a collection with a polygon is not one shape: use toleft.elementwise")


def without_z(geometry: Any) -> Any:
    import shapely

    if not geometry.has_z:
        return geometry
    warn("a geometry's z is ignored")
    return shapely.force_2d(geometry)


def convex_shape_of_geometry(geometry: Any) -> _native.Value:
    """As `shape_of_geometry`, except that a polygon which is convex becomes a ConvexPolygon."""
    shape = shape_of_geometry(geometry)
    if shape.kind() != "Polygon":
        return shape
    try:
        hull = _native.Value.convex_polygon(np.vstack(shape.rings()))
    except GeometryError:
        # Its points are on one line.
        return shape
    regions = [_native.Region.enclosed_by(it, "even-odd", 1) for it in (hull, shape)]
    return hull if _native.Region.combine("xor", regions, 1).is_empty() else shape


def is_collection(item: object) -> bool:
    return is_shapely(item) and isinstance(item, sys.modules["shapely"].GeometryCollection)


def members_of(geometry: Any) -> list[Any]:
    """Its points, lines and polygons that are not empty, however deep they are nested."""
    if hasattr(geometry, "geoms"):
        return [member for part in geometry.geoms for member in members_of(part)]
    return [] if geometry.is_empty else [geometry]


def rings_of(geometry: Any) -> list[Floats]:
    """The points of each ring and line."""
    import shapely

    chains = []
    for part in members_of(geometry):
        chains += list(shapely.get_rings(part)) if isinstance(part, shapely.Polygon) else [part]
    return [_points(chain) for chain in chains if not chain.is_empty]


def _points(chain: Any) -> Floats:
    import shapely

    return rows(shapely.get_coordinates(chain), 2)
