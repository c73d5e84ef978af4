"""Intersections, joins, clips and overlays of partitioned data, on a Dask cluster.

The plane is cut into vertical slabs. Each feature goes to every slab that it reaches, and each row
of the result is owned by one slab. No step gathers the input.
"""

from ._intersections import intersections
from ._layers import clip, join, overlay

__all__ = ["clip", "intersections", "join", "overlay"]
