"""The visitor's work belongs to their browser tab, from which any session can be rebuilt.

Each rerun starts by reading the tab's post, and ends by telling it what to keep.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import partial
from typing import Any

import streamlit as st

from learners import InputError
from learners.params import Configurable
from marginlab.experiment.link import LinkReader, parse, part_query, query_string
from marginlab.experiment.saved import to_json
from marginlab.work.bench import Bench
from marginlab.work.stored import INDEX, Work, from_pieces, to_pieces
from pages import exercises, lecture, start, teacher
from pages.shared import components, pictures
from pages.shared.mailbox import Mailbox, Message, current_mailbox
from pages.shared.session import Session
from pages.shared.widgets import alert

SETTINGS: dict[str, type[Configurable]] = pictures.SETTINGS | {
    "lecture": lecture.LectureSettings,
    "start": start.StartSettings,
    "exercises": exercises.ExercisesSettings,
    "class": teacher.ClassSettings,
}


@contextmanager
def exchange(session: Session) -> Iterator[None]:
    """Around the page. The reply follows its picture, so the tab knows when all has arrived."""
    mailbox, corner = current_mailbox(), st.container(key="tab")
    components.listen("address", partial(arrive, session))
    with corner:
        post = components.mount("post", "post", {}, on_post_change=lambda: None).post
    if post:
        with mailbox.lock:
            read(post, session, mailbox)
    try:
        yield
    except Exception:  # the tab must not wait for ever on a page that failed
        with corner:
            reply(session, mailbox)
        raise
    with corner:
        reply(session, mailbox)


def read(post: Any, session: Session, mailbox: Mailbox) -> None:
    if post["session"] != mailbox.name:
        if not (greeting := post.get("greeting")):
            return  # meant for a session that has gone
        if greeting["born"] != mailbox.born:
            restore(session, greeting["pieces"])
            mailbox.heard = 0
            if greeting["address"] is not None:  # the page has just been opened
                arrive(session, {"value": greeting["address"]})
        mailbox.name = post["session"]
    mailbox.held, mailbox.unkept = set(post["held"]), bool(post["unkept"])
    mailbox.deliver(post["messages"])


def arrive(session: Session, message: Message) -> None:
    session.arrival = parse(str(message["value"]))


def benches_of(session: Session) -> dict[str, Bench]:
    return {"experiment": session, "homework": session.homework, "words": session.words}


def restore(session: Session, pieces: object) -> None:
    """What this session made of its address alone gives way to what the tab has kept."""
    if not pieces:
        return
    try:
        work = from_pieces(pieces)
    except InputError as error:
        alert(session.text("work.newer" if error.code == "saved_newer" else "work.damaged"))
        return
    for name, bench in benches_of(session).items():
        if kept := work.benches.get(name):
            vars(bench).update({field.name: getattr(kept, field.name) for field in fields(Bench)})
    for page in work.settings.keys() & SETTINGS.keys():
        session.settings[page] = LinkReader(parse(work.settings[page])).part(SETTINGS[page])
    session.practice, session.language, session.arrival = work.practice, work.language, None
    session.welcome = work.welcome
    for each in (session, session.homework, session.words):
        each.notices, each.address, each.unfolded = [], None, set(work.unfolded)
    if not work.whole:
        alert(session.text("work.partly"))


def reply(session: Session, mailbox: Mailbox) -> None:
    mailbox.files = [file for file in mailbox.files if file["id"] not in mailbox.held]
    data: dict[str, object] = {"born": mailbox.born, "files": mailbox.files}
    data["waiting"] = session.text("work.waiting")
    if not (session.dragging or session.homework.dragging or session.words.dragging):
        settings = {page: query_string(part_query(each)) for page, each in session.settings.items()}
        work = Work(benches_of(session), settings, session.practice, session.language)
        work.welcome, work.unfolded = session.welcome, sorted(session.unfolded)
        pieces = to_pieces(work)
        known = mailbox.held - {INDEX}
        data["pieces"] = {name: None if name in known else text for name, text in pieces.items()}
    components.mount("reply", "reply", data)


def offer_files(session: Session) -> None:
    """Where the browser will not store the work, it can at least be saved."""
    at_risk = {
        name: work
        for name, bench in benches_of(session).items()
        if (work := next(filter(bench.is_own_work, bench.experiments), None))
    }
    # Always made, so that what follows keeps its place and is not mounted again.
    with st.container(key="unkept", horizontal=True, vertical_alignment="center"):
        if session.words.corpora and current_mailbox().unkept:
            st.warning(session.text("words.unkept"))
        if at_risk and current_mailbox().unkept:
            st.warning(session.text("work.unkept"))
            for name, experiment in at_risk.items():
                label, content = session.text(f"work.save.{name}"), partial(to_json, experiment)
                st.download_button(label, content, f"margin-lab-{name}.json", on_click="ignore")
