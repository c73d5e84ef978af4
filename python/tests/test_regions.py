"""Regions, against exact values and GEOS."""

import math
import pickle
import random
from fractions import Fraction

import numpy as np
import pytest
import shapely
import toleft as t

SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]
OPERATIONS = {
    "union": shapely.union,
    "intersection": shapely.intersection,
    "difference": shapely.difference,
    "xor": shapely.symmetric_difference,
}


def plate() -> t.Region:
    """Four of its vertices are irrational."""
    return (t.Region(t.Aabb((0, 0), (8, 2))) | t.Circle((8, 1), 2)) - t.Disc((8, 1), 0.5)


@pytest.mark.parametrize(
    ("fill", "area"), [("even-odd", 13), ("nonzero", 17), ("positive", 16), ("negative", 1)]
)
def test_each_fill_rule_counts_windings(fill, area):
    rings = [SQUARE, [(1, 1), (3, 1), (3, 3), (1, 3)], [(5, 0), (5, 1), (6, 1), (6, 0)]]
    geometry = shapely.MultiPolygon([shapely.Polygon(ring) for ring in rings])
    region = t.Region.from_rings(rings, fill)
    assert region.area == area
    assert region == t.Region(geometry, fill=fill) == t.Region.from_wkt(geometry.wkt, fill)
    assert region == t.Region(t.Polygon(rings), fill=fill)


def test_every_way_to_make_one_gives_the_same_points():
    path = t.Path((0, 0)).line_to((1, 0)).line_to((4, 0)).line_to((4, 4)).line_to((0, 4))
    sides = [[*SQUARE[i - 1], *SQUARE[i]] for i in range(4)]
    halves = [shapely.box(0, 0, 1, 4), t.Region(t.Aabb((1, 0), (4, 4)))]
    ways = [t.Aabb((0, 0), (4, 4)), t.Polygon([SQUARE]), path, sides, halves]
    regions = {t.Region(way) for way in ways}
    assert regions == {t.Region.from_rings([SQUARE])}
    assert t.Region.from_rings([SQUARE]) != t.Region(t.Aabb((0, 0), (4, math.nextafter(4, 5))))
    assert not t.Region() and t.Region().bounding_box is None and t.Region().to_shapely().is_empty


def test_operations_agree_with_geos_and_obey_set_algebra():
    rng = random.Random(1)
    for _ in range(25):
        corners = [[(rng.randrange(6), rng.randrange(6)) for _ in range(4)] for _ in range(2)]
        theirs = [shapely.MultiPoint(points).convex_hull for points in corners]
        if min(shape.area for shape in theirs) == 0:
            continue
        a, b = map(t.Region, theirs)
        for (name, operate), ours in zip(
            OPERATIONS.items(), [a | b, a & b, a - b, a ^ b], strict=True
        ):
            rounded = ours.to_shapely()
            assert rounded.is_valid and ours == t.Region.combine(name, [a, b])
            assert ours.area == pytest.approx(operate(*theirs).area, abs=1e-12)
            assert rounded.area == pytest.approx(ours.area, abs=1e-12)
        assert (a - b) | (a & b) == a


def test_many_operands_and_shapes_on_either_side():
    boxes = [t.Aabb((x, 0), (x + 3, 1)) for x in range(3)]
    assert [t.Region.combine(name, boxes).area for name in OPERATIONS] == [5, 1, 1, 3]
    assert (boxes[1] - t.Region(boxes[0])).bounding_box == t.Aabb((3, 0), (4, 1))
    with pytest.raises(TypeError):
        t.Region() | t.Segment((0, 0), (1, 1))


def test_a_region_with_arcs_is_measured_and_taken_apart():
    region = plate()
    inside_box = math.sqrt(3) + 4 * math.asin(0.5)
    assert region.area == pytest.approx(16 + 3.75 * math.pi - inside_box, rel=1e-14)
    assert region.perimeter == pytest.approx(18 - 2 * math.sqrt(3) + 13 * math.pi / 3, rel=1e-14)
    assert region.bounding_box == t.Aabb((0, -1), (10, 3))
    assert region.locate([(1, 1), (10, 1), (8, 1)]).tolist() == ["inside", "boundary", "outside"]
    shell, hole = region.contours()
    assert (shell.is_hole, len(shell.legs()), hole.is_hole) == (False, 4, True)
    assert [leg.radius for leg in shell.legs() if leg.is_curved] == [2]
    assert sum(leg.start.to_rational() is None for leg in shell.legs()) == 2
    assert len((region - t.Aabb((1, -1), (2, 3))).parts()) == 2
    turn = t.Affine.rotation(t.Angle.degrees(10))
    assert (
        region.transformed(turn) != region == region.transformed(turn).transformed(turn.inverse())
    )


def test_a_pickle_keeps_irrational_vertices():
    assert pickle.loads(pickle.dumps(plate())) == plate() != t.Region(plate().outline())
    assert pickle.loads(pickle.dumps(t.Region())) == t.Region()


