"""Slips that are made in code, and not on paper."""

from collections.abc import Iterator

from learners import Learner, LinearLearner
from learners.losses import sigmoid
from marginlab.homework.slips import Steer, UsualSlip, resized, with_last
from marginlab.homework.turns import Move, Turn


def code_slips_of(learner: Learner) -> list[UsualSlip]:
    if not (isinstance(learner, LinearLearner) and learner.is_online):
        return []
    return [UsualSlip(key, "weights", steer) for key, steer in steers(learner)]


def steers(learner: Learner) -> Iterator[tuple[str, Steer]]:
    yield "bias_in_loop", lambda t: t.taken(x=with_last(t.x, (len(t.x) - 1) * t.x[-1]))
    yield "bracket", lambda t: t.taken(t.score + (t.y - 1) * t.w[-1])
    yield "doubled", lambda t: m.to(m.weights + t.w) if (m := t.taken()).size else m
    if learner.is_mistake_driven:
        yield "cut_at_half", lambda t: t.taken(t.score - 0.5)
    if learner.is_logistic:
        yield "squared_error", squared_error


def squared_error(t: Turn) -> Move:
    p = sigmoid(t.score)
    return resized(t, t.taken().size * p * (1 - p))
