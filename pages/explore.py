"""`/explore`: one learner along one parameter, or over two."""

from functools import partial
from typing import Any

import streamlit as st

from learners.options import MAX_STEPS
from learners.params import Quantity
from marginlab.analysis.sweep import error_map
from marginlab.experiment import numeric_params
from marginlab.experiment.page_settings import ExploreSettings
from marginlab.figures.studies import heat_map
from pages.shared import controls
from pages.shared.address import read_address
from pages.shared.charts import chart, palette
from pages.shared.export_menu import export_menu
from pages.shared.holding_back import holding_back_button, open_at_end
from pages.shared.main_area import MainArea
from pages.shared.session import Seek, Session, current_session
from pages.shared.widgets import explained, mirror

PAGE = "explore"


def page() -> None:
    session = current_session()
    settings = read_address(session, PAGE, ExploreSettings)
    area = MainArea(session, PAGE, session.experiment.only(0))
    params = numeric_params(area.experiment)
    first, *others = settings.axes(area.experiment)

    if settings.view == "map" and others:
        sidebar(area, params, {"vary": first, "against": others[0]})
        with area.refusals():
            show_map(area, params[first], params[others[0]])
    else:
        with area.refusals():
            handlers = {"choose": partial(choose, session, params[first])}
            area.play(area.show(), {**handlers}, start=MAX_STEPS)
        sidebar(area, params, {"vary": first})


def choose(session: Session, param: Quantity[Any], value: object) -> None:
    session.set_value(param.name, param.parse(str(value)))


def show_map(area: MainArea, across: Quantity[Any], up: Quantity[Any]) -> None:
    session, experiment = area.session, area.experiment
    found = error_map(experiment, across.name, up.name, area.progress)
    is_validated = found.measure.startswith("cross_validated")

    def open_cell() -> None:
        for point in st.session_state["heat-map"].selection.points[:1]:
            row, column = point["y"], point["x"]
            values = {across.name: found.columns[column], up.name: found.rows[row]}
            cell = experiment.adjusted(**values)
            if is_validated:  # only the Playground states that error
                open_at_end(session, cell)
                return
            session.use_first(cell)
            session.set_setting(PAGE, "view", "slider")
            session.seeks[PAGE] = Seek(int(found.cut_at[row, column]) or MAX_STEPS)

    text = session.text
    notes = [text("explore.map", name=text(f"player.measure.{found.measure}"))]
    if found.measure == "error":
        notes.append(text("appraisal.too_few"))
    if found.cut_at.any():
        notes.append(text("explore.map_folds_cut" if is_validated else "explore.map_cut"))
    explained(session, " ".join(notes))
    figure = heat_map(experiment, across.name, up.name, found, text, palette())
    on_select = partial(session.attempt, open_cell)
    chart(session, figure, key="heat-map", on_select=on_select, selection_mode="points")


def sidebar(area: MainArea, params: dict[str, Quantity[Any]], axes: dict[str, str]) -> None:
    session = area.session
    text, owner = session.text, session.experiment.learner.key
    with st.sidebar:
        controls.view_switch(session, PAGE)
        for axis, name in axes.items():
            st.selectbox(
                text(f"explore.{axis}"),
                [other for other in params if axis == "vary" or other != axes["vary"]],
                format_func=lambda other: text.param(owner, params[other]),
                help=text(f"explore.{axis}_help"),
                **mirror(
                    session, f"{axis}-{owner}", name, partial(session.set_setting, PAGE, axis)
                ),
            )
        controls.learner_controls(session, without=axes.values())
        controls.data_controls(session, without=axes.values())
        holding_back_button(session)
        export_menu(area, playing="against" not in axes, vary=axes["vary"])
        controls.deck_button(session, playing="against" not in axes)
        controls.reading_switches(session)
