"""A problem that the student works one step at a time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import isnan
from typing import Any

import streamlit as st

from marginlab.data.typed import typed_number
from marginlab.experiment import Experiment
from marginlab.homework.marking import Answer, Slip, Step
from marginlab.homework.problems import Problem
from marginlab.homework.sheets import problem_table
from marginlab.homework.worked import worked_table
from marginlab.text import Catalogue
from pages.session import Session
from pages.tables import show_table
from pages.widgets import action

WEIGHTS = ("w1", "w2", "b")
FIELD_PIXELS = 112


@dataclass
class Progress:
    solved: int = 0
    revealed: int = 0  # of the solved steps
    was_right: bool = False  # the last answer
    slip: Slip | None = None
    unread: list[str] = field(default_factory=list)  # fields that hold no answer

    def advance(self, was_right: bool) -> None:
        self.solved += 1
        self.revealed += not was_right
        self.was_right, self.slip, self.unread = was_right, None, []


def practice(
    session: Session,
    problem: Problem,
    watch: Callable[[Experiment], object],
    another: Callable[[], object],
) -> None:
    text, name = session.text, f"{problem.drill.learner.key}-{problem.seed}"
    progress: Progress = st.session_state.setdefault(f"progress-{name}", Progress())
    with st.container(key="practice"):
        learner = text.learner(problem.drill.learner)
        st.subheader(text("sheet.title", name=learner, seed=str(problem.seed)), anchor=False)
        st.markdown("  \n".join(problem.statement(text)))
        show_table(problem_table(problem, text, progress.solved, "ml-table"))
        if progress.solved < problem.trace.steps:
            step_form(session, problem, progress, f"{name}-{progress.solved}")
            feedback(session, progress)
            return
        alone = progress.solved - progress.revealed
        done = text("practice.done", alone=alone, steps=progress.solved)
        st.success(f"{done} {worked_table(problem.trace, text).result}")
        replay: Callable[[], object] = partial(watch, problem.experiment)
        with st.container(horizontal=True):
            for key, change in (("another", another), ("watch", replay)):
                hint = text(f"practice.{key}_help")
                action(session, text(f"practice.{key}"), change, help=hint, key=key)


def step_form(session: Session, problem: Problem, progress: Progress, name: str) -> None:
    text = session.text
    size = () if problem.drill.has_fixed_step else ("step_size",)
    keys = {field: f"{name}-{field}" for field in ("score", "updates", *size, *WEIGHTS)}

    def mark() -> None:
        given = {field: st.session_state[key] for field, key in keys.items()}
        updates = given.pop("updates")
        if size and updates is False:
            given["step_size"] = given["step_size"] or "0"
        numbers = {field: typed_number(entry) for field, entry in given.items()}
        progress.was_right, progress.slip = False, None
        progress.unread = [field for field, value in numbers.items() if isnan(value)]
        progress.unread += ["updates"] * (updates is None)
        if progress.unread:
            return
        weights = tuple(numbers[field] for field in WEIGHTS)
        answer = Answer(numbers["score"], updates, weights, numbers.get("step_size"))
        progress.slip = Step(problem, progress.solved).first_slip(answer)
        if not progress.slip:
            progress.advance(was_right=True)

    with st.form(f"step-{name}"):
        st.markdown(f"**{text('practice.step', step=progress.solved + 1)}**")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for field_name, key in keys.items():
                answer_field(text, field_name, key)
            for button, change in (("check", mark), ("reveal", partial(progress.advance, False))):
                st.form_submit_button(
                    text(f"practice.{button}"),
                    help=text(f"practice.{button}_help"),
                    on_click=session.attempt,
                    args=(change,),
                    type="primary" if button == "check" else "tertiary",
                    key=f"{name}-{button}",
                )


def answer_field(text: Catalogue, name: str, key: str) -> None:
    label, hint = text(f"practice.field.{name}"), text(f"practice.field.{name}_help")
    if name == "updates":
        words = {True: text("practice.yes"), False: text("practice.no")}
        look: dict[str, Any] = {"format_func": words.get, "placeholder": "", "width": FIELD_PIXELS}
        st.selectbox(label, list(words), index=None, help=hint, key=key, **look)
    else:
        st.text_input(label, help=hint, key=key, autocomplete="off", width=FIELD_PIXELS)


def feedback(session: Session, progress: Progress) -> None:
    text = session.text
    if progress.unread:
        fields = ", ".join(text(f"practice.field.{name}") for name in progress.unread)
        st.info(text("practice.unread", fields=fields))
    elif progress.slip:
        st.warning(progress.slip.written(text))
    elif progress.was_right:
        st.success(text("practice.right", step=progress.solved))
