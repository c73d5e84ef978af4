"""Triangle meshes. Queries take a point or an array of points, and broadcast."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._errors import GeometryError, naming, unflattening
from .._layers.files import File, PathLike, as_file, read
from .._numbers import LOCATIONS, Floats, Integers, Words, as_array, broadcast, floats

APPROACHES = np.array(["", "front", "back", "edgewise"])


@dataclass(frozen=True, eq=False)
class MeshHits:
    """For each ray, the triangle that it meets first. A miss has -1, NaN and ""."""

    triangles: Integers
    t: Floats
    points: Floats
    barycentric: Floats
    approaches: Words


class TriangleMesh:
    """Triangles, indexed. They need not be connected, oriented or closed.

    A query shares its work among `threads`, of which 0 is one a core. That never changes an answer.
    """

    def __init__(self, vertices: ArrayLike, faces: ArrayLike | None = None) -> None:
        """Takes (n, 3) vertices and (m, 3) places in them; or only (m, 3, 3) corners."""
        with naming("vertices"):
            corners = floats(vertices, (3,))
            if corners.shape[1:] != ((3, 3) if faces is None else (3,)):
                expected = "(m, 3, 3), or faces" if faces is None else "(n, 3)"
                raise GeometryError(f"expected the shape {expected}, not {corners.shape}")
        with naming("vertices" if faces is None else "faces"):
            if faces is not None:
                corners = corners[_checked_faces(faces, len(corners))]
            self._handle = _native.Mesh(corners.reshape(-1, 9))

    @classmethod
    def read(cls, path: PathLike | File) -> TriangleMesh:
        """From STL or OBJ."""
        layer = read(as_file(path))
        if not layer.is_mesh():
            raise GeometryError(f"{as_file(path).path}: this is not a mesh")
        return cls(layer.triangles().reshape(-1, 3, 3))

    def __len__(self) -> int:
        return len(self._handle)

    def __repr__(self) -> str:
        return f"<TriangleMesh of {len(self)} triangles>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.corners,)

    @property
    def corners(self) -> Floats:
        """Of shape (m, 3, 3)."""
        return self._handle.corners().reshape(-1, 3, 3)

    def first_hit(
        self,
        origins: ArrayLike,
        directions: ArrayLike | None = None,
        *,
        through: ArrayLike | None = None,
        threads: int = 0,
    ) -> MeshHits:
        """Casts rays along `directions`, or exactly `through` points. No ray slips through an edge.

        On a shared edge, the lowest triangle is the one hit.
        """
        shape, rays = _rays(origins, directions, through)
        with unflattening(shape):
            triangles, numbers, approaches = self._handle.first_hit(rays, threads)
        numbers = numbers.reshape(*shape, 7)
        return MeshHits(
            triangles.reshape(shape)[()],
            numbers[..., 0][()],
            numbers[..., 1:4],
            numbers[..., 4:],
            APPROACHES[approaches.reshape(shape)],
        )

    def any_hit(
        self,
        origins: ArrayLike,
        directions: ArrayLike | None = None,
        *,
        through: ArrayLike | None = None,
        threads: int = 0,
    ) -> NDArray[np.bool_]:
        """Whether each ray meets the mesh."""
        shape, rays = _rays(origins, directions, through)
        with unflattening(shape):
            return self._handle.any_hit(rays, threads).reshape(shape)[()]

    def locate(self, points: ArrayLike, *, threads: int = 0) -> Words:
        """For each, "inside", "boundary" or "outside". The mesh must be closed."""
        shape, [flat] = broadcast(3, points)
        with unflattening(shape):
            return LOCATIONS[self._handle.locate(flat, threads).reshape(shape)]

    def closest_point(self, points: ArrayLike, *, threads: int = 0) -> tuple[Integers, Floats]:
        """For each, the nearest triangle and its closest point."""
        shape, [flat] = broadcast(3, points)
        with unflattening(shape):
            triangles, closest = self._handle.closest_points(flat, threads)
        return triangles.reshape(shape)[()], closest.reshape(*shape, 3)

    def self_intersections(self, *, threads: int = 0) -> Integers:
        """The pairs of triangles that meet anywhere but in a vertex or an edge that they share."""
        return self._handle.pairs(None, threads)

    def intersections_with(self, other: TriangleMesh, *, threads: int = 0) -> Integers:
        """The pairs of a triangle of this mesh and one of `other` that meet."""
        return self._handle.pairs(other._handle, threads)


def _checked_faces(faces: ArrayLike, vertices: int) -> NDArray[np.integer[Any]]:
    places = as_array(faces, (3,))
    if places.shape[1:] != (3,):
        raise GeometryError(f"expected the shape (m, 3), not {places.shape}")
    if places.dtype.kind not in "iu":
        raise TypeError(f"faces must be integers, not {places.dtype}")
    stray = ((places < 0) | (places >= vertices)).any(axis=1)
    if stray.any():
        raise GeometryError("a face names a vertex that is not there", int(stray.argmax()))
    return places


def _rays(
    origins: ArrayLike, directions: ArrayLike | None, through: ArrayLike | None
) -> tuple[tuple[int, ...], tuple[Floats, Floats, bool]]:
    given = [headings for headings in (directions, through) if headings is not None]
    if len(given) != 1:
        raise TypeError("give either directions or through")
    shape, [starts, headings] = broadcast(3, origins, given[0])
    return shape, (starts, headings, through is not None)
