"""What the player is sent. `web/types.js` describes the same shapes from the other side."""

from dataclasses import asdict, replace
from math import inf
from typing import Any

import numpy as np

from learners import Learner, Trace
from learners.options import MAX_STEPS
from learners.params import Param
from learners.workings import Workings
from marginlab import palette
from marginlab.cache import cached
from marginlab.data.points import Points
from marginlab.experiment import Experiment
from marginlab.outcome import outcome, wrong_at_end
from marginlab.separation import mistake_bound
from marginlab.text import Catalogue, catalogue

Json = dict[str, Any]


def show_of(runs: list[Json], text: Catalogue, layout: str = "single", **extras: object) -> Json:
    """The one payload shape: a list of runs, and how to lay them out."""
    return {
        "layout": layout,
        "runs": runs,
        "language": text.language,
        "text": text.section("player"),
        "palettes": {"light": palette.LIGHT, "dark": palette.DARK},
        **extras,
    }


@cached
def run_of(experiment: Experiment, language: str, explain: bool, runs: int) -> Json:
    """The first learner's run, as one of `runs` that share the step limit."""
    experiment.check_size(runs)
    text = catalogue(language)
    trace = experiment.run(explain=explain, max_steps=MAX_STEPS // runs)
    return describe(trace, text, named_points(experiment, text))


def named_points(experiment: Experiment, text: Catalogue) -> Points:
    """The points, with their axes and classes named in the reader's language."""
    points, source = experiment.points, experiment.source.key

    def translated(names: tuple[str, str]) -> tuple[str, str]:
        first, second = (text.first(f"name.{source}.{name}", otherwise=name) for name in names)
        return first, second

    across, up = experiment.preparation.axis_names(translated(points.features))
    if experiment.preparation.standardise:
        across, up = (text("axis.standardised", name=name) for name in (across, up))
    return replace(points, features=(across, up), classes=translated(points.classes))


def describe(trace: Trace, text: Catalogue, points: Points) -> Json:
    learner, curves = trace.learner, points.measure(trace)
    status = outcome(trace)
    counts = {"updates": int(trace.updated.sum()), "wrong": wrong_at_end(trace)}
    bounded = learner.has_mistake_bound and not any(trace.options.initial)
    return {
        "name": text.learner(learner),
        "settings": settings_of(learner, text),
        "effects": effects_of(learner, text),
        "stepLabel": learner.step_label,
        "online": learner.is_online,
        "gaussian": learner.is_gaussian,
        "openEnded": trace.options.passes is None or not learner.is_online,
        "band": asdict(learner.band) | {"cap": finite(learner.band.cap)},
        "loss": learner.loss,
        "bias": trace.options.bias,
        "points": {"X": trace.X, "y": trace.y, "axes": points.features, "classes": points.classes},
        "steps": trace.steps,
        "touched": trace.touched,
        "totals": trace.totals,
        "updated": trace.updated,
        "mistakes": trace.mistakes,
        "sampleScores": trace.sample_scores,
        "sampleLosses": trace.sample_losses,
        "weights": trace.weights,
        "factors": trace.factors,
        "kernel": trace.kernel,
        "biases": trace.biases,
        "curveSteps": curves.steps,
        "curves": curves.series,
        "status": status,
        "ending": text(f"status.{status}", steps=trace.steps, **counts),
        "bound": mistake_bound(points, trace.options.bias) if bounded else None,
        "workings": trace.workings and workings_of(trace.workings),
    }


def workings_of(workings: Workings) -> Json:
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
    own = vars(type(learner)).get("key")
    owners = [f"learner.{own}", f"family.{learner.family}"] if own else []
    return {
        effect: text.first(*(f"{owner}.{effect}" for owner in [*owners, "learner.any"]))
        for effect in ("close", "moves", "stays", "drifts")
    }


def settings_of(learner: Learner, text: Catalogue) -> str:
    """The values that tell one run of a learner from another, such as `C = 0.1`."""

    def written(param: Param[Any], value: Any) -> str:
        if isinstance(value, str):
            return text.option(learner.key, param, value)
        if isinstance(value, bool):
            state = text("switch.on" if value else "switch.off")
            return f"{text.param(learner.key, param)}: {state}"
        return f"{param.symbol or param.name} = {'∞' if value == inf else f'{value:g}'}"

    return ", ".join(
        written(param, value)
        for param in learner.active_params
        if (value := getattr(learner, param.name)) is not param.default or type(value) is not bool
    )


def finite(value: float | None) -> float | None:
    return None if value == inf else value
