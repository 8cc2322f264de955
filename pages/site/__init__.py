"""The navigation."""

import time
from pathlib import Path

import streamlit as st

from marginlab.waiting import Busy, waiting
from pages import (
    compare,
    deck,
    exercises,
    explore,
    lecture,
    playground,
    questions,
    start,
    teacher,
    words,
)
from pages.shared.deliveries import fulfil
from pages.shared.long_wait import give_way
from pages.shared.session import Session, current_session
from pages.shared.turns import line
from pages.site import tab

PAGES = {
    "playground": playground.page,
    "start": start.page,
    "questions": questions.page,
    "lecture": lecture.page,
    "compare": compare.page,
    "explore": explore.page,
    "words": words.page,
    "exercises": exercises.page,
    "class": teacher.page,
    "deck": deck.page,
}
RETRY_SECONDS = 1.5
HERE = Path(__file__).parent
ICON = (HERE / "icon.svg").read_text(encoding="utf-8")
STYLE = "".join((HERE / name).read_text(encoding="utf-8") for name in ("site.css", "tab.css"))


@line.turn()
def main() -> None:
    session = current_session()
    # A new browser must be told its page before its tab can ask for a rerun, or that rerun opens
    # the Playground. Later the tab's post comes first, since it may bring another language.
    first = None if session.pages else navigation(session)
    with tab.exchange(session):
        notice = st.container(key="busy").empty()  # made later, it would take the picture's slot
        try:
            with waiting(give_way):
                show_page(session, first or navigation(session))
                fulfil(session)
        except Busy:
            notice.info(session.text("error.busy"))
            time.sleep(RETRY_SECONDS)
            st.rerun()


def navigation(session: Session) -> st.Page:
    session.read_language()
    text = session.text
    st.set_page_config(page_title=text("app.name"), page_icon=ICON, layout="wide")
    session.pages = {
        name: st.Page(page, title=text(f"page.{name}"), url_path=name, default=name == "playground")
        for name, page in PAGES.items()
    }
    return st.navigation(list(session.pages.values()), position="top")


def show_page(session: Session, chosen: st.Page) -> None:
    st.html(f'<style>{STYLE} :root {{ --menu: "{session.text("app.menu")}" }}</style>')
    if chosen.url_path == "exercises" and teacher.is_asked_for(session):
        st.switch_page(session.pages[teacher.PAGE], query_params=session.arrival)
    if session.destination:
        name, session.destination = session.destination, None
        st.switch_page(session.pages[name])
    tab.offer_files(session)
    chosen.run()
