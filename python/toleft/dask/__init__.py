"""All intersections of partitioned data, on a Dask cluster.

The plane is cut into vertical slabs. Each curve goes to every slab that it reaches, and a slab
owns the rows whose first rounded x lies in it. No step gathers the input.
"""

from __future__ import annotations

import atexit
import operator

import dask.dataframe
import distributed

from .._input import Curves, common_crs
from ._overlaps import stitch
from ._plan import choose_cuts, survey
from ._shuffle import route
from ._slab import empty_table, overlap_table, search_slab
from ._sources import partition

__all__ = ["intersections"]


def intersections(
    a: Curves,
    b: Curves | None = None,
    *,
    client: distributed.Client | None = None,
    slabs: int | None = None,
) -> dask.dataframe.DataFrame:
    """The rows of `toleft.intersections(a, b).to_pandas()`, in the same order, as a lazy table.

    Each input is a Dask array of segments, a Dask DataFrame with a geometry or with the columns
    x1, y1, x2 and y2, or the path of GeoParquet or of Parquet with those columns. It is read once
    now, to check it and to place the cuts, and again when the table is computed.

    With no `client`, the current one is used; if there is none, a LocalCluster is started, and
    lasts until Python exits. `slabs` is how many to aim for, and never changes the answer.
    """
    if slabs is not None and operator.index(slabs) < 1:
        raise ValueError("slabs must be at least 1")
    sources = [partition(a, "a")] if b is None else [partition(a, "a"), partition(b, "b")]
    common_crs([source.crs for source in sources])
    client = client or _default_client()
    surveys = [survey(source, client) for source in sources]
    cuts = choose_cuts(surveys, slabs, threads=sum(client.nthreads().values()))
    layers = [route(it.parts, cuts) for it in surveys]
    search = dask.delayed(search_slab, nout=2)
    found = [
        search(cuts[slab], cuts[slab + 1], *parts)
        for slab, parts in enumerate(zip(*layers, strict=True))
    ]
    points, overlaps = zip(*found, strict=True)
    tables = [*points, *map(dask.delayed(overlap_table), stitch(overlaps, cuts))]
    # Dask would otherwise give the text a dtype that a single run does not have.
    with dask.config.set({"dataframe.convert-string": False}):
        return dask.dataframe.from_delayed(tables, empty_table(len(sources)), verify_meta=False)


def _default_client() -> distributed.Client:
    try:
        return distributed.get_client()
    except ValueError:
        # Even with no dashboard the scheduler serves HTTP, so that too is kept on loopback.
        scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
        cluster = distributed.LocalCluster(
            host="127.0.0.1", dashboard_address=None, scheduler_kwargs=scheduler
        )
        client = distributed.Client(cluster)
        atexit.register(cluster.close)
        atexit.register(client.close)
        return client
