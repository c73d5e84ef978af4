"""Fetches the features that a slab needs from beyond its right edge.

A row that starts in a slab may end further right. It has a vertex wherever any feature meets its
boundary, so it is that of a single run only if the slab has every feature that meets its box.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise

import dask
import numpy as np
import shapely
from dask.delayed import Delayed

from .._numbers import Floats, Integers
from ._features import Features
from ._shuffle import route

# Gives the boxes of the rows that a slab owns, and that reach past its end.
Reach = Callable[[float, float, Features, Features], Floats]


def reach_of_features(first: float, end: float, a: Features, b: Features) -> Floats:
    """For a job with a row for each feature of a."""
    leaving: Floats = a.boxes[(a.boxes[:, 0] >= first) & (a.boxes[:, 2] >= end)]
    return leaving


def reach_of_pairs(first: float, end: float, a: Features, b: Features) -> Floats:
    """For a job with a row for what two features share."""
    ours, theirs = (it.boxes[it.boxes[:, 2] >= end] for it in (a, b))
    i, j = _meeting(ours, theirs)
    common = np.hstack(
        [np.maximum(ours[i], theirs[j])[:, :2], np.minimum(ours[i], theirs[j])[:, 2:]]
    )
    owned: Floats = common[common[:, 0] >= first]
    return owned


def requests(reach: Reach, layers: Sequence[Sequence[Delayed]], cuts: Sequence[float]) -> Delayed:
    """The boxes that leave their slabs. Nothing else is ever in one place."""
    slabs = zip(pairwise(cuts), *layers, strict=True)
    leaving = [dask.delayed(reach)(*bounds, a, b) for bounds, a, b in slabs]
    return dask.delayed(np.concatenate)(leaving)


def with_context(slabs: Sequence[Delayed], wanted: Delayed, cuts: Sequence[float]) -> list[Delayed]:
    """Each slab of one layer, with the features of later slabs that meet the boxes it `wanted`."""
    all_cuts = dask.delayed(np.array(cuts))
    replies = [
        dask.delayed(reply)(slab, first, wanted, all_cuts)
        for slab, first in zip(slabs, cuts, strict=False)
    ]
    return [dask.delayed(merge)(*both) for both in zip(slabs, route(replies, cuts), strict=True)]


def reply(slab: Features, first: float, wanted: Floats, cuts: Floats) -> Features:
    """Only the slab in which a feature starts sends it, so no slab gets it twice."""
    starting = np.flatnonzero(slab.boxes[:, 0] >= first)
    entering = wanted[(wanted[:, 0] < first) & (wanted[:, 2] >= first)]
    asked, found = _meeting(entering, slab.boxes[starting])
    askers = np.searchsorted(cuts, entering[asked, 0], "right") - 1
    askers, found = np.unique([askers, found], axis=1)
    return slab.where(starting[found]).sent_to(cuts[askers])


def merge(own: Features, context: Features) -> Features:
    """In the order of the input, as a single run has them."""
    both = Features.joined([own, context])
    return both.where(np.argsort(both.ids))


def _meeting(ours: Floats, theirs: Floats) -> tuple[Integers, Integers]:
    """The pairs of closed boxes that meet. The tree only compares floats, so it is exact."""
    if not (len(ours) and len(theirs)):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    diagonals = [shapely.linestrings(boxes.reshape(-1, 2, 2)) for boxes in (ours, theirs)]
    i, j = shapely.STRtree(diagonals[1]).query(diagonals[0])
    return i, j
