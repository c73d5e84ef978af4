"""Shapely's geometries go wherever a shape does, and reach the kernel as their WKB would."""

import geopandas
import numpy as np
import pytest
import shapely
import toleft as t

BOX = shapely.box(0, 0, 4, 4)
HOLED = BOX - shapely.box(1, 1, 2, 2)
BENT = shapely.LineString([(-1, 3), (3, 3), (3, 9)])
EVERY_KIND = [
    "POINT (1 1)",
    "POINT EMPTY",
    "MULTIPOINT (EMPTY, (0 3), (2 2))",
    "LINESTRING EMPTY",
    "LINEARRING (0 0, 5 5, 5 0, 0 5, 0 0)",
    "MULTILINESTRING ((0 1, 9 1), EMPTY, (3 -1, 3 2, 3 7))",
    None,
    "POLYGON EMPTY",
    "GEOMETRYCOLLECTION (POINT (3 3), POLYGON ((1 0, 7 0, 7 3, 1 0)))",
    "MULTIPOLYGON (((0 0, 8 0, 0 8, 0 0), (1 1, 2 1, 1 2, 1 1)), EMPTY, ((7 1, 9 1, 9 9, 7 1)))",
    "MULTIPOLYGON EMPTY",
    "LINESTRING Z (0 7 1, 7 0 2)",
    "POLYGON ((2 2, 6 2, 6 6, 2 6, 2 2), (3 3, 9 3, 3 4, 3 3), (5 5, 5 4, 4 5, 5 5))",
]


@pytest.mark.filterwarnings("ignore::toleft.ReadWarning")
@pytest.mark.parametrize(
    "call",
    [
        t.intersections,
        t.node,
        t.repair,
        lambda a: t.check(a, ["valid", "simple"]),
        lambda a: t.join(a, a, how="left"),
    ],
)
def test_flat_arrays_are_read_as_wkb_is(call):
    geometries = shapely.from_wkt(EVERY_KIND)
    # To a check, a ring is a polygon, which its WKB does not say.
    geometries[4] = shapely.LineString(geometries[4])
    flat, wkb = (call(it).to_geopandas() for it in (geometries, shapely.to_wkb(geometries)))
    assert len(flat) > 1
    assert flat.drop(columns="geometry").equals(wkb.drop(columns="geometry"))
    ours, theirs = flat.geometry.to_numpy(), wkb.geometry.to_numpy()
    assert shapely.equals(ours, theirs)[~shapely.is_missing(ours)].all()


def test_a_z_is_not_dropped_in_silence():
    with pytest.warns(t.ReadWarning):
        t.intersections(shapely.from_wkt(EVERY_KIND))
    with pytest.warns(t.ReadWarning, match="z is ignored"):
        assert t.Segment((0, 0), (7, 7)).intersects(shapely.from_wkt(EVERY_KIND[-2]))


def test_queries_take_geometries():
    shapes = [t.Polygon(HOLED), t.Aabb((0, 0), (4, 4)), t.Polyline(BENT), t.Segment((0, 0), (4, 4))]
    same = [HOLED, BOX, BENT, shapely.LineString([(0, 0), (4, 4)])]
    others = [*shapely.from_wkt([it for it in EVERY_KIND[:-2] if it]), HOLED, BENT]
    others += [shapely.Point(1.5, 1.5), shapely.LineString([(1.2, 1.3), (1.2, 1.8), (1.5, 1.8)])]
    for shape, geometry in zip(shapes, same, strict=True):
        for other in others:
            assert shape.intersects(other) == geometry.intersects(other), (shape, other)
            if other.geom_type != "GeometryCollection":
                assert (shape.intersection(other) is not None) == geometry.intersects(other)
    assert t.Polygon(HOLED).intersection(shapely.box(0, 0, 2, 9)).area == 7
    assert t.Aabb((0, 0), (4, 4)).intersection(BENT).length == 4
    assert t.Disc((7, 2), 1).distance(BOX) == 2
    assert t.Ray.along((9, 1), (-1, 0)).cast(BOX).entry == 5
    with pytest.raises(TypeError, match="Disc and Polygon"):
        t.Disc((7, 2), 1).distance(HOLED)
    assert (t.Region(BOX) - HOLED).area == (t.Region(HOLED) ^ BOX).area == 1
    assert t.Segment((-3, 1), (-2, 1)).extended_to(BOX).length == 3


def test_points_are_taken_as_numbers():
    points = geopandas.GeoSeries(shapely.points([(3, 3), (1, 1), (9, 9)]))
    for given in (
        points,
        points.to_frame("geometry"),
        list(points),
        shapely.MultiPoint(list(points)),
    ):
        assert t.Polygon(HOLED).locate(given).tolist() == ["inside", "boundary", "outside"]
    assert t.orient2d(points[0], points[1], points).tolist() == [0, 0, 0]
    assert t.Circle(points[0], 1).contains(shapely.Point(3, 4))
    assert t.Ball((0, 0, 0), 1).distance(shapely.Point(0, 0, 3)) == 2
    with pytest.raises(t.GeometryError, match="row 1: expected a point"):
        t.Region(BOX).locate(np.array([points[0], BOX]))


def test_a_polygon_takes_a_region():
    polygon = t.Polygon(HOLED)
    assert polygon.intersection(polygon.intersection(BOX)) == t.Region(HOLED)
    assert not polygon.intersects(t.Region(t.Disc((1.5, 1.5), 0.25)))
    touching = t.Region(t.Disc((1.5, 1.5), 0.5))
    assert polygon.intersects(touching) and len(polygon.intersection(touching).points) == 4
    assert t.Polygon([[(1, 1), (2, 2), (3, 3)]]).intersects(t.Region(BOX))


def test_flat_arrays_give_the_curves_that_wkb_does():
    texts = ["MULTIPOINT (0 0, 1 1, 2 0)", "MULTIPOINT (EMPTY, (1 1))", "MULTIPOINT EMPTY"]
    texts += ["MULTILINESTRING ((0 2, 1 1, 3 1))", "MULTILINESTRING ((0 0, 4 4), (0 3, 4 0))"]
    texts += ["MULTILINESTRING (EMPTY)", "MULTILINESTRING EMPTY", "MULTIPOLYGON EMPTY"]
    texts += [
        "MULTIPOLYGON (((0 0, 9 0, 0 9, 0 0), (1 1, 1 2, 2 1, 1 1)))",
        "LINESTRING (2 0, 2 5)",
    ]
    geometries = shapely.from_wkt(texts)
    flat, wkb = (t.intersections(it).to_pandas() for it in (geometries, shapely.to_wkb(geometries)))
    assert flat.equals(wkb) and len(flat) > 10


def test_a_polygon_locates_many_points_as_it_does_few():
    polygon = t.Polygon(shapely.Polygon([(0, 0), (8, 0), (0, 8), (8, 8)]))
    points = [(x, y) for x in range(9) for y in range(9)]
    assert polygon.locate(points).tolist() == [polygon.locate(point) for point in points]