def test_rounding_keeps_arcs_or_says_that_it_does_not():
    region = plate()
    [[shell, hole]] = region.rounded()
    assert shell.is_closed and hole.length == pytest.approx(math.pi)
    assert region.to_wkt().startswith("CURVEPOLYGON")
    assert t.Region.from_wkt(region.to_wkt()).area == pytest.approx(region.area, rel=1e-12)
    with pytest.warns(t.ReadWarning, match="chords within 0.0001"):
        assert region.to_shapely().equals_exact(region.to_shapely(flatten=1e-4), 0)
    with pytest.raises(t.GeometryError, match="give flatten"):
        region.rounded(grid=1)
    wedge = t.Region.from_rings([[(0, 0), (3, 0), (3, 1)]]) & t.Aabb((0, 0), (1, 1))
    assert (wedge.area, wedge.to_shapely().bounds[3]) == (1 / 6, 1 / 3)
    assert wedge.rounded(grid=0.01)[0][0].points[:, 1].max() == 0.33


def test_regions_are_searched_exactly():
    wedge = t.Region.from_rings([[(0, 0), (3, 0), (3, 1)]]) & t.Aabb((0, 0), (1, 1))
    found = t.intersections([None, wedge], t.Line.implicit(0, 3, 1))
    assert (found.curves.tolist(), found.exact(0).to_rational()) == ([[1]], (1, Fraction(1, 3)))
    assert found._repr_png_().startswith(b"\x89PNG")
    for refused in [
        lambda: t.intersections([wedge, t.Circle((0, 0), 1)]),
        lambda: t.check(wedge, "simple"),
        lambda: t.contacts(wedge, tolerance=1),
    ]:
        with pytest.raises(t.GeometryError, match="outline"):
            refused()


def test_bad_input_is_named():
    with pytest.warns(t.ReadWarning, match=r"invalid polygons.*\(row 1\)"):
        assert t.Region([None, shapely.Polygon([(0, 0), (2, 2), (2, 0), (0, 2)])]).area == 2
    with pytest.warns(t.ReadWarning, match="no area"):
        assert not t.Region(shapely.Point(0, 0))
    with pytest.raises(t.GeometryError, match="ring 1, row 2"):
        t.Region.from_rings([SQUARE, [(0, 0), (1, 0), (np.nan, 1)]])
    with pytest.raises(t.GeometryError):
        t.Region(t.Ray.along((0, 0), (1, 0)))
    with pytest.raises(t.GeometryError, match="text"):
        t.Region.from_wkt("POLYGON ((0 0, 1")
    with pytest.raises(ValueError, match="even-odd"):
        t.Region.from_rings([SQUARE], "odd")


def test_a_polygon_meets_every_kind_of_shape():
    frame = t.Polygon([[(-9, -9), (9, -9), (9, 9), (-9, 9)], [(-2, -2), (2, -2), (2, 2), (-2, 2)]])
    turn = t.Angle.degrees(20)
    for x, meets in [(0, False), (2, True), (5, True), (20, False)]:
        circle = t.Circle((x, 0), 1)
        arc = circle.arc(turn, t.Angle.degrees(200))
        shapes = [circle, arc, t.Path(arc), t.Ellipse.from_radii((x, 0), (1, 0.5), turn)]
        for shape in [*shapes, t.Rectangle((x, 0), (1, 0.5), turn), t.Curve.group(shapes)]:
            assert frame.intersects(shape) == shape.intersects(frame) == meets, shape
            assert (frame.intersection(shape) is not None) == meets, shape
    assert frame.intersects(t.Rectangle((0, 0), (50, 50), turn))
    assert not frame.intersects(t.Circle((0, 0), 50))
    assert t.Disc((2, 0), 1).intersection(frame).area == pytest.approx(math.pi / 2)
    assert frame.intersection(t.Segment((0, 0), (20, 0))).length == 7
    assert frame.intersection((3, 3)).point == (3, 3)
    assert frame.intersection(t.Disc((0, 1), 1)).points.tolist() == [[0, 2]]
    assert frame.intersection(t.Aabb((9, 0), (10, 1))).length == 1


def test_offsets_have_their_exact_areas():
    box = t.Region(t.Aabb((0, 0), (8, 3)))
    assert box.offset(1).area == pytest.approx(46 + math.pi)
    assert box.offset(1, join="miter").area == pytest.approx(50)
    assert (box.offset(-1).area, box.offset(-1.5).is_empty) == (6, True)
    road = t.Polyline([(0, 0), (4, 0), (4, 3)])
    assert road.offset(1, cap="flat").area == pytest.approx(13 + math.pi / 4)
    assert [leg.length for leg in road.parallel(1, "left").legs()] == [3, 2]
    with pytest.raises(t.GeometryError, match="NaN"):
        box.offset(math.nan)
