"""Finishes the overlaps that leave their slab.

A slab knows every curve that covers an overlap which starts in it, but not a curve that joins the
same line further right, and so cuts the overlap short. Another overlap starts at that cut. So the
true end is the first start, in a later slab, of an overlap that runs along this one.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import dask
import numpy as np
from dask.delayed import Delayed

from .. import _native
from .._layers.input import layer_of
from .._numbers import Floats, Integers
from ._slab import Stretches


def stitch(slabs: Sequence[Delayed], cuts: Sequence[float]) -> list[Delayed]:
    """Only the overlaps that cross a cut are ever in one place."""
    leaving = [dask.delayed(leave)(slab, end) for slab, end in zip(slabs, cuts[1:], strict=True)]
    crossing = dask.delayed(np.concatenate)(leaving)
    stops = [dask.delayed(find_stops)(crossing, *it) for it in zip(slabs, cuts[:-1], strict=True)]
    shortened = dask.delayed(shorten)(crossing, stops)
    return [
        dask.delayed(finish)(slab, shortened, first, end)
        for slab, (first, end) in zip(slabs, pairwise(cuts), strict=True)
    ]


def leave(slab: Stretches, end: float) -> Floats:
    leaving: Floats = slab.ends[slab.ends[:, 2] >= end]
    return leaving


def find_stops(crossing: Floats, slab: Stretches, first: float) -> tuple[Integers, Floats]:
    """Places in `crossing`, and for each a point where one of this slab's overlaps starts on it.

    Curves here are straight with float ends, so the ends of overlaps are exact.
    """
    entering = np.flatnonzero((crossing[:, 0] < first) & (crossing[:, 2] >= first))
    if not len(entering):
        return entering, np.empty((0, 2))
    layers = [layer_of(crossing[entering], ""), layer_of(slab.ends, "")]
    shared = _native.search(layers, None, "auto", 1)
    offsets, places = shared.overlap_curves(False)
    starts = np.repeat(shared.overlap_ends()[:, :2], np.diff(offsets), axis=0)
    # Rows ascend by x, so the first that names a stretch is its first stop.
    stopped, rows = np.unique(places, return_index=True)
    return entering[stopped], starts[rows]


def shorten(crossing: Floats, stops: Sequence[tuple[Integers, Floats]]) -> Floats:
    shortened = crossing.copy()
    for places, points in reversed(stops):
        shortened[places, 2:] = points
    return shortened


def finish(slab: Stretches, shortened: Floats, first: float, end: float) -> Stretches:
    ends = slab.ends.copy()
    ends[ends[:, 2] >= end] = shortened[(shortened[:, 0] >= first) & (shortened[:, 0] < end)]
    return replace(slab, ends=ends)
