from pathlib import Path
from typing import Any

import numpy as np
import pytest
import shapely
import toleft


def test_simplices_index_the_input_and_no_circle_holds_a_point() -> None:
    points = np.random.default_rng(1).integers(0, 9, (60, 2))
    mesh = toleft.triangulate(points)
    assert np.array_equal(mesh.points, points) and mesh.heights is None
    assert set(mesh.simplices.flat) == set(np.unique(points, axis=0, return_index=True)[1])
    a, b, c = (points[mesh.simplices[:, i], None] for i in range(3))
    assert (toleft.orient2d(a, b, c) == 1).all() and (toleft.incircle(a, b, c, points) <= 0).all()
    for triangle, corner in np.argwhere(mesh.neighbors >= 0):
        beyond = mesh.simplices[mesh.neighbors[triangle, corner]]
        assert set(mesh.simplices[triangle]) - set(beyond) == {mesh.simplices[triangle, corner]}
    assert np.array_equal(mesh.find_simplex((a + b + c)[:, 0] / 3), np.arange(len(mesh)))
    assert mesh.find_simplex([-1, 0]) == -1


def test_a_crossing_follows_the_input_and_has_a_height() -> None:
    square = [[0, 0, 0], [2, 2, 4], [2, 0, 2], [0, 2, 2]]
    mesh = toleft.triangulate(square, segments=[[0, 1], [2, 3]])
    assert mesh.points[4:].tolist() == [[1, 1]] and mesh.constrained.sum() == 8
    assert mesh.heights is not None and mesh.heights.tolist() == [0, 4, 2, 2, 2]
    assert np.array_equal(mesh.height_at([[0.5, 0.25], [3, 0]]), [0.75, np.nan], equal_nan=True)


def test_polygons_are_filled_and_refined() -> None:
    plate = shapely.box(0, 0, 6, 4) - shapely.box(2, 1, 4, 3)
    raised = shapely.force_3d([plate, shapely.box(5, 0, 7, 1)], 9)
    table = toleft.triangulate(raised, min_angle=25, max_area=0.25).to_geopandas()
    assert table.area.max() <= 0.25 and table.has_z.all()
    assert table.area.groupby(table.sources).sum().to_dict() == pytest.approx(
        {"0": 19, "0 1": 1, "1": 1}
    )
    assert len(toleft.triangulate(plate)) + 2 == len(toleft.triangulate(plate, hull=True))


def test_a_file_keeps_its_heights(tmp_path: Path) -> None:
    (tmp_path / "survey.xyz").write_text("0 0 1\n4 0 5\n0 4 1\n")
    assert toleft.triangulate(tmp_path / "survey.xyz").height_at([1, 1]) == 2


def test_the_contours_of_a_drawing_are_filled(tmp_path: Path) -> None:
    (tmp_path / "plate.scene").write_text("polyline 0 0 9 0 0 9 0 0\npolyline 1 1 2 1 1 2 1 1\n")
    assert len(toleft.triangulate(tmp_path / "plate.scene").simplices) == 6


def test_a_tolerance_closes_the_contours_of_a_drawing(tmp_path: Path) -> None:
    (tmp_path / "dart.scene").write_text("polyline 0 0 9 0 2 2 0 9 0 0.001\n")
    assert len(toleft.triangulate(tmp_path / "dart.scene", tolerance=0.01)) == 2
    assert len(toleft.triangulate(tmp_path / "dart.scene")) > 2
    with pytest.raises(ValueError, match="file of one"):
        toleft.triangulate([(0, 0), (1, 0), (0, 1)], tolerance=0.01)


@pytest.mark.parametrize(
    ("a", "options", "words"),
    [
        ([[0, 0], [1, np.nan]], {}, "a, row 1: a number is NaN"),
        ([[0, 0], [1, 1]], {"segments": [[0, 1], [0, 2]]}, "segments, row 1"),
        ([[0, 0], [1, 1]], {"segments": [[0.5, 1]]}, "expected integers"),
        ([[0, 0], [1, 0], [0, 1]], {"min_angle": 31}, "from 0 to 30"),
        ([[0, 0], [1, 0], [0, 1]], {"max_area": 1e-12}, "over 50000000 triangles"),
        (toleft.Circle((0, 0), 1), {}, "row 0: it has an arc"),
    ],
)
def test_bad_input_is_refused(a: Any, options: dict[str, Any], words: str) -> None:
    with pytest.raises(toleft.GeometryError, match=words):
        toleft.triangulate(a, **options)
