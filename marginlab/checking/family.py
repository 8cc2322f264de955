"""A rule under every convention at once: thousands of rates, ties and schedules in one array.

`train` runs one of them at a time, which is too slow for a search. A test holds the two together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import Any

import numpy as np

from learners.geometry import Floats, Ints
from learners.losses import sigmoids


@dataclass(frozen=True)
class Family:
    """A learner's rule, as far as conventions do not change it."""

    pull: str
    order: str = "in_order"
    decay: str = "none"  # that it has without being asked
    averages: bool = False


FAMILIES = {
    "perceptron": Family("mistake"),
    "averaged": Family("mistake", averages=True),
    "batch_perceptron": Family("mistake", order="sum"),
    "svm": Family("hinge"),
    "pegasos": Family("hinge", decay="linear"),
    "logistic": Family("sigmoid"),
    "logistic_gd": Family("sigmoid", order="mean"),
    "adaline": Family("residual"),
    "pa": Family("exact"),
    "pa1": Family("capped"),
    "pa2": Family("damped"),
}
BATCHES = ("mean", "sum")
ORDERS = ("in_order", *BATCHES, "own", "drawn")
TIES, DECAYS = ("positive", "mistake", "negative"), ("none", "sqrt", "linear")
CHOICES = ("eta", "gain", "alpha", "C", "tie", "decay", "shrink_bias", "norm_bias", "low")
Grid = np.ndarray[Any, Any]  # a record of `CHOICES` for each convention


def grid_for(family: Family, numbers: Sequence[float], points: int) -> Grid:
    """The rates and penalties are the code's own numbers, as books scale them."""
    pull, plain = family.pull, sorted({1.0, *numbers})
    scaled = sorted({each * by for each in plain for by in (1, 2, 1 / points, 2 / points)})
    inverse = sorted({*plain, *(1 / each for each in plain)})
    usual: dict[str, Sequence[float]] = dict.fromkeys(CHOICES, (1,))
    usual |= {"alpha": (0,), "tie": (0,), "decay": (0,), "low": (-1,)}
    penalised = {"eta": plain, "alpha": scaled, "shrink_bias": (1, 0), "decay": (0, 1, 2)}
    own: Any = {
        "mistake": {"eta": plain, "gain": (1, 2), "tie": (0, 1, 2)},
        "hinge": penalised | {"tie": (0, 1)},
        "sigmoid": penalised | {"alpha": [0, *scaled]},
        "residual": {"eta": plain, "gain": (1, 2), "low": (-1, 0)},
    }.get(pull, {"C": inverse if pull != "exact" else (1,), "norm_bias": (1, 0)})
    if family.decay != "none":
        own |= {"eta": inverse, "decay": (1, 2)}
    grid = np.array([*product(*(usual | own).values())], dtype=[(name, float) for name in CHOICES])
    if family.decay != "none":  # Pegasos's step is 1/(αt), or in some courses 1/√t.
        rate = grid["eta"] * np.where(grid["decay"] == 2, grid["alpha"], 1)
        return grid[np.isclose(rate, 1)]
    return grid


@dataclass(frozen=True)
class Schedule:
    """How the points are gone through: singly in some order, or as a batch's mean or sum."""

    order: str
    count: int  # of passes, or of steps if the points are drawn
    has_bias: bool
    start: tuple[float, ...]

    def sequences(self, n: int) -> Ints:
        """A row for each way in which the points may come."""
        if self.order == "drawn":
            return np.array([*product(range(n), repeat=self.count)])
        orders = [*permutations(range(n))][: None if self.order == "own" else 1]
        if self.count > 2:
            return np.tile(orders, self.count)
        return np.reshape([*product(orders, repeat=self.count)], (-1, n * self.count))


def pull_of(kind: str, of: dict[str, Any], score: Floats, x: Floats, y: Floats) -> Any:
    """How many times y·x the step is, before the rate. `low` is the target of the class −1."""
    m = y * score
    if kind == "mistake":
        loses_tie = (of["tie"] == 1) | (np.where(of["tie"] == 0, 1, -1) != y)
        return (m < 0) | ((m == 0) & loses_tie)
    if kind == "hinge":
        return (m < 1) | ((m == 1) & (of["tie"] == 1))
    if kind == "sigmoid":
        return sigmoids(-m)
    if kind == "residual":
        return y * (np.maximum(y, of["low"]) - score)
    loss, norm = np.maximum(0, 1 - m), (x[..., :-1] ** 2).sum(-1) + of["norm_bias"] * x[..., -1]
    if kind == "damped":
        return loss / (norm + 1 / (2 * of["C"]))
    return np.minimum(loss / norm, of["C"] if kind == "capped" else np.inf)


@np.errstate(all="ignore")
def final_weights(family: Family, grid: Grid, schedule: Schedule, X: Floats, y: Floats) -> Floats:
    """(conventions, sequences, features + 1)."""
    X = np.column_stack([X, np.full(len(X), schedule.has_bias)])
    of = {name: grid[name].copy() for name in CHOICES}
    is_batch = schedule.order in BATCHES
    # A step's rows have the axes: sequence, and point within the step.
    batches = np.tile(np.arange(len(y)), (schedule.count, 1, 1))
    steps = batches if is_batch else schedule.sequences(len(y)).T[..., None]
    # The conventions are the last axis here, since NumPy is quick only along a long one.
    w = np.tile(np.array(schedule.start)[:, None], (steps.shape[1], 1, len(grid)))
    alphas = np.vstack([*[of["alpha"]] * (X.shape[1] - 1), of["alpha"] * of["shrink_bias"]])
    gain, total = of["gain"] / (len(y) if schedule.order == "mean" else 1), 0 * w
    for t, rows in enumerate(steps, start=1):
        x, labels = X[rows], y[rows][..., None]
        scores = np.einsum("spf,sfc->spc", x, w)
        pulls = pull_of(family.pull, of, scores, x[:, :, None], labels) * labels
        pull = np.einsum("spf,spc->sfc", x, pulls)
        w = w + of["eta"] / t ** (of["decay"] / 2) * (gain * pull - alphas * w)
        total += w
    return (total / len(steps) if family.averages else w).transpose(2, 0, 1)
