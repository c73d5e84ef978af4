"""Rows from a cluster of worker processes are those of a single run."""

import struct
import subprocess
import sys
from pathlib import Path

import dask.array
import dask.dataframe
import dask_geopandas
import distributed
import geopandas
import geopandas.testing
import numpy as np
import pandas
import pytest
import shapely
import toleft
import toleft.dask
from toleft.dask import _shuffle

COLUMNS = ["x1", "y1", "x2", "y2"]

pytestmark = pytest.mark.usefixtures("client")


def lattice(seed, count=200):
    """Most of these share ends and lines, and many overlaps cross several slabs."""
    random = np.random.default_rng(seed)
    starts = random.integers(0, [60, 5], (count, 2))
    ways = random.choice([(1, 0), (1, 0), (0, 1), (1, 1), (7, -1)], count)
    return np.hstack([starts, starts + ways * random.integers(-20, 20, (count, 1))]).astype(float)


def assert_same_rows(table, *inputs):
    table, expected = table.compute(), toleft.intersections(*inputs).to_pandas()
    assert list(table.columns) == list(expected.columns)
    for name in expected.columns:
        ours, theirs = table[name].tolist(), expected[name].tolist()
        assert repr(ours) == repr(theirs), name


@pytest.mark.parametrize("slabs", [1, 4, 17])
def test_arrays(slabs):
    a, b = lattice(slabs), lattice(slabs + 100)
    assert len(toleft.intersections(a).overlaps) > 50
    parted = dask.array.from_array(a, (70, 2)), dask.array.from_array(b, (150, 4))
    assert_same_rows(toleft.dask.intersections(parted[0], slabs=slabs), a)
    assert_same_rows(toleft.dask.intersections(*parted, slabs=slabs), a, b)


def test_a_shuffle_of_many_stages(monkeypatch):
    monkeypatch.setattr(_shuffle, "MOST_WAYS", 2)
    rows = lattice(0)
    assert_same_rows(
        toleft.dask.intersections(dask.array.from_array(rows, (40, 4)), slabs=11), rows
    )


def test_points_that_round_onto_a_cut():
    random = np.random.default_rng(0)
    xs = 1 + random.integers(0, 12, (60, 2)) * 2.0**-52
    rows = np.stack([xs, random.random((60, 2))], axis=-1)
    assert_same_rows(toleft.dask.intersections(dask.array.from_array(rows, 25), slabs=9), rows)


@pytest.mark.parametrize("rows", [np.empty((0, 4)), np.full((3, 4), -sys.float_info.max)])
def test_input_with_no_extent(rows):
    assert_same_rows(toleft.dask.intersections(dask.array.from_array(rows, 2)), rows)


def test_geometries_and_geoparquet(tmp_path):
    random = np.random.default_rng(0)
    walks = np.cumsum(random.choice([(3, 0), (3, 0), (0, 1), (0, -1), (-5, 0)], (30, 12)), axis=1)
    shapes = [*shapely.linestrings(walks), None, shapely.box(0, 0, 20, 1), shapely.Polygon()]
    frame = geopandas.GeoDataFrame(geometry=shapes, crs=3857)
    parted = dask_geopandas.from_geopandas(frame, npartitions=11)
    parted.to_parquet(tmp_path / "map")
    assert_same_rows(toleft.dask.intersections(parted, slabs=5), frame)
    assert_same_rows(toleft.dask.intersections(tmp_path / "map", parted, slabs=5), frame, frame)


def test_crossings_with_geometry_are_geoparquet(tmp_path):
    a, b = (
        geopandas.GeoSeries(shapely.linestrings(lattice(it, 60).reshape(-1, 2, 2)), crs=3857)
        for it in (5, 6)
    )
    table = toleft.dask.intersections(
        dask_geopandas.from_geopandas(a, 3), b, slabs=3, geometry=True
    )
    table.to_parquet(tmp_path, write_index=False)
    expected = toleft.intersections(a, b).to_geopandas()
    assert "overlap" in set(expected.kind)
    geopandas.testing.assert_geodataframe_equal(geopandas.read_parquet(tmp_path), expected)


def test_parquet_to_parquet(tmp_path):
    frame = pandas.DataFrame(lattice(1), columns=COLUMNS)
    frame.to_parquet(tmp_path / "in.parquet", row_group_size=64)
    toleft.dask.intersections(tmp_path / "in.parquet", slabs=3).to_parquet(tmp_path / "out")
    written = dask.dataframe.read_parquet(tmp_path / "out")
    assert_same_rows(written, frame)
    assert_same_rows(
        toleft.dask.intersections(dask.dataframe.from_pandas(frame, 3), slabs=3), frame
    )


