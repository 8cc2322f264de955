"""The usual slips, each as a change to one step of the real rule.

Practice, the marking of sheets and `check` all blame a slip only where it gives the student's own
numbers. Its sentence is under `cause` in the catalogue.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import repeat
from math import inf, sqrt
from typing import Any

import numpy as np

from learners import Learner, LinearLearner
from learners.geometry import Floats
from marginlab.homework.turns import Move, Turn

Steer = Callable[[Turn], Move]
VARIANTS = ("mean_with_start", "pocket_ties", "pocket_line", "tie_last")  # as some books have it
TINY_LOSS = 2.0**-20  # so small that no cap cuts its step


@dataclass(frozen=True, eq=False)
class UsualSlip:
    key: str
    where: str  # the first number that it spoils: score, decision, step_size, weights or kept
    steer: Steer


def slips_of(learner: Learner) -> list[UsualSlip]:
    """Where two give the same numbers, the earlier is the likelier."""
    if learner.is_multiclass:
        parts = {"score": class_scores(), "decision": class_decisions(), "weights": class_weights()}
    elif isinstance(learner, LinearLearner) and learner.is_online:
        parts = {
            "decision": decisions(learner),
            "step_size": sizes(learner),
            "weights": weights(learner),
            "score": scores(learner),
            "kept": keeping(learner),
        }
    else:
        return []
    return [UsualSlip(key, where, steer) for where, each in parts.items() for key, steer in each]


def shrinks(learner: Any) -> bool:
    return bool(learner.has_penalty and learner.alpha > 0)


def with_last(vector: Floats, value: float | Floats) -> Floats:
    changed = vector.copy()
    changed[..., -1] = value
    return changed


def unbiased_score(t: Turn, times: int = 1) -> float | Floats:
    return t.score - times * t.w[..., -1]


def scores(learner: Learner) -> Iterator[tuple[str, Steer]]:
    yield "score_bias", lambda t: t.taken(unbiased_score(t))
    yield "no_bias", lambda t: t.taken(unbiased_score(t), x=with_last(t.x, 0))
    yield "score_margin", lambda t: t.taken(t.y * t.score)
    yield "score_sign", lambda t: t.taken(-t.score)
    yield "score_bias_sign", lambda t: t.taken(unbiased_score(t, 2))
    yield "score_stale", lambda t: t.taken(t.scored(t.start))
    if shrinks(learner):
        yield "score_shrunk", lambda t: t.taken(t.scored(t.passive().weights))


def decisions(learner: Learner) -> Iterator[tuple[str, Steer]]:
    def is_wrong(t: Turn) -> bool:
        return bool(t.learner.is_mistake(t.score, t.y))

    def forced(t: Turn, updates: bool) -> Move:
        return t.taken(is_mistake=lambda *_: updates, below=lambda *_: updates)

    yield "never", lambda t: t.passive().to(t.w)
    yield "always", lambda t: forced(t, True)
    yield "inverted", lambda t: forced(t, not t.taken().size)
    yield "label_zero", lambda t: t.taken() if t.y > 0 else t.passive()
    if learner.is_mistake_driven:
        yield "tie_ignored", lambda t: forced(t, t.y * t.score < 0)
        yield "output_zero", lambda t: forced(t, t.y < 0 or is_wrong(t))
        yield "output_zero", output_zero
    else:
        yield "always", unclipped
        yield "always", lambda t: t.taken(t.y * (t.target - abs(t.target - t.y * t.score)))
        yield "only_mistakes", lambda t: t.taken() if is_wrong(t) else t.passive()
        yield "only_mistakes", lambda t: t.taken() if t.y * t.score < 0 else t.passive()
        yield "only_mistakes", lambda t: t.taken() if t.y * t.score <= 0 else t.passive()
        yield "only_mistakes", lambda t: t.taken() if is_wrong(t) else t.passive().to(t.w)


def unclipped(t: Turn) -> Move:
    """With no max(0, …), a point beyond the margin has a negative loss, and pulls w back."""
    if (loss := t.target - t.y * t.score) >= 0:
        return t.taken()
    unit = t.taken(t.y * (t.target - TINY_LOSS), w=0 * t.w)
    scale = loss / TINY_LOSS
    return replace(unit, size=unit.size * scale, weights=t.w + unit.weights * scale)


def output_zero(t: Turn) -> Move:
    """η(t − o)x, where t is ±1 but o is 0 or 1."""
    output = t.learner.sign_of(t.score) > 0
    return t.taken(x=abs(t.y - output) * t.x, is_mistake=lambda *_: t.y != output)


def resized(t: Turn, size: float) -> Move:
    move = t.taken()
    if not move.size:
        return move
    return replace(move, size=size, weights=move.weights + (size - move.size) * t.y * t.x)


def divided_by(norm: Callable[[Turn], float], t: Turn) -> Move:
    """The rule sizes its step for an x of that squared length, so a cap stays in force."""
    if not norm(t) or not t.x.any():
        return t.taken()
    return resized(t, t.taken(x=t.x * sqrt(norm(t) / (t.x @ t.x))).size)


NORMS: dict[str, Callable[[Turn], Any]] = {
    "norm_bias": lambda t: t.x[:-1] @ t.x[:-1],
    "norm_root": lambda t: sqrt(t.x @ t.x),
    "norm_both": lambda t: sqrt(t.x[:-1] @ t.x[:-1]),
    "norm_missing": lambda t: 1,
    "norm_twice": lambda t: (t.x @ t.x) ** 2,
    "norm_sum": lambda t: t.x.sum() ** 2,
    "norm_absolute": lambda t: abs(t.x).sum(),
    "norm_weights": lambda t: t.w @ t.w,
}


def sizes(learner: Any) -> Iterator[tuple[str, Steer]]:
    def length(t: Turn) -> float:
        return float(t.x @ t.x) or 1

    def uncapped(t: Turn) -> float:
        return t.taken(C=inf).size

    if learner.divides_by_norm:
        yield from ((key, partial(divided_by, norm)) for key, norm in NORMS.items())
        yield "loss_sign", lambda t: resized(t, (t.target + t.y * t.score) / length(t))
    if learner.hinge_step:
        yield "loss_target", lambda t: replace(t.taken(t.score + t.y * t.target), score=t.score)
    if learner.hinge_step in ("capped", "damped"):
        yield "no_cap", lambda t: t.taken(C=inf)
    if learner.hinge_step == "capped":
        cap = learner.C
        yield "cap_larger", lambda t: resized(t, max(cap, uncapped(t)))
        yield "cap_larger", lambda t: t.taken().to(t.w + max(cap, uncapped(t)) * t.y * t.x)
        yield "cap_loss", lambda t: resized(t, min(cap / length(t), uncapped(t)))
    if learner.hinge_step == "damped":
        yield from (("damping", partial(Turn.taken, C=C)) for C in (1 / learner.C, learner.C / 2))


def bias_kept(t: Turn, move: Move, other: Floats) -> Move:
    return move.to(with_last(move.weights, other[..., -1]))


def pull_of(t: Turn) -> Floats:
    return t.taken().weights - t.passive().weights


def unsized(t: Turn) -> Floats:
    return t.passive().weights + bool(t.taken().size) * t.y * t.x


def weights(learner: Learner) -> Iterator[tuple[str, Steer]]:
    yield "pull_sign", lambda t: t.taken(x=-t.x)
    yield "pull_bias", lambda t: bias_kept(t, t.taken(), t.passive().weights)
    yield "pull_bias", lambda t: t.taken(x=with_last(t.x, 0))
    yield "bias_label", lambda t: t.taken(x=with_last(t.x, t.y * t.x[-1]))
    yield "bias_sign", lambda t: t.taken(x=with_last(t.x, -t.x[-1]))
    yield "pull_label", lambda t: t.taken(x=t.y * t.x)
    if shrinks(learner):
        yield "unshrunk", lambda t: t.taken().to(t.w + pull_of(t))
        yield "bias_unshrunk", lambda t: bias_kept(t, t.taken(), t.w + pull_of(t))
        yield "pull_bias_kept", lambda t: bias_kept(t, t.taken(), t.w)
        yield "shrunk_last", lambda t: t.taken().to(t.passive(w=t.w + pull_of(t)).weights)
        yield "shrunk_on_updates", lambda t: (m := t.taken()).to(m.weights if m.size else t.w)
        yield "shrunk_when_passive", lambda t: t.taken().to(unshrunk_if_pulled(t))
        yield "shrunk_sign", lambda t: t.taken().to(2 * t.w - t.passive().weights + pull_of(t))
    if learner.has_rate_schedule:
        yield "shrunk_rate", lambda t: t.taken(rates=repeat((t.learner.eta, t.learner.alpha)))
    if learner.divides_to_shrink:
        yield (
            "shrunk_first",
            lambda t: t.taken().to(t.passive().weights + t.taken().size * t.y * t.x),
        )
    yield "pull_size", lambda t: t.taken().to(unsized(t))
    yield "bias_size", lambda t: bias_kept(t, t.taken(), unsized(t))
    yield "replaced", replaced
    for order in ("in_turn", "bias_first", "bias_apart"):
        yield "one_at_a_time", partial(one_at_a_time, order)


def replaced(t: Turn) -> Move:
    """A bias that is held is no part of the step, and stays."""
    move, held = t.taken(), t.w * t.learner.holds_bias
    return move.to(pull_of(t) + with_last(0 * held, held[-1])) if move.size else move


def unshrunk_if_pulled(t: Turn) -> Floats:
    return t.w + pull_of(t) if t.taken().size else t.passive().weights


def one_at_a_time(order: str, t: Turn) -> Move:
    """Each weight takes its part of a step that is worked out afresh, from those moved so far."""
    *features, bias = each = list(range(len(t.w)))
    groups: Any = {"in_turn": each, "bias_first": [bias, *features], "bias_apart": [features, bias]}
    w = t.w.copy()
    for group in groups[order]:
        w[group] = replace(t, w=w).taken().weights[group]
    return t.taken().to(w)


def keeping(learner: Learner) -> Iterator[tuple[str, Steer]]:
    """These are the slips of a perceptron that predicts with other weights than it trains."""

    def kept(name: str, value: Callable[[Turn, Move], Floats]) -> Steer:
        return lambda t: replace(m := t.taken(), state=m.state | {name: value(t, m)})

    def pocket_on_ties(t: Turn, move: Move) -> Floats:
        ties = move.size and t.model(move.weights).errors() == t.learner.fewest
        return move.state["w" if ties else "pocket"]

    def pocket_by_line(t: Turn, move: Move) -> Floats:
        def errors(w: Floats) -> int:
            return int(((2 * t.learner.is_positive - 1) * t.learner.all_scores(w) <= 0).sum())

        return min(t.learner.pocket, move.state["w"], key=errors)

    def with_start(t: Turn, move: Move) -> Floats:
        return (move.state["total"] + t.start) / (move.state["count"] + 1)

    if learner.predicts_with == "mean":
        yield "not_averaged", kept("mean", lambda _, move: move.state["w"])
        yield "mean_undivided", kept("mean", lambda _, move: move.state["total"])
        yield "mean_with_start", kept("mean", with_start)
        yield "mean_of_updates", lambda t: m if (m := t.taken()).size else replace(m, state={})
    if learner.predicts_with == "pocket":
        yield "not_pocketed", kept("pocket", lambda _, move: move.state["w"])
        yield "pocket_ties", kept("pocket", pocket_on_ties)
        yield "pocket_line", kept("pocket", pocket_by_line)


def class_scores() -> Iterator[tuple[str, Steer]]:
    yield "score_bias", lambda t: t.taken(unbiased_score(t))
    yield "score_stale", lambda t: t.taken(t.scored(t.start))


def class_decisions() -> Iterator[tuple[str, Steer]]:
    yield "never", lambda t: t.passive()
    yield "smallest_score", lambda t: t.taken(-t.score)
    yield "tie_last", lambda t: t.taken(t.score + 1e-11 * np.arange(len(t.w)))


def class_weights() -> Iterator[tuple[str, Steer]]:
    def own(t: Turn) -> Floats:
        """1 in the row of the right class, and 0 in the others."""
        return np.eye(len(t.w))[t.y][:, None]

    def moved(t: Turn, change: Floats) -> Move:
        return t.taken().to(t.w + change)

    yield "class_sign", lambda t: t.taken(x=-t.x)
    yield "pull_only", lambda t: moved(t, own(t) * pull_of(t))
    yield "push_only", lambda t: moved(t, (1 - own(t)) * pull_of(t))
    yield "push_all", lambda t: moved(t, (2 * own(t) - 1) * pull_of(t)[t.y])
    yield "pull_bias_kept", lambda t: bias_kept(t, t.taken(), t.w)
