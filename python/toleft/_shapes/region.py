"""Exact areas, and Boolean operations on them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from numpy.typing import ArrayLike

from .. import _native
from .._errors import naming, unflattening, warn
from .._layers.geometries import as_shapely, as_wkt
from .._layers.input import Curves
from .._layers.operands import Fill, Operand, prepared
from .._numbers import LOCATIONS, Grid, Words, broadcast, grid_spacing, is_shapely, number, rows
from .along import Join, offset_style
from .leg import Leg, curve_of
from .maps import Affine
from .planar import Aabb, Conic, Curve, CurveBase, FilledShape, PlanarShape, Polyline
from .values import RegionBase, handle, wrap

Operation: TypeAlias = Literal["union", "intersection", "difference", "xor"]


@dataclass(frozen=True)
class Contour:
    """A shell of a region, or a hole of the last shell before it. The region is on its left."""

    is_hole: bool
    _legs: tuple[Leg, ...] = field(repr=False)

    def legs(self) -> list[Leg]:
        """Its exact segments and arcs, in order. A whole conic is one leg with no ends."""
        return list(self._legs)


class Region(RegionBase):
    """An exact area, bounded by segments and arcs. It is immutable, and holds its boundary.

    `|`, `&`, `-` and `^` round nothing, so they obey set algebra exactly. `==` compares sets of
    points. To `intersections`, a region is its boundary.
    """

    __slots__ = ()

    def __init__(
        self,
        a: Curves = (),
        *,
        fill: Fill | None = None,
        tolerance: float | None = None,
        threads: int = 0,
    ) -> None:
        """The area of a shape, or all the areas of whatever `dissolve` takes. By default, none.

        One shape is filled by the even-odd rule, and an open one is closed by a segment. With
        `fill`, all the rings and lines of each feature are filled by that rule, as they run.
        """
        if isinstance(a, PlanarShape) and not tolerance:
            self._handle = _native.Region.enclosed_by(a._handle, fill or "even-odd", threads)
        else:
            [operand] = prepared([(a, "areas")], fill, tolerance, threads)
            self._handle = _area_of(operand, fill, threads)

    @classmethod
    def from_rings(cls, rings: Iterable[ArrayLike], fill: Fill = "even-odd") -> Region:
        """What the rings enclose. They may cross, and need not be closed."""
        checked = []
        for place, ring in enumerate(rings):
            with naming(f"ring {place}"):
                points = rows(ring, 2)
            checked += [Polyline(points)] if len(points) > 1 else []
        return cls(Curve.group(checked), fill=fill)

    @classmethod
    def from_wkt(cls, text: str, fill: Fill | None = None) -> Region:
        """The area of a geometry, which may have arcs."""
        with naming("text"):
            layer = _native.Region.layer_of_wkt(text)
            operand = Operand("text", _native.Operand(layer, []))
        for note in layer.notes():
            warn(f"text: {note}")
        if fill is None:
            operand.note("lines and points, which have no area", operand.features.without_area())
        return region_of(_area_of(operand, fill, 0))

    @classmethod
    def combine(cls, operation: Operation, operands: Iterable[Any], *, threads: int = 0) -> Region:
        """One operation on many regions, which is far quicker than taking them two at a time.

        A difference is the first less all others, and a xor what an odd number of them cover.
        An operand that is not a region is made one.
        """
        handles = [(it if isinstance(it, Region) else Region(it))._handle for it in operands]
        return region_of(_native.Region.combine(operation, handles, threads))

    def __or__(self, other: Area) -> Region:
        return _operate("union", self, other)

    def __and__(self, other: Area) -> Region:
        return _operate("intersection", self, other)

    def __sub__(self, other: Area) -> Region:
        return _operate("difference", self, other)

    def __xor__(self, other: Area) -> Region:
        return _operate("xor", self, other)

    def __rsub__(self, other: Area) -> Region:
        return _operate("difference", other, self)

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Region):
            return NotImplemented
        return self is other or not self ^ other

    def __hash__(self) -> int:
        # Equal sets of points have one smallest box, whatever their vertices.
        return hash(tuple(map(tuple, self._handle.bounding_box() or ())))

    def __bool__(self) -> bool:
        return not self.is_empty

    def __repr__(self) -> str:
        return f"<Region area={self.area!r}>"

    def __getstate__(self) -> str:
        return self._handle.to_json()

    def __setstate__(self, state: str) -> None:
        self._handle = _native.Region.from_json(state)

    @property
    def is_empty(self) -> bool:
        return self._handle.is_empty()

    @property
    def area(self) -> float:
        """Within an ulp; with arcs, a few ulps of the largest coordinate times the perimeter."""
        return self._handle.area()

    @property
    def perimeter(self) -> float:
        return self._handle.perimeter()

    @property
    def bounding_box(self) -> Aabb | None:
        """The smallest box of floats around the region; None if it is empty."""
        corners = self._handle.bounding_box()
        return Aabb(*corners) if corners else None

    def locate(self, points: ArrayLike) -> Words:
        """For a point, or each of an array: "inside", "boundary" or "outside"."""
        shape, [flat] = broadcast(2, points)
        with unflattening(shape):
            return LOCATIONS[self._handle.locate(flat).reshape(shape)]

    def parts(self) -> list[Region]:
        """The parts whose interiors are connected. Each is one shell and its holes."""
        return [region_of(part) for part in self._handle.parts()]

    def contours(self) -> list[Contour]:
        """Each shell, followed by its holes, with their exact legs."""
        contours = self._handle.contours()
        return [Contour(is_hole, tuple(map(Leg._of, legs))) for is_hole, legs in contours]

    def legs(self) -> list[Leg]:
        """Those of all contours."""
        return [leg for contour in self.contours() for leg in contour.legs()]

    def transformed(self, by: Affine) -> Region:
        """The exact image."""
        return region_of(self._handle.transformed(handle(by)))

    def offset(
        self,
        distance: float,
        *,
        join: Join = "round",
        miter_limit: float = 5.0,
        fit: float | None = None,
    ) -> Region:
        """The region grown by `distance`, or shrunk if that is below zero. See `toleft.offset`."""
        style = offset_style(join, miter_limit, "round", fit)
        return region_of(style.of_region(self._handle, number(distance)))

    def rounded(self, *, grid: Grid = None, flatten: float | None = None) -> list[list[CurveBase]]:
        """Polygons in floats, each as its shell and then its holes. Arcs stay arcs.

        A straight ring is a Polyline. `grid` and `flatten` are as in `node`.
        """
        polygons = self._rounded(grid, flatten).polygons()
        return [[curve_of(ring) for ring in rings] for rings in polygons]

    def outline(self) -> Curve:
        """The rounded rings, as one curve."""
        return wrap(Curve, self._rounded(None, None).outlines()[0])

    def to_shapely(self, *, grid: Grid = None, flatten: float | None = None) -> Any:
        """A valid polygon or multipolygon. With no `flatten`, arcs get a default and a warning."""
        return as_shapely(self._rounded(grid, flatten), lambda it: self._rounded(grid, it))[0]

    def to_wkt(self, *, grid: Grid = None, flatten: float | None = None) -> str:
        """Circular arcs are kept. Ellipses are flattened as in `to_shapely`."""
        return as_wkt(self._rounded(grid, flatten), lambda it: self._rounded(grid, it))[0]

    def _rounded(self, grid: Grid, flatten: float | None) -> _native.Geometries:
        distance = None if flatten is None else number(flatten)
        return self._handle.rounded(grid_spacing(grid), distance)


# What an operator takes beside a region. It takes Shapely's geometries too.
Area: TypeAlias = Region | FilledShape | Conic


def region_of(made: _native.Region) -> Region:
    region = object.__new__(Region)
    region._handle = made
    return region


def _operate(operation: Operation, *operands: Area) -> Region:
    if all(isinstance(operand, Area) or is_shapely(operand) for operand in operands):
        return Region.combine(operation, operands)
    return NotImplemented  # type: ignore[no-any-return]


def _area_of(operand: Operand, fill: Fill | None, threads: int) -> _native.Region:
    with naming(operand.name):
        region, invalid = _native.Region.of_features(operand.features, fill, threads)
    operand.note_invalid(invalid)
    return region
