"""`/exercises`: check homework or a program, practise by hand, or print worksheets."""

from dataclasses import replace
from functools import partial

import streamlit as st

from learners import Choice, Whole
from learners.params import Configurable
from marginlab.analysis.step_table import step_table_csv
from marginlab.data.own import Own
from marginlab.data.preparation import Preparation
from marginlab.experiment import Experiment
from marginlab.homework.courses import COURSES, course_of, switches_of
from marginlab.homework.presets import PRESETS, preset
from marginlab.homework.problems import DRILLS, problem_of
from marginlab.homework.worked import homework_trace
from marginlab.homework.worksheets import STYLE, document, sheet
from marginlab.work.bench import has_work, loses_work
from pages.shared import controls
from pages.shared.address import read_address, write_address
from pages.shared.choosers import pair_menu
from pages.shared.main_area import MainArea
from pages.shared.point_table import listen_to_table, point_table
from pages.shared.practice import practice
from pages.shared.program import check_program
from pages.shared.session import Seek, Session, current_session
from pages.shared.widgets import action, mirror

PAGE = "exercises"
TABLE = "homework-points"
MAX_PROBLEM = 99_999


class ExercisesSettings(Configurable):
    view = Choice("check", ("check", "program", "practice", "sheet"))
    rule = Choice("perceptron", tuple(DRILLS))
    problem = Whole(1, high=MAX_PROBLEM, ends="[]", slider=(1, 100), step=1)
    versions = Whole(4, low=1, high=40, ends="[]", slider=(1, 40), step=1)


def page() -> None:
    visitor = current_session()
    session = visitor.lent_to(visitor.homework, PAGE)
    linked = bool({"algo", "data"} & (session.arrival or {}).keys())
    settings = read_address(
        session, PAGE, ExercisesSettings, int(linked), partial(follow_link, session)
    )
    with st.sidebar:
        view_menu(session, settings)
    if settings.view == "check":
        check(session, visitor)
    elif settings.view == "program":
        listen_to_table(session, TABLE)
        check_program(MainArea(session, PAGE, session.experiment))
        with st.sidebar:
            preset_menu(session)
            exercise_controls(session)
    else:
        write_address(session, PAGE, None)
        for notice in session.notices:
            st.warning(notice)
        with st.sidebar:
            controls.setting_control(session, PAGE, "rule")
            controls.setting_control(session, PAGE, "problem")
        if settings.view == "practice":
            problem = problem_of(settings.rule, settings.problem)
            then = (
                partial(watch, session, "practice"),
                partial(go_on_from, session, settings.problem),
            )
            practice(session, visitor.practice, problem, *then)
        else:
            worksheets(session, settings)
    with st.sidebar:
        controls.reading_switches(visitor)


def follow_link(session: Session, linked: Experiment) -> None:
    """Another exercise is only visited, unless the student has none of their own."""
    if not isinstance(linked.source, Own):  # a link may name a cloud
        linked = replace(linked, source=Own(points=linked.points), preparation=Preparation())
    textbook = next((key for key in PRESETS if preset(key) == linked), None)
    if session.is_borrowed(linked) and not textbook:
        session.use(linked)
    elif textbook or (has_work(session.own) and loses_work(session.own, linked)):
        session.look_at(textbook or "link", linked)
    else:
        session.come_back()
        session.use(linked)


def view_menu(session: Session, settings: ExercisesSettings) -> None:
    text = session.text
    st.selectbox(
        text("controls.view"),
        ExercisesSettings.view.options,
        format_func=lambda name: text(f"exercises.view.{name}"),
        help=text("exercises.view_help"),
        **mirror(session, "exercise", settings.view, partial(session.set_setting, PAGE, "view")),
    )


