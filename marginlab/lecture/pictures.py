"""The trained runs that a beat shows, with whatever its scene's panels need beside them."""

import inspect
import re
from dataclasses import replace
from typing import cast

import numpy as np

from learners import EVERY_LEARNER
from marginlab.analysis.separation import reference_for
from marginlab.analysis.sweep import stops_along
from marginlab.data.own import Own, checked_points
from marginlab.data.preparation import Preparation
from marginlab.experiment import Experiment, numeric_params
from marginlab.experiment.budget import sharers
from marginlab.experiment.link import query_string, to_query
from marginlab.homework.worked import homework_show
from marginlab.lecture.addresses import experiment_at, page_at
from marginlab.lecture.deck import Deck
from marginlab.lecture.errors import DeckError, check_names
from marginlab.lecture.runs import check_lengths, experiments_of
from marginlab.lecture.script import WORD_PANELS, Beat, Scene
from marginlab.lecture.words import words_picture
from marginlab.shows.building import raced, span_of
from marginlab.shows.experiments import race_show, sweep_show, with_unseen
from marginlab.shows.lecture_types import Picture, SceneRun
from marginlab.shows.runs import run_of
from marginlab.shows.types import Run, Sweep
from marginlab.text import Catalogue

SLIDER_STOPS = 20
FRESH_POINTS = 400
EXPLAINING = {"code", "arithmetic"}
FOR_LINES = {"hand", "line", "mail"}


def picture_of(deck: Deck, scene: Scene, beat: Beat, text: Catalogue) -> Picture:
    experiments = experiments_of(beat, deck)
    if not experiments:
        return {"runs": [], "links": []}
    alike = [each for each in scene.beats if picture_key(each) == picture_key(beat)]
    used = {name for each in alike for name in scene.panels_of(each) + (each.layers or [])}
    used -= {"sweep"} - {name for each in alike for name in scene.panels_of(each)}  # as a layer
    used |= {"fresh"} if any(each.draw for each in alike) else set()
    if beat.is_on_words:
        return words_picture(
            deck, beat, {name for each in alike for name in scene.panels_of(each)}, text
        )
    for name in sorted(used.intersection(WORD_PANELS) - {"ask"}):
        raise DeckError("panels", "needs_words", name=name)
    if len(beat.titles) > len(experiments):
        raise DeckError("titles", "too_many_titles", count=len(experiments))
    first = experiments[0]
    in_plane = first.points.dimension == 2 and not first.learner.is_multiclass
    for panel in () if first.learner.is_line and in_plane else used & FOR_LINES:
        raise DeckError("panels", "needs_line", name=panel)
    if "confusion" in used and not all(each.learner.is_multiclass for each in experiments):
        raise DeckError("panels", "needs_classes", name="confusion")
    if "evaluation" in used and first.learner.is_multiclass:
        raise DeckError("panels", "needs_two_classes", name="evaluation")
    for each in (each for each in alike if each.point):
        if len(each.point) not in (count := first.flat.points.dimension, first.points.dimension):
            raise DeckError("point", "length", count=count)
    if "overlay" in used and first.points.dimension > 2:
        raise DeckError("panels", "needs_plane", name="overlay")

    if beat.drag:
        return dragged(scene, beat, experiments, used, text)
    picture = (along if beat.vary else together)(beat, experiments, used, text)
    stops = experiments
    if beat.vary:
        stops = [*stops_along(first, beat.vary, SLIDER_STOPS).values()][: len(picture["runs"])]
    runs = [dressed(*pair, scene, beat, used) for pair in zip(picture["runs"], stops, strict=True)]
    for run, title in zip(runs, beat.titles * (len(runs) if beat.vary else 1), strict=False):
        run["name"] = title
    if beat.without:
        whole = experiments_of(replace(beat, without=[]), deck)[0]
        runs[0]["original"] = {**run_of(whole, text.language, False, 1), "finished": True}
    picture["runs"] = runs
    picture["links"] = [query_string(to_query(each)) for each in experiments]
    if not first.source.fits_in_link:
        picture["links"] = []
    if len(experiments) == 1:
        params, owner = numeric_params(first), first.learner.key
        picture["dials"] = {name: text.param(owner, param) for name, param in params.items()}
    if "reference" in used or page_at(beat.links[0]).settings.values.get("reference"):
        run = runs[0]
        picture["reference"] = reference_for(first.points, first.learner, run["bias"], "", True)
    if len(experiments) > len(beat.links) == 1 and not (beat.points or beat.file or beat.without):
        picture["race"] = query_string(to_query(experiment_at(beat.links[0])))
    return picture


def picture_key(beat: Beat) -> str:
    """Beats with the same key share one picture."""
    files = beat.file, beat.test_file, beat.sheet, beat.encoding
    data = beat.points, files, beat.columns, beat.label, beat.positive, beat.without
    return str(
        (beat.run, data, beat.vary, beat.up_to, beat.drag, beat.titles, beat.axes, beat.classes)
    )


