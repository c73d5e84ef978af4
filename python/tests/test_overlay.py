"""The jobs on layers, against GeoPandas and exact values."""

import math
from pathlib import Path

import geopandas
import numpy as np
import pandas
import pytest
import shapely
import toleft as t

BIG = 2**53 + 1
BOWTIE = shapely.Polygon([(0, 0), (2, 2), (2, 0), (0, 2)])


def parcels() -> geopandas.GeoDataFrame:
    columns = {"name": ["x", "y", "z"], "zone": ["p", "p", "q"], "key": [BIG, 2, 3], "area": 7}
    boxes = [shapely.box(x, 0, x + 2, 2) for x in (0, 2, 6)]
    return geopandas.GeoDataFrame(columns, geometry=boxes, crs=3857, index=[30, 20, 20])


def floods() -> geopandas.GeoDataFrame:
    shapes = [shapely.Polygon([(1, 1), (4, -1), (5, 2)]), shapely.box(9, 0, 10, 1)]
    return geopandas.GeoDataFrame({"name": ["u", "v"]}, geometry=shapes, crs=3857)


@pytest.mark.parametrize("how", ["intersection", "difference", "xor", "identity", "union"])
def test_an_overlay_has_the_rows_of_geopandas(how):
    ours = t.overlay(parcels(), floods(), how)
    theirs = geopandas.overlay(parcels(), floods(), how.replace("xor", "symmetric_difference"))
    assert ours.crs == 3857 and ours.is_valid.all()
    assert ours["area"].tolist() == pytest.approx(theirs.area.tolist())
    assert ours.symmetric_difference(theirs, align=False).area.max() < 1e-12
    names = theirs["name" if how == "difference" else "name_1"]
    assert ours.name_a.fillna("").tolist() == names.fillna("").tolist()
    merged = t.overlay(parcels(), floods(), how, merge=True)
    assert merged["area"].tolist() == pytest.approx([theirs.area.sum()])


def test_attributes_keep_their_values_and_get_free_names():
    table = t.overlay(parcels(), floods(), "union")
    assert (
        " ".join(table.columns) == "a b area index_a name_a zone key area_a index_b name_b geometry"
    )
    assert (table.key[0], table.a[0], table.b[0]) == (BIG, 0, 0) and table.key.isna().sum() == 2
    empty = t.overlay(parcels()[:0], floods())
    assert len(empty) == 0 and list(empty.columns) == list(table.columns)


def test_a_dissolve_keeps_what_its_sources_share(tmp_path):
    parcels().to_file(tmp_path / "parcels.gpkg", index=False)
    from_file = t.dissolve(tmp_path / "parcels.gpkg", "zone").to_geopandas()
    for table in [t.dissolve(parcels(), "zone"), from_file]:
        assert (table.sources.tolist(), table["area"].tolist()) == (["0 1", "2"], [8, 4])
        assert (table.zone.tolist(), table.name.isna().tolist()) == (["p", "q"], [True, False])
        assert table.geometry[0].equals(shapely.box(0, 0, 4, 2)) and table.crs == 3857
    assert t.dissolve(parcels(), shared="first").key.tolist() == [BIG]
    first = t.dissolve(tmp_path / "parcels.gpkg", shared="first").to_geopandas()
    assert first.key.tolist() == [BIG] and pandas.api.types.is_integer_dtype(first.key)
    assert len(t.dissolve(parcels(), ["zone", "name"])) == 3
    with pytest.raises(ValueError, match="no column 'zones'"):
        t.dissolve(parcels(), "zones")


def test_an_index_level_groups_as_a_column_does():
    by_column = t.dissolve(parcels(), "zone")
    for levels in [["zone"], ["zone", "name"]]:
        by_level = t.dissolve(parcels().set_index(levels), "zone")
        assert by_level.zone.tolist() == by_column.zone.tolist() == ["p", "q"]
        assert by_level.geometry.equals(by_column.geometry)
    assert by_level["name"].tolist() == [["x", "y"], ["z"]]


def test_xor_has_the_name_of_geopandas_too():
    zone = shapely.box(1, 1, 9, 9)
    assert t.overlay(parcels(), zone, "symmetric_difference").equals(
        t.overlay(parcels(), zone, "xor")
    )


def test_clip_and_split_keep_dimension_and_direction():
    things = [shapely.LineString([(3, 1), (-1, 1)]), shapely.Point(2, 2), shapely.box(1, 1, 5, 5)]
    inside = t.clip(things, t.Aabb((0, 0), (2, 2)))
    # The line gains a vertex at the corner of the box, since rows are rounded together.
    line, point, _ = inside.to_shapely()
    assert (line.wkt, point.wkt) == ("LINESTRING (2 1, 1 1, 0 1)", "POINT (2 2)")
    assert inside.areas.tolist() == [0, 0, 1]
    outside = t.clip(things, shapely.box(0, 0, 2, 2), outside=True)
    assert (outside.sources.tolist(), outside.areas.tolist()) == ([[0], [2]], [0, 15])
    parts = t.split(parcels(), t.Line.implicit(0, 2, 1))
    assert (sorted(parts["area"]), "".join(parts.name)) == ([1, 1, 1, 3, 3, 3], "xxyyzz")


def test_polygonize_needs_no_nodes():
    lines = [[x, -1, x, 3] for x in (0, 1, 3)] + [[-1, y, 4, y] for y in (0, 2)]
    assert sorted(t.polygonize(lines).areas) == [2, 4]
    assert t.polygonize(lines, at=(2, 1)).sources.tolist() == [[1, 2, 3, 4]]
    gapped = [[0, 0, 1, 0], [1, 0, 1, 1], [1, 1, 1e-9, 1e-8]]
    assert (len(t.polygonize(gapped)), len(t.polygonize(gapped, tolerance=1e-6))) == (0, 1)


