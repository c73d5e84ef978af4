"""Joins, clips and overlays on a cluster of worker processes give the rows of a single run."""

import os
import signal
from pathlib import Path

import dask_geopandas
import distributed
import geopandas
import numpy as np
import pandas
import pytest
import shapely
import toleft
import toleft.dask
from toleft.dask import _shuffle

pytestmark = pytest.mark.usefixtures("client")


def triangles(seed, count=120):
    """They overlap, share lines and corners, and often start on a cut. A few span all slabs."""
    random = np.random.default_rng(seed)
    sizes = np.where(np.arange(count) % 40 == 7, 50, 5)[:, None, None]
    corners = random.integers(0, [60, 14], (count, 1, 2)) + random.integers(0, sizes, (count, 3, 2))
    corners[toleft.orient2d(*corners.transpose(1, 0, 2)) == 0] = [(0, 0), (1, 0), (0, 1)]
    shapes = shapely.polygons(corners)
    shapes[[3, 4]] = None, shapely.Polygon()
    columns = {"name": [f"{seed}-{it}" for it in range(count)], f"n{seed}": np.arange(count) * 3}
    labels = [f"row {it // 2:03}" for it in range(count)]
    return geopandas.GeoDataFrame(columns, geometry=shapes, crs=3857, index=labels)


def parted(frame, count=2):
    return dask_geopandas.from_geopandas(frame, npartitions=count, sort=False)


def assert_same(table, expected):
    """Every label, attribute and bit of geometry, in any order of rows."""
    assert table.crs == expected.crs and len(expected) > 20
    found = table.compute() if hasattr(table, "compute") else table
    keys = ["sources"] if "sources" in expected else ["a", "b"]
    # The index of an overlay holds no labels.
    drop = "index_a" in expected
    found, expected = (
        it.sort_values(keys).to_wkb().reset_index(drop=drop) for it in (found, expected)
    )
    pandas.testing.assert_frame_equal(found, expected, check_dtype=False, check_exact=True)


def test_the_geometry_column_keeps_its_name(tmp_path):
    a, b = triangles(1).rename_geometry("outline"), triangles(2)
    a.to_parquet(tmp_path / "a.parquet")
    assert_same(toleft.dask.join(parted(a), b), toleft.join(a, b))
    assert_same(toleft.dask.overlay(tmp_path / "a.parquet", b, slabs=2), toleft.overlay(a, b))


def test_the_rows_are_those_of_a_single_run(monkeypatch):
    slabs = 4
    monkeypatch.setattr(_shuffle, "MOST_WAYS", 2)
    a, b = triangles(1), triangles(2)
    assert toleft.overlay(a.geometry, b.geometry).mended == 0
    layers = parted(a), parted(b)
    assert_same(toleft.dask.overlay(*layers, slabs=slabs), toleft.overlay(a, b))
    for predicate, how in [("intersects", "inner"), ("touches", "left")]:
        table = toleft.dask.join(*layers, predicate, how=how, slabs=slabs)
        assert_same(table, toleft.join(a, b, predicate, how=how))
    a.loc[a.n1 % 2 == 0, "geometry"] = a[a.n1 % 2 == 0].boundary.to_numpy()
    table = toleft.dask.clip(parted(a), layers[1], outside=True, slabs=slabs)
    assert_same(table, toleft.clip(a, b, outside=True))


def test_a_second_layer_may_be_in_memory():
    a, b = triangles(3), triangles(4).set_index("n4", append=True)
    table = toleft.dask.join(parted(a), b, how="left")
    expected = toleft.join(a, b, how="left")
    assert_same(table, expected)
    assert table.a.compute().tolist() == expected.a.tolist()
    mask = shapely.box(10, 2, 40, 9)
    assert_same(toleft.dask.clip(parted(a), mask, slabs=3), toleft.clip(a, mask))


def test_globs_and_lists_of_files(tmp_path):
    a, b = triangles(5), triangles(6).reset_index(drop=True)
    # Only the last file has a gap in this column, which makes floats of its integers.
    a["gappy"] = [*range(119), None]
    for part, rows in [(9, a[:70].astype({"gappy": int})), (10, a[70:])]:
        rows.to_parquet(tmp_path / f"a{part}.parquet", row_group_size=50, write_covering_bbox=True)
    files = [tmp_path / "z.gpkg", tmp_path / "y.gpkg"]
    b[:50].to_file(files[0])
    b[50:].to_file(files[1])
    table = toleft.dask.overlay(tmp_path / "a*.parquet", files, slabs=2)
    assert_same(table, toleft.overlay(a, b))
    b.to_file(files[0], layer="second")
    with pytest.raises(toleft.GeometryError, match="several layers"):
        toleft.dask.join(files, b)
    with pytest.raises(FileNotFoundError, match="no file matches"):
        toleft.dask.join(tmp_path / "*.shp", b)
    with pytest.raises(toleft.GeometryError, match="all be Parquet"):
        toleft.dask.join([tmp_path / "a0.parquet", files[0]], b)


def test_the_example_of_the_manual_writes_geoparquet(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "guide" / "dask.md").read_text()
    [script] = [it for it in page.split("```") if "dask.overlay(" in it and "import" in it]
    a, b = triangles(7).reset_index(drop=True), triangles(8).reset_index(drop=True)[5:]
    (tmp_path / "parcels").mkdir()
    a[:70].to_parquet(tmp_path / "parcels" / "1.parquet", index=False)
    a[70:].to_parquet(tmp_path / "parcels" / "2.parquet", index=False)
    b.to_parquet(tmp_path / "floods.parquet", row_group_size=50)
    monkeypatch.chdir(tmp_path)
    exec(script.removeprefix("python"), {"__name__": "__main__"})
    assert_same(geopandas.read_parquet("flooded"), toleft.overlay(a, b))


def test_a_worker_is_killed_midway(client, tmp_path):
    marker = tmp_path / "killed"

    # Workers cannot import this file, and a local class is sent to them whole.
    class KillOnce(distributed.WorkerPlugin):
        """Kills the first worker of the cluster that finishes a slab, with all that it holds."""

        def transition(self, key, start, finish, **_):
            if finish == "memory" and "_run" in str(key):
                try:
                    marker.touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)

    a, b = triangles(9), triangles(10)
    table = toleft.dask.overlay(parted(a), parted(b), slabs=3)
    client.register_plugin(KillOnce(), name="killer")
    assert_same(table, toleft.overlay(a, b))
    assert marker.exists()


def test_bad_input_is_raised_before_any_work():
    a = triangles(11)
    with pytest.raises(ValueError, match="predicate"):
        toleft.dask.join(parted(a), a, "near")
    with np.errstate(invalid="ignore"):
        a.iloc[77, -1] = shapely.LineString([(0, 0), (np.inf, 1)])
    with pytest.raises(toleft.GeometryError, match="b, row 77"):
        toleft.dask.clip(parted(a[:9]), a)
