"""`/class`: the teacher hands out personal sheets, and marks what comes back."""

import streamlit as st

from marginlab.text import LANGUAGES, catalogue
from pages.lab import speak
from pages.teaching import assigning, marking
from pages.teaching.desk import Desk, current_desk, mirror

WIDTH = 960  # pixels
STAGES = {"assign": assigning.assign, "mark": marking.mark}


def page() -> None:
    desk = current_desk()
    if (asked := st.query_params.get("view", "").strip().lower()) in STAGES:
        desk.stage = asked
    with st.container(horizontal_alignment="center"), st.container(width=WIDTH):
        switches(desk)
        with st.container(key=f"stage-{desk.stage}"):
            STAGES[desk.stage](desk)
    desk.meet_browser()


def switches(desk: Desk) -> None:
    def turn_to(language: str) -> None:
        speak(language)
        st.query_params["lang"] = language

    with st.container(horizontal=True, horizontal_alignment="distribute"):
        st.segmented_control(
            desk.text("controls.view"),
            [*STAGES],
            format_func=lambda name: desk.text(f"teacher.{name}"),
            required=True,
            label_visibility="collapsed",
            **mirror(desk, "stage", desk.stage, lambda stage: st.query_params.update(view=stage)),
        )
        st.segmented_control(
            desk.text("app.language"),
            LANGUAGES,
            format_func=lambda language: catalogue(language)("app.language_name"),
            required=True,
            label_visibility="collapsed",
            **mirror(desk, "lang", desk.text.language, turn_to),
        )
