"""How well a run does on points that it has not seen: the measure that judges every remedy."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from learners import train
from learners.geometry import Floats, Ints
from learners.options import MAX_STEPS
from marginlab.analysis.measures import is_imbalanced
from marginlab.analysis.outcome import final_of
from marginlab.cache import cached
from marginlab.data.points import Points
from marginlab.experiment import Experiment, budget
from marginlab.workers import shared_out

FOLDS = 5


@dataclass(frozen=True)
class Appraisal:
    measure: str  # under `player.measure` in the catalogue
    error: float  # NaN if there are too few points to hold any out
    cut_short: bool = False
    work: int = 0


def appraise(single: Experiment, max_steps: int = MAX_STEPS) -> Appraisal:
    """On the held-out points; a set that has none is cross-validated."""
    if not single.points.held_out:
        return cross_validate(single, trial_limit(single))
    final, key = final_of(single, max_steps), judging_curve(single.points)
    return Appraisal(key, final.values[key], final.cut_short, budget.work(single, final.steps))


def judging_curve(points: Points) -> str:
    assert points.held_out
    return judged_by(points.held_out)


def judged_by(points: Points) -> str:
    return "balanced" if not points.is_multiclass and is_imbalanced(points.y) else "held_out"


def trial_limit(single: Experiment) -> int:
    """Where a run that is made only to be judged stops."""
    share = int(MAX_STEPS / FOLDS / budget.step_work(single))
    return max(share, len(single.points)) if budget.is_open_ended(single) else MAX_STEPS


def most_work(single: Experiment) -> int:
    """What `appraise` can cost within the trial limit."""
    steps = trial_limit(single) if budget.is_open_ended(single) else single.least_steps
    return budget.work(single, steps) * (1 if single.points.held_out else FOLDS)


@cached
@shared_out(budget.job_size)
def cross_validate(single: Experiment, max_steps: int) -> Appraisal:
    """Each point is scored by a run that saw neither it nor a resampled copy of it.

    As on a cloud, it is judged by its own label, whatever the user flipped for training.
    """
    single.check_size()
    points, (origins, labels) = single.points, origins_of(single)
    _, rows, origin_of = np.unique(origins, return_index=True, return_inverse=True)
    judged = replace(points, X=points.X[rows], y=labels[rows])
    X, y, curve = judged.X, judged.labels_for(single.learner), judged_by(judged)
    measure = f"cross_validated_{curve}"
    folds = folds_of(y)
    if any(len(set(points.y[folds[origin_of] != fold])) < 2 for fold in range(FOLDS)):
        return Appraisal(measure, np.nan)

    options: dict[str, Any] = {**single.options, "max_steps": max_steps}
    said, cut_short, work = np.empty(len(y)), False, 0
    for fold in np.unique(folds):
        seen = points.take(np.flatnonzero(folds[origin_of] != fold))
        trace = train(single.trained, seen.X, seen.labels_for(single.learner), **options)
        said[folds == fold] = trace.predicted(trace.scores(X[folds == fold]))
        cut_short |= budget.was_cut_short(trace)
        work += budget.work(single, trace.steps)
    shares = [y == label for label in np.unique(y)] if curve == "balanced" else [...]
    error = np.mean([(said != y)[share].mean() for share in shares])
    return Appraisal(measure, float(error), cut_short, work)


def origins_of(single: Experiment) -> tuple[Ints, Floats]:
    """For each prepared point, its row in the source and its label there."""
    source, preparation = single.source.load(), single.preparation
    numbered = replace(source, X=np.arange(len(source))[:, None].repeat(2, axis=1).astype(float))
    chosen = preparation.replace(standardise=False, features="raw", flip=()).apply(numbered)
    return chosen.X[:, 0].astype(np.int64), chosen.y


def folds_of(y: Floats) -> Ints:
    """Always the same folds for these labels, with each class dealt out evenly."""
    shuffled = np.random.RandomState(0).permutation(len(y))
    folds = np.empty(len(y), dtype=np.int64)
    folds[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % FOLDS
    return folds
