"""An argument of a job on areas: its features, its attributes, and what is noted about it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from .. import _native
from .._errors import GeometryError, naming, warn
from .._numbers import number
from .._shapes.planar import FilledShape
from .._shapes.values import RegionBase
from .files import as_file, is_file, read
from .flat import are_shapely
from .input import Curves, is_frame, items_of, load, refuse_lazy, table_of
from .systems import crs_of
from .tables import LayerTable, Table

Fill: TypeAlias = Literal["even-odd", "nonzero", "positive", "negative"]

# What a job takes from an argument: only its "areas"; "everything", with its lines and points;
# the same with each open chain of a drawing as one line ("paths"); or only its "curves".
Taken: TypeAlias = Literal["areas", "everything", "paths", "curves"]

INVALID_POLYGONS = "invalid polygons, read as all that their shells enclose less their holes"

_MOST_NAMED = 5


@dataclass(frozen=True)
class Operand:
    """`is_frame` says whether the argument is a GeoDataFrame."""

    name: str
    features: _native.Operand
    crs: Any = None
    table: Table = field(default_factory=Table)
    is_frame: bool = False
    is_drawing: bool = False

    def note(self, what: str, rows: Sequence[int]) -> None:
        if rows:
            named = " ".join(map(str, rows[:_MOST_NAMED]))
            more = f" and {len(rows) - _MOST_NAMED} more" if len(rows) > _MOST_NAMED else ""
            warn(f"{self.name}: {what}: {len(rows)} (row{'s' * (len(rows) > 1)} {named}{more})")

    def note_invalid(self, rows: Sequence[int]) -> None:
        self.note(INVALID_POLYGONS, rows)


def as_given(source: Curves, argument: str, tolerance: float | None = None) -> Operand:
    """A feature for each row. Curves alone are a drawing, and anything else is a map."""
    filled: list[tuple[int, _native.Value | _native.Region]] = []
    if is_file(source):
        file = as_file(source)
        layer = read(file, for_check=True, tolerance=tolerance, with_attributes=True)
        if layer.is_mesh():
            raise GeometryError(f"{file.path}: this is a mesh, not curves in the plane")
        name, crs = str(file.path), layer.crs()
        table: Table = LayerTable(layer.attributes)
    else:
        refuse_lazy(source, argument)
        with naming(argument):
            items = items_of(source)
        if items.ndim == 1 and not are_shapely(items):
            items = items.copy()
            for row, item in enumerate(items):
                if isinstance(item, FilledShape | RegionBase):
                    filled.append((row, item._handle))
                    items[row] = None if isinstance(item, RegionBase) else item
        layer, name, crs = load(items, argument, for_check=True).layer, argument, crs_of(source)
        table = table_of(source)
    with naming(name):
        features = _native.Operand(layer, filled)
    return Operand(name, features, crs, table, is_frame(source), not (filled or layer.is_gis()))


def prepared(
    sources: Sequence[tuple[Curves, Taken]],
    fill: Fill | None,
    tolerance: float | None,
    threads: int,
) -> list[Operand]:
    """The arguments a and b of a job, with their drawings assembled into areas."""
    # A tolerance of zero is exact, as it is in the program.
    distance = None if tolerance is None else number(tolerance) or None
    if distance is not None and fill is not None:
        raise ValueError("fill takes each feature alone, so it cannot go with a tolerance")
    operands, is_used = [], False
    for argument, (source, taken) in zip("ab", sources, strict=False):
        given = as_given(source, argument, distance)
        features = given.features
        if taken == "curves":
            if distance is not None:
                features, is_used = features.healed(distance, threads), True
        elif fill is None and given.is_drawing:
            with naming(given.name):
                features, open_chains = features.assembled(distance, taken == "paths", threads)
            is_used = True
            if open_chains and taken == "areas":
                start, end = open_chains[0]
                warn(
                    f"{given.name}: open chains, which bound no area: {len(open_chains)} (the first"
                    f" from {start} to {end}); tolerance joins ends that all but meet"
                )
        elif fill is None and taken == "areas":
            given.note("lines and points, which have no area", features.without_area())
        operands.append(replace(given, features=features))
    if distance is not None and not is_used:
        raise ValueError("tolerance joins the curves of a drawing; to snap a map, give grid")
    return operands
