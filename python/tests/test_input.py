"""Input is taken as it is, or refused by its row."""

import geopandas
import numpy as np
import pandas
import pytest
import shapely
import toleft

CROSS = [[0, 0, 2, 2], [0, 2, 2, 0]]
LINES = shapely.linestrings(np.reshape(CROSS, (2, 2, 2)))
BOW = [(0, 0), (2, 2), (2, 0), (0, 2)]
MASKED = np.ma.array(CROSS, mask=[[0] * 4, [1] * 4])
MESH = toleft.TriangleMesh([np.eye(3)])


def table(x1):
    return pandas.DataFrame({"x1": x1, "y1": 0.5, "x2": 1, "y2": 1.5})


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (table([0, 2**53 + 1]), "exactly"),
        (table(pandas.array([0, 2**53 + 1, None], "Int64")), "exactly"),
        (table(pandas.array([0, None], "Float64")), "NaN"),
        (table([0, "a"]), "real numbers"),
        ([CROSS[0], [0, 0, 1, pandas.NA]], "NaN"),
        (list(MASKED), "masked"),
        ([list(row.reshape(2, 2)) for row in MASKED], "masked"),
        ([CROSS[0], [0, 0, 1, np.ma.masked]], "masked"),
        (np.ma.array(LINES, mask=[0, 1]), "masked"),
        (np.array([CROSS[0], [0, 0, 1, "a"]], object), "real numbers"),
        ([CROSS[0], [0, 0, 1, "a"]], "real numbers"),
        ([CROSS[0], [0, 0, 1]], "shape"),
        ([CROSS[0], [[0, 0], [1]]], "shape"),
        ([None, [0, 0, 1], CROSS[0]], "shape"),
        ([None, [0, 0, 1, np.nan]], "NaN"),
    ],
)
def test_a_bad_row_is_named(given, words):
    with pytest.raises(toleft.GeometryError, match=f"a, row 1: .*{words}"):
        toleft.intersections(given)


def test_a_ragged_first_row_is_named():
    with pytest.raises(toleft.GeometryError, match="row 0"):
        toleft.intersections([[0, 0, 1], *CROSS])


def test_points_and_faces_are_guarded_too():
    for points in [table([0, 2**53 + 1])[["x1", "y1"]], list(MASKED[:, :2])]:
        with pytest.raises(toleft.GeometryError, match="row 1"):
            toleft.orient2d((0, 0), (1, 0), points)
    with pytest.raises(toleft.GeometryError, match=r"faces, row 0: .*masked"):
        toleft.TriangleMesh(np.eye(3), np.ma.masked_equal([[0, 1, 2]], 2))


def test_none_keeps_its_place_among_segments():
    assert toleft.intersections([CROSS[0], None, CROSS[1]]).curves.tolist() == [[0, 2]]
    assert "crossing" in toleft.check([None, *np.reshape(CROSS, (2, 2, 2))]).problems


@pytest.mark.parametrize(
    ("query", "width"),
    [
        (lambda points: toleft.orient2d((0, 0), (1, 0), points), 2),
        (toleft.Polygon([BOW]).locate, 2),
        (MESH.locate, 3),
        (MESH.closest_point, 3),
        (lambda points: MESH.first_hit(points, (1, 0, 0)), 3),
        (lambda points: MESH.any_hit(points, (1, 0, 0)), 3),
    ],
)
def test_a_row_is_on_the_first_axis(query, width):
    points = np.zeros((2, 3, width))
    points[1, 2, 0] = np.nan
    with pytest.raises(toleft.GeometryError, match="row 1:"):
        query(points)


def test_rings_are_judged_as_polygons():
    ring = shapely.LinearRing(BOW)
    for given in [toleft.Polygon([BOW]), ring, shapely.GeometryCollection([ring])]:
        assert toleft.check(given, "valid").problems.tolist() == ["self-intersection"]
    assert toleft.check(ring) and not toleft.check([shapely.LinearRing(), None])
    shell = [(0, 0), (4, 0), (4, 4), (0, 4)]
    assert not toleft.check(toleft.Polygon([shell, [(1, 1), (2, 1), (2, 2), (1, 1)]]), "valid")
    assert toleft.check(toleft.Polygon([shell, [(5, 5), (6, 5), (6, 6)]]), "valid")
    with pytest.raises(toleft.GeometryError, match=r'row 1: .*use "simple"'):
        toleft.check([None, toleft.Triangle((0, 0), (1, 1), (2, 2))], "valid")


