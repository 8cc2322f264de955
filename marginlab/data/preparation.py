"""What can be done to points before a learner sees them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from learners import Choice, Flag, Number, Whole
from learners.geometry import Floats, Ints
from learners.options import MAX_CLASSES, MAX_POINTS
from learners.params import Configurable, Param
from learners.training import random_seed
from marginlab.data.lifts import LIFTS, monomial_names, monomials
from marginlab.data.points import Points, Units

# Each gives the two new columns, and their names.
FEATURE_MAPS: dict[str, tuple[Callable[[Floats, Floats], list[Floats]], tuple[str, str]]] = {
    "raw": (lambda a, b: [a, b], ("{0}", "{1}")),
    "squares": (lambda a, b: [a * a, b * b], ("{0}²", "{1}²")),
    "product": (lambda a, b: [a, a * b], ("{0}", "{0} · {1}")),
    "radius": (lambda a, b: [a, np.hypot(a, b)], ("{0}", "√({0}² + {1}²)")),
}


class Rows(Param[tuple[int, ...]]):
    """A set of rows, counted from 1 as on screen; in a link, `3.17.20`."""

    def check(self, value: Any) -> tuple[int, ...]:
        if not all(isinstance(row, int) and 1 <= row <= MAX_POINTS for row in value):
            raise self.refuse(value, "row numbers")
        return tuple(sorted(set(value)))

    def parse(self, text: str) -> tuple[int, ...]:
        try:
            rows = [int(row) for row in text.split(".") if row]
        except ValueError:
            raise self.refuse(text, "row numbers") from None
        return self.check(rows)

    def format(self, value: tuple[int, ...]) -> str:
        return ".".join(map(str, value))


class ClassPair(Rows):
    """The classes that become −1 and +1, counted from 1; in a link, `1.3`."""

    def check(self, value: Any) -> tuple[int, ...]:
        known = all(type(k) is int and 1 <= k <= MAX_CLASSES for k in value)
        if value and not (known and len(value) == len(set(value)) == 2):
            raise self.refuse(value, "the numbers of two classes")
        return tuple(value)


class Preparation(Configurable):
    standardise = Flag(False)
    features = Choice("raw", (*FEATURE_MAPS, "powers", *LIFTS))
    power = Whole(
        2, low=1, high=8, ends="[]", slider=(1, 8), step=1, only_if={"features": ("powers",)}
    )
    resample = Flag(False)
    subsample = Whole(MAX_POINTS, low=1, high=MAX_POINTS, ends="[]", slider=(10, MAX_POINTS))
    flip = Rows(())
    pair = ClassPair(())
    hold_out = Number(0.0, high=0.9, ends="[]", slider=(0, 0.9), step=0.05)
    split = random_seed(0)
    train_size = Whole(MAX_POINTS, low=2, high=MAX_POINTS, ends="[]", slider=(4, MAX_POINTS))

    def apply(self, points: Points) -> Points:
        if self.pair and points.is_multiclass and max(self.pair) <= len(points.classes):
            points = two_of(points, self.pair[0] - 1, self.pair[1] - 1)
        if len(points) > self.subsample:
            points = subsampled(points, self.subsample)
        if self.splits(points):
            points = split_off(points, self.hold_out, self.split)
        points = first_of(points, self.train_size)
        if self.resample:
            points = resampled(points)
        points = self.shaped(points)
        return points.mislabelled(np.isin(np.arange(1, len(points) + 1), self.flip))

    def shaped(self, points: Points) -> Points:
        """In their new coordinates. The held-out points follow, and have no say in them."""
        is_plane = points.dimension == 2
        if self.features != "raw" and self.features in FEATURE_MAPS and is_plane:
            points = transformed(points, partial(mapped, self.features))
        if self.features == "powers" and is_plane:
            names = self.axis_names(points.features)
            points = transformed(points, partial(monomials, self.power), names)
        if self.standardise and len(points):
            varies = np.ptp(points.X, axis=0) > 0
            # A power of two scales exactly, and keeps the squares of tiny numbers from vanishing.
            _, twos = np.frexp(np.abs(points.X).max(axis=0) * varies)
            points = transformed(points, partial(halved, twos))
            mean, spread = points.X.mean(axis=0), np.where(varies, points.X.std(axis=0), 1)
            points = transformed(points, partial(standardised, mean, spread))
            points = replace(points, units=Units(np.ldexp(mean, twos), np.ldexp(spread, twos)))
        if self.features in LIFTS and is_plane:  # last, so that its surface is exact
            points = transformed(points, LIFTS[self.features], self.axis_names(points.features))
        return points

    @property
    def is_polynomial(self) -> bool:
        return self.features == "powers" and self.power > 1

    def splits(self, points: Points) -> bool:
        """A cloud brings held-out points of its own."""
        return self.hold_out > 0 and points.held_out is None

    def axis_names(self, names: tuple[str, ...]) -> tuple[str, ...]:
        if self.features == "powers":
            templates = monomial_names(self.power)
        else:
            lift = LIFTS.get(self.features)
            templates = lift.names if lift else FEATURE_MAPS[self.features][1]
        return tuple(each.format(*names) for each in templates) if len(names) == 2 else names


def two_of(points: Points, negative: int, positive: int) -> Points:
    """Only these two of the classes 0 … K − 1."""
    kept = points.take(np.flatnonzero(np.isin(points.y, [negative, positive])))
    return replace(
        kept,
        y=np.where(kept.y == positive, 1.0, -1.0),
        classes=(points.classes[negative], points.classes[positive]),
        held_out=points.held_out and two_of(points.held_out, negative, positive),
    )


def rows_by_class(points: Points) -> list[Ints]:
    return [np.flatnonzero(points.y == label) for label in np.unique(points.y)]


def split_off(points: Points, share: float, seed: int) -> Points:
    """Hold out this share of each class, but never its last point."""
    random, held = np.random.RandomState(seed), np.zeros(len(points), dtype=bool)
    for rows in rows_by_class(points):
        held[random.permutation(rows)[: min(round(share * len(rows)), len(rows) - 1)]] = True
    unseen = points.take(np.flatnonzero(held)) or None
    return replace(points.take(np.flatnonzero(~held)), held_out=unseen)


def first_of(points: Points, count: int) -> Points:
    """So many, in their own order. Each class has its share, and a larger count only adds some."""
    if len(points) <= count:
        return points
    random, turns = np.random.RandomState(0), np.empty(len(points))
    for rows in rows_by_class(points):
        turns[random.permutation(rows)] = np.arange(len(rows)) / len(rows)
    return points.take(np.sort(np.argsort(turns, kind="stable")[:count]))


def subsampled(points: Points, count: int) -> Points:
    """Always the same `count` of these points, in their original order."""
    return points.take(subsample_rows(len(points), count))


def subsample_rows(total: int, count: int) -> Ints:
    return np.sort(np.random.RandomState(0).permutation(total)[:count])


def resampled(points: Points) -> Points:
    """Repeat the smaller classes' points, spread through the set, until all are equal."""
    classes = sorted(rows_by_class(points), key=len, reverse=True)
    if not classes or len(classes[0]) == len(classes[-1]):
        return points
    rows = np.concatenate([np.resize(each, len(classes[0])) for each in classes])
    return points.take(np.random.RandomState(0).permutation(rows))


def mapped(name: str, X: Floats) -> Floats:
    return np.column_stack(FEATURE_MAPS[name][0](*X.T))


def halved(times: Ints, X: Floats) -> Floats:
    return np.ldexp(X, -times)


def standardised(mean: Floats, spread: Floats, X: Floats) -> Floats:
    return (X - mean) / spread


def transformed(
    points: Points, function: Callable[[Floats], Floats], names: tuple[str, ...] = ()
) -> Points:
    """A stream keeps the function, and may go to a worker, so it must be one that pickles."""
    held_out = points.held_out and transformed(points.held_out, function, names)
    drifting = points.drifting and replace(points.drifting, maps=(*points.drifting.maps, function))
    X, features = function(points.X), names or points.features
    return replace(points, X=X, features=features, held_out=held_out, drifting=drifting)
