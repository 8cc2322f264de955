"""The server's copy of what one visitor has set up. Widgets mirror it, and their tab keeps it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import streamlit as st

from learners import InputError
from learners.params import Configurable
from marginlab.data.points import DataError
from marginlab.data.reading.notes import quoted
from marginlab.data.reading.upload import Upload
from marginlab.experiment import Experiment, Training
from marginlab.experiment.first_run import FIRST_RUN, FIRST_STEP
from marginlab.experiment.link import Query
from marginlab.experiment.page_settings import DECK_KEYS
from marginlab.homework.presets import BLANK, PRESETS, preset
from marginlab.homework.progress import Progress
from marginlab.shows.building import OPENING
from marginlab.shows.types import Cue
from marginlab.text import LANGUAGES, Catalogue, catalogue
from marginlab.work.bench import Bench

if TYPE_CHECKING:
    from pages.shared.deliveries import Order
    from pages.shared.pictures import Picture


@dataclass(frozen=True)
class Seek:
    """A request that the player go to a step. It obeys each id once, and `OPENING` only if new."""

    step: int
    id: str = field(default_factory=lambda: uuid4().hex)
    asked: bool = True  # by a control; otherwise the place that the tab has kept comes first

    @property
    def cue(self) -> Cue:
        return {"step": self.step, "id": self.id, "asked": self.asked}


@dataclass
class Session(Bench):
    language: str = "en"
    welcome: bool = False  # the tab began with no link, so the Playground starts with little
    unfolded: set[str] = field(default_factory=set)  # the sidebar's open groups
    large: bool = False  # the browser's choice of large text, for the charts that are made here
    settings: dict[str, Any] = field(default_factory=dict)  # each page's own settings
    practice: dict[str, Progress] = field(default_factory=dict)  # by problem
    seeks: dict[str, Seek] = field(default_factory=dict)
    linked_steps: dict[str, Seek] = field(default_factory=dict)  # by page, until it has a run
    notices: list[str] = field(default_factory=list)  # Markdown; shown until the next change
    answer: str = ""  # from the gallery, about the run that was opened; also until the next change
    pages: dict[str, Any] = field(default_factory=dict)
    destination: str | None = None  # a page to switch to
    arrival: Query | None = None  # an address that was opened, and is yet to be taken up
    address: tuple[str, Query] | None = None  # the page and query shown; None if just opened
    played: dict[str, Picture] = field(default_factory=dict)  # by page, for a cancelled run
    cancelled: Picture | None = None  # one that had no other to go back to
    held: object = None  # keeps the address of own data's picture alive
    dragging: bool = False
    drawing: bool = False  # whether the last change was an edit on the plane
    orders: list[Order] = field(default_factory=list)  # files that are yet to be made
    upload: Upload | None = None
    uploading: bool = False  # whether its dialog is open

    @property
    def text(self) -> Catalogue:
        return catalogue(self.language)

    @cached_property
    def homework(self) -> Session:
        """It has its own points and conventions, so the other pages keep their experiment."""
        homework, first = Session(BLANK, settings=self.settings), next(iter(PRESETS))
        homework.look_at(first, preset(first))
        return homework

    @cached_property
    def words(self) -> Session:
        """Only some learners take texts, so that page too has an experiment of its own."""
        return Session(Experiment(training=Training(shuffle=False)), settings=self.settings)

    def lent_to(self, other: Session, page: str) -> Session:
        """One of those two, with the visitor's language and any address that was just opened."""
        other.language, other.unfolded = self.language, self.unfolded
        if self.arrival is not None:
            other.arrival, self.arrival = self.arrival, None
        elif self.address and self.address[0] != page:
            other.address = self.address
        self.address = page, {}  # each has to know when another has had the address
        return other

    def read_language(self) -> None:
        for asked in (self.arrival or {}).get("lang", []):
            if asked.strip().lower() in LANGUAGES:
                self.language = asked.strip().lower()

    def attempt(self, change: Callable[[], object]) -> None:
        """Make a change from a control. If it is refused, say why and keep what there was."""
        self.dragging, self.drawing, self.notices, self.answer = False, False, [], ""
        try:
            change()
        except InputError as error:
            self.notices.append(self.explain(error))

    def explain(self, error: InputError) -> str:
        """As Markdown, in which what is quoted from a user's data stays plain text."""
        if not isinstance(error, DataError):
            return self.text.error(error)
        return self.text(f"error.{error.code}", **quoted(error.details, literal))

    def set_setting(self, page: str, name: str, value: Any) -> None:
        settings: Configurable = self.settings[page]
        self.settings[page] = settings.replace(**{name: value})


def new_session(opened: Query) -> Session:
    if opened.keys() - {"lang", *DECK_KEYS}:
        return Session(arrival=opened)
    seeks = {"playground": Seek(FIRST_STEP, OPENING, asked=False)}
    return Session(FIRST_RUN, welcome=True, seeks=seeks, arrival=opened)


def current_session() -> Session:
    if "session" not in st.session_state:
        opened = {key: st.query_params.get_all(key) for key in st.query_params}
        st.session_state.session = new_session(opened)
    session: Session = st.session_state.session
    return session


def literal(value: object) -> str:
    """Users' text for a Markdown message: shortened, and inert inside a code span."""
    text = " ".join(str(value).replace("`", "'").split())
    return f"`{text[:60] + '…' if len(text) > 60 else text or ' '}`"
