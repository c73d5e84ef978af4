"""Results join back to their input, whatever its index; and they pickle."""

import pickle

import geopandas
import numpy as np
import pandas
import pytest
import shapely
import toleft as t

INDEXES = {
    "filtered": pandas.Index([9, 4, 0]),
    "text": pandas.Index(["z", "y", "x"], name="code"),
    "repeated": pandas.Index([1, 1, 0]),
    "levels": pandas.MultiIndex.from_tuples([("p", 2), ("p", 1), ("q", 2)], names=["zone", None]),
}
BOXES = [shapely.box(x, x, x + 3, x + 3) for x in (0, 2, 4)]


def frame(index, shapes=BOXES):
    columns = {"name": ["first", "second", "third"], "wkt": shapely.to_wkt(shapes)}
    return geopandas.GeoDataFrame(columns, geometry=list(shapes), crs=3857).set_axis(index)


def results(a, b):
    yield t.intersections(a, b), t.intersections(a), t.contacts(a, b, tolerance=0.1)
    yield t.check(a, "noded"), t.node(a), t.triangulate(a), t.heal(a.geometry, tolerance=0.1)
    yield t.dissolve(a.geometry), t.polygonize(a.geometry), t.clip(a.geometry, b)


@pytest.mark.parametrize("index", INDEXES.values(), ids=INDEXES)
def test_each_row_has_the_label_and_the_attributes_of_its_feature(index):
    a, b = frame(index), frame(["u", "v", "w"], shapely.box([1, 3, 20], -1, 30, [9, 8, 7]))
    for result in sum(results(a, b), ()):
        table = result.joined()
        assert len(table) >= 3 and table.crs == 3857
        assert table.index.equals(index[table.a]) and table.index.names == index.names
        assert table.geom_equals(result.to_geopandas().geometry.iloc[table.row], align=False).all()
        # The geometry of a row must lie on the feature that it names.
        assert shapely.intersects(table.geometry.array, a.geometry.array[table.a]).all()
        if names := [it for it in ("name", "name_a") if it in table]:
            assert table[names[0]].tolist() == a.name.iloc[table.a].tolist()
    table = t.intersections(b, a).joined()
    labels = table[
        {"code": ["code"], None: ["index_b"], "zone": ["zone", "index_b1"]}[index.names[0]]
    ]
    assert labels.to_numpy().tolist() == index[table.b].to_frame().to_numpy().tolist()
    assert table.intersects(geopandas.GeoSeries.from_wkt(table.wkt_b, crs=3857), align=False).all()


@pytest.mark.parametrize("index", INDEXES.values(), ids=INDEXES)
def test_a_row_of_one_feature_keeps_its_label(index):
    a = frame(index)
    for table in t.repair(a), t.offset(a, 1, join="miter"), t.heal(a, tolerance=0.1):
        assert table.index.equals(index) and table.name.tolist() == a.name.tolist()
    assert t.clip(a, shapely.box(3.5, 3.5, 9, 9)).index.equals(index[1:])
    assert t.join(a, shapely.Point(4.5, 4.5)).index.equals(index[1:])


def test_overlays_and_groups_have_labels_in_columns():
    a, b = frame([2**53 + 1, 5, 5]), frame(INDEXES["text"])[2:]
    table = t.overlay(a, b.translate(2, 2).to_frame("geometry"), "union")
    assert table.index_a.tolist() == [5, 2**53 + 1, 5, 5, pandas.NA]
    assert table.code.fillna("").tolist() == ["x", "", "", "", "x"]
    assert t.dissolve(a).index_a.tolist() == [[2**53 + 1, 5, 5]]


def test_pairs_are_made_of_each_two_features():
    star = [[-1, 0, 1, 0], [0, -1, 0, 1], [-1, -1, 1, 1]]
    table = t.intersections(star).joined()
    assert table[["row", "a", "b"]].to_numpy().tolist() == [[0, 0, 1], [0, 0, 2], [0, 1, 2]]
    table = t.intersections(star[:2], [[-2, 2, 2, -2], [0.5, 0, 2, 0]]).joined()
    assert list(zip(table.kind, table.a, table.b, strict=True))[:2] == [
        ("cross", 0, 0),
        ("cross", 1, 0),
    ]
    assert table.iloc[-1][["kind", "a", "b"]].tolist() == ["overlap", 0, 1]
    knot = shapely.LineString([(0, 0), (2, 2), (2, 0), (0, 2)])
    assert t.intersections(knot).joined()[["a", "b"]].to_numpy().tolist() == [[0, 0]]
    table = t.intersections([knot, shapely.LineString([(1, 0), (1, 1)])]).joined()
    assert table[["a", "b", "kind"]].to_numpy().tolist() == [[0, 0, "cross"], [0, 1, "touch"]]


