"""Each shape and query reaches the right part of the kernel."""

import inspect
import itertools
import pickle
import random
from fractions import Fraction

import numpy as np
import pytest
import shapely
import toleft as t

QUARTER = t.Angle.degrees(90)
CORNERS = [(0, 0, 0), (2, 0, 0), (0, 2, 0), (0, 0, 2)]

# Each holds the origin.
CURVES = [
    t.Segment((0, 0), (2, 1)),
    t.Ray.along((-1, 1), (1, -1)),
    t.Line.implicit(1, 0, 0),
    t.Polyline([(-1, 3), (0, 0), (1, 5)]),
    t.Circle((1, 0), 1),
    t.Ellipse.from_radii((0, 2), (2, 1), QUARTER),
    t.Arc.through((-1, -1), (0, 0), (1, -1)),
    t.Path((0, 0)).bulge_to((3, 3), 0.5).line_to((3, 0)).arc_to((2, -2), (1, -1)).close(),
    t.Ray.through((0, 0), (1, 1)).transformed(t.Affine.scaling(3, 7).inverse()),
]
FILLED = [
    t.Triangle((0, 0), (2, 0), (0, 2)),
    t.ConvexPolygon.hull([(0, 0), (2, 0), (0, 2), (1, 1)]),
    t.Aabb((0, 0), (1, 2)),
    t.Rectangle((0, 0), (2, 1), QUARTER),
    t.Disc((1, 0), 1),
]
SOLIDS = [
    t.Segment3((0, 0, 0), (1, 2, 3)),
    t.Ray3.through((0, 0, -1), (0, 0, 1)),
    t.Line3.along((1, 1, 0), (1, 1, 0)),
    t.Plane.implicit(0, 0, 2, 0),
    t.Triangle3(*CORNERS[:3]),
    t.Aabb3((0, 0, 0), (1, 2, 3)),
    t.Cuboid((0, 0, 0), (1, 2, 3), (0, 0, 1, 1)),
    t.ConvexPolyhedron.hull(CORNERS),
    t.Ball((0, 0, 1), 1),
]
SHAPES = [*CURVES, *FILLED, *SOLIDS, t.Sphere((0, 0, 1), 1), t.Polygon([[(0, 0), (1, 0), (0, 1)]])]


@pytest.mark.parametrize("family", [CURVES, CURVES[:3] + FILLED, SOLIDS])
def test_every_pair_of_a_family_answers(family):
    width = 3 if family is SOLIDS else 2
    for a, b in itertools.product(family, [*family, (0,) * width]):
        assert a.intersects(b) and a.intersection(b) is not None, (a, b)
    for a in family:
        far = (-90, 70, 50)[:width]
        assert not a.intersects(far) and a.intersection(far) is None


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
def test_every_property_survives_a_pickle(shape):
    copy = pickle.loads(pickle.dumps(shape))
    assert (type(copy), copy, hash(copy)) == (type(shape), shape, hash(shape))
    assert [other for other in SHAPES if other == shape] == [shape]
    for name, _ in inspect.getmembers(type(shape), lambda it: isinstance(it, property)):
        assert np.all(getattr(copy, name) == getattr(shape, name))


def test_exact_points_are_fractions_where_rational():
    point = t.Line.implicit(3, 0, 1).intersection(t.Line.through((0, 0), (1, 2)))
    assert point.to_rational() == (Fraction(1, 3), Fraction(2, 3))
    assert point.point == (1 / 3, 2 / 3)
    rounded = t.Path(point.point).start
    assert rounded < point and len({point, rounded, t.Path(point.point).end}) == 2
    [(left, times), _] = t.Circle((0, 0), 2).intersection(t.Line.implicit(0, 1, 1)).points
    assert (left.to_rational(), left.point, times) == (None, (-np.sqrt(3), 1), 1)


def test_what_is_shared_has_its_own_type():
    stretch = t.Segment((0, 0), (4, 0)).intersection(t.Ray.along((1, 0), (1, 0)))
    assert (stretch.start.point, stretch.end.point, stretch.is_curved) == ((1, 0), (4, 0), False)
    assert stretch.to_curve().bounding_box == t.Aabb((1, 0), (4, 0))
    circle = t.Circle((0, 0), 1)
    [shared] = circle.intersection(circle.arc(t.Angle.radians(0), QUARTER)).overlaps
    assert shared.is_curved and shared.flatten(8).shape == (3, 2)
    assert CURVES[3].intersection(t.Line.implicit(0, 1, 0)).kinds.tolist() == ["tangent"]
    chord = t.ConvexIntersection("segment", ((0, 1), (1, 1)), None)
    assert t.Line.through((0, 1), (1, 1)).intersection(FILLED[2]) == chord
    assert FILLED[2].intersection(t.Disc((1.5, 1), 1)) == t.Penetration(0.5, (1, 0), (0.5, 0))
    section = t.Sphere((0, 0, 3), 5).intersection(SOLIDS[3])
    assert section == t.SphereIntersection("circle", ((0, 0, 0),), (0, 0, 1), 4)
    walls = (
        t.Plane.with_normal((1, 0, 0), (1, 0, 0)),
        t.Plane.through((0, 2, 0), (1, 2, 0), (0, 2, 1)),
    )
    assert t.Plane.intersection_of(SOLIDS[3], *walls).points == ((1, 2, 0),)


