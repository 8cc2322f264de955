"""One experiment along one numeric parameter, or over a grid of two."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import isnan, isqrt
from typing import Any

import numpy as np

from learners import InputError, Learner, Trace
from learners.geometry import Floats, Ints
from learners.options import MAX_POINTS, MAX_STEPS
from marginlab.analysis.appraisal import FOLDS, Appraisal, cross_validate
from marginlab.analysis.measures import error_key
from marginlab.analysis.outcome import final_of
from marginlab.data.points import Points
from marginlab.experiment import Experiment, budget, numeric_params
from marginlab.waiting import ProgressBar

STOPS = 30
GRID_STOPS = 11
CELL_STEPS = MAX_STEPS // GRID_STOPS**2
STOPPING = ("cancelled", "worker_died")  # refusals that are not about one cell's values


def variants(experiment: Experiment, name: str, values: Iterable[Any]) -> dict[Any, Experiment]:
    """The experiment at each value that is valid beside its other settings."""
    found = {}
    for value in values:
        with suppress(InputError):
            found[value] = experiment.adjusted(**{name: value})
    return found


def work_of(experiment: Experiment, curves: bool) -> int:
    """Of a run with its curves, or else of a cell of the heat map, which may be cross-validated."""
    work = budget.work(experiment, budget.fewest_steps(experiment))
    if curves:
        return work + budget.curve_work(experiment)
    return work if experiment.points.held_out else (FOLDS - 1) * work


def affordable(experiment: Experiment, runs: int, curves: bool = True) -> bool:
    try:
        experiment.check_size(runs)
    except InputError:
        return False
    return runs * work_of(experiment, curves) <= budget.MAX_WORK


def most_affordable(experiment: Experiment, counts: Sequence[int], curves: bool = True) -> int:
    """The first of these falling numbers of runs that the limits allow; or raises `InputError`."""
    experiment.check_size(runs=counts[-1])
    for runs in counts:
        if affordable(experiment, runs, curves):
            return runs
    work, limit = counts[-1] * work_of(experiment, curves), budget.MAX_WORK
    message = f"even {counts[-1]} runs are past the limit of {limit:,} steps; use fewer points"
    raise InputError(message, "too_much_sweep", count=work, limit=limit)


def spread_out(values: list[Any], count: int, keep: Any) -> list[Any]:
    """About `count` of the values, evenly, with `keep` in place of the one nearest to it."""
    picks = np.unique(np.linspace(0, len(values) - 1, count).round().astype(int))
    if keep in values and len(picks) > 2:
        picks[1 + np.abs(picks[1:-1] - values.index(keep)).argmin()] = values.index(keep)
    return [values[k] for k in np.unique(picks)] if values else []


def all_points(experiment: Experiment) -> int:
    return max(2, len(experiment.with_values(train_size=MAX_POINTS, resample=False).points))


def present_value(experiment: Experiment, name: str) -> Any:
    value = experiment.value(name)
    return min(value, all_points(experiment)) if name == "train_size" else value


def stops_of(experiment: Experiment, name: str) -> list[Any]:
    """A learning curve ends where the points do."""
    stops = numeric_params(experiment)[name].stops()
    if name != "train_size":
        return stops
    most = all_points(experiment)
    return [*(stop for stop in stops if stop < most), most]


def validated(stops: Sequence[Experiment], progress: ProgressBar = iter) -> list[Appraisal] | None:
    """Each of a slider's runs, cross-validated; None if that is past the limit on work."""
    if sum(work_of(stop, curves=False) for stop in stops) > budget.MAX_WORK:
        return None
    return [cross_validate(stop, budget.step_limit(stop, len(stops))) for stop in progress(stops)]


def stops_along(experiment: Experiment, name: str, most: int = STOPS) -> dict[Any, Experiment]:
    """Up to `most` values, the present one among them; fewer where the step limit requires it.

    They stay the same as the present value moves between them, so that a slider does not jump.
    """
    count = most_affordable(experiment, range(most, 1, -1))
    param, present = numeric_params(experiment)[name], present_value(experiment, name)
    offered = variants(experiment, name, stops_of(experiment, name))
    values = [value for value, variant in offered.items() if affordable(variant, count)]
    return variants(
        experiment, name, sorted({*spread_out(values, count - 1, param.default), present})
    )


def steps_after(trace: Trace, seen: Ints) -> Ints:
    """How many steps a run has taken when the online learners beside it have had these samples."""
    if trace.learner.is_solver:
        return np.full(len(seen), trace.steps)
    return np.minimum(seen // (1 if trace.learner.is_online else len(trace.y)), trace.steps)


def errors_of(trace: Trace, points: Points, steps: Sequence[int]) -> Floats:
    """After so many samples. A run that has stopped keeps its last error; SMO has only that."""
    seen = np.array(steps)
    return points.measure(trace, steps_after(trace, seen), seen)[error_key(points)]


def cell_steps(learner: Learner, n: int) -> int:
    """Where the heat map stops a run that chooses its own length. No slider stops it sooner."""
    return max(n, CELL_STEPS if learner.is_solver else CELL_STEPS // n * n)


@dataclass(frozen=True)
class ErrorMap:
    """Runs over two parameters. The arrays are (rows, columns)."""

    columns: list[Any]
    rows: list[Any]
    errors: Floats  # NaN where the values cannot run
    cut_at: Ints  # the step at which a run was cut short; 0 if it ended by itself
    measure: str  # under `player.measure` in the catalogue
    spreads: Floats  # over the folds; 0 where there are none


def cell_error(cell: Experiment) -> tuple[str, float, float, int]:
    """The measure, its value and spread, and the step at which the run was cut short, or 0.

    Training error would favour the most overfitted cell, so it is left for the smallest of sets.
    """
    limit = cell_steps(cell.learner, len(cell.points)) if budget.is_open_ended(cell) else MAX_STEPS
    if not cell.points.held_out and not isnan((found := cross_validate(cell, limit)).error):
        return found.measure, found.error, found.spread, limit * found.cut_short
    final, key = final_of(cell, limit), error_key(cell.points)
    return key, final.values[key], 0.0, final.steps * final.cut_short


def error_map(
    experiment: Experiment, across: str, up: str, progress: ProgressBar = iter
) -> ErrorMap:
    side = isqrt(most_affordable(experiment, [k * k for k in range(GRID_STOPS, 1, -1)], False))
    params = numeric_params(experiment)

    def axis(name: str) -> list[Any]:
        values = stops_of(experiment, name)
        if name in ("n", "passes"):
            offered = variants(experiment, name, values)
            values = [v for v in offered if affordable(offered[v], side * side, curves=False)]
        return spread_out(values, side, params[name].default)

    columns, rows = axis(across), axis(up)
    errors = np.full((len(rows), len(columns)), np.nan)
    cut_at, spreads = np.zeros(errors.shape, dtype=np.int64), np.zeros(errors.shape)
    refusal = InputError("neither parameter has a value that can run")
    for row, column in progress(list(np.ndindex(errors.shape))):
        try:
            cell = experiment.adjusted(**{across: columns[column], up: rows[row]})
            cell.check_size(errors.size)
            at = row, column
            measure, errors[at], spreads[at], cut_at[at] = cell_error(cell)
        except InputError as error:
            if error.code in STOPPING:
                raise
            refusal = error
    if np.isnan(errors).all():
        raise refusal
    return ErrorMap(columns, rows, errors, cut_at, measure, spreads)
