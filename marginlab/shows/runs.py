"""A trace as a `Run`: its arrays, its curves, and its words in the reader's language."""

from dataclasses import replace
from math import inf
from typing import Any, cast

import numpy as np

from learners import Band, Learner, Trace
from learners.curves import curve_steps
from learners.geometry import Ints
from learners.options import Options
from learners.params import Param
from learners.workings import Workings
from marginlab.analysis.appraisal import judging_curve
from marginlab.analysis.outcome import grows_without_end, outcome
from marginlab.analysis.separation import mistake_bound, premises
from marginlab.analysis.step_table import kept_by
from marginlab.analysis.stream import stream_steps
from marginlab.analysis.sweep import cell_steps
from marginlab.cache import cached
from marginlab.data.clouds import Cloud
from marginlab.data.points import Points
from marginlab.experiment import Experiment
from marginlab.experiment.budget import job_size, step_limit
from marginlab.experiment.training import PLAIN, Convention
from marginlab.shows.editing import editing_of
from marginlab.shows.notation import DELTA_STEP, in_notation
from marginlab.shows.results import ending_of, result_of
from marginlab.shows.types import Run, RunBand, RunPoints, RunWorkings
from marginlab.shows.why import add_stream, kernel_lift, lift_of, projecting
from marginlab.text import Catalogue, catalogue
from marginlab.workers import shared_out


@cached
def run_of(experiment: Experiment, language: str, explain: bool, runs: int) -> Run:
    """The first learner's run, as one of `runs` that share the step limit."""
    experiment.check_size(runs)
    return made_run(experiment, language, explain, runs)


@shared_out(job_size)
def made_run(experiment: Experiment, language: str, explain: bool, runs: int) -> Run:
    text = catalogue(language)
    trace = experiment.run(explain=explain, max_steps=step_limit(experiment, runs))
    return run_for(experiment, trace, text)


def run_for(experiment: Experiment, trace: Trace, text: Catalogue) -> Run:
    points = named_points(experiment, text)
    run = describe(trace, text, points, experiment.convention)
    run["settings"] = settings_of(experiment.learner, text)
    if points.held_out and not isinstance(experiment.source, Cloud):  # a cloud's would bury it
        run["points"]["heldOut"] = {"X": points.held_out.X, "y": points.held_out.y}
    run["lift"] = run["lift"] or lift_of(experiment, named_points(experiment.flat, text).features)
    run["units"] = experiment.flat.points.units if run["lift"] else points.units
    if editing := editing_of(experiment.learner):
        run["editing"] = editing
    add_stream(run, experiment, trace, text)
    return run


def named_points(experiment: Experiment, text: Catalogue) -> Points:
    """The points, with their axes and classes named in the reader's language."""
    points, source = experiment.points, experiment.source.key
    plain = translated(experiment.flat.points.features, source, text)
    axes = experiment.preparation.axis_names(plain)
    return replace(points, features=axes, classes=translated(points.classes, source, text))


def translated(names: tuple[str, ...], source: str, text: Catalogue) -> tuple[str, ...]:
    return tuple(text.first(f"name.{source}.{name}", otherwise=name) for name in names)


def labels_of(points: Points, learner: Learner, convention: Convention) -> tuple[str, ...]:
    """What the arithmetic calls each class."""
    if points.is_multiclass or (learner.is_multiclass and all(points.classes)):
        return points.classes
    return ("0", "1") if convention.labelled(-np.ones(1))[0] == 0 else ("−1", "+1")


def run_points(points: Points, labels: tuple[str, ...]) -> RunPoints:
    names = {"axes": points.features, "classes": points.classes, "labels": labels}
    return cast(RunPoints, {"X": points.X, "y": points.y, **names, "heldOut": None})


def describe(trace: Trace, text: Catalogue, points: Points, convention: Convention = PLAIN) -> Run:
    learner, curves = trace.learner, points.measure(trace, measured_steps(trace, points))
    status, series = outcome(trace), dict(curves.series)
    if not points.held_out or judging_curve(points) != "balanced":
        del series["balanced"]  # the player shows it wherever it is sent
    if "support" in series and trace.weights is not None and not trace.weights[0, :-1].any():
        series["support"][0] = 0  # every point falls short of an empty start, but none is ringed
    is_unbounded = grows_without_end(trace)
    stops_early = status == "diverged" or learner.descends == "newton"
    bounded = learner.has_mistake_bound and not any(trace.options.initial)
    workings = trace.workings and in_notation(trace.workings, trace, convention)
    # Beyond the plane Σ is large, and needed only where it sets each point's target.
    sends_factors = points.dimension <= 2 or learner.band.power
    labels = labels_of(points, learner, convention)
    wrong_before, wrong_after = trace.misclassified()
    result, result_label = result_of(trace, labels, convention, text, points.units)
    return {
        **about_learner(learner, trace.options, text, convention),  # type: ignore[typeddict-item]
        "keeps": kept_by(trace),
        "openEnded": trace.options.passes is None or learner.is_solver or stops_early,
        "points": run_points(points, labels),
        "steps": trace.steps,
        "touched": trace.touched,
        "totals": trace.totals,
        "updated": trace.updated,
        "mistakes": trace.mistakes,
        "wrongBefore": wrong_before,
        "wrongAfter": wrong_after,
        "sampleScores": trace.sample_scores,
        "sampleLosses": trace.sample_losses,
        "weights": trace.weights,
        "iterates": trace.iterates,
        "factors": trace.factors if sends_factors else None,
        "kernel": trace.kernel,
        "biases": trace.biases,
        "curveSteps": curves.steps,
        "curves": series,
        "confusion": curves.confusion,
        "status": status,
        "ending": ending_of(trace, points, status, is_unbounded, curves["objective"][-1], text),
        "unbounded": is_unbounded,
        "result": result,
        "resultLabel": result_label,
        "bound": mistake_bound(points, trace.options.moves_bias) if bounded else None,
        "premises": premises(points, trace.options.moves_bias)
        if learner.has_mistake_bound
        else None,
        "projecting": projecting(learner),
        "lift": kernel_lift(trace, points.features),
        "stream": None,
        "workings": workings_of(workings) if workings else None,
    }