def test_measures():
    box, ball, floor = SOLIDS[5], t.Ball((5, 1, 1), 1), SOLIDS[3]
    assert (box.distance(ball), box.closest_points(ball)) == (3, ((1, 1, 1), (4, 1, 1)))
    assert (box.penetration(ball), box.bounding_box, floor.bounding_box) == (None, box, None)
    around = t.Sphere((5, 1, 1), 1).bounding_box
    assert around == ball.bounding_box and around.min == pytest.approx((4, 0, 0))
    assert (box.closest_point((9, 9, 1)), box.signed_distance((0.25, 1, 1))) == ((1, 2, 1), -0.25)
    assert box.contains((1, 2, 3)) and not box.interiors_intersect(t.Aabb3((1, 0, 0), (2, 2, 2)))
    assert (floor.side_of(box), floor.side((0, 0, -3)), floor.height((0, 0, -3))) == (
        "touching-above",
        -1,
        -3,
    )
    passage = t.Ray3.along((-1, 1, 1), (3, 0, 0)).cast(box)
    assert passage == t.Passage(1 / 3, (0, 1, 1), 2 / 3, (1, 1, 1))
    assert t.Ray.through((0, 0), (2, 0)).cast(t.Disc((3, 0), 1)).entry == 1
    hit = SOLIDS[4].hit(t.Ray3.along((1, 0, 4), (0, 0, -2)))
    assert hit == t.TriangleHit(2, (1, 0, 0), (0.5, 0.5, 0), "front", "edge", 2)
    assert (SOLIDS[4].area, SOLIDS[4].normal, FILLED[0].signed_area) == (2, (0, 0, 1), 2)
    assert SOLIDS[6].contains((2, 1, 3)) and FILLED[3].contains((1, 2))


def test_filled_conics():
    ellipse, circle = t.Ellipse.from_axis((0, 0), (4, 0), 0.5), t.Circle((6, 0), 1)
    assert ellipse.point_at(QUARTER).point == (0, 2) and ellipse.contains((0, 2))
    assert (ellipse.relate(circle), FILLED[2].relate(t.Circle((0, 0), 9))) == ("disjoint", "within")
    assert ellipse.collision(circle).distance == pytest.approx(1, abs=2**-36)
    assert (circle.closest_point((6.5, 0)), circle.signed_distance((6.5, 0))) == ((7, 0), -0.5)
    image = t.Circle((0, 0), 1).transformed(t.Affine.scaling(2, 4).then(t.Affine.rotation(QUARTER)))
    assert image.relate(ellipse) == "equal"
    arc = t.Arc.from_bulge((0, 0), (2, 0), 1).transformed(t.Affine.translation((1, 1))).reversed()
    assert (arc.start.point, arc.ellipse().centre.point) == ((3, 1), (2, 1))
    assert not arc.is_counter_clockwise and t.Path(arc).follow(arc.reversed()).is_closed


def test_a_subclass_is_made_as_its_parent_is():
    class Beam(t.Ray3):
        pass

    beam = Beam.along((0, 0, 0), (0, 0, 2))
    assert (type(beam), beam) == (Beam, t.Ray3.along((0, 0, 0), (0, 0, 2)))


def test_repr_shows_the_given_numbers_and_is_short():
    assert repr(t.Circle((0, 0.5), 1)) == "<Circle(centre: (0.0, 0.5), radius: 1.0)>"
    assert '"1/3"' in repr(t.Affine.scaling(3, 1).inverse())
    text = repr(t.Polyline(np.arange(2000).reshape(-1, 2)))
    assert text.startswith("<Polyline(") and text.endswith("...>") and len(text) < 210


def test_equality_tells_kinds_and_single_ulps_apart():
    assert t.Circle((0, 0), 1) != t.Disc((0, 0), 1)
    slots = [t.Path((0, 0)).bulge_to((1, 0), bulge) for bulge in [1, 1, np.nextafter(1, 2)]]
    assert slots[0] == slots[1] != slots[2] and len(set(slots)) == 2


