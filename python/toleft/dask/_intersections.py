"""All intersections. A slab owns the rows whose first rounded x lies in it."""

from __future__ import annotations

import dask.dataframe
import distributed

from .._layers.input import Curves
from .._layers.systems import common_crs
from ._cluster import checked_slabs, default_client, lazy_table
from ._overlaps import stitch
from ._plan import choose_cuts, survey
from ._shuffle import route
from ._slab import empty_table, overlap_table, search_slab, with_geometry
from ._sources import partition


def intersections(
    a: Curves,
    b: Curves | None = None,
    *,
    client: distributed.Client | None = None,
    slabs: int | None = None,
    geometry: bool = False,
) -> dask.dataframe.DataFrame:
    """The rows of `toleft.intersections(a, b).to_pandas()`, in the same order, as a lazy table.

    With `geometry`, they are those of `to_geopandas()`, as a lazy GeoDataFrame.

    Each input is a Dask array of segments; a Dask DataFrame with a geometry or with the columns
    x1, y1, x2 and y2; or a path, a glob or a list of paths. `b` may also be in memory. An input is
    read once now, to check it and to place the cuts, and again when the table is computed.

    With no `client`, the current one is used; if there is none, a LocalCluster is started, and
    lasts until Python exits. `slabs` is how many to aim for, and never changes the answer.
    """
    slabs = checked_slabs(slabs)
    sources = [partition(a, "a")] if b is None else [partition(a, "a"), partition(b, "b")]
    crs = common_crs([source.crs for source in sources])
    client = client or default_client()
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
    meta = empty_table(len(sources))
    if geometry:
        tables = [dask.delayed(with_geometry)(table, crs) for table in tables]
        meta = with_geometry(meta, crs)
    return lazy_table(tables, meta)
