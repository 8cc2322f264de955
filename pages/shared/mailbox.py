"""The session's end of the one line to its tab. `web/streamlit/tab.js` is the other."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any
from uuid import uuid4

import streamlit as st

Message = dict[str, Any]
Listener = Callable[[Message], None]


@dataclass
class Mailbox:
    born: str = field(default_factory=lambda: uuid4().hex)  # tells a new session from an old one
    name: str = field(default_factory=lambda: uuid4().hex)  # the tab gives it one when they meet
    heard: int = 0  # the number of the last message
    listeners: dict[str, Listener] = field(default_factory=dict)
    held: set[str] = field(default_factory=set)  # the pieces and files that the tab has
    files: list[dict[str, str]] = field(default_factory=list)  # made, and not yet in the tab
    unkept: bool = False  # whether the browser refused to store the work
    lock: Lock = field(default_factory=Lock)  # an interrupted rerun goes on for a moment

    def deliver(self, messages: list[Message]) -> None:
        """The tab sends each message until it is confirmed; each counts once, and in order."""
        for message in messages:
            if message["number"] > self.heard:
                self.heard = message["number"]
                if listener := self.listeners.get(message["to"]):
                    listener(message)

    def post(self, name: str, content: bytes) -> None:
        """A file for the tab to save."""
        self.files.append({"id": uuid4().hex, "name": name, "base64": b64encode(content).decode()})

    @property
    def stamp(self) -> dict[str, object]:
        """On all that is sent: who sends it, and which messages it has taken into account."""
        return {"session": self.name, "heard": self.heard}


def current_mailbox() -> Mailbox:
    if "mailbox" not in st.session_state:
        st.session_state.mailbox = Mailbox()
    mailbox: Mailbox = st.session_state.mailbox
    return mailbox