def test_repair_warns_and_keeps_the_bits_of_what_is_valid():
    valid = shapely.Polygon(np.array([(0, 0), (1, 0.1), (0.3, 1)]) / 3 * 1e-300)
    with pytest.warns(t.ReadWarning, match=r"a: invalid polygons.*: 1 \(row 1\)"):
        rows = t.repair([valid, BOWTIE])
    kept, mended = rows.to_shapely()
    assert set(kept.exterior.coords) == set(valid.exterior.coords)
    assert mended.equals(shapely.make_valid(BOWTIE)) and rows.areas[1] == 2


def test_curves_are_a_drawing_and_filled_shapes_are_areas():
    circles = [t.Circle((0, 0), 2), t.Circle((0, 0), 1)]
    assert t.dissolve(circles).areas.tolist() == pytest.approx([3 * math.pi])
    assert t.dissolve([it.disc() for it in circles]).areas.tolist() == pytest.approx([4 * math.pi])
    assert t.dissolve(t.Polygon([[(0, 0), (4, 0), (0, 4)], [(1, 1), (2, 1), (1, 2)]])).areas == 7.5
    loose = [t.Arc.from_bulge((1, 0), (-1, 0), 1), t.Segment((1, 1e-9), (-1, 0))]
    with pytest.warns(t.ReadWarning, match="open chains"):
        assert len(t.dissolve(loose)) == 0
    rows = t.dissolve(loose, tolerance=1e-6)
    assert rows.sources.tolist() == [[0, 1]] and rows.areas[0] == pytest.approx(math.pi / 2)
    assert sorted(leg.is_curved for leg in rows.outlines()[0].legs()) == [False, True]
    assert rows.to_wkt()[0].startswith("CURVEPOLYGON")


def test_arcs_reach_a_table_as_chords_with_a_warning():
    with pytest.warns(t.ReadWarning, match="chords within 0.0001"):
        table = t.overlay(parcels(), t.Disc((2, 1), 1))
    assert table["area"].tolist() == pytest.approx([math.pi / 2] * 2)
    assert table.is_valid.all() and 0 < math.pi - table.area.sum() < 2 * math.pi * 1e-4
    assert t.overlay(parcels(), t.Disc((2, 1), 1), flatten=1e-4).geom_equals_exact(table, 0).all()


def test_offsets_of_a_table():
    grown = t.offset(parcels(), [1, -0.5], join="miter")
    assert " ".join(grown.columns[:4]) == "sources distance area name"
    assert grown["area"].tolist() == pytest.approx([16, 1] * 3)
    assert t.offset(parcels(), 0.5, join="miter", merge=True)["area"][0] == pytest.approx(24)
    kerb = t.offset(shapely.LineString([(0, 0), (4, 0)]), 1, side="right")
    assert kerb.to_shapely()[0].wkt == "LINESTRING (0 -1, 4 -1)"


def test_bad_input_is_named():
    with np.errstate(invalid="ignore"):
        broken = shapely.Polygon([(0, 0), (1, np.nan), (1, 1)])
    with pytest.raises(t.GeometryError, match=r"b, row 1: .*NaN") as error:
        t.overlay(parcels(), [BOWTIE, broken])
    assert error.value.row == 1
    with pytest.raises(t.GeometryError, match=r"a, row 1: .*NaN"):
        t.dissolve([[0, 0, 1, 1], [0, 0, np.nan, 1]])
    with pytest.raises(t.GeometryError, match="a, row 1"):
        t.polygonize([t.Circle((0, 0), 1), t.Line.implicit(1, 0, 0)])
    with pytest.raises(ValueError, match="how is one of"):
        t.overlay(parcels(), floods(), "both")
    with pytest.raises(ValueError, match="give grid"):
        t.dissolve(parcels(), tolerance=1)
    with pytest.warns(t.ReadWarning, match="nothing is reprojected"):
        t.clip(parcels(), floods().set_crs(4326, allow_override=True))


def test_healing_joins_a_drawing_and_keeps_a_map_apart():
    loose = [t.Arc.from_bulge((1, 0), (-1, 0), 1), t.Segment((1, 2e-7), (-1, 0))]
    healed = t.heal(loose, tolerance=1e-6)
    assert (healed.sources.tolist(), healed.closed.tolist()) == ([[0, 1]], [True])
    assert (healed.changes.kinds.tolist(), healed.changes.sizes.tolist()) == (["joined"], [2e-7])
    assert healed.curves()[0].length == pytest.approx(2 + math.pi)
    assert healed.to_geopandas(flatten=0.01).is_ring.all()
    roads = [shapely.LineString([(0, 0), (4, 0)]), shapely.LineString([(2, 3), (2, 0.01)])]
    table = geopandas.GeoDataFrame({"name": ["main", "side"]}, geometry=roads, crs=3857)
    table = t.heal(table, tolerance=0.1)
    assert table.name.tolist() == ["main", "side"] and table.crs == 3857
    assert table.geometry[0].touches(table.geometry[1])


def test_an_open_chain_is_offset_as_one_line(tmp_path: Path) -> None:
    (tmp_path / "bend.scene").write_text("segment 0 0 10 0\nsegment 10 0 10 10\n")
    assert len(t.offset(tmp_path / "bend.scene", 1, side="left")) == 1
