"""The calls on two layers of features, and the graph of tasks that they share."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import dask
import dask.dataframe
import distributed
import numpy as np
import pandas
from dask.delayed import Delayed

from .._errors import GeometryError
from .._jobs.join import How, Predicate
from .._layers.input import Curves
from .._layers.systems import common_crs
from ._cluster import checked_slabs, default_client, lazy_table
from ._features import Features
from ._part import Part
from ._plan import Survey, choose_cuts, survey
from ._shuffle import route
from ._sources import Source, partition

if TYPE_CHECKING:
    from ._context import Reach


def join(
    a: Curves,
    b: Curves,
    predicate: Predicate | str = "intersects",
    *,
    how: How = "inner",
    client: distributed.Client | None = None,
    slabs: int | None = None,
) -> dask.dataframe.DataFrame:
    """The rows of `toleft.join(a, b, predicate, how=how)`, as a lazy GeoDataFrame.

    Sort by the columns a and b for the order of a single run. If `b` is in memory nothing is
    shuffled, and the rows are in that order already. The rest is as in `intersections`.
    """
    # These need GeoPandas, which a search of segments does not.
    from . import _context, _jobs

    job = partial(_jobs.join, predicate=predicate, how=how)
    layers = _Layers.of(a, b, client, slabs)
    if layers.is_b_in_memory:
        whole = dask.delayed(Features.joined)(layers.parts[1])
        return layers.table(job, [(-math.inf, math.inf, it, whole) for it in layers.parts[0]])
    return layers.by_slabs(job, _context.reach_of_features, "b" if how == "left" else "")


def clip(
    a: Curves,
    b: Curves,
    *,
    outside: bool = False,
    client: distributed.Client | None = None,
    slabs: int | None = None,
) -> dask.dataframe.DataFrame:
    """The rows of `toleft.clip(a, b, outside=outside)`, as a lazy GeoDataFrame.

    They are those of a single run wherever no mending was needed, but in another order. The rest is
    as in `intersections`.
    """
    from . import _context, _jobs

    job = partial(_jobs.clip, outside=bool(outside))
    return _Layers.of(a, b, client, slabs).by_slabs(job, _context.reach_of_features, "ab")


def overlay(
    a: Curves, b: Curves, *, client: distributed.Client | None = None, slabs: int | None = None
) -> dask.dataframe.DataFrame:
    """The rows of `toleft.overlay(a, b, "intersection")`, as a lazy GeoDataFrame.

    They are those of a single run wherever no mending was needed. Sort by the columns a and b for
    its order. The rest is as in `intersections`.
    """
    from . import _context, _jobs

    return _Layers.of(a, b, client, slabs).by_slabs(_jobs.overlay, _context.reach_of_pairs, "ab")


@dataclass(frozen=True)
class _Layers:
    # For each layer, its partitions. Each computes to Features.
    parts: list[list[Delayed]]
    # For each layer, no features, with the dtypes of its attributes.
    empty: list[Features]
    cuts: list[float]
    crs: Any
    is_b_in_memory: bool

    @classmethod
    def of(
        cls, a: Curves, b: Curves, client: distributed.Client | None, slabs: int | None
    ) -> _Layers:
        slabs, sources = checked_slabs(slabs), [partition(a, "a"), partition(b, "b")]
        crs, client = common_crs([it.crs for it in sources]), client or default_client()
        surveys = [survey(source, client) for source in sources]
        cuts = choose_cuts(surveys, slabs, threads=sum(client.nthreads().values()))
        described = [_describe(*both, client) for both in zip(sources, surveys, strict=True)]
        parts, empty = map(list, zip(*described, strict=True))
        return cls(parts, empty, cuts, crs, sources[1].is_in_memory)

    def by_slabs(self, job: Callable[..., Any], reach: Reach, fetched: str) -> Any:
        """`fetched` names the layers whose features a slab needs from all over its `reach`."""
        from ._context import requests, with_context

        layers = [route(parts, self.cuts) for parts in self.parts]
        wanted = requests(reach, layers, self.cuts)
        layers = [
            with_context(slabs, wanted, self.cuts) if name in fetched else slabs
            for name, slabs in zip("ab", layers, strict=True)
        ]
        slabs = zip(pairwise(self.cuts), *layers, strict=True)
        return self.table(job, [(*bounds, a, b) for bounds, a, b in slabs])

    def table(self, job: Callable[..., Any], slabs: Sequence[tuple[Any, ...]]) -> Any:
        from ._jobs import Slab

        # The job on no features gives the columns, and refuses bad options before any work starts.
        meta = job(Slab(0.0, 0.0, self.empty[0], self.empty[1], self.crs))
        name = getattr(job, "func", job).__name__
        run = dask.delayed(partial(_run, job, self.crs), name=f"{name}-{dask.base.tokenize(job)}")
        return lazy_table([run(*slab) for slab in slabs], meta)


def _run(
    job: Callable[..., Any], crs: Any, first: float, end: float, a: Features, b: Features
) -> Any:
    from ._jobs import Slab

    return job(Slab(first, end, a, b, crs))


def _describe(source: Source, found: Survey, client: distributed.Client) -> tuple[Any, Features]:
    """The partitions with their attributes, in dtypes that hold those of all; and no features."""
    heads = client.gather(client.compute([dask.delayed(_head)(it) for it in source.attributes]))
    for place, head in enumerate(heads):
        if not head.columns.equals(heads[0].columns):
            cause = f"the columns of partition {place} are not those of the first"
            raise GeometryError(cause, argument=source.argument)
    head, describe = pandas.concat(heads), dask.delayed(_described)
    dtypes = dask.delayed(head.dtypes.to_dict(), traverse=False)
    pairs = zip(found.parts, source.attributes, strict=True)
    parts = [describe(*pair, dtypes, source.numbering, source.geometry_name) for pair in pairs]
    nothing = Part(np.empty(0, np.int64), np.empty(0, object))
    return parts, _described(nothing, head, {}, source.numbering, source.geometry_name)


def _head(attributes: pandas.DataFrame) -> pandas.DataFrame:
    return attributes.iloc[:0].copy()


def _described(
    part: Part,
    attributes: pandas.DataFrame,
    dtypes: dict[Any, Any],
    numbering: Any,
    geometry_name: Any,
) -> Features:
    if numbering is not None:
        labels = pandas.Index(numbering.start + numbering.step * part.ids, name=numbering.name)
        is_bare = attributes.columns.empty
        attributes = pandas.DataFrame(index=labels) if is_bare else attributes.set_axis(labels)
    return Features.of(part, attributes.astype(dtypes), geometry_name)
