"""Trains every scene's runs and sends them together, so that no key press waits for the server."""

import inspect
import re
import textwrap
from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np

from learners import LEARNERS, LinearLearner
from learners.options import MAX_STEPS
from marginlab.cache import cached
from marginlab.experiment import Experiment
from marginlab.experiment.link import query_string, to_query
from marginlab.lecture.runs import ANSWERS, answer_to, experiments_of
from marginlab.lecture.script import Beat, Scene, scenes
from marginlab.shows.building import sweep_show
from marginlab.shows.runs import Json, run_of, show_of
from marginlab.text import Catalogue, catalogue

SLIDER_STOPS = 20
FRESH_POINTS = 400
MARGINS = np.linspace(-4, 4, 161)  # values of m: the horizontal axis of the loss plot


@cached
def lecture_show(language: str = "en") -> Json:
    text = catalogue(language)
    return show_of([], text, "lecture", scenes=[staged(scene, text) for scene in scenes(language)])


def staged(scene: Scene, text: Catalogue) -> Json:
    """Beats that show the same runs share one picture."""
    pictures: list[Json] = []
    places: dict[Hashable, int] = {}
    beats = []
    for beat in scene.beats:
        key = tuple(experiments_of(beat)), beat.vary, beat.up_to, tuple(beat.titles)
        if key not in places:
            places[key] = len(pictures)
            pictures.append(picture_of(scene, beat, text))
        shared = {"picture": places[key], "panels": beat.panels, "layers": beat.layers}
        shared |= {"stats": beat.stats, "formula": beat.formula}
        beats += [shared | press for press in presses(beat, text)]
    listing = scene.listing and inspect.getsource(getattr(LinearLearner, scene.listing))
    return {
        **{name: getattr(scene, name) for name in ("id", "chapter", "pages", "headline", "notes")},
        **{name: getattr(scene, name) for name in ("correction", "words", "sample")},
        "table": [[cell_of(cell, text) for cell in row] for row in scene.table],
        "listing": textwrap.dedent(listing).splitlines(),
        "pictures": pictures,
        "beats": beats,
    }


def presses(beat: Beat, text: Catalogue) -> Iterator[Json]:
    """A question takes two presses: one to ask, and one to reveal."""
    if not beat.ask:
        step = MAX_STEPS if beat.at == "end" else beat.at
        choices = beat.titles if beat.vote else []
        yield {
            "say": beat.say,
            "step": step,
            "phase": beat.phase,
            "play": beat.play,
            "choices": choices,
        }
        return
    choices = [text(f"lecture.choice.{answer}") for answer in ANSWERS]
    answer, reason = answer_to(experiments_of(beat)[0], beat.ask, text)
    question = {"say": text("lecture.question"), "step": beat.ask - 1, "phase": 1}
    yield question | {"play": 0, "choices": choices}
    yield {
        "say": reason,
        "step": beat.ask,
        "phase": 0,
        "play": 0,
        "choices": choices,
        "answer": answer,
    }


def picture_of(scene: Scene, beat: Beat, text: Catalogue) -> Json:
    experiments = experiments_of(beat)
    links = [query_string(to_query(experiment)) for experiment in experiments]
    if beat.vary:
        show = sweep_show(experiments[0], beat.vary, text, most=SLIDER_STOPS)
        stops = [stop for stop in show["sweep"]["stops"] if float(stop) <= (beat.up_to or np.inf)]
        runs = show["runs"][: len(stops)]
        return {"runs": runs, "sweep": show["sweep"] | {"stops": stops}, "links": links}

    racing = any(experiment.learner.is_online for experiment in experiments)
    runs = [dressed(scene, experiment, text, racing) for experiment in experiments]
    for run, title in zip(runs, beat.titles, strict=False):
        run["name"] = title
    if beat.without:
        (whole,) = experiments_of(replace(beat, without=[]))
        runs[0]["original"] = run_of(whole, text.language, False, 1) | {"finished": True}
    return {"runs": runs, "links": links}


def dressed(scene: Scene, experiment: Experiment, text: Catalogue, racing: bool) -> Json:
    """A run, with whatever the scene's panels and layers need beside it."""
    used = {name for beat in scene.beats for name in beat.panels + beat.layers}
    learner, held_out = experiment.learner, experiment.points.held_out
    run = dict(run_of(experiment, text.language, "code" in used, 1))
    run["finished"] = racing and not learner.is_online
    if learner.values.get("eta") == 1:  # the first scenes come before there is an η
        run["stepLabel"] = run["stepLabel"].removeprefix("η")
    if "losses" in used:
        losses = learner.loss.of_samples(MARGINS, np.array(learner.band.positive))
        run["lossShape"] = {"margins": MARGINS, "losses": losses}
    if "fresh" in used and held_out:
        run["fresh"] = {"X": held_out.X[:FRESH_POINTS], "y": held_out.y[:FRESH_POINTS]}
    if scene.versus:
        other = {
            code_of(line) for line in inspect.getsource(LEARNERS[scene.versus].update).splitlines()
        }
        run["marked"] = [
            k for k, line in enumerate(run["workings"]["source"]) if code_of(line) not in other
        ]
    return run


def code_of(line: str) -> str:
    return re.sub(r"#.*", "", line).strip()


def cell_of(cell: str, text: Catalogue) -> Json:
    """`*` marks a cell, and `@key` names a learner and links to it."""
    if cell.startswith("@"):
        return {"text": text.learner(LEARNERS[cell[1:]]), "link": f"algo={cell[1:]}&data=narrow"}
    return {"text": cell.removeprefix("*"), "marked": cell.startswith("*")}
