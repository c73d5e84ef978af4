"""The program's commands on areas.

Each takes what `intersections` takes, and regions. If `a` is a GeoDataFrame it gives one, and
otherwise `Rows`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from .._errors import GeometryError, naming, warn
from .._layers.columns import columns_named, group_numbers
from .._layers.input import Curves
from .._layers.operands import Fill, Operand, Taken, prepared
from .._layers.systems import common_crs
from .._numbers import Grid, floats, gap_area, grid_spacing, number, vector
from .._shapes.along import Cap, Join, Side, offset_style
from .rows import Flattenings, Layout, Origin, Rows, Shared

How: TypeAlias = Literal[
    "intersection", "difference", "xor", "symmetric_difference", "identity", "union"
]

# Rows, or a GeoDataFrame.
Result: TypeAlias = Any


@dataclass(frozen=True)
class _Options:
    fill: Fill | None
    tolerance: float | None
    grid: Grid
    flatten: float | None
    threads: int

    def read(self, *sources: tuple[Curves, Taken]) -> list[Operand]:
        return prepared(sources, self.fill, self.tolerance, self.threads)

    def run(
        self,
        operands: Sequence[Operand],
        call: Callable[[_native.Job], _native._Rows],
        origin: Origin = "feature",
        columns: Sequence[str] = ("sources", "area"),
        shared: Shared = "null",
        keys: Sequence[str] = (),
        keeps_rows: bool = False,
    ) -> Result:
        """With `keeps_rows`, each feature is expected in some row, and a warning names the rest."""
        features, spacing = [operand.features for operand in operands], grid_spacing(self.grid)
        crs = common_crs([operand.crs for operand in operands])

        def attempt(flatten: float | None) -> _native._Rows:
            return call(_native.Job(features, self.fill, spacing, flatten, self.threads))

        made = attempt(None if self.flatten is None else number(self.flatten))
        for operand, invalid in zip(operands, made["invalid"], strict=False):
            operand.note_invalid(invalid)
        if keeps_rows:
            lost = np.setdiff1d(features[0].rows(), made["sources"][1])
            operands[0].note("features that give no row", lost.tolist())
        if made["fallback"] is not None and spacing is None:
            warn(f"mending place by place did not settle, so this is grid={made['fallback']!r}")
        tables = [operand.table for operand in operands]
        layout = Layout(tables, crs, origin, columns, shared, keys)
        rows = Rows._of(made, Flattenings(made, attempt), layout)
        return rows.to_geopandas() if operands[0].is_frame else rows


def overlay(
    a: Curves,
    b: Curves,
    how: How = "intersection",
    *,
    merge: bool = False,
    fill: Fill | None = None,
    tolerance: float | None = None,
    grid: Grid = None,
    flatten: float | None = None,
    threads: int = 0,
) -> Result:
    """Overlays the areas of two layers, feature by feature, as `geopandas.overlay` does.

    With `merge`, the one row is the Boolean result of all of `a` and all of `b`. Rows are rounded
    together, so those that share a stretch share it vertex for vertex.

    `fill` fills the rings and closed lines of each feature by that rule. `tolerance` joins the ends
    of a drawing that are this close. `grid` and `flatten` are as in `node`.
    """
    options = _Options(fill, tolerance, grid, flatten, threads)
    operands = options.read((a, "areas"), (b, "areas"))
    columns = "a", "b", "area"
    return options.run(operands, lambda job: job.overlay(how, bool(merge)), "pair", columns)


def dissolve(
    a: Curves,
    by: str | Sequence[str] = (),
    *,
    shared: Shared = "null",
    fill: Fill | None = None,
    tolerance: float | None = None,
    grid: Grid = None,
    flatten: float | None = None,
    threads: int = 0,
) -> Result:
    """The union of all areas, or of those with one value in the columns or index levels `by`.

    Where the attributes of a row's sources differ it gets none, or with `shared="first"` those of
    the first. The other options are as in `overlay`.
    """
    if shared not in ("null", "first"):
        raise ValueError(f"shared is one of null, first, not {shared!r}")
    options = _Options(fill, tolerance, grid, flatten, threads)
    operands = options.read((a, "areas"))
    keys = [by] if isinstance(by, str) else list(by)
    groups = group_numbers(columns_named(operands[0].table, keys, operands[0].name))
    return options.run(
        operands, lambda job: job.dissolve(groups), "group", shared=shared, keys=keys
    )


def clip(
    a: Curves,
    b: Curves,
    *,
    outside: bool = False,
    fill: Fill | None = None,
    tolerance: float | None = None,
    grid: Grid = None,
    flatten: float | None = None,
    threads: int = 0,
) -> Result:
    """The part of each point, line and area of `a` that is in the area of `b`, or `outside` it.

    The boundary is inside. A line keeps its direction. The options are as in `overlay`.
    """
    options = _Options(fill, tolerance, grid, flatten, threads)
    operands = options.read((a, "everything"), (b, "areas"))
    return options.run(operands, lambda job: job.clip(bool(outside)))


def split(
    a: Curves,
    b: Curves,
    *,
    fill: Fill | None = None,
    tolerance: float | None = None,
    grid: Grid = None,
    flatten: float | None = None,
    threads: int = 0,
) -> Result:
    """The parts of the lines and areas of `a`, once they are cut by the curves of `b`.

    A ray or a line may cut too. The options are as in `overlay`.
    """
    options = _Options(fill, tolerance, grid, flatten, threads)
    return options.run(options.read((a, "everything"), (b, "curves")), _native.Job.split)


def polygonize(
    a: Curves,
    *,
    at: ArrayLike | None = None,
    tolerance: float | None = None,
    grid: Grid = None,
    flatten: float | None = None,
    threads: int = 0,
) -> Result:
    """Each bounded face among all lines and rings, noded or not; or only that `at` a point.

    `tolerance` heals the curves first. The other options are as in `overlay`.
    """
    with naming("at"):
        point = None if at is None else vector(at, 2)
    options = _Options(None, tolerance, grid, flatten, threads)
    return options.run(options.read((a, "curves")), lambda job: job.polygonize(point), "group")


def repair(
    a: Curves,
    *,
    coverage: bool = False,
    max_gap: float | None = None,
    fill: Fill | None = None,
    tolerance: float | None = None,
    grid: Grid = None,
    flatten: float | None = None,
    threads: int = 0,
) -> Result:
    """Each feature's area, made valid. A valid one keeps every vertex, and lines and points stay.

    With `coverage`, each overlap, and each gap whose area is below `max_gap`, goes to the neighbour
    that has the longest border with it. A feature of which nothing is left gives no row, with a
    warning. The other options are as in `overlay`.
    """
    area = 0.0 if max_gap is None else gap_area(max_gap)
    if area and not coverage:
        raise ValueError("max_gap closes the gaps of a coverage, so give coverage=True")
    options = _Options(fill, tolerance, grid, flatten, threads)
    operands = options.read((a, "everything"))
    return options.run(
        operands,
        lambda job: job.repair_coverage(area) if coverage else job.repair(),
        keeps_rows=True,
    )


def offset(
    a: Curves,
    distance: ArrayLike,
    *,
    join: Join = "round",
    miter_limit: float = 5.0,
    cap: Cap = "round",
    side: Side | None = None,
    fit: float | None = None,
    merge: bool = False,
    fill: Fill | None = None,
    tolerance: float | None = None,
    grid: Grid = None,
    flatten: float | None = None,
    threads: int = 0,
) -> Result:
    """Each feature grown by a distance, or shrunk if that is below zero; or by each of several.

    Lines and arcs give lines and arcs, within 2**-40 times the sum of the largest coordinate and
    the distance. An ellipse gives circular arcs within `fit`. A miter is cut off at `miter_limit`
    times the distance. `side` gives the parallel curve of each line and ring in place of an area.
    `merge` unites the rows of each distance. The other options are as in `overlay`.
    """
    with naming("distance"):
        given = floats(distance)
        if given.ndim > 1 or not given.size:
            raise GeometryError("expected a number, or a list of one or more")
    if side is not None and merge:
        raise ValueError("merge unites areas, and side gives lines")
    distances, style = given.ravel().tolist(), offset_style(join, miter_limit, cap, fit)

    def call(job: _native.Job) -> _native._Rows:
        if side is None:
            return job.offset(distances, style, bool(merge))
        return job.parallel(distances, style, side)

    options = _Options(fill, tolerance, grid, flatten, threads)
    operands = options.read((a, "paths" if side is None or tolerance is None else "curves"))
    # Healing joins the curves of several features.
    is_grouped = merge or (side is not None and tolerance is not None)
    return options.run(
        operands, call, "group" if is_grouped else "feature", ("sources", "distance", "area")
    )
