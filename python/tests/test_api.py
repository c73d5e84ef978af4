"""The public names are those of api/python.txt. TOLEFT_BLESS=1 rewrites it."""

import inspect
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import toleft
import toleft.dask

LISTING = Path(__file__).parents[2] / "api" / "python.txt"
LISTED = LISTING.read_text().splitlines()
PROTOCOLS = {"__bool__", "__getitem__", "__iter__", "__len__", "__lt__", "_repr_png_"}

# Other classes are results. Users do not construct those, so they may gain fields.
CONSTRUCTED = (
    toleft.Shape,
    toleft.Region,
    toleft.Affine,
    toleft.File,
    toleft.TriangleMesh,
    toleft.GeometryError,
)


def signature(prefix: str, function: Callable[..., Any], suffix: str = "") -> list[str]:
    """With no annotations, since their text depends on NumPy's version.

    A listed line never changes, so an optional keyword that it lacks gets a line of its own.
    """
    parameters = inspect.signature(function).parameters.values()
    bare = [it.replace(annotation=it.empty) for it in parameters if it.name != "self"]
    listed = [line for line in LISTED if line.startswith(f"{prefix}(")]
    optional = [it for it in bare if it.kind == it.KEYWORD_ONLY and it.default is not it.empty]
    later = [it for it in optional if listed and f" {it.name}=" not in listed[0]]
    first = inspect.Signature([it for it in bare if it not in later])
    return [f"{prefix}{first}{suffix}", *(f"{prefix} also takes {it}" for it in later)]


def describe_class(cls: type, prefix: str) -> Iterator[str]:
    ours = [base for base in cls.__mro__ if base.__module__.startswith("toleft")]
    bases = [it for it in cls.__mro__[1:-1] if it not in ours or it.__name__ in toleft.__all__]
    yield f"class {prefix}" + (f": {', '.join(it.__name__ for it in bases)}" if bases else "")
    if issubclass(cls, CONSTRUCTED) and cls.__init__ is not toleft.Shape.__init__:
        yield from signature(prefix, cls.__init__)
    names = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    for name in sorted(it for it in names if it[0] != "_" or it in PROTOCOLS):
        member = getattr(cls, name, None)
        is_static = isinstance(inspect.getattr_static(cls, name, None), classmethod | staticmethod)
        if callable(member) and name[0] != "_":
            yield from signature(f"{prefix}.{name}", member, " static" if is_static else "")
        else:
            yield f"{prefix}.{name}"


def describe_tables() -> Iterator[str]:
    segments = [[0, 0, 1, 1], [0, 1, 1, 0]]
    results = [toleft.intersections(segments, segments), toleft.check(segments)]
    results += [toleft.contacts(segments, segments, tolerance=0.1), toleft.node(segments)]
    results += [toleft.polygonize(segments), toleft.heal(segments, tolerance=0.1)]
    results += [toleft.triangulate(segments), toleft.join(segments, segments)]
    for result in results:
        for method in ["to_pandas", "to_geopandas", "joined"]:
            if hasattr(result, method):
                columns = " ".join(getattr(result, method)().columns)
                yield f"columns of {type(result).__name__}.{method}: {columns}"


def test_the_api_is_as_listed() -> None:
    lines = []
    for module in [toleft, toleft.elementwise, toleft.dask]:
        for name in module.__all__:
            item, prefix = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.ismodule(item):
                continue
            is_class = inspect.isclass(item)
            lines += describe_class(item, prefix) if is_class else signature(prefix, item)
    lines += describe_tables()
    if os.environ.get("TOLEFT_BLESS") == "1":
        LISTING.write_text("\n".join([*lines, ""]))
    assert lines == LISTING.read_text().splitlines()


def test_no_other_name_looks_public() -> None:
    assert {name for name in vars(toleft) if name[0] != "_"} == {*toleft.__all__, "dask"}


def test_help_shows_short_signatures() -> None:
    """An annotation that is evaluated spells out NumPy's unions, in hundreds of characters."""
    for module in [toleft, toleft.elementwise, toleft.dask]:
        for item in (getattr(module, name) for name in module.__all__):
            members = inspect.getmembers(item, inspect.isroutine) if inspect.isclass(item) else []
            for function in [item, *(it for _, it in members)]:
                for annotation in getattr(function, "__annotations__", {}).values():
                    assert len(str(annotation)) < 100, function
