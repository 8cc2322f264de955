"""A deck on a page of its own: its place in the address, and its player."""

from typing import Any

import streamlit as st

from learners import Choice, Whole
from learners.params import Configurable
from marginlab.cache import cached
from marginlab.experiment.link import Ignored, query_string
from marginlab.lecture.deck import Deck
from marginlab.lecture.shelf import BUNDLED, MINE, SHELF, deck_for, deck_named
from marginlab.lecture.slides import Tally, slide_of
from marginlab.lecture.staging import served_outline, show_with
from marginlab.shows.building import extended
from marginlab.shows.lecture_types import LectureShow
from marginlab.text import Catalogue
from pages.shared import components
from pages.shared.address import notice, read_address, write_address
from pages.shared.presenter import is_presenter
from pages.shared.session import Session

MAX_NAME = 200


class Name(Choice):
    """Of a deck or a scene. Teachers add their own, so only the page can tell which exist."""

    def check(self, value: Any) -> str:
        return str(value)[:MAX_NAME]


def scene_choice(deck: str) -> Name:
    ids = tuple(deck_named(deck).ids)
    return Name(ids[0], ids)


class DeckSettings(Configurable):
    deck = Name("talk", ("talk",))
    scene = scene_choice("talk")
    beat = Whole(1, low=1, high=120, ends="[]", slider=(1, 99), step=1)


def present(session: Session, page: str, kind: type[DeckSettings]) -> None:
    read_address(session, page, kind, learners=0)
    settings = existing(session, page)
    query = write_address(session, page, None)
    with st.container(key="notices"):
        for each in session.notices:
            st.warning(each)
    if settings.deck in BUNDLED:
        show = bundled_opening(settings.deck, settings.scene, session.text).copy()
    else:
        presenter = is_presenter(st.context.cookies)
        show = opening_show(settings.deck, settings.scene, session.text, presenter)
    show["opening"] = {"scene": settings.scene, "beat": settings.beat - 1}
    show = extended(show, link={"query": query_string(query), "whole": True})
    own = settings.deck != kind.deck.default
    components.player(f"{page}-{settings.deck}" if own else page, show, lambda _: None)


def existing(session: Session, page: str) -> DeckSettings:
    """The page's settings, less a deck or a scene that is not there."""
    settings: DeckSettings = session.settings[page]
    wrong = {}
    if settings.deck not in (*SHELF, MINE):
        wrong = {"deck": settings.deck}
        settings = type(settings)()
    elif settings.deck != MINE and deck_named(settings.deck).index_of(settings.scene) is None:
        wrong = {"scene": settings.scene} if "scene" in settings.changed else {}
        settings = type(settings)(deck=settings.deck)
    session.notices += [notice(session, Ignored("bad_value", *piece)) for piece in wrong.items()]
    session.settings[page] = settings
    return settings


def opening_show(name: str, scene: str, text: Catalogue, presenter: bool = False) -> LectureShow:
    """Only the scene that opens is trained now; the browser then asks for the others."""
    if name == MINE:
        return {**show_with(Deck([]), [], text), "origin": {"name": name, "watched": False}}
    deck, tally = deck_for(name, presenter), Tally()
    if deck.style == "gallery":
        slides = [slide_of(deck, k, text, tally) for k in range(len(deck.tables))]
        return show_with(deck, slides, text, tally)
    outline = served_outline(name, text, presenter)
    show = show_with(deck, [slide_of(deck, deck.index_of(scene) or 0, text, tally)], text, tally)
    return {**show, "origin": {"name": name, "watched": name not in BUNDLED, "outline": outline}}


bundled_opening = cached(opening_show)
