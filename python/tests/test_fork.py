"""A forked child has none of its parent's threads, and must not wait for them."""

import multiprocessing

import numpy as np
import pytest
import toleft

SEGMENTS = np.random.default_rng(1).random((20_000, 1, 2)) * 100 + [[0, 0], [1, 0.5]]


def work() -> tuple[int, int]:
    segments = SEGMENTS.reshape(-1, 4)
    return len(toleft.intersections(segments).points), len(toleft.check(segments))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_child_works_after_its_parent_has_used_threads() -> None:
    expected = work()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(work).get(timeout=120) == expected
