"""A labelled set of points, and what can supply one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any, ClassVar, Self

import numpy as np

from learners import Curves, InputError, Learner, Trace, measure
from learners.curves import measure_moving
from learners.geometry import Bools, Floats, Ints
from learners.multiclass_trace import MulticlassTrace
from learners.params import Configurable
from marginlab.cache import cached_property
from marginlab.data.drifting import Drifting

LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscripted(letter: str, count: int) -> tuple[str, ...]:
    """
    >>> subscripted("x", 3)
    ('x₁', 'x₂', 'x₃')
    """
    return tuple(f"{letter}{k}".translate(LOWERED) for k in range(1, count + 1))


def spelling(name: str) -> str:
    """The same for two ways to type one class."""
    return name.casefold().replace("−", "-").removeprefix("+")


class DataError(InputError):
    """Data that cannot be read; the message names the cause."""


@dataclass(frozen=True, eq=False)
class Units:
    """A feature was `mean + spread × x` before it was standardised to x."""

    mean: Floats
    spread: Floats

    @np.errstate(all="ignore")
    def own_weights(self, weights: Floats) -> Floats:
        """The same model, for the features as they were. The bias is last. It can overflow."""
        w = weights[..., :-1] / self.spread
        return np.concatenate([w, weights[..., -1:] - (w @ self.mean)[..., None]], axis=-1)


@dataclass(frozen=True, eq=False)
class Points:
    """Compares by content, so that it can be part of an experiment and of a cache key."""

    X: Floats  # (n, d)
    y: Floats  # (n,) −1 or +1; with more than two classes, 0 … K − 1
    features: tuple[str, ...] = ("x₁", "x₂")
    classes: tuple[str, ...] = ("", "")  # the names of −1 and +1, if they have any; or of all K
    notes: tuple[str, ...] = ()  # what a reader skipped or assumed
    held_out: Points | None = None  # never trained on: a cloud's fresh points, or a split's
    drifting: Drifting | None = None  # of a stream, whose held-out points move
    units: Units | None = None  # that standardising has taken out

    def __post_init__(self) -> None:
        if self.features == Points.features and np.ndim(self.X) == 2:
            object.__setattr__(self, "features", subscripted("x", np.shape(self.X)[1]))

    @classmethod
    def of(cls, trace: Trace) -> Points:
        """Those that a run was trained on."""
        features, names = trace.features or cls.features, tuple(map(str, trace.labels))
        if not isinstance(trace, MulticlassTrace):
            return cls(trace.X, trace.y, features, names or cls.classes)
        y = trace.y if trace.classes > 2 else 2 * trace.y - 1
        numbers = tuple(map(str, range(len(names), trace.classes)))
        return cls(trace.X, y, features, names + numbers)

    @property
    def dimension(self) -> int:
        return len(self.features)

    @property
    def is_multiclass(self) -> bool:
        return len(self.classes) > 2

    @property
    def class_numbers(self) -> Floats:
        """The labels as a multi-class learner takes them: −1 is class 0, and +1 class 1."""
        return self.y if self.is_multiclass else (self.y > 0).astype(float)

    @property
    def present_classes(self) -> dict[int, str]:
        """The names of those that have points, by their numbers. With no name, it is the label."""
        names = self.classes if any(self.classes) else ("-1", "1")
        return {k: names[k] for k in np.unique(self.class_numbers).astype(int).tolist()}

    def with_classes(self, classes: tuple[str, ...]) -> Points | None:
        """In this order, and perhaps with more; None if one that has points is not among them."""
        places = {spelling(name): k for k, name in enumerate(classes)}
        y = np.empty(len(self))
        for k, name in self.present_classes.items():
            if spelling(name) not in places:
                return None
            y[self.class_numbers == k] = places[spelling(name)]
        held_out = self.held_out and self.held_out.with_classes(classes)
        y = y if len(classes) > 2 else 2 * y - 1
        return replace(self, y=y, classes=classes, held_out=held_out)

    def numbered(self, count: int) -> Points:
        """With all of `count` classes, if those present are numbered from 0, from 1 or from A."""
        for names in (range(count), range(1, count + 1), ascii_uppercase[:count]):
            if (points := self.with_classes(tuple(map(str, names)))) is not None:
                return points
        return self

    def labels_for(self, learner: Learner) -> Floats:
        return self.class_numbers if learner.is_multiclass else self.y

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Ints) -> Points:
        drifting = self.drifting and replace(self.drifting, angles=self.drifting.angles[rows])
        return replace(self, X=self.X[rows], y=self.y[rows], drifting=drifting)

    def mislabelled(self, rows: Bools) -> Points:
        """These rows get the other label; among many, the next."""
        wrong = (self.y + 1) % len(self.classes) if self.is_multiclass else -self.y
        return replace(self, y=np.where(rows, wrong, self.y))

    def measure(self, trace: Trace, steps: Ints | None = None, seen: Ints | None = None) -> Curves:
        """The curves of a run on these points, with held-out error where that can be had.

        On a stream, each step is judged by the boundary after `seen` samples. By default those are
        the samples that the learner has had, which for a batch learner is all of them.
        """
        unseen, drifting = self.held_out, self.drifting
        if unseen and drifting:
            curves = measure(trace, None, steps)
            if seen is None:
                seen = np.where(trace.learner.is_online, curves.steps, len(self))
            y = unseen.labels_for(trace.learner)
            return measure_moving(trace, curves, lambda rows: drifting.held_out(seen[rows]), y)
        held_out = (unseen.X, unseen.labels_for(trace.learner)) if unseen else None
        return measure(trace, held_out, steps)

    @cached_property
    def identity(self) -> tuple[object, ...]:
        return self.X.tobytes(), self.y.tobytes(), self.features, self.classes, self.held_out

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)


class Source(Configurable):
    """Makes points from its parameters, and always the same ones."""

    key: ClassVar[str]
    is_stream: ClassVar[bool] = False  # its points come once, in order

    def load(self) -> Points:
        raise NotImplementedError

    @property
    def fits_in_link(self) -> bool:
        return True

    def adjusted(self, name: str, value: Any) -> Self:
        """A copy with one parameter changed, and any other that has to give way."""
        return self.replace(**{name: value})

    def following(self, previous: Source) -> Self:
        """A copy that keeps the settings which it shares with the source that it replaces."""
        return self
