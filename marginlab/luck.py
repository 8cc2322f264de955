"""Is this luck? The same comparison over many seeds."""

from dataclasses import dataclass

import numpy as np

from learners import InputError
from learners.geometry import Floats, Ints
from learners.options import MAX_STEPS
from marginlab.experiment import Experiment
from marginlab.sweep import Progress, errors_at

NOISE_LEVELS = (0.0, 0.05, 0.1, 0.2, 0.3)
MAX_STUDY_STEPS = 1_000_000  # more than one request's, as only a few numbers of each run are kept
CHECKPOINTS = 60


@dataclass(frozen=True)
class Study:
    """Error on held-out points, or on the training points of a set that has none."""

    steps: Ints
    by_step: Floats  # (learners, seeds, steps)
    noise_levels: tuple[float, ...]  # empty unless the data is a cloud
    by_noise: Floats  # (learners, seeds, levels), at the end of the run


def reseeded(experiment: Experiment, seed: int) -> Experiment:
    """Another order of the samples and, for a cloud, other points."""
    fresh = experiment.with_values(shuffle=True, order=seed)
    if "seed" not in fresh.source.params:
        return fresh
    return fresh.with_source(fresh.source.replace(seed=seed))


def repeat(experiment: Experiment, seeds: int, progress: Progress = iter) -> Study:
    experiment.check_size()
    levels = NOISE_LEVELS if "noise" in experiment.source.params else ()
    runs = seeds * len(experiment.learners) * (1 + len(levels))
    if runs * experiment.least_steps > MAX_STUDY_STEPS:
        raise InputError(
            f"the study is past the limit of {MAX_STUDY_STEPS:,} steps; lower seeds or passes",
            "too_much_study",
            count=runs * experiment.least_steps,
            limit=MAX_STUDY_STEPS,
        )
    allowed = min(MAX_STUDY_STEPS // runs, MAX_STEPS)
    last = allowed if experiment.training.until_clean else experiment.least_steps
    steps = np.unique(np.linspace(0, last, CHECKPOINTS + 1).round().astype(np.int64))
    by_step = np.empty((len(experiment.learners), seeds, len(steps)))
    by_noise = np.empty((len(experiment.learners), seeds, len(levels)))
    for seed, slot in progress(list(np.ndindex(seeds, len(experiment.learners)))):
        single = reseeded(experiment.only(slot), seed)
        by_step[slot, seed] = errors_at(single, tuple(steps.tolist()), allowed)
        for k, noise in enumerate(levels):
            by_noise[slot, seed, k] = errors_at(
                single.with_value("noise", noise), (last,), allowed
            )[0]
    return Study(steps, by_step, levels, by_noise)
