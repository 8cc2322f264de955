"""How good the model is at each step, over the whole set."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

import numpy as np

from learners.errors import InputError
from learners.geometry import Bools, Floats, Ints, augment
from learners.labels import numbered
from learners.multiclass_trace import MulticlassTrace
from learners.trace import Trace

MAX_CURVE_STEPS = 2_000
EXACT_WORK = 5_000_000  # steps × points up to which every step is measured all the same
LINEAR_CHUNK = 40_000  # scores held at once; this many stay in the processor's cache
KERNEL_CHUNK = 1_000_000  # larger, as each chunk evaluates the kernel afresh
BITS = np.array([float(byte.bit_count()) for byte in range(256)])


@dataclass(frozen=True)
class Curves:
    """Each series has one value for each of `steps`; NaN where it is not defined.

    - `objective`: the mean loss plus the penalty; for SMO the primal, beside `dual`.
    - `error`, `held_out`: the share of the training points, or the held-out ones, misclassified.
    - `recall_negative`, `recall_positive`: on the held-out points, if there are any.
    - `balanced`: the mean of the classes' errors, on the same points as the recalls.
    - `gap`: the distance to the nearest point, once every point is on its own side.
    - `width`: the margin, which is half the width of a band with a fixed target.
    - `support`: the number of ringed points.

    For a curved kernel, `gap` and `width` are distances in its feature space. A multi-class run
    has no distances, and `confusion` in place of the recalls.
    """

    steps: Ints
    series: dict[str, Floats]
    confusion: Ints | None = None  # (steps, K, K): points of the row's class, given the column's

    def __getitem__(self, name: str) -> Floats:
        return self.series[name]


def measure(
    trace: Trace, held_out: tuple[Floats, Floats] | None = None, steps: Ints | None = None
) -> Curves:
    """Measure at `steps`, which ascend; by default at every step, or 2,000 of a large run's."""
    if steps is None:
        steps = curve_steps(trace)
    if held_out:
        held_out = checked_held_out(trace, *held_out)
    distinct, position = np.unique(last_change(trace)[steps], return_inverse=True)
    is_multiclass = trace.learner.is_multiclass
    scores = KERNEL_CHUNK if trace.weights is None and not is_multiclass else LINEAR_CHUNK

    def in_chunks(measured: Callable[[Ints], dict[str, Any]], points: int) -> dict[str, Any]:
        size = max(1 if is_multiclass else 16, scores // points)
        chunks = [measured(distinct[k : k + size]) for k in range(0, len(distinct), size)]
        return {name: np.concatenate([c[name] for c in chunks])[position] for name in chunks[0]}

    on_training = measure_classes if is_multiclass else measure_chunk
    series = in_chunks(lambda chunk: on_training(trace, chunk), len(trace.y))
    if held_out:
        series |= in_chunks(partial(measure_held_out, trace, *held_out), len(held_out[1]))
    confusion = series.pop("confusion", None)
    return Curves(steps, series, None if confusion is None else confusion.astype(np.int64))


def measure_moving(
    trace: Trace, curves: Curves, places: Callable[[slice], Floats], y: Floats
) -> Curves:
    """Add the measures of held-out points that move. `places` has theirs at some of the steps."""
    size = max(1, LINEAR_CHUNK // len(y))
    rows = [slice(k, k + size) for k in range(0, len(curves.steps), size)]
    chunks = [held_out_rates(trace, trace.scores_each(curves.steps[k], places(k)), y) for k in rows]
    series = {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}
    confusion = series.pop("confusion", None)
    return Curves(curves.steps, curves.series | series, confusion)


def checked_held_out(trace: Trace, X: Floats, y: Floats) -> tuple[Floats, Floats]:
    points = trace.checked(X, "held-out points")
    labels = np.asarray(numbered(y, trace.labels, trace.learner.is_multiclass), dtype=float)
    if labels.shape != (len(points),):
        raise InputError(
            f"held-out labels must have shape ({len(points)},), one for each held-out point, "
            f"not {labels.shape}"
        )
    if isinstance(trace, MulticlassTrace):
        known, names = range(trace.classes), f"0 to {trace.classes - 1}"
    else:
        known, names = range(-1, 2), "-1 or +1"  # 0 passes for −1
    if len(others := labels[~np.isin(labels, known)]):
        raise InputError(f"held-out labels must be {names}, as in training, not {others[0]:g}")
    return points, labels


def curve_steps(trace: Trace) -> Ints:
    if trace.steps <= MAX_CURVE_STEPS or trace.steps * len(trace.y) <= EXACT_WORK:
        return np.arange(trace.steps + 1)
    # The first steps change the model most, so they are all kept.
    early = MAX_CURVE_STEPS // 10
    later = np.linspace(early, trace.steps, MAX_CURVE_STEPS - early).round().astype(np.int64)
    return np.concatenate([np.arange(early), later])


def last_change(trace: Trace) -> Ints:
    """For each step, the step since which the model has been the same."""
    changed = trace.updated
    if trace.weights is not None:
        changed = changed | np.diff(trace.weights, axis=0).reshape(trace.steps, -1).any(axis=1)
    elif trace.iterates is not None:  # each step adds a vote
        changed = np.ones(trace.steps, dtype=bool)
    return np.maximum.accumulate(np.arange(trace.steps + 1) * np.append(True, changed))


def measure_held_out(trace: Trace, X: Floats, y: Floats, steps: Ints) -> dict[str, Any]:
    return held_out_rates(trace, trace.scores_at(steps, X), y)


def held_out_rates(trace: Trace, scores: Floats, y: Floats) -> dict[str, Any]:
    if isinstance(trace, MulticlassTrace):
        return class_rates(trace.predicted(scores), y, trace.classes, "held_out")
    return said_rates(trace.options.says_positive(scores), y, "held_out")


def measure_chunk(trace: Trace, steps: Ints) -> dict[str, Floats]:
    scores = trace.scores_at(steps, trace.X)
    signed, band, says_positive = scores * trace.y, trace.learner.band, trace.options.says_positive
    targets = trace.targets_at(steps)
    losses = trace.learner.loss.of_samples(signed, targets)
    length, nearest = weight_lengths(trace, steps, scores), signed.min(axis=1)

    series = {"objective": losses.mean(axis=1)}
    if trace.learner.is_solver:
        series = primal_and_dual(trace, steps, length, losses, nearest)
    elif trace.weights is not None:
        w = trace.weights[steps]
        learnt = augment(w[:, :-1], bias=False) if trace.learner.holds_bias else w
        series["objective"] += trace.learner.loss.penalty(learnt)
    series |= said_rates(says_positive(scores), trace.y, "error")
    series["gap"] = quotient(np.where(nearest >= 0, nearest, np.nan), length)
    if band.positive + band.negative > 0 and not band.power:
        series["width"] = quotient(np.full(len(steps), (band.positive + band.negative) / 2), length)
    series["support"] = counts(trace.ringed_at(steps, signed, targets))
    return series


def measure_classes(trace: Trace, steps: Ints) -> dict[str, Any]:
    assert isinstance(trace, MulticlassTrace)
    scores = trace.scores_at(steps, trace.X)
    series: dict[str, Any] = {"objective": trace.losses(scores, trace.y).mean(axis=1)}
    learnt = trace.weights[steps]
    learnt[..., -1] *= not trace.learner.holds_bias
    series["objective"] += trace.learner.loss.penalty(learnt).sum(axis=-1)
    series |= class_rates(trace.predicted(scores), trace.y, trace.classes, "error")
    return series


def class_rates(said: Floats, y: Floats, classes: int, name: str) -> dict[str, Any]:
    """The error rate, under `name`, the confusion matrix, and the balanced error."""
    cells = (np.arange(len(said))[:, None] * classes + y) * classes + said
    tally = np.bincount(cells.astype(np.int64).ravel(), minlength=len(said) * classes**2)
    confusion = tally.reshape(-1, classes, classes)
    found, sizes = confusion.diagonal(axis1=1, axis2=2), confusion[0].sum(axis=1)
    return {
        name: (len(y) - found.sum(axis=1)) / len(y),
        "confusion": confusion,
        "balanced": 1 - (found[:, sizes > 0] / sizes[sizes > 0]).mean(axis=1),
    }


def weight_lengths(trace: Trace, steps: Ints, scores: Floats) -> Floats:
    """‖w‖ without the bias; for a kernel, in its feature space. A vote has none."""
    if trace.weights is not None:
        lengths: Floats = np.hypot.reduce(trace.weights[steps, :-1], axis=1, initial=0)
        return lengths
    if trace.biases is None:
        return np.full(len(steps), np.nan)
    terms = trace.alphas_at(steps) * trace.y * (scores - trace.biases[steps, None])
    return np.sqrt(np.maximum(0, terms.sum(axis=1)))


def primal_and_dual(
    trace: Trace, steps: Ints, length: Floats, losses: Floats, nearest: Floats
) -> dict[str, Floats]:
    cost = trace.learner.band.cap or inf
    if cost == inf:  # a hard margin is feasible only once rescaled to put the nearest point at 1
        primal = quotient(length, nearest) ** 2 / 2
    else:
        primal = length**2 / 2 + cost * losses.sum(axis=1)
    return {"objective": primal, "dual": trace.alphas_at(steps).sum(axis=1) - length**2 / 2}


def rates(scores: Floats, y: Floats, name: str) -> dict[str, Floats]:
    """`said_rates` of predictions, or of scores where 0 predicts +1."""
    return said_rates(scores >= 0, y, name)


def said_rates(said_positive: Bools, y: Floats, name: str) -> dict[str, Floats]:
    """The error rate, under `name`, the recall of each class, and the balanced error."""
    positive = y > 0
    found = counts(said_positive & positive)
    false_alarms = counts(said_positive) - found
    negatives = len(y) - (positives := np.count_nonzero(positive))
    recalls = found / (positives or np.nan), (negatives - false_alarms) / (negatives or np.nan)
    present = recalls[0] if not negatives else recalls[1] if not positives else None
    return {
        name: (false_alarms + positives - found) / len(y),
        "recall_positive": recalls[0],
        "recall_negative": recalls[1],
        "balanced": 1 - ((recalls[0] + recalls[1]) / 2 if present is None else present),
    }


def counts(rows: Bools) -> Floats:
    """The trues in each row. Counting them eight at a time is several times quicker."""
    return BITS.take(np.packbits(rows, axis=1)).sum(axis=1)


def quotient(top: Floats, bottom: Floats) -> Floats:
    with np.errstate(over="ignore"):  # next to no w has an endless margin
        return top / np.where(bottom > 0, bottom, np.nan)
