"""Keeps the address and the session in step."""

from dataclasses import replace
from typing import TypeVar

import streamlit as st

from learners import Whole
from learners.options import MAX_STEPS
from learners.params import Configurable
from marginlab.data.own import MAX_LINKED_POINTS, Own
from marginlab.experiment import Experiment
from marginlab.link import Ignored, LinkReader, Query, part_query, to_query
from marginlab.text import LANGUAGES
from pages.session import Session, literal

MAX_NOTICES = 3

View = TypeVar("View", bound=Configurable)


class Position(Configurable):
    step = Whole(0, high=MAX_STEPS, ends="[]", slider=(0, MAX_STEPS), step=1)


def page_query(session: Session, experiment: Experiment | None, view: Configurable) -> Query:
    language = {"lang": [session.language]} if session.language != "en" else {}
    return (to_query(experiment) if experiment else {}) | part_query(view) | language


def read_address(session: Session, page: str, kind: type[View], learners: int = 1) -> View:
    """Take up the address, unless it is only what this session wrote there itself.

    Returns the page's own settings. `learners` is how many the page can show.
    """
    query = {key: st.query_params.get_all(key) for key in st.query_params}
    changed, session.changed = session.changed, False
    view: View = session.views.setdefault(page, kind())
    if changed or not query.keys() - {"lang"}:  # switching pages empties the query
        return view

    reader = LinkReader(query)
    experiment = reader.experiment(learners) if learners else None
    linked_view, position = reader.part(kind), reader.part(Position)
    reader.choices("lang", dict.fromkeys(LANGUAGES))
    if (page, page_query(session, experiment, linked_view)) == session.address:
        return view

    if experiment:
        session.use(with_unlinked_points(session, experiment))
    session.views[page] = linked_view
    if "step" in query:
        session.linked_steps[page] = position.step
    session.notices = [notice(session, piece) for piece in reader.finish()]
    if experiment and session.experiment.source == Own():
        session.notices.insert(0, session.text("own.bare_link", limit=MAX_LINKED_POINTS))
    if (more := len(session.notices) - MAX_NOTICES) > 1:
        session.notices[MAX_NOTICES:] = [session.text("link.more", count=more)]
    return linked_view


def with_unlinked_points(session: Session, linked: Experiment) -> Experiment:
    """An address that could not carry the user's points must not wipe them."""
    source = session.experiment.source
    lacks_them = linked.source == Own() and not source.fits_in_link
    return replace(linked, source=source) if lacks_them else linked


def write_address(session: Session, page: str, experiment: Experiment | None) -> Query:
    """Each write is an entry in the browser's history, so a drag writes only where it ends."""
    query = page_query(session, experiment, session.views[page])
    if not session.dragging and ((page, query) != session.address or not st.query_params):
        st.query_params.from_dict(query)
    session.address = page, query
    return query


def notice(session: Session, piece: Ignored) -> str:
    return session.text(f"link.{piece.reason}", key=literal(piece.key), value=literal(piece.value))