def test_a_later_change_of_the_input_does_not_shift_the_labels(tmp_path):
    a = frame(INDEXES["filtered"])
    found = t.intersections(a)
    expected = found.joined()
    a.to_file(tmp_path / "a.gpkg", index=False)
    from_file = t.intersections(tmp_path / "a.gpkg")
    assert from_file.joined().name_b.tolist() == expected.name_b.tolist()
    a.index, a["name"] = [0, 1, 2], "changed"
    assert found.joined().equals(expected)
    a.to_file(tmp_path / "a.gpkg", index=False)
    with pytest.raises(t.GeometryError, match="has changed"):
        from_file.joined()


def copied(result):
    return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(result))))


def test_results_pickle(tmp_path):
    a = frame(INDEXES["levels"])
    for result in sum(results(a, a), ()):
        assert copied(result).joined().equals(result.joined())
    pairs = t.join(a.geometry, a)
    assert copied(pairs).to_geopandas().equals(pairs.to_geopandas())
    a.to_file(tmp_path / "a.gpkg", index=False)
    stored = pickle.dumps(t.repair(tmp_path / "a.gpkg"))
    (tmp_path / "a.gpkg").unlink()
    assert pickle.loads(stored).to_geopandas().name.tolist() == a.name.tolist()
    for given in [a, [(0, 0, 1), (9, 0, 2), (0, 9, 3), (7, 7, 5)]]:
        mesh, places = t.triangulate(given), np.random.default_rng(0).random((50, 2)) * 7
        assert copied(mesh).find_simplex(places).tolist() == mesh.find_simplex(places).tolist()


def test_exact_results_pickle_exactly():
    ellipse, circle = t.Ellipse.from_axis((0, 0), (4, 1), 0.5), t.Circle((3, 0), 1.5)
    curves = [
        ellipse,
        circle,
        circle,
        t.Ray.along((0, 0), (-1, 3)),
        t.Line.through((0, 0), (1, -3)),
    ]
    for found in t.intersections(curves), t.intersections(t.Region(ellipse) & circle, curves):
        again, count = copied(found), len(found.points)
        assert count and found.overlaps and again._repr_png_().startswith(b"\x89PNG")
        assert [again.exact(i) for i in range(count)] == [
            copied(found.exact(i)) for i in range(count)
        ]
        assert again.overlaps.exact(-1) == found.overlaps.exact(-1)
    assert copied(ellipse.intersection(circle)) == ellipse.intersection(circle)
    [contour] = (t.Region(ellipse) & circle).contours()
    ends = [
        [(leg.start, leg.end, leg.length) for leg in it.legs()] for it in (contour, copied(contour))
    ]
    assert ends[0] == ends[1]
    rows = t.overlay(t.Region(ellipse), circle.disc())
    with pytest.warns(t.ReadWarning, match="chords"):
        assert (copied(rows).to_wkt(), copied(rows).to_shapely()) == (
            rows.to_wkt(),
            rows.to_shapely(),
        )


def test_no_name_of_a_result_clashes_with_its_index_or_differs_only_in_case():
    named = frame(INDEXES["text"]).assign(AREA=1, name_a=2)
    joined = t.join(named, named[["name", "geometry"]])
    assert joined.index.name == "code" and "code_b" in joined and "code" not in joined
    assert (joined["name_a"] == 2).all() and joined["name_a_a"].iloc[0] == "first"
    clipped = t.clip(named.rename_axis("sources"), shapely.box(0, 0, 9, 9)).reset_index()
    assert {"sources_a", "sources", "area", "AREA_a"} <= set(clipped)


def test_repair_warns_of_a_feature_that_is_lost():
    nested = frame(INDEXES["text"], [BOXES[0], shapely.box(1, 1, 2, 2), BOXES[2]])
    with pytest.warns(t.ReadWarning, match=r"give no row: 1 \(row 1\)"):
        assert t.repair(nested, coverage=True).index.tolist() == ["z", "x"]


def test_a_shape_of_the_plane_takes_a_point_with_a_z():
    polygon = t.Polygon(BOXES[0])
    with pytest.warns(t.ReadWarning, match="z is ignored"):
        assert polygon.intersects(shapely.Point(1, 1, 5)) and polygon.contains(
            shapely.Point(1, 1, 5)
        )


def test_the_geometry_column_keeps_its_name():
    a, b = frame(INDEXES["text"]).rename_geometry("outline"), frame(INDEXES["filtered"])
    a["geometry"] = a.centroid
    tables = [t.overlay(a, b), t.join(a, b), t.clip(a, b), t.dissolve(a), t.heal(a, tolerance=0.1)]
    tables += [it.joined() for it in (t.intersections(a, b), t.node(a), copied(t.triangulate(a)))]
    for table in tables:
        assert (table.active_geometry_name, table.crs) == ("outline", a.crs)
        assert set(table["geometry"].dropna()) <= set(a["geometry"])
    assert t.overlay(b, a).active_geometry_name == "geometry"
    assert t.repair(b.rename_geometry("area")).columns[[1, -1]].tolist() == ["area", "geometry"]
