"""The panel that says what is holding a run back."""

from functools import partial

import streamlit as st

from learners import InputError
from marginlab.diagnosis import Finding, diagnose, error_of, final_state
from pages.session import Session
from pages.stage import remedy_label


def holding_back_button(session: Session) -> None:
    title = session.text("diagnosis.title")
    if st.button(title, help=session.text("diagnosis.help"), key="diagnose", width="stretch"):
        st.dialog(title, width="medium")(panel)(session)


def panel(session: Session) -> None:
    text, experiment = session.text, session.experiment.only(0)
    try:
        _, error = final_state(experiment)
    except InputError as refusal:
        st.error(text.error(refusal))
        return
    measured = "held_out" if experiment.points.held_out else "training"
    st.caption(text(f"diagnosis.measured_{measured}", error=f"{error:.1%}"))
    for finding in diagnose(experiment):
        show_finding(session, finding)


def show_finding(session: Session, finding: Finding) -> None:
    text, prefix = session.text, f"diagnosis.{finding.topic}"
    mark = (
        ":green[:material/check:]" if finding.verdict == "fine" else ":orange[:material/warning:]"
    )
    verdict = text(f"{prefix}.{finding.verdict}", **finding.values)
    st.markdown(f"{mark} **{text(f'{prefix}.name')}** {verdict}")
    if not finding.remedies:
        return
    with st.container(horizontal=True):
        for k, remedy in enumerate(finding.remedies):
            error = f"{error_of(remedy.experiment):.1%}"
            label = text("diagnosis.offer", remedy=remedy_label(text, remedy), error=error)
            if st.button(label, key=f"{prefix}-{k}"):
                session.attempt(partial(session.use_first, remedy.experiment))
                st.rerun()