def test_the_loss_of_a_worker(client):
    rows = lattice(2)
    table = toleft.dask.intersections(dask.array.from_array(rows, (50, 4)), slabs=4).persist()
    distributed.wait(table)
    held = client.has_what()
    client.restart_workers([max(held, key=lambda worker: len(held[worker]))])
    assert_same_rows(table, rows)


def test_an_error_names_the_row_of_the_whole():
    rows = lattice(3)
    rows[123, 2] = np.nan
    with pytest.raises(toleft.GeometryError, match="a, row 123: a number is NaN"):
        toleft.dask.intersections(dask.array.from_array(rows, (50, 4)))
    with pytest.raises(TypeError, match="must be a Dask array"):
        toleft.dask.intersections(rows)


def test_a_shared_arc_is_refused():
    arc = struct.pack("<BII6d", 1, 8, 3, 0, 0, 1, 1, 2, 0)
    table = toleft.dask.intersections(
        dask.array.from_array(np.array([arc, arc], object), 1), slabs=1
    )
    with pytest.raises(toleft.GeometryError, match="share an arc"):
        table.compute()


def test_a_cluster_is_started_on_loopback(tmp_path):
    script = tmp_path / "job.py"
    script.write_text("""
import dask.array, psutil, toleft.dask
if __name__ == "__main__":
    table = toleft.dask.intersections(dask.array.asarray([[0, 0, 2, 2], [0, 2, 2, 0]]))
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [it for process in family for it in process.net_connections()]
    print(table.x.compute().tolist(), {it.laddr.ip for it in sockets if it.status == "LISTEN"})
""")
    assert subprocess.check_output([sys.executable, script], text=True) == "[1.0] {'127.0.0.1'}\n"


def test_integers_in_a_mixed_table_are_not_rounded(tmp_path):
    frame = pandas.DataFrame({"x1": [0, 0, 0, 2**53 + 1], "y1": 0.5, "x2": 1, "y2": 1.5})
    frame.to_parquet(tmp_path / "in.parquet", row_group_size=2)
    for given in [tmp_path / "in.parquet", dask.dataframe.from_pandas(frame, 2)]:
        with pytest.raises(toleft.GeometryError, match=r"a, row 3: .* exactly"):
            toleft.dask.intersections(given)


@pytest.mark.parametrize(
    ("name", "crs", "words"),
    [("geometry", 4326, "system"), ("geometry", None, "system"), ("other", 3857, "curves are in")],
)
def test_files_must_agree(tmp_path, name, crs, words):
    shapes = {"geometry": [shapely.Point(0, 0)], "other": [None]}
    geopandas.GeoDataFrame(shapes, crs=3857).to_parquet(tmp_path / "0.parquet")
    second = geopandas.GeoDataFrame({name: shapes["geometry"]}, geometry=name, crs=crs)
    second.to_parquet(tmp_path / "1.parquet")
    with pytest.raises(toleft.GeometryError, match=rf"1\.parquet: .*{words}"):
        toleft.dask.intersections(tmp_path)


def test_dtypes_are_those_of_a_single_run():
    rows = lattice(4, 30)
    table = toleft.dask.intersections(*[dask.array.from_array(rows)] * 2, slabs=2)
    expected = toleft.intersections(rows, rows).to_pandas().dtypes.to_dict()
    assert table.dtypes.to_dict() == table.compute().dtypes.to_dict() == expected


def test_the_example_of_the_manual(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    page = (Path(__file__).parents[2] / "docs" / "guide" / "dask.md").read_text()
    [script] = [it for it in page.split("```") if "dask.intersections(" in it]
    roads, rivers = lattice(1, 30), lattice(2, 30)
    for name, rows in [("roads", roads), ("rivers", rivers)]:
        pandas.DataFrame(rows, columns=COLUMNS).to_parquet(tmp_path / f"{name}.parquet")
    # The workers were started in another folder.
    monkeypatch.chdir(tmp_path)
    exec(script.removeprefix("python"), {"__name__": "__main__"})
    written = dask.dataframe.read_parquet(tmp_path / "crossings").compute()
    expected = toleft.intersections(roads, rivers).to_pandas()
    assert written.curves.tolist() == expected.curves.tolist()
