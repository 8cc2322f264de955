"""A scene as a phone gets it: with no notes, and nothing past the question that is being asked."""

from typing import Any, cast

import numpy as np

from marginlab.lecture.deck import Deck
from marginlab.lecture.slides import Tally, slide_of
from marginlab.room.polls import Answer
from marginlab.shows.lecture_types import Picture, Press, RoomScene, SceneRun, Slide
from marginlab.text import Catalogue

Results = dict[int, list[list[Answer]]]
MODEL = ("weights", "iterates", "factors", "biases")  # a row for the start, and for each step
STEPS = ("totals", "updated", "wrongAfter", "mistakes", "wrongBefore", "sampleLosses")


def room_scene(
    deck: Deck, index: int, text: Catalogue, results: Results, shown: int | None
) -> RoomScene:
    """The presenter, whose `shown` is None, gets all of it."""
    slide = slide_of(deck, index, text, tally := Tally())
    k = next((k for k, press in enumerate(slide["beats"]) if "gathering" in press), -1)
    rows, is_gathered = results.get(k, [[]])[-1], False
    if len({label for *_, label in rows}) == 2:
        own = slide_of(deck, index, text, tally, rows)
        if is_gathered := len(own["beats"]) == len(slide["beats"]):
            slide = own
    slide = slide if shown is None else up_to_question(slide, shown)
    return {
        "slide": {**slide, "notes": "", "remarks": [], "problems": []},
        "images": {each["id"]: tally.images.addresses[each["id"]] for each in slide["images"]},
        "results": {str(k): rounds for k, rounds in results.items()},
        "isGathered": is_gathered,
    }


def up_to_question(slide: Slide, shown: int) -> Slide:
    presses = slide["beats"]
    last = next((k for k in range(max(0, shown), len(presses)) if "asks" in presses[k]), None)
    if last is None:
        return slide
    kept, question = presses[: last + 1], presses[last]
    count = 1 + max(press["picture"] for press in kept)
    pictures = slide["pictures"][:count]
    pictures[question["picture"]] = undecided(pictures[question["picture"]], kept)
    said = {text for press in kept for text in (press["say"], press["formula"], *press["choices"])}
    said |= {slide["headline"], *(cell["text"] for row in slide["table"] for cell in row)}
    return {
        **slide,
        "beats": kept,
        "pictures": pictures,
        "correction": "",
        "typeset": [each for each in slide["typeset"] if each["text"] in said],
        "images": [each for each in slide["images"] if each["name"] in {p["image"] for p in kept}],
    }


def undecided(picture: Picture, presses: list[Press]) -> Picture:
    """Its runs stand still after the last step that has been on screen."""
    question = presses[-1]
    seen = [press for press in presses if press["picture"] == question["picture"]]
    last = max(seen, key=lambda press: (press["step"], press["phase"]))
    runs = [frozen(run, last["step"], last["phase"]) for run in picture["runs"]]
    hidden: dict[str, Any] = {"reference": None} if question["asks"] == "draw" else {}
    if not any("fresh" in (press["layers"] or ()) for press in seen):
        runs = [cast(SceneRun, {k: v for k, v in run.items() if k != "fresh"}) for run in runs]
    return cast(Picture, {**picture, "runs": runs, **hidden})


def frozen(whole: SceneRun, step: int, phase: int) -> SceneRun:
    step //= whole.get("pace", 1)
    if step >= whole["steps"] or whole.get("finished"):
        return whole
    run: Any = {**whole, "result": "", "resultLabel": "", "ending": ""}
    for name in (name for name in MODEL if run[name] is not None):
        run[name] = held(run[name], step)
    judged = step + (phase == 3)  # The third phase shows the verdict on the next sample.
    for name in (name for name in STEPS if run[name] is not None):
        run[name] = np.array(run[name])
        run[name][judged:] = 0
    known = int(np.searchsorted(run["curveSteps"], step, side="right"))
    run["curveSteps"] = run["curveSteps"][:known]
    run["curves"] = {name: curve[:known] for name, curve in run["curves"].items()}
    if run["confusion"] is not None:
        run["confusion"] = run["confusion"][:known]
    if workings := run["workings"]:
        worked = max(0, step + (phase > 1) - 1)
        values = {name: held(rows, worked) for name, rows in workings["values"].items()}
        paths = held(workings["pathOfStep"], worked)
        run["workings"] = {**workings, "values": values, "pathOfStep": paths}
    return cast(SceneRun, run)


def held(rows: Any, last: int) -> Any:
    """Every later row repeats this one."""
    return np.asarray(rows)[np.minimum(np.arange(len(rows)), last)]
