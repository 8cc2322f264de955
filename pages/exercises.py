"""`/exercises`: check homework, practise by hand, or print a sheet."""

from functools import partial

import streamlit as st

from learners import Choice, Whole
from learners.params import Configurable
from marginlab.data.own import Own
from marginlab.experiment import Experiment
from marginlab.homework.presets import BLANK, PRESETS, preset
from marginlab.homework.problems import DRILLS, problem_of
from marginlab.homework.sheets import STYLE, document, sheet
from marginlab.homework.worked import homework_show, homework_trace
from marginlab.step_table import step_table_csv
from pages import controls
from pages.address import read_address, write_address
from pages.point_table import point_table
from pages.practice import practice
from pages.session import Seek, Session, current_session
from pages.stage import Stage
from pages.widgets import action, mirror

PAGE = "exercises"
MAX_PROBLEM = 99_999


class View(Configurable):
    view = Choice("check", ("check", "practice", "sheet"))
    rule = Choice("perceptron", tuple(DRILLS))
    problem = Whole(1, high=MAX_PROBLEM, ends="[]", slider=(1, 100), step=1)
    versions = Whole(4, low=1, high=40, ends="[]", slider=(1, 40), step=1)


def page() -> None:
    visitor = current_session()
    session = homework_session(visitor)
    linked = "algo" in st.query_params or "data" in st.query_params
    view = read_address(session, PAGE, View, learners=int(linked))
    with st.sidebar:
        view_menu(session, view)
    if view.view == "check":
        check(session, visitor)
    else:
        write_address(session, PAGE, None)
        for notice in session.notices:
            st.warning(notice)
        with st.sidebar:
            controls.view_control(session, PAGE, "rule")
            controls.view_control(session, PAGE, "problem")
        if view.view == "practice":
            problem = problem_of(view.rule, view.problem)
            practice(session, problem, partial(watch, session), partial(next_problem, session))
        else:
            sheets(session, view)
    with st.sidebar:
        controls.language_switch(visitor)


def homework_session(visitor: Session) -> Session:
    """Homework has its own points and conventions, so the other pages keep their experiment."""
    if "homework" not in st.session_state:
        st.session_state.homework = Session(preset(next(iter(PRESETS))))
    session: Session = st.session_state.homework
    session.language = visitor.language
    session.changed, visitor.changed = session.changed or visitor.changed, False
    return session


def view_menu(session: Session, view: View) -> None:
    text = session.text
    st.selectbox(
        text("controls.view"),
        View.view.options,
        format_func=lambda name: text(f"exercises.view.{name}"),
        help=text("exercises.view_help"),
        **mirror(session, "exercise", view.view, partial(session.set_view, PAGE, "view")),
    )


def check(session: Session, visitor: Session) -> None:
    if not isinstance(session.experiment.source, Own):  # a link may name a cloud
        session.use_points(session.experiment.points)
    text, experiment = session.text, session.experiment
    stage = Stage(session, PAGE, experiment)
    show = None
    with stage.refusals():
        stage.play(show := homework_show(experiment, text.language))

    with st.sidebar:
        preset_menu(session)
        controls.learner_controls(session)
        if conventions := experiment.training.params_for(experiment.learners):
            content = partial(controls.experiment_controls, session, "training", conventions)
            controls.folded(session, "conventions", text("exercises.conventions"), content)
        with st.expander(text("own.type"), expanded=True, key="group-homework-points"):
            point_table(session)
            controls.file_controls(session)
        preparation = experiment.preparation
        prepared = [preparation.params[name] for name in preparation.changed]
        controls.experiment_controls(session, "preparation", prepared)
        st.download_button(
            text("exercises.csv"),
            lambda: step_table_csv(homework_trace(experiment)),
            "steps.csv",
            "text/csv",
            help=text("exercises.csv_help"),
            on_click="ignore",
            disabled=show is None,
            width="stretch",
        )

        def open_in_playground() -> None:
            visitor.use_first(experiment)
            visitor.destination = "playground"

        label, hint = text("exercises.open"), text("exercises.open_help")
        action(visitor, label, open_in_playground, help=hint, key="open", width="stretch")


def preset_menu(session: Session) -> None:
    text = session.text
    present = next((key for key in PRESETS if preset(key) == session.experiment), "mine")

    def load(key: str) -> None:
        """The student's own exercise waits while they look at a textbook's."""
        if present not in PRESETS:
            st.session_state.my_exercise = session.experiment
        watch(
            session, preset(key) if key in PRESETS else st.session_state.get("my_exercise", BLANK)
        )

    st.selectbox(
        text("exercises.presets"),
        ["mine", *PRESETS],
        format_func=lambda key: text(f"exercises.preset.{key}"),
        help=text("exercises.presets_help"),
        **mirror(session, "textbook", present, load),
    )
    if present in PRESETS:
        st.caption(text(f"exercises.credit.{present}"))


def watch(session: Session, experiment: Experiment) -> None:
    session.use(experiment)
    session.set_view(PAGE, "view", "check")
    session.seeks[PAGE] = Seek(0)


def next_problem(session: Session) -> None:
    session.set_view(PAGE, "problem", session.views[PAGE].problem % MAX_PROBLEM + 1)


def sheets(session: Session, view: View) -> None:
    text = session.text

    def file(key: bool) -> str:
        seeds = [(view.problem + k) % (MAX_PROBLEM + 1) for k in range(view.versions)]
        return document([problem_of(view.rule, seed) for seed in seeds], text, key)

    with st.sidebar:
        controls.view_control(session, PAGE, "versions")
        for name, key in (("sheets", False), ("keys", True)):
            st.download_button(
                text(f"sheet.download_{name}"),
                partial(file, key),
                f"{view.rule}-{view.problem}-{name}.html",
                "text/html",
                help=text("sheet.download_help"),
                on_click="ignore",
                type="secondary" if key else "primary",
                width="stretch",
            )
    first = problem_of(view.rule, view.problem)
    st.html(f"<style>{STYLE}</style>")
    st.html(sheet(first, text, key=False) + sheet(first, text, key=True))
