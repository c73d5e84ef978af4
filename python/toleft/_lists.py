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
            return self._taken(row)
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

    def _taken(self, rows: slice | Integers) -> Lists:
        firsts, ends = self.offsets[:-1][rows], self.offsets[1:][rows]
        return Lists(np.append(0, np.cumsum(ends - firsts)), self.values[_ranges(firsts, ends)[1]])

    def _pairs_with(self, other: Lists) -> tuple[Integers, Integers, Integers]:
        """Three columns: each row, with each of its values here and each in that row of `other`."""
        rows = self.rows
        ours, theirs = _ranges(other.offsets[rows], other.offsets[rows + 1])
        return rows[ours], self.values[ours], other.values[theirs]

    def _pairs(self) -> tuple[Integers, Integers, Integers]:
        """Three columns: each row, with each two of its values in order. A lone value is both."""
        rows = self.rows
        is_lone = (np.diff(self.offsets) == 1)[rows]
        firsts, seconds = _ranges(np.arange(len(rows)) + ~is_lone, self.offsets[rows + 1])
        return rows[firsts], self.values[firsts], self.values[seconds]

    def tolist(self) -> list[list[int]]:
        values = self.values.tolist()
        return [values[first:end] for first, end in pairwise(self.offsets.tolist())]


def _ranges(firsts: Integers, ends: Integers) -> tuple[Integers, Integers]:
    """Two columns: the place of each range, with each number from its first up to its end."""
    lengths = ends - firsts
    places = np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)
    return places, np.arange(len(places)) + (ends - np.cumsum(lengths))[places]


def chained(first: Lists, second: Lists) -> Lists:
    """The rows of one, and then those of the other."""
    offsets = np.append(first.offsets, second.offsets[1:] + len(first.values))
    return Lists(offsets, np.append(first.values, second.values))


def as_text(lists: Lists) -> list[str]:
    """As in the program's CSV. Unlike a list, text survives every format that a table goes to."""
    if (np.diff(lists.offsets) == 1).all():
        return list(map(str, lists.values.tolist()))
    return [" ".join(map(str, values)) for values in lists.tolist()]