def check(session: Session, visitor: Session) -> None:
    listen_to_table(session, TABLE)
    text, experiment = session.text, session.experiment
    area = MainArea(session, PAGE, experiment)
    show = None
    with area.refusals():
        area.is_advised = True  # the step table's file is of this very run
        area.play(show := area.show())

    with st.sidebar:
        preset_menu(session)
        controls.deck_button(visitor)
        exercise_controls(session)
        st.download_button(
            text("exercises.csv"),
            lambda: step_table_csv(homework_trace(experiment), experiment.convention),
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


def exercise_controls(session: Session) -> None:
    text, experiment = session.text, session.experiment
    controls.learner_controls(session)
    pair_menu(session, "sidebar")
    if not experiment.learner.is_solver:
        content = partial(conventions, session)
        controls.folded(session, "conventions", text("exercises.conventions"), content)
    with st.expander(text("own.type"), expanded=True, key="group-homework-points"):
        point_table(session, TABLE)
        controls.file_controls(session)
    controls.earlier_work(session)
    preparation = experiment.preparation
    prepared = [preparation.params[name] for name in preparation.changed]
    controls.experiment_controls(session, "preparation", prepared)


def conventions(session: Session) -> None:
    text, training = session.text, session.experiment.training

    def follow(key: str) -> None:
        session.use(session.experiment.adjusted(**switches_of(COURSES[key])))

    st.selectbox(
        text("exercises.courses"),
        list(COURSES),
        format_func=lambda key: text(f"exercises.course.{key}"),
        placeholder=text("exercises.other_course"),
        index=None,
        help=text("exercises.courses_help"),
        **mirror(session, "course", course_of(training), lambda key: follow(key or "plain")),
    )
    controls.training_controls(session)


def preset_menu(session: Session) -> None:
    """The student's own exercise waits while they look at another, and whatever they do to that."""
    text, visit = session.text, session.visit
    names = {key: text(f"exercises.preset.{key}") for key in ("mine", *PRESETS)}
    present = visit.name if visit else "mine"
    if visit and (visit.name not in PRESETS or visit.opening != session.experiment):
        name = text.first(f"exercises.preset.{visit.name}", "exercises.preset.link")
        changed = visit.opening != session.experiment
        present = text("exercises.changed", name=name) if changed else name
        names[present] = present

    def load(key: str) -> None:
        if key in PRESETS:
            watch(session, key, preset(key))
        elif key == "mine":
            session.come_back()
            session.seeks[PAGE] = Seek(0)

    st.selectbox(
        text("exercises.presets"),
        list(names),
        format_func=names.__getitem__,
        help=text("exercises.presets_help"),
        **mirror(session, "textbook", present, load),
    )
    if visit and visit.name in PRESETS:
        st.caption(text(f"exercises.credit.{visit.name}"))


def watch(session: Session, name: str, experiment: Experiment) -> None:
    session.look_at(name, experiment)
    session.set_setting(PAGE, "view", "check")
    session.seeks[PAGE] = Seek(0)


def go_on_from(session: Session, problem: int) -> None:
    session.set_setting(PAGE, "problem", problem % MAX_PROBLEM + 1)


def worksheets(session: Session, settings: ExercisesSettings) -> None:
    text = session.text

    def file(key: bool) -> str:
        seeds = [(settings.problem + k) % (MAX_PROBLEM + 1) for k in range(settings.versions)]
        return document([problem_of(settings.rule, seed) for seed in seeds], text, key)

    with st.sidebar:
        controls.setting_control(session, PAGE, "versions")
        for name, key in (("sheets", False), ("keys", True)):
            st.download_button(
                text(f"sheet.download_{name}"),
                partial(file, key),
                f"{settings.rule}-{settings.problem}-{name}.html",
                "text/html",
                help=text("sheet.download_help"),
                on_click="ignore",
                type="secondary" if key else "primary",
                width="stretch",
            )
    first = problem_of(settings.rule, settings.problem)
    st.html(f"<style>{STYLE}</style>")
    st.html(sheet(first, text, key=False) + sheet(first, text, key=True))
