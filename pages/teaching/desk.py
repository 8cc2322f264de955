"""What the teacher's page holds between reruns, and how it waits for a worker.

It is in this session's memory alone. The cache that visitors share would outlive the visit.
"""

import time
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st

from learners import InputError
from marginlab.data.reading.notes import explained
from marginlab.grading.decisions import Decision
from marginlab.text import Catalogue
from marginlab.text.markup import rendered
from marginlab.waiting import Busy, Progress, waiting
from pages.lab import component, session_text

T = TypeVar("T")

PATIENCE = 1.0  # seconds of waiting before it is worth a notice
RETRY_SECONDS = 1.5


@dataclass
class Desk:
    stage: str = "assign"
    held: dict[str, tuple[object, Any]] = field(default_factory=dict)  # inputs, and their result
    # What a button has asked for. It stays until it is done, since a rerun may interrupt it.
    asked: dict[str, Any] = field(default_factory=dict)
    decisions: dict[str, Decision] = field(default_factory=dict)  # by their names in the browser
    marks: dict[str, Any] | None = None  # the assignment whose decisions the browser is to keep
    file: dict[str, str] | None = None  # The browser saves it once.

    @property
    def text(self) -> Catalogue:
        return session_text()

    def explain(self, error: InputError) -> str:
        return explained(error, self.text)

    def hold(self, name: str, inputs: object, make: Callable[[], T]) -> T:
        if name not in self.held or self.held[name][0] != inputs:
            self.held[name] = inputs, make()
        made: T = self.held[name][1]
        return made

    def clear(self) -> None:
        self.held.clear()
        self.asked.clear()
        self.marks = self.file = None

    def hand_over(self, name: str, content: bytes) -> None:
        self.file = {"id": uuid4().hex, "name": name, "base64": b64encode(content).decode()}

    @property
    def browser(self) -> dict[str, Any]:
        """What `meet_browser` was last told: the stored `decisions`, and if they are `kept`."""
        return dict(st.session_state.get("teacher", {}).get("store") or {})

    def meet_browser(self) -> None:
        component("teacher", {"file": self.file, "marks": self.marks}, on_store_change=lambda: None)


def current_desk() -> Desk:
    desk: Desk = st.session_state.setdefault("desk", Desk())
    return desk


def mirror(desk: Desk, key: str, value: Any, setter: Callable[[Any], object]) -> dict[str, Any]:
    """The keywords that make a widget show a value of the desk, and report changes to it."""
    key = f"{key}-{desk.text.language}"  # A widget would keep the labels of the old language.
    # After an interrupted rerun the browser may never have been told, so it is set on each one.
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: setter(st.session_state[key])}


def awaited(desk: Desk, job: Callable[[], T], cancel: Callable[[], None]) -> T | InputError:
    """The result of a job, or its refusal. A long one shows its progress, and can be cancelled."""
    text, start, slot, bars = desk.text, time.monotonic(), st.empty(), list[Any]()

    def check(progress: Progress | None) -> None:
        st.session_state.get("desk")  # At any look at its state, Streamlit can drop this rerun.
        seconds, (done, total) = int(time.monotonic() - start), progress or (0, 0)
        if seconds < PATIENCE:
            return
        if not bars:
            with slot.container(horizontal=True, vertical_alignment="center"):
                bars.append(st.empty())
                st.button(text("progress.cancel"), on_click=cancel, key="cancel")
        key = "teacher.progress" if total else "progress.time" if progress else "progress.queued"
        bars[0].progress(total and done / total, text(key, seconds=seconds, done=done, total=total))

    try:
        with waiting(check):
            outcome: T | InputError = job()
    except InputError as error:
        outcome = error
    except Busy:
        slot.info(text("error.busy"))
        time.sleep(RETRY_SECONDS)
        st.rerun()
    slot.empty()
    return outcome


def show_paper(html: str, is_bare: bool = False) -> None:
    """A bare one is the content of a paper, with no sheet around it."""
    st.html(rendered("grading/on-screen.html", paper=html, is_bare=is_bare))
