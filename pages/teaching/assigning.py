"""The first half of the teacher's page: from a class list to the files of an assignment."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import Any

import streamlit as st

from learners import InputError
from marginlab.data.reading.formats import ENCODINGS
from marginlab.grading import jobs
from marginlab.grading.assignment import MOST_TITLE, USUAL_RULES
from marginlab.grading.codes import new_secret
from marginlab.grading.handing_back import name_of
from marginlab.grading.handing_out import SECRET
from marginlab.grading.roster import Roster, read_roster
from marginlab.grading.tasks import PLANS
from marginlab.homework.courses import COURSES
from marginlab.text.prose import literal
from pages.teaching.desk import Desk, awaited, show_paper

Reading = dict[str, str]  # the teacher's choices, as keywords of `read_roster`


def assign(desk: Desk) -> None:
    text = desk.text
    st.subheader(text("assign.step.list"), anchor=False)
    file = st.file_uploader(text("assign.list_help"), key="assign-list")
    st.caption(text("assign.about"))
    with st.container():
        reading = desk.hold("reading", file and file.file_id, Reading)
        roster = file and roster_in(desk, file.getvalue(), file.file_id, reading)

    st.subheader(text("assign.step.problems"), anchor=False)
    choices = choices_in_form(desk, is_ready=bool(roster))
    if not file:
        desk.clear()
        return
    inputs = file.file_id, dict(reading)
    if choices:
        title, rules, course, secret = choices
        # A second download gives the same sheets, but another title is another assignment.
        spare_secret = desk.hold("secret", (file.file_id, title), new_secret)
        desk.asked["assign"] = jobs.Order(
            file.getvalue(),
            tuple(reading.items()),
            title,
            tuple(rules),
            course,
            text.language,
            secret.strip() or spare_secret,
            is_secret_made=not secret.strip(),
        )
    if order := desk.asked.get("assign"):
        desk.held.pop("made", None)
        made = awaited(desk, partial(jobs.assign, order), desk.asked.clear)
        desk.asked.clear()
        if isinstance(made, InputError):
            st.error(desk.explain(made))
            return
        desk.hand_over("assignment.zip", made.archive)
        desk.held["made"] = inputs, made
    made_from, made = desk.held.get("made", (None, None))
    if made_from == inputs:
        what_comes_next(desk, made)


def choices_in_form(desk: Desk, is_ready: bool) -> tuple[str, list[str], str, str] | None:
    """None until the button is pressed. It sends the fields with it, so the file matches them."""
    text = desk.text

    def field(widget: Callable[..., Any], name: str, *options: Any, **look: Any) -> Any:
        label, hint = text(f"assign.{name}"), text(f"assign.{name}_help")
        key = f"assign-{name}"
        return widget(label, *options, help=hint, key=key, persist_state="session", **look)

    with st.form("assign"):
        left, right = st.columns(2)
        title = field(left.text_input, "title", max_chars=MOST_TITLE)
        course = field(
            right.selectbox,
            "course",
            list(COURSES),
            format_func=lambda key: text(f"exercises.course.{key}"),
        )
        rules = field(
            st.multiselect,
            "rules",
            list(PLANS),
            USUAL_RULES,
            format_func=partial(name_of, text=text),
            placeholder=text("assign.pick"),
        )
        secret = field(st.text_input, "secret", type="password", autocomplete="off")
        st.caption(text("assign.about_secret"))
        is_pressed = st.form_submit_button(
            text("assign.download"), type="primary", disabled=not is_ready
        )
    return (title, rules, course, secret) if is_pressed else None


def what_comes_next(desk: Desk, made: jobs.Made) -> None:
    text = desk.text
    st.subheader(text("assign.step.hand_out"), anchor=False)
    files = (
        f"- `{name}`: {text(f'assign.file.{PurePosixPath(name).stem}')}" for name in made.names
    )
    st.markdown("\n\n".join([text("assign.next"), "\n".join(files)]))
    if SECRET not in made.names:
        st.info(text("assign.again"))
    st.caption(text("assign.first_sheet"))
    show_paper(made.first_sheet)


def roster_in(desk: Desk, content: bytes, file: str, reading: Reading) -> Roster | None:
    """Shows what was read; or why it could not be, with the choice that would settle it."""
    text = desk.text

    def ask(about: str, options: Any, **look: Any) -> None:
        key = f"assign-{about}-{file}"

        def choose() -> None:
            reading[about] = st.session_state[key]
            if not reading[about]:
                del reading[about]

        label = text("upload.encoding" if about == "encoding" else f"assign.{about}")
        look |= {"key": key, "placeholder": text("assign.chosen"), "on_change": choose}
        st.selectbox(label, options, None, width=260, **look)

    roster, code = None, ""
    try:
        read = partial(read_roster, content, **reading)
        roster = desk.hold("roster", (file, dict(reading)), read)
        notes = " ".join(note.written(text, literal) for note in roster.notes)
        st.markdown(f"**{text('assign.found', count=len(roster.students))}** {notes}")
        columns: Any = roster.columns
    except InputError as error:
        st.error(desk.explain(error))
        code, columns = error.code or "", error.details.get("choices", ())
    with st.container(horizontal=True):
        if code == "not_text" or "encoding" in reading:
            ask("encoding", ENCODINGS, format_func=lambda name: text(f"upload.option.{name}"))
        if len(columns) > 2 or (columns and not roster) or reading.keys() - {"encoding"}:
            for about in ("id", "name"):
                ask(about, columns, help=text(f"assign.{about}_help"))
    return roster
