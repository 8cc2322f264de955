"""A labelled set of points in the plane, and what can supply one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from learners import Curves, InputError, Trace, measure
from learners.geometry import Floats, Ints
from learners.params import Configurable


class DataError(InputError):
    """Data that cannot be read; the message names the cause."""


@dataclass(frozen=True, eq=False)
class Points:
    """Compares by content, so that it can be part of an experiment and of a cache key."""

    X: Floats  # (n, 2)
    y: Floats  # (n,) −1 or +1
    features: tuple[str, str] = ("x₁", "x₂")
    classes: tuple[str, str] = ("", "")  # the names of −1 and +1, if they have any
    notes: tuple[str, ...] = ()  # what a reader skipped or assumed
    held_out: Points | None = None  # fresh points from the same cloud, with true labels

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Ints) -> Points:
        return replace(self, X=self.X[rows], y=self.y[rows])

    def measure(self, trace: Trace, steps: Ints | None = None) -> Curves:
        """The curves of a run on these points, with held-out error where that can be had."""
        held_out = (self.held_out.X, self.held_out.y) if self.held_out else None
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
