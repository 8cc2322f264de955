"""The habits that show in work by hand. A habit is one mistaken idea, and costs one mark.

Most are a single slip of `slips.py`. Some spoil several numbers of a step: whoever forgets the bias
leaves it out of the score, the norm and the update.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from learners import Learner
from marginlab.experiment.training import Convention
from marginlab.homework.problems import Workable
from marginlab.homework.slips import (
    Steer,
    UsualSlip,
    divided_by,
    resized,
    shrinks,
    slips_of,
    with_last,
)
from marginlab.homework.turns import Move, Turn

STAGES = ("score", "decision", "step_size", "weights")
LEFT_OUT = (
    "never",  # an update that is never made is work left undone, and no habit
    "no_bias",  # it is put together from its parts below
    "one_at_a_time",  # only a program does this
)
# These fit nearly any one wrong decision, so it takes two to show them.
SWEEPING = ("always", "inverted", "label_zero", "output_zero", "smallest_score")
# The slips that make up each wider habit, by the stage at which they show.
WIDER = {
    "no_bias": "score:score_bias step_size:norm_bias weights:pull_bias weights:pull_bias_kept",
    "signed_score": "score:score_margin decision:score_margin step_size:score_margin",
    "loss_for_score": "decision:loss_target step_size:loss_target",
    "no_hinge": "decision:always step_size:always",
    "mixed_labels": "decision:output_zero weights:output_zero",
    "idle": "decision:only_mistakes weights:shrunk_on_updates",
    "loss_in_the_box": "step_size:norm_missing weights:divided_later",
    "bias_last": "score:score_order weights:pull_order",
    "swapped": "score:score_swapped weights:pull_swapped",
    "not_held": "step_size:norm_held weights:held_moved weights:held_shrunk weights:held_learnt",
}
ONLY_AS_PARTS = ("divided_later",)


@dataclass(frozen=True, eq=False)
class Habit:
    name: str
    slips: dict[str, list[UsualSlip]]  # by stage; any one of a stage's may give its numbers

    @property
    def is_sweeping(self) -> bool:
        return any(slip.key in SWEEPING for slip in self.slips.get("decision", ()))


ROUNDS_TOO_FAR = Habit("coarse", {})


def stages_of(learner: Learner) -> tuple[str, ...]:
    """The parts of a step that are written down. PA and logistic regression have a step size."""
    has_size = learner.hinge_step or learner.is_logistic
    return tuple(stage for stage in STAGES if stage != "step_size" or has_size)


def habits_in(problem: Workable) -> list[Habit]:
    trace = problem.trace
    return habits_of(trace.learner, problem.convention, not trace.options.learn_bias)


@lru_cache(maxsize=256)
def habits_of(learner: Learner, convention: Convention, holds_bias: bool) -> list[Habit]:
    """Where two give the same numbers, the earlier is the likelier."""
    by_hand = [UsualSlip(*each) for each in misreadings(learner, convention, holds_bias)]
    by_key: dict[str, list[UsualSlip]] = {}
    for slip in [*slips_of(learner), *by_hand]:
        if slip.key == "pull_size" and convention.gain != 1:
            slip = replace(slip, key="pull_halved")
        if slip.key not in LEFT_OUT and slip.where in STAGES:
            by_key.setdefault(slip.key, []).append(slip)
    single = [
        Habit(key, {slips[0].where: slips})
        for key, slips in by_key.items()
        if key not in ONLY_AS_PARTS
    ]
    wider = [Habit(name, {}) for name in WIDER]
    for habit in wider:
        for stage, key in (part.split(":") for part in WIDER[habit.name].split()):
            if key in by_key and stage in stages_of(learner):
                habit.slips.setdefault(stage, []).extend(by_key[key])
    return [*single, *(habit for habit in wider if len(habit.slips) > 1), ROUNDS_TOO_FAR]


def misreadings(
    learner: Learner, convention: Convention, holds_bias: bool
) -> Iterator[tuple[str, str, Steer]]:
    """The slips that come from reading a sheet, which a program does not make."""

    def with_bias(t: Turn, moves: bool, shrinks: bool) -> Move:
        move, kept = t.taken(), t.passive(w=np.ones(3)).weights[0] if shrinks else 1
        return move.to(with_last(move.weights, kept * t.w[-1] + moves * move.size * t.y))

    yield "score_swapped", "score", lambda t: t.taken(t.scored(t.w[..., [1, 0, 2]]))
    yield "pull_swapped", "weights", lambda t: t.taken(x=t.x[[1, 0, 2]])
    if convention.bias_form == "first":
        yield "score_order", "score", lambda t: t.taken(t.scored(np.roll(t.w, 1, axis=-1)))
        yield "pull_order", "weights", lambda t: t.taken(x=np.roll(t.x, -1))
    if learner.is_multiclass:
        if holds_bias:
            yield "held_moved", "weights", lambda t: t.taken(x=with_last(t.x, 1))
        return
    yield "divided_later", "weights", lambda t: resized(t, t.taken().size / float(t.x @ t.x))
    if holds_bias:
        yield "norm_held", "step_size", partial(divided_by, lambda t: float(t.x @ t.x) + 1)
        yield "held_moved", "weights", partial(with_bias, moves=True, shrinks=False)
    if holds_bias and shrinks(learner):
        yield "held_shrunk", "weights", partial(with_bias, moves=False, shrinks=True)
        yield "held_learnt", "weights", partial(with_bias, moves=True, shrinks=True)
