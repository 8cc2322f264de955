"""One step of a real learner, which can be taken again with something changed."""

import copy
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cache
from itertools import repeat
from typing import Any, Self

import numpy as np

from learners import Learner, Trace, train
from learners.geometry import Floats


@dataclass(frozen=True)
class Move:
    """What a step came to."""

    score: Any  # a number, or one for each class
    size: float
    weights: Floats  # with the bias last, learnt or not
    state: dict[str, Any]  # the learner's attributes afterwards

    def to(self, weights: Floats) -> Self:
        return replace(self, weights=weights)


@dataclass(frozen=True)
class Turn:
    """A learner that is about to see a sample. Nothing here changes it."""

    learner: Any
    w: Floats
    x: Floats  # it ends in 1 only if the bias is learnt
    y: Any
    start: Floats  # the weights before the first step

    def taken(self, score: Any = None, **changes: Any) -> Move:
        """The learner's own `update`, on a copy. `changes` replace w, x, y or its attributes.

        The score stays that of this turn, whatever else is changed, unless another is given.
        """
        w, x, y = (changes.pop(name, getattr(self, name)) for name in "wxy")
        score, model = self.score if score is None else score, self.model(w)
        changes["scores" if model.is_multiclass else "score"] = lambda _: score
        vars(model).update(changes)
        size = model.update(x, y)
        state = {name: value for name, value in vars(model).items() if name not in changes}
        return Move(score, size or 0.0, weights_of(model), state)

    def model(self, w: Floats) -> Any:
        model = copy.copy(self.learner)
        set_weights(model, w)
        return model

    def scored(self, w: Floats) -> Any:
        model = self.model(w)
        return model.scores(self.x) if model.is_multiclass else model.score(self.x)

    @property
    def score(self) -> Any:
        return self.scored(self.w)

    @property
    def target(self) -> float:
        band = self.learner.band
        return band.positive if self.y > 0 else band.negative

    def passive(self, **changes: Any) -> Move:
        """With no pull, so that only the shrinking is left."""
        return self.taken(x=0 * self.x, **changes)


def weights_of(model: Any) -> Floats:
    w = np.array(model.W if model.is_multiclass else model.w)
    w[..., -1] += model.held_biases if model.is_multiclass else model.held_bias
    return w


def set_weights(model: Any, weights: Floats) -> None:
    w = np.array(weights, dtype=float)
    held = w[..., -1] * model.holds_bias
    w[..., -1] -= held
    if model.is_multiclass:
        model.W, model.held_biases = w, held
    else:
        model.w, model.held_bias = w, float(held)


@cache
def steered_kind(kind: Any) -> type[Any]:
    class Steered(kind):  # type: ignore[misc]
        def update(self, x: Floats, y: float) -> float:
            own: Any = vars(self)
            w, before = weights_of(self), object.__new__(kind)
            vars(before).update(own)
            if rates := own.get("rates"):  # a copy would share the iterator, and advance it
                before.rates = repeat(next(rates))
            move = self.steer(Turn(before, w, x, y, own.setdefault("first_weights", w)))
            own.update(move.state, **{"rates": rates} if rates else {})
            set_weights(self, move.weights)
            return float(move.size)

    return Steered


def steered(learner: Learner, steer: Callable[[Turn], Move]) -> Learner:
    """The same learner, but each step comes to what `steer` makes of it."""
    kind: Any = type(learner)
    other: Any = object.__new__(steered_kind(kind))
    vars(other).update(vars(learner), steer=steer)
    return other


def options_of(trace: Trace) -> dict[str, Any]:
    """The keywords with which `train` repeats a run."""
    options = asdict(trace.options)
    if trace.weights is not None:
        options["initial"] = np.reshape(options["initial"], trace.weights.shape[1:])
    return options


def turns_of(trace: Trace) -> list[Turn]:
    turns = []

    def noted(turn: Turn) -> Move:
        turns.append(turn)
        return turn.taken()

    train(steered(trace.learner, noted), trace.X, trace.y, **options_of(trace))
    return turns
