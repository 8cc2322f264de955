"""What is holding this run back? Five measurements, each with the remedies that fit."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import inf

import numpy as np

from learners import LEARNERS, InputError
from learners.options import MAX_STEPS
from marginlab.cache import cached
from marginlab.data.points import Points
from marginlab.data.preparation import FEATURE_MAPS
from marginlab.experiment import Experiment
from marginlab.outcome import outcome
from marginlab.separation import is_separable

SMALL_CLASS = 0.3  # share of the points
NEIGHBOURS = 5
CLEAR_GAIN = 0.05  # a curved boundary has to cut the error by this much to be worth offering
TOLERANT_RELATIVE = {"perceptron": "averaged", "pa": "pa1", "mira": "pa1", "cw": "scw1"}


@dataclass(frozen=True)
class Remedy:
    key: str  # under `remedy` in the catalogue
    experiment: Experiment
    values: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Finding:
    topic: str  # under `diagnosis` in the catalogue, as is `topic.verdict`
    verdict: str  # "fine", or what is wrong
    values: dict[str, object] = field(default_factory=dict)
    remedies: list[Remedy] = field(default_factory=list)


@cached
def final_state(experiment: Experiment) -> tuple[str, float]:
    """How the run ends, and its balanced error: the mean of each class's miss rate."""
    trace = experiment.run()
    curves = experiment.points.measure(trace, np.array([trace.steps]))
    recalls = [curves["recall_positive"][0], curves["recall_negative"][0]]
    return outcome(trace), float(1 - np.nanmean(recalls))


def switch(experiment: Experiment, key: str, **params: object) -> Remedy:
    return Remedy("learner", experiment.with_learner(LEARNERS[key](**params)), {"learner": key})


def standardise(experiment: Experiment) -> Remedy:
    return Remedy("standardise", experiment.with_value("standardise", True))


def is_badly_scaled(points: Points) -> bool:
    """Whether equal axes would squash the picture, or the bias feature be out of proportion."""
    if len(points) < 3 or not np.ptp(points.X, axis=0).all():
        return False
    spreads, size = points.X.std(axis=0), np.sqrt((points.X**2).sum(axis=1).mean())
    return bool(
        spreads.max() > 8 * spreads.min() or size > 10 * spreads.max() or not 0.05 < size < 20
    )


def imbalance(experiment: Experiment) -> Finding:
    share = float((experiment.points.y > 0).mean())
    values: dict[str, object] = {"share": f"{min(share, 1 - share):.0%}"}
    if min(share, 1 - share) >= SMALL_CLASS:
        return Finding("imbalance", "fine", values)
    wider = {"margin_pos" if share < 0.5 else "margin_neg": 4}
    remedies = [
        Remedy("resample", experiment.with_value("resample", True)),
        replace(switch(experiment, "uneven", **wider), key="uneven"),
    ]
    return Finding("imbalance", "found", values, remedies if 0 < share < 1 else [])


def separability(experiment: Experiment) -> Finding:
    bias = experiment.training.bias or not experiment.learner.is_online
    if is_separable(experiment.points, bias):
        return Finding("separability", "fine")
    if not bias and is_separable(experiment.points, True):
        remedy = Remedy("bias", experiment.with_value("bias", True))
        return Finding("separability", "no_bias", remedies=[remedy])
    candidates = [
        *(Remedy(name, experiment.with_value("features", name)) for name in FEATURE_MAPS),
        switch(experiment, "kernel_pa"),
    ]
    # Against a steady line, so that a remedy gets no credit for merely coping with noise.
    goal = min(error_of(experiment), error_of(switch(experiment, "arow").experiment)) - CLEAR_GAIN
    remedies = [remedy for remedy in candidates if error_of(remedy.experiment) < goal]
    return Finding("separability", "found", remedies=remedies)


def conflicts(experiment: Experiment) -> Finding:
    from scipy.spatial import KDTree  # slow to import

    points = experiment.points
    places, place_of = np.unique(points.X, axis=0, return_inverse=True)
    positives = np.bincount(place_of, points.y > 0)
    mixed = (positives > 0) & (positives < np.bincount(place_of))
    outvoted = 0
    if len(places) > 2 * NEIGHBOURS:
        scaled = places / np.where(places.std(axis=0) > 0, places.std(axis=0), 1)
        labels = np.sign(np.bincount(place_of, points.y))
        neighbours = KDTree(scaled).query(scaled, NEIGHBOURS + 1)[1][:, 1:]
        outvoted = int((labels * labels[neighbours].sum(axis=1) <= 2 - NEIGHBOURS).sum())
    values: dict[str, object] = {"outvoted": outvoted, "twins": int(mixed.sum())}
    if is_separable(points, True) or not (outvoted or mixed.any()):
        return Finding("conflicts", "fine")
    keys = dict.fromkeys([TOLERANT_RELATIVE.get(experiment.learner.key, "arow"), "arow"])
    return Finding("conflicts", "found", values, [switch(experiment, key) for key in keys])


def scale(experiment: Experiment) -> Finding:
    X = experiment.points.X
    values: dict[str, object] = {
        "spreads": ", ".join(f"{value:.3g}" for value in X.std(axis=0)),
        "centre": ", ".join(f"{round(value, 9) + 0:.3g}" for value in X.mean(axis=0)),
    }
    if is_badly_scaled(experiment.points):
        return Finding("scale", "found", values, [standardise(experiment)])
    return Finding("scale", "fine", values)


def convergence(experiment: Experiment) -> Finding:
    status, _ = final_state(experiment)
    if status in ("converged", "optimal"):
        return Finding("convergence", "fine")
    return Finding("convergence", status, remedies=list(remedies_for(experiment, status)))


def remedies_for(experiment: Experiment, status: str) -> Iterator[Remedy]:
    """What to try after a run that ended in this way."""
    if status == "pass_limit":
        passes = min(5 * experiment.training.passes, MAX_STEPS // len(experiment.points))
        yield Remedy("passes", experiment.with_value("passes", passes), {"count": passes})
    if status in ("pass_limit", "step_limit", "stalled"):
        yield switch(experiment, "cw" if is_separable(experiment.points, True) else "arow")
    if status == "collapsed":
        yield switch(experiment, "arow")
    if status == "iteration_cap":
        yield standardise(experiment)
    if status in ("iteration_cap", "no_hard_margin") and experiment.value("C") > 1:
        yield Remedy("soften", experiment.with_value("C", 1))


def error_of(experiment: Experiment) -> float:
    """The balanced error at the end; infinite for a run that is refused."""
    try:
        return final_state(experiment)[1]
    except InputError:
        return inf


def diagnose(experiment: Experiment) -> list[Finding]:
    """Each finding, less the remedies that would change nothing or be refused."""

    def usable(remedy: Remedy) -> bool:
        return remedy.experiment != experiment and error_of(remedy.experiment) < inf

    findings = [
        check(experiment) for check in (imbalance, separability, conflicts, scale, convergence)
    ]
    return [replace(found, remedies=list(filter(usable, found.remedies))) for found in findings]
