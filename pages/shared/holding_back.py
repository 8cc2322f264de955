"""The panel that says what is holding a run back."""

from functools import partial
from math import isnan

import streamlit as st

from learners import InputError
from learners.options import MAX_STEPS
from marginlab.analysis.appraisal import appraise
from marginlab.analysis.diagnosis import MAX_TRIAL_WORK, Finding, diagnose, trial_passes
from marginlab.analysis.measures import percent
from marginlab.experiment import Experiment
from marginlab.experiment.page_settings import PlaygroundSettings
from marginlab.shows.experiments import appraisal_in_words
from pages.shared.main_area import remedy_label
from pages.shared.session import Seek, Session
from pages.shared.widgets import explained

PLAYGROUND = "playground"


def holding_back_button(session: Session) -> None:
    title = session.text("diagnosis.title")
    if st.button(title, help=session.text("diagnosis.help"), key="diagnose", width="stretch"):
        st.dialog(title, width="medium")(panel)(session)


def panel(session: Session) -> None:
    text, experiment = session.text, session.experiment.only(0)
    try:
        with st.spinner(text("diagnosis.working")):
            now, findings = appraise(experiment), diagnose(experiment)
    except InputError as refusal:
        st.error(text.error(refusal))
        return
    notes = [appraisal_in_words(now, text)]
    if any(finding.remedies for finding in findings):
        notes.append(text("diagnosis.buttons"))
        if passes := trial_passes(experiment):
            notes.append(text("diagnosis.passes", count=passes))
    elif not isnan(now.error) and any(finding.verdict != "fine" for finding in findings):
        notes.append(text("diagnosis.none_helps"))
    if any(finding.untried for finding in findings):
        notes.append(text("diagnosis.untried", limit=MAX_TRIAL_WORK))
    st.caption(" ".join(notes))
    for finding in findings:
        show_finding(session, finding)


def show_finding(session: Session, finding: Finding) -> None:
    """A warning is for a cause that has a remedy; one that has none is only a fact."""
    text, prefix = session.text, f"diagnosis.{finding.topic}"
    mark = ":orange[:material/warning:]" if finding.remedies else ":blue[:material/info:]"
    if finding.verdict == "fine":
        mark = ":green[:material/check:]"
    verdict = text(f"{prefix}.{finding.wording or finding.verdict}", **finding.values)
    explained(session, f"{mark} **{text(f'{prefix}.name')}** {verdict}")
    if not finding.remedies:
        return
    with st.container(horizontal=True):
        for k, remedy in enumerate(finding.remedies):
            label = text(
                "diagnosis.offer", remedy=remedy_label(text, remedy), error=percent(remedy.error)
            )
            if st.button(label, key=f"{prefix}-{k}"):
                session.attempt(partial(open_at_end, session, remedy.experiment))
                st.rerun()


def open_at_end(session: Session, experiment: Experiment) -> None:
    """Open a run where the error that it was judged by stands: at its end, in the Playground."""
    session.use_first(experiment)
    session.seeks[PLAYGROUND] = Seek(MAX_STEPS)
    if not experiment.points.held_out:
        session.settings.setdefault(PLAYGROUND, PlaygroundSettings())
        session.set_setting(PLAYGROUND, "cross_validate", True)
    if session.address and session.address[0] != PLAYGROUND:
        session.destination = PLAYGROUND
