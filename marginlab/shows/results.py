"""How a run has ended, and the model that it ends with, in words."""

import numpy as np

from learners import Trace
from learners.geometry import Floats
from learners.votes import first_votes
from marginlab.analysis.measures import number
from marginlab.analysis.outcome import wrong_at_end
from marginlab.data.points import Points, Units
from marginlab.experiment.training import Convention
from marginlab.text import Catalogue

DIGITS, LONGEST_TUPLE = 4, 7  # as in `web/core/format.js`
MOST_LISTED_WEIGHTS = 9  # of many classes


def ending_of(
    trace: Trace, points: Points, status: str, is_unbounded: bool, objective: float, text: Catalogue
) -> str:
    key, learner, wrong = status, trace.learner, wrong_at_end(trace)
    values = {"steps": trace.steps, "updates": int(trace.updated.sum()), "wrong": wrong}
    if is_unbounded:
        assert trace.weights is not None
        lengths = (np.linalg.norm(trace.weights[t, ..., :-1]) for t in (trace.steps // 2, -1))
        half, end = (number(float(each)) for each in lengths)
        return text("status.unbounded", half=half, end=end, wrong=wrong)
    if learner.descends:
        key = "elsewhere" if learner.descends == "elsewhere" else f"descent_{status == 'optimal'}"
        totals = {"right": len(points) - wrong, "total": len(points)}
        return text(f"status.{key.lower()}", objective=f"{objective:#.5g}", **totals)
    if status == "not_separable" and not trace.options.bias:
        key = "not_separable_origin"
    elif status == "not_separable" and (points.dimension != 2 or points.is_multiclass):
        key = "not_separable_weights"
    return text(f"status.{key}", **values)


def weights_label(
    weights: Floats, has_bias: bool, convention: Convention, digits: int = DIGITS
) -> str:
    """
    >>> weights_label([0.5, -1, 2], True, Convention(bias_form="threshold"))
    'w = (0.5, −1), θ = −2'
    """
    *w, b = weights
    entries = [number(weight, digits) for weight in w]
    if len(entries) > LONGEST_TUPLE:
        entries[LONGEST_TUPLE - 2 : -1] = ["…"]
    bias = number(-b if convention.bias_form == "threshold" else b, digits)
    return f"w = ({', '.join(entries)})" + f", {convention.bias_name} = {bias}" * has_bias


def result_of(
    trace: Trace,
    labels: tuple[str, ...],
    convention: Convention,
    text: Catalogue,
    units: Units | None = None,
) -> tuple[str, str]:
    """A sentence; and, where the model has one w, a label for its picture."""
    has_bias = trace.options.bias
    if trace.weights is None and trace.iterates is not None:
        return text("result.votes", count=len(first_votes(trace.iterates))), ""
    if trace.weights is None:
        assert trace.biases is not None
        count, b = int((trace.alphas > 0).sum()), number(trace.biases[-1], DIGITS)
        return text("result.kernel" if has_bias else "result.kernel_unbiased", count=count, b=b), ""
    final = trace.weights[-1]
    # Points that were lifted after they were standardised have no w in other units.
    own = units.own_weights(final) if units and len(units.mean) == trace.X.shape[1] else None
    own = own if own is not None and np.isfinite(own).all() else None
    if not trace.learner.is_multiclass:
        digits = DIGITS + bool(trace.learner.descends)  # An optimum is compared with a book's.
        label = weights_label(final, has_bias, convention, digits)
        if own is None:
            return text("result.line", weights=label), label
        in_own = weights_label(own, True, convention, digits)
        return text("result.line_own", weights=label, own=in_own), in_own if len(
            own
        ) <= 3 else label
    if final.size > MOST_LISTED_WEIGHTS:
        return text("result.many_classes", count=len(final)), ""
    rows = (
        f"{name}: {weights_label(row, has_bias or own is not None, convention)}"
        for name, row in zip(labels, final if own is None else own, strict=False)
    )
    key = "result.classes" if own is None else "result.classes_own"
    return text(key, weights="; ".join(rows)), ""
