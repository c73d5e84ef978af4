"""Features with their labels and attributes, as they travel between workers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas
from numpy.typing import NDArray

from .. import _native
from .._layers.input import layer_of
from .._layers.operands import Operand
from .._layers.tables import FrameTable
from .._numbers import Floats, Integers
from ._part import Part


@dataclass(frozen=True)
class Features:
    # Places in the whole input.
    ids: Integers
    wkb: NDArray[Any]
    # Each row's xmin, ymin, xmax and ymax. An empty one is at x = -inf, so in the first slab.
    boxes: Floats
    # Its index is the labels.
    attributes: pandas.DataFrame
    # Each row goes to the slabs between these two x.
    destinations: Floats
    geometry_name: Any

    @classmethod
    def of(cls, part: Part, attributes: pandas.DataFrame, geometry_name: Any) -> Features:
        wkb = part.rows
        if wkb.ndim == 2:
            import shapely

            wkb = shapely.to_wkb(shapely.linestrings(wkb.reshape(-1, 2, 2)))
        boxes = layer_of(part.rows, "").boxes()
        boxes[np.isnan(boxes)] = -np.inf
        return cls(part.ids, wkb, boxes, attributes, boxes[:, ::2], geometry_name)

    @classmethod
    def joined(cls, parts: Sequence[Features]) -> Features:
        filled = [part for part in parts if len(part.ids)] or parts[:1]
        ids, wkb, boxes, destinations = (
            np.concatenate([getattr(part, name) for part in filled])
            for name in ["ids", "wkb", "boxes", "destinations"]
        )
        attributes = pandas.concat([it.attributes for it in filled])
        return cls(ids, wkb, boxes, attributes, destinations, parts[0].geometry_name)

    def __sizeof__(self) -> int:
        """Dask spills and balances by this."""
        arrays = self.boxes.nbytes + self.destinations.nbytes + self.attributes.memory_usage().sum()
        return Part(self.ids, self.wkb).__sizeof__() + int(arrays)

    def spans(self) -> tuple[Floats, Floats]:
        return self.destinations[:, 0], self.destinations[:, 1]

    def where(self, rows: NDArray[Any]) -> Features:
        """The rows that a mask, or an array of positions, picks."""
        arrays = self.ids[rows], self.wkb[rows], self.boxes[rows]
        return Features(
            *arrays, self.attributes.iloc[rows], self.destinations[rows], self.geometry_name
        )

    def sent_to(self, x: Floats) -> Features:
        """Each row is bound for the one slab that holds its `x`."""
        return replace(self, destinations=np.column_stack([x, x]))

    def operand(self, argument: str, crs: Any) -> Operand:
        features = _native.Operand(layer_of(self.wkb, argument, for_check=True), [])
        return Operand(argument, features, crs, FrameTable(self.attributes, [], self.geometry_name))
