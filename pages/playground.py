"""`/`: one learner, sample by sample."""

from functools import partial

import streamlit as st

from marginlab.experiment.page_settings import PlaygroundSettings
from marginlab.shows.building import extended
from pages.shared import controls
from pages.shared.address import read_address
from pages.shared.export_menu import export_menu
from pages.shared.holding_back import holding_back_button
from pages.shared.main_area import MainArea
from pages.shared.session import current_session

PAGE = "playground"


def page() -> None:
    session = current_session()
    settings = read_address(session, PAGE, PlaygroundSettings)
    experiment = session.experiment.only(0)
    area = MainArea(session, PAGE, experiment)
    is_line = experiment.learner.is_line and not experiment.learner.is_multiclass
    with area.refusals():
        show = area.show()
        if settings.reference and is_line and not show["reference"]:
            area.advise(session.text("notice.no_reference"), [])
        show = extended(show, welcome=session.welcome, why=settings.why)
        area.play(show, {"lift": partial(session.set_value, "features")})

    with st.sidebar:
        controls.learner_controls(session, tucked=True)
        controls.source_controls(session)
        controls.more_switch(session)
        with st.container(key="more-data"):
            controls.data_groups(session)
            if is_line:
                controls.setting_control(session, PAGE, "reference")
            if not experiment.points.held_out:
                controls.setting_control(session, PAGE, "cross_validate")
            holding_back_button(session)
            export_menu(area, **settings.values)
        with st.container(key="teaching"):
            controls.deck_button(session)
        controls.reading_switches(session)
