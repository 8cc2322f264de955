"""What is holding this run back? Five measurements, each with the remedies that fit."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import inf, isnan, nan

import numpy as np

from learners import EVERY_LEARNER, MULTICLASS, InputError
from learners.options import MAX_STEPS
from marginlab.analysis.appraisal import appraise, most_work, trial_limit
from marginlab.analysis.conflicts import conflicts_in
from marginlab.analysis.measures import SMALL_CLASS, minority_share
from marginlab.analysis.outcome import final_of, final_outcome
from marginlab.analysis.separation import is_separable
from marginlab.data.points import Points
from marginlab.data.preparation import FEATURE_MAPS
from marginlab.data.reading.notes import listed
from marginlab.experiment import Experiment
from marginlab.experiment.budget import MAX_WORK

LEAST_GAIN = 0.01  # a remedy has to cut the held-out error by this much
CLEAR_GAIN = 0.05  # and one that bends the boundary, by this much
MOST_TRIAL_STEPS = 10_000  # of a remedy for a run that has no set number of passes
MAX_TRIAL_WORK = MAX_WORK // 2  # judging the run itself can take the other half
TOLERANT_RELATIVE = {"perceptron": "averaged", "pa": "pa1", "mira": "pa1", "cw": "scw1"}
MULTICLASS_RELATIVE = {
    **dict.fromkeys(["logistic", "logistic_gd", "logistic_newton"], "softmax"),
    **dict.fromkeys(["mira", "pa", "pa1", "pa2"], "multi_mira"),
}


@dataclass(frozen=True)
class Remedy:
    key: str  # under `remedy` in the catalogue
    experiment: Experiment
    values: dict[str, object] = field(default_factory=dict)
    error: float = nan  # what it is judged by, once `diagnose` has tried it


@dataclass(frozen=True)
class Finding:
    topic: str  # under `diagnosis` in the catalogue, as is `topic.verdict`
    verdict: str  # "fine", or what is wrong
    values: dict[str, object] = field(default_factory=dict)
    remedies: list[Remedy] = field(default_factory=list)
    wording: str = ""  # a sentence that says it more exactly than the verdict's own
    untried: int = 0  # remedies that were past the limit on work


def switch(experiment: Experiment, key: str, **params: object) -> Remedy:
    return Remedy(
        "learner", experiment.with_learner(EVERY_LEARNER[key](**params)), {"learner": key}
    )


def fitting_logistic(experiment: Experiment) -> Remedy:
    """Newton's method gets to the optimum that a library would give."""
    newton = experiment.with_learner(EVERY_LEARNER["logistic_newton"](shrink_bias=False))
    return Remedy("logistic", newton.with_value("passes", newton.learner.usual_passes))


def with_course_penalty(experiment: Experiment, strength: int) -> Remedy | None:
    """Courses add λ‖w‖²/2n to the mean loss, and leave b out. None if the learner cannot."""
    try:
        changed = experiment.with_values(alpha=strength / len(experiment.points), shrink_bias=False)
    except InputError:
        return None
    return Remedy(f"lambda_{strength}", changed)


def standardise(experiment: Experiment) -> Remedy:
    return Remedy("standardise", experiment.with_value("standardise", True))


def keeping_classes(experiment: Experiment) -> Remedy:
    """Each binary learner gives way to its multi-class relative, or to one not yet in the race."""
    learners = list(experiment.learners)
    for slot, learner in enumerate(learners):
        if not learner.is_multiclass:
            relative = MULTICLASS_RELATIVE.get(learner.key, "multi_perceptron")
            taken = {each.key for each in learners}
            free = (key for key in (relative, *MULTICLASS) if key not in taken)
            learners[slot] = MULTICLASS[next(free, relative)]()
    changed = replace(experiment, learners=tuple(learners)).with_classes_that_fit()
    return Remedy("learners" if learners[1:] else "learner", changed, {"learner": learners[0].key})


def slowed(experiment: Experiment) -> Remedy:
    """Below 1/‖x‖² no step can overshoot its own sample."""
    safe = 1 / (1 + (experiment.points.X**2).sum(axis=1).max())
    eta = 10.0 ** np.floor(np.log10(safe))
    return Remedy("slow", experiment.with_value("eta", eta), {"count": f"{eta:g}"})


