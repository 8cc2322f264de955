"""One step of a real learner, which can be taken again with something changed."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cache
from itertools import repeat
from typing import Any, Self

import numpy as np

from learners import Learner, Trace, train
from learners.geometry import Floats
from marginlab.cache import cached_property


@dataclass(frozen=True)
class Move:
    """What a step came to."""

    score: Any  # a number, or one for each class
    size: float
    weights: Floats  # with the bias last, learnt or not
    state: dict[str, Any]  # the learner's attributes afterwards

    def to(self, weights: Floats) -> Self:
        return type(self)(self.score, self.size, weights, self.state)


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
        if score is None and not changes:
            return self.unchanged
        w, x, y = changes.pop("w", self.w), changes.pop("x", self.x), changes.pop("y", self.y)
        score, model = self.score if score is None else score, self.model(w)
        changes["scores" if model.is_multiclass else "score"] = lambda _: score
        vars(model).update(changes)
        size = model.update(x, y)
        state = vars(model).copy()
        for name in changes:
            del state[name]
        return Move(score, size or 0.0, weights_of(model), state)

    @cached_property
    def unchanged(self) -> Move:
        """Nearly every slip starts from this, so it is worked out once."""
        return self.taken(self.score)

    def model(self, w: Floats) -> Any:
        model = object.__new__(type(self.learner))
        vars(model).update(vars(self.learner))
        set_weights(model, w)
        return model

    def scored(self, w: Floats) -> Any:
        model = self.model(w)
        return model.scores(self.x) if model.is_multiclass else model.score(self.x)

    @cached_property
    def score(self) -> Any:
        return self.scored(self.w)

    @property
    def target(self) -> float:
        band = self.learner.band
        return band.positive if self.y > 0 else band.negative

    def passive(self, **changes: Any) -> Move:
        """With no pull, so that only the shrinking is left."""
        if not changes:
            return self.unpulled
        return replace(self.taken(**{"x": 0 * self.x} | changes), size=0.0)

    @cached_property
    def unpulled(self) -> Move:
        return self.passive(w=self.w)


def weights_of(model: Any) -> Floats:
    w = np.array(model.W if model.is_multiclass else model.w)
    if model.holds_bias:
        w[..., -1] += model.held_biases if model.is_multiclass else model.held_bias
    return w


def set_weights(model: Any, weights: Floats) -> None:
    w = np.array(weights, dtype=float)
    if model.holds_bias:
        held, w[..., -1] = w[..., -1].copy(), 0
        vars(model).update({"held_biases": held} if w.ndim == 2 else {"held_bias": float(held)})
    setattr(model, "W" if model.is_multiclass else "w", w)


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
