"""A problem that the student works one step at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from marginlab.experiment import Experiment
from marginlab.homework.findings import first_slip
from marginlab.homework.marking import WEIGHTS, answer_in
from marginlab.homework.problems import Problem
from marginlab.homework.progress import Progress
from marginlab.homework.worked import worked_table
from marginlab.homework.worksheets import problem_table
from marginlab.text import Catalogue
from pages.shared.session import Session
from pages.shared.tables import show_table
from pages.shared.widgets import action, explained

FIELD_PIXELS = 112
REMARK = "practice-remark"  # session state: the step that it belongs to, its kind and its words


def practice(
    session: Session,
    record: dict[str, Progress],
    problem: Problem,
    watch: Callable[[Experiment], object],
    another: Callable[[], object],
) -> None:
    text = session.text
    progress = record.get(problem.name, Progress())
    with st.container(key="practice"):
        learner = text.learner(problem.drill.learner)
        st.subheader(text("sheet.title", name=learner, seed=str(problem.seed)), anchor=False)
        explained(session, "  \n".join(problem.statement(text)))
        show_table(problem_table(problem, text, progress.solved, "ml-table"))
        if progress.solved < problem.trace.steps:
            step_form(session, record, problem, progress)
            return
        alone = progress.solved - progress.revealed
        done = text("practice.done", alone=alone, steps=progress.solved)
        st.success(f"{done} {worked_table(problem.trace, text).result}")
        replay: Callable[[], object] = partial(watch, problem.experiment)
        with st.container(horizontal=True):
            for key, change in (("another", another), ("watch", replay)):
                hint = text(f"practice.{key}_help")
                action(session, text(f"practice.{key}"), change, help=hint, key=key)


def step_form(
    session: Session, record: dict[str, Progress], problem: Problem, progress: Progress
) -> None:
    text, t = session.text, progress.solved
    name = f"{problem.name}-{t}"
    size = () if problem.drill.has_fixed_step else ("step_size",)
    keys = {field: f"{name}-{field}" for field in ("score", "updates", *size, *WEIGHTS)}

    def advance(weights: tuple[float, ...] = ()) -> None:
        record[problem.name] = record.pop(problem.name, progress).after(t, weights)

    def mark() -> None:
        boxes = {field: st.session_state[key] for field, key in keys.items()}
        answer = answer_in(boxes, problem.convention)
        if lacking := [*answer.lacking, *["updates"] * (answer.decision is None)]:
            fields = ", ".join(text(f"practice.field.{field}") for field in lacking)
            st.session_state[REMARK] = name, "info", text("practice.unread", fields=fields)
        elif slip := first_slip(problem, t, answer, progress.weights):
            st.session_state[REMARK] = name, "warning", slip.written(text)
        else:
            advance(answer.weights_after(progress.weights or problem.turns[t].w.tolist()))
            praise = text("practice.right", step=t + 1)
            st.session_state[REMARK] = f"{problem.name}-{t + 1}", "success", praise

    with st.form(f"step-{name}"):
        st.markdown(f"**{text('practice.step', step=t + 1)}**")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for field, key in keys.items():
                answer_field(text, field, key)
            for button, change in (("check", mark), ("reveal", advance)):
                st.form_submit_button(
                    text(f"practice.{button}"),
                    help=text(f"practice.{button}_help"),
                    on_click=session.attempt,
                    args=(change,),
                    type="primary" if button == "check" else "tertiary",
                    key=f"{name}-{button}",
                )
    about, kind, words = st.session_state.get(REMARK, ("", "", ""))
    if about == name:
        getattr(st, kind)(words)


def answer_field(text: Catalogue, name: str, key: str) -> None:
    label, hint = text(f"practice.field.{name}"), text(f"practice.field.{name}_help")
    if name == "updates":
        words = {True: text("practice.yes"), False: text("practice.no")}
        look: dict[str, Any] = {"format_func": words.get, "horizontal": True, "width": "content"}
        st.radio(label, list(words), index=None, help=hint, key=key, **look)
    else:
        st.text_input(label, help=hint, key=key, autocomplete="off", width=FIELD_PIXELS)
