"""A scene's `run`: an address from the app, which means here what it does there."""

from typing import Any

from learners import EVERY_LEARNER, Choice
from learners.params import Quantity
from marginlab.cache import cached
from marginlab.data import SOURCES
from marginlab.experiment import MAX_LEARNERS, Experiment
from marginlab.experiment.link import Ignored
from marginlab.experiment.page_settings import PAGE_KEYS
from marginlab.lecture.errors import DeckError, short, unknown
from marginlab.views.answer import RUN_PAGES, answer_to
from marginlab.views.exercises import Exercises
from marginlab.views.explore import Explore
from marginlab.views.run_page import RunPage
from marginlab.views.viewpoint import ViewSettings
from marginlab.views.words import Words

PLAYED_VIEWS = ("side", "overlay", "slider", "learning", "check")
PANELS = {"errors": "curves", "losses": "loss", "board": "scoreboard", "table": "steps"}
PANELS |= {
    name: name for name in ("arithmetic", "code", "weights", "confusion", "evaluation", "ask")
}


@cached
def page_at(link: str) -> RunPage:
    """What the app would only remark on is an error here. With no link, all is at its default."""
    is_lone_word = link and link not in RUN_PAGES and not {*"=/?"} & {*link}
    page = answer_to(f"?{link}" if is_lone_word else link or "data=blobs")
    experiment = page.experiment
    parts = (*experiment.learners, experiment.source, experiment.preparation, experiment.training)
    params = {name: param for part in parts for name, param in part.params.items()}
    known = params | page.settings.params | ViewSettings.params
    for piece in page.ignored:
        if piece.reason != "unused":
            raise error_in(piece, known.get(piece.key.partition(".")[0]), page)
        if piece.key in EVERY_LEARNER:
            raise DeckError("run", "unknown_near", name=piece.key, near=f"algo={piece.key}")
        if piece.key not in PAGE_KEYS:
            raise unknown("run", piece.key, [*params, "algo", "data"], "unknown_setting")
    if (view := page.settings.values.get("view", "side")) not in PLAYED_VIEWS:
        raise unknown("run (view)", view, PLAYED_VIEWS)
    return page


def experiment_at(link: str) -> Experiment:
    return page_at(link).experiment


def is_about_words(link: str) -> bool:
    return isinstance(page_at(link), Words)


def error_in(piece: Ignored, param: object, page: RunPage) -> DeckError:
    key = f"run ({piece.key})"
    if piece.reason == "too_many":
        if page.most_learners == 1:
            return DeckError("vary" if isinstance(page, Explore) else key, "one_learner")
        return DeckError(key, "too_many", count=MAX_LEARNERS + 1, limit=MAX_LEARNERS)
    if piece.key == "algo":
        return unknown(key, piece.value, EVERY_LEARNER, "unknown_learner")
    if piece.key == "data":
        return unknown(key, piece.value, SOURCES)
    if isinstance(param, Choice):
        return unknown(key, piece.value, param.options)
    if isinstance(param, Quantity) and piece.reason == "bad_value":
        return DeckError(key, "not_in", value=short(piece.value), allowed=param.interval)
    return DeckError(key, "bad_value", value=short(piece.value))


def implied_by(links: list[str]) -> dict[str, Any]:
    """What an address says beside its experiment, as the keys of a beat."""
    keys: dict[str, Any] = {}
    if len(links) > MAX_LEARNERS:
        raise DeckError("run", "too_many", count=len(links), limit=MAX_LEARNERS)
    for page in map(page_at, links):
        view = page.view
        if isinstance(page, Explore):
            vary = page.settings.vary
            is_implied = vary == "auto" or page.settings.view == "learning"
            keys |= {"vary": page.axes[0] if is_implied else vary, "at": "end"}
        if isinstance(page, Exercises):
            keys["panels"] = ["plane", "steps"]
        if page.settings.values.get("view") == "overlay":
            keys["panels"] = ["overlay", "scoreboard"]
        if panels := [PANELS[name] for name in view.get("panel", ()) if name in PANELS]:
            main = "text" if isinstance(page, Words) else "plane"
            keys["panels"] = [*dict.fromkeys([*keys.get("panels", [main]), *panels])]
        if view.get("why", "none") != "none":
            keys["panels"] = ["plane", view["why"]]
        if "step" in view:
            keys["at"] = view["step"]
        if box := view.get("zoom"):
            sizes = (box["x"], box["width"]), (box["y"], box["height"])
            keys["zoom"] = [middle + side * size / 2 for middle, size in sizes for side in (-1, 1)]
        keys |= {key: value for key, value in view.items() if key in ("cutoff", "counted")}
        if "ask" in view and "ask" in keys.get("panels", ()):
            keys["point"] = [*view["ask"]]
        if "turn" in view:
            keys["turn"] = [*view["turn"]]
    return keys
