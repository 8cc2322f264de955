"""The menus of learners and of data, in which each entry says or shows what it is."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import combinations
from typing import Any

import streamlit as st

from learners import EVERY_LEARNER
from learners.sparse import obstacle
from marginlab.data import SOURCES
from marginlab.data.clouds import Cloud
from marginlab.shows.runs import translated
from marginlab.text import catalogue
from pages.shared import components
from pages.shared.session import Session
from pages.shared.widgets import mirror

FIRST_THREE = ("perceptron", "svm", "pa")  # those of the talk

Groups = Mapping[str, Sequence[Mapping[str, str]]]


@cache
def learner_groups(language: str, on_words: bool = False) -> Groups:
    """Those that cannot take texts come last, each with its reason."""
    text = catalogue(language)
    groups: dict[str, list[dict[str, str]]] = {}
    own = [key for key in EVERY_LEARNER if not text.first(f"learner.{key}.name")]
    for key in dict.fromkeys([*own, *FIRST_THREE, *EVERY_LEARNER]):
        learner = EVERY_LEARNER[key]
        group = "controls.first_three" if key in FIRST_THREE else f"family.{learner.family}.name"
        group = "controls.own_learners" if key in own else group
        entry = {"key": key, "name": text.learner(learner), "about": text.learner(learner, "for")}
        if on_words and (reason := obstacle(learner())):
            group = "words.not_offered"
            entry |= {"about": text(f"words.obstacle.{reason}"), "barred": "yes"}
        groups.setdefault(text(group), []).append(entry)
    return dict(sorted(groups.items(), key=lambda group: "barred" in group[1][0]))


@cache
def source_groups(language: str) -> Groups:
    text = catalogue(language)
    groups: dict[str, list[dict[str, str]]] = {}
    for key, source in SOURCES.items():
        group = "controls.clouds" if issubclass(source, Cloud) else "controls.sets"
        entry = {"key": key, "name": text(f"source.{key}"), "about": text(f"source_about.{key}")}
        groups.setdefault(text(group), []).append(entry)
    return groups


def chooser(
    session: Session, key: str, name: str, groups: Groups, chosen: str, take: Callable[[str], None]
) -> None:
    def listen(message: dict[str, Any]) -> None:
        if any(entry["key"] == message["value"] for group in groups.values() for entry in group):
            session.attempt(partial(take, message["value"]))

    text = session.text
    words = {"label": text(f"controls.{name}"), "close": text("player.button.close")}
    components.listen(key, listen)
    components.mount("chooser", key, {"kind": name, "groups": groups, "chosen": chosen} | words)


def learner_chooser(session: Session, slot: int, on_words: bool = False) -> None:
    groups, chosen = (
        learner_groups(session.language, on_words),
        session.experiment.learners[slot].key,
    )
    take = partial(session.choose_learner, slot=slot)
    chooser(session, f"algo-{slot}", "learner", groups, chosen, take)


def source_chooser(session: Session) -> None:
    groups, chosen = source_groups(session.language), session.experiment.source.key
    chooser(session, "data", "source", groups, chosen, session.choose_source)


def pair_menu(session: Session, place: str) -> None:
    """Which two of many classes a binary learner gets. The sidebar's waits for the first answer."""
    text, experiment = session.text, session.experiment
    chosen, is_question = experiment.preparation.pair, place == "notice"
    classes = experiment.source.load().classes if chosen or is_question else ()
    if len(classes) <= 2:
        return
    names = translated(classes, experiment.source.key, text)
    pairs = list(combinations(range(1, len(names) + 1), 2))
    known = chosen if chosen and max(chosen) <= len(names) else None
    st.selectbox(
        text("controls.pair"),
        pairs if known in (*pairs, None) else [known, *pairs],
        format_func=lambda pair: text(
            "controls.versus", first=names[pair[0] - 1], second=names[pair[1] - 1]
        ),
        index=None,
        placeholder=text("controls.pair"),
        label_visibility="collapsed" if is_question else "visible",
        help=text("controls.pair_help"),
        width=240 if is_question else "stretch",
        **mirror(
            session, f"pair-{place}", known, lambda pair: session.set_value("pair", pair or ())
        ),
    )
