"""The model that a run ends with, in words."""

from learners import Trace
from learners.geometry import Floats
from learners.votes import first_votes
from marginlab.analysis.measures import number
from marginlab.experiment.training import Convention
from marginlab.text import Catalogue

DIGITS, LONGEST_TUPLE = 4, 7  # as in `web/core/format.js`
MOST_LISTED_WEIGHTS = 9  # of many classes


def weights_label(weights: Floats, has_bias: bool, convention: Convention) -> str:
    """
    >>> weights_label([0.5, -1, 2], True, Convention(bias_form="threshold"))
    'w = (0.5, −1), θ = −2'
    """
    *w, b = weights
    entries = [number(weight, DIGITS) for weight in w]
    if len(entries) > LONGEST_TUPLE:
        entries[LONGEST_TUPLE - 2 : -1] = ["…"]
    bias = number(-b if convention.bias_form == "threshold" else b, DIGITS)
    return f"w = ({', '.join(entries)})" + f", {convention.bias_name} = {bias}" * has_bias


def result_of(
    trace: Trace, labels: tuple[str, ...], convention: Convention, text: Catalogue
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
    if not trace.learner.is_multiclass:
        label = weights_label(final, has_bias, convention)
        return text("result.line", weights=label), label
    if final.size > MOST_LISTED_WEIGHTS:
        return text("result.many_classes", count=len(final)), ""
    rows = (
        f"{name}: {weights_label(row, has_bias, convention)}"
        for name, row in zip(labels, final, strict=False)
    )
    return text("result.classes", weights="; ".join(rows)), ""
