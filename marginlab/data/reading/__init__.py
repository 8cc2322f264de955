"""Reads a file of labelled points: bytes → `Grid` of cells → `Table` of columns → `Reading`."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

from marginlab.data.points import Points
from marginlab.data.reading.choosing import Choices, Reading, choose
from marginlab.data.reading.formats import MAX_BYTES, read_grid
from marginlab.data.reading.notes import AmbiguityWarning, refusal
from marginlab.data.reading.table import Table, points_kind, table_of
from marginlab.text import catalogue

Column = int | str


def read_points(
    file: str | os.PathLike[str] | bytes | IO[Any],
    *,
    features: Sequence[Column] | Column | None = None,
    label: Column | None = None,
    positive: object = None,
    negative: object = None,
    header: bool | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8-sig",
    subsample: int | None = None,
    classes: str | None = None,
    held_out: str | bool = True,
) -> Points:
    r"""Read text, a workbook, or ARFF, LIBSVM, MATLAB or NumPy data, or raise `DataError`.

    Columns go by header name or 0-based position; `features="all"` takes every usable one. Of two
    labels, the larger or alphabetically later is +1; `positive` alone sets that class against the
    rest. With `classes="all"`, three to ten classes are numbered from 0 in that same order.
    A second matrix with labels, such as Xval with yval, is the `held_out` of the result.
    Whatever was assumed or skipped is in the `notes` of the result. Where other columns could as
    well be the label or the features, an `AmbiguityWarning` names them.

    >>> points = read_points(b"1,5;2,5;yes\n0,5;1,0;no")
    >>> points.X.tolist(), points.y.tolist()
    ([[1.5, 2.5], [0.5, 1.0]], [1.0, -1.0])
    >>> points = read_points(b"5,2,3,c\n4,5,6,a\n7,9,8,b", features="all", classes="all")
    >>> points.X.shape, points.y.tolist(), points.classes
    ((3, 3), [2.0, 0.0, 1.0], ('a', 'b', 'c'))
    """
    choices = Choices(features, label, positive, negative, subsample, classes, held_out)
    reading, table = reading_of(contents(file), choices, header, sheet, decimal, encoding)
    for doubt in reading.columns.doubts:
        said = doubt.note(table).written(catalogue())
        warnings.warn(AmbiguityWarning(said, doubt.about), stacklevel=2)
    return reading.points


def reading_of(
    content: bytes,
    choices: Choices,
    header: bool | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8-sig",
    test: tuple[str, bytes] | None = None,
) -> tuple[Reading, Table]:
    """`test` is the name and the content of a file of points to test on."""

    def read(data: bytes) -> Table:
        grid = read_grid(data, points_kind(choices.subsample is not None), sheet, encoding)
        return table_of(grid, header, decimal)

    table = read(content)
    return choose(table, choices, test=test and (test[0], read(test[1]))), table


def contents(file: str | os.PathLike[str] | bytes | IO[Any]) -> bytes:
    """Never more than one byte past the limit, however large the file."""
    if isinstance(file, bytes):
        return file
    try:
        if isinstance(file, str | os.PathLike):
            with Path(file).open("rb") as opened:
                return opened.read(MAX_BYTES + 1)
        data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise refusal("unopened", cause=str(error)) from None
    return data.encode() if isinstance(data, str) else data
