"""`/lecture`: the whole talk, as live scenes."""

import streamlit as st

from learners import Choice, InputError, Whole
from learners.params import Configurable
from marginlab.experiment.link import query_string
from marginlab.lecture import lecture_show
from marginlab.lecture.script import scenes
from marginlab.shows.building import extended, opened_at
from pages.shared import components, controls
from pages.shared.address import read_address, write_address
from pages.shared.export_menu import lecture_download
from pages.shared.session import current_session

PAGE = "lecture"
try:
    IDS = tuple(scene.id for scene in scenes())
except InputError:  # a slip in a chapter is for this page to report, and must not stop the others
    IDS = ("",)


class SceneChoice(Choice):
    """A scene's id; a link may also give its number."""

    def parse(self, text: str) -> str:
        numbered = {str(number): key for number, key in enumerate(self.options, start=1)}
        return super().parse(numbered.get(text.strip(), text))


class LectureSettings(Configurable):
    scene = SceneChoice(IDS[0], IDS)
    beat = Whole(1, low=1, high=99, ends="[]", slider=(1, 99), step=1)


def page() -> None:
    session = current_session()
    settings = read_address(session, PAGE, LectureSettings, learners=0)
    query = write_address(session, PAGE, None)
    with st.container(key="notices"):
        for notice in session.notices:
            st.warning(notice)
    try:
        with st.container(key="progress"), st.spinner(session.text("lecture.preparing")):
            show = lecture_show(session.language)
    except InputError as error:
        st.error(session.explain(error))
        return
    show = opened_at(show, IDS.index(settings.scene), settings.beat - 1)
    show = extended(show, link={"query": query_string(query), "whole": True})
    components.player(PAGE, show, lambda _: None)
    with st.container(key="corner", horizontal=True, width="content"):
        lecture_download(session)
        controls.language_switch(session)
