"""Files as arguments, and how they are read."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import TypeAlias

import numpy as np

from .. import _native
from .._errors import GeometryError, ReadWarning, warn
from .._numbers import number
from .tables import Columns, FileTable

PathLike: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class File:
    """A path, with how it is to be read. A bare path serves wherever the defaults do.

    `layers` names those to read, of a drawing, a GeoPackage or a zip; the default is all.
    `spline_tolerance` is how far a flattened spline may stray; the default is 1/10000 of its size,
    and within the tolerance of a check or a search. `visible` reads only what a drawing shows.
    `encoding`, such as "windows-1251", overrules the one that the file declares.
    """

    path: PathLike
    _: KW_ONLY
    layers: str | Sequence[str] = ()
    spline_tolerance: float | None = None
    visible: bool = False
    encoding: str | None = None


def is_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike | File)


def as_file(source: PathLike | File) -> File:
    return source if isinstance(source, File) else File(source)


def read(
    file: File,
    *,
    for_check: bool = False,
    tolerance: float | None = None,
    with_attributes: bool = False,
    with_sites: bool = False,
) -> _native.Layer:
    # This raises the OSError that Python's users expect.
    os.stat(file.path)
    if os.path.isdir(file.path) and os.path.normpath(file.path).lower().endswith("parquet"):
        raise GeometryError(
            f"{file.path}: read a folder of Parquet with geopandas.read_parquet, or give it to"
            " toleft.dask"
        )
    stray = None if file.spline_tolerance is None else number(file.spline_tolerance)
    if stray is not None and not 0 < stray < np.inf:
        raise GeometryError("spline_tolerance must be finite and above zero")
    layers = [file.layers] if isinstance(file.layers, str) else list(file.layers)
    # To the readers, a lone dash is standard input.
    path = os.path.join(".", "-") if os.fspath(file.path) == "-" else file.path
    layer = _native.Layer.read(
        path,
        layers,
        stray,
        bool(file.visible),
        file.encoding,
        tolerance,
        with_attributes,
        for_check,
        with_sites,
    )
    for note in layer.notes():
        warn(f"{file.path}: {note}")
    return layer


def table_of_file(file: File) -> FileTable:
    file = replace(file, path=os.path.abspath(file.path))
    return FileTable(partial(_read_attributes, file, _version(file)))


def _version(file: File) -> tuple[int, int]:
    status = os.stat(file.path)
    return status.st_size, status.st_mtime_ns


def _read_attributes(file: File, version: tuple[int, int]) -> Columns:
    """A search leaves out a file's attributes, which most callers never ask for."""
    if _version(file) != version:
        raise GeometryError(f"{file.path}: it has changed since this result was made")
    with warnings.catch_warnings():
        # The first reading gave these.
        warnings.simplefilter("ignore", ReadWarning)
        return read(file, for_check=True, with_attributes=True).attributes()
