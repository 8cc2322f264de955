"""`/lecture`: the talk, or a teacher's own deck, as live scenes."""

import streamlit as st

from marginlab.lecture.deck import any_words
from marginlab.lecture.shelf import MINE, deck_named, served
from pages.shared import controls
from pages.shared.decks import DeckSettings, present
from pages.shared.session import Session, current_session
from pages.shared.widgets import mirror

PAGE = "lecture"
LectureSettings = DeckSettings


def page() -> None:
    session = current_session()
    if (session.arrival or {}).get("deck") == ["start"]:
        st.switch_page(session.pages["start"])
    if served():  # a link to a scene of the talk still leads to the talk
        session.settings.setdefault(PAGE, LectureSettings(deck=served()[0]))
    present(session, PAGE, LectureSettings)
    with st.container(key="corner", horizontal=True, width="content"):
        deck_menu(session)
        controls.reading_switches(session)


def deck_menu(session: Session) -> None:
    text, shown = session.text, session.settings[PAGE].deck
    names = {name: any_words(deck_named(name).title, text.language) or name for name in served()}
    names |= {"talk": text("lecture.talk"), "why": text("lecture.why"), MINE: text("page.deck")}

    def choose(name: str) -> None:
        session.settings[PAGE] = LectureSettings(deck=name)

    st.selectbox(
        text("lecture.deck"),
        list(dict.fromkeys([*names, shown])),
        format_func=lambda name: names.get(name, name),
        label_visibility="collapsed",
        width=170,
        **mirror(session, "deck", shown, choose),
    )
