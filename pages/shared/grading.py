"""`assign` and `mark` without a terminal. What is uploaded stays in this session's memory alone."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import Any, TypeVar

import streamlit as st

from learners import InputError
from marginlab.data.reading.roster import Roster, read_roster
from marginlab.data.reading.upload import ENCODINGS
from marginlab.grading.assignment import MOST_TITLE, USUAL_RULES, assigned, assignment_in
from marginlab.grading.documents import STYLE, zipped
from marginlab.grading.handing_out import ASSIGNMENT, handed_out, sheet_html
from marginlab.grading.results import Results, handed_back, name_of, results_of, summary_html
from marginlab.grading.submissions import unpacked
from marginlab.grading.tasks import PLANS
from marginlab.homework.courses import COURSES
from pages.shared.session import Session, literal

FILES = ("answer-page.html", "sheets.html", "keys.html", "paper.xlsx", ASSIGNMENT)
T = TypeVar("T")


def held(name: str, inputs: object, make: Callable[[], T]) -> T:
    """Not in the cache that visitors share, which would outlive the teacher's visit."""
    if st.session_state.get(name, (None,))[0] != inputs:
        st.session_state[name] = inputs, make()
    made: T = st.session_state[name][1]
    return made


def download(session: Session, key: str, name: str, files: Callable[[], dict[str, bytes]]) -> None:
    text = session.text
    st.download_button(
        text(f"{key}.download"),
        lambda: zipped(files()),
        name,
        "application/zip",
        help=text(f"{key}.download_help"),
        on_click="ignore",
        type="primary",
    )


def assign(session: Session) -> None:
    text = session.text

    def field(widget: Callable[..., Any], name: str, *options: Any, **look: Any) -> Any:
        hint = text(f"assign.{name}_help")
        look |= (
            {} if name == "list" else {"persist_state": "session"}
        )  # over a visit to another page
        return widget(text(f"assign.{name}"), *options, help=hint, key=f"assign-{name}", **look)

    with st.sidebar:
        title = field(st.text_input, "title", max_chars=MOST_TITLE)
        names = partial(name_of, text=text)
        rules = field(
            st.multiselect,
            "rules",
            list(PLANS),
            USUAL_RULES,
            format_func=names,
            placeholder=text("assign.pick"),
        )
        course = st.selectbox(
            text("exercises.courses"),
            list(COURSES),
            format_func=lambda key: text(f"exercises.course.{key}"),
            help=text("exercises.courses_help"),
            key="assign-course",
            persist_state="session",
        )
    st.caption(text("assign.about"))
    left, right = st.columns(2)
    file = field(left.file_uploader, "list")
    secret = field(right.text_input, "secret", type="password", autocomplete="off")
    if not file or not (roster := roster_in(session, file.getvalue(), file.file_id)):
        return
    if not secret.strip():
        st.info(text("assign.needs_secret"))
        return
    make = partial(
        assigned,
        secret=secret,
        rules=rules,
        training=COURSES[course],
        title=title,
        language=text.language,
    )
    try:
        first = make(roster.students[:1])  # the others wait for the download
    except InputError as error:
        st.error(session.explain(error))
        return
    download(session, "assign", "assignment.zip", lambda: handed_out(make(roster.students)))
    st.markdown(
        "\n".join(
            f"- `{name}`: {text(f'assign.file.{PurePosixPath(name).stem}')}" for name in FILES
        )
    )
    st.caption(text("assign.first_sheet"))
    st.html(f"<style>{STYLE}</style>")
    st.html(sheet_html(first, first.sheets[0], text, is_key=False))


def roster_in(session: Session, content: bytes, file: str) -> Roster | None:
    """Shows what was read; or why it could not be, with the choice that would settle it."""
    text = session.text
    chosen: dict[str, Any] = held("assign-chosen", file, dict)

    def ask(about: str, options: Any, **look: Any) -> None:
        key = f"assign-{about}-{file}"
        label = text("upload.encoding" if about == "encoding" else f"assign.{about}")
        st.selectbox(
            label,
            options,
            None,
            key=key,
            width=320,
            placeholder="UTF-8" if about == "encoding" else text("assign.chosen"),
            **look,
            on_change=lambda: chosen.update({about: st.session_state[key]}),
        )

    def read() -> Roster:
        return read_roster(content, **{name: value for name, value in chosen.items() if value})

    roster, code = None, ""
    try:
        roster = held("assign-roster", (file, dict(chosen)), read)
        notes = " ".join(note.written(text, literal) for note in roster.notes)
        st.markdown(f"**{text('assign.found', count=len(roster.students))}** {notes}")
        columns: Any = roster.columns
    except InputError as error:
        st.error(session.explain(error))
        code, columns = error.code or "", error.details.get("choices", ())
    if code == "not_text" or "encoding" in chosen:
        ask("encoding", ENCODINGS, format_func=lambda name: text(f"upload.option.{name}"))
    if len(columns) > 2 or (columns and not roster):
        with st.sidebar:
            for about in ("id", "name"):
                ask(about, columns, help=text(f"assign.{about}_help"))
    return roster


def mark(session: Session) -> None:
    text = session.text
    st.caption(text("marks.about"))
    left, right = st.columns(2)
    kept = left.file_uploader(
        text("marks.assignment"), help=text("marks.assignment_help"), key="marks-assignment"
    )
    answers = right.file_uploader(
        text("marks.answers"),
        help=text("marks.answers_help"),
        key="marks-answers",
        accept_multiple_files=True,
    )
    if not (kept and answers):
        left.caption(text("marks.assignment_help"))
        right.caption(text("marks.answers_help"))
        return

    def marked() -> Results:
        inside = unpacked(kept.name, kept.getvalue())
        found = (content for name, content in inside if PurePosixPath(name).name == ASSIGNMENT)
        assignment = assignment_in(next(found, kept.getvalue()))
        with st.spinner(text("marks.title")):
            return results_of(assignment, ((file.name, file.getvalue()) for file in answers))

    try:
        results = held("marks", [file.file_id for file in (kept, *answers)], marked)
    except InputError as error:
        st.error(session.explain(error))
        return
    download(session, "marks", "marks.zip", partial(handed_back, results))
    st.html(f"<style>{STYLE}</style>")
    st.html(summary_html(results, text))
