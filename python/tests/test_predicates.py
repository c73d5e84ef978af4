"""The predicates, and how numbers of every kind reach the kernel."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import toleft

SEGMENTS = np.array([[0, 0, 3, 3], [0, 3, 2, 0], [0, 1, 5, 1], [9, 9, 8, 7]])


def exact_turn(a, b, c):
    (ax, ay), (bx, by), (cx, cy) = ([Fraction(value) for value in point] for point in (a, b, c))
    return np.sign((bx - ax) * (cy - ay) - (by - ay) * (cx - ax))


def test_close_calls_agree_with_fractions():
    steps = 0.5 + np.arange(24) * 2.0**-53
    points = np.stack(np.meshgrid(steps, steps), axis=-1)
    expected = [[exact_turn(point, (12, 12), (24, 24)) for point in row] for row in points]
    assert toleft.orient2d(points, (12, 12), (24, 24)).tolist() == expected
    assert (toleft.to_left((12, 12), (24, 24), points) == (np.array(expected) > 0)).all()


def test_each_predicate_has_its_sign():
    assert toleft.to_left((0, 0), (1e-200, 0), (0, 1e-200))
    assert toleft.incircle((5, 0), (0, 5), (-5, 0), [(0, 0), (3, -4), (9, 9)]).tolist() == [
        1,
        0,
        -1,
    ]
    corners = [(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, 0, -1)]
    assert toleft.orient3d(*corners) == 1
    assert toleft.insphere(*corners, [(0, 0, 0), (0, 0, 1), (2, 0, 0)]).tolist() == [1, 0, -1]
    assert toleft.orient2d(np.empty((0, 2)), (0, 0), (1, 1)).shape == (0,)


def misaligned(array):
    moved = np.zeros(array.size * 8 + 1, np.uint8)[1:].view(np.float64).reshape(array.shape)
    moved[:] = array
    return moved


def field_of_records(array):
    records = np.zeros(len(array), [("tag", "u1"), ("ends", "f8", 4)])
    records["ends"] = array
    return records["ends"]


@pytest.mark.parametrize(
    "disguise",
    [
        *(
            lambda it, dtype=dtype: it.astype(dtype)
            for dtype in ["i1", "u2", ">i4", "u8", "f2", "f4", ">f8", "g", "O"]
        ),
        lambda it: np.asfortranarray(it, float),
        lambda it: it[::-1, ::-1].astype(float)[::-1, ::-1],
        lambda it: np.repeat(it, 3, axis=1).astype(float)[:, ::3],
        lambda it: np.ma.masked_array(it),
        lambda it: [[Fraction(a), Decimal(b), c, float(d)] for a, b, c, d in it.tolist()],
        misaligned,
        field_of_records,
    ],
)
def test_any_layout_is_read_rightly(disguise):
    given = disguise(SEGMENTS)
    assert toleft.intersections(given).points.tolist() == [[1, 1], [1.2, 1.2], [4 / 3, 1]]
    ends = np.asarray(given)
    assert toleft.orient2d(ends[:, :2], ends[:, 2:], (1, 1)).tolist() == [0, -1, 0, -1]


@pytest.mark.parametrize(
    "rows",
    [
        np.array([[0, 0, 1, 1], [0, 0, 1, 2**53 + 1]]),
        np.array([[0, 0, 1, 1], [0, 0, 1, 2**63 - 1]]),
        np.array([[0, 0, 1, 1], [0, 0, 1, 2**64 - 1]], np.uint64),
        [[0.5, 0, 1, 1], [0, 0, 1, -(2**53) - 1]],
        [[0.5, 0, 1, 1], [0, 0, 1, np.int64(2**53 + 1)]],
        [[0, 0, 1, 1], [0, 0, 1, 10**5000]],
        [[0, 0, 1, 1], [0, 0, 1, Fraction(1, 3)]],
        [[0, 0, 1, 1], [0, 0, 1, Decimal("0.1")]],
    ],
    ids=lambda _: "",
)
def test_a_number_that_would_be_rounded_is_refused(rows):
    with pytest.raises(toleft.GeometryError, match=r"a, row 1: .* exactly") as caught:
        toleft.intersections(rows)
    assert caught.value.row == 1


def test_an_empty_array_may_point_anywhere():
    assert not toleft.intersections(np.ndarray((0, 4), float, bytes(16), offset=1))


def test_large_integers_that_are_floats_are_taken():
    assert toleft.orient2d((0, 0), np.array([2**62, -(2**63)]), (2**200, -(2**201))) == 0


def test_errors_name_the_row():
    points = np.zeros((50_000, 2))
    points[40_000, 1] = np.inf
    with pytest.raises(toleft.GeometryError, match="row 40000: a number is NaN or infinite"):
        toleft.to_left((0, 0), (1, 0), points)
    with pytest.raises(toleft.GeometryError, match="b, row 20000"):
        toleft.intersections(SEGMENTS, points.reshape(-1, 4))
    with pytest.raises(toleft.GeometryError, match="row 3: a number is masked"):
        toleft.intersections(np.ma.masked_equal(SEGMENTS, 7))
    with pytest.raises(toleft.GeometryError, match="shape"):
        toleft.orient2d((0, 0, 0), (1, 0), (0, 1))
    for wrong in [SEGMENTS * 1j, SEGMENTS.astype(str), [[0, 0, 1, object()]]]:
        with pytest.raises(TypeError, match="real numbers"):
            toleft.intersections(wrong)
