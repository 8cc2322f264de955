"""`train`: check the input, run a copy of the learner, and return the record."""

import copy
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from learners.base import Learner
from learners.errors import InputError
from learners.geometry import Floats
from learners.options import MAX_MAGNITUDE, MAX_STEPS, Options
from learners.params import Choice, Configurable, Flag, Whole
from learners.trace import Trace
from learners.workings import Watcher


def random_seed(default: int, **only_if: tuple[object, ...]) -> Whole:
    return Whole(default, high=2**32, ends="[)", slider=(0, 99), step=1, only_if=only_if)


class Schedule(Configurable):
    """The valid values of the plain options of `train`."""

    passes = Whole(1, low=1, ends="[)", slider=(1, 50), step=1)
    shuffle = Flag(False)
    seed = random_seed(0)
    bias = Flag(True)
    tie = Choice("positive", ("positive", "mistake"))
    max_steps = Whole(MAX_STEPS, low=1, high=MAX_STEPS, ends="[]", slider=(1, MAX_STEPS))


def train(
    learner: Learner,
    X: ArrayLike,
    y: ArrayLike,
    *,
    passes: int | None = 1,
    shuffle: bool = False,
    seed: int = 0,
    bias: bool = True,
    initial: ArrayLike | None = None,
    tie: str = "positive",
    max_steps: int = MAX_STEPS,
    explain: bool = False,
) -> Trace:
    """Run `learner` on the points X (n × 2) with labels y (±1), recording every step.

    `passes=None` runs until a pass has no update, or to `max_steps`. `explain` also records the
    arithmetic and the source lines of each step. Neither the learner nor the arrays are changed.
    """
    if not isinstance(learner, Learner):
        raise InputError(f"learner must be an instance, such as PA(), not {learner!r}")
    points, labels = checked_samples(X, y)
    plain = Schedule(
        passes=1 if passes is None else passes,
        shuffle=shuffle,
        seed=seed,
        bias=bias,
        tie=tie,
        max_steps=max_steps,
    )
    check_size(learner, len(labels), plain.passes, plain.max_steps)
    start = checked_start(learner, initial, plain.bias)
    options = replace(Options(**plain.values, initial=start), passes=passes and plain.passes)

    record = record_explained if explain else type(learner).record
    with np.errstate(over="ignore", invalid="ignore"):
        trace = record(copy.deepcopy(learner), points, labels, options)
    if not np.isfinite(trace.totals if trace.weights is None else trace.weights).all():
        raise InputError("the weights overflowed; standardise the features", "overflow")
    # The trained copy may hold a kernel matrix, which the trace should not keep alive.
    return replace(trace, learner=copy.deepcopy(learner))


def record_explained(model: Learner, X: Floats, y: Floats, options: Options) -> Trace:
    watcher = Watcher(model.update, model.arithmetic())
    vars(model)["update"] = watcher.watched()
    trace = model.record(X, y, options)
    del vars(model)["update"]  # the cycle would keep the model, and any kernel matrix, alive
    return replace(trace, workings=watcher.workings(model, model.named_values(trace)))


def check_size(learner: Learner, n: int, passes: int, max_steps: int = MAX_STEPS) -> None:
    """Refuse a run that is past the limits, before any work is done."""
    if n > learner.max_points:
        raise InputError(
            f"{n:,} points are past the limit of {learner.max_points:,} for {learner.key}; "
            "use a subsample",
            "too_many_points",
            count=n,
            limit=learner.max_points,
        )
    if learner.is_online and n * passes > max_steps:
        raise InputError(
            f"{n:,} points × {passes:,} passes are past the limit of {max_steps:,} steps; "
            "lower passes",
            "too_many_steps",
            count=n * passes,
            limit=max_steps,
        )


def numbers(name: str, values: ArrayLike) -> Floats:
    """A finite float64 copy."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be a rectangular array of numbers: {error}") from None
    except OverflowError:
        array = np.array(2 * MAX_MAGNITUDE)  # refused below, like any other that is too large
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0, 0]
        raise InputError(f"{name} must be finite, but row {row} holds NaN or infinity")
    if np.abs(array).max(initial=0) > MAX_MAGNITUDE:
        raise InputError(f"{name} has values beyond ±{MAX_MAGNITUDE:g}; scale it", "overflow")
    return array


def checked_samples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    points, labels = numbers("X", X), numbers("the labels y (−1 or +1)", y)
    if points.size == 0:
        raise InputError("X is empty; at least one point is needed", "no_points")
    if points.ndim != 2 or points.shape[1] != 2:
        raise InputError(f"X must have shape (n, 2), not {points.shape}")
    if labels.shape != (len(points),):
        raise InputError(
            f"y must have shape ({len(points)},), one label for each row of X, not {labels.shape}"
        )
    if len(others := labels[np.abs(labels) != 1]):
        raise InputError(f"labels must be -1 or +1, but y holds {others[0]:g}")
    return points, labels


def checked_start(learner: Learner, initial: ArrayLike | None, bias: bool) -> tuple[float, ...]:
    start = np.zeros(3) if initial is None else numbers("initial", initial)
    if start.shape != (3,):
        raise InputError(f"initial must be (w1, w2, b), not of shape {start.shape}")
    if start[2] and not bias:
        raise InputError("initial must have b = 0 when bias is False")
    if start.any() and not learner.takes_initial:
        raise InputError(f"{learner.key} builds its model from the points, so initial must be 0")
    return tuple(start.tolist())
