"""Curves taken apart, and a sketcher's constructions, against exact values."""

import math
from fractions import Fraction

import numpy as np
import pytest
import toleft as t

HOOK = t.Path((0, 0)).line_to((4, 0)).bulge_to((4, 2), 1)


def test_legs_have_their_measures():
    side, bend = HOOK.legs()
    assert (side.length, side.bulge, side.radius, side.ellipse()) == (4, 0, None, None)
    assert (bend.radius, bend.sweep, bend.bulge, bend.centre.point) == (1, math.pi, 1, (4, 1))
    assert bend.is_counter_clockwise and bend.ellipse().is_circle and bend.start == side.end
    assert (bend.reversed().sweep, bend.part(0, 0.5).end.point) == (-math.pi, (5, 1))
    assert bend.transformed(t.Affine.scaling(2, 1)).ellipse().radii == (2, 1)
    assert t.Ray.along((0, 0), (1, 0)).legs()[0].end is None
    ellipse = t.Ellipse.from_axis((0, 0), (0, 4), 0.5)
    assert np.abs(ellipse.axes).tolist() == [[0, 4], [2, 0]]
    assert ellipse.point_at((0, 0)) == ellipse.point_at(t.Angle.degrees(0))


def test_places_along_a_curve():
    assert HOOK.length == pytest.approx(4 + math.pi) and not HOOK.is_closed
    assert (HOOK.point_at((1, 0.5)).point, HOOK.tangent_at((1, 0.5))) == ((5, 1), (0, 1))
    assert [HOOK.point_at(at) for at in [(2, 0), (-1, 0), (0, 1.5), (0, math.nan)]] == [None] * 4
    assert (HOOK.closest_point((9, 1)), HOOK.closest_parameter((1, -3))) == ((5, 1), (0, 0.25))
    assert HOOK.parameters_of((4, 0)) == [(0, 1), (1, 0)] and HOOK.parameters_of((4, 1)) == []
    crossing = t.intersections(HOOK, t.Line.implicit(3, 0, 1)).exact(0)
    assert HOOK.parameters_of(crossing) == [t.Parameter(0, pytest.approx(1 / 12))]
    assert HOOK.part((0, 0.5), (1, 0.5)).length == pytest.approx(2 + math.pi / 2)
    assert HOOK.reversed().legs()[0].start == HOOK.end
    assert [part.length for part in t.Curve.group([HOOK, t.Segment((0, 0), (3, 4))]).parts()][
        1
    ] == 5
    triangle = t.Polygon([[(0, 0), (4, 0), (0, 4)]])
    assert triangle.closest_point((3, 3)) == (2, 2) and triangle.rings()[0].is_closed
    with pytest.raises(t.GeometryError, match="NaN"):
        HOOK.closest_parameter((math.nan, 0))


def test_flattening_and_fitting_keep_their_tolerance():
    [ring] = t.Circle((0, 0), 1).flatten(1e-3)
    middles = (ring.points[1:] + ring.points[:-1]) / 2
    assert ring.is_closed and 1 - 1e-3 <= np.hypot(*middles.T).min() < 1
    ellipse = t.Ellipse.from_axis((0, 0), (4, 0), 0.5)
    legs = ellipse.fit_arcs(1e-3).legs()
    assert all(leg.radius for leg in legs)
    assert max(abs(ellipse.signed_distance(leg.point_at(0.5).point)) for leg in legs) <= 1e-3
    with pytest.raises(t.GeometryError):
        HOOK.flatten(0)


def test_a_leg_is_extended_exactly_and_then_rounded():
    stub = t.Segment((0, 1), (1, 1))
    [leg] = stub.legs()
    assert leg.extended_to(t.Line.implicit(3, 0, 4)).end.to_rational() == (Fraction(4, 3), 1)
    longer = leg.extended_to(t.Circle((0, 0), 2))
    assert longer.to_curve() is None and longer.rounded().length == math.sqrt(3)
    assert stub.extended_to(t.Circle((0, 0), 2)).length == math.sqrt(3)
    assert leg.extended_to(t.Circle((9, 9), 1)) is None


def test_tangents_and_fillets():
    touches = t.Circle((0, 0), 15).tangents_from((25, 0))
    assert [it.point for it in touches] == [(9, -12), (9, 12)]
    tangents = t.Circle((0, 0), 1).common_tangents(t.Circle((5, 0), 1))
    assert len(tangents) == 4 and [it.point for it in tangents[0]] == [(0, -1), (5, -1)]
    along, up = t.Polyline([(0, 0), (4, 0), (4, 3)]).legs()
    fillet = along.fillet(up, 1)
    assert (fillet.first.length, fillet.arc.start.point, fillet.second.length) == (3, (3, 0), 2)
    assert fillet.arc.end == fillet.second.legs()[0].start
    with pytest.raises(t.GeometryError):
        along.fillet(up, 9)
