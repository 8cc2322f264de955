"""What a page shows while a worker trains: how far it has come, and a way to cancel."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import streamlit as st

from marginlab.waiting import Progress
from pages.shared.session import Session
from pages.shared.widgets import action

PATIENCE = 1.0  # seconds of waiting before it is worth a notice
BAR_PIXELS = 270


def give_way(_: Progress | None = None) -> None:
    """Any look at its state is a moment at which Streamlit can drop this rerun for a newer one."""
    st.session_state.get("session")


class LongWait:
    def __init__(self, session: Session, cancel: Callable[[], object]) -> None:
        self.session, self.cancel, self.start = session, cancel, time.monotonic()
        self.slot = st.container(key="waiting").empty()
        self.clock: Any = None
        self.runs = 0, 1  # done, and in all

    def __call__(self, progress: Progress | None) -> None:
        text = self.session.text
        if time.monotonic() - self.start < PATIENCE:
            give_way()
            return
        if self.clock is None:
            with self.slot.container(horizontal=True, vertical_alignment="center"):
                self.clock = st.container(width=BAR_PIXELS).empty()
                hint = text("progress.cancel_help")
                action(self.session, text("progress.cancel"), self.cancel, help=hint, key="cancel")
        self.clock.progress(*self.report(progress))

    def report(self, progress: Progress | None) -> tuple[float, str]:
        """The share that is done, and the same in words."""
        (done, total), (finished, runs) = progress or (0, 0), self.runs
        share = (finished + (total and done / total)) / runs
        key = "steps_of" if total else "steps" if done else "time"
        if runs > 1:
            key, done, total = "runs", finished, runs
        key, seconds = key if progress else "queued", int(time.monotonic() - self.start)
        return share, self.session.text(f"progress.{key}", seconds=seconds, done=done, total=total)

    def counted(self, runs: Sequence[Any]) -> Iterator[Any]:
        for done, run in enumerate(runs):
            self.runs = done, len(runs)
            self((0, 0))
            yield run

    def end(self) -> None:
        if self.clock is not None:
            self.slot.empty()
