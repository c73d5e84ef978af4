"""Sends each feature to every slab that it reaches."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

import dask
from dask.delayed import Delayed

from ._features import Features
from ._part import Part

P = TypeVar("P", Part, Features)

# Splitting P partitions straight into S slabs takes P * S tasks. In stages it takes this many
# for each partition and stage.
MOST_WAYS = 32


def route(parts: Sequence[Delayed], cuts: Sequence[float]) -> list[Delayed]:
    """One part for each slab, with its rows in the order of `parts`."""
    slabs = len(cuts) - 1
    if slabs == 1:
        return [dask.delayed(join)(*parts)]
    stages = math.ceil(math.log(slabs, MOST_WAYS))
    ways = min(slabs, math.ceil(slabs ** (1 / stages)))
    marks = [slabs * way // ways for way in range(ways + 1)]
    bounds = [cuts[mark] for mark in marks]
    shares = [dask.delayed(split, nout=ways)(part, bounds) for part in parts]
    routed = []
    for pieces, (first, end) in zip(zip(*shares, strict=True), pairwise(marks), strict=True):
        if end - first > 1:
            # Each piece is a fraction of a partition, so they are joined up to that size again.
            runs = range(0, len(pieces), ways)
            pieces = tuple(dask.delayed(join)(*pieces[run : run + ways]) for run in runs)
        routed += route(pieces, cuts[first : end + 1])
    return routed


def join(*parts: P) -> P:
    return parts[0].joined(parts)


def split(part: P, bounds: Sequence[float]) -> list[P]:
    """Rounding is monotone, so a curve's rounded points have no x outside its span."""
    left, right = part.spans()
    return [part.where((left < end) & (right >= first)) for first, end in pairwise(bounds)]
