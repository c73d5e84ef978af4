"""Dask collections, files and data in memory, as lazy partitions."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, replace
from typing import Any

import dask
import dask.array
import dask.dataframe
import fsspec
import pandas
from dask.delayed import Delayed

from .._errors import GeometryError, naming
from .._layers.input import END_COLUMNS, Curves, plain, table_of
from .._layers.systems import are_one_system, crs_of
from . import _parquet

_ROWS_PER_CHUNK = 100_000

# The formats that GeoPandas reads for us. Any other path is taken for Parquet.
_GIS_EXTENSIONS = (".shp", ".zip", ".gpkg", ".fgb", ".geojson", ".geojsonl", ".geojsons", ".json")

_POSITIONS = pandas.RangeIndex(0)


@dataclass(frozen=True)
class Source:
    argument: str
    # Each computes to something that a single run takes.
    partitions: list[Delayed]
    # For each partition, a DataFrame of its attributes whose index is its labels.
    attributes: list[Delayed]
    crs: Any = None
    # If no labels are stored, the RangeIndex whose start and step number the rows of the whole.
    numbering: Any = None
    is_in_memory: bool = False
    geometry_name: Any = "geometry"


def partition(source: Curves, argument: str) -> Source:
    if _is_path(source):
        return _files([source], argument)
    if isinstance(source, list | tuple) and source and all(map(_is_path, source)):
        return _files(list(source), argument)
    if isinstance(source, dask.array.Array):
        whole_rows = source.rechunk(dict.fromkeys(range(1, source.ndim), -1))
        return _of_partitions(list(whole_rows.to_delayed().ravel()), argument, None, _POSITIONS)
    if isinstance(source, dask.dataframe.DataFrame | dask.dataframe.Series):
        lazy = _of_partitions(source.to_delayed(), argument, crs_of(source), None)
        return replace(lazy, geometry_name=table_of(source._meta).geometry_name)
    if argument == "b":
        return _in_memory(source, argument)
    raise TypeError(
        f"{argument} must be a Dask array, a Dask DataFrame, a path, a glob or a list of paths, not"
        f" {type(source).__name__}; only b may be in memory"
    )


def _is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike)


def _of_partitions(partitions: list[Delayed], argument: str, crs: Any, numbering: Any) -> Source:
    attributes = [dask.delayed(_attributes_of)(it) for it in partitions]
    return Source(argument, partitions, attributes, crs, numbering)


def _attributes_of(partition: Curves) -> pandas.DataFrame:
    table = table_of(partition)
    index = table.index()
    return table.attributes() if index is None else table.attributes().set_axis(index)


def _in_memory(source: Curves, argument: str) -> Source:
    with naming(argument):
        rows = plain(source)
    table = _attributes_of(source)
    chunks = [slice(it, it + _ROWS_PER_CHUNK) for it in range(0, len(rows) or 1, _ROWS_PER_CHUNK)]
    partitions = [dask.delayed(rows[chunk]) for chunk in chunks]
    attributes = [dask.delayed(table.iloc[chunk]) for chunk in chunks]
    numbering = _POSITIONS if table_of(source).index() is None else None
    return Source(argument, partitions, attributes, crs_of(source), numbering, is_in_memory=True)


def _files(patterns: list[Any], argument: str) -> Source:
    """The entries of a list keep their order, and the files of each are in natural order."""
    paths = [path for pattern in patterns for path in _expanded(os.fspath(pattern))]
    are_gis = {path.lower().endswith(_GIS_EXTENSIONS) for path in paths}
    if len(are_gis) == 2:
        raise GeometryError("its files must all be Parquet, or none", argument=argument)
    if are_gis == {True}:
        return _gis_files(paths, argument)
    files = [file for path in paths for file in _in_natural_order(_parquet.files_of(path))]
    dataset = _parquet.describe(files)
    groups = [group for file in files for group in file.split_by_row_group()] or files[:1]
    curves = [dask.delayed(_parquet.read_curves)(it, dataset.curves) for it in groups]
    attributes = [dask.delayed(_parquet.read_attributes)(it, dataset.curves) for it in groups]
    name = "geometry" if dataset.curves == END_COLUMNS else dataset.curves[0]
    return Source(argument, curves, attributes, dataset.crs, dataset.numbering, geometry_name=name)


def _expanded(pattern: str) -> list[str]:
    is_remote = "://" in pattern
    # The workers need not be in this folder.
    where = pattern if is_remote else os.path.abspath(os.path.expanduser(pattern))
    # A URL's query starts with a question mark.
    if not re.search(r"[*[]" if is_remote else r"[*?[]", pattern) or os.path.exists(where):
        return [where]
    system, path = fsspec.core.url_to_fs(where)
    found = [system.unstrip_protocol(it) if is_remote else it for it in system.glob(path)]
    if not found:
        raise FileNotFoundError(f"no file matches {pattern}")
    return sorted(found, key=_natural_order)


def _in_natural_order(files: list[Any]) -> list[Any]:
    return sorted(files, key=lambda file: _natural_order(file.path))


def _natural_order(name: str) -> list[str]:
    """Puts part.10 after part.9, as Dask does."""
    return [word.zfill(40) if word.isdigit() else word for word in re.split(r"(\d+)", name)]


def _gis_files(paths: list[str], argument: str) -> Source:
    """A partition for each file, which must have one layer."""
    import geopandas
    import pyogrio

    for path in paths:
        # GeoPandas would read only the first, and a single run reads them all.
        if len(pyogrio.list_layers(path)) > 1:
            raise GeometryError(f"{path}: it has several layers; write the one you mean to a file")
    systems = [pyogrio.read_info(path)["crs"] for path in paths]
    for path, crs in zip(paths, systems, strict=True):
        if crs != systems[0] and not are_one_system(crs, systems[0]):
            raise GeometryError(f"{path}: its reference system is not that of {paths[0]}")
    partitions = [dask.delayed(geopandas.read_file)(path) for path in paths]
    return _of_partitions(partitions, argument, systems[0], _POSITIONS)
