"""One experiment along one numeric parameter, or over a grid of two."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from learners import InputError
from learners.geometry import Floats
from learners.options import MAX_STEPS
from learners.params import Quantity
from marginlab.cache import cached
from marginlab.experiment import Experiment

STOPS = 30
GRID_STOPS = 11

# Wraps slow work in order to report on it, as `tqdm` does.
Progress = Callable[[Sequence[Any]], Iterable[Any]]


def numeric_params(experiment: Experiment) -> dict[str, Quantity[Any]]:
    parts = [experiment.learner, experiment.source]
    params = [param for part in parts for param in part.active_params]
    if experiment.learner.is_online:
        params += experiment.training.params_for([experiment.learner])
    return {param.name: param for param in params if isinstance(param, Quantity)}


def variants(experiment: Experiment, name: str, values: Iterable[Any]) -> dict[Any, Experiment]:
    """The experiment at each value that is valid beside its other settings."""
    found = {}
    for value in values:
        with suppress(InputError):
            found[value] = experiment.with_value(name, value)
    return found


def affordable(experiment: Experiment, runs: int) -> bool:
    try:
        experiment.check_size(runs)
    except InputError:
        return False
    return True


def spread_out(values: list[Any], count: int, keep: Any) -> list[Any]:
    """About `count` of the values, evenly, with `keep` in place of the one nearest to it."""
    picks = np.unique(np.linspace(0, len(values) - 1, count).round().astype(int))
    if keep in values and len(picks) > 2:
        picks[1 + np.abs(picks[1:-1] - values.index(keep)).argmin()] = values.index(keep)
    return [values[k] for k in np.unique(picks)] if values else []


def stops_along(experiment: Experiment, name: str, most: int = STOPS) -> dict[Any, Experiment]:
    """Up to `most` values, the present one among them; fewer where the step limit requires it.

    They stay the same as the present value moves between them, so that a slider does not jump.
    """
    experiment.check_size(runs=2)
    param, present = numeric_params(experiment)[name], experiment.value(name)
    offered = variants(experiment, name, param.stops())
    count = next(runs for runs in range(most, 1, -1) if affordable(experiment, runs))
    values = [value for value, variant in offered.items() if affordable(variant, count)]
    return variants(
        experiment, name, sorted({*spread_out(values, count - 1, param.default), present})
    )


@cached
def errors_at(experiment: Experiment, steps: tuple[int, ...], max_steps: int) -> Floats:
    """On the held-out points where there are any, otherwise on the training points.

    A run that has stopped keeps its last error; a batch learner has only that one.
    """
    trace, points = experiment.run(max_steps=max_steps), experiment.points
    reached = (
        np.minimum(steps, trace.steps) if trace.learner.is_online else [trace.steps] * len(steps)
    )
    return points.measure(trace, np.array(reached))["held_out" if points.held_out else "error"]


def error_grid(
    experiment: Experiment, across: str, up: str, progress: Progress = iter
) -> tuple[list[Any], list[Any], Floats]:
    """The values of two parameters, and the final error of each pair; NaN where they clash."""
    experiment.check_size(runs=4)
    side = next(k for k in range(GRID_STOPS, 1, -1) if affordable(experiment, k * k))
    params = numeric_params(experiment)

    def axis(name: str) -> list[Any]:
        values = params[name].stops()
        if name in ("n", "passes"):
            offered = variants(experiment, name, values)
            values = [value for value in offered if affordable(offered[value], side * side)]
        return spread_out(values, side, params[name].default)

    columns, rows = axis(across), axis(up)
    errors = np.full((len(rows), len(columns)), np.nan)
    refusal = InputError("neither parameter has a value that can run")
    for row, column in progress(list(np.ndindex(errors.shape))):
        try:
            cell = experiment.with_values(**{across: columns[column], up: rows[row]})
            errors[row, column] = errors_at(cell, (MAX_STEPS,), MAX_STEPS // errors.size)[0]
        except InputError as error:
            refusal = error
    if np.isnan(errors).all():
        raise refusal
    return columns, rows, errors
