"""Shapely's geometries as flat arrays, which reach the kernel several times faster than WKB."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._numbers import Floats, Integers

_POINTS, _LINES, _POLYGONS, _WKB, _MISSING = 0, 1, 2, 3, -1

# The kind of row for each of Shapely's type ids. That of None is -1, and so the last.
_KINDS = np.array(
    [_POINTS, _LINES, _LINES, _POLYGONS, _POINTS, _LINES, _POLYGONS, _WKB, _MISSING], np.int8
)
_MULTI_POINT, _COLLECTION = 4, 7


@dataclass(frozen=True)
class Flat:
    """Three levels of offsets, as in GeoArrow: the `parts` of each row, the `chains` of each part,
    and the `points` of each chain. A collection, or a geometry with a z, is in `wkb` instead.
    """

    kinds: NDArray[np.int8]
    parts: Integers
    chains: Integers
    points: Integers
    coordinates: Floats
    wkb: list[bytes]


def are_shapely(items: NDArray[Any]) -> bool:
    """Whether each item is one of Shapely's geometries, or None."""
    if "shapely" not in sys.modules or items.dtype != object:
        return False
    return bool(sys.modules["shapely"].is_valid_input(items).all())


def lone_points(geometries: NDArray[Any]) -> Floats | None:
    """The coordinates, if each geometry is one finite point of the plane."""
    import shapely

    if shapely.get_type_id(geometries).any():
        return None
    # An empty point has no coordinates.
    points: Floats = shapely.get_coordinates(geometries)
    is_whole = len(points) == len(geometries) and np.isfinite(points).all()
    has_z = (shapely.get_coordinate_dimension(geometries) > 2).any()
    return points if is_whole and not has_z else None


def flat_of(geometries: NDArray[Any]) -> Flat:
    """`shapely.to_ragged_array` copies each part and ring, and this only those that it must."""
    import shapely

    types = shapely.get_type_id(geometries)
    is_other = (types >= _COLLECTION) | (shapely.get_coordinate_dimension(geometries) > 2)
    kinds = _KINDS[np.where(is_other, _COLLECTION, types)]
    is_flat = ~is_other & (types >= 0)

    # Shapely gives a part only as a copy. Points, or a lone line, can do without being taken apart.
    members = shapely.get_num_geometries(geometries)
    has_parts = (kinds == _POLYGONS) | ((kinds == _LINES) & (members != 1))
    is_multi = has_parts & (types >= _MULTI_POINT)
    part_counts = np.where(is_multi, members, is_flat).astype(np.int64)
    parts = np.repeat(geometries, part_counts)
    parts[np.repeat(is_multi, part_counts)] = shapely.get_parts(geometries[is_multi])

    sizes, holes = shapely.get_num_coordinates(parts), shapely.get_num_interior_rings(parts)
    # An empty line is one chain, but an empty polygon has no ring.
    is_empty_polygon = (sizes == 0) & (np.repeat(kinds, part_counts) == _POLYGONS)
    chain_counts = np.where(is_empty_polygon, 0, holes + 1)
    has_holes = chain_counts > 1
    point_counts = np.repeat(sizes, chain_counts)
    rings = shapely.get_rings(parts[has_holes])
    point_counts[np.repeat(has_holes, chain_counts)] = shapely.get_num_coordinates(rings)

    return Flat(
        kinds=kinds,
        parts=_offsets(part_counts),
        chains=_offsets(chain_counts),
        points=_offsets(point_counts),
        coordinates=shapely.get_coordinates(geometries[is_flat]),
        wkb=shapely.to_wkb(geometries[is_other]).tolist(),
    )


def _offsets(counts: NDArray[Any]) -> Integers:
    return np.append(0, np.cumsum(counts, dtype=np.int64))