def is_badly_scaled(points: Points) -> bool:
    """Whether equal axes would squash the picture, or the bias feature be out of proportion."""
    if len(points) < 3 or not np.ptp(points.X, axis=0).all():
        return False
    spreads, size = points.X.std(axis=0), np.sqrt(2 * (points.X**2).mean())
    return bool(
        spreads.max() > 8 * spreads.min() or size > 10 * spreads.max() or not 0.05 < size < 20
    )


def imbalance(experiment: Experiment) -> Finding:
    y = experiment.points.y
    share = minority_share(y)
    values: dict[str, object] = {"share": f"{share:.0%}"}
    if share >= SMALL_CLASS:
        return Finding("imbalance", "fine", values)
    wider = {"margin_pos" if y.sum() < 0 else "margin_neg": 4}
    remedies = [
        Remedy("resample", experiment.adjusted(resample=True)),
        replace(switch(experiment, "uneven", **wider), key="uneven"),
    ]
    return Finding("imbalance", "found", values, remedies if share else [])


def separability(experiment: Experiment) -> Finding:
    bias = experiment.has_bias
    if is_separable(experiment.points, bias):
        return Finding("separability", "fine")
    if not experiment.learner.is_line:
        return Finding("separability", "fine", wording="curved")
    if not bias and is_separable(experiment.points, True):
        remedy = Remedy("bias", experiment.with_value("bias", True))
        return Finding("separability", "no_bias", remedies=[remedy])
    maps = FEATURE_MAPS if experiment.points.dimension == 2 else {}
    remedies = [Remedy(name, experiment.with_value("features", name)) for name in maps]
    if not experiment.points.is_multiclass:
        remedies.append(switch(experiment, "kernel_pa"))
    return Finding("separability", "found", remedies=remedies)


def conflicts(experiment: Experiment) -> Finding:
    if is_separable(experiment.points, True):
        return Finding("conflicts", "fine")
    outvoted, twins = conflicts_in(experiment.points)
    if not outvoted and not twins:
        return Finding("conflicts", "fine")
    values: dict[str, object] = {"outvoted": outvoted, "twins": twins}
    keys = dict.fromkeys([TOLERANT_RELATIVE.get(experiment.learner.key, "arow"), "arow"])
    return Finding("conflicts", "found", values, [switch(experiment, key) for key in keys])


def scale(experiment: Experiment) -> Finding:
    X = experiment.points.X
    values: dict[str, object] = {
        "spreads": listed(f"{value:.3g}" for value in X.std(axis=0)),
        "centre": listed(f"{round(value, 9) + 0:.3g}" for value in X.mean(axis=0)),
    }
    if is_badly_scaled(experiment.points):
        return Finding("scale", "found", values, [standardise(experiment)])
    return Finding("scale", "fine", values)


def convergence(experiment: Experiment) -> Finding:
    status = final_outcome(experiment, MAX_STEPS)
    if status in ("converged", "optimal"):
        return Finding("convergence", "fine")
    return Finding("convergence", status, remedies=list(worth_trying(experiment, status)))


def worth_trying(experiment: Experiment, status: str) -> Iterator[Remedy]:
    """What to try after a run that ended in this way."""
    if status == "unbounded":
        yield Remedy("penalty", experiment.with_value("alpha", 0.01))
    if status == "pass_limit" and not experiment.source.is_stream:
        most = experiment.most_steps // experiment.pass_cost
        passes = min(5 * experiment.training.passes, most)
        yield Remedy("passes", experiment.with_value("passes", passes), {"count": passes})
    if status in ("pass_limit", "step_limit", "stalled"):
        quickest = "cw" if is_separable(experiment.points, True) else "arow"
        yield switch(experiment, "softmax" if experiment.points.is_multiclass else quickest)
    if status == "diverged":
        yield slowed(experiment)
    if status == "collapsed":
        yield switch(experiment, "arow")
    if status == "iteration_cap":
        yield standardise(experiment)
    if status in ("iteration_cap", "no_hard_margin") and experiment.value("C") > 1:
        yield Remedy("soften", experiment.with_value("C", 1))


