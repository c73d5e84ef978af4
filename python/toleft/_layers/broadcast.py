"""Two arguments of an element-wise call, as operands and the pairs of their rows."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import naming, unflattening
from .._numbers import Integers
from .files import as_file, is_file
from .input import Curves, items_of, refuse_lazy
from .operands import Operand, as_given
from .systems import common_crs, crs_of


@dataclass(frozen=True)
class Broadcast:
    """`pairs` has the two rows of each element that `is_present`, which a missing geometry is not.

    `index` is that of an argument from pandas, if the result has its shape.
    """

    operands: list[Operand]
    pairs: Integers
    is_present: NDArray[np.bool_]
    index: Any
    crs: Any

    @property
    def features(self) -> list[_native.Operand]:
        return [operand.features for operand in self.operands]

    def filled(self, values: NDArray[Any], missing: object) -> NDArray[Any]:
        """The answers for the pairs, in the shape of the arguments."""
        whole = np.full(self.is_present.shape, missing, values.dtype)
        whole[self.is_present] = values
        return whole

    def result(self, values: NDArray[Any], missing: object) -> Any:
        """As a scalar, an array or a Series, like the arguments."""
        whole = self.filled(values, missing)
        return whole[()] if self.index is None else sys.modules["pandas"].Series(whole, self.index)

    def row_of(self, pair: int) -> int | None:
        """The place of a pair on the first axis."""
        return int(np.argwhere(self.is_present)[pair, 0]) if self.is_present.ndim else None


def broadcast_geometries(a: Curves, b: Curves) -> Broadcast:
    arrays = [_items(a, "a"), _items(b, "b")]
    operands, rows, are_present = [], [], []
    for name, items in zip("ab", arrays, strict=True):
        with unflattening(items.shape):
            operands.append(as_given(items.ravel(), name))
        rows.append(np.arange(items.size, dtype=np.int64).reshape(items.shape))
        are_present.append(_are_present(items))
    is_present = np.asarray(are_present[0] & are_present[1])
    pairs = np.column_stack([it[is_present] for it in np.broadcast_arrays(*rows)])
    indexes = [it.index for it in (a, b) if hasattr(it, "iloc")]
    if len(indexes) == 2 and not indexes[0].equals(indexes[1]):
        raise ValueError(
            "a and b have different indexes: align them, or pair them by position with "
            "geometry.to_numpy()"
        )
    index = indexes[0] if indexes and is_present.shape == indexes[0].shape else None
    return Broadcast(operands, pairs, is_present, index, common_crs([crs_of(a), crs_of(b)]))


def _items(source: Curves, argument: str) -> NDArray[Any]:
    """An array of any shape, of geometries, shapes, regions, WKB and None."""
    refuse_lazy(source, argument)
    if is_file(source):
        raise TypeError(
            f"{argument} is a path or a text: read {as_file(source).path} with GeoPandas, or with "
            "shapely.from_wkt, first"
        )
    if hasattr(source, "columns"):
        source = source.geometry
    items = source if np.ma.isMaskedArray(source) else np.asarray(source, object)
    with unflattening(items.shape), naming(argument):
        return items_of(items.ravel()).reshape(items.shape)


def _are_present(items: NDArray[Any]) -> NDArray[np.bool_]:
    if "shapely" in sys.modules:
        return np.asarray(~sys.modules["shapely"].is_missing(items))
    return np.array([item is not None for item in items.flat], bool).reshape(items.shape)
