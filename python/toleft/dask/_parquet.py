"""GeoParquet, and Parquet of segments. A row group is a partition."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

import pandas
import pyarrow.dataset

from .._errors import GeometryError
from .._layers.input import END_COLUMNS, Curves
from .._layers.systems import are_one_system

# The name under which Dask stores an index that has none.
_UNNAMED_INDEX = "__null_dask_index__"


@dataclass(frozen=True)
class Dataset:
    # The columns that hold the geometry.
    curves: list[str]
    crs: str | None
    # As in `Source`.
    numbering: Any


def files_of(path: str) -> list[pyarrow.dataset.Fragment]:
    files = list(pyarrow.dataset.dataset(path, format="parquet").get_fragments())
    if not files:
        raise GeometryError(f"{path}: there are no Parquet files")
    return files


def describe(files: list[pyarrow.dataset.Fragment]) -> Dataset:
    """Only the footers are read. Each is, since a dataset's schema is just its first file's."""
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
    return Dataset(columns, crs, _numbering(files))


def _numbering(files: list[pyarrow.dataset.Fragment]) -> Any:
    """Pandas stores a RangeIndex as three numbers, which hold only for one file alone."""
    indexes = [(it.physical_schema.pandas_metadata or {}).get("index_columns") for it in files]
    if all(index and isinstance(index[0], str) for index in indexes):
        return None
    if len(files) == 1 and indexes[0]:
        [stored] = indexes[0]
        return pandas.RangeIndex(
            stored["start"], stored["stop"], stored["step"], name=stored["name"]
        )
    return pandas.RangeIndex(0)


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
        return [geo["primary_column"]], _crs_of(column)
    if not set(END_COLUMNS) <= set(schema.names):
        raise GeometryError(f"{path}: expected GeoParquet, or the columns x1, y1, x2 and y2")
    return END_COLUMNS, None


def _crs_of(column: dict[str, Any]) -> str | None:
    crs = column.get("crs", "OGC:CRS84")
    return json.dumps(crs) if isinstance(crs, dict) else crs


def read_curves(group: pyarrow.dataset.Fragment, columns: list[str]) -> Curves:
    table = group.to_table(columns=columns, use_threads=False)
    if columns == END_COLUMNS:
        return table.to_pandas(ignore_metadata=True)
    return table.column(0).to_numpy(zero_copy_only=False)


def read_attributes(group: pyarrow.dataset.Fragment, curves: list[str]) -> pandas.DataFrame:
    """As `geopandas.read_parquet` has them: a box that only covers a geometry is left out."""
    schema = group.physical_schema
    geometries = json.loads((schema.metadata or {}).get(b"geo", "{}")).get("columns", {})
    coverings = [
        it["covering"]["bbox"]["xmin"][0] for it in geometries.values() if "covering" in it
    ]
    names = [name for name in schema.names if name not in [*curves, *coverings]]
    table = group.to_table(columns=names, use_threads=False).to_pandas(use_threads=False)
    for name in geometries.keys() - set(curves):
        import geopandas

        table[name] = geopandas.array.from_wkb(table[name].to_numpy(), _crs_of(geometries[name]))
    return table.rename_axis(None) if table.index.names == [_UNNAMED_INDEX] else table