def about_learner(
    learner: Learner, options: Options, text: Catalogue, convention: Convention = PLAIN
) -> dict[str, Any]:
    """The part of a run that is the same on any data."""
    return {
        "name": text.learner(learner),
        "settings": settings_of(learner, text),
        "effects": effects_of(learner, text),
        "symbols": symbols_of(learner, text) | course_symbols(convention, text),
        "stepLabel": learner.step_label if convention.labels == "signs" else DELTA_STEP,
        "online": learner.is_online,
        "solver": learner.is_solver,
        "descends": learner.descends,
        "unbounded": False,
        "units": None,
        "multiclass": learner.is_multiclass,
        "gaussian": learner.is_gaussian,
        "band": band_of(learner.band),
        "loss": learner.loss,
        "bias": options.bias,
        "learnsBias": options.moves_bias,
        "tie": options.tie,
    }


def measured_steps(trace: Trace, points: Points) -> Ints:
    """A large run is not measured at every step, but it is at the one that its heat map cites."""
    steps = stream_steps(trace, trace.steps) if points.drifting else curve_steps(trace)
    cited = min(cell_steps(trace.learner, len(trace.y)), trace.steps)
    return np.union1d(steps, [cited])


def band_of(band: Band) -> RunBand:
    return {
        "kind": band.kind,
        "negative": band.negative,
        "positive": band.positive,
        "power": band.power,
        "cap": finite(band.cap),
        "drawn": band.is_drawn,
    }


def workings_of(workings: Workings) -> RunWorkings:
    constants = {name: np.array([value], dtype=float) for name, value in workings.constants.items()}
    return {
        "lines": workings.lines,
        "values": workings.values,
        "constants": constants,
        "source": workings.source,
        "paths": workings.paths,
        "pathOfStep": workings.path_of_step,
    }


def effects_of(learner: Learner, text: Catalogue) -> dict[str, str]:
    """The halves of the step's sentence that say what this learner does."""
    own = learner.own_key()
    owners = [f"learner.{own}", f"family.{learner.family}"] if own else []
    return {
        effect: text.first(*(f"{owner}.{effect}" for owner in [*owners, "learner.any"]))
        for effect in ("close", "moves", "stays", "drifts")
    }


def symbols_of(learner: Learner, text: Catalogue) -> dict[str, str]:
    """What its parameters' symbols mean, in the words of their sliders."""
    return {
        param.symbol: f"{text.param(learner.key, param)}: {text.param(learner.key, param, 'help')}"
        for param in learner.active_params
        if param.symbol
    }


def course_symbols(convention: Convention, text: Catalogue) -> dict[str, str]:
    """Courses give some of the glossary's letters another meaning."""
    letters = {"t": "target", "o": "output"} if convention.labels != "signs" else {}
    letters |= {"t": "target", "p": "probability"} if convention.has_targets else {}
    if convention.bias_form != "last":
        letters[convention.bias_name] = convention.bias_form
    return {letter: text(f"course_symbol.{name}") for letter, name in letters.items()}


def settings_of(learner: Learner, text: Catalogue) -> str:
    """The values that tell one run of a learner from another, such as `C = 0.1`."""
    return ", ".join(
        written(learner.key, param, value, text)
        for param in learner.active_params
        if (value := getattr(learner, param.name)) != param.default
        or not (type(value) is bool or param.name == "decay")
    )


def setting_of(experiment: Experiment, text: Catalogue, without: str | None = None) -> str:
    """The data, and whatever differs from the defaults in it, its preparation and the training."""
    source = experiment.source
    params = [*source.active_params, *experiment.preparation.active_params]
    changed = [
        written(source.key, param, value, text, labelled=True)
        for param in params + experiment.training_params()
        if isinstance(value := experiment.value(param.name), str | int | float)
        and value != param.default
        and param.name != without
    ]
    return ", ".join([text(f"source.{source.key}"), *changed])


def written(
    owner: str, param: Param[Any], value: Any, text: Catalogue, labelled: bool = False
) -> str:
    label = text.param(owner, param)
    if isinstance(value, str):
        return f"{label}: " * labelled + text.option(owner, param, value)
    if isinstance(value, bool):
        return f"{label}: {text('switch.on' if value else 'switch.off')}"
    digits = "∞" if value == inf else f"{value:g}" if isinstance(value, float) else value
    return f"{label if labelled else param.symbol or param.name} = {digits}"


def finite(value: float | None) -> float | None:
    return None if value == inf else value
