"""Keeps the address and the session in step."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import streamlit as st

from learners.params import Configurable
from marginlab.data.own import MAX_LINKED_POINTS, Own
from marginlab.experiment import Experiment
from marginlab.experiment.link import Ignored, LinkReader, Query, to_query
from marginlab.experiment.page_settings import Position
from marginlab.lecture.script import scenes
from marginlab.text import LANGUAGES
from marginlab.work.bench import own_points
from pages.shared.pictures import page_query
from pages.shared.session import Seek, Session, literal

MAX_NOTICES = 3

Settings = TypeVar("Settings", bound=Configurable)


def read_address(
    session: Session,
    page: str,
    kind: type[Settings],
    learners: int = 1,
    adopt: Callable[[Experiment], object] | None = None,
) -> Settings:
    """Take up an address that was opened, or gone back to. Returns the page's own settings.

    `learners` is how many the page can show.
    """
    query, settings = session.arrival, session.settings.setdefault(page, kind())
    if query is not None:
        session.address = None
    if not query or not query.keys() - {"lang"}:
        session.arrival = None
        return settings

    reader = LinkReader(query)
    experiment = reader.experiment(learners) if learners else None
    settings, position = reader.part(kind), reader.part(Position)
    reader.choices("lang", dict.fromkeys(LANGUAGES))
    session.answer = answer_to(reader.texts("question"), session.language)
    session.notices = [notice(session, piece) for piece in reader.finish()]
    if (more := len(session.notices) - MAX_NOTICES) > 1:
        session.notices[MAX_NOTICES:] = [session.text("link.more", count=more)]
    present = replace(session.experiment, learners=session.experiment.learners[: learners or 1])
    if experiment and to_query(experiment) != to_query(present):
        adopt = adopt or (session.use if learners > 1 else session.use_first)
        before = session.experiment
        adopt(with_unlinked_points(session, experiment))
        session.keep_unless_held(before)
    session.settings[page], session.arrival = settings, None
    if "step" in query:
        session.linked_steps[page] = Seek(position.step, asked=False)
    return settings


def answer_to(asked: Sequence[str], language: str) -> str:
    for scene in scenes(language, "questions") if asked else []:
        if scene.id in asked:
            return f"**{scene.headline}** {scene.beats[0].say}"
    return ""


def with_unlinked_points(session: Session, linked: Experiment) -> Experiment:
    """An address that could not carry the user's points must not wipe them."""
    if linked.source != Own():
        return linked
    for each in (session.own, *session.left.values()):
        if len(own_points(each)):
            return replace(linked, source=each.source)
    session.notices.insert(0, session.text("own.bare_link", limit=MAX_LINKED_POINTS))
    return linked


def write_address(session: Session, page: str, experiment: Experiment | None) -> Query:
    """Each write is an entry in the browser's history.

    So a drag writes only where it ends, and an address that was just opened is left to the player,
    which tidies it in place.
    """
    query = page_query(session.language, experiment, session.settings[page])
    if session.address and session.address[0] != page:
        session.answer = ""
    if not session.dragging:
        # Going to a page, even the same one, empties the query.
        if session.address and ((page, query) != session.address or not st.query_params):
            st.query_params.from_dict(query)
        session.address = page, query
    return query


def notice(session: Session, piece: Ignored) -> str:
    return session.text(f"link.{piece.reason}", key=literal(piece.key), value=literal(piece.value))
