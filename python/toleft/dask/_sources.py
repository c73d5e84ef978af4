"""Dask collections and Parquet, as lazy partitions."""

from __future__ import annotations

import json
import os
import re
from dataclasses import dataclass
from typing import Any

import dask
import dask.array
import dask.dataframe
import pyarrow.dataset
from dask.delayed import Delayed

from .._errors import GeometryError
from .._input import END_COLUMNS, Curves, are_one_system, crs_of


@dataclass(frozen=True)
class Source:
    argument: str
    # Each computes to something that a single run takes.
    partitions: list[Delayed]
    crs: Any = None


def partition(source: Curves, argument: str) -> Source:
    if isinstance(source, str | os.PathLike):
        return _parquet(os.fspath(source), argument)
    if isinstance(source, dask.array.Array):
        whole_rows = source.rechunk(dict.fromkeys(range(1, source.ndim), -1))
        return Source(argument, list(whole_rows.to_delayed().ravel()))
    if isinstance(source, dask.dataframe.DataFrame | dask.dataframe.Series):
        return Source(argument, source.to_delayed(), crs_of(source))
    raise TypeError(
        f"{argument} must be a Dask array, a Dask DataFrame or the path of Parquet, not"
        f" {type(source).__name__}; for data in memory, use toleft.intersections"
    )


def _parquet(path: str, argument: str) -> Source:
    """A partition for each row group. Only the files' footers are read here."""
    # The workers need not be in this folder.
    where = path if "://" in path else os.path.abspath(os.path.expanduser(path))
    dataset = pyarrow.dataset.dataset(where, format="parquet")
    files = sorted(dataset.get_fragments(), key=lambda file: _natural_order(file.path))
    if not files:
        raise GeometryError(f"{path}: there are no Parquet files")
    columns, crs = _describe_all(files)
    read = dask.delayed(_read_row_group)
    groups = [group for file in files for group in file.split_by_row_group()] or files[:1]
    return Source(argument, [read(group, columns) for group in groups], crs)


def _natural_order(name: str) -> list[str]:
    """Puts part.10 after part.9, as Dask does."""
    return [word.zfill(40) if word.isdigit() else word for word in re.split(r"(\d+)", name)]


def _describe_all(files: list[pyarrow.dataset.Fragment]) -> tuple[list[str], str | None]:
    """A dataset's own schema is only that of its first file."""
    first = files[0].path
    columns, crs = _describe(files[0].physical_schema, first)
    for file in files[1:]:
        theirs, their_crs = _describe(file.physical_schema, file.path)
        if theirs != columns:
            raise GeometryError(
                f"{file.path}: its curves are in {theirs}, not {columns} as in {first}"
            )
        if their_crs != crs and not are_one_system(crs, their_crs):
            raise GeometryError(f"{file.path}: its reference system is not that of {first}")
    return columns, crs


def _describe(schema: pyarrow.Schema, path: str) -> tuple[list[str], str | None]:
    """The columns to read, and their reference system."""
    if b"geo" in (schema.metadata or {}):
        geo = json.loads(schema.metadata[b"geo"])
        column = geo["columns"][geo["primary_column"]]
        if column["encoding"] != "WKB":
            raise GeometryError(
                f"{path}: only WKB geometry is read, not {column['encoding']}; pass"
                " dask_geopandas.read_parquet of it instead"
            )
        crs = column.get("crs", "OGC:CRS84")
        return [geo["primary_column"]], json.dumps(crs) if isinstance(crs, dict) else crs
    if not set(END_COLUMNS) <= set(schema.names):
        raise GeometryError(f"{path}: expected GeoParquet, or the columns x1, y1, x2 and y2")
    return END_COLUMNS, None


def _read_row_group(group: pyarrow.dataset.Fragment, columns: list[str]) -> Curves:
    table = group.to_table(columns=columns, use_threads=False)
    if columns == END_COLUMNS:
        return table.to_pandas(ignore_metadata=True)
    return table.column(0).to_numpy(zero_copy_only=False)
