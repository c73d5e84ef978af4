"""Checks, contacts and noding."""

from fractions import Fraction

import geopandas
import numpy as np
import pytest
import shapely
import toleft

CROSS = [[0, 0, 1, 1], [0, 1, 0.5, 0]]


def test_geometries_are_checked_for_validity():
    shapes = [shapely.box(0, 0, 1, 1), None, shapely.Polygon([(0, 0), (2, 2), (2, 0), (0, 2)])]
    findings = toleft.check(geopandas.GeoSeries([*shapes, shapely.Point(np.inf, 0)], crs=3857))
    assert findings.rules.tolist() == ["valid"] * 2
    assert findings.problems.tolist() == ["self-intersection", "not-finite"]
    assert (findings.features.tolist(), findings.points[0].tolist()) == ([[2], [3]], [1, 1])
    table = findings.to_geopandas()
    assert table.crs == 3857 and table.reason[0] == "the feature crosses itself"
    assert not toleft.check(shapes[:2]) and toleft.check(shapes[:2]).to_geopandas().empty


def test_segments_are_checked_as_a_drawing():
    gapped = [[0, 0, 1, 0], [1, 0, 0, 1], [0, 1, 0, 2.0**-20]]
    findings = toleft.check(gapped)
    assert (findings.problems.tolist(), findings.gaps[1]) == (["dangle"] * 2, 2.0**-20)
    assert not toleft.check(gapped, tolerance=1e-5)
    findings = toleft.check([*CROSS, [0, 0, np.nan, 0]], "noded")
    assert dict(zip(findings.problems, findings.features.tolist(), strict=True)) == {
        "crossing": [0, 1],
        "not-finite": [2],
    }


def test_meshes_are_checked():
    corners = np.array([[[0, 0, 0], [1, 1, 1], [2, 2, 2]]])
    for given in [corners, toleft.TriangleMesh(corners)]:
        findings = toleft.check(given)
        assert "degenerate" in findings.problems and findings.points.shape[1] == 3


@pytest.mark.parametrize(
    "options",
    [{"rules": "mesh"}, {"rules": []}, {"rules": "sound"}, {"rules": "valid", "tolerance": 1}],
)
def test_a_check_that_could_find_nothing_is_refused(options):
    with pytest.raises(ValueError, match="rule"):
        toleft.check(CROSS, **options)


def test_contacts_within_a_tolerance():
    found = toleft.contacts([[0, 0, 4, 0]], [[1, 0.25, 1, 3], [2, 0.25, 3.25, 0.25]], tolerance=0.5)
    assert (found.kinds.tolist(), found.gaps.tolist()) == (["touch", "overlap"], [0.25, 0.25])
    assert (found.curves.tolist(), found.curves_b.tolist()) == ([[0], [0]], [[0], [1]])
    assert found.to_geopandas().geom_type.tolist() == ["Point", "LineString"]
    assert toleft.contacts([], tolerance=1).to_geopandas().empty
    with pytest.raises(toleft.GeometryError, match="tolerance must be"):
        toleft.contacts(CROSS, tolerance=0)


@pytest.mark.parametrize(
    ("grid", "x"),
    [(None, 1 / 3), (0.1, 0.3), (1e-5, 0.33333), (Fraction(1, 4), 0.25), ("1/8", 0.375)],
)
def test_noding(grid, x):
    network = toleft.node([*CROSS, [7, 7, 7, 7]], grid=grid)
    assert [edge.tolist() for edge in network.edges[:2]] == [[[0, 0], [x, x]], [[x, x], [1, 1]]]
    assert network.sources.tolist() == [[0], [0], [1], [1]]
    assert (network.collapsed_curves.tolist(), network.collapsed_points.tolist()) == ([2], [[7, 7]])
    assert not toleft.check(network.to_geopandas(), "noded")


def test_arcs_are_noded_only_on_request():
    curves = [toleft.Segment((-2, 0.5), (2, 0.5)), toleft.Circle((0, 0), 1)]
    with pytest.raises(toleft.GeometryError, match="row 1: it has an arc"):
        toleft.node(curves)
    assert toleft.node(curves, flatten=0.01).sources.tolist().count([0]) == 3
    assert toleft.node([]).edges == [] and toleft.node([]).to_geopandas().empty
