"""Points that the user drew, typed or uploaded."""

from typing import Any

import numpy as np

from learners import InputError
from learners.options import MAX_POINTS
from learners.params import Param
from learners.training import checked_samples
from marginlab.data.points import DataError, Points, Source

MAX_LINKED_POINTS = 200
MAX_NAME = 60
NO_POINTS = Points(np.empty((0, 2)), np.empty(0))


def plain_name(name: object) -> str:
    """One short line, whatever a file or a link holds."""
    printable = "".join(c for c in " ".join(str(name).split()) if c.isprintable())
    return printable if len(printable) <= MAX_NAME else printable[: MAX_NAME - 1] + "…"


def checked_points(X: Any, y: Any, names: Any = NO_POINTS.features + NO_POINTS.classes) -> Points:
    """`names` are those of the two features, then of the classes −1 and +1."""
    if len(y) > MAX_POINTS:
        message = f"{len(y):,} points are past the limit of {MAX_POINTS:,}; use a subsample"
        raise DataError(message, "too_many_own", count=len(y), limit=MAX_POINTS)
    X, y = checked_samples(X, y) if len(y) else (NO_POINTS.X, NO_POINTS.y)
    across, up, negative, positive = map(plain_name, names)
    return Points(X + 0.0, y, (across, up), (negative, positive))  # + 0.0 turns −0 into 0


def drawn_points(drawing: Any) -> Points:
    """From the player's message, in which X is flat."""
    try:
        X, y, (across, up, negative, positive) = (drawing[key] for key in ("X", "y", "names"))
        places = np.reshape(X, (len(y), 2))
    except (KeyError, TypeError, ValueError):
        raise InputError("the drawing is not a set of points") from None
    return checked_points(places, y, (across, up, negative, positive))


class PointSet(Param[Points]):
    """In a link, `3_3_1~1_1_-1` is two points and their labels; any names follow, after tabs."""

    def check(self, value: Any) -> Points:
        if not isinstance(value, Points):
            raise self.refuse(value, "a set of points")
        return checked_points(value.X, value.y, (*value.features, *value.classes))

    def parse(self, text: str) -> Points:
        listed, *names = text.split("\t")
        try:
            rows = [[float(cell) for cell in row.split("_")] for row in listed.split("~") if row]
            X, y = [[x1, x2] for x1, x2, _ in rows], [row[2] for row in rows]
            return checked_points(X, y, names) if names else checked_points(X, y)
        except ValueError:
            raise self.refuse(text[:MAX_NAME], "points such as 3_3_1~1_1_-1") from None

    def format(self, value: Points) -> str:
        if len(value) > MAX_LINKED_POINTS:
            return ""
        rows = np.column_stack([value.X, value.y]).tolist()
        listed = "~".join("_".join(repr(cell).removesuffix(".0") for cell in row) for row in rows)
        names = value.features + value.classes
        unnamed = names == NO_POINTS.features + NO_POINTS.classes
        return listed if unnamed else "\t".join([listed, *names])


class Own(Source):
    """
    >>> Own(points=Own.points.parse("3_3_1~1_1_-1")).load().y.tolist()
    [1.0, -1.0]
    """

    key = "own"
    points = PointSet(NO_POINTS)

    def load(self) -> Points:
        return self.points

    @property
    def fits_in_link(self) -> bool:
        return len(self.points) <= MAX_LINKED_POINTS
