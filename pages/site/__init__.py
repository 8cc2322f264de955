"""The navigation."""

import gc
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from threading import Thread

import streamlit as st

from marginlab import workers
from marginlab.waiting import Busy, waiting
from marginlab.workers.jobs import Pool
from pages import compare, deck, exercises, explore, lecture, playground, questions, start, words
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
    if session.destination:
        name, session.destination = session.destination, None
        st.switch_page(session.pages[name])
    tab.offer_files(session)
    chosen.run()


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    """Load SciPy, which the first picture needs, while the browser is still starting."""
    Thread(target=import_module, args=["scipy.optimize"], daemon=True).start()
    # Or a crowded server would spend an eighth of its time looking for garbage.
    gc.freeze()
    gc.set_threshold(20_000, 5, 10)
    workers.pool = Pool(os.cpu_count() or 1, ("marginlab.shows.runs", "scipy.optimize"))
    try:
        yield
    finally:
        workers.pool.close()
