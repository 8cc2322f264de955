"""How a run ended, in the words that its user needs."""

from math import inf

from learners import Trace
from marginlab.data.points import Points
from marginlab.separation import is_separable


def wrong_at_end(trace: Trace) -> int:
    return int(((trace.scores(trace.X) >= 0) != (trace.y > 0)).sum())


def outcome(trace: Trace) -> str:
    """The trace's status, sharpened by whether any line could have separated the points."""
    learner, status = trace.learner, trace.status
    if status == "converged":
        if not learner.is_online:
            return "optimal"
        return "stalled" if wrong_at_end(trace) else "converged"
    if status == "collapsed":
        return status

    def separable() -> bool:
        return not wrong_at_end(trace) or is_separable(Points(trace.X, trace.y), trace.options.bias)

    is_line = trace.weights is not None
    if learner.is_online:
        return "not_separable" if is_line and not separable() else status
    if learner.band.cap == inf and (not separable() if is_line else status == "not_separable"):
        return "no_hard_margin"
    return "iteration_cap"
