"""`/deck`: the editor of the deck that this browser holds."""

import streamlit as st

from learners.params import Configurable
from marginlab.lecture.deck import Deck
from marginlab.lecture.limits import MAX_BYTES, MAX_SCENES
from marginlab.lecture.script import FLEETING, MAX_BEATS, Beat
from marginlab.lecture.shelf import BUNDLED, MINE
from marginlab.lecture.staging import show_with
from marginlab.shows.building import extended
from marginlab.shows.lecture_types import Editing, LectureShow
from pages.shared import components, controls
from pages.shared.address import read_address, write_address
from pages.shared.session import current_session

PAGE = "deck"


def page() -> None:
    session = current_session()
    read_address(session, PAGE, Configurable, learners=0)
    write_address(session, PAGE, None)
    editing: Editing = {
        "kept": {key: value for key, value in vars(Beat()).items() if key not in FLEETING},
        "bundled": list(BUNDLED),
        "limits": {"scenes": MAX_SCENES, "beats": MAX_BEATS, "bytes": MAX_BYTES},
    }
    show: LectureShow = {**show_with(Deck([]), [], session.text), "editing": editing}
    show["origin"] = {"name": MINE, "watched": False}
    show["text"] = show["text"] | session.text.section("editor")
    show["layout"] = "editor"
    components.player(PAGE, extended(show, link={"query": "", "whole": True}), lambda _: None)
    with st.container(key="corner", horizontal=True, width="content"):
        controls.reading_switches(session)
