"""What is raised, and what is warned of."""

import inspect
import math
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


class GeometryError(ValueError):
    """A shape, a number or a file was refused. `row` is its place in the argument, or None."""

    cause: str
    row: int | None
    argument: str | None

    def __init__(self, cause: str, row: int | None = None, argument: str | None = None) -> None:
        super().__init__(cause, row, argument)
        self.cause = cause
        self.row = row
        self.argument = argument

    def __str__(self) -> str:
        place = [self.argument, None if self.row is None else f"row {self.row}"]
        where = ", ".join(filter(None, place))
        return f"{where}: {self.cause}" if where else self.cause


class NotRealError(GeometryError, TypeError):
    """A TypeError that has a row."""


class ReadWarning(UserWarning):
    """Some of the input was skipped, approximated, or not read as written."""


@contextmanager
def naming(argument: str, first_row: int = 0) -> Iterator[None]:
    """Makes an error name the argument, of which the rows at hand start at `first_row`."""
    try:
        yield
    except GeometryError as error:
        row = None if error.row is None else first_row + error.row
        raise type(error)(error.cause, row, argument) from None


@contextmanager
def unflattening(shape: tuple[int, ...]) -> Iterator[None]:
    """The kernel counts points flat, but an error's row is a place on the first axis."""
    try:
        yield
    except GeometryError as error:
        row = error.row // math.prod(shape[1:]) if shape and error.row is not None else None
        raise type(error)(error.cause, row, error.argument) from None


def warn(message: str) -> None:
    """Warns at the line that called this package."""
    package, frame, level = os.path.dirname(__file__) + os.sep, inspect.currentframe(), 1
    while frame and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ReadWarning, stacklevel=level)