def along(beat: Beat, experiments: list[Experiment], used: set[str], text: Catalogue) -> Picture:
    """One learner on a slider."""
    if len(experiments) > 1:
        raise DeckError("vary", "one_learner")
    if "steps" in used:
        raise DeckError("panels", "panel_clash", name="steps", other="vary")
    check_names("vary", [beat.vary], numeric_params(experiments[0]))
    explain = bool(used & EXPLAINING)
    show = sweep_show(
        experiments[0],
        beat.vary,
        text,
        most=SLIDER_STOPS,
        explain=explain,
        judged=bool(used & {"sweep", "paths"}),
    )
    sweep, most = show["sweep"], np.inf if beat.up_to is None else beat.up_to
    stops = [stop for stop in sweep["stops"] if float(stop) <= most]
    if len(stops) <= max(1, sweep["chosen"]):
        raise DeckError("up_to", "at_least", low=sweep["stops"][max(1, sweep["chosen"])])
    runs = cast(list[SceneRun], show["runs"][: len(stops)])
    return {"runs": runs, "sweep": {**sweep, "stops": stops}, "links": []}


def dragged(
    scene: Scene, beat: Beat, experiments: list[Experiment], used: set[str], text: Catalogue
) -> Picture:
    """One run for each place of a point on its track, so that it can be dragged with no server."""
    first, (row, *end) = experiments[0], beat.drag
    points = first.points
    if len(experiments) > 1:
        raise DeckError("drag", "one_learner")
    if "steps" in used:
        raise DeckError("panels", "panel_clash", name="steps", other="drag")
    if points.dimension != 2:
        raise DeckError("drag", "needs_two_features")
    if row not in range(1, len(points) + 1):
        raise DeckError("drag", "not_row", count=len(points))
    i, shares = int(row) - 1, np.linspace(0, 1, SLIDER_STOPS + 1)
    names = [*points.features, *points.classes]

    def at(share: float) -> Experiment:
        X = points.X.copy()
        X[i] = [float(f"{x:.4g}") for x in X[i] + share * (end - X[i])] if share else X[i]
        own = Own(points=checked_points(X, points.y, names))
        return replace(first, source=own, preparation=Preparation())

    stops = [at(share) for share in shares]
    runs = [run_of(each, text.language, bool(used & EXPLAINING), len(stops)) for each in stops]
    sweep: Sweep = {
        "key": "",
        "label": text("lecture.drag", point=i + 1),
        "help": text("lecture.drag_help"),
        "stops": [f"{share:g}" for share in shares],
        "chosen": 0,
        "note": "",
    }
    return {
        "runs": [
            {**dressed(run, each, scene, beat, used), "dragged": [i]}
            for run, each in zip(runs, stops, strict=True)
        ],
        "sweep": sweep,
        "links": [query_string(to_query(each)) for each in stops if each.source.fits_in_link],
    }


def together(beat: Beat, experiments: list[Experiment], used: set[str], text: Catalogue) -> Picture:
    """Each run ends where it does on the page that it was taken from."""
    first, picture = experiments[0], Picture(runs=[], links=[])
    race = replace(first, learners=tuple(each.learner for each in experiments))
    explain = bool(used & EXPLAINING)
    runs = [
        run_of(each, text.language, explain and each is first, sharers(race, each.learner))
        for each in experiments
    ]
    if "steps" in used:
        homework = homework_show(first, text.language)
        runs[0], picture["table"] = homework["runs"][0], homework["table"]
    runs = raced(runs)
    if first.flipped and len(runs) > len(beat.links) == 1 and "scoreboard" in used:
        for run, raced_run in zip(runs, race_show(race, text)["runs"], strict=True):
            run["original"] = raced_run["original"]
        picture["flipped"] = first.flipped
    picture["runs"] = cast(list[SceneRun], runs)
    return picture


def dressed(
    plain: Run, experiment: Experiment, scene: Scene, beat: Beat, used: set[str]
) -> SceneRun:
    run, learner, points = cast(SceneRun, plain.copy()), experiment.learner, plain["points"].copy()
    if learner.values.get("eta") == 1 and beat.vary != "eta":  # a first lesson has no η yet
        run["stepLabel"] = run["stepLabel"].removeprefix("η")
    alike = [each for each in scene.beats if picture_key(each) == picture_key(beat)]
    if any(span_of(run) in (each.at, each.ask, each.then) for each in alike):
        run["endsOnMove"] = True
    # A deck's own points got their names before they were lifted, or two classes were picked.
    if not (beat.points or beat.file):
        check_lengths(beat, experiment.points)
        if beat.axes:
            points["axes"] = tuple(beat.axes)
        if beat.classes:
            points["classes"] = tuple(beat.classes)
        if beat.classes and learner.is_multiclass:
            points["labels"] = points["classes"]
    run["points"] = points
    if "evaluation" in used:
        run = cast(SceneRun, with_unseen(run, experiment))
    is_lifted = run["lift"] and run["weights"] is not None and not learner.is_multiclass
    drawn = experiment.flat if is_lifted else experiment  # as `isLifted` has it in the player
    if "fresh" in used and not drawn.source.is_stream and (held_out := drawn.points.held_out):
        run["fresh"] = {"X": held_out.X[:FRESH_POINTS], "y": held_out.y[:FRESH_POINTS]}
    if scene.versus and run["workings"]:
        lines = inspect.getsource(EVERY_LEARNER[scene.versus].update).splitlines()
        other, source = {code_of(line) for line in lines}, run["workings"]["source"]
        run["marked"] = [k for k, line in enumerate(source) if code_of(line) not in other]
    return run


def code_of(line: str) -> str:
    return re.sub(r"#.*", "", line).strip()
