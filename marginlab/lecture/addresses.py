"""A scene's `run`: an address from the app, read strictly."""

from typing import Any

from learners import EVERY_LEARNER, Choice
from learners.params import Quantity
from marginlab.data import SOURCES
from marginlab.experiment import MAX_LEARNERS, Experiment
from marginlab.experiment.link import Ignored, LinkReader, parse
from marginlab.experiment.page_settings import ARGUMENTS, PAGE_KEYS, STEP, ExploreSettings
from marginlab.lecture.slips import Slip, blamed_on, check_names, short, unknown

PLAYED_VIEWS = ("side", "overlay", "slider", "check")


def experiment_at(link: str) -> Experiment:
    reader = LinkReader(parse(link))
    experiment = reader.experiment()
    parts = (*experiment.learners, experiment.source, experiment.preparation, experiment.training)
    params = {name: param for part in parts for name, param in part.params.items()}
    for piece in reader.ignored:
        raise slip_in(piece, params.get(piece.key.partition(".")[0]))
    for key in sorted(reader.unread - PAGE_KEYS):
        if key in EVERY_LEARNER:
            raise Slip("run", "unknown_near", name=key, near=f"algo={key}")
        raise unknown("run", key, [*params, "algo", "data"], "unknown_setting")
    return experiment


def slip_in(piece: Ignored, param: object) -> Slip:
    key = f"run ({piece.key})"
    if piece.reason == "too_many":
        return Slip(key, "too_many", count=MAX_LEARNERS + 1, limit=MAX_LEARNERS)
    if piece.key == "algo":
        return unknown(key, piece.value, EVERY_LEARNER, "unknown_learner")
    if piece.key == "data":
        return unknown(key, piece.value, SOURCES)
    if isinstance(param, Choice):
        return unknown(key, piece.value, param.options)
    if isinstance(param, Quantity) and piece.reason == "bad_value":
        return Slip(key, "not_in", value=short(piece.value), allowed=param.interval)
    return Slip(key, "bad_value", value=short(piece.value))


def implied_by(links: list[str]) -> dict[str, Any]:
    """What an address says beside its experiment, as the keys of a beat."""
    keys: dict[str, Any] = {}
    if len(links) > MAX_LEARNERS:
        raise Slip("run", "too_many", count=len(links), limit=MAX_LEARNERS)
    for link in links:
        experiment = experiment_at(link)
        query = {key: values[-1] for key, values in parse(link).items()}
        if query.get("view", "side") not in PLAYED_VIEWS:
            raise unknown("run (view)", query["view"], PLAYED_VIEWS)
        if "vary" in query or link.partition("?")[0].rstrip("/").endswith("explore"):
            keys["vary"] = query.get("vary") or ExploreSettings().axes(experiment)[0]
            keys["at"] = "end"
        if query.get("view") == "overlay":
            keys["panels"] = ["overlay", "scoreboard"]
        if query.get("why", "none") != "none":
            check_names("run (why)", [query["why"]], ARGUMENTS)
            keys["panels"] = ["plane", query["why"]]
        if "step" in query:
            with blamed_on("run"):
                keys["at"] = STEP.parse(query["step"])
    return keys


def asks_for_reference(link: str) -> bool:
    return parse(link).get("reference", ["0"])[-1].lower() in ("1", "true")
