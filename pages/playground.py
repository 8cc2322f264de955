"""`/`: one learner, sample by sample."""

import streamlit as st

from marginlab.data.clouds import Cloud
from marginlab.experiment.page_settings import PlaygroundView
from marginlab.shows.building import single_show
from pages.shared import controls
from pages.shared.address import read_address
from pages.shared.export_menu import export_menu
from pages.shared.holding_back import holding_back_button
from pages.shared.main_area import Stage
from pages.shared.session import current_session

PAGE = "playground"


def page() -> None:
    session = current_session()
    view = read_address(session, PAGE, PlaygroundView)
    experiment = session.experiment.only(0)
    stage = Stage(session, PAGE, experiment)
    is_line = experiment.learner.values.get("kernel", "linear") == "linear"
    with stage.refusals():
        show = single_show(experiment, session.text, view.reference, view.cross_validate)
        if view.reference and is_line and not show["reference"]:
            stage.advise(session.text("notice.no_reference"), [])
        stage.play(show | {"previews": True})

    with st.sidebar:
        controls.learner_controls(session)
        controls.learner_card(session)
        controls.data_controls(session)
        if is_line:
            controls.view_control(session, PAGE, "reference")
        if not isinstance(experiment.source, Cloud):
            controls.view_control(session, PAGE, "cross_validate")
        holding_back_button(session)
        export_menu(stage, **view.values)
        controls.language_switch(session)