def test_paths_that_share_a_start_stay_independent():
    """Paths branch off earlier ones at random, and each must equal one that was built alone."""
    rng = random.Random(1)
    arc = t.Circle((1, 1), 1).arc(t.Angle.degrees(10), t.Angle.degrees(200))

    def random_step():
        middle, end = [(rng.randrange(3), rng.randrange(3)) for _ in range(2)]
        steps = [("line_to", end), ("arc_to", middle, end), ("bulge_to", end, 0.5)]
        return rng.choice([*steps, ("follow", arc), ("close",)])

    built, refusals = [(t.Path((0, 0)), [])], 0
    for _ in range(300):
        path, steps = rng.choice([built[-1], built[-1], rng.choice(built)])
        name, *arguments = step = random_step()
        try:
            built.append((getattr(path, name)(*arguments), [*steps, step]))
        except t.GeometryError:
            refusals += 1
    assert refusals > 5
    for path, steps in built:
        alone = t.Path((0, 0))
        for name, *arguments in steps:
            alone = getattr(alone, name)(*arguments)
        # A copy is made from the legs alone, so its ends are independent of the cached ones.
        copy = pickle.loads(pickle.dumps(alone))
        assert (path, path.end, path.is_closed) == (copy, copy.end, copy.is_closed)


def test_a_long_path_is_built_step_by_step():
    # With a copy at each step, this would take minutes.
    path, legs = t.Path((0, 0)), 100_000
    for x in range(1, legs + 1):
        path = path.line_to((float(x), path.end.point[1] + 1))
    assert path.bounding_box == t.Aabb((0, 0), (legs, legs))


def test_a_polygon_intersects_what_geos_says():
    """Small integers make every case of touching, and are exact in GEOS too."""
    rings = [[(0, 0), (14, 0), (14, 14), (7, 12), (0, 14)], [(4, 4), (9, 4), (9, 9), (4, 9)]]
    ours, theirs = t.Polygon(rings), shapely.Polygon(rings[0], rings[1:])
    rng, answers = random.Random(2), set()
    for _ in range(200):
        near, size = np.array([rng.randrange(-2, 17) for _ in range(2)]), rng.choice([1, 2, 40])
        a, b, c = [near + [rng.randint(-size, size) for _ in range(2)] for _ in range(3)]
        if t.orient2d(a, b, c) == 0:
            continue
        corners, triangle = np.sort([a, b], axis=0), shapely.Polygon([a, b, c])
        far = [(90, 90), (91, 90), (90, 91)]
        pairs = [
            (a, shapely.Point(a)),
            (t.Segment(a, b), shapely.LineString([a, b])),
            (t.Ray.through(a, b), shapely.LineString([a, a + 99 * (b - a)])),
            (t.Line.through(a, b), shapely.LineString([a - 99 * (b - a), a + 99 * (b - a)])),
            (t.Polyline([a, b, c, a]), triangle.boundary),
            (t.Triangle(a, b, c), triangle),
            (t.ConvexPolygon.hull([a, b, c]), triangle),
            (t.Aabb(*corners), shapely.box(*corners.flat).convex_hull),
            (t.Polygon([far, [a, b, c]]), triangle),
        ]
        cases = [(shape, theirs.intersects(same)) for shape, same in pairs]
        cases.append((t.Disc(a, size + 0.01), theirs.distance(shapely.Point(a)) < size + 0.01))
        for shape, expected in cases:
            assert ours.intersects(shape) == expected, shape
            assert shape is a or shape.intersects(ours) == expected, shape
            answers.add((type(shape), expected))
    assert len(answers) == 2 * len(cases)


def test_a_polygon_locates_arrays():
    holed = t.Polygon([[(0, 0), (9, 0), (0, 9)], [(1, 1), (3, 1), (1, 3)]])
    assert holed.locate([(4, 4), (2, 2), (1.5, 1.5)]).tolist() == ["inside", "boundary", "outside"]
    assert holed.locate((4, 4)) == "inside" and holed.contains((2, 2))
    assert len(holed.outline().intersection(t.Line.implicit(0, 1, 2)).points) == 4


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: t.Circle((0, 0), 0), t.GeometryError, "above zero"),
        (lambda: t.Segment((0, 0), (1, 2, 3)), t.GeometryError, "2 numbers"),
        (lambda: t.Polyline([(0, 0), (1, np.nan)]), t.GeometryError, "row 1"),
        (lambda: t.Circle((0, 0), 2**53 + 1), t.GeometryError, "exactly"),
        (lambda: FILLED[0].contains((np.nan, 0)), t.GeometryError, "NaN"),
        (lambda: t.Ray((0, 0), (1, 1)), TypeError, "Ray.along or Ray.through"),
        (lambda: t.Rectangle((0, 0), (1, 1), 30), TypeError, "Angle.degrees"),
        (lambda: FILLED[0].distance(SOLIDS[0]), TypeError, "Triangle and Segment3"),
        (lambda: FILLED[0].intersects(CURVES[4]), TypeError, "Triangle and Circle"),
        (lambda: t.Curve.group(SOLIDS), TypeError, "not defined"),
        (lambda: CURVES[7].follow(CURVES[0]), TypeError, "expected Arc, not Segment"),
        (lambda: SHAPES[-1].intersection(t.Line.implicit(1, 0, 0)), TypeError, "unbounded"),
    ],
)
def test_misuse_is_explained(call, error, words):
    with pytest.raises(error, match=words):
        call()
