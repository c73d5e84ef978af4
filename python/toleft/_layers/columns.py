"""The columns by which a job groups the features of an argument."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._numbers import Integers
from .tables import Table


def columns_named(table: Table, names: Sequence[str], argument: str) -> list[Any]:
    """A Series for each name: that attribute, or else that level of the index."""
    if not names:
        return []
    levels = (
        [] if (index := table.index()) is None else [it for it in index.names if it is not None]
    )
    attributes = table.attributes()
    known = [*attributes.columns, *levels]
    if missing := [name for name in names if name not in known]:
        listed = ", ".join(map(str, known)) or "none"
        raise ValueError(f"{argument} has no column {missing[0]!r}; its columns are: {listed}")
    return [(attributes if it in attributes else table.labels(argument))[it] for it in names]


def group_numbers(columns: Sequence[Any]) -> list[int]:
    """A number for each row, which is the same just for rows that are equal in every Series."""
    if not columns:
        return []
    codes = np.column_stack([codes_of(column) for column in columns])
    return list(np.unique(codes, axis=0, return_inverse=True)[1].ravel().tolist())


def codes_of(values: Any) -> Integers:
    """A number for each value of a Series, which is the same just for those that are equal."""
    try:
        return np.asarray(values.factorize()[0])
    except TypeError:
        # Lists and dicts cannot be hashed.
        return np.asarray(values.map(repr).factorize()[0])
