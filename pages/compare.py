"""`/compare`: two to four learners on the same samples."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from learners import MULTICLASS
from marginlab.analysis.luck import repeat
from marginlab.analysis.measures import error_key
from marginlab.experiment import MAX_LEARNERS
from marginlab.experiment.link import from_link
from marginlab.experiment.page_settings import CompareSettings
from marginlab.experiment.races import RACES
from marginlab.figures.studies import luck_figures
from pages.shared import controls
from pages.shared.address import read_address
from pages.shared.charts import chart, palette
from pages.shared.export_menu import export_menu
from pages.shared.main_area import MainArea
from pages.shared.session import Seek, Session, current_session
from pages.shared.widgets import action, explained, mirror

PAGE = "compare"
RIVALS = ("perceptron", "svm", "pa", "arow", "pa1")


def page() -> None:
    session = current_session()
    settings = read_address(session, PAGE, CompareSettings, MAX_LEARNERS)
    if len(session.experiment.learners) == 1:
        add_rival(session)
        add_rival(session)
    area = MainArea(session, PAGE, session.experiment)
    if settings.view == "luck":
        sidebar(area, settings)
        with area.refusals():
            show_luck(area, settings.seeds)
    else:
        with area.refusals():
            show = area.show()
            if show["layout"] != settings.view:
                area.advise(session.text("notice.no_overlay"), [])
            area.play(show, {"flip": partial(flip, session)})
        sidebar(area, settings)


def show_luck(area: MainArea, seeds: int) -> None:
    text, experiment = area.session.text, area.experiment
    study = repeat(experiment, seeds, area.progress)
    kind = "cloud" if study.noise_levels else "fixed"
    notes = [text(f"luck.{'stream' if experiment.source.is_stream else kind}", seeds=seeds)]
    if experiment.flipped:
        notes.append(text(f"luck.{kind}_flipped", count=len(experiment.flipped)))
    if study.cut_short:
        notes.append(text("luck.cut", count=study.cut_short, runs=study.runs))
    terms = [text(f"player.measure.{error_key(experiment.points)}"), text("luck.step")]
    explained(area.session, " ".join(notes), " ".join(terms))
    figures = luck_figures(study, experiment, text, palette())
    for column, figure in zip(st.columns(len(figures)), figures, strict=True):
        with column:
            chart(area.session, figure)


def sidebar(area: MainArea, settings: CompareSettings) -> None:
    session = area.session
    text, learners = session.text, session.experiment.learners
    with st.sidebar:
        st.pills(
            text("compare.presets"),
            list(RACES),
            format_func=lambda key: text(f"compare.preset.{key}"),
            help=text("compare.presets_help"),
            **mirror(session, "preset", present_preset(session), partial(load, session)),
        )
        controls.view_switch(session, PAGE)
        if settings.view == "luck":
            controls.setting_control(session, PAGE, "seeds")
        for slot, learner in enumerate(learners):
            label = text("compare.slot", slot=slot + 1, name=text.learner(learner))
            controls.folded(session, f"slot-{slot}", label, partial(slot_controls, session, slot))
        if len(learners) < MAX_LEARNERS:
            add = partial(add_rival, session)
            action(session, text("compare.add"), add, help=text("compare.add_help"), key="add")
        controls.data_controls(session, len(learners))
        export_menu(area, playing=settings.view != "luck", overlay=settings.view == "overlay")
        controls.deck_button(session, playing=settings.view != "luck")
        controls.reading_switches(session)


def slot_controls(session: Session, slot: int) -> None:
    controls.learner_controls(session, slot)
    changes = {"open": open_in_playground, "remove": Session.remove_learner}
    for name, change in changes.items():
        action(
            session,
            session.text(f"compare.{name}"),
            partial(change, session, slot),
            help=session.text(f"compare.{name}_help"),
            key=f"{name}-{slot}",
            disabled=name == "remove" and len(session.experiment.learners) <= 2,
        )


def present_preset(session: Session) -> str | None:
    return next((key for key, link in RACES.items() if from_link(link) == session.experiment), None)


def load(session: Session, preset: str | None) -> None:
    if preset:
        session.use(from_link(RACES[preset]))
        session.seeks[PAGE] = Seek(0)


def add_rival(session: Session) -> None:
    learners = session.experiment.learners
    rivals = [*MULTICLASS] if all(learner.is_multiclass for learner in learners) else RIVALS
    session.add_learner(rivals)


def open_in_playground(session: Session, slot: int) -> None:
    """The Playground shows the first learner, so this one moves to the front."""
    learners = list(session.experiment.learners)
    learners.insert(0, learners.pop(slot))
    session.use(replace(session.experiment, learners=tuple(learners)))
    session.destination = "playground"


def flip(session: Session, click: dict[str, Any]) -> None:
    """The click says what the label is to be, so that it can be sent twice without harm."""
    others = {*session.experiment.preparation.flip} - {click["row"]}
    session.set_value("flip", others | {click["row"]} if click["flipped"] else others)
