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


def streets(**columns):
    """A road, a ramp from its end, and a bridge over the road, with a second line back along it."""
    lines = [[(0, 0), (4, 0)], [(4, 0), (2, 1)], [(2, 1), (2, -1)], [(2, -1), (2, 1)]]
    return geopandas.GeoDataFrame(columns, geometry=shapely.linestrings(lines), index=list("wxyz"))


@pytest.mark.parametrize(
    "bridge", [[None, "No", "yes", "YES"], [0, np.nan, 1, 1.0], [False, False, True, True]]
)
def test_a_bridge_makes_no_junction(bridge):
    network = toleft.node(streets(bridge=bridge), level="bridge")
    assert network.ends.tolist() == [[0, 1], [1, 2], [2, 3]]
    assert (network.degrees.tolist(), network.reversed.tolist()) == ([1, 2, 2, 1], [[], [], [3]])
    joined = network.joined()
    assert joined["reversed"].to_dict() == {"w": False, "x": False, "y": False, "z": True}
    assert joined["from"].tolist() == [0, 1, 2, 2]


def test_the_edges_of_a_graph_end_at_its_nodes():
    nodes, edges = toleft.node(streets()).graph()
    assert sorted(nodes.degree) == [1, 1, 2, 2, 4] and len(edges) == 5
    for column, end in [("from", 0), ("to", -1)]:
        ends = shapely.get_point(edges.geometry.array, end)
        assert shapely.equals(ends, nodes.geometry.array[edges[column]]).all()
    with pytest.raises(ValueError, match="no column 'bridge'"):
        toleft.node(streets(), level="bridge")


def test_a_pair_has_the_kind_that_it_would_have_alone():
    table = toleft.intersections([[-1, 0, 1, 0], [0, -1, 0, 1], [0, 0, 1, 1]]).joined()
    assert table.kind.tolist() == ["cross", "touch", "touch"]
    # The first two run through the point together, which is no point of theirs.
    table = toleft.intersections([[-2, 0, 2, 0], [0, -1, 0, 1]], [[-1, 0, 1, 0]]).joined()
    middle = table[table.geom_equals(shapely.Point(0, 0))]
    assert (middle.kind.tolist(), middle.a.tolist()) == (["cross"], [1])


def coverage():
    """Four boxes around a gap of area 1. The first two share an area of 0.5."""
    boxes = [(0, 0, 3, 1), (0, 0.5, 1, 2), (2, 1, 3, 2), (0, 2, 3, 3)]
    return geopandas.GeoDataFrame(geometry=[shapely.box(*it) for it in boxes], index=list("pqrs"))


def test_overlaps_and_gaps_are_found_and_repaired():
    rules = ["overlaps", "gaps"]
    found = toleft.check(coverage(), rules)
    assert (found.areas.tolist(), found.features.tolist()) == ([0.5, 1], [[0, 1], [0, 1, 2, 3]])
    assert found.regions[1] == toleft.Region(shapely.box(1, 1, 2, 2))
    assert found.to_geopandas().area.tolist() == [0.5, 1]
    assert "".join(found.joined().index) == "pqpqrs"
    assert toleft.check(coverage(), rules, max_gap=1).rules.tolist() == ["overlaps"]
    assert toleft.check(coverage(), rules, window=(1.8, 1.8, 9, 9)).rules.tolist() == ["gaps"]
    mended = toleft.repair(coverage(), coverage=True, max_gap=2)
    assert not toleft.check(mended, rules) and mended.area.sum() == 9
    assert "".join(mended.index) == "pqrs"


def test_rules_on_areas_go_with_others_and_take_shapes():
    broken = shapely.LineString([(0, 0), (np.inf, 0)])
    found = toleft.check([*coverage().geometry, broken], ["overlaps", "valid"])
    assert found.problems.tolist() == ["not-finite", "shared-area"]
    assert found.features.tolist() == [[4], [0, 1]] and found.regions[0] is None
    discs = [toleft.Disc((0, 0), 1), toleft.Region(toleft.Aabb((0, 0), (5, 5)))]
    assert toleft.check(discs, "overlaps").areas.tolist() == pytest.approx([np.pi / 4])
    with pytest.raises(ValueError, match="a has none"):
        toleft.check(streets(), "gaps")
    with pytest.raises(ValueError, match="only the rule gaps"):
        toleft.check(coverage(), max_gap=1)
    with pytest.raises(ValueError, match="coverage=True"):
        toleft.repair(coverage(), max_gap=1)
