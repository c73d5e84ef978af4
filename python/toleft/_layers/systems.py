"""The coordinate reference systems of arguments. Nothing is ever reprojected."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._errors import warn


def crs_of(source: object) -> Any:
    column = getattr(source, "geometry", source)
    if getattr(getattr(column, "dtype", None), "name", None) != "geometry":
        return None
    # The GeometryArray holds it, even inside a plain Series.
    return getattr(getattr(column, "array", column), "crs", None)


def common_crs(systems: Sequence[Any]) -> Any:
    """The first that is known. Nothing is reprojected, so a second that differs gets a warning."""
    known = [crs for crs in systems if crs is not None]
    if len(known) == 2 and not are_one_system(*known):
        warn(
            f"a is in {known[0]}, but b is in {known[1]}; nothing is reprojected, so the rows hold"
            " only if these are one system"
        )
    return known[0] if known else None


def are_one_system(ours: Any, theirs: Any) -> bool:
    if ours is theirs or ours is None or theirs is None:
        return ours is theirs
    try:
        import pyproj
    except ImportError:
        return bool(ours == theirs)
    try:
        first, second = map(pyproj.CRS.from_user_input, (ours, theirs))
        if first.srs == second.srs:
            return True
        first, second = (it.sub_crs_list[0] if it.is_compound else it for it in (first, second))
        if first.equals(second, ignore_axis_order=True):
            return True
        # Esri's WKT has other names and axes than the system that it stands for.
        code = first.to_epsg()
        return code is not None and code == second.to_epsg()
    except pyproj.exceptions.CRSError:
        return bool(ours == theirs)
