"""`train`: check the input, run a copy of the learner, and return the record."""

import copy
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from learners.base import Learner
from learners.errors import InputError
from learners.geometry import Floats
from learners.labels import column_names, frame_values, label_names, numbered
from learners.options import MAX_CLASSES, MAX_MAGNITUDE, MAX_STEPS, TIES, Options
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
    learn_bias = Flag(True)
    tie = Choice("positive", TIES)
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
    learn_bias: bool = True,
) -> Trace:
    """Run `learner` on the points X (n × d) with labels y, recording every step.

    X may be a data frame. Of any two labels the later is +1; a multi-class learner takes 0 … K − 1,
    or names, which it numbers in their order. `initial` has the bias last, and a
    row for each class if there are K. With `learn_bias=False`, b stays at its initial value.
    `passes=None` runs until a pass has no update, or to `max_steps`. `explain` also records the
    arithmetic and the source lines of each step. Neither the learner nor the arrays are changed.
    """
    if not isinstance(learner, Learner):
        raise InputError(f"learner must be an instance, such as PA(), not {learner!r}")
    names, most_classes = label_names(y, learner.is_multiclass), MAX_CLASSES * learner.is_multiclass
    y = numbered(y, names, learner.is_multiclass)
    points, labels = checked_samples(frame_values(X), y, most_classes)
    plain = Schedule(
        passes=1 if passes is None else passes,
        shuffle=shuffle,
        seed=seed,
        bias=bias,
        learn_bias=learn_bias,
        tie=tie,
        max_steps=max_steps,
    )
    d = points.shape[1]
    classes = class_count(labels, initial) if learner.is_multiclass else 1
    most = min(plain.max_steps, learner.most_steps(d, classes))
    check_size(learner, len(labels), plain.passes, most, d, classes)
    start = checked_start(learner, initial, plain.bias, d, classes)
    given = Options(**plain.values, initial=start)
    options = replace(given, passes=passes and plain.passes, max_steps=most)

    fresh = copy.deepcopy(learner)
    fresh.dimension, fresh.class_count = d, classes
    fresh.holds_bias = options.bias and not options.learn_bias
    record = record_explained if explain else type(learner).record
    with np.errstate(over="ignore", invalid="ignore"):
        trace = record(copy.deepcopy(fresh), points, labels, options)
    states = (trace.weights, trace.iterates, trace.totals)
    if not np.isfinite(next(each for each in states if each is not None)).all():
        raise InputError("the weights overflowed; standardise the features", "overflow")
    # The trained copy may hold a kernel matrix, which the trace should not keep alive.
    return replace(trace, learner=fresh, labels=names, features=column_names(X))


def record_explained(model: Learner, X: Floats, y: Floats, options: Options) -> Trace:
    watcher = Watcher(model.update, model.arithmetic())
    vars(model)["update"] = watcher.watched()
    trace = model.record(X, y, options)
    del vars(model)["update"]  # the cycle would keep the model, and any kernel matrix, alive
    return replace(trace, workings=watcher.workings(model, model.named_values(trace)))


def check_size(
    learner: Learner,
    n: int,
    passes: int,
    max_steps: int = MAX_STEPS,
    dimension: int = 2,
    classes: int = 1,
) -> None:
    """Refuse a run that is past the limits, before any work is done."""
    if n > learner.max_points:
        raise InputError(
            f"{n:,} points are past the limit of {learner.max_points:,} for {learner.key}; "
            "use a subsample",
            "too_many_points",
            count=n,
            limit=learner.max_points,
        )
    if not learner.is_solver and (count := learner.pass_cost(n) * passes) > max_steps:
        sizes = ((dimension, "features"), (classes, "classes"))
        width = " and ".join(f"{count:,} {name}" for count, name in sizes if count > 2)
        advice = "lower passes" if count // passes <= max_steps else "use fewer points"
        raise InputError(
            f"{n:,} points × {passes:,} passes are past the limit of {max_steps:,} steps"
            f"{width and ' with '}{width}; {advice}{', or drop some features' * (dimension > 2)}",
            "too_many_steps",
            count=count,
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


def checked_features(X: ArrayLike) -> Floats:
    points = numbers("X", X)
    if points.size == 0:
        raise InputError("X is empty; at least one point and one feature are needed", "no_points")
    if points.ndim != 2:
        raise InputError(f"X must have shape (n, d), a row for each point, not {points.shape}")
    return points


def checked_samples(
    X: ArrayLike, y: ArrayLike, classes: int | None = None
) -> tuple[Floats, Floats]:
    """The labels are ±1; or, given a number of `classes`, whole numbers below it."""
    allowed = f"0 to {classes - 1}" if classes else "−1 or +1"
    points, labels = checked_features(X), numbers(f"the labels y ({allowed})", y)
    if labels.shape != (len(points),):
        raise InputError(
            f"y must have shape ({len(points)},), one label for each row of X, not {labels.shape}"
        )
    if classes and len(others := labels[~np.isin(labels, range(classes))]):
        hint = "; for labels of ±1, use a learner from LEARNERS" * bool((abs(labels) == 1).all())
        raise InputError(
            f"with many classes, labels must be whole numbers from {allowed}, "
            f"but y holds {others[0]:g}{hint}"
        )
    if not classes and len(others := labels[np.abs(labels) != 1]):
        count = len(np.unique(labels))
        hint = f"; for its {count} classes, use a learner from MULTICLASS" * (count > 2)
        raise InputError(f"labels must be -1 or +1, but y holds {others[0]:g}{hint}")
    return points, labels


def class_count(labels: Floats, initial: ArrayLike | None) -> int:
    """The rows of `initial`, or as many as the labels need."""
    needed = int(labels.max()) + 1
    if initial is None or (start := numbers("initial", initial)).ndim != 2:
        return max(2, needed)
    if not max(2, needed) <= len(start) <= MAX_CLASSES:
        raise InputError(
            f"initial has {len(start)} rows, one for each class, but y holds class {needed - 1}; "
            f"it needs from {max(2, needed)} to {MAX_CLASSES}"
        )
    return len(start)


def checked_start(
    learner: Learner, initial: ArrayLike | None, bias: bool, dimension: int = 2, classes: int = 1
) -> tuple[float, ...]:
    """Flat, one class after another."""
    shape = (classes, dimension + 1) if learner.is_multiclass else (dimension + 1,)
    start = np.zeros(shape) if initial is None else numbers("initial", initial)
    if start.shape != shape:
        names = "w1, w2" if dimension == 2 else f"w1 … w{dimension}" if dimension > 2 else "w1"
        each = f" for each of {classes} classes" * learner.is_multiclass
        raise InputError(
            f"initial must be ({names}, b){each}, of shape {shape}, as X has {dimension} "
            f"feature{'s' * (dimension > 1)}; not of shape {start.shape}"
        )
    if start[..., -1].any() and not bias:
        raise InputError("initial must have b = 0 when bias is False")
    if start.any() and not learner.takes_initial:
        raise InputError(f"{learner.key} builds its model from the points, so initial must be 0")
    return tuple(start.ravel().tolist())