def test_mixed_input_needs_rules():
    mixed = [toleft.Segment((0, 0), (2, 2)), LINES[1]]
    with pytest.raises(ValueError, match="give rules"):
        toleft.check(mixed)
    assert toleft.check(mixed, "noded").problems.tolist() == ["crossing"]


def test_a_nested_list_is_checked_as_a_mesh():
    assert "degenerate" in toleft.check([[[0, 0, 0], [1, 1, 1], [2, 2, 2]]]).problems


@pytest.mark.parametrize("call", [toleft.intersections, toleft.check, toleft.node])
def test_a_geometry_array_keeps_its_system(call):
    array = geopandas.GeoSeries(LINES, crs=3857).values
    for given in [array, pandas.Series(array), pandas.DataFrame({"geometry": array})]:
        assert call(given).to_geopandas().crs == 3857


def test_geoparquet_is_read_with_its_attributes(tmp_path):
    frame = geopandas.GeoDataFrame({"name": ["up", "down"]}, geometry=LINES, crs=3857)
    frame.to_parquet(tmp_path / "a.parquet")
    found = toleft.intersections(tmp_path / "a.parquet").joined()
    assert (found.name_a[0], found.name_b[0], found.crs) == ("up", "down", 3857)
    (tmp_path / "parts.parquet").mkdir()
    with pytest.raises(toleft.GeometryError, match=r"geopandas.*toleft\.dask"):
        toleft.intersections(tmp_path / "parts.parquet")


@pytest.mark.parametrize("rows", [slice(0, 1), slice(1, None), slice(None, None, -2), slice(2, 1)])
def test_lists_slice(rows):
    curves = toleft.intersections([*CROSS, [1, 0, 1, 2], [0, 0, 2, 0]]).curves
    assert curves[rows].tolist() == curves.tolist()[rows]


def test_an_overlap_may_have_no_far_point():
    found = toleft.contacts([toleft.Circle((0, 0), 1)] * 2, tolerance=0.1)
    assert found.kinds.tolist() == ["overlap"] and np.isnan(found.far_points).all()


def test_a_file_is_read_in_an_encoding_and_as_it_is_shown(tmp_path):
    path = tmp_path / "a.dxf"
    lines = "0 LINE 8 Tür 10 0 20 0 11 2 21 2 0 LINE 8 Tür 60 1 10 0 20 2 11 2 21 0"
    text = f"0 SECTION 2 ENTITIES {lines} 0 ENDSEC 0 EOF ".replace(" ", "\n")
    path.write_bytes(text.encode("cp850"))
    for visible, points in [(False, [[1, 1]]), (True, [])]:
        file = toleft.File(path, layers="tür", encoding="cp850", visible=visible)
        with pytest.warns(Warning, match="hidden|invisible"):
            assert toleft.intersections(file).points.tolist() == points
    with pytest.raises(toleft.GeometryError, match="runes"):
        toleft.intersections(toleft.File(path, encoding="runes"))


@pytest.mark.parametrize("missing", [None, np.nan, pandas.NA])
@pytest.mark.parametrize("container", [list, pandas.Series])
def test_a_missing_geometry_keeps_its_number(missing, container):
    found = toleft.intersections(container([LINES[0], missing, LINES[1]]))
    assert found.curves.tolist() == [[0, 2]]
    assert not toleft.intersections(container([missing, missing]))


@pytest.mark.parametrize(
    "call",
    [
        toleft.intersections,
        toleft.node,
        lambda curves: toleft.check(curves, "noded"),
        lambda curves: toleft.contacts(curves, tolerance=0.1),
    ],
)
def test_an_empty_table_has_the_dtypes_of_a_full_one(call):
    empty, full = call([None]).to_geopandas(), call(LINES).to_geopandas()
    assert len(full) > len(empty) == 0
    assert empty.dtypes.to_dict() == full.dtypes.to_dict()
