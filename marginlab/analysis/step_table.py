"""A trace as a table with one row for each step."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from learners import Trace
from learners.geometry import Floats

Columns = dict[str, NDArray[Any]]

DIGITS = 12  # enough to check against, and few enough that 0.1 + 0.2 reads 0.3


def step_table(trace: Trace) -> Columns:
    """The columns by name. Steps, passes and points count from 1, as on screen."""
    steps = {"step": np.arange(1, trace.steps + 1)}
    return steps | (sample_columns(trace) if trace.learner.is_online else pair_columns(trace))


def step_table_csv(trace: Trace) -> str:
    """
    >>> from learners import LEARNERS, train
    >>> print(step_table_csv(train(LEARNERS["perceptron"](), [[1, 2]], [-1])), end="")
    step,pass,point,x1,x2,y,w1_before,w2_before,b_before,score,loss,verdict,updated,step_size,w1,w2,b
    1,1,1,1,2,-1,0,0,0,0,0,mistake,1,1,-1,-2,-1
    """
    table = step_table(trace)
    cells = [
        column.tolist()
        if column.dtype.kind == "U"
        else [f"{value + 0:.{DIGITS}g}" for value in column.tolist()]  # + 0 turns −0 into 0
        for column in table.values()
    ]
    return "".join(",".join(row) + "\n" for row in [list(table), *zip(*cells, strict=True)])


def sample_columns(trace: Trace) -> Columns:
    scores, losses = trace.sample_scores, trace.sample_losses
    assert scores is not None and losses is not None
    before, after = model_columns(trace)
    if trace.kernel:
        before["alpha_before"] = trace.totals[:, 0] - trace.step_sizes
        after["alpha"] = trace.totals[:, 0]
    if trace.iterates is not None and trace.weights is not None:
        after |= weight_columns(trace.weights[1:], "_mean")
    return {
        "pass": np.arange(trace.steps) // len(trace.y) + 1,
        "point": trace.order + 1,
        "x1": trace.X[trace.order, 0],
        "x2": trace.X[trace.order, 1],
        "y": trace.y[trace.order],
        **before,
        "score": scores,
        "loss": losses,
        "verdict": verdicts(trace),
        "updated": trace.updated,
        "step_size": trace.step_sizes,
        **after,
    }


def pair_columns(trace: Trace) -> Columns:
    before, after = model_columns(trace)
    return {
        "point_i": trace.touched[:, 0] + 1,
        "point_j": trace.touched[:, 1] + 1,
        **before,
        "step_size": trace.step_sizes,
        "alpha_i": trace.totals[:, 0],
        "alpha_j": trace.totals[:, 1],
        **after,
    }


def model_columns(trace: Trace) -> tuple[Columns, Columns]:
    """The weights that train, before and after each step. A curved model has only its bias."""
    weights = trace.weights if trace.iterates is None else trace.iterates
    if weights is not None:
        return weight_columns(weights[:-1], "_before"), weight_columns(weights[1:])
    assert trace.biases is not None
    return {"b_before": trace.biases[:-1]}, {"b": trace.biases[1:]}


def weight_columns(weights: Floats, suffix: str = "") -> Columns:
    return {name + suffix: weights[:, k] for k, name in enumerate(("w1", "w2", "b"))}


def verdicts(trace: Trace) -> NDArray[np.str_]:
    """`tie` and `margin` were predicted correctly but updated: from on the line, or near it."""
    on_the_line = trace.updated & (trace.sample_scores == 0)
    cases = {"mistake": trace.mistakes, "tie": on_the_line, "margin": trace.updated}
    return np.select(list(cases.values()), list(cases), "correct")
