"""What one visitor has set up. It outlives reruns and page switches; widgets only mirror it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import streamlit as st

from learners import LEARNERS, InputError, Learner
from learners.params import Configurable
from marginlab.data import SOURCES
from marginlab.data.own import Own
from marginlab.data.points import DataError, Points, Source
from marginlab.data.preparation import Preparation
from marginlab.data.reading.notes import quoted
from marginlab.data.reading.upload import Upload
from marginlab.data.typed import TypedTable
from marginlab.experiment import Experiment
from marginlab.link import Query
from marginlab.text import LANGUAGES, Catalogue, catalogue


@dataclass(frozen=True)
class Seek:
    """A request that the player go to a step. It obeys each id once."""

    step: int
    id: str = field(default_factory=lambda: uuid4().hex)


@dataclass
class Session:
    experiment: Experiment = field(default_factory=Experiment)
    language: str = "en"
    views: dict[str, Any] = field(default_factory=dict)  # each page's own settings
    seeks: dict[str, Seek] = field(default_factory=dict)
    linked_steps: dict[str, int] = field(default_factory=dict)  # by page, until it has a run
    notices: list[str] = field(default_factory=list)  # Markdown; shown until the next change
    learners: dict[tuple[int, str], Learner] = field(default_factory=dict)  # as last set, by slot
    sources: dict[str, Source] = field(default_factory=dict)
    pages: dict[str, Any] = field(default_factory=dict)
    destination: str | None = None  # a page to switch to
    address: tuple[str, Query] | None = None  # the page and query last written
    changed: bool = False  # by a control, in this rerun
    dragging: bool = False
    drawing: bool = False  # whether the last change was an edit on the plane
    typed: TypedTable | None = None
    upload: Upload | None = None
    uploading: bool = False  # whether its dialog is open

    @property
    def text(self) -> Catalogue:
        return catalogue(self.language)

    def read_language(self) -> None:
        asked = st.query_params.get("lang", "").strip().lower()
        if asked in LANGUAGES and not self.changed:
            self.language = asked

    def attempt(self, change: Callable[[], object]) -> None:
        """Make a change from a control. If it is refused, say why and keep what there was."""
        self.changed, self.dragging, self.drawing, self.notices = True, False, False, []
        try:
            change()
        except InputError as error:
            self.notices.append(self.explain(error))

    def explain(self, error: InputError) -> str:
        """As Markdown, in which what is quoted from a user's data stays plain text."""
        if not isinstance(error, DataError):
            return self.text.error(error)
        return self.text(f"error.{error.code}", **quoted(error.details, literal))

    def use(self, experiment: Experiment) -> None:
        """Move on to another experiment, remembering the settings of the parts that it replaces."""
        old, self.experiment = self.experiment, experiment
        self.learners |= {(slot, learner.key): learner for slot, learner in enumerate(old.learners)}
        self.sources[old.source.key] = old.source

    def use_first(self, single: Experiment) -> None:
        """As `use`, for a page about one learner: the others stay for the next comparison."""
        self.use(replace(single, learners=(single.learner, *self.experiment.learners[1:])))

    def use_points(self, points: Points) -> None:
        """Train on exactly these: the preparation belonged to the points before."""
        self.use(replace(self.experiment, source=Own(points=points), preparation=Preparation()))

    def set_value(self, name: str, value: Any, slot: int = 0) -> None:
        self.use(self.experiment.with_value(name, value, slot))

    def set_view(self, page: str, name: str, value: Any) -> None:
        view: Configurable = self.views[page]
        self.views[page] = view.replace(**{name: value})

    def choose_learner(self, key: str, slot: int = 0) -> None:
        learner = self.learners.get((slot, key)) or LEARNERS[key]()
        self.use(self.experiment.with_learner(learner, slot))

    def choose_source(self, key: str) -> None:
        source = self.sources.get(key) or SOURCES[key]()
        self.use(self.experiment.with_source(source.following(self.experiment.source)))


def current_session() -> Session:
    if "session" not in st.session_state:
        st.session_state.session = Session()
    session: Session = st.session_state.session
    return session


def literal(value: object) -> str:
    """Users' text for a Markdown message: shortened, and inert inside a code span."""
    text = " ".join(str(value).replace("`", "'").split())
    return f"`{text[:60] + '…' if len(text) > 60 else text or ' '}`"
