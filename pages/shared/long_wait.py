"""What a page shows while a worker trains: how long it has taken, and a way to cancel."""

import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.shared.session import Session
from pages.shared.widgets import action

PATIENCE = 1.0  # seconds of waiting before it is worth a notice


class LongWait:
    """Each call is also a moment at which Streamlit can drop this rerun for a newer one."""

    def __init__(self, session: Session, cancel: Callable[[], object]) -> None:
        self.session, self.cancel, self.start = session, cancel, time.monotonic()
        self.slot = st.container(key="waiting").empty()
        self.clock: Any = None

    def __call__(self, has_begun: bool) -> None:
        text, seconds = self.session.text, time.monotonic() - self.start
        if seconds < PATIENCE:
            self.slot.empty()
            return
        if self.clock is None:
            with self.slot.container(horizontal=True, vertical_alignment="center"):
                self.clock = st.container(width="content").empty()
                hint = text("progress.cancel_help")
                action(self.session, text("progress.cancel"), self.cancel, help=hint, key="cancel")
        words = text("progress.training" if has_begun else "progress.queued", seconds=int(seconds))
        self.clock.text(words)

    def end(self) -> None:
        self.slot.empty()
