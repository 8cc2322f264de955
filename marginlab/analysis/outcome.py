"""How a run ended, in the words that its user needs."""

from dataclasses import dataclass
from math import inf

import numpy as np

from learners import Learner, Trace
from marginlab.analysis.separation import is_separable
from marginlab.cache import cached
from marginlab.data.points import Points
from marginlab.experiment import Experiment
from marginlab.experiment.budget import job_size, was_cut_short
from marginlab.workers import shared_out

MOST_DECIDED_WEIGHTS = 150  # of many classes; with more, the test of separability outlasts the run


@dataclass(frozen=True)
class Final:
    """What is kept of a run that is made only for its result."""

    status: str  # the trace's
    steps: int
    cut_short: bool
    values: dict[str, float]  # each curve at the last step


@cached
@shared_out(job_size)
def final_of(single: Experiment, max_steps: int) -> Final:
    trace = single.run(max_steps=max_steps)
    curves = single.points.measure(trace, np.array([trace.steps]))
    values = {key: float(series[0]) for key, series in curves.series.items()}
    return Final(trace.status, trace.steps, was_cut_short(trace), values)


def wrong_at_end(trace: Trace) -> int:
    return int((trace.predicted(trace.scores(trace.X)) != trace.y).sum())


def outcome(trace: Trace) -> str:
    """The trace's status, sharpened by whether any line could have separated the points."""
    points, wrong = Points.of(trace), wrong_at_end(trace) > 0
    return sharpened(trace.status, trace.learner, points, trace.options.bias, wrong)


def grows_without_end(trace: Trace) -> bool:
    """On separable points the logistic loss has no minimum, unless a penalty gives it one."""
    loss, learner = trace.learner.loss, trace.learner
    if trace.status == "unbounded":
        return True
    if loss.shape != "logistic" or loss.l1 or loss.l2 or learner.descends == "elsewhere":
        return False
    points = Points.of(trace)
    if not wrong_at_end(trace) and not learner.holds_bias:
        return True
    is_decided = len(points.classes) * points.dimension <= MOST_DECIDED_WEIGHTS
    return (is_decided or not points.is_multiclass) and is_separable(
        points, trace.options.moves_bias
    )


def final_outcome(single: Experiment, max_steps: int) -> str:
    final, bias = final_of(single, max_steps), single.has_bias
    return sharpened(final.status, single.learner, single.points, bias, final.values["error"] > 0)


def sharpened(status: str, learner: Learner, points: Points, bias: bool, wrong: bool) -> str:
    if status == "converged":
        if learner.is_solver or learner.descends:
            return "optimal"
        return "stalled" if wrong else "converged"
    if status in ("collapsed", "diverged", "unbounded") or learner.descends:
        return status

    def separable() -> bool:
        return not wrong or is_separable(points, bias)

    if points.is_multiclass and len(points.classes) * points.dimension > MOST_DECIDED_WEIGHTS:
        return status
    if not learner.is_solver:
        return "not_separable" if learner.is_line and not separable() else status
    impossible = not separable() if learner.is_line else status == "not_separable"
    return "no_hard_margin" if learner.band.cap == inf and impossible else "iteration_cap"
