"""The three ways to show an experiment: one run, a race, and a sweep of one parameter."""

from collections.abc import Sequence
from math import isnan
from typing import Literal

import numpy as np

from learners.geometry import Floats
from marginlab.analysis.appraisal import Appraisal, appraise
from marginlab.analysis.measures import percent
from marginlab.analysis.separation import reference_for
from marginlab.analysis.sweep import STOPS, present_value, stops_along, validated
from marginlab.experiment import Experiment, numeric_params
from marginlab.experiment.budget import sharers
from marginlab.shows.building import raced, show_of
from marginlab.shows.runs import run_of
from marginlab.shows.types import Run, Show, Sweep
from marginlab.text import Catalogue
from marginlab.waiting import ProgressBar


def frame_of(experiment: Experiment) -> str:
    """Zoom is kept until the points move to other coordinates altogether."""
    preparation = experiment.preparation
    return str(
        [
            experiment.source.key,
            experiment.flat.points.features,
            preparation.features,
            preparation.standardise,
        ]
    )


def single_show(
    experiment: Experiment, text: Catalogue, reference: bool = False, cross_validate: bool = False
) -> Show:
    single = experiment.only(0)
    run = with_unseen(run_of(single, text.language, True, 1), single)
    line = reference_for(single.points, single.learner, run["bias"], run["status"], reference)
    if line and run["status"] == "iteration_cap":
        run = {**run, "ending": text("status.iteration_cap_reference", steps=run["steps"])}
    is_validated = cross_validate and not single.points.held_out
    return show_of(
        [run],
        text,
        frame=frame_of(experiment),
        reference=line,
        appraisal=appraisal_in_words(appraise(single), text) if is_validated else None,
    )


def appraisal_in_words(appraisal: Appraisal, text: Catalogue) -> str:
    if isnan(appraisal.error):
        return text("appraisal.too_few")
    name, value = text(f"player.measure.{appraisal.measure}"), percent(appraisal.error)
    return text(f"appraisal.{'cut' if appraisal.cut_short else 'whole'}", name=name, value=value)


def race_show(
    experiment: Experiment, text: Catalogue, layout: str = "side", progress: ProgressBar = iter
) -> Show:
    """With flipped labels, each run carries the one that it would have been without them."""
    flipped = experiment.flipped
    experiment.check_size(len(experiment.learners) * (2 if flipped else 1))

    def entry(single: Experiment) -> Run:
        return run_of(single, text.language, False, sharers(experiment, single.learner))

    runs, originals = [], []
    for single in progress(experiment.each()):
        runs.append(entry(single))
        if flipped:
            originals.append(entry(single.with_value("flip", ())))
    runs = raced(runs)
    if experiment.points.dimension > 2:  # each learner has its own view of the points
        layout = "side"
    for run, original in zip(runs, raced(originals), strict=False):
        run["original"] = original
    return show_of(runs, text, layout, frame=frame_of(experiment), flipped=flipped)


def sweep_show(
    experiment: Experiment,
    name: str,
    text: Catalogue,
    progress: ProgressBar = iter,
    most: int = STOPS,
    explain: bool = False,
    judged: bool = True,
) -> Show:
    """A `judged` sweep of points that have no held-out set is cross-validated."""
    param = numeric_params(experiment)[name]
    stops = stops_along(experiment.only(0), name, most)
    runs = [
        run_of(stop, text.language, explain, len(stops)) for stop in progress([*stops.values()])
    ]
    owner = experiment.learner.key
    sweep: Sweep = {
        "key": name,
        "label": text.param(owner, param),
        "help": text.param(owner, param, "help"),
        "stops": [param.format(value) for value in stops],
        "chosen": list(stops).index(present_value(experiment, name)),
        "note": (reason := why_nothing_changes(runs)) and text(f"explore.{reason}"),
        "isLog": param.step is None,
    }
    if judged and not experiment.points.held_out:
        add_validation(sweep, [*stops.values()], text, progress)
    return show_of(runs, text, "sweep", frame=frame_of(experiment), sweep=sweep)


def add_validation(
    sweep: Sweep, stops: list[Experiment], text: Catalogue, progress: ProgressBar
) -> None:
    found = validated(stops, progress)
    if found is None or all(isnan(each.error) for each in found):
        why_not = text("explore.not_validated" if found is None else "appraisal.too_few")
        sweep["note"] = sweep["note"] or why_not
        return
    errors, spreads = np.array([(each.error, each.spread) for each in found]).T.copy()
    sweep["validation"] = {"measure": found[0].measure, "errors": errors, "spreads": spreads}


def with_unseen(run: Run, experiment: Experiment) -> Run:
    """With a cloud's fresh points, for its evaluation. They stand where the picture would."""
    is_lifted = run["lift"] and run["weights"] is not None
    unseen = (experiment.flat if is_lifted else experiment).points.held_out
    if not unseen or run["points"]["heldOut"] or run["multiclass"] or experiment.source.is_stream:
        return run
    return {**run, "unseen": {"X": unseen.X, "y": unseen.y}}


def chosen_run(experiment: Experiment, name: str, text: Catalogue) -> Run:
    """The one run of `sweep_show` that is at the present value."""
    stops = stops_along(experiment.only(0), name)
    return run_of(stops[present_value(experiment, name)], text.language, False, len(stops))


def why_nothing_changes(runs: Sequence[Run]) -> str:
    """A key under `explore` if all these runs draw the same boundaries; otherwise empty."""
    first = runs[0]

    def all_agree(
        name: Literal["updated", "mistakes", "totals", "weights", "sampleScores"],
    ) -> bool:
        return all(np.array_equal(np.asarray(run[name]), np.asarray(first[name])) for run in runs)

    def directions(run: Run) -> Floats:
        assert run["weights"] is not None
        weights = run["weights"].reshape(run["steps"] + 1, -1)
        lengths = np.linalg.norm(weights, axis=1, keepdims=True)
        return weights / np.where(lengths > 0, lengths, 1)

    same_points = all(np.array_equal(run["points"]["X"], first["points"]["X"]) for run in runs)
    if len(runs) < 2 or not (same_points and all_agree("updated") and all_agree("mistakes")):
        return ""
    if all_agree("totals") and all_agree("weights") and all_agree("sampleScores"):
        return "no_effect"
    if first["weights"] is None or (first["band"]["kind"] != "gap" and not first["multiclass"]):
        return ""
    alike = all(np.allclose(directions(run), directions(first), rtol=0, atol=1e-9) for run in runs)
    return "only_rescales" if alike else ""
