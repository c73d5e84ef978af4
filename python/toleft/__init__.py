"""An exact geometry kernel: every decision is exact, and every coordinate is correctly rounded.

>>> import toleft
>>> found = toleft.intersections([[0, 0, 1, 1], [0, 1, 0.5, 0]])
>>> found.exact(0).to_rational()
(Fraction(1, 3), Fraction(1, 3))
"""

from . import _native, _pickles, elementwise
from ._along import Fillet, Leg, Parameter
from ._answers import (
    Collision,
    ConicIntersection,
    ConvexIntersection,
    Passage,
    Penetration,
    SphereIntersection,
    Stretch,
    TriangleHit,
)
from ._check import Findings, check
from ._contacts import Contacts, contacts
from ._errors import GeometryError, ReadWarning
from ._heal import Changes, Healed, heal
from ._input import File
from ._join import Pairs, join
from ._lists import Lists
from ._maps import Affine, Angle
from ._mesh import MeshHits, TriangleMesh
from ._native import ExactPoint
from ._node import Network, node
from ._overlay import clip, dissolve, offset, overlay, polygonize, repair, split
from ._planar import (
    Aabb,
    Arc,
    Circle,
    ConvexPolygon,
    Curve,
    Disc,
    Ellipse,
    Line,
    Path,
    Polygon,
    Polyline,
    Ray,
    Rectangle,
    Segment,
    Triangle,
)
from ._predicates import incircle, insphere, orient2d, orient3d, to_left
from ._region import Contour, Region
from ._results import Intersections, Overlaps
from ._rows import Rows
from ._search import intersections
from ._shape import Convex, Shape
from ._solid import (
    Aabb3,
    Ball,
    ConvexPolyhedron,
    Cuboid,
    Line3,
    Plane,
    Ray3,
    Segment3,
    Sphere,
    Triangle3,
)
from ._triangulate import Triangulation, triangulate

__version__ = _native.VERSION
_pickles.register()

__all__ = [
    "Aabb",
    "Aabb3",
    "Affine",
    "Angle",
    "Arc",
    "Ball",
    "Changes",
    "Circle",
    "Collision",
    "ConicIntersection",
    "Contacts",
    "Contour",
    "Convex",
    "ConvexIntersection",
    "ConvexPolygon",
    "ConvexPolyhedron",
    "Cuboid",
    "Curve",
    "Disc",
    "Ellipse",
    "ExactPoint",
    "File",
    "Fillet",
    "Findings",
    "GeometryError",
    "Healed",
    "Intersections",
    "Leg",
    "Line",
    "Line3",
    "Lists",
    "MeshHits",
    "Network",
    "Overlaps",
    "Pairs",
    "Parameter",
    "Passage",
    "Path",
    "Penetration",
    "Plane",
    "Polygon",
    "Polyline",
    "Ray",
    "Ray3",
    "ReadWarning",
    "Rectangle",
    "Region",
    "Rows",
    "Segment",
    "Segment3",
    "Shape",
    "Sphere",
    "SphereIntersection",
    "Stretch",
    "Triangle",
    "Triangle3",
    "TriangleHit",
    "TriangleMesh",
    "Triangulation",
    "check",
    "clip",
    "contacts",
    "dissolve",
    "elementwise",
    "heal",
    "incircle",
    "insphere",
    "intersections",
    "join",
    "node",
    "offset",
    "orient2d",
    "orient3d",
    "overlay",
    "polygonize",
    "repair",
    "split",
    "to_left",
    "triangulate",
]

# A pickle names its class by module, and the private modules may move.
for _name in __all__:
    if getattr(globals()[_name], "__module__", __name__) != __name__:
        globals()[_name].__module__ = __name__
