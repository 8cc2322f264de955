"""Points that the user drew, typed or uploaded."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from learners import InputError
from learners.options import MAX_CLASSES, MAX_POINTS
from learners.params import Param
from learners.training import checked_features, checked_samples
from marginlab.data.points import DataError, Points, Source, subscripted

MAX_LINKED_POINTS = 200
MAX_FEATURES = 100
MAX_VALUES = 100_000  # points × features; a tab can store about five megabytes
MAX_NAME = 60
NO_POINTS = Points(np.empty((0, 2)), np.empty(0))


def plain_name(name: object) -> str:
    """One short line, whatever a file or a link holds."""
    printable = "".join(c for c in " ".join(str(name).split()) if c.isprintable())
    return printable if len(printable) <= MAX_NAME else printable[: MAX_NAME - 1] + "…"


def checked_points(X: Any, y: Any, names: Any = NO_POINTS.features + NO_POINTS.classes) -> Points:
    """`names` are those of the features, then of the classes: −1 and +1, or 0 … K − 1."""
    if len(y) > MAX_POINTS:
        message = f"{len(y):,} points are past the limit of {MAX_POINTS:,}; use a subsample"
        raise DataError(message, "too_many_own", count=len(y), limit=MAX_POINTS)
    names = tuple(map(plain_name, names))
    X = checked_features(X) if len(y) else np.empty((0, max(1, len(names) - 2)))
    d = X.shape[1]
    if d > MAX_FEATURES or X.size > MAX_VALUES:
        limits = {"features": MAX_FEATURES, "values": MAX_VALUES}
        message = (
            f"{len(y):,} points of {d:,} features are past the limit of {MAX_FEATURES} features "
            f"and {MAX_VALUES:,} numbers; use fewer features, or a subsample"
        )
        raise DataError(message, "too_many_values", count=len(y), width=d, **limits)
    if names == NO_POINTS.features + NO_POINTS.classes:
        names = subscripted("x", d) + NO_POINTS.classes
    if not 2 <= (classes := len(names) - d) <= MAX_CLASSES:
        raise InputError(f"{d} features and 2 to {MAX_CLASSES} classes cannot have {names=}")
    y = checked_samples(X, y, classes if classes > 2 else None)[1] if len(y) else NO_POINTS.y
    return Points(X + 0.0, y, names[:d], names[d:])  # + 0.0 turns −0 into 0


def listed_points(rows: Sequence[Sequence[float]], names: Sequence[str] = ()) -> Points:
    """Each row ends in its label: ±1, or a class from 0."""
    X, y = [row[:-1] for row in rows], [row[-1] for row in rows]
    if not names and y and min(y) >= 0 and 2 <= max(y) < MAX_CLASSES:
        names = [*subscripted("x", len(X[0])), *map(str, range(int(max(y)) + 1))]
    return checked_points(X, y, names) if names else checked_points(X, y)


def drawn_points(drawing: Any) -> Points:
    """From the player's message, in which X is flat."""
    try:
        X, y, (across, up, *classes) = (drawing[key] for key in ("X", "y", "names"))
        places = np.reshape(X, (len(y), 2))
    except (KeyError, TypeError, ValueError):
        raise InputError("the drawing is not a set of points") from None
    return checked_points(places, y, (across, up, *classes)) if len(y) else NO_POINTS


def most_linked(dimension: int) -> int:
    """A link holds as many numbers as 200 points in the plane have."""
    return min(MAX_LINKED_POINTS, 3 * MAX_LINKED_POINTS // (dimension + 1))


def fits_in_link(points: Points) -> bool:
    return len(points) + len(points.held_out or ()) <= most_linked(points.dimension)


class PointSet(Param[Points]):
    """In a link, `3_3_1~1_1_-1` is two points and their labels; any names follow, after tabs.

    Held-out points, if the file brought some, follow the others after a `*`.
    """

    def check(self, value: Any) -> Points:
        if not isinstance(value, Points):
            raise self.refuse(value, "a set of points")
        classes = value.classes if len(value) else NO_POINTS.classes
        points = checked_points(value.X, value.y, names := (*value.features, *classes))
        if not (points and (unseen := value.held_out)):
            return points
        if unseen.dimension != points.dimension:
            raise self.refuse(unseen.features, "held-out points with the same features")
        return replace(points, held_out=checked_points(unseen.X, unseen.y, names))

    def parse(self, text: str) -> Points:
        listed, *names = text.split("\t")
        try:
            rows, unseen = (
                [[float(cell) for cell in row.split("_")] for row in part.split("~") if row]
                for part in listed.partition("*")[::2]
            )
            points = listed_points(rows, names)
            if unseen:
                points = replace(
                    points, held_out=listed_points(unseen, points.features + points.classes)
                )
            return self.check(points)
        except ValueError:
            raise self.refuse(text[:MAX_NAME], "points such as 3_3_1~1_1_-1") from None

    def format(self, value: Points) -> str:
        if not fits_in_link(value):
            return ""
        parts = (
            np.column_stack([each.X, each.y]).tolist() for each in (value, value.held_out) if each
        )
        listed = "*".join(
            "~".join("_".join(repr(cell).removesuffix(".0") for cell in row) for row in rows)
            for rows in parts
        )
        names = value.features + value.classes
        unnamed = names == subscripted("x", value.dimension) + NO_POINTS.classes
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
        return fits_in_link(self.points)
