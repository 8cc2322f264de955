"""What a student's numbers are compared with: the right rule, and all its rivals."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, permutations, product
from typing import Any

import numpy as np

from learners import EVERY_LEARNER, Choice, Flag, InputError, Learner, Number, Trace, train
from learners.geometry import Floats, augment
from learners.multiclass_trace import own
from learners.options import TIES
from marginlab.checking.code_slips import code_slips_of
from marginlab.experiment.training import Training, has_delta_form
from marginlab.homework.slips import UsualSlip, slips_of
from marginlab.homework.turns import steered

MOST_STEPS_TO_CLEAN = 600
CLOSE = 1e-9  # to a threshold, where another order of operations could fall on the other side
GRAIN = 2**16  # sums and products of small multiples of its inverse are exact in any order


@dataclass(frozen=True, eq=False)
class Case:
    X: Floats
    y: Floats
    start: Floats | None = None  # none if it is the rule's own
    passes: int = 1
    classes: int = 2

    def cut(self, count: int) -> "Case":
        return replace(self, X=self.X[:count], y=self.y[:count], passes=1)


@dataclass(frozen=True)
class Rule:
    learner: Learner
    training: Training
    slip: UsualSlip | None = None

    def start(self, case: Case) -> Floats:
        if case.start is not None:
            return case.start
        rows = self.training.start(self.learner, case.X.shape[1], case.classes)
        return rows if self.learner.is_multiclass else rows[0]

    def options(self, case: Case) -> dict[str, Any]:
        training = self.training
        shared = {
            name: getattr(training, name) for name in ("shuffle", "bias", "learn_bias", "tie")
        }
        return shared | {"seed": training.order, "initial": self.start(case)}

    def run(self, case: Case, passes: int | None, explain: bool = False) -> Trace | None:
        """None where the rule itself breaks down."""
        limit: Any = {} if passes else {"max_steps": max(MOST_STEPS_TO_CLEAN, len(case.y))}
        try:
            learner = self.training.convention(self.learner).trained(self.learner)
            learner = steered(learner, self.slip.steer) if self.slip else learner
            options = self.options(case) | limit
            with np.errstate(all="ignore"):
                trace = train(learner, case.X, case.y, passes=passes, explain=explain, **options)
        except (ValueError, ArithmeticError):
            return None
        return None if trace.status in ("diverged", "collapsed") else trace

    def under(self, **switches: Any) -> "Rule":
        return replace(self, training=self.training.replace(**switches))


def is_exact(values: Floats) -> Any:
    """For each row."""
    return ~(values * GRAIN % 1).reshape(len(values), -1).any(axis=1)


def hangs_on_rounding(trace: Trace) -> bool:
    """Whether a decision lies on its threshold, with numbers that binary does not hold exactly.

    Right code may then decide either way, so such a run proves nothing.
    """
    learner, states = trace.learner, trace.trained_weights
    if learner.family == "gaussian" and not learner.has_fixed_target:
        return False  # its step fades to nothing at the threshold
    if learner.descends:
        return False  # it decides nothing
    settings = np.array([[value for value in learner.values.values() if type(value) is float]])
    inexact = ~np.logical_and.accumulate(is_exact(states))
    inexact[1:] |= np.maximum.accumulate(trace.updated) & ~is_exact(
        settings[np.isfinite(settings)][None]
    )
    if learner.is_multiclass:
        assert trace.sample_scores is not None
        best = np.sort(trace.sample_scores)[:, -2:]
        gaps = best[:, 1] - best[:, 0]
        if learner.loss.shape == "rivals":
            right = own(trace.sample_scores, trace.y[trace.order])
            gaps = abs(1 + trace.sample_scores - right[:, None]).min(axis=1)
    elif learner.judges_all_points:
        return bool((abs(states @ augment(trace.X).T).min(axis=1) < CLOSE)[inexact].any())
    else:
        assert trace.sample_scores is not None
        t, m = np.arange(trace.steps), trace.y[trace.order] * trace.sample_scores
        targets = np.broadcast_to(trace.targets_at(t), (trace.steps, len(trace.y)))[t, trace.order]
        gaps = np.minimum(abs(m), abs(m - targets))
    has_weights = states[:-1].reshape(trace.steps, -1).any(axis=1)  # 0 times anything is exact
    return bool(
        (gaps < CLOSE)[inexact[:-1] | (~is_exact(trace.X)[trace.order] & has_weights)].any()
    )


def rivals_of(
    right: Rule,
    numbers: Sequence[float] = (),
    starts: Sequence[Floats] = (),
    given: Collection[str] = (),
) -> Iterator[Rule]:
    """The likeliest first. `numbers` stand in the student's code, and it may begin from `starts`.

    The parameters that it was `given` cannot be what it has at another value.
    """
    for rival in every_rival(right, numbers, starts):
        values = rival.learner.values
        if all(
            values.get(name, value) == value
            for name, value in right.learner.values.items()
            if name in given
        ):
            yield rival


def every_rival(right: Rule, numbers: Sequence[float], starts: Sequence[Floats]) -> Iterator[Rule]:
    ties = [right] + [right.under(tie=tie) for tie in TIES if tie != right.training.tie]
    ties = ties[:1] if right.learner.is_multiclass else ties
    courses = [each for rule in ties for each in conventions(rule)]
    yield from courses[1:]
    for start, rule in product(starts, courses):
        yield rule.under(initial=np.atleast_2d(start))
    named = list(settings(right.learner, numbers))
    yield from (replace(rule, learner=learner) for learner in named for rule in ties)
    slips = slips_of(right.learner) + code_slips_of(right.learner)
    yield from (replace(rule, slip=slip) for slip in slips for rule in ties)
    yield from (replace(rule, learner=other) for other in relatives(right.learner) for rule in ties)
    for param in right.learner.active_params:
        stops = param.stops() if isinstance(param, Number) else []
        for learner in each_valid(right.learner, [{param.name: stop} for stop in stops]):
            yield from (replace(rule, learner=learner) for rule in ties[:2])
    forms = [rule for rule in courses if rule.training.labels == right.training.labels]
    yield from (
        replace(rule, learner=learner) for learner in named for rule in forms if rule not in ties
    )
    for learner in named:
        yield from (
            Rule(learner, rule.training, slip) for slip in slips_of(learner) for rule in ties
        )
    # Labels of 0 and 1 would explain, and be explained by, the slips that are about them.
    others = [slip for slip in slips if slip.key not in ("label_zero", "output_zero", "never")]
    for rule in (rule for rule in courses if rule not in ties):
        yield from (replace(rule, slip=slip) for slip in others)


def conventions(rule: Rule) -> Iterator[Rule]:
    """The rule itself first. A bias that is left out counts as a slip, not as one of these."""
    training = rule.training
    labels = ["signs", "zero_one"] + ["difference"] * has_delta_form(rule.learner)
    choices = {
        "bias": [True],
        "learn_bias": [True],
        "bias_form": Training.bias_form.options if training.bias else [],
        "labels": [] if rule.learner.is_multiclass else labels,
    }
    each = [dict.fromkeys([getattr(training, name), *values]) for name, values in choices.items()]
    return (rule.under(**dict(zip(choices, values, strict=True))) for values in product(*each))


def each_valid(learner: Learner, changes: Sequence[dict[str, Any]]) -> Iterator[Learner]:
    for change in changes:
        with suppress(InputError):
            if (other := learner.replace(**change)) != learner:
                yield other


def settings(learner: Learner, numbers: Sequence[float]) -> Iterator[Learner]:
    """With a switch thrown, or with one or two parameters at numbers that the student wrote."""
    changes: list[dict[str, Any]] = []
    for param in learner.active_params:
        if isinstance(param, Flag | Choice):
            options = param.options if isinstance(param, Choice) else (False, True)
            changes += [{param.name: option} for option in options]
    names = [param.name for param in learner.active_params if isinstance(param, Number)]
    for some in [*combinations(names, 1), *combinations(names, 2)]:
        changes += [dict(zip(some, each, strict=True)) for each in permutations(numbers, len(some))]
    return each_valid(learner, changes)


def relatives(learner: Learner) -> Iterator[Learner]:
    """The other learners of its kind, with the parameters that they share."""
    for kind in EVERY_LEARNER.values():
        alike = (kind.is_multiclass, kind.is_online) == (learner.is_multiclass, learner.is_online)
        has_one_w = kind.takes_initial and kind.predicts_with != "votes"
        if alike and has_one_w and kind.key != learner.key:
            with suppress(InputError):
                yield kind(**{k: value for k, value in learner.values.items() if k in kind.params})
