"""What a page shows while a worker trains: how far it has come, and a way to cancel."""

import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from marginlab.waiting import Progress
from pages.shared.session import Session
from pages.shared.widgets import action

PATIENCE = 1.0  # seconds of waiting before it is worth a notice


def give_way(_: Progress | None = None) -> None:
    """Any look at its state is a moment at which Streamlit can drop this rerun for a newer one."""
    st.session_state.get("session")


class LongWait:
    def __init__(self, session: Session, cancel: Callable[[], object]) -> None:
        self.session, self.cancel, self.start = session, cancel, time.monotonic()
        self.slot = st.container(key="waiting").empty()
        self.clock: Any = None

    def __call__(self, progress: Progress | None) -> None:
        text, seconds = self.session.text, time.monotonic() - self.start
        if seconds < PATIENCE:
            give_way()
            return
        if self.clock is None:
            with self.slot.container(horizontal=True, vertical_alignment="center"):
                self.clock = st.container(width="content").empty()
                hint = text("progress.cancel_help")
                action(self.session, text("progress.cancel"), self.cancel, help=hint, key="cancel")
        done, total = progress or (0, 0)
        key = "queued" if progress is None else "steps_of" if total else "steps" if done else "time"
        self.clock.text(text(f"progress.{key}", seconds=int(seconds), done=done, total=total))

    def end(self) -> None:
        if self.clock is not None:
            self.slot.empty()