def remedies_for(experiment: Experiment, status: str) -> Iterator[Remedy]:
    """Ways to a run that does not end in the same trouble. They promise no better error."""
    for remedy in worth_trying(experiment, status):
        tried = remedy.experiment
        if not tried.learner.is_solver or final_outcome(tried, trial_limit(tried)) == "optimal":
            yield remedy


def error_of(experiment: Experiment) -> float:
    """The error that the run is judged by; infinite for a run that is refused."""
    try:
        return appraise(experiment).error
    except InputError:
        return inf


def trial_passes(experiment: Experiment) -> int | None:
    """A remedy may never reach a clean pass, so it gets as many as the run itself made."""
    if not experiment.schedule.until_clean:
        return None
    steps = min(final_of(experiment, MAX_STEPS).steps, MOST_TRIAL_STEPS)
    return max(1, min(100, steps // len(experiment.points)))


class Trials:
    """Tries the remedies for one run, as many as the limit on work allows."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment, self.passes = experiment, trial_passes(experiment)
        self.errors: dict[Experiment, float | None] = {}
        self.work = 0

    def bounded(self, remedy: Remedy) -> Remedy:
        if self.passes is None or remedy.experiment.learner.is_solver:
            return remedy
        fixed = remedy.experiment.with_values(until_clean=False, passes=self.passes)
        return replace(remedy, experiment=fixed)

    def error(self, tried: Experiment) -> float | None:
        """Infinite if the run is refused; None if it would not finish within the limits."""
        if tried not in self.errors:
            try:
                self.errors[tried] = self.attempt(tried)
            except InputError:
                self.errors[tried] = inf
        return self.errors[tried]

    def attempt(self, tried: Experiment) -> float | None:
        tried.check_size()
        if self.work + most_work(tried) > MAX_TRIAL_WORK:
            return None
        appraisal = appraise(tried, trial_limit(tried))
        self.work += appraisal.work
        return None if appraisal.cut_short else appraisal.error

    def goal(self, finding: Finding) -> float:
        """The error to reach. One point put right among a few is luck, so it does not count."""
        experiment, now = self.experiment, error_of(self.experiment)
        gain = max(LEAST_GAIN, 1.5 / len(experiment.points.held_out or experiment.points))
        if (finding.topic, finding.verdict) != ("separability", "found"):
            return now - gain
        # Against a steady line, so that a curve gets no credit for merely coping with noise.
        line = switch(experiment, "softmax" if experiment.points.is_multiclass else "arow")
        steady = self.error(self.bounded(line).experiment)
        return min(now, inf if steady is None else steady) - max(gain, CLEAR_GAIN)

    def judged(self, finding: Finding) -> Finding:
        """The finding with only those of its remedies that help."""
        remedies = [self.bounded(r) for r in finding.remedies if r.experiment != self.experiment]
        if not remedies or isnan(goal := self.goal(finding)) or goal < 0:
            return replace(finding, remedies=[])
        errors = [self.error(remedy.experiment) for remedy in remedies]
        helpful = [
            replace(remedy, error=error)
            for remedy, error in zip(remedies, errors, strict=True)
            if error is not None and round(error - goal, 9) <= 0
        ]
        return replace(finding, remedies=helpful, untried=errors.count(None))


def diagnose(experiment: Experiment) -> list[Finding]:
    """Each finding, with the remedies that do better on points that they have not seen."""
    trials = Trials(experiment)
    checks = [imbalance, separability, conflicts, scale, convergence]
    if experiment.points.is_multiclass:  # the other two measure one class against another
        checks = [separability, scale, convergence]
    *findings, last = (trials.judged(check(experiment)) for check in checks)
    all_right = final_of(experiment, MAX_STEPS).values["error"] == 0
    if last.verdict in ("pass_limit", "step_limit") and all_right and not last.remedies:
        last = Finding("convergence", "fine", wording="settled")
    return [*findings, last]
