"""Searches: every kind of input, and every form of the result."""

import csv
import io
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import geopandas
import numpy as np
import pandas
import pytest
import shapely
import toleft

DATA = Path(__file__).parents[2] / "examples" / "data"
RIVERS = DATA / "ne_110m_rivers_lake_centerlines.geojson"
BORDERS = DATA / "ne_110m_admin_0_boundary_lines_land.geojson"
SEGMENTS = np.array([[0, 0, 1, 1], [0, 1, 0.5, 0], [1, 1, 3, 1], [2, 1, 4, 1]])


def program(*arguments):
    command = [Path(sys.executable).with_name("toleft"), *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    "given",
    [
        SEGMENTS,
        SEGMENTS.reshape(-1, 2, 2),
        pandas.DataFrame(SEGMENTS, columns=["x1", "y1", "x2", "y2"]).iloc[:, ::-1],
        [toleft.Segment(row[:2], row[2:]) for row in SEGMENTS],
        shapely.linestrings(SEGMENTS.reshape(-1, 2, 2)),
        [
            toleft.Segment((0, 0), (1, 1)),
            *shapely.linestrings(SEGMENTS[1:].reshape(-1, 2, 2)),
            None,
        ],
        geopandas.GeoSeries(shapely.linestrings(SEGMENTS.reshape(-1, 2, 2)), index=[9, 7, 5, 3]),
    ],
)
def test_every_input_gives_the_same_rows(given):
    found = toleft.intersections(given)
    assert found.points.tolist() == [[1 / 3, 1 / 3], [1, 1], [2, 1], [3, 1]]
    assert found.kinds.tolist() == ["cross", "end", "touch", "touch"]
    assert found.curves.tolist() == [[0, 1], [0, 2], [2, 3], [2, 3]]
    assert found.exact(0).to_rational() == (Fraction(1, 3), Fraction(1, 3))
    assert (found.overlaps.ends.tolist(), found.overlaps.curves.tolist()) == (
        [[2, 1, 3, 1]],
        [[2, 3]],
    )


@pytest.mark.parametrize("strategy", ["auto", "sweep", "index", "brute"])
def test_two_layers_and_a_window(strategy):
    found = toleft.intersections(
        SEGMENTS[:3], SEGMENTS[3:], window=(2.5, 0, 9, 9), strategy=strategy
    )
    assert (found.curves[-1].tolist(), found.curves_b.tolist()) == ([2], [[0]])
    assert found.to_pandas()[["kind", "x", "curves", "curves_b"]].values.tolist() == [
        ["touch", 3, "2", "0"],
        ["overlap", 2, "2", "0"],
    ]


def test_exact_points_are_found_in_every_batch():
    starts = np.random.default_rng(0).random((20_000, 2)) * [10_000, 1]
    found = toleft.intersections(np.hstack([starts, starts[:, :1] + 1, 1 - starts[:, 1:]]))
    for row in [*range(0, len(found.points), 97), -1]:
        assert [float(it) for it in found.exact(row).to_rational()] == found.points[row].tolist()
    assert found.curves.rows.tolist() == [row for row, ids in enumerate(found.curves) for _ in ids]
    with pytest.raises(IndexError):
        found.exact(len(found.points))


def test_files_geodataframes_and_the_command_agree():
    from_files = toleft.intersections(RIVERS, str(BORDERS))
    from_frames = toleft.intersections(geopandas.read_file(RIVERS), geopandas.read_file(BORDERS))
    pandas.testing.assert_frame_equal(from_files.to_pandas(), from_frames.to_pandas())
    assert (from_files.kinds == "cross").sum() == 63
    printed = csv.DictReader(io.StringIO(program("intersect", RIVERS, BORDERS).stdout))
    rows = [[row["kind"], float(row["x"]), float(row["y"])] for row in printed]
    assert rows == from_files.to_pandas()[["kind", "x", "y"]].values.tolist()
    for found in [from_files, from_frames]:
        assert found.to_geopandas().crs.equals("EPSG:4326", ignore_axis_order=True)


def test_the_command_gives_its_status():
    failed = program("intersect", "missing.shp")
    assert failed.returncode == 2 and "missing.shp" in failed.stderr
    assert program("--version").stdout.split() == ["toleft", toleft.__version__]


def test_geopandas_has_a_geometry_for_each_row():
    circle, line = toleft.Circle((0, 0), 1), toleft.Line.implicit(1, 0, 1)
    table = toleft.intersections([circle, circle, line, line]).to_geopandas()
    assert table.kind.tolist() == ["tangent", "overlap", "overlap"]
    point, ring, unbounded = table.geometry
    assert point == shapely.Point(1, 0) and ring.is_ring and unbounded is None
    assert not toleft.intersections([]) and toleft.intersections([]).to_geopandas().empty


def test_a_notebook_gets_a_picture():
    pictures = [toleft.intersections(given)._repr_png_() for given in (SEGMENTS, RIVERS, [])]
    assert all(picture.startswith(b"\x89PNG") for picture in pictures) and len(set(pictures)) == 3


def test_what_is_not_read_as_written_is_warned_of():
    with pytest.warns(toleft.ReadWarning, match="after x and y are ignored") as caught:
        toleft.intersections(shapely.LineString([(0, 0, 1), (1, 1, 2)]))
    assert caught[0].filename == __file__
    layers = [geopandas.GeoSeries([shapely.Point(0, 0)], crs=code) for code in (4326, 3857)]
    with pytest.warns(toleft.ReadWarning, match="nothing is reprojected"):
        toleft.intersections(*layers)


def test_layers_of_a_file_are_chosen(tmp_path):
    path = tmp_path / "map.gpkg"
    for name, rows in [("roads", SEGMENTS[:2]), ("rails", SEGMENTS[2:])]:
        lines = geopandas.GeoSeries(shapely.linestrings(rows.reshape(-1, 2, 2)), crs=3857)
        lines.to_file(path, layer=name)
    assert toleft.intersections(toleft.File(path, layers="roads")).kinds.tolist() == ["cross"]
    with pytest.raises(toleft.GeometryError, match='no layer "paths"'):
        toleft.intersections(toleft.File(path, layers=["paths"]))


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ([shapely.Point(0, 0), shapely.Point(0, np.inf)], toleft.GeometryError, "a, row 1"),
        ([shapely.Point(0, 0), "road"], toleft.GeometryError, "row 1: expected a shape"),
        ([None, toleft.Ball((0, 0, 0), 1)], toleft.GeometryError, "row 1: a Ball"),
        ([b"\x01\x02"], toleft.GeometryError, "row 0: .*cut short"),
        (np.zeros((3, 3)), toleft.GeometryError, r"\(n, 4\)"),
        (pandas.DataFrame({"x": [1]}), toleft.GeometryError, "x1, y1"),
        ("missing.shp", FileNotFoundError, "missing.shp"),
    ],
)
def test_bad_input_is_explained(given, error, words):
    with pytest.raises(error, match=words):
        toleft.intersections(given)
