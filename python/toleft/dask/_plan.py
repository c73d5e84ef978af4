"""A first pass over the input: to check it, to number its rows, and to place the cuts."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import dask
import distributed
import numpy as np
from dask.delayed import Delayed

from .._errors import GeometryError, naming, warn
from .._layers.input import Curves, layer_of, plain
from .._numbers import Floats
from ._part import Part
from ._sources import Source

SEGMENTS_PER_SLAB = 1_000_000
SLABS_PER_THREAD = 4
SAMPLES_PER_PARTITION = 256

# Beyond every float, on both sides.
_EVERYWHERE = [-math.inf, math.inf]


@dataclass(frozen=True)
class Summary:
    """Of one partition."""

    length: int
    segments: int
    # The x at equal steps through its segments.
    sample: Floats
    notes: list[str]


@dataclass(frozen=True)
class Survey:
    summaries: list[Summary]
    # Each computes to a Part.
    parts: list[Delayed]


def survey(source: Source, client: distributed.Client) -> Survey:
    summarise, number = dask.delayed(summarise_partition), dask.delayed(number_rows)
    results = client.gather(client.compute([summarise(it) for it in source.partitions]))
    first, parts = 0, []
    for partition, result in zip(source.partitions, results, strict=True):
        if isinstance(result, GeometryError):
            with naming(source.argument, first):
                raise result
        parts.append(number(partition, first, result.length))
        first += result.length
    for note in sorted({note.rpartition(": ")[0] for it in results for note in it.notes}):
        warn(f"{source.argument}: {note}")
    return Survey(results, parts)


def summarise_partition(partition: Curves) -> Summary | GeometryError:
    """An error is returned, since only the client can tell its row in the whole input."""
    try:
        rows = plain(partition)
        notes = layer_of(rows, "").notes()
    except GeometryError as error:
        return error
    if rows.ndim == 1 and not all(wkb is None or isinstance(wkb, bytes) for wkb in rows):
        raise TypeError("toleft.dask takes segments and geometries, but not toleft's shapes")
    part = Part(np.arange(len(rows)), rows)
    left, right = part.spans()
    middles = left / 2 + right / 2
    order = np.argsort(middles)[: np.count_nonzero(~np.isnan(middles))]
    if not len(order):
        return Summary(len(rows), 0, np.empty(0), notes)
    passed = np.cumsum(part.weights()[order])
    # Partitions that are alike must not all sample the same quantiles.
    offset = np.random.default_rng(middles[order[:4]].view(np.uint64)).random()
    steps = (np.arange(SAMPLES_PER_PARTITION) + offset) / SAMPLES_PER_PARTITION * passed[-1]
    sample = middles[order[np.searchsorted(passed, steps)]]
    return Summary(len(rows), int(passed[-1]), sample, notes)


def number_rows(partition: Curves, first: int, length: int) -> Part:
    rows = plain(partition)
    if len(rows) != length:
        raise RuntimeError(f"a partition had {length} rows, but has {len(rows)} when read again")
    return Part(np.arange(first, first + length, dtype=np.int64), rows)


def choose_cuts(surveys: Sequence[Survey], slabs: int | None, threads: int) -> list[float]:
    """Ascending. Slab i has the x from `cuts[i]` up to, but without, `cuts[i + 1]`."""
    summaries = [summary for it in surveys for summary in it.summaries if summary.segments]
    if not summaries:
        return _EVERYWHERE
    segments = sum(summary.segments for summary in summaries)
    slabs = slabs or max(math.ceil(segments / SEGMENTS_PER_SLAB), SLABS_PER_THREAD * threads, 1)
    sample = np.concatenate([summary.sample for summary in summaries])
    weights = np.repeat([summary.segments for summary in summaries], SAMPLES_PER_PARTITION)
    order = np.argsort(sample)
    passed = np.cumsum(weights[order])
    inner = sample[order[np.searchsorted(passed, np.arange(1, slabs) / slabs * passed[-1])]]
    return sorted({*_EVERYWHERE, *inner.tolist()})
