"""A trace as a table with one row for each step."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learners import Trace, measure
from learners.geometry import Floats
from marginlab.experiment.training import PLAIN, Convention, outputs

Columns = dict[str, NDArray[Any]]

DIGITS = 12  # enough to check against, and few enough that 0.1 + 0.2 reads 0.3
BIAS = re.compile(r"b(_.*|)")  # with what its weights' columns end in


def step_table(trace: Trace) -> Columns:
    """The columns by name. Steps, passes and points count from 1, as on screen."""
    steps = {"step": np.arange(1, trace.steps + 1)}
    if trace.learner.is_solver:
        return steps | pair_columns(trace)
    return steps | (sample_columns(trace) if trace.learner.is_online else pass_columns(trace))


def step_table_csv(trace: Trace, convention: Convention = PLAIN) -> str:
    """
    >>> from learners import LEARNERS, train
    >>> print(step_table_csv(train(LEARNERS["perceptron"](), [[1, 2]], [-1])), end="")
    step,pass,point,x1,x2,y,w1_before,w2_before,b_before,score,loss,verdict,updated,step_size,w1,w2,b
    1,1,1,1,2,-1,0,0,0,0,0,mistake,1,1,-1,-2,-1
    """
    table = with_bias_written(step_table(trace), convention.bias_form)
    if convention.labels != "signs":
        table = with_target_and_output(table, convention)
    cells = [
        column.tolist()
        if column.dtype.kind in "UO"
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
    if kept := kept_by(trace):
        after |= kept_columns(trace, kept)
    judged = {"score": scores}
    if trace.learner.is_multiclass:
        judged = {f"score_class{k}": column for k, column in enumerate(scores.T)}
        judged["prediction"] = trace.predicted(scores)
    return {
        "pass": np.arange(trace.steps) // len(trace.y) + 1,
        "point": trace.order + 1,
        **{f"x{k}": column for k, column in enumerate(trace.X[trace.order].T, start=1)},
        "y": trace.y[trace.order],
        **before,
        **judged,
        "loss": losses,
        "verdict": verdicts(trace),
        "updated": trace.updated,
        "step_size": trace.step_sizes,
        **after,
    }


def kept_by(trace: Trace) -> str:
    """What predicts, where that is not the weights that train: `mean`, `pocket` or `votes`."""
    if trace.iterates is None:
        return ""
    if trace.weights is None:
        return "votes"
    return "pocket" if trace.learner.predicts_with == "pocket" else "mean"


def kept_columns(trace: Trace, kept: str) -> Columns:
    if trace.weights is not None:
        return weight_columns(trace.weights[1:], f"_{kept}")
    steps = np.arange(trace.steps)
    return {"votes": 1 + steps - np.maximum.accumulate(steps * trace.updated)}


def pass_columns(trace: Trace) -> Columns:
    before, after = model_columns(trace)
    if trace.learner.descends:
        objective = measure(trace, None, np.arange(trace.steps))["objective"]
        return {**before, "objective": objective, "step_size": trace.step_sizes, **after}
    pulled = np.diff(trace.totals, axis=0, prepend=0) > 0
    wrong = [" ".join(map(str, np.flatnonzero(row) + 1)) for row in pulled]
    return {
        **before,
        "wrong_points": np.array(wrong, dtype=object),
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
    if trace.kernel is None or trace.weights is not None:
        weights = trace.trained_weights
        return weight_columns(weights[:-1], "_before"), weight_columns(weights[1:])
    assert trace.biases is not None
    return {"b_before": trace.biases[:-1]}, {"b": trace.biases[1:]}


def weight_columns(weights: Floats, suffix: str = "") -> Columns:
    if weights.ndim == 3:
        rows = (
            weight_columns(weights[:, k], f"_class{k}{suffix}") for k in range(weights.shape[1])
        )
        return {name: column for row in rows for name, column in row.items()}
    names = [*(f"w{k}" for k in range(1, weights.shape[1])), "b"]
    return {name + suffix: column for name, column in zip(names, weights.T, strict=True)}


def verdicts(trace: Trace) -> NDArray[np.str_]:
    """`tie` and `margin` were predicted correctly but updated: from on the line, or near it."""
    learner = trace.learner
    if learner.is_multiclass or learner.is_logistic or learner.band.kind == "fit":
        return np.where(trace.mistakes, "mistake", "correct")
    on_the_line = trace.updated & (trace.sample_scores == 0)
    cases = {"mistake": trace.mistakes, "tie": on_the_line, "margin": trace.updated}
    return np.select(list(cases.values()), list(cases), "correct")


def with_bias_written(table: Columns, form: str) -> Columns:
    """As w0 before its weights, or as theta = −b after them."""
    written: Columns = {}
    for name, column in table.items():
        bias = BIAS.fullmatch(name)
        if form == "first" and re.fullmatch(r"w1(_.*)?", name):
            written[f"w0{name[2:]}"] = table[f"b{name[2:]}"]
        if form == "last" or not bias:
            written[name] = column
        elif form == "threshold":
            written[f"theta{bias[1]}"] = -column
    return written


def with_target_and_output(table: Columns, convention: Convention) -> Columns:
    """For η(t − o)x."""
    output = outputs(table["y"], table["updated"])
    changed = {
        "y": {"t": convention.labelled(table["y"])},
        "score": {"score": table["score"], "o": convention.labelled(output)},
        "step_size": {"step_size": table["step_size"] / convention.gain},
    }
    parts = (changed.get(name, {name: column}) for name, column in table.items())
    return {name: column for part in parts for name, column in part.items()}
