"""Rays and points against a mesh."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
import toleft

VERTICES = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], np.float32)
FACES = np.array([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]], np.uint16)
MESH = toleft.TriangleMesh(VERTICES, FACES)


def test_first_hit():
    origins = [(0.25, 0.5, -2), (0.25, 0.5, 0.125), (5, 5, 5)]
    hits = MESH.first_hit(origins, (0, 0, 4))
    assert hits.triangles.tolist() == [0, 3, -1]
    assert hits.approaches.tolist() == ["front", "back", ""]
    np.testing.assert_array_equal(hits.t, [0.5, 1 / 32, np.nan])
    assert hits.points[:2].tolist() == [[0.25, 0.5, 0], [0.25, 0.5, 0.25]]
    assert hits.barycentric[0].tolist() == [0.25, 0.5, 0.25]
    assert MESH.any_hit(origins, (0, 0, 4)).tolist() == [True, True, False]
    assert MESH.first_hit(origins[0], (0, 0, 4)).t == 0.5


def test_no_ray_slips_through_a_vertex():
    inside = np.random.default_rng(1).random((500, 1, 3)) / 3
    hits = MESH.first_hit(inside, through=VERTICES)
    assert hits.t.shape == (500, 4) and (hits.t == 1).all() and (hits.points == VERTICES).all()


def test_points_and_pairs():
    points = [(0.1, 0.1, 0.1), (0.5, 0.5, 0), (0.25, 0.25, -1)]
    assert MESH.locate(points).tolist() == ["inside", "boundary", "outside"]
    triangle, closest = MESH.closest_point(points[2])
    assert (triangle, closest.tolist()) == (0, [0.25, 0.25, 0])
    spike = [[(0.1, 0.1, 0.1), (0.2, 0.1, 0.1), (0.1, 0.1, -1)]]
    assert MESH.intersections_with(toleft.TriangleMesh(spike)).tolist() == [[0, 0]]
    pierced = toleft.TriangleMesh([*MESH.corners, *spike])
    assert pickle.loads(pickle.dumps(pierced)).self_intersections().tolist() == [[0, 4]]


def test_a_file_is_read(tmp_path):
    path = tmp_path / "part.obj"
    path.write_text("v 0 0 0\nv 1 0 0\nv 0 0.1 0\nf 1 2 3\n")
    assert toleft.TriangleMesh.read(path).corners.tolist() == [[[0, 0, 0], [1, 0, 0], [0, 0.1, 0]]]
    assert toleft.check(path).problems.tolist() == ["open-edge"] * 3
    with pytest.raises(toleft.GeometryError, match="this is a mesh"):
        toleft.intersections(path)


def test_errors_name_the_row():
    with pytest.raises(toleft.GeometryError, match="faces, row 1: a face names"):
        toleft.TriangleMesh(VERTICES, [[0, 1, 2], [0, 1, -1]])
    with pytest.raises(toleft.GeometryError, match="row 1: a ray or line needs a direction"):
        MESH.first_hit((0, 0, 0), [(1, 0, 0), (0, 0, 0)])
    with pytest.raises(TypeError, match="either"):
        MESH.any_hit((0, 0, 0))


def test_a_query_keeps_to_its_threads():
    """Only a fresh process shows which threads have been started."""
    script = """
import numpy, psutil, toleft
random = numpy.random.default_rng(0)
mesh, points = toleft.TriangleMesh(random.random((99, 3, 3))), random.random((999, 3))
def ask(threads):
    before = psutil.Process().num_threads()
    answers = [mesh.locate(points, threads=threads), mesh.closest_point(points, threads=threads)[0]]
    answers += [mesh.any_hit(points, (1, 0, 0), threads=threads)]
    answers += [mesh.first_hit(points, (1, 0, 0), threads=threads).triangles]
    started = psutil.Process().num_threads() - before
    answers += [mesh.self_intersections(threads=threads)]
    answers += [mesh.intersections_with(mesh, threads=threads)]
    return started, [it.tolist() for it in answers]
(alone, first), (several, second) = ask(1), ask(3)
print(alone <= 0, several >= 2, first == second)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True True True\n"
