"""What every call needs of Dask: a client, and a lazy table for its result."""

from __future__ import annotations

import atexit
import operator
from collections.abc import Sequence

import dask
import dask.dataframe
import distributed
import pandas
from dask.delayed import Delayed


def checked_slabs(slabs: int | None) -> int | None:
    if slabs is not None and operator.index(slabs) < 1:
        raise ValueError("slabs must be at least 1")
    return slabs


def default_client() -> distributed.Client:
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


def lazy_table(partitions: Sequence[Delayed], meta: pandas.DataFrame) -> dask.dataframe.DataFrame:
    if hasattr(meta, "geometry"):
        # Importing it makes Dask give a GeoDataFrame, whose to_parquet writes GeoParquet.
        import dask_geopandas  # noqa: F401
    # Dask would otherwise give the text a dtype that a single run does not have.
    with dask.config.set({"dataframe.convert-string": False}):
        return dask.dataframe.from_delayed(partitions, meta, verify_meta=False)
