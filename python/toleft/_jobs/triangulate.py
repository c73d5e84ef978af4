"""Delaunay triangulations of points, lines and polygons."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._errors import GeometryError, naming
from .._layers.files import as_file, is_file, read
from .._layers.input import Curves, is_points, items_of, load, refuse_lazy, table_of
from .._layers.systems import crs_of
from .._layers.tables import Table, by_feature, geo_table
from .._layers.validity import polygon_as_wkb
from .._lists import Lists
from .._numbers import Floats, Integers, broadcast, floats, number
from .._pickles import Kept
from .._shapes.planar import Polygon

if TYPE_CHECKING:
    import geopandas


@dataclass(frozen=True, eq=False)
class Triangulation:
    """Triangles that meet edge to edge. The names are those of `scipy.spatial.Delaunay`.

    `simplices` holds three indices into `points` for each triangle, counter-clockwise. If the input
    was an array, `points` starts with its rows, and of equal rows only the first is used.
    `neighbors[i, j]` is the triangle opposite to corner j of triangle i, or -1, and
    `constrained[i, j]` tells whether the side between them lies on a line or a ring.
    `sources[i]` are the features that cover triangle i. `unrefined` lists the triangles that miss
    the angle or the area that was asked for. `drift` is how far constraints that cross were moved.
    """

    points: Floats = field(repr=False)
    heights: Floats | None = field(repr=False)
    simplices: Integers
    neighbors: Integers = field(repr=False)
    constrained: NDArray[np.bool_] = field(repr=False)
    sources: Lists = field(repr=False)
    unrefined: Integers
    drift: float
    _triangles: Kept[_native.Triangles] = field(repr=False)
    _crs: Any = field(repr=False)
    _table: Table = field(repr=False)

    def __len__(self) -> int:
        return len(self.simplices)

    def find_simplex(self, points: ArrayLike) -> Integers:
        """The first triangle that holds each point, boundary included, exactly; or -1."""
        shape, (rows,) = broadcast(2, points)
        return self._triangles.value.locate(rows).reshape(shape)

    def height_at(self, points: ArrayLike) -> Floats:
        """The height above each point, interpolated linearly and correctly rounded; or NaN."""
        shape, (rows,) = broadcast(2, points)
        return self._triangles.value.heights_at(rows).reshape(shape)

    def to_geopandas(self) -> geopandas.GeoDataFrame:
        """A polygon for each triangle, with the column sources."""
        import shapely

        points = self.points
        if self.heights is not None:
            points = np.column_stack([points, self.heights])
        triangles = shapely.polygons(points[self.simplices]) if self else []
        return geo_table({"sources": self.sources}, triangles, self._crs)

    def joined(self) -> geopandas.GeoDataFrame:
        """A row for each triangle and each feature that covers it, with that one's attributes.

        Its index is the labels of `a`, and `row` is the place in this result.
        """
        return by_feature(self.to_geopandas(), "sources", self.sources, self._table)


def triangulate(
    a: ArrayLike | Curves,
    *,
    segments: ArrayLike | None = None,
    hull: bool = False,
    min_angle: float | None = None,
    max_area: float | None = None,
    tolerance: float | None = None,
    flatten: float | None = None,
    threads: int = 0,
) -> Triangulation:
    """The constrained Delaunay triangulation of points, of geometries or shapes, or of a file.

    Points have the shape (n, 2), or (n, 3) with heights, and `segments` may join them by index.
    The triangles fill the polygons, or the closed contours of a drawing; or the convex hull, if
    there are none or with `hull`. `tolerance` joins the ends of a drawing that are this close.
    `min_angle`, of up to 30 degrees, and `max_area` add vertices. Arcs are refused unless `flatten`
    says how far their chords may stray.
    """
    refuse_lazy(a, "a")
    # A tolerance of zero is exact, as it is in the program.
    distance = None if tolerance is None else number(tolerance) or None
    if is_points(a):
        with naming("a"):
            sites, layer, crs = _sites(a), None, None
    elif segments is not None:
        raise GeometryError("segments are indices of points, so a must be an array of points")
    else:
        sites, layer, crs = _features(a, distance)
    with naming("segments"):
        ends = _indices([] if segments is None else segments, len(sites))
    limits = {"min_angle": min_angle, "max_area": max_area, "flatten": flatten}
    options = {name: None if it is None else number(it) for name, it in limits.items()}
    is_drawing = layer is not None and layer.is_drawing_file() and not len(sites)
    if distance is not None and not is_drawing:
        raise ValueError("tolerance joins the curves of a drawing, so a must be the file of one")
    options.update(is_drawing=is_drawing, tolerance=distance, hull=bool(hull), threads=threads)
    # The call is kept, so it must not share the caller's array.
    triangles = Kept(_native.triangulate, sites.copy(), ends, layer, options)
    it = triangles.value.arrays()
    points, heights, simplices = it["vertices"], it["heights"], it["triangles"].astype(np.int64)
    if layer is None:
        # Each vertex takes the row of its site, and the added ones follow the input.
        rows, is_added = it["sites"], it["sites"] < 0
        rows[is_added] = len(sites) + np.arange(is_added.sum())
        table = np.concatenate([sites, np.empty((is_added.sum(), 3))])
        table[rows, :2] = points
        table[rows, 2] = np.nan if heights is None else heights
        points, simplices = table[:, :2].copy(), rows[simplices]
        heights = None if heights is None else table[:, 2].copy()
    return Triangulation(
        points=points,
        heights=heights,
        simplices=simplices,
        neighbors=it["neighbours"].astype(np.int64),
        constrained=it["constrained"],
        sources=Lists(*it["features"]),
        unrefined=it["unrefined"].astype(np.int64),
        drift=it["drift"],
        _triangles=triangles,
        _crs=crs,
        _table=table_of(a),
    )


def _sites(points: ArrayLike) -> Floats:
    """The points with a column of heights, in which NaN means none."""
    given = floats(points, (2, 3))
    is_bad = ~np.isfinite(given[:, :2]).all(axis=1) | np.isinf(given).any(axis=1)
    if is_bad.any():
        raise GeometryError("a number is NaN or infinite", int(is_bad.argmax()))
    return given if given.shape[1] == 3 else np.column_stack([given, np.full(len(given), np.nan)])


def _indices(segments: ArrayLike, count: int) -> Integers:
    ends = np.asarray(segments)
    if not ends.size:
        return np.empty((0, 2), np.int64)
    if ends.dtype.kind not in "iu" or ends.shape[1:] != (2,):
        raise GeometryError(f"expected integers of shape (m, 2), not {ends.dtype} {ends.shape}")
    is_bad = ((ends < 0) | (ends >= count)).any(axis=1)
    if is_bad.any():
        raise GeometryError("it names a point that is not there", int(is_bad.argmax()))
    return ends.astype(np.int64)


def _features(a: Curves, tolerance: float | None) -> tuple[Floats, _native.Layer, Any]:
    """The positions that have a height, the features in the plane, and their reference system."""
    sites = np.empty((0, 3))
    if is_file(a):
        layer = read(as_file(a), for_check=True, tolerance=tolerance, with_sites=True)
        if layer.is_mesh():
            raise GeometryError(f"{as_file(a).path}: this is a mesh already")
        return layer.sites(), layer, layer.crs()
    with naming("a"):
        items = items_of(a).copy()
    if items.ndim == 1:
        for row in np.flatnonzero([isinstance(item, Polygon) for item in items]):
            items[row] = polygon_as_wkb(items[row])
        if shapely := sys.modules.get("shapely"):
            raised = np.flatnonzero(shapely.is_geometry(items))
            raised = raised[shapely.has_z(items[raised])]
            sites = floats(shapely.get_coordinates(items[raised], include_z=True))
            items[raised] = shapely.force_2d(items[raised])
    return sites, load(items, "a", for_check=True).layer, crs_of(a)
