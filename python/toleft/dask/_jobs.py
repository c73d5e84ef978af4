"""A join, a clip or an overlay of one slab, which keeps the rows that the slab owns.

A feature is owned by the slab that holds its least x. A pair is owned by the one that holds the
greater of their two: both features reach that slab, and it is the first that they both reach.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import distributed
import geopandas
import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import ReadWarning
from .._jobs.join import How, join_operands
from .._jobs.rows import Layout, table_of_rows
from .._layers.operands import INVALID_POLYGONS
from .._numbers import Integers
from ._features import Features


@dataclass(frozen=True)
class Slab:
    first: float
    end: float
    a: Features
    b: Features
    crs: Any

    def holds(self, x: NDArray[Any]) -> NDArray[np.bool_]:
        return (x >= self.first) & (x < self.end)

    def owns_features(self, rows: Integers) -> NDArray[np.bool_]:
        return self.holds(self.a.boxes[rows, 0])

    def owns_pairs(self, ours: Integers, theirs: Integers) -> NDArray[np.bool_]:
        return self.holds(np.maximum(self.a.boxes[ours, 0], self.b.boxes[theirs, 0]))

    def note_invalid(self, invalid: list[list[int]]) -> None:
        """A worker's own warnings would reach only its log."""
        for argument, features, rows in zip("ab", (self.a, self.b), invalid, strict=True):
            ids = features.ids[rows][self.holds(features.boxes[rows, 0])]
            if len(ids):
                note = f"{argument}: {INVALID_POLYGONS}: {len(ids)} (row {ids[0]} first)"
                distributed.warn(note, ReadWarning)


def join(slab: Slab, predicate: str, how: How) -> geopandas.GeoDataFrame:
    a = slab.a.where(slab.holds(slab.a.boxes[:, 0])) if how == "left" else slab.a
    # Dask gives each task one thread.
    operands = a.operand("a", slab.crs), slab.b.operand("b", slab.crs)
    pairs, invalid = join_operands(*operands, predicate, how, 1)
    replace(slab, a=a).note_invalid(invalid)
    if how == "inner":
        pairs = pairs._where(slab.owns_pairs(pairs.a, pairs.b))
    table = pairs._table(geopandas.array.from_wkb(a.wkb[pairs.a]))
    return _renumbered(table, a=a.ids, b=slab.b.ids)


def overlay(slab: Slab) -> geopandas.GeoDataFrame:
    job, tables = _job(slab)
    made = job.overlay("intersection", False)
    slab.note_invalid(made["invalid"])
    table = table_of_rows(made, Layout(tables, slab.crs, "pair", ("a", "b", "area")))
    table = table[slab.owns_pairs(*made["pairs"].T)].reset_index(drop=True)
    return _renumbered(table, a=slab.a.ids, b=slab.b.ids)


def clip(slab: Slab, outside: bool) -> geopandas.GeoDataFrame:
    job, tables = _job(slab)
    made = job.clip(outside)
    slab.note_invalid(made["invalid"])
    table = table_of_rows(made, Layout(tables, slab.crs, "feature", ("sources", "area")))
    rows = made["pairs"][:, 0]
    table["sources"] = slab.a.ids[rows].astype(str)
    return table[slab.owns_features(rows)].astype({"sources": str})


def _job(slab: Slab) -> tuple[_native.Job, list[Any]]:
    operands = [slab.a.operand("a", slab.crs), slab.b.operand("b", slab.crs)]
    job = _native.Job([it.features for it in operands], None, None, None, 1)
    return job, [it.table for it in operands]


def _renumbered(table: geopandas.GeoDataFrame, **ids: Integers) -> geopandas.GeoDataFrame:
    """From places in the slab to places in the whole input."""
    for name, whole in ids.items():
        places = table[name].array.copy()
        is_there = ~np.asarray(table[name].isna())
        places[is_there] = whole[np.asarray(places[is_there], np.int64)]
        table[name] = places
    return table
