"""Is this luck? The same comparison over many seeds."""

from dataclasses import dataclass, replace

import numpy as np

from learners import InputError
from learners.geometry import Floats, Ints
from learners.options import MAX_STEPS
from marginlab.analysis.sweep import errors_of
from marginlab.cache import cached
from marginlab.experiment import Experiment, budget
from marginlab.waiting import ProgressBar
from marginlab.workers import shared_out

NOISE_LEVELS = (0.0, 0.05, 0.1, 0.2, 0.3)
MAX_STUDY_STEPS = budget.MAX_WORK  # more than one picture's, as little of each run is kept
CHECKPOINTS = 60


@dataclass(frozen=True)
class Study:
    """Error on held-out points, or on the training points of a set that has none."""

    steps: Ints
    by_step: Floats  # (learners, seeds, steps)
    noise_levels: tuple[float, ...]  # empty unless the data is a cloud
    by_noise: Floats  # (learners, seeds, levels), at the end of the run
    runs: int = 0
    cut_short: int = 0  # how many of the runs a limit ended


def reseeded(experiment: Experiment, seed: int) -> Experiment:
    """Another order of the samples and, for a cloud, other points with the same rows flipped."""
    fresh = experiment.with_values(shuffle=True, order=seed)
    return with_cloud(fresh, seed=seed) if "seed" in fresh.source.params else fresh


def with_cloud(experiment: Experiment, **values: float) -> Experiment:
    return replace(experiment, source=experiment.source.replace(**values))


def step_limits(experiment: Experiment, repeats: int) -> list[int]:
    """For each learner. What the runs do not need at the least goes to the open-ended ones."""
    singles = experiment.each()
    least = repeats * sum(budget.work(single, budget.fewest_steps(single)) for single in singles)
    if least > MAX_STUDY_STEPS:
        raise InputError(
            f"the study is past the limit of {MAX_STUDY_STEPS:,} steps; lower seeds or passes",
            "too_much_study",
            count=least,
            limit=MAX_STUDY_STEPS,
        )
    spare = (MAX_STUDY_STEPS - least) / repeats / max(1, sum(map(budget.is_open_ended, singles)))
    return [
        min(MAX_STEPS, budget.fewest_steps(single) + int(spare / budget.step_work(single)))
        if budget.is_open_ended(single)
        else MAX_STEPS
        for single in singles
    ]


@cached
@shared_out(budget.job_size)
def trial(single: Experiment, steps: tuple[int, ...], max_steps: int) -> tuple[Floats, bool]:
    """The errors at these steps, and whether the run was cut short."""
    trace = single.run(max_steps=max(max_steps, len(single.points)))
    return errors_of(trace, single.points, steps), budget.was_cut_short(trace)


def repeat(experiment: Experiment, seeds: int, progress: ProgressBar = iter) -> Study:
    experiment.check_size()
    levels = NOISE_LEVELS if "noise" in experiment.source.params else ()
    count, repeats = len(experiment.learners), seeds * (1 + len(levels))
    limits = step_limits(experiment, repeats)
    last = max(limits) if experiment.schedule.until_clean else experiment.least_steps
    steps = np.unique(np.linspace(0, last, CHECKPOINTS + 1).round().astype(np.int64))
    by_step, by_noise = np.empty((count, seeds, len(steps))), np.empty((count, seeds, len(levels)))
    cut_short = 0
    for seed, slot in progress(list(np.ndindex(seeds, count))):
        single = reseeded(experiment.only(slot), seed)
        by_step[slot, seed], cut = trial(single, tuple(steps.tolist()), limits[slot])
        cut_short += cut
        for k, noise in enumerate(levels):
            errors, cut = trial(with_cloud(single, noise=noise), (MAX_STEPS,), limits[slot])
            by_noise[slot, seed, k] = errors[0]
            cut_short += cut
    return Study(steps, by_step, levels, by_noise, count * repeats, cut_short)
