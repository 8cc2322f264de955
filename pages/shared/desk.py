"""What the teacher's page holds between reruns, and how it waits for a worker.

It is in this session's memory alone. The cache that visitors share would outlive the visit.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from learners import InputError
from marginlab.grading.decisions import Decision
from marginlab.grading.documents import STYLE
from marginlab.waiting import Progress, waiting
from pages.shared.long_wait import LongWait
from pages.shared.session import Session

T = TypeVar("T")


@dataclass
class Desk:
    held: dict[str, tuple[object, Any]] = field(default_factory=dict)  # inputs, and their result
    # What a button has asked for. It stays until it is done, since a rerun may interrupt it.
    asked: dict[str, Any] = field(default_factory=dict)
    decisions: dict[str, Decision] = field(default_factory=dict)  # by their names in the browser

    def hold(self, name: str, inputs: object, make: Callable[[], T]) -> T:
        if name not in self.held or self.held[name][0] != inputs:
            self.held[name] = inputs, make()
        made: T = self.held[name][1]
        return made

    def clear(self) -> None:
        self.held.clear()
        self.asked.clear()


def current_desk() -> Desk:
    desk: Desk = st.session_state.setdefault("desk", Desk())
    return desk


class ClassWait(LongWait):
    def report(self, progress: Progress | None) -> tuple[float, str]:
        if not progress or not progress[1]:
            return super().report(progress)
        done, total = progress
        return done / total, self.session.text("teacher.progress", done=done, total=total)


def awaited(session: Session, job: Callable[[], T], cancel: Callable[[], object]) -> T | InputError:
    """The result of a job, or its refusal. A long one shows its progress, and can be cancelled."""
    wait = ClassWait(session, cancel)
    try:
        with waiting(wait):
            outcome: T | InputError = job()
    except InputError as error:
        outcome = error
    wait.end()
    return outcome


def show_paper(html: str) -> None:
    st.html(f"<style>{STYLE}</style>{html}")
