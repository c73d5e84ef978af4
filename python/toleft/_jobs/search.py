"""All intersections among many curves."""

from __future__ import annotations

from typing import Literal, TypeAlias

from numpy.typing import ArrayLike

from .. import _native
from .._errors import naming
from .._layers.input import Curves, load_layers
from .._numbers import vector
from .._pickles import Kept
from .results import Intersections

Strategy: TypeAlias = Literal["auto", "sweep", "index", "brute"]


def intersections(
    a: Curves,
    b: Curves | None = None,
    *,
    window: ArrayLike | None = None,
    strategy: Strategy = "auto",
    threads: int = 0,
) -> Intersections:
    """Every point where curves of `a` meet, and every stretch that they share.

    With `b`, only where a curve of `a` meets one of `b`. Each is an array of segments, of shape
    (n, 4) or (n, 2, 2); shapes or Shapely geometries; a GeoSeries or a GeoDataFrame; or a path.
    Curves are named by their places, from 0. A polygon is its rings.

    `window` is xmin, ymin, xmax, ymax: only what reaches into that closed box is reported.
    `strategy` and `threads`, of which 0 is one a core, never change the answer.
    """
    with naming("window"):
        box = None if window is None else vector(window, 4)
    layers, tables, crs = load_layers(a, b)
    return Intersections(Kept(_native.search, layers, box, strategy, threads), tables, crs)
