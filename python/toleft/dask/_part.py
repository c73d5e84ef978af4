"""Some rows of an input, as they travel between workers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._layers.input import layer_of
from .._numbers import Floats, Integers

_WKB_BYTES_PER_POINT = 16


@dataclass(frozen=True)
class Part:
    # Places in the whole input, ascending. Rows then come out in a single run's order.
    ids: Integers
    # Floats of shape (n, 4), or WKB.
    rows: NDArray[Any]

    def __sizeof__(self) -> int:
        """Dask spills and balances by this."""
        held = sum(len(wkb or b"") for wkb in self.rows) if self.rows.ndim == 1 else 0
        return self.ids.nbytes + self.rows.nbytes + held

    def spans(self) -> tuple[Floats, Floats]:
        """The least and the greatest x of each row; NaN if it is empty."""
        if self.rows.ndim == 2:
            x1, x2 = self.rows[:, 0], self.rows[:, 2]
            return np.minimum(x1, x2), np.maximum(x1, x2)
        boxes = layer_of(self.rows, "").boxes()
        return boxes[:, 0], boxes[:, 2]

    def weights(self) -> Integers:
        """About how many segments each row has."""
        if self.rows.ndim == 2:
            return np.ones(len(self.rows), np.int64)
        sizes = np.array([len(wkb or b"") for wkb in self.rows], np.int64)
        return np.maximum(sizes // _WKB_BYTES_PER_POINT - 1, 1)

    def where(self, is_kept: NDArray[np.bool_]) -> Part:
        return Part(self.ids[is_kept], self.rows[is_kept])

    @classmethod
    def joined(cls, parts: Sequence[Part]) -> Part:
        filled = [part for part in parts if len(part.ids)] or parts[:1]
        ids = np.concatenate([part.ids for part in filled])
        return cls(ids, np.concatenate([part.rows for part in filled]))
