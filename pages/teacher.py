"""`/class`: the teacher hands out personal sheets, and marks what comes back."""

from functools import partial

import streamlit as st

from learners import Choice
from learners.params import Configurable
from pages.shared import assigning, controls, marking
from pages.shared.address import read_address, write_address
from pages.shared.session import Session, current_session
from pages.shared.widgets import mirror

PAGE = "class"
WIDTH = 960  # pixels


class ClassSettings(Configurable):
    view = Choice("assign", ("assign", "mark"))


def is_asked_for(session: Session) -> bool:
    """Released links name these two views on the page of exercises."""
    views = (session.arrival or {}).get("view", [])
    return any(view.strip().lower() in ClassSettings.view.options for view in views)


def page() -> None:
    session = current_session()
    settings = read_address(session, PAGE, ClassSettings, learners=0)
    write_address(session, PAGE, None)
    with st.container(horizontal_alignment="center"), st.container(width=WIDTH):
        stages(session, settings.view)
        with st.container(key=f"stage-{settings.view}"):
            (assigning.assign if settings.view == "assign" else marking.mark)(session)


def stages(session: Session, view: str) -> None:
    text = session.text
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.segmented_control(
            text("controls.view"),
            ClassSettings.view.options,
            format_func=lambda name: text(f"teacher.{name}"),
            required=True,
            label_visibility="collapsed",
            **mirror(session, "stage", view, partial(session.set_setting, PAGE, "view")),
        )
        controls.reading_switches(session)
