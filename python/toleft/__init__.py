"""An exact geometry kernel: every decision is exact, and every coordinate is correctly rounded.

>>> import toleft
>>> found = toleft.intersections([[0, 0, 1, 1], [0, 1, 0.5, 0]])
>>> found.exact(0).to_rational()
(Fraction(1, 3), Fraction(1, 3))
"""

from . import _native, _pickles, elementwise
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
from ._errors import GeometryError, ReadWarning
from ._jobs.check import Findings, check
from ._jobs.contacts import Contacts, contacts
from ._jobs.heal import Changes, Healed, heal
from ._jobs.join import Pairs, join
from ._jobs.node import Network, node
from ._jobs.overlay import clip, dissolve, offset, overlay, polygonize, repair, split
from ._jobs.results import Intersections, Overlaps
from ._jobs.rows import Rows
from ._jobs.search import intersections
from ._jobs.triangulate import Triangulation, triangulate
from ._layers.files import File
from ._lists import Lists
from ._native import ExactPoint
from ._shapes.along import Parameter
from ._shapes.leg import Fillet, Leg
from ._shapes.maps import Affine, Angle
from ._shapes.mesh import MeshHits, TriangleMesh
from ._shapes.planar import (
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
from ._shapes.predicates import incircle, insphere, orient2d, orient3d, to_left
from ._shapes.region import Contour, Region
from ._shapes.shape import Convex, Shape
from ._shapes.solid import (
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
