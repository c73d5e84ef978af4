"""A list of numbers for each row, in two flat arrays."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import overload

import numpy as np

from ._numbers import Integers


@dataclass(frozen=True, eq=False, repr=False)
class Lists:
    """Row i is `values[offsets[i]:offsets[i + 1]]`, as in Arrow's lists and SciPy's CSR."""

    offsets: Integers
    values: Integers

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @overload
    def __getitem__(self, row: int) -> Integers: ...

    @overload
    def __getitem__(self, row: slice) -> Lists: ...

    def __getitem__(self, row: int | slice) -> Integers | Lists:
        if isinstance(row, slice):
            firsts = self.offsets[:-1][row]
            lengths = self.offsets[1:][row] - firsts
            offsets = np.append(0, np.cumsum(lengths))
            places = np.arange(offsets[-1]) + np.repeat(firsts - offsets[:-1], lengths)
            return Lists(offsets, self.values[places])
        row = range(len(self))[row]
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def __iter__(self) -> Iterator[Integers]:
        return (self.values[first:end] for first, end in pairwise(self.offsets))

    def __repr__(self) -> str:
        shown = ", ".join(str(self[row].tolist()) for row in range(min(len(self), 6)))
        return f"<Lists of {len(self)}: {shown}{', ...' if len(self) > 6 else ''}>"

    @property
    def rows(self) -> Integers:
        """The row of each of `values`. The two together are a table to join on."""
        return np.repeat(np.arange(len(self), dtype=np.int64), np.diff(self.offsets))

    def tolist(self) -> list[list[int]]:
        values = self.values.tolist()
        return [values[first:end] for first, end in pairwise(self.offsets.tolist())]


def as_text(lists: Lists) -> list[str]:
    """As in the program's CSV. Unlike a list, text survives every format that a table goes to."""
    return [" ".join(map(str, values)) for values in lists.tolist()]
