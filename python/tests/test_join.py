"""Joins and element-wise calls, against Shapely where small integers make it exact."""

import geopandas
import numpy as np
import pandas
import pytest
import shapely
import toleft as t
from toleft import elementwise

PREDICATES = (
    "intersects touches crosses overlaps contains contains_properly within covers covered_by"
)
BOX = shapely.box(0, 0, 4, 4)


def lattice(seed, count=60):
    """Points, lines along the axes, and boxes."""
    random = np.random.default_rng(seed)
    low = random.integers(0, 7, (count, 2))
    high = low + random.integers(1, 5, (count, 2))
    bent = shapely.linestrings(np.stack([low, np.c_[high[:, 0], low[:, 1]], high], axis=1))
    kinds = [shapely.points(low), bent, shapely.box(*low.T, *high.T)]
    return np.choose(np.arange(count) % 3, kinds)


def frame(seed):
    columns = {"name": [f"{seed}-{it}" for it in range(60)], f"n{seed}": np.arange(60)}
    return geopandas.GeoDataFrame(columns, geometry=lattice(seed), crs=3857)[::-1][5:]


@pytest.mark.parametrize("how", ["inner", "left"])
@pytest.mark.parametrize("predicate", PREDICATES.split())
def test_a_join_has_the_rows_of_sjoin(predicate, how):
    a, b = frame(1), frame(2)
    ours = t.join(a, b, predicate, how=how)
    theirs = geopandas.sjoin(a, b, how, predicate, "a", "b")
    assert len(ours) > 10 and ours.crs == 3857
    assert ours.index.tolist() == a.index[ours.a].tolist()
    found, expected = (it[theirs.columns].sort_values(["n1", "n2"]) for it in (ours, theirs))
    types = {"n2": float, "index_b": float}
    pandas.testing.assert_frame_equal(found.astype(types), expected.astype(types))
    met = ours.dropna()
    assert (
        met.matrix.tolist() == shapely.relate(met.geometry.array, b.geometry.array[met.b]).tolist()
    )


def test_other_input_gives_pairs(tmp_path):
    points = [(1, 1), (9, 9), (4, 4), (3, 4)]
    pairs = t.join(points, [BOX, t.Disc((0, 0), 5)], how="left")
    assert (pairs.a.tolist(), pairs.b.tolist()) == ([0, 0, 1, 2, 3, 3], [0, 1, -1, 0, 0, 1])
    assert pairs.matrices.tolist()[1:4] == ["0FFFFF212", "", "F0FFFF212"]
    table = pairs.to_geopandas()
    assert table.geometry.x.tolist() == [1, 1, 9, 4, 3, 3] and table.matrix.isna().sum() == 1
    assert t.join(points, BOX, "F0*******").a.tolist() == [2, 3]
    with pytest.warns(t.ReadWarning, match="no arcs"):
        assert t.join(t.Disc((0, 0), 5), points).to_geopandas().area.round().tolist() == [79, 79]
    frame(1).to_file(tmp_path / "a.gpkg", index=False)
    from_file, expected = t.join(tmp_path / "a.gpkg", BOX).to_geopandas(), t.join(frame(1), BOX)
    assert from_file.name.tolist() == expected.name.tolist()
    assert from_file.geom_equals(expected, align=False).all()
    assert list(t.join(frame(1)[:0], frame(2)).dtypes) == list(t.join(frame(1), frame(2)).dtypes)


def test_a_join_explains_misuse():
    for options, words in [
        ({"predicate": "near"}, "near"),
        ({"predicate": "disjoint"}, "left"),
        ({"how": "outer"}, "how is"),
    ]:
        with pytest.raises(ValueError, match=words):
            t.join(BOX, BOX, **options)
    with pytest.raises(t.GeometryError, match="b, row 1"):
        t.join(BOX, [(0, 0), (np.nan, 0)])


@pytest.mark.parametrize("name", [*PREDICATES.split(), "disjoint", "equals", "relate"])
def test_predicates_broadcast_as_in_shapely(name):
    a, b = np.append(lattice(3, 30), [None, shapely.Polygon()]), lattice(4, 21)
    ours, theirs = getattr(elementwise, name), getattr(shapely, name)
    # The first two prepare one side or the other, and the third neither.
    for pair in [(a[:, None], b), (b[:, None], a), (a[:21], b), (BOX, b[2])]:
        assert np.array_equal(ours(*pair), theirs(*pair))


@pytest.mark.parametrize("name", ["intersection", "union", "difference", "symmetric_difference"])
def test_boolean_operations_broadcast_as_in_shapely(name):
    a, b = lattice(5)[2::3, None], lattice(6, 18)[2::3]
    ours, theirs = getattr(elementwise, name)(a, b), getattr(shapely, name)(a, b)
    assert ours.shape == (20, 6) and shapely.is_valid(ours).all()
    assert shapely.equals(ours, shapely.buffer(theirs, 0)).all()
    assert np.array_equal(
        shapely.to_wkb(getattr(elementwise, name)(a, b, threads=1)), shapely.to_wkb(ours)
    )


def test_lines_series_and_shapes_are_taken_element_wise():
    lines = geopandas.GeoSeries.from_wkt(
        ["LINESTRING (6 1, 2 1)", None, "POINT (9 9)"], index=[7, 7, 3], crs=3857
    )
    for inside in elementwise.intersection(lines, BOX), elementwise.intersection(BOX, lines):
        assert (inside.index.tolist(), inside.crs) == ([7, 7, 3], 3857)
        assert inside.iloc[0].wkt == "LINESTRING (4 1, 2 1)"
        assert inside.iloc[1] is None and inside.iloc[2].is_empty
    assert elementwise.within(lines, t.Disc((9, 9), 1)).to_dict() == {7: False, 3: True}
    assert elementwise.union(t.Aabb((4, 0), (8, 4)), t.Region(BOX)).area == 32
    assert elementwise.touches(t.Circle((6, 2), 2), BOX)
    assert elementwise.relate_pattern(BOX, [BOX, None], "2********").tolist() == [True, False]
    assert elementwise.intersects([], BOX).shape == (0,)
    with pytest.raises(t.GeometryError, match="row 1: both must be areas"):
        elementwise.union([None, lines.iloc[0]], BOX)
    with pytest.raises(t.GeometryError, match="b, row 1"):
        elementwise.intersects(BOX, [BOX, t.Line.implicit(1, 0, 0)])
    with pytest.raises(ValueError, match="different indexes"):
        elementwise.intersects(lines, lines.reset_index(drop=True))


@pytest.mark.parametrize("odd", ["POINT (2 2)", "POINT EMPTY", "MULTIPOINT (2 2)", None])
def test_a_layer_of_points_may_have_other_rows(odd):
    points = geopandas.GeoDataFrame(geometry=shapely.from_wkt(["POINT (1 1)", odd, "POINT (4 1)"]))
    assert t.join(points, BOX).a.tolist() == np.flatnonzero(points.intersects(BOX)).tolist()
